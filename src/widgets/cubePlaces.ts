import type { Side } from '../framing/fit.js';
import { clamp, dot, normalize, scale } from '../math/algebra.js';
import { flatFrame, orient } from '../math/coordinateFrame.js';
import { forwardOf, rightOf, upOf } from '../math/rotation.js';
import type { Quat, Vec3 } from '../model/types.js';

/** One of the 26 directions that a cube is seen from, in a frame whose x, y and z are east, north and up. */
export interface CubePlace {
  /** One side for a face, two for an edge and three for a corner. */
  readonly sides: readonly Side[];
  /** -1 below, 0 level and 1 above, or -2 and 2 at the poles. */
  readonly tier: number;
  /** In eighths of a turn, 0..7. */
  readonly bearing: number;
  /** In radians. */
  readonly elevation: number;
  /** The axes of a camera that looks at it: its own right and up, and the unit vector that it faces. */
  readonly right: Vec3;
  readonly up: Vec3;
  readonly normal: Vec3;
  /** How far its facet is from the cube's middle, in half sides, and the facet's corners along `right` and `up`. */
  readonly height: number;
  readonly outline: readonly (readonly [number, number])[];
}

/** In radians. */
export const EIGHTH: number = Math.PI / 4;

/** The cube's edges and corners are cut off. Every vertex has these coordinates, in some order and with some signs. */
const VERTEX: Vec3 = [0.45, 0.71, 1];
const STEPS = [0, -1, 1];
const ORDERS = ['012', '021', '102', '120', '201', '210'];

/** From the middle to a vertex, in half sides. */
export const CUBE_RADIUS: number = /* @__PURE__ */ Math.hypot(...VERTEX);

const triples = (values: number[]): Vec3[] =>
  values.flatMap((z) => values.flatMap((y) => values.map((x): Vec3 => [x, y, z])));

function placeAt([x, y, z]: Vec3, vertices: Vec3[]): CubePlace {
  const isPole = !x && !y;
  const bearing = isPole ? 0 : (Math.round(Math.atan2(x, -y) / EIGHTH) + 8) % 8;
  const elevation = Math.atan2(z, Math.hypot(x, y));
  const rotation = orient([0, 0, 0, 1], flatFrame([0, 0, 1]), [0, 0, 0], bearing * EIGHTH, elevation);
  const right = rightOf([0, 0, 0], rotation);
  const up = upOf([0, 0, 0], rotation);
  const normal = normalize([0, 0, 0], [x, y, z]);
  const height = Math.max(...vertices.map((vertex) => dot(vertex, normal)));
  const outline = vertices
    .filter((vertex) => dot(vertex, normal) > height - 1e-9)
    .map((vertex) => [dot(vertex, right), dot(vertex, up)] as const)
    .sort((a, b) => Math.atan2(a[1], a[0]) - Math.atan2(b[1], b[0]));
  const sideOf = (sign: number, low: Side, high: Side): Side[] => (sign ? [sign < 0 ? low : high] : []);
  const sides = [...sideOf(z, 'bottom', 'top'), ...sideOf(y, 'front', 'back'), ...sideOf(x, 'left', 'right')];
  return { sides, tier: isPole ? 2 * z : z, bearing, elevation, right, up, normal, height, outline };
}

/** The faces, then the edges, then the corners. */
export function cubePlaces(): CubePlace[] {
  const vertices = triples([-1, 1]).flatMap((signs) =>
    ORDERS.map((order) => signs.map((sign, axis) => sign * VERTEX[Number(order[axis])]!) as Vec3),
  );
  return triples(STEPS)
    .filter((direction) => direction.some(Boolean))
    .map((direction) => placeAt(direction, vertices))
    .sort((a, b) => a.sides.length - b.sides.length);
}

const toCamera: Vec3 = [0, 0, 0];

/** The place that most nearly faces a camera, whose rotation is in the cube's frame. */
export function nearestPlace(places: readonly CubePlace[], rotation: Readonly<Quat>): CubePlace {
  scale(toCamera, forwardOf(toCamera, rotation), -1);
  let nearest = places[0]!;
  for (let i = 1; i < places.length; i++) {
    if (dot(places[i]!.normal, toCamera) > dot(nearest.normal, toCamera)) nearest = places[i]!;
  }
  return nearest;
}

/**
 * The place that is some steps right of and above another, and the bearing to see it at. A pole can be seen at any:
 * there, `bearing` is the camera's own, and a step sideways is a quarter turn.
 */
export function stepFrom(
  places: readonly CubePlace[],
  from: CubePlace,
  bearing: number,
  right: number,
  up: number,
): [CubePlace, number] {
  const tier = clamp(from.tier + up, -2, 2);
  const start = Math.abs(from.tier) === 2 ? bearing : from.bearing;
  const isPole = Math.abs(tier) === 2;
  const end = ((isPole ? 2 * (Math.floor(start / 2) + right) : start + right) + 8) % 8;
  return [places.find((place) => place.tier === tier && (isPole || place.bearing === end))!, end];
}
