// Documents round a few vertices and primitives of a test's choosing.
import { fbxParts } from '../support/model-files.js';
import { writeBinaryFbx } from '../support/fbx-files.js';

export function plyOf(points: number[][], elements: string, rows: string[]) {
  const properties = ['x', 'y', 'z'].map((axis) => `property float ${axis}`);
  const header = ['ply', 'format ascii 1.0', `element vertex ${points.length}`, ...properties, elements, 'end_header'];
  return [...header, ...points.map((point) => point.join(' ')), ...rows].join('\n');
}

export const plyFaces = (points: number[][], faces: number[][]) =>
  plyOf(
    points,
    `element face ${faces.length}\nproperty list uchar int vertex_indices`,
    faces.map((face) => [face.length, ...face].join(' ')),
  );

export const objFaces = (points: number[][], faces: number[][]) =>
  [
    ...points.map((point) => `v ${point.join(' ')}`),
    ...faces.map((face) => `f ${face.map((i) => i + 1).join(' ')}`),
  ].join('\n');

export function fbxFaces(points: number[][], faces: number[][]) {
  const parts = fbxParts();
  const corners = faces.flatMap((face) => face.with(-1, ~face.at(-1)!));
  parts.geometry.splice(
    0,
    3,
    ['Vertices', [new Float64Array(points.flat())]],
    ['PolygonVertexIndex', [new Int32Array(corners)]],
  );
  return writeBinaryFbx({ ...parts, links: parts.links.slice(0, 2) });
}

/** One of Collada's elements of primitives. */
export const primitive = (kind: string, content: string, material = '') =>
  `<${kind} material="${material}"><input semantic="VERTEX" source="#v" offset="0"/>${content}</${kind}>`;

export const instance = '<instance_geometry url="#g"/>';

/** A Collada document with one geometry, "g". */
export const colladaOf = (points: number[][], primitives: string, nodes = `<node>${instance}</node>`, libraries = '') =>
  `<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">${libraries}
    <library_geometries><geometry id="g"><mesh>
      <source id="p"><float_array id="pa">${points.flat().join(' ')}</float_array>
        <technique_common><accessor source="#pa" stride="3"/></technique_common></source>
      <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>${primitives}
    </mesh></geometry></library_geometries>
    <library_visual_scenes><visual_scene id="s">${nodes}</visual_scene></library_visual_scenes>
    <scene><instance_visual_scene url="#s"/></scene>
  </COLLADA>`;

export const colladaFaces = (points: number[][], faces: number[][]) =>
  colladaOf(
    points,
    primitive(
      'polylist',
      `<vcount>${faces.map((face) => face.length).join(' ')}</vcount><p>${faces.flat().join(' ')}</p>`,
    ),
  );

/** Points in the plane z = 0, from pairs of numbers. */
export const flat = (text: string) => text.split(',').map((pair) => [...pair.trim().split(' ').map(Number), 0]);
