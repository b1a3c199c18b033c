import { BufferAttribute, BufferGeometry, Color, LineSegments, Mesh, Points, SRGBColorSpace, Vector3 } from 'three';
import type { Material } from 'three';
import type { Drawable } from '../drawables.js';
import { lineMaterial, plainMaterial, pointMaterial } from '../materials.js';
import { triangulate } from './triangulate.js';

/** The values of one vertex attribute. Colours are sRGB from 0 to 1. NaN stands for no value. */
export interface Channel {
  values: ArrayLike<number>;
  /** How many numbers the attribute takes. */
  size: number;
  /** How many numbers lie from one value to the next, if more than `size`. */
  stride?: number;
  /** Which of a corner's indices selects the value. */
  slot: number;
}

/** Channels by the names of three.js's attributes. */
export type Channels = { position: Channel } & Record<string, Channel>;

/** How many vertices at one position a corner is compared with. It bounds the work at the hub of a large fan. */
const mostComparisons = 16;

/**
 * Gathers the faces, lines and points that have one material, and builds what draws them.
 * Each method takes a flat list of corners. A corner is `width` indices, of which -1 selects no value.
 */
export class Primitives {
  readonly #channels: Channels;
  readonly #width: number;
  readonly #triangles: number[] = [];
  readonly #segments: number[] = [];
  readonly #points: number[] = [];
  #hasCrossedFaces = false;

  constructor(channels: Channels, width: number) {
    this.#channels = channels;
    this.#width = width;
  }

  /** Adds a face, which may be concave. With two corners it is a line, and with one a point. */
  addPolygon(outline: number[], holes: number[][] = []): void {
    const count = outline.length / this.#width;
    if (count === 1) return this.addPoints(outline);
    if (count < 3) return this.addPolyline(outline);
    if (count === 3 && !holes.length) return this.addFan(outline);

    const holeStarts: number[] = [];
    let corners = outline;
    for (const hole of holes) {
      holeStarts.push(corners.length / this.#width);
      corners = corners.concat(hole);
    }
    const { values, stride = 3, slot } = this.#channels.position;
    const points: Vector3[] = [];
    for (let at = slot; at < corners.length; at += this.#width) {
      points.push(new Vector3().fromArray(values, stride * corners[at]!));
    }
    const triangles = triangulate(points, holeStarts, () => (this.#hasCrossedFaces = true));
    for (const corner of triangles) this.#copy(corners, corner, this.#triangles);
  }

  addFan(corners: number[]): void {
    for (let i = 2; i < corners.length / this.#width; i++) this.#addTriangle(corners, 0, i - 1, i);
  }

  /** A strip repeats a vertex to turn a corner, and the triangles that this makes are left out. */
  addStrip(corners: number[]): void {
    const vertexAt = (corner: number) => corners[corner * this.#width + this.#channels.position.slot];
    for (let i = 2; i < corners.length / this.#width; i++) {
      const [a, b] = i % 2 ? [i - 1, i - 2] : [i - 2, i - 1];
      if (new Set([a, b, i].map(vertexAt)).size === 3) this.#addTriangle(corners, a, b, i);
    }
  }

  addPolyline(corners: number[]): void {
    for (let i = 1; i < corners.length / this.#width; i++) {
      this.#copy(corners, i - 1, this.#segments);
      this.#copy(corners, i, this.#segments);
    }
  }

  addPoints(corners: number[]): void {
    for (const index of corners) this.#points.push(index);
  }

  /** A mesh, lines and points, as far as there are any. Positions are float64 until `prepare` recentres them. */
  build(material?: Material): Drawable[] {
    const drawables: Drawable[] = [];
    if (this.#triangles.length) {
      const geometry = this.#indexedGeometry(this.#triangles);
      // `prepare` warns of it.
      geometry.userData.hasCrossedFaces = this.#hasCrossedFaces;
      const vertexColors = geometry.hasAttribute('color');
      const own = vertexColors ? material?.clone() : material;
      own?.setValues({ vertexColors });
      drawables.push(new Mesh(geometry, own ?? plainMaterial(vertexColors)));
    }
    if (this.#segments.length) {
      const geometry = this.#geometry(this.#segments);
      drawables.push(new LineSegments(geometry, lineMaterial(geometry.hasAttribute('color'), material)));
    }
    if (this.#points.length) {
      const geometry = this.#geometry(this.#points);
      drawables.push(new Points(geometry, pointMaterial(geometry.hasAttribute('color'), material)));
    }
    return drawables;
  }

  #addTriangle(corners: number[], a: number, b: number, c: number): void {
    this.#copy(corners, a, this.#triangles);
    this.#copy(corners, b, this.#triangles);
    this.#copy(corners, c, this.#triangles);
  }

  #copy(corners: number[], corner: number, target: number[]): void {
    for (let slot = 0; slot < this.#width; slot++) target.push(corners[corner * this.#width + slot]!);
  }

  /** Corners with the same indices become one vertex. */
  #indexedGeometry(corners: number[]): BufferGeometry {
    const width = this.#width;
    const index = new Uint32Array(corners.length / width);
    const vertices: number[] = [];
    const latestAtPosition = new Map<number, number>();
    const previousAtPosition: number[] = [];
    const matches = (vertex: number, corner: number) => {
      for (let slot = 0; slot < width; slot++) {
        if (vertices[vertex * width + slot] !== corners[corner * width + slot]) return false;
      }
      return true;
    };
    for (let corner = 0; corner < index.length; corner++) {
      const position = corners[corner * width + this.#channels.position.slot]!;
      const latest = latestAtPosition.get(position) ?? -1;
      let vertex = latest;
      for (let tries = 1; vertex >= 0 && !matches(vertex, corner); tries++) {
        vertex = tries < mostComparisons ? previousAtPosition[vertex]! : -1;
      }
      if (vertex < 0) {
        vertex = previousAtPosition.length;
        previousAtPosition.push(latest);
        latestAtPosition.set(position, vertex);
        this.#copy(corners, corner, vertices);
      }
      index[corner] = vertex;
    }
    return this.#geometry(vertices).setIndex(new BufferAttribute(index, 1));
  }

  #geometry(corners: number[]): BufferGeometry {
    const geometry = new BufferGeometry();
    const count = corners.length / this.#width;
    for (const [name, { values, size, stride = size, slot }] of Object.entries(this.#channels)) {
      if (!values.length) continue;
      const array = new (name === 'position' ? Float64Array : Float32Array)(count * size);
      const absent = name === 'position' ? NaN : Number(name === 'color');
      let present = name === 'position';
      for (let vertex = 0; vertex < count; vertex++) {
        const index = corners[vertex * this.#width + slot]!;
        for (let i = 0; i < size; i++) {
          const value = index < 0 ? NaN : (values[index * stride + i] ?? NaN);
          present ||= !Number.isNaN(value);
          array[vertex * size + i] = Number.isNaN(value) ? absent : value;
        }
      }
      if (name === 'color') makeLinear(array);
      if (present) geometry.setAttribute(name, new BufferAttribute(array, size));
    }
    return geometry;
  }
}

function makeLinear(colors: Float32Array | Float64Array): void {
  const color = new Color();
  for (let i = 0; i < colors.length; i += 3) {
    color.setRGB(colors[i]!, colors[i + 1]!, colors[i + 2]!, SRGBColorSpace).toArray(colors, i);
  }
}
