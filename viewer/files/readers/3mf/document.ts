import { SaxesParser } from 'saxes';
import { Matrix4 } from 'three';
import { Problem } from '../../problem.js';
import { lineProblem } from '../../text.js';
import { Numbers } from '../numbers.js';

/** An element's attributes, by their names without prefixes. */
export type Attributes = Partial<Record<string, string>>;

/** An object as a build item or a component places it. */
export interface Placement {
  id: string;
  /** The part that defines the object, if it is another. */
  path: string | undefined;
  matrix: Matrix4;
}

/** An object, a group of properties or a texture. */
export interface Resource {
  kind: string;
  attributes: Attributes;
  /** The colours of a group, or the beams and balls of a lattice. */
  items: Attributes[];
  /** Three for each vertex of an object, or two for each texture coordinate. */
  coordinates: number[];
  /** By the id of their group of properties: for each corner, its vertex and its property. */
  triangles: Map<string | undefined, number[]>;
  components: Placement[];
  lattice?: Attributes;
}

/** One model part of a package. */
export interface ModelPart {
  resources: Map<string | undefined, Resource>;
  build: Placement[];
  /** The namespaces of the extensions without which it would be misread. */
  required: string[];
}

/** Calls `onElement` for each element. A DOM of a large mesh would take a hundred times the memory of its numbers. */
export function scanXml(
  text: string,
  onElement: (name: string, attributes: Attributes, depth: number, line: number) => void,
  onProgress?: (share: number) => void,
): void {
  const parser = new SaxesParser();
  const local = (name: string) => name.slice(name.indexOf(':') + 1);
  let depth = 0;
  parser.on('error', (cause) => {
    throw new Problem(`its XML is truncated or malformed near line ${parser.line}`, { cause });
  });
  parser.on('closetag', () => depth--);
  parser.on('opentag', (tag) => {
    const attributes: Attributes = tag.attributes;
    for (const name in attributes) if (name.includes(':')) attributes[local(name)] ??= attributes[name];
    onElement(local(tag.name), attributes, depth++, parser.line - 1);
    onProgress?.(parser.position / text.length);
  });
  parser.write(text.trimStart()).close();
}

/** Reads a model part. */
export function readModelPart(text: string, onProgress: (share: number) => void): ModelPart {
  const part: ModelPart = { resources: new Map(), build: [], required: [] };
  const numbers = new Numbers();
  let resource: Resource | undefined;

  function placementOf({ objectid = '', path, transform }: Attributes, line: number): Placement {
    const matrix = new Matrix4();
    const values = transform?.match(/\S+/g)?.map((word) => numbers.read(line, word));
    if (values && values.length !== 12) throw lineProblem(line, `a transform has ${values.length} numbers, not 12`);
    const columns = values && [0, 1, 2, 3].flatMap((i) => [...values.slice(3 * i, 3 * i + 3), Number(i === 3)]);
    return { id: objectid, path, matrix: columns ? matrix.fromArray(columns) : matrix };
  }

  function addTriangle({ attributes, coordinates, triangles }: Resource, triangle: Attributes, line: number): void {
    const { pid = attributes.pid, p1 = attributes.pindex, p2 = p1, p3 = p1 } = triangle;
    if (!triangles.has(pid)) triangles.set(pid, []);
    const vertexOf = (word: string | undefined) => {
      const [vertex, count] = [numbers.read(line, word), coordinates.length / 3];
      if (Number.isInteger(vertex) && vertex >= 0 && vertex < count) return vertex;
      throw lineProblem(line, `a triangle refers to vertex ${vertex}, but ${count} are defined`);
    };
    const [a, b, c] = [vertexOf(triangle.v1), vertexOf(triangle.v2), vertexOf(triangle.v3)];
    triangles.get(pid)!.push(a, Number(p1 ?? 0), b, Number(p2 ?? 0), c, Number(p3 ?? 0));
  }

  function onElement(name: string, attributes: Attributes, depth: number, line: number): void {
    if (depth === 0) {
      const prefixes = attributes.requiredextensions?.match(/\S+/g) ?? [];
      part.required = prefixes.map((prefix) => attributes[`xmlns:${prefix}`] ?? prefix);
    } else if (depth === 2 && name === 'item') part.build.push(placementOf(attributes, line));
    else if (depth === 2) {
      resource = { kind: name, attributes, items: [], coordinates: [], triangles: new Map(), components: [] };
      part.resources.set(attributes.id, resource);
    } else if (depth > 2 && resource) {
      const { x, y, z, u, v } = attributes;
      if (name === 'vertex' && resource.kind === 'object') {
        resource.coordinates.push(numbers.read(line, x), numbers.read(line, y), numbers.read(line, z));
      } else if (name === 'triangle') addTriangle(resource, attributes, line);
      else if (name === 'tex2coord') resource.coordinates.push(numbers.read(line, u), numbers.read(line, v));
      else if (name === 'component') resource.components.push(placementOf(attributes, line));
      else if (name === 'beamlattice') resource.lattice = attributes;
      else if (['base', 'color', 'pbmetallic', 'beam', 'ball'].includes(name)) resource.items.push(attributes);
    }
  }

  scanXml(text, onElement, onProgress);
  numbers.finish();
  return part;
}
