// Exact float64 scenes for tests. Describe one Z-up, then `placed` gives it any up axis, scale and position.
import { flatFrame, type Hit, type Quat, type SceneData, type Vec3 } from 'plumbcam';
import {
  add,
  conjugate,
  cross,
  distance,
  dot,
  lerp,
  normalize,
  rotate,
  scale,
  scaleAndAdd,
  subtract,
} from '../../src/math/algebra.js';
import { box, clip } from '../../src/testing/box.js';

export { box };

type Point = Readonly<Vec3>;
export type Triangle = readonly [Point, Point, Point];
export type Scene = SceneData & Required<Pick<SceneData, 'intersect'>>;

const vector = (): Vec3 => [0, 0, 0];
const minus = (a: Point, b: Point) => subtract(vector(), a, b);

function boundsOf(points: readonly Point[]): { min: Vec3; max: Vec3 } {
  const extreme = (pick: typeof Math.min) =>
    points.reduce<Vec3>((a, b) => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])], [...points[0]!]);
  return { min: extreme(Math.min), max: extreme(Math.max) };
}

const cornersOf = (min: Point, max: Point): Vec3[] =>
  [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => [0, 1, 2].map((i) => (bits & (1 << i) ? max : min)[i]!) as Vec3);

/** `trace` gives the share of the segment before its first hit, and writes the normal. */
function shape(min: Point, max: Point, trace: (normal: Vec3, start: Point, end: Point) => number): Scene {
  const normal = vector();
  return {
    ...box(min, max),
    intersect(out, start, end, mask) {
      const share = mask ? trace(normal, start, end) : NaN;
      if (!(share >= 0 && share <= 1)) return false;
      lerp(out.point, start, end, share);
      normalize(out.normal, normal);
      return true;
    },
  };
}

/** A level square, from -half to half. */
export function plane(half = 100, height = 0): Scene {
  return box([-half, -half, height], [half, half, height]);
}

/** An ellipsoid about the origin, with its axis along Z. One radius makes a sphere. */
export function ellipsoid(equatorial: number, polar = equatorial): Scene {
  const squash = ([x, y, z]: Point): Vec3 => [x / equatorial, y / equatorial, z / polar];
  const solid = shape([-equatorial, -equatorial, -polar], [equatorial, equatorial, polar], (normal, start, end) => {
    const origin = squash(start);
    const run = squash(minus(end, start));
    const nearest = -dot(origin, run) / dot(run, run);
    const miss = scaleAndAdd(vector(), origin, run, nearest);
    const half = Math.sqrt((1 - dot(miss, miss)) / dot(run, run));
    const share = nearest - half >= 0 ? nearest - half : nearest + half;
    normalize(normal, squash(scaleAndAdd(normal, origin, run, share)));
    return share;
  });
  return { ...solid, getBound: (out) => solid.getBound(out) && !!(out.radius = Math.max(equatorial, polar)) };
}

/** Smooth ground over -half..half. Rays march in steps of `half / 200`, so its features must be wider than that. */
export function heightField(height: (x: number, y: number) => number, half = 100): Scene {
  const grid = Array.from({ length: 65 }, (_, i) => (i / 32 - 1) * half);
  const { min, max } = boundsOf(grid.flatMap((x) => grid.map((y): Vec3 => [x, y, height(x, y)])));
  // Peaks between the samples stand a little outside the bound.
  const margin = 0.1 * (max[2] - min[2]) + 1e-6 * half;
  const low: Vec3 = [-half, -half, min[2] - margin];
  const high: Vec3 = [half, half, max[2] + margin];
  const at = vector();
  return shape(min, max, (normal, start, end) => {
    const span = clip(low, high, start, end);
    if (!span || span.enter > 1 || span.leave < 0) return NaN;
    const side = (share: number) => Math.sign(lerp(at, start, end, share)[2] - height(at[0], at[1]));
    const [first, last] = [Math.max(span.enter, 0), Math.min(span.leave, 1)];
    const step = half / 200 / Math.hypot(end[0] - start[0], end[1] - start[1]);
    const startSide = side(first);
    let [before, after] = [first, first];
    while (startSide && side(after) === startSide) {
      if (after >= last) return NaN;
      [before, after] = [after, Math.min(last, after + Math.max(step, 1e-15))];
    }
    for (let middle; (middle = (before + after) / 2) > before && middle < after;) {
      if (side(middle) === startSide) before = middle;
      else after = middle;
    }
    const [x, y] = lerp(at, start, end, after);
    const h = 1e-6 * half;
    normalize(normal, [height(x - h, y) - height(x + h, y), height(x, y - h) - height(x, y + h), 2 * h]);
    return after;
  });
}

/** Gentle hills, 200 across and about 8 from trough to peak. */
export const hillHeight = (x: number, y: number): number => 2.5 * Math.sin(x / 17) + 1.5 * Math.cos(y / 11);
export const hills = (): Scene => heightField(hillHeight);

/** Triangles, tried one by one. */
export function triangles(list: readonly Triangle[]): Scene {
  const { min, max } = boundsOf(list.flat());
  const faces = list.map(([a, b, c]) => ({ corners: [a, b, c], normal: cross(vector(), minus(b, a), minus(c, a)) }));
  return shape(min, max, (out, start, end) => {
    const run = minus(end, start);
    let nearest = Infinity;
    for (const { corners, normal } of faces) {
      const share = dot(minus(corners[0]!, start), normal) / dot(run, normal);
      if (!(share >= 0 && share < nearest)) continue;
      const point = scaleAndAdd(vector(), start, run, share);
      const within = (corner: Point, i: number) =>
        dot(cross(vector(), minus(corners[(i + 1) % 3]!, corner), minus(point, corner)), normal) >=
        -1e-12 * dot(normal, normal);
      if (!corners.every(within)) continue;
      nearest = share;
      normalize(out, normal);
    }
    return nearest;
  });
}

function boxOf(scene: SceneData) {
  const bound = { center: vector(), radius: 0, min: vector(), max: vector() };
  scene.getBound(bound);
  return bound;
}

/** Several scenes as one. */
export function group(...parts: Scene[]): Scene {
  const { min, max } = boundsOf(parts.map(boxOf).flatMap((bound) => [bound.min, bound.max]));
  const hit: Hit = { point: vector(), normal: vector() };
  return {
    ...box(min, max),
    intersect(out, start, end, mask) {
      let nearest = Infinity;
      for (const part of parts) {
        if (!part.intersect(hit, start, end, mask) || distance(start, hit.point) >= nearest) continue;
        nearest = distance(start, hit.point);
        Object.assign(out.point, hit.point);
        Object.assign(out.normal, hit.normal);
      }
      return nearest < Infinity;
    },
  };
}

/** A scene that only rays with one of these bits can see. */
export function masked(scene: Scene, bits: number): Scene {
  return { ...scene, intersect: (out, start, end, mask) => scene.intersect(out, start, end, mask & bits) };
}

export interface Placement {
  up?: Point;
  scale?: number;
  offset?: Point;
}

/** Moves a Z-up scene. The result also serves as a View's or a Driver's options. */
export function placed(local: Scene, { up = [0, 0, 1], scale: size = 1, offset = [0, 0, 0] }: Placement = {}) {
  const coordinateFrame = flatFrame(up);
  const turn: Quat = [0, 0, 0, 1];
  coordinateFrame(turn, offset);
  const back = conjugate([0, 0, 0, 1], turn);
  const toWorld = (point: Point): Vec3 => add(vector(), offset, rotate(vector(), scale(vector(), point, size), turn));
  const toLocal = (point: Point): Vec3 => scale(vector(), rotate(vector(), minus(point, offset), back), 1 / size);
  const bound = boxOf(local);
  const scene: Scene = {
    getBound(out) {
      Object.assign(out, boundsOf(cornersOf(bound.min, bound.max).map(toWorld)));
      Object.assign(out, { center: toWorld(bound.center), radius: bound.radius * size });
      return true;
    },
    intersect(out, start, end, mask) {
      if (!local.intersect(out, toLocal(start), toLocal(end), mask)) return false;
      Object.assign(out.point, toWorld(out.point));
      rotate(out.normal, out.normal, turn);
      return true;
    },
  };
  return { scene, coordinateFrame, toWorld, toLocal };
}
