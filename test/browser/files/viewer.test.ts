// Opening files in the viewer itself.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findOnPath } from '../../../scripts/find-browser.js';
import { scaled } from '../../support/depth.js';
import * as make from '../../support/model-files.js';
import { drawnBox, startViewer } from '../../support/viewer.js';
import { useViewer, type Visit } from '../viewer/visit.js';

const open = useViewer();

const file = (name: string, content: string | Uint8Array) => ({ name, mimeType: '', buffer: Buffer.from(content) });
const stillAt = (x: number) => `0 ${x} 0 9 0 0 0 1\n5 ${x} 0 9 0 0 0 1\n`;
const triangles = ({ page }: Visit) => page.getAttribute('body', 'data-triangles');
const square = () => join(make.folderWith({ 'square.stl': make.textStl() }), 'square.stl');

async function eyeOf(visit: Visit) {
  await visit.wait(2);
  return (await visit.pose()).eye.map(Math.round);
}

test('a path that is picked with a model plays, and a file in another format is named', async () => {
  const visit = await open({ args: [square()] });
  const files = [file('a.obj', make.obj()), file('b.3ds', 'x'), file('a.path', make.utf16(stillAt(3)))];
  await visit.page.setInputFiles('#files', files);
  expect(await visit.loaded()).toBe('ready');
  expect(await visit.messages()).toEqual([expect.stringContaining('Cannot open b.3ds: this is not a format')]);
  expect(await eyeOf(visit)).toEqual([3, 0, 9]);

  await visit.page.setInputFiles('#files', [file('c.obj', make.obj()), file('c.path', '0 1 x 3 0 0 0 1')]);
  expect([await visit.loaded(), await visit.page.textContent('h1')]).toEqual(['ready', 'c.obj']);
  expect(await visit.messages()).toEqual(['Cannot open c.path. Line 1: "x" is not a usable number.']);

  await visit.page.setInputFiles('#files', [file('a.stl', ''), file('b.ply', 'x')]);
  expect(await visit.loaded()).toBe('error');
  expect(await visit.messages()).toEqual(['a.stl', 'b.ply'].map((name) => expect.stringContaining(name)));
});

test("the command's files are named if they cannot be shown, and read anew on a reload", async () => {
  const folder = make.folderWith({ 'a.obj': make.obj('a.mtl'), 'b.3ds': 'x', 'tour.txt': stillAt(3) });
  const visit = await open({ args: ['-p', join(folder, 'tour.txt'), join(folder, 'a.obj'), join(folder, 'b.3ds')] });
  const refusal = expect.stringContaining('Cannot open b.3ds');
  expect(await visit.messages()).toEqual(['a.obj: a.mtl is missing. Put it beside the model, and reload.', refusal]);
  expect(await eyeOf(visit)).toEqual([3, 0, 9]);

  writeFileSync(join(folder, 'a.mtl'), make.mtl('../maps/a.png'));
  writeFileSync(join(folder, 'tour.txt'), stillAt(-4));
  await visit.reload();
  const outside = "a.obj: ../maps/a.png is outside the model's folder. Name it to the command, after the model.";
  expect(await visit.messages()).toEqual([outside, refusal]);
  expect(await eyeOf(visit)).toEqual([-4, 0, 9]);
});

test('with the command stopped, the message says to start it again', async () => {
  const visit = await open({ args: [square()], allowedErrors: /net::ERR_/ });
  const command = await startViewer([square()]);
  await visit.page.goto(command.url).finally(() => visit.loaded().finally(command.close));
  for (const each of [file('a.ply', make.textPly()), file('a.glb', make.glb())]) {
    await visit.page.setInputFiles('#files', each);
    expect(await visit.loaded()).toBe('error');
    expect(await visit.messages()).toEqual([expect.stringContaining('command has stopped, start it again')]);
  }
});

test('while a large file is read, the camera moves, the progress rises, and Cancel keeps the scene', async () => {
  const facets = make.textStl().replace(/^(end)?solid.*\n/gm, '');
  const folder = make.folderWith({ 'large.stl': `solid\n${facets.repeat(500_000)}endsolid\n` });
  const visit = await open({ args: [square()] });
  const { page } = visit;
  const before = await visit.rest();
  await page.setInputFiles('#files', join(folder, 'large.stl'));
  // The first fifth is the fetching, so past that the file is being parsed.
  await page.waitForFunction(() => document.querySelector('progress')!.value > 0.2);
  await page.mouse.move(100, 100);
  await page.mouse.wheel(0, 300);
  await page.waitForFunction((distance) => view.pose.distance !== distance, before.distance);
  expect(await page.getAttribute('body', 'data-state')).toBe('loading');

  const stopped = Promise.all(
    page
      .workers()
      .filter((worker) => /\/worker-/.test(worker.url()))
      .map((worker) => worker.waitForEvent('close')),
  );
  await page.locator('#cancel').dispatchEvent('click');
  expect(await stopped).toHaveLength(1);
  expect([await visit.loaded(), await triangles(visit), await visit.messages()]).toEqual(['ready', '2', []]);
  expect(await page.textContent('h1')).toBe('square.stl');
});

test('a large binary STL opens whole', async () => {
  const count = scaled(20_000, 1_000_000);
  const file = Buffer.concat([Buffer.alloc(84), Buffer.alloc(50 * count, make.binaryStl().subarray(84))]);
  file.writeUInt32LE(count, 80);
  const visit = await open({ args: [join(make.folderWith({ 'large.stl': file }), 'large.stl')] });
  expect([await triangles(visit), await visit.messages()]).toEqual([String(count), []]);
});

describe.skipIf(!findOnPath(['osgconv']))('an .osgt file, through the real osgconv', () => {
  test('is drawn, and converted again when it has been saved again', async () => {
    const cwd = make.folderWith({ 'a.osg': make.osg('a.png'), 'a.png': make.redPng });
    execFileSync('osgconv', ['-O', 'WriteImageHint=UseExternal', 'a.osg', 'scene.osgt'], { cwd });
    const scene = join(cwd, 'scene.osgt');
    const visit = await open({ args: [scene], pixels: true });
    const { page } = visit;
    expect([await page.textContent('h1'), await page.textContent('#up')]).toEqual(['scene.osgt', 'Z up']);
    expect([await triangles(visit), await visit.messages()]).toEqual(['2', []]);
    const { left, right } = await visit.painted(() => drawnBox(page));
    expect(right - left).toBeGreaterThan(0.4);

    const whole = readFileSync(scene, 'utf8');
    writeFileSync(scene, whole.replace('QUADS', 'TRIANGLES').replace(/(Count |TRIANGLES 0 )4/, '$13'));
    expect([await visit.reload(), await triangles(visit)]).toEqual(['ready', '1']);
    writeFileSync(scene, 'x');
    expect(await visit.reload()).toBe('error');
    expect(await visit.messages()).toEqual([expect.stringContaining('scene.osgt: osgconv could not convert it')]);
  });
});
