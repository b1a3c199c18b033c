import { AnimationMixer, Box3, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { utf16 } from '../support/model-files.js';
import { colladaOf, flat, instance, primitive } from './documents.js';
import { load } from './load.js';

const points = flat('0 0, 1.9 0, 0 0.5');
const triangle = primitive('triangles', '<p>0 1 2</p>');
const withNodes = (nodes: string, libraries?: string) => colladaOf(points, triangle, nodes, libraries);
const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 5));

describe('the same shape is read', () => {
  const clean = withNodes(
    `<node><translate>0.5 0 0</translate>${instance}</node>`,
    '<asset><unit meter="0.5"/></asset>',
  );
  test.each(
    Object.entries({
      'from a clean file': clean,
      'with decimal commas': clean.replace(/(?<=[01])\.(?=[59])/g, ','),
      'from UTF-16': utf16(`<?xml version="1.0" encoding="utf-16"?>${clean}`),
      'after blank lines': `\r\n\r\n<?xml version="1.0"?>${clean}`,
      'after empty libraries': clean.replace('<asset>', '<library_geometries/><library_cameras/><asset>'),
      'with a name in Latin-1': Buffer.from(clean.replace('<node>', '<node name="é">'), 'latin1'),
    }),
  )('%s', async (_, content) => {
    expect(await load({ 'a.dae': content })).toMatchObject({
      min: near(0.25, 0, 0),
      max: near(1.2, 0.25, 0),
      warnings: [],
    });
  });
});

test.each([
  ['an instanced node', '<node><instance_node url="#n"/></node>', [2.9, 0.5, 0]],
  [
    'nodes that share an id',
    `<node id="a">${instance}</node><node id="a"><translate>0 0 1</translate>${instance}</node>`,
    [1.9, 0.5, 1],
  ],
  ['a shear', `<node><matrix>1 8 0 0  0 1 0 0  0 0 1 0  0 0 0 1</matrix>${instance}</node>`, [4, 0.5, 0]],
  ['a lookat', `<node><lookat>0 0 0  1 0 0  0 1 0</lookat>${instance}</node>`, [0, 0.5, 1.9]],
])('places %s', async (_, nodes, max) => {
  const library = `<library_nodes><node id="n"><translate>1 0 0</translate>${instance}</node></library_nodes>`;
  expect((await load({ 'a.dae': withNodes(nodes, library) })).max).toEqual(near(...max));
});

describe('materials', () => {
  const binding = (id) => `<instance_material symbol="m${id}" target="#m${id}"/>`;
  /** A triangle for each transparency. */
  function painted(transparencies: number[]) {
    const effects = transparencies.map(
      (value, id) => `<effect id="e${id}"><profile_COMMON><technique><phong>
        <transparent><color>1 1 1 1</color></transparent><transparency><float>${value}</float></transparency>
      </phong></technique></profile_COMMON></effect>`,
    );
    const ids = [...transparencies.keys()];
    const materials = ids.map(
      (id) => `<material id="m${id}" name="m${id}"><instance_effect url="#e${id}"/></material>`,
    );
    return colladaOf(
      points,
      ids.map((id) => primitive('triangles', '<p>0 1 2</p>', `m${id}`)).join(''),
      `<node><instance_geometry url="#g"><bind_material>${ids.map(binding).join('')}</bind_material></instance_geometry></node>`,
      `<library_effects>${effects.join('')}</library_effects><library_materials>${materials.join('')}</library_materials>`,
    );
  }

  test.each([
    ['is opaque in a file that has no 1, as old exporters meant', [0, 0.25], [1, 0.75], []],
    ['is clear in a file that has a 1, with a warning', [0, 0.25, 1], [0, 0.25, 1], [expect.stringContaining('"m0"')]],
  ])('a transparency of 0 %s', async (_, written, opacities, warnings) => {
    const model = await load({ 'a.dae': painted(written) });
    expect([model.meshes.map(({ material }) => material.opacity), model.warnings]).toEqual([opacities, warnings]);
  });

  test('one that is not in the file is named, and the shape shows', async () => {
    const text = painted([1]).replace(/<library_materials>.*<\/library_materials>/, '<library_materials/>');
    const warnings = ['a.dae: the material "m0" is not in the file, and shows grey.'];
    expect(await load({ 'a.dae': text })).toMatchObject({ triangles: 1, warnings });
  });
});

test('a skin follows its animated joint, and the camera is kept', async () => {
  const source = (id: string, kind: string, values: string, stride = 1) =>
    `<source id="${id}"><${kind}>${values}</${kind}><technique_common><accessor stride="${stride}"/></technique_common></source>`;
  const input = (semantic: string, id: string, offset = 0) =>
    `<input semantic="${semantic}" source="#${id}" offset="${offset}"/>`;
  const libraries = `
    <library_cameras><camera id="c"><optics><technique_common><perspective><yfov>30</yfov></perspective></technique_common></optics></camera></library_cameras>
    <library_controllers><controller id="skin"><skin source="#g">
      ${source('j', 'Name_array', 'arm')}${source('w', 'float_array', '1')}
      ${source('b', 'float_array', '1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1', 16)}
      <joints>${input('JOINT', 'j')}${input('INV_BIND_MATRIX', 'b')}</joints>
      <vertex_weights>${input('JOINT', 'j')}${input('WEIGHT', 'w', 1)}<vcount>1 1 1</vcount><v>0 0 0 0 0 0</v></vertex_weights>
    </skin></controller></library_controllers>
    <library_animations><animation>
      ${source('t', 'float_array', '0 1')}${source('o', 'float_array', '0 0 0 0 0 4', 3)}
      <sampler id="move">${input('INPUT', 't')}${input('OUTPUT', 'o')}</sampler><channel source="#move" target="joint/place"/>
    </animation></library_animations>`;
  const nodes = `<node id="joint" sid="arm" type="JOINT"><translate sid="place">0 0 0</translate></node>
    <node><instance_controller url="#skin"><skeleton>#joint</skeleton></instance_controller></node>
    <node name="eye"><translate>0 0 9</translate><instance_camera url="#c"/></node>`;
  const { object, animations, cameras, warnings } = await load({ 'a.dae': withNodes(nodes, libraries) });
  const mixer = new AnimationMixer(object);
  mixer.clipAction(animations[0]).play();
  mixer.update(0.5);
  object.updateMatrixWorld(true);
  expect(new Box3().setFromObject(object, true).max.toArray()).toEqual(near(1.9, 0.5, 2));
  expect(cameras).toMatchObject([{ name: 'eye', fov: 30, position: new Vector3(0, 0, 9) }]);
  expect(warnings).toEqual([]);
});

test.each([
  ['<instance_geometry url="other.dae#wing"/>', 'these parts are not in the file, and are not shown: "other.dae#wing"'],
  ['<instance_geometry url="#curve"/>', 'its <spline> geometry is not shown'],
  ['<skew>45 0 1 0 1 0 0</skew>', 'its <skew> transforms are not applied'],
])('warns of %s', async (content, warning) => {
  const library = '<library_geometries><geometry id="curve"><spline/></geometry></library_geometries>';
  const model = await load({ 'a.dae': withNodes(`<node>${content}${instance}</node>`, library) });
  expect(model).toMatchObject({ triangles: 1, warnings: [`a.dae: ${warning}.`] });
});

test.each([
  [colladaOf(points, primitive('triangles', '<p>0 1 3</p>')), '<triangles> refers to vertex 3, but 3 are defined'],
  [colladaOf(points, primitive('triangles', '<p>0 1 2 0</p>')), '<triangles> has more or fewer indices'],
  [colladaOf(points, triangle).replace('1.9', '1,900'), '"1,900" may have a decimal comma or a thousands mark'],
  [withNodes('<node id="a"><instance_node url="#a"/></node>'), 'node "a" contains itself'],
  [withNodes('<node></nod>'), 'its XML is malformed near line 7'],
  ['<html/>', 'it has no COLLADA element'],
])('refuses, with the cause: %#', async (text, cause) => {
  await expect(load({ 'a.dae': text })).rejects.toThrow(cause);
});
