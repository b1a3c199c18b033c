// Nothing that the user has opened, recorded or set up is lost.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readPath } from 'plumbcam';
import { describe, expect, onTestFinished, test } from 'vitest';
import { isDeep } from '../../support/depth.js';
import { folderWith, obj, textStl } from '../../support/model-files.js';
import { startViewer } from '../../support/viewer.js';
import { blockWithHole } from './parts.js';
import { gap, permissions, unlike, useViewer, type Visit } from './visit.js';

const open = useViewer();
const reducedMotion = 'reduce';
const name = ({ page }: Visit) => page.textContent('h1');
const savedPath = async (visit: Visit) =>
  readFileSync((await visit.saved(() => visit.press('Save the path'))).path, 'utf8');

async function turned(visit: Visit) {
  await visit.drag([200, 150], [250, 170]);
  return visit.rest();
}

async function goBack(visit: Visit) {
  await visit.page.evaluate(async () => {
    const heard = new Promise((resolve) => addEventListener('hashchange', resolve));
    history.back();
    await heard;
  });
  return visit.loaded();
}

describe('a recording', () => {
  test('keeps its last hold, and survives a reload, even while it is being made', async () => {
    const visit = await open({ reducedMotion });
    await visit.press('Record a path');
    await turned(visit);
    await visit.page.evaluate(() => (probe.now += 4000));
    await visit.press('Record a path');
    const text = await savedPath(visit);
    const [before, last] = readPath(text).keys.slice(-2);
    expect(last.time - before.time).toBeGreaterThan(4);
    expect(last.eye).toEqual(before.eye);
    await visit.reload();
    expect(await savedPath(visit)).toBe(text);

    await visit.press('Record a path');
    const { eye } = await turned(visit);
    await visit.reload();
    expect(gap(readPath(await savedPath(visit)).keys.at(-1)!.eye, eye)).toBeLessThan(1e-9);
  });

  test('stops when another model opens, and stays with the scene that it was made in', async () => {
    const visit = await open({ reducedMotion });
    await visit.press('Record a path');
    const { eye } = await turned(visit);
    await visit.pick({ 'a.obj': obj() });
    expect(await visit.page.getAttribute('#record', 'aria-pressed')).toBe('false');
    expect(await visit.page.isVisible('#path-bar')).toBe(false);
    await goBack(visit);
    expect(await name(visit)).toBe('The town');
    expect(gap(readPath(await savedPath(visit)).keys.at(-1)!.eye, eye)).toBeLessThan(1e-9);
  });

  test('that this browser does not have, or cannot hold, is named in a warning', async () => {
    const visit = await open({ reducedMotion });
    await visit.pick({ 'a.path': '0 3 0 90 0 0 0 1\n5 3 0 90 0 0 0 1\n' });
    await visit.page.evaluate(() => localStorage.clear());
    await visit.reload();
    expect(await visit.messages()).toEqual([expect.stringContaining('Open its .path file')]);
    expect(gap((await visit.rest()).eye, [3, 0, 90])).toBeLessThan(1e-6);

    await visit.pick({ 'long.path': Array.from({ length: 100_000 }, (_, i) => `${i} ${i} 0 9 0 0 0 1`).join('\n') });
    expect(await visit.messages()).toEqual([expect.stringContaining('a reload will lose it')]);
  });
});

test('the view and the settings outlast reloads of a file that is half saved', async () => {
  const file = join(folderWith({ 'a.stl': textStl() }), 'a.stl');
  const visit = await open({ args: [file], reducedMotion });
  await visit.press('Orthographic');
  const [pose, controls] = [await turned(visit), await visit.controls()];
  writeFileSync(file, textStl().slice(0, 60));
  expect(await visit.reload()).toBe('error');
  await visit.press('Dismiss');
  await turned(visit);
  expect(await visit.reload()).toBe('error');
  writeFileSync(file, textStl());
  expect(await visit.reload()).toBe('ready');
  expect(gap((await visit.rest()).eye, pose.eye)).toBeLessThan(1e-9);
  expect(await visit.controls()).toEqual(controls);
});

test('Globe cannot replace a model, and one that is left for a built-in scene waits as it was', async () => {
  const visit = await open({ reducedMotion });
  await visit.pick({ 'a.obj': obj() });
  expect(await visit.page.isDisabled('#manipulator-menu [value=Globe]')).toBe(true);
  await visit.press('Section');
  const [pose, controls] = [await turned(visit), await visit.controls()];
  for (const [button, shown] of [
    ['The town', 'The town'],
    ['Back to a.obj', 'a.obj'],
  ]) {
    await visit.press('Open');
    await visit.press(button);
    await visit.loaded();
    expect(await name(visit)).toBe(shown);
  }
  expect(gap((await visit.rest()).eye, pose.eye)).toBeLessThan(1e-9);
  expect(await visit.controls()).toEqual(controls);
});

test('a link to a picked file names it, and keeps the view until it is opened', async () => {
  const visit = await open({ permissions, reducedMotion });
  await visit.pick({ 'a.obj': obj() });
  const pose = await turned(visit);
  const { hash } = new URL(await visit.copied('copy-link'));
  expect(await visit.page.textContent('#status')).toContain('needs a.obj');

  const other = await open({ hash, args: [join(folderWith({ 'b.stl': textStl() }), 'b.stl')], reducedMotion });
  await turned(other);
  await other.reload();
  expect([await name(other), await other.messages()]).toEqual(['b.stl', [expect.stringContaining('is of a.obj')]]);
  await other.pick({ 'a.obj': obj() });
  expect(gap((await other.rest()).eye, pose.eye)).toBeLessThan(1e-9);
});

test('an old tab opens the file of a restarted command, but keeps a scene that was chosen over it', async () => {
  const visit = await open({ reducedMotion, allowedErrors: /net::ERR_/ });
  const first = await startViewer();
  await visit.page.goto(first.url).finally(() => visit.loaded().finally(first.close));
  const file = join(folderWith({ 'a.stl': textStl() }), 'a.stl');
  const second = await startViewer(['--port', new URL(first.url).port, file]);
  onTestFinished(second.close);
  await visit.reload();
  expect([await name(visit), await visit.messages()]).toEqual(['a.stl', []]);

  await visit.press('Open');
  await visit.press('The town');
  await visit.loaded();
  await visit.reload();
  expect(await name(visit)).toBe('The town');
  await goBack(visit);
  expect(await name(visit)).toBe('a.stl');
});

test('the animation that was chosen is still shown after a reload', async () => {
  const floats = Buffer.from(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 2]).buffer);
  const accessor = { bufferView: 0, componentType: 5126, count: 3 };
  const animation = (name: string, path: string) => ({
    name,
    samplers: [{ input: 1, output: 0 }],
    channels: [{ sampler: 0, target: { node: 0, path } }],
  });
  const gltf = JSON.stringify({
    asset: { version: '2.0' },
    buffers: [{ byteLength: 48, uri: `data:application/octet-stream;base64,${floats.toString('base64')}` }],
    bufferViews: [{ buffer: 0, byteLength: 48 }],
    accessors: [
      { ...accessor, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 0] },
      { ...accessor, type: 'SCALAR', byteOffset: 36, min: [0], max: [2] },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    nodes: [{ mesh: 0 }],
    scenes: [{ nodes: [0] }],
    animations: [animation('Slide', 'translation'), animation('Hop', 'translation')],
  });
  const visit = await open({ args: [join(folderWith({ 'a.gltf': gltf }), 'a.gltf')], reducedMotion });
  const atRest = await visit.pose();
  await visit.press('Settings and sharing');
  await visit.page.selectOption('#clips', 'Hop');
  await visit.wait(0.3);
  await visit.press('Pause the animation');
  expect(await visit.rest()).toEqual(atRest);
  const bound = await visit.page.evaluate(() => view.bound!.center);
  expect(gap(bound, [0.5, 0.5, 0])).toBeGreaterThan(0.01);
  await visit.reload();
  expect(await visit.page.inputValue('#clips')).toBe('Hop');
  expect(gap(await visit.page.evaluate(() => view.bound!.center), bound)).toBeLessThan(1e-6);
});

test.runIf(isDeep)('the light turns with the up axis, so a reload gives the same picture', async () => {
  const args = [join(folderWith({ 'a.stl': blockWithHole() }), 'a.stl')];
  // The pass for edges makes three.js look at the light anew, which would hide a stale one.
  const visit = await open({ args, hash: '#edges=false', reducedMotion, pixels: true, roomLight: true });
  await visit.press('Z up');
  const before = await visit.pixels();
  await visit.reload();
  expect(unlike(await visit.pixels(), before)).toBe(0);
});
