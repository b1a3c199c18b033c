import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { findOnPath } from '../../../scripts/find-browser.js';
import { plyOf } from '../../files/documents.js';
import { startBrowser } from '../../support/browser.js';
import { isDeep, scaled } from '../../support/depth.js';
import * as make from '../../support/model-files.js';
import { installReporter } from './site.js';

const { folderWith, redPng } = make;

let reporter, browser, page, bare;
beforeAll(async () => {
  reporter = await installReporter();
  [browser, bare] = await Promise.all([startBrowser(), reporter.start([])]);
  page = await browser.newPage();
});
afterAll(async () => {
  await Promise.all([browser?.close(), bare?.close()]);
  reporter?.remove();
});

/** Names the first of `files` to the command. */
async function launch(files: make.Files) {
  const command = await reporter.start([Object.keys(files)[0]], folderWith(files));
  onTestFinished(command.close);
  await page.goto(command.url);
  return page.evaluate('describeLaunched()');
}

async function choose(paths: string[]) {
  if (page.url() !== bare.url) await page.goto(bare.url);
  await page.setInputFiles('input', paths);
}

async function pick(files: make.Files) {
  const folder = folderWith(files);
  await choose(Object.keys(files).map((name) => join(folder, name)));
  return page.evaluate('describePicked()');
}

async function drop(files: make.Files) {
  await page.goto(bare.url);
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folderWith(files)], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 300, y: 10, data });
  return page.evaluate('dropped');
}

const square = { triangles: 2, points: 0, min: [-1, -1, 0], max: [1, 1, 0], warnings: [], geometriesLeft: 0 };
const { bin } = make.gltfParts();

const textured3mf = make.threeMf(
  make.model3mf(`<m:texture2d id="2" path="/3D/a.png"/><m:texture2dgroup id="3" texid="2"><m:tex2coord u="0" v="0"/></m:texture2dgroup>
    <object id="1" pid="3" pindex="0">${make.mesh3mf()}</object>`),
  { '3D/a.png': redPng },
);
const texturedPly = plyOf(
  [[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]], // prettier-ignore
  'comment TextureFile My map.png\nelement face 1\nproperty list uchar int vertex_indices\nproperty list uchar float texcoord',
  ['4 0 1 2 3 8 0 0 1 0 1 1 0 1'],
);
const pieces = [redPng.subarray(0, 30), redPng.subarray(30)].map((piece) => `"${piece.toString('base64')}"`);
const embeddingFbx = make.textFbx().replace('RelativeFilename', `Content: ,\n${pieces.join(',\n')}\n$&`);

describe('each format draws', async () => {
  test.each<[string, make.Files, string, string]>([
    ['glTF', { 'a.gltf': make.gltf('a.bin', 'a.png'), 'a.bin': bin, 'a.png': redPng }, 'y', 'red'],
    ['GLB', { 'a.glb': make.glb() }, 'y', 'pale'],
    ['Draco', { 'a.glb': await make.dracoGlb() }, 'y', 'pale'],
    ['meshopt', { 'a.glb': await make.meshoptGlb() }, 'y', 'pale'],
    ['KTX2', { 'a.glb': make.glb(make.gltfParts('a.ktx2')), 'a.ktx2': make.redKtx2() }, 'y', 'red'],
    ['OBJ', { 'a.obj': make.obj() }, 'y', 'pale'],
    ['OBJ with MTL', { 'a.obj': make.obj('a.mtl'), 'a.mtl': make.mtl('a.png'), 'a.png': redPng }, 'y', 'red'],
    ['OBJ with TGA', { 'a.obj': make.obj('a.mtl'), 'a.mtl': make.mtl('a.tga'), 'a.tga': make.redTga }, 'y', 'red'],
    ['ASCII STL', { 'a.stl': make.textStl() }, 'z', 'pale'],
    ['binary STL', { 'a.STL': make.binaryStl() }, 'z', 'pale'],
    ['ASCII PLY', { 'a.ply': make.textPly() }, 'z', 'pale'],
    ['binary PLY', { 'a.ply': make.binaryPly() }, 'z', 'pale'],
    ['ASCII FBX', { 'a.fbx': make.textFbx('maps\\é.png'), 'maps/é.png': redPng }, 'y', 'red'],
    ['binary FBX', { 'a.fbx': make.binaryFbx('maps\\é.png'), 'maps/é.png': redPng }, 'y', 'red'],
    ['Collada', { 'a.dae': make.collada('r%20&amp;%20d.png'), 'r & d.png': redPng }, 'y', 'red'],
    ['3MF', { 'a.3mf': make.threeMf() }, 'z', 'pale'],
    ['3MF with a texture', { 'a.3mf': textured3mf }, 'z', 'red'],
    ['PLY with a texture', { 'a.ply': texturedPly, 'My map.png': redPng }, 'z', 'red'],
    ['FBX with an image in two pieces', { 'a.fbx': embeddingFbx }, 'y', 'red'],
    [
      'OBJ in UTF-16',
      { 'a.obj': make.utf16(make.obj('a.mtl')), 'a.mtl': make.utf16(make.mtl('a.png')), 'a.png': redPng },
      'y',
      'red',
    ],
    ['Collada in UTF-16', { 'a.dae': make.utf16(make.collada('a.png')), 'a.png': redPng }, 'y', 'red'],
    ['glTF in UTF-16', { 'a.gltf': make.utf16(make.gltf('a.bin')), 'a.bin': bin }, 'y', 'pale'],
    ['meshopt without its fallback buffer', { 'a.glb': await make.meshoptGlb('absent.bin') }, 'y', 'pale'],
  ])('%s', async (_, files, up, color) => {
    const expected = { ...square, name: Object.keys(files)[0], up, color };
    // With one file alone, the command has nothing to find.
    if (isDeep || Object.keys(files).length > 1) expect(await launch(files)).toMatchObject(expected);
    expect(await pick(files)).toMatchObject(expected);
  });

  test.skipIf(!findOnPath(['osgconv']))('OpenSceneGraph, through osgconv', async () => {
    const model = await launch({ 'a b.osg': make.osg('Images/a.rgb'), 'Images/a.rgb': make.redRgb });
    expect(model).toMatchObject({ ...square, name: 'a b.osg', up: 'z', color: 'red' });
  });
});

test('a texture is the right way up', async () => {
  const redAboveWhite = Buffer.from([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, 24, 0, 255, 255, 255, 0, 0, 255]);
  const upperHalf = make.obj('a.mtl').replace(/^vt .*/gm, 'vt 0.5 0.75');
  const model = await pick({ 'a.obj': upperHalf, 'a.mtl': make.mtl('a.tga'), 'a.tga': redAboveWhite });
  expect(model).toMatchObject({ color: 'red' });
});

test('glTF keeps its cameras and animations, and progress rises to 1', async () => {
  const { progress, ...model } = await pick({ 'a.gltf': make.gltf('a.bin'), 'a.bin': bin });
  expect(model).toMatchObject({ cameras: ['front'], animations: ['rise'] });
  expect(progress.length).toBeGreaterThan(1);
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
  expect(progress.at(-1)).toBe(1);
});

describe('names', () => {
  const files = {
    'Модель 1.OBJ': make.obj('Mats\\my 材料.mtl'),
    'mats/My 材料.MTL': make.mtl('-clamp on -s 1 1 ..\\Maps\\CAFÉ #1 100%.png'),
    'maps/cafe\u0301 #1 100%.PNG': redPng,
  };
  test.each([launch, pick, drop])('may have any case, spaces, accents and backslashes: %o', async (open) => {
    expect(await open(files)).toMatchObject({ ...square, color: 'red' });
  });

  test("a path on the author's disk finds the file beside the model", async () => {
    const model = await launch({
      'a.obj': make.obj('a.mtl'),
      'a.mtl': make.mtl('C:\\art\\maps\\a.png'),
      'maps/a.png': redPng,
    });
    expect(model).toMatchObject({ ...square, color: 'red' });
  });

  test("a dropped folder's models show together, and none takes another's texture", async () => {
    const textured = (folder: string) => ({
      [`${folder}/${folder}.obj`]: make.obj('a.mtl'),
      [`${folder}/a.mtl`]: make.mtl('a.png'),
    });
    const model = await drop({
      ...textured('one'),
      ...textured('two'),
      'one/a.png': redPng,
      'one/._one.obj': 'x',
      'notes.txt': 'x',
    });
    expect(model).toMatchObject({ triangles: 4, warnings: [expect.stringContaining('two.obj: a.png is missing.')] });
  });
});

describe('the model still shows, with a warning', () => {
  test.each<[make.Files, string]>([
    [{ 'a.obj': make.obj('a.mtl') }, 'a.obj: a.mtl is missing.'],
    [{ 'a.obj': make.obj('a.mtl'), 'a.mtl': make.mtl('a.png') }, 'a.obj: a.png is missing.'],
    [{ 'a.obj': make.obj('a.mtl'), 'a.mtl': make.mtl('a.tga') }, 'a.obj: a.tga is missing.'],
    [{ 'a.obj': make.obj('a.mtl'), 'a.mtl': make.mtl('a.png'), 'a.png': 'x' }, 'a.obj: a.png could not be decoded.'],
    [{ 'a.glb': make.glb(make.gltfParts('a%20b.png')) }, 'a.glb: a b.png is missing.'],
    [{ 'a.glb': make.glb(make.gltfParts('a.ktx2')) }, 'a.glb: a.ktx2 is missing.'],
    [{ 'a.glb': make.glb(make.gltfParts('a.ktx2')), 'a.ktx2': 'x' }, 'a.glb: a.ktx2 could not be decoded.'],
    [{ 'a.dae': make.collada('a.png') }, 'a.dae: a.png is missing.'],
    [{ 'a.fbx': make.binaryFbx('a.png') }, 'a.fbx: a.png is missing.'],
    [{ 'a.stl': make.textStl(), 'b.stl': '' }, 'Cannot open b.stl: the file is empty.'],
  ])('case %#', async (files, warning) => {
    expect(await pick(files)).toMatchObject({ ...square, color: 'pale', warnings: [expect.stringContaining(warning)] });
  });

  const changed = (change: object) => {
    const { json, bin } = make.gltfParts();
    return { 'a.glb': make.glb({ json: { ...json, ...change }, bin }) };
  };
  test.each([
    [
      { extensionsUsed: ['ACME_fur'], extensionsRequired: ['ACME_fur'] },
      'it requires ACME_fur, which the viewer lacks',
    ],
    [{ extensionsUsed: ['ACME_fur', 'KHR_xmp_json_ld'] }, 'it is shown without ACME_fur, which the viewer lacks'],
    [{ scenes: [{ nodes: [0] }, { nodes: [0] }] }, 'only its default scene is shown, and it has 1 more'],
  ])('glTF with %j', async (change, warning) => {
    expect(await pick(changed(change))).toMatchObject({ ...square, warnings: [expect.stringContaining(warning)] });
  });

  test('glTF with an index out of range', async () => {
    const parts = make.gltfParts();
    parts.bin.writeUInt16LE(99, parts.json.bufferViews[2].byteOffset);
    const warnings = [expect.stringContaining('1 triangle is left out for a vertex that is out of range')];
    expect(await pick({ 'a.glb': make.glb(parts) })).toMatchObject({ triangles: 1, warnings });
  });
});

test('nothing is asked of another origin, by a model or by the page', async () => {
  // Another origin, but a server of this test's own.
  const elsewhere = `${bare.url}a.png`;
  const asked: string[] = [];
  await page.route(elsewhere, (route) => (asked.push(route.request().url()), route.abort()));
  onTestFinished(() => page.unrouteAll());
  for (const files of [
    { 'a.glb': make.glb(make.gltfParts(elsewhere)) },
    { 'a.obj': make.obj('a.mtl'), 'a.mtl': make.mtl(elsewhere) },
    { 'a.dae': make.collada(elsewhere) },
    { 'a.fbx': make.binaryFbx(elsewhere) },
  ]) {
    expect((await launch(files)).warnings).toEqual([expect.stringContaining(`${elsewhere} is on the network`)]);
  }
  await expect(launch({ 'a.gltf': make.gltf(elsewhere) })).rejects.toThrow('is on the network');
  await expect(page.evaluate((url) => fetch(url, { mode: 'no-cors' }), elsewhere)).rejects.toThrow();
  expect(asked).toEqual([]);
});

describe('far from the origin, vertices are small and keep their digits', () => {
  const float32 = [636000, 849000, 400];
  test('binary STL', async () => {
    const model = await pick({ 'a.stl': make.binaryStl(float32) });
    expect(model).toMatchObject({ min: [635999, 848999, 400], largestCoordinate: 1, color: 'pale' });
  });

  test('an animated glTF node moves as before', async () => {
    const model = await pick({ 'a.glb': make.glb(make.gltfParts(undefined, float32)) });
    expect(model).toMatchObject({ largestCoordinate: 1, animatedMin: [635999, 848999, 402.5] });
  });
});

describe('a file that cannot be shown is named, with the cause', () => {
  const whole = {
    'a.glb': make.glb(),
    'a.gltf': make.gltf('a.bin'),
    'text.stl': make.textStl(),
    'binary.stl': make.binaryStl(),
    'text.ply': make.textPly(),
    'binary.ply': make.binaryPly(),
    'text.fbx': make.textFbx('a.png'),
    'binary.fbx': make.binaryFbx('a.png'),
    'a.dae': make.collada('a.png'),
    'a.3mf': make.threeMf(),
  };
  test.each(Object.entries(whole))('%s, truncated or empty', async (name, content) => {
    for (const share of scaled([0.5], [0.2, 0.5, 0.8])) {
      const part = content.slice(0, Math.floor(content.length * share));
      await expect(pick({ [name]: part })).rejects.toThrow(new RegExp(`Cannot open ${name}: .*truncated`));
    }
    if (isDeep || name === 'a.glb')
      await expect(pick({ [name]: '' })).rejects.toThrow(`Cannot open ${name}: the file is empty.`);
  });

  test.each<[make.Files, string]>([
    [
      { 'a.gltf': '{ "asset": { "version": "1.0" }, "buffers": {} }' },
      'it is glTF 1.0, and only glTF 2.0 is supported',
    ],
    [{ 'a.glb': make.glb().fill(1, 4, 5) }, 'it is glTF 1.0'],
    [{ 'a.gltf': make.gltf('a.bin') }, 'a.bin is missing'],
    [{ 'a.gltf': make.gltf('a.bin'), 'a.bin': bin.subarray(0, 9) }, 'a.bin is truncated'],
    [
      { 'a.gltf': '{ "asset": { "version": "2.0" }, "nodes": [{ "children": [0] }] }' },
      'it is damaged: node 0 contains itself',
    ],
    [{ 'a.obj': 'Not a model.' }, 'it holds no triangles, lines or points'],
    [{ 'a.step': 'ISO-10303-21;' }, 'this is not a format that the viewer reads'],
    [{ 'a.osgb': 'x' }, 'OpenSceneGraph files need osgconv'],
  ])('case %#', async (files, cause) => {
    await expect(pick(files)).rejects.toThrow(`Cannot open ${Object.keys(files)[0]}: ${cause}`);
  });

  test('damaged Draco data', async () => {
    const file = await make.dracoGlb();
    file.fill(255, file.indexOf('DRACO') + 5);
    await expect(pick({ 'a.glb': file })).rejects.toThrow(
      'Cannot open a.glb: the file is truncated, damaged or not glTF.',
    );
  });

  test('one past the size limit', async () => {
    const path = join(folderWith({ 'a.obj': '' }), 'a.obj');
    truncateSync(path, 250e6 + 1);
    await choose([path]);
    await expect(page.evaluate('describePicked()')).rejects.toThrow(
      'a.obj: it is 251 MB, and the limit for this format is 250 MB',
    );
  });
});

test('an abandoned load rejects with the reason', async () => {
  await choose([join(folderWith({ 'a.stl': make.textStl() }), 'a.stl')]);
  await expect(page.evaluate('describePicked(AbortSignal.abort(new Error("superseded")))')).rejects.toThrow(
    'superseded',
  );
});
