// Text models as people and exporters really write them. These readers need no browser.
import { Box3, type Mesh } from 'three';
import { describe, expect, test } from 'vitest';
import { filesFromPicker, loadModel } from '../../viewer/files/index.js';
import { binaryPly, binaryStl, obj, textPly, textStl, type Files } from '../support/model-files.js';

async function load(files: Files) {
  const model = await loadModel(
    filesFromPicker(Object.entries(files).map(([name, content]) => new File([content], name))),
  );
  const { min, max } = new Box3().setFromObject(model.object);
  const [mesh] = model.object.getObjectsByProperty('isMesh', true) as Mesh[];
  return { ...model, min: min.toArray(), max: max.toArray(), mesh };
}

const center = [0.5, 0.25, 1.5];
const square = { triangles: 2, min: [-0.5, -0.75, 1.5], max: [1.5, 1.25, 1.5], warnings: [] };
const samples = { 'a.obj': obj(undefined, center), 'a.stl': textStl(center), 'a.ply': textPly(center) };

const habits: Record<string, (text: string) => string> = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'lone CR': (text) => text.replaceAll('\n', '\r'),
  'a byte order mark': (text) => `\ufeff${text}`,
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

  test('names a decimal comma', async () => {
    await expect(load({ [name]: text.replaceAll('0.75', '0,75') })).rejects.toThrow(
      /line \d+: "-0,75" is not a number/,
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

  test('reads vertex colours that run to 255, even when dark', async () => {
    const { mesh } = await load({ 'a.obj': 'v 0 0 0 1 1 1\nv 1 0 0 255 0 0\nv 1 1 0 0 0 0\nf 1 2 3' });
    const { color } = mesh.geometry.attributes;
    expect([color.getX(0) < 0.01, color.getX(1)]).toEqual([true, 1]);
  });

  test.each(['newmtl paint\rKd 1 0 0\r', '\ufeffNEWMTL\tpaint # red\r\n\tkd\t1 0 0 # red'])(
    'reads the MTL %j',
    async (text) => {
      const { mesh } = await load({ 'a.obj': obj('a.mtl'), 'a.mtl': text });
      expect(mesh.material.color.getHex()).toBe(0xff0000);
    },
  );

  test.each([
    ['', 'it defines no material'],
    ['newmtl paint\nKd 0,5 0 0', 'line 2: "0,5" is not a number'],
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

describe.each([textPly, binaryPly])('PLY from %o', (ply) => {
  test('keeps faces with many corners', async () => {
    expect(await load({ 'a.ply': ply(center, [[0, 1, 2], [0, 1, 2, 3, 0]]) })).toMatchObject({ triangles: 4 }); // prettier-ignore
  });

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
