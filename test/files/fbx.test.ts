import { AnimationMixer, Box3 } from 'three';
import { describe, expect, test } from 'vitest';
import { writeBinaryFbx, writeTextFbx, type FbxNode } from '../support/fbx-files.js';
import { fbxParts, utf16 } from '../support/model-files.js';
import { load } from './load.js';

/** The square with a material and no texture. */
function untextured(center?: number[]) {
  const parts = fbxParts(undefined, center);
  parts.links.length = 3;
  return parts;
}

const vector = (name: string, ...xyz: number[]): FbxNode => [
  'Properties70',
  [],
  [['P', [name, 'Vector3D', 'Vector', '', ...xyz]]],
];

describe.each([writeTextFbx, writeBinaryFbx])('from %o', (write) => {
  test('colours that are said to have indices, and have none, are shown', async () => {
    const parts = untextured();
    const layer: FbxNode[] = [
      ['MappingInformationType', ['ByVertice']],
      ['ReferenceInformationType', ['IndexToDirect']],
      ['Colors', [new Float64Array(Array(4).fill([1, 0, 0, 1]).flat())]],
    ];
    parts.geometry.push(['LayerElementColor', [0], layer]);
    const { mesh, area } = await load({ 'a.fbx': write(parts) });
    expect([area, ...mesh.geometry.attributes.color.array.slice(0, 3)]).toEqual([4, expect.closeTo(1), 0, 0]);
  });

  test('models that share a geometry each give it their own offset', async () => {
    const parts = untextured();
    parts.objects.push(['Model', [6, 'Model::copy', 'Mesh'], [vector('GeometricTranslation', 0, 0, 7)]]);
    parts.links.push(['OO', 6, 0], ['OO', 1, 6]);
    expect(await load({ 'a.fbx': write(parts) })).toMatchObject({ area: 8, min: [-1, -1, 0], max: [1, 1, 7] });
  });

  test('a far-off model is animated, and a camera is kept', async () => {
    const parts = untextured([600000, 0, 0]);
    const keys: FbxNode[] = [
      ['KeyTime', [new Float64Array([0, 46186158000])]],
      ['KeyValueFloat', [new Float64Array([0, 4])]],
    ];
    parts.objects.push(
      ['AnimationStack', [6, 'AnimStack::rise', ''], [['Version', [1]]]],
      ['AnimationLayer', [7, 'AnimLayer::base', ''], [['Version', [1]]]],
      ['AnimationCurveNode', [8, 'AnimCurveNode::T', ''], [['Version', [1]]]],
      ['AnimationCurve', [9, 'AnimCurve::', ''], keys],
      ['Model', [10, 'Model::eye', 'Camera'], [['Version', [232]]]],
      ['NodeAttribute', [11, 'NodeAttribute::', 'Camera'], [['Version', [1]]]],
    );
    parts.links.push(
      ['OO', 7, 6],
      ['OO', 8, 7],
      ['OP', 8, 2, 'Lcl Translation'],
      ['OP', 9, 8, 'd|Z'],
      ['OO', 10, 0],
      ['OO', 11, 10],
    );
    const { object, animations, cameras } = await load({ 'a.fbx': write(parts) });
    const mixer = new AnimationMixer(object);
    mixer.clipAction(animations[0]).play();
    mixer.update(0.5);
    expect(new Box3().setFromObject(object).max.toArray()).toEqual([600001, 1, 2]);
    expect(cameras).toMatchObject([{ name: 'eye' }]);
  });

  test('a far-off skin, which must be rounded, says by how much', async () => {
    const parts = untextured([600000.03, 0, 0]);
    parts.objects.push(['Deformer', [6, 'Deformer::', 'Skin'], [['Version', [101]]]]);
    parts.links.push(['OO', 6, 1]);
    const { warnings } = await load({ 'a.fbx': write(parts) });
    expect(warnings).toEqual([
      expect.stringMatching(/far from the origin, and its vertices are off by up to 0.030\.$/),
    ]);
  });

  test('surfaces and textures that are not shown are named', async () => {
    const parts = untextured();
    parts.objects.push(['Geometry', [6, 'Geometry::', 'NurbsSurface'], [['Version', [1]]]]);
    parts.links.push(['OP', 4, 3, 'ShininessExponent'], ['OO', 5, 4], ['OO', 6, 2]);
    expect((await load({ 'a.fbx': write(parts) })).warnings).toEqual([
      'a.fbx: its NurbsSurface geometry is not shown.',
      'a.fbx: these textures are not shown: ShininessExponent.',
    ]);
  });

  test('a face that names no vertex is left out, with a warning', async () => {
    const parts = untextured();
    parts.geometry.splice(1, 2, ['PolygonVertexIndex', [new Int32Array([0, 1, ~2, 0, 2, ~9])]]);
    const warnings = [expect.stringContaining('1 triangle is left out')];
    expect(await load({ 'a.fbx': write(parts) })).toMatchObject({ triangles: 1, area: 2, warnings });
  });
});

test.each(
  Object.entries({
    'spaces for tabs': (text: string) => text.replaceAll('\t', '    '),
    CRLF: (text: string) => text.replaceAll('\n', '\r\n'),
    'UTF-16': utf16,
  }),
)('text reads the same with %s', async (_, change) => {
  expect(await load({ 'a.fbx': change(writeTextFbx(untextured())) })).toMatchObject({ area: 4, warnings: [] });
});

test('an old version is named', async () => {
  await expect(load({ 'a.fbx': writeTextFbx(untextured()).replace('7400', '6100') })).rejects.toThrow('it is FBX 6.1');
});
