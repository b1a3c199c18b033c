import {
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  Color,
  type ColorRepresentation,
  CylinderGeometry,
  ExtrudeGeometry,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  Shape,
  Vector2,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

/** From and to along one axis, in metres. */
export type Span = readonly [number, number];

/** The span of a given size about a middle. */
export const about = (middle: number, size: number): Span => [middle - size / 2, middle + size / 2];

/** Gathers coloured solids, Z-up, into a single flat-shaded mesh. */
export class Kit {
  readonly #parts: BufferGeometry[] = [];
  readonly #placement = new Matrix4();

  /** Sets where the solids that follow stand, and how far they are turned about the vertical. */
  standAt(x: number, y: number, z: number, turn = 0): void {
    this.#placement.makeRotationZ(turn).setPosition(x, y, z);
  }

  add(geometry: BufferGeometry, color: ColorRepresentation): void {
    const part = (geometry.index ? geometry.toNonIndexed() : geometry).deleteAttribute('uv').deleteAttribute('normal');
    const rgb = new Color(color).toArray();
    const colors = Float32Array.from(part.getAttribute('position').array, (_, index) => rgb[index % 3]!);
    this.#parts.push(part.setAttribute('color', new BufferAttribute(colors, 3)).applyMatrix4(this.#placement));
  }

  box([x0, x1]: Span, [y0, y1]: Span, [z0, z1]: Span, color: ColorRepresentation): void {
    const box = new BoxGeometry(x1 - x0, y1 - y0, z1 - z0);
    this.add(box.translate((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2), color);
  }

  /** An upright cylinder or cone. The radii are those of its foot and its top. */
  column(x: number, y: number, [z0, z1]: Span, [foot, top]: Span, sides: number, color: ColorRepresentation): void {
    const column = new CylinderGeometry(top, foot, z1 - z0, sides, 1, false, Math.PI / sides);
    this.add(column.rotateX(Math.PI / 2).translate(x, y, (z0 + z1) / 2), color);
  }

  /** The side of a column about the origin, open at both ends. */
  wall([z0, z1]: Span, [foot, top]: Span, sides: number, color: ColorRepresentation): void {
    const wall = new CylinderGeometry(top, foot, z1 - z0, sides, 1, true, Math.PI / sides);
    this.add(wall.rotateX(Math.PI / 2).translate(0, 0, (z0 + z1) / 2), color);
  }

  /** An outline of (x, z) corners, less any holes, drawn out along y. */
  prism(outline: Span[], [y0, y1]: Span, color: ColorRepresentation, holes: Span[][] = []): void {
    const shapeOf = (corners: Span[]) => new Shape(corners.map(([x, z]) => new Vector2(x, z)));
    const shape = Object.assign(shapeOf(outline), { holes: holes.map(shapeOf) });
    const prism = new ExtrudeGeometry(shape, { depth: y1 - y0, bevelEnabled: false });
    this.add(prism.rotateX(Math.PI / 2).translate(0, y1, 0), color);
  }

  toMesh(name: string): Mesh {
    return paintedMesh(name, mergeGeometries(this.#parts));
  }
}

/** A mesh of unindexed triangles with vertex colours, which casts and takes shadows. */
export function paintedMesh(name: string, geometry: BufferGeometry): Mesh {
  geometry.computeVertexNormals();
  const mesh = new Mesh(geometry, new MeshLambertMaterial({ vertexColors: true }));
  return Object.assign(mesh, { name, castShadow: true, receiveShadow: true });
}

/** A repeatable number from 0 to 1 for a pair of numbers, so that the town is the same on every visit. */
export function scatter(a: number, b: number): number {
  const wave = Math.sin(a * 127.1 + b * 311.7) * 43758.5453;
  return wave - Math.floor(wave);
}
