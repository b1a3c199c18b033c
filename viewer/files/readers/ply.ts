import { Mesh, Points, PointsMaterial, type BufferGeometry } from 'three';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { plainMaterial } from '../prepare.js';
import type { Reader } from '../reading.js';
import { binaryValues, readHeader, textValues, type Element, type Values } from './ply-layout.js';

/** Reads PLY meshes and point clouds. */
export const read: Reader = (bytes, { warnings }) => {
  const { format, elements, lines, body } = readHeader(new Uint8Array(bytes));
  const text = format === 'ascii';
  const values = text ? textValues(body, lines.length) : binaryValues(body, format === 'binary_little_endian');
  const polygons = checkBody(elements, values);

  // Text has as many digits as it likes, whatever type it declares.
  const widened = text ? lines.map((line) => line.replace(/^property \w+ ([xyz])$/, 'property double $1')) : lines;
  const header = new TextEncoder().encode(`${widened.filter(Boolean).join('\n')}\n`);
  const tidied = new Uint8Array(header.length + body.length);
  tidied.set(header);
  tidied.set(body, header.length);
  const geometry = new PLYLoader().parse(tidied.buffer);
  convertToFloats(geometry);

  const vertexColors = geometry.hasAttribute('color');
  const faces = elements.find(({ name }) => name === 'face');
  if (!faces?.count) {
    return new Points(
      withoutMisses(geometry),
      new PointsMaterial({ vertexColors, color: vertexColors ? 0xffffff : 0x7f8c9b }),
    );
  }
  // PLYLoader leaves out faces with more than four corners, and gives up its index for faces with their own colours.
  if (polygons.length && (geometry.index || polygons.length === faces.count)) {
    const fans = polygons.flatMap(([hub, ...rim]) => rim.slice(1).flatMap((corner, i) => [hub!, rim[i]!, corner]));
    geometry.setIndex([...(geometry.index?.array ?? []), ...fans]);
  } else if (polygons.length) {
    warnings.add(`${polygons.length} coloured or textured faces with more than four corners are not shown`);
  }
  return new Mesh(geometry, plainMaterial(vertexColors));
};

/** Throws unless the body holds all that the header promises. Returns the faces with more than four corners. */
function checkBody(elements: Element[], values: Values): number[][] {
  const vertices = elements.find(({ name }) => name === 'vertex')?.count ?? 0;
  const polygons: number[][] = [];
  for (const { name, count, properties } of elements) {
    if (name === 'face' && count && !properties.some(isCornerList)) throw new Error('its faces have no vertex_indices');
    for (let row = 0; row < count && properties.length; row++) {
      for (const property of properties) {
        if (!property.lengthType) {
          values.next(property.type);
          continue;
        }
        const list: number[] = [];
        for (let left = values.next(property.lengthType); left > 0; left--) list.push(values.next(property.type));
        if (name !== 'face' || !isCornerList(property)) continue;
        const stray = list.find((corner) => !(corner >= 0 && corner < vertices));
        if (stray !== undefined) throw new Error(`face ${row} refers to vertex ${stray}, but ${vertices} are defined`);
        if (list.length > 4) polygons.push(list);
      }
      values.endRow();
    }
  }
  values.end();
  return polygons;
}

function isCornerList({ name, lengthType }: Element['properties'][number]): boolean {
  return Boolean(lengthType) && (name === 'vertex_indices' || name === 'vertex_index');
}

/** Shaders take neither float64 nor, as coordinates, 32-bit integers. Positions stay wide until they are recentred. */
function convertToFloats(geometry: BufferGeometry): void {
  for (const [name, attribute] of Object.entries(geometry.attributes)) {
    const { array } = attribute;
    if (array instanceof Float32Array || array.BYTES_PER_ELEMENT < 4) continue;
    Object.assign(attribute, { array: name === 'position' ? new Float64Array(array) : new Float32Array(array) });
  }
}

/** A depth camera writes NaN wherever it saw nothing. */
function withoutMisses(cloud: BufferGeometry): BufferGeometry {
  const { array, count } = cloud.attributes.position!;
  if (!array.includes(NaN)) return cloud;
  const seen = [...Array(count).keys()].filter((point) => !array.subarray(3 * point, 3 * point + 3).includes(NaN));
  return cloud.setIndex(seen).toNonIndexed();
}
