// Text models as people and exporters really write them. These readers need no browser.
import { describe, expect, test } from 'vitest';
import { binaryPly, binaryStl, obj, textPly, textStl, utf16 } from '../support/model-files.js';
import { load } from './load.js';

const center = [0.5, 0.25, 1.5];
const square = { triangles: 2, min: [-0.5, -0.75, 1.5], max: [1.5, 1.25, 1.5], warnings: [] };
const samples = { 'a.obj': obj(undefined, center), 'a.stl': textStl(center), 'a.ply': textPly(center) };

const habits: Record<string, (text: string) => string | Uint8Array> = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'lone CR': (text) => text.replaceAll('\n', '\r'),
  'a byte order mark': (text) => `\ufeff${text}`,
  'UTF-16': utf16,
  'big-endian UTF-16': (text) => utf16(text).swap16(),
  'decimal commas': (text) => text.replace(/(?<!ascii 1)\./g, ','),
  tabs: (text) => text.replaceAll(' ', '\t'),
  'padding and blank lines': (text) => `\n${text.replaceAll('\n', '  \n\n  ')}`,
  'no last newline': (text) => text.trimEnd(),
  capitals: (text) => text.toUpperCase(),
  exponents: (text) => text.replaceAll('1.5', '+.15E+01'),
};

describe.each(Object.entries(samples))('%s', (name, text) => {
  test.each(Object.entries(habits))('reads the same with %s', async (_, change) => {
    expect(await load({ [name]: change(text) })).toMatchObject(square);
  });

  test('names a comma that could be a thousands mark', async () => {
    await expect(load({ [name]: text.replaceAll('1.25', '1,250') })).rejects.toThrow(
      /line \d+: "1,250" may have a decimal comma or a thousands mark/,
    );
  });
});

describe('OBJ', () => {
  const vertices = 'v 0 0 0\nv 1 0 0\nv 1 1 0\n';

  test.each([
    ['comments after values', 'v 0 0 0 # a b c\nv 1 0 0\nv 1 1 0\nf 1 2 3 #1 face', { triangles: 1 }],
    ['a title line', `very fine part\nfrom the lab\n${vertices}f 1 2 3`, { triangles: 1 }],
    ['continued lines and relative indices', `${vertices}f -3 \\\n-2 -1`, { triangles: 1 }],
    ['loose edges beside faces', `o a\n${vertices}f 1 2 3\nl 1 2 3`, { triangles: 1 }],
    ['faces before their vertices', `f 1 2 3\n${vertices}`, { triangles: 1 }],
    ['commas after numbers', 'v 0, 0, 0\nv 1, 0, 0\nv 1, 1, 0\nf 1 2 3', { triangles: 1 }],
    ['bare vertices in groups', `o a\n${vertices}o b\n${vertices}`, { triangles: 0, points: 6 }],
  ])('reads %s', async (_, text, expected) => {
    expect(await load({ 'a.obj': text })).toMatchObject({ ...expected, max: [1, 1, 0] });
  });

  test.each([
    ['f 1 2 4', 'line 4: "4" refers to v 4, but 3 are defined'],
    ['f 1 2', 'line 4: a corner is missing, so the file may be truncated'],
    ['v 1 2', 'line 4: a number is missing, so the file may be truncated'],
    ['v,1,2,3', 'line 4: values must have spaces between them'],
  ])('refuses %s', async (line, message) => {
    await expect(load({ 'a.obj': vertices + line })).rejects.toThrow(`Cannot open a.obj: ${message}.`);
  });

  test.each([
    ['curv 0 1 1 2 3', 'its free-form curves and surfaces are not shown'],
    ['1 2 3', 'these lines are not OBJ, and were skipped: 5'],
    ['mtllib a.mtl\nusemtl wood\nf 1 2 3', 'these materials are not in a.mtl, and show grey: "wood"'],
    [
      'mtllib a.mtl\nusemtl air\nf 1 2 3',
      'the file makes these materials fully transparent, so they are not seen: "air"',
    ],
    ['mtllib a.mtl\nusemtl rough\nf 1 2 3', 'its map_pr textures are not shown'],
  ])('warns of %j', async (lines, warning) => {
    const files = { 'a.obj': `${vertices}f 1 2 3\n${lines}`, 'a.mtl': 'newmtl air\nd 0\nnewmtl rough\nmap_Pr a.png' };
    expect((await load(files)).warnings).toEqual([`a.obj: ${warning}.`]);
  });

  test('takes a material for opaque if its d says so, whichever way its Tr runs', async () => {
    const { mesh } = await load({ 'a.obj': obj('a.mtl'), 'a.mtl': 'newmtl paint\nd 1\nTr 1' });
    expect(mesh.material.opacity).toBe(1);
  });

  test('reads vertex colours that run to 255, even when dark', async () => {
    const { mesh } = await load({ 'a.obj': 'v 0 0 0 1 1 1\nv 1 0 0 255 0 0\nv 1 1 0 0 0 0\nf 1 2 3' });
    const { color } = mesh.geometry.attributes;
    expect([color.getX(0) < 0.01, color.getX(1)]).toEqual([true, 1]);
  });

  test.each([
    'newmtl paint\rKd 1 0 0\r',
    utf16('newmtl paint\nKd 1,0 0,0 0,0'),
    '\ufeffNEWMTL\tpaint # red\r\n\tkd\t1 0 0 # red',
  ])('reads the MTL %#', async (text) => {
    const { mesh } = await load({ 'a.obj': obj('a.mtl'), 'a.mtl': text });
    expect(mesh.material.color.getHex()).toBe(0xff0000);
  });

  test.each([
    ['', 'it defines no material'],
    ['newmtl paint\nKd 1,0,0', 'line 2: "1,0,0" is not a number'],
  ])('warns of the MTL %j', async (text, cause) => {
    const { warnings } = await load({ 'a.obj': obj('a.mtl'), 'a.mtl': text });
    expect(warnings).toEqual([expect.stringContaining(`a.obj: a.mtl was not used: ${cause}`)]);
  });
});

describe('STL', () => {
  test.each([
    ['all on one line', textStl(center).replaceAll('\n', ' ')],
    ['named "vertex"', textStl(center).replaceAll('square', 'vertex 1')],
    ['binary, with bytes to spare', Buffer.concat([binaryStl(center), Buffer.from('\r\n')])],
  ])('reads a file %s, and works out its normals', async (_, content) => {
    const model = await load({ 'a.stl': content });
    expect(model).toMatchObject(square);
    expect(model.mesh.geometry.attributes.normal.getZ(0)).toBe(1);
  });
});

test('a binary STL with more triangles than its header counts says so', async () => {
  const { warnings } = await load({ 'a.stl': binaryStl().fill(1, 80, 81) });
  expect(warnings).toEqual([expect.stringContaining('the 50 bytes after them are not shown')]);
});

describe.each([textPly, binaryPly])('PLY from %o', (ply) => {
  test('is a point cloud without faces', async () => {
    expect(await load({ 'a.ply': ply(center, []) })).toMatchObject({ ...square, triangles: 0, points: 4 });
  });

  test('refuses a face that names no vertex', async () => {
    await expect(load({ 'a.ply': ply(center, [[0, 1, 4]]) })).rejects.toThrow('refers to vertex 4, but 4 are defined');
  });
});

test('a point cloud leaves out the points that its scanner missed', async () => {
  const text = textPly(center, []).replace('vertex 4', 'vertex 5') + 'nan nan nan\n';
  expect(await load({ 'a.ply': text })).toMatchObject({ ...square, triangles: 0, points: 4 });
});
