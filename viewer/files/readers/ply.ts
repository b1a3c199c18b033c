import { Group, RepeatWrapping, SRGBColorSpace, type Material } from 'three';
import { plainMaterial } from '../materials.js';
import { readHeader, type Element } from '../ply-header.js';
import { Problem } from '../problem.js';
import type { Reader, Reading } from '../reading.js';
import { Textures } from '../textures.js';
import { valuesOf, type Values } from './ply-values.js';
import { Primitives, type Channel, type Channels } from './primitives.js';

/** The names that exporters give the columns of each attribute. */
const spellings = {
  position: ['x y z'],
  normal: ['nx ny nz', 'normal_x normal_y normal_z', 'normalx normaly normalz'],
  color: ['red green blue', 'diffuse_red diffuse_green diffuse_blue', 'r g b', 'diffuse_r diffuse_g diffuse_b'],
  uv: ['s t', 'u v', 'texture_u texture_v', 'texture_s texture_t', 'tx ty'],
};

/** An element's rows. A list's items lie end to end, and those of a row begin at `starts[row]`. */
interface Table extends Element {
  columns: Map<string, Float64Array>;
  lists: Map<string, { items: number[]; starts: Uint32Array }>;
}

/** Reads PLY meshes, strips, edges and point clouds. */
export const read: Reader = async (bytes, reading) => {
  const file = new Uint8Array(bytes);
  const header = readHeader(file);
  const values = valuesOf(file, header);
  const elements = header.elements.filter(({ count, properties }) => count && properties.length);
  const tables = elements.map((element) => readTable(element, values, reading));
  values.end();

  const vertices = tables.find(({ name }) => name === 'vertex');
  const channels = vertices && channelsOf(vertices, 0);
  if (!channels?.position) throw new Problem('it has no vertices with x, y and z');
  if (vertices!.columns.has('f_dc_0')) reading.warnings.add('its Gaussian splats are shown as plain points');

  const textures = new Textures(reading);
  const object = new Group();
  for (const table of tables) {
    if (['face', 'tristrips', 'edge'].includes(table.name)) {
      for (const [image, primitives] of primitivesOf(table, channels as Channels, vertices!.count)) {
        const drawables = primitives.build(texturedMaterial(header.textures[image], textures));
        for (const drawable of drawables) object.add(drawable);
      }
    } else if (table !== vertices && table.name !== 'camera') {
      // The Point Cloud Library writes a camera into every file, whether or not there was one.
      reading.warnings.add(`its "${table.name}" elements are not shown`);
    }
  }
  if (!object.children.length) for (const points of cloudOf(channels as Channels).build()) object.add(points);
  await textures.decode(object);
  return object;
};

function readTable(element: Element, values: Values, reading: Reading): Table {
  const { count, properties } = element;
  const table: Table = { ...element, columns: new Map(), lists: new Map() };
  const readers = properties.map(({ name, type, lengthType }) => {
    if (!lengthType) {
      const column = new Float64Array(count);
      table.columns.set(name, column);
      return (row: number) => (column[row] = values.next(type));
    }
    const list = { items: [] as number[], starts: new Uint32Array(count + 1) };
    table.lists.set(name, list);
    return (row: number) => {
      // A header whose "element face" line has been deleted gives the vertices a list that they do not have.
      const absent = element.name === 'vertex' && values.atRowEnd();
      for (let left = absent ? 0 : values.next(lengthType); left > 0; left--) list.items.push(values.next(type));
      list.starts[row + 1] = list.items.length;
    };
  });
  for (let row = 0; row < count; row++) {
    for (const readValue of readers) readValue(row);
    reading.report('parse', 0.7 * values.endRow());
  }
  return table;
}

/** The attributes among a table's columns. */
function channelsOf({ columns, count, properties }: Table, slot: number): Record<string, Channel> {
  const channels: Record<string, Channel> = {};
  for (const [attribute, choices] of Object.entries(spellings)) {
    const names = choices.map((each) => each.split(' ')).find((each) => each.every((name) => columns.has(name)));
    if (!names) continue;
    const size = names.length;
    const values = new Float64Array(count * size);
    for (const [i, name] of names.entries())
      columns.get(name)!.forEach((value, row) => (values[row * size + i] = value));
    channels[attribute] = { values, size, slot };
    if (attribute !== 'color') continue;
    // Colours of a wide type run to 1, to 255 or to 65,535, as the exporter pleases.
    const { type } = properties.find(({ name }) => name === names[0])!;
    const brightest = values.reduce((most, value) => (value > most ? value : most), type.startsWith('Float') ? 0 : 255);
    const full = brightest < 2 ? 1 : brightest < 256 ? 255 : 65535;
    values.forEach((value, at) => (values[at] = value / full));
  }
  return channels;
}

/** The faces, strips or edges in a table, by the number of their texture. */
function primitivesOf(table: Table, ofVertices: Channels, vertexCount: number): Map<number, Primitives> {
  const { name, columns, lists } = table;
  const list = lists.get('vertex_indices') ?? lists.get('vertex_index');
  const ends = ['vertex1', 'vertex2'].flatMap((each) => columns.get(each) ?? []);
  if (!list && ends.length < 2) throw new Problem(`its "${name}" elements have no vertex_indices`);

  // A corner is its vertex, then its row if rows have colours, then its place in the list of texture coordinates.
  const channels = { ...ofVertices };
  const { color } = channelsOf(table, 1);
  const texcoord = lists.get('texcoord');
  if (color) channels.color = color;
  if (texcoord?.items.length) channels.uv = { values: texcoord.items, size: 2, slot: 2 };
  const width = texcoord ? 3 : color ? 2 : 1;
  const cornersOf = (indices: number[], row: number) => {
    const stray = indices.find((index) => !(Number.isInteger(index) && index >= 0 && index < vertexCount));
    if (stray !== undefined)
      throw new Problem(`${name} ${row} refers to vertex ${stray}, but ${vertexCount} are defined`);
    if (width === 1) return indices;
    const uvStart = (texcoord?.starts[row] ?? 0) / 2;
    const uvEnd = (texcoord?.starts[row + 1] ?? 0) / 2;
    return indices.flatMap((index, i) =>
      [index, color ? row : 0, uvStart + i < uvEnd ? uvStart + i : -1].slice(0, width),
    );
  };

  const byTexture = new Map<number, Primitives>();
  const textureNumbers = columns.get('texnumber');
  for (let row = 0; row < table.count; row++) {
    const image = textureNumbers?.[row] ?? 0;
    if (!byTexture.has(image)) byTexture.set(image, new Primitives(channels, width));
    const primitives = byTexture.get(image)!;
    const indices = list ? list.items.slice(list.starts[row], list.starts[row + 1]) : ends.map((end) => end[row]!);
    if (name === 'face') primitives.addPolygon(cornersOf(indices, row));
    else if (name === 'edge') primitives.addPolyline(cornersOf(indices, row));
    else for (const strip of stripsOf(indices)) primitives.addStrip(cornersOf(strip, row));
  }
  return byTexture;
}

/** -1 ends a strip. */
function stripsOf(indices: number[]): number[][] {
  const strips: number[][] = [[]];
  for (const index of indices) {
    if (index === -1) strips.push([]);
    else strips.at(-1)!.push(index);
  }
  return strips;
}

/** A depth camera writes NaN wherever it saw nothing. */
function cloudOf(channels: Channels): Primitives {
  const cloud = new Primitives(channels, 1);
  const { values } = channels.position;
  for (let at = 0; at < values.length; at += 3) {
    if (!Number.isNaN(values[at]! + values[at + 1]! + values[at + 2]!)) cloud.addPoints([at / 3]);
  }
  return cloud;
}

function texturedMaterial(image: string | undefined, textures: Textures): Material | undefined {
  if (!image) return undefined;
  const settings = { colorSpace: SRGBColorSpace, wrapS: RepeatWrapping, wrapT: RepeatWrapping };
  const material = plainMaterial(false);
  material.setValues({ color: 0xffffff, map: Object.assign(textures.load(image), settings) });
  return material;
}
