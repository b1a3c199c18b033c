import { expect, test } from 'vitest';
import { mesh3mf, model3mf, threeMf } from '../support/model-files.js';
import { load } from './load.js';

const square = (center?: number[]) => `<object id="1">${mesh3mf(center)}</object>`;
const otherParts = {
  '3D/Objects/low.model': model3mf(square([0, 0, -3]), ''),
  '3D/Objects/high one.model': model3mf(square([0, 0, 5]), ''),
};
const references = (kind: string) =>
  `<${kind} objectid="1" p:path="/3D/Objects/low.model"/><${kind} objectid="1" p:path="/3D/objects/high%20one.model"/>`;

test.each([
  ['components', model3mf(`<object id="1"><components>${references('component')}</components></object>`)],
  ['build items', model3mf(square(), references('item'))],
])('%s find an id in the part that they name, though other parts have it too', async (_, model) => {
  const expected = { triangles: 4, min: [-1, -1, -3], max: [1, 1, 5], warnings: [] };
  expect(await load({ 'a.3mf': threeMf(model, otherParts) })).toMatchObject(expected);
});

test('a transform may shear', async () => {
  const model = model3mf(square(), '<item objectid="1" transform="1 0 0  2 1 0  0 0 1  0 0 4"/>');
  expect(await load({ 'a.3mf': threeMf(model) })).toMatchObject({ area: 4, min: [-3, -1, 4], max: [3, 1, 4] });
});

test('each triangle is drawn once, in its own colour', async () => {
  const properties = `<basematerials id="2"><base displaycolor="#0000FF"/><base displaycolor="#FF0000FF"/></basematerials>
    <m:colorgroup id="3"><m:color color="#00FF00"/></m:colorgroup>`;
  const withTriangles = (...attributes: string[]) =>
    load({ 'a.3mf': threeMf(model3mf(`${properties}<object id="1">${mesh3mf(undefined, attributes)}</object>`)) });
  const { meshes } = await withTriangles('pid="2" p1="1"', 'pid="3" p1="0"');
  expect(meshes[0].material.color.getHex()).toBe(0xff0000);
  expect([...meshes[1].geometry.attributes.color.array.slice(0, 3)]).toEqual([0, 1, 0]);
  expect(await withTriangles('pid="2" p1="1"', '')).toMatchObject({ triangles: 2, area: 4 });
});

test('a beam lattice is drawn', async () => {
  const lattice = '<b:beamlattice radius="0.5" cap="butt"><b:beams><b:beam v1="1" v2="2"/></b:beams></b:beamlattice>';
  const mesh = mesh3mf().replace(/<triangles>.*<\/triangles>/, lattice);
  const { min, max } = await load({ 'a.3mf': threeMf(model3mf(`<object id="1">${mesh}</object>`)) });
  expect([...min, ...max]).toEqual([0.5, -1, -0.5, 1.5, 1, 0.5].map((value) => expect.closeTo(value)));
});

test('a required extension that the viewer lacks is named', async () => {
  const model = model3mf(square()).replace('<model', '<model requiredextensions="p s" xmlns:s="urn:slices"');
  expect((await load({ 'a.3mf': threeMf(model) })).warnings).toEqual([expect.stringContaining('extension urn:slices')]);
});

test.each([
  [model3mf(square().replace('v3="3"', 'v3="4"')), 'a triangle refers to vertex 4, but 4 are defined'],
  [model3mf(square(), '<item objectid="2"/>'), 'object 2 is not in /3D/3dmodel.model'],
  [model3mf(square(), references('item')), 'its part /3D/Objects/low.model is missing'],
  [model3mf('<object id="1"><components><component objectid="1"/></components></object>'), 'object 1 contains itself'],
  [model3mf(square()).slice(0, -9), 'its XML is truncated or malformed'],
])('refuses, with the cause: %#', async (model, cause) => {
  await expect(load({ 'a.3mf': threeMf(model) })).rejects.toThrow(cause);
});
