import { distance, length, scaleAndAdd, type Mat4, type Vec3 } from '../math/algebra.js';
import { createRay, rayThrough, type Lens } from '../math/lens.js';
import type { Pose } from '../math/pose.js';

/** A scene's bounding sphere, and its box along the world's axes. */
export interface Bound {
  center: Vec3;
  radius: number;
  min: Vec3;
  max: Vec3;
}

/** A point on a surface, with the unit normal there, which may face either way. */
export interface Hit {
  point: Vec3;
  normal: Vec3;
}

/** An object in a scene, as NodeTracker follows it and CameraViewSwitch looks through it. Adapters make these. */
export interface SceneNode {
  /** A name to show. */
  readonly name?: string;
  /** Writes its local-to-world matrix as of now, whether or not the engine has updated it yet. */
  getMatrix(out: Mat4): Mat4;
  /** Its bounding sphere in its own space. Without one it is a point at its origin. */
  getSphere?(): { center: Vec3; radius: number };
  /** Calls `listener` just before the engine draws it, and returns the function that stops this. */
  watch?(listener: () => void): () => void;
}

/** All that a manipulator knows of a scene. Queries are synchronous and in world space; both faces of a surface count. */
export interface SceneData {
  /** False when the scene is empty. */
  getBound(out: Bound): boolean;
  /** Finds the hit nearest to `start` on a segment, among the objects that share a bit with `mask`. */
  intersect?(out: Hit, start: Readonly<Vec3>, end: Readonly<Vec3>, mask: number): boolean;
  /**
   * Finds the first contact of a sphere that moves from `start` to `end`. `point` is on the surface, and `normal` runs
   * from there to the sphere's center, which stops at `point + radius × normal`. A surface that the sphere overlaps
   * at the start counts only if it moves further into it. Without this query, rays stand in.
   */
  sweep?(out: Hit, start: Readonly<Vec3>, end: Readonly<Vec3>, radius: number, mask: number): boolean;
  /** The cameras that stand in the scene, for CameraViewSwitch. */
  getViewpoints?(): SceneNode[];
}

export function createHit(): Hit {
  return { point: [0, 0, 0], normal: [0, 0, 1] };
}

/** A scene's bound, or null if it is empty or its answer is not finite. */
export function measure(scene: SceneData | null): Bound | null {
  const bound: Bound = { center: [0, 0, 0], radius: 0, min: [0, 0, 0], max: [0, 0, 0] };
  if (!scene?.getBound(bound)) return null;
  return bound.radius >= 0 && bound.radius + length(bound.center) + distance(bound.min, bound.max) < 1e90
    ? bound
    : null;
}

/** What rays are cast with: a manipulator is one. */
export interface Prober {
  readonly node: SceneData | null;
  readonly bound: Bound | null;
  readonly intersectionMask: number;
}

const start: Vec3 = [0, 0, 0];
const end: Vec3 = [0, 0, 0];
const ray = createRay();

/** Casts a ray from `origin` as far as `reach` times `direction`. A hit that is not finite counts as a miss. */
export function cast(
  out: Hit,
  prober: Prober,
  origin: Readonly<Vec3>,
  direction: Readonly<Vec3>,
  reach: number,
): boolean {
  scaleAndAdd(end, origin, direction, reach);
  const found = prober.node?.intersect?.(out, origin, end, prober.intersectionMask) ?? false;
  return found && length(out.point) + length(out.normal) < 1e90;
}

/** A length that takes a ray from `origin` past the whole scene, even one that has grown since it was measured. */
export function reachFrom({ bound }: Prober, origin: Readonly<Vec3>): number {
  return bound ? 4 * (distance(origin, bound.center) + bound.radius) : 1e6;
}

/** Finds the surface that shows at a screen position (-1..1, y up). */
export function pick(out: Hit, prober: Prober, pose: Pose, lens: Lens, x: number, y: number): boolean {
  const { origin, direction } = rayThrough(ray, pose, lens, x, y);
  const reach = reachFrom(prober, origin);
  // An orthographic picture also shows what lies behind the eye.
  const behind = lens.orthographic ? reach : 0;
  return cast(out, prober, scaleAndAdd(start, origin, direction, -behind), direction, reach + behind);
}
