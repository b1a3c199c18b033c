// Every kind of face, strip and line is drawn whole, where the file puts it.
import { Euler, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import * as make from '../support/model-files.js';
import { colladaFaces, colladaOf, fbxFaces, flat, objFaces, plyFaces, plyOf, primitive } from './documents.js';
import { load } from './load.js';

const near = (values: number[], digits = 4) => values.map((value) => expect.closeTo(value, digits));
const writers = Object.entries({ 'a.obj': objFaces, 'a.ply': plyFaces, 'a.dae': colladaFaces, 'a.fbx': fbxFaces });

describe.each(writers)('a concave face in %s', (name, write) => {
  test.each([
    ['an L', flat('3 0, 3 1, 1 1, 1 3, 0 3, 0 0'), 5],
    ['a dart', flat('0 0, 2 1, 4 0, 2 3'), 4],
    ['an L with corners in a row', flat('0 0, 1 0, 3 0, 3 1, 1 1, 1 3, 0 3'), 5],
    ['a ring with a cut', flat('0 0, 3 0, 3 3, 0 3, 0 0, 1 1, 1 2, 2 2, 2 1, 1 1'), 8],
  ])('keeps its area and its side, from any corner and in any plane: %s', async (_, outline, area) => {
    for (const start of outline.keys()) {
      const turn = new Euler(1.3 * start, 0.9 * start, 0);
      const points = outline.map((point) => new Vector3(...point).applyEuler(turn).toArray());
      const model = await load({ [name]: write(points, [points.map((_, i) => (i + start) % points.length)]) });
      const facing = new Vector3(0, 0, area).applyEuler(turn).toArray();
      expect([model.area, ...model.facing]).toEqual(near([area, ...facing]));
    }
  });
});

const ladder = flat('0 1, 0 0, 1 1, 1 0, 2 1, 2 0');

test.each([
  ['a face, then a line, in OBJ', 'a.obj', `${objFaces(ladder, [[0, 1, 2]])}\nl 1 2`, { area: 0.5, length: 1 }],
  [
    'lines, faces and points in OBJ',
    'a.obj',
    `${objFaces(ladder, [])}\nl 1 3 5\nf 1 2 3\np 5 6`,
    { area: 0.5, length: 2, points: 2 },
  ],
  [
    'strips in PLY',
    'a.ply',
    plyOf(ladder, 'element tristrips 1\nproperty list int int vertex_indices', ['9 0 1 2 3 -1 2 3 4 5']),
    { area: 2, triangles: 4, points: 0 },
  ],
  [
    'edges in PLY',
    'a.ply',
    plyOf(ladder, 'element edge 1\nproperty int vertex1\nproperty int vertex2', ['0 4']),
    { area: 0, length: 2 },
  ],
  [
    'strips in Collada',
    'a.dae',
    colladaOf(ladder, primitive('tristrips', '<p>0 1 2 3</p><p>2 3 4 5</p>')),
    { area: 2 },
  ],
  [
    'a strip beside triangles in Collada',
    'a.dae',
    colladaOf(ladder, primitive('triangles', '<p>0 1 2</p>') + primitive('tristrips', '<p>2 3 4 5</p>')),
    { area: 1.5 },
  ],
  ['fans in Collada', 'a.dae', colladaOf(ladder, primitive('trifans', '<p>1 5 4 2 0</p>')), { area: 2 }],
  [
    'strips of lines in Collada',
    'a.dae',
    colladaOf(ladder, primitive('linestrips', '<p>0 2 4</p><p>1 3</p>')),
    { area: 0, length: 3 },
  ],
  [
    'a polygon with two holes in Collada',
    'a.dae',
    colladaOf(
      flat('0 0, 5 0, 5 3, 0 3, 1 1, 2 1, 2 2, 1 2, 3 1, 4 1, 4 2'),
      primitive('polygons', '<ph><p>0 1 2 3</p><h>4 5 6 7</h><h>10 9 8</h></ph>'),
    ),
    { area: 13.5 },
  ],
])('draws %s', async (_, name, text, expected) => {
  expect(await load({ [name]: text })).toMatchObject({
    ...expected,
    facing: near([0, 0, expected.area]),
    warnings: [],
  });
});

test('a hole that crosses its outline gives a warning', async () => {
  const holed = primitive('polygons', '<ph><p>0 1 2 3</p><h>4 5 2</h></ph>');
  const { warnings } = await load({ 'a.dae': colladaOf(flat('0 0, 3 0, 1 3, 0 3, 1 1, 3 1'), holed) });
  expect(warnings).toEqual(['a.dae: some faces have edges that cross, and may look wrong.']);
});

test('a PLY face with many corners keeps its own colour', async () => {
  const colors = ['red', 'green', 'blue'].map((name) => `property uchar ${name}`).join('\n');
  const elements = `element face 1\nproperty list uchar int vertex_indices\n${colors}`;
  const { area, mesh } = await load({ 'a.ply': plyOf(ladder, elements, ['6 1 3 5 4 2 0 255 0 0']) });
  expect([area, mesh.material.vertexColors, ...mesh.geometry.attributes.color.array.slice(-3)]).toEqual([
    2,
    true,
    1,
    0,
    0,
  ]);
});

test('a PLY element that is not drawn is named', async () => {
  const { warnings } = await load({ 'a.ply': plyOf(ladder, 'element sphere 1\nproperty float radius', ['1']) });
  expect(warnings).toEqual(['a.ply: its "sphere" elements are not shown.']);
});

describe('far from the origin, vertices are small and keep their digits', () => {
  const center = [636000.013, 849000.027, 400.5];
  const [x, y, z] = center;
  test.each(
    Object.entries({
      'a.obj': make.obj(undefined, center),
      'a.stl': make.textStl(center),
      'text.ply': make.textPly(center),
      'binary.ply': make.binaryPly(center),
      'a.dae': make.collada('a.png', center),
      'text.fbx': make.textFbx('a.png', center),
      'binary.fbx': make.binaryFbx('a.png', center),
      'a.3mf': make.threeMf(make.model3mf(`<object id="1">${make.mesh3mf(center)}</object>`)),
    }),
  )('%s', async (name, content) => {
    const { min, max, mesh } = await load({ [name]: content });
    expect([...min, ...max]).toEqual(near([x - 1, y - 1, z, x + 1, y + 1, z], 6));
    expect(Math.max(...mesh.geometry.attributes.position.array.map(Math.abs))).toBeCloseTo(1);
  });
});

describe.each(writers)('where %s has no normals', (name, write) => {
  /** A prism about the z axis, with both ends closed. */
  function prism(sides: number) {
    const ring = [...Array(sides).keys()];
    const angle = (i: number) => (2 * Math.PI * i) / sides;
    const points = [0, 1].flatMap((z) => ring.map((i) => [Math.cos(angle(i)), Math.sin(angle(i)), z]));
    const walls = ring.map((i) => [i, (i + 1) % sides, sides + ((i + 1) % sides), sides + i]);
    return write(points, [ring.toReversed(), ring.map((i) => sides + i), ...walls]);
  }
  async function directions(sides: number) {
    const { normal } = (await load({ [name]: prism(sides) })).mesh.geometry.attributes;
    return Array.from({ length: normal.count }, (_, i) => new Vector3().fromBufferAttribute(normal, i));
  }

  test('a box keeps its edges sharp', async () => {
    const normals = await directions(4);
    expect(
      new Set(normals.map((normal) => normal.multiplyScalar(100).round().addScalar(0).toArray().join())).size,
    ).toBe(6);
  });

  test('a cylinder keeps its rims sharp', async () => {
    expect(new Set((await directions(32)).map(({ z }) => Math.round(100 * z) + 0))).toEqual(new Set([-100, 0, 100]));
  });

  // FBXLoader shares no vertices between faces, so each face stays flat.
  if (name === 'a.fbx') return;
  test('a cylinder is smooth about its side', async () => {
    expect(await directions(32)).toHaveLength(4 * 32);
  });
});

test('a face with no normals gets its own, beside one that has them', async () => {
  const { mesh } = await load({ 'a.obj': `${objFaces(ladder, [[2, 3, 4]])}\nvn 0 0.6 0.8\nf 1//1 2//1 3//1` });
  const { index, attributes } = mesh.geometry;
  expect([0, 3].map((corner) => attributes.normal.getZ(index!.getX(corner)))).toEqual(near([1, 0.8]));
});
