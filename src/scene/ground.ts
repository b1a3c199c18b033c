import { cross, distance, dot, scale, scaleAndAdd, subtract } from '../math/algebra.js';
import { upAt } from '../math/coordinateFrame.js';
import { look, rightOf } from '../math/rotation.js';
import type { Hit } from '../model/scene.js';
import type { CoordinateFrame, Pose, Quat, Vec3 } from '../model/types.js';
import { cast, createHit, reachFrom, type Prober } from './rays.js';

/** Casts rays, and knows which way is up. */
export interface GroundProber extends Prober {
  readonly coordinateFrame: CoordinateFrame;
}

/** In heights of an eye above the ground: the farthest that its center may be, and where a farther one is brought to. */
const FARTHEST_CENTER = 1000;
const USUAL_CENTER = 5;

const hit = createHit();
const offset: Vec3 = [0, 0, 0];
const vertical: Vec3 = [0, 0, 0];

/** Finds the ground beneath a point. From inside a planet, or through a hole in it, its far side is no ground. */
export function castDown(
  out: Hit,
  prober: GroundProber,
  from: Readonly<Vec3>,
  up: Readonly<Vec3>,
  reach: number,
): boolean {
  return cast(out, prober, from, up, -reach) && dot(upAt(vertical, prober.coordinateFrame, out.point), up) > 0;
}

/** Finds the ground beneath a point or, if there is none, the ground that it is buried under. */
export function findGround(out: Hit, prober: GroundProber, point: Readonly<Vec3>, up: Readonly<Vec3>): boolean {
  const reach = reachFrom(prober, point);
  return castDown(out, prober, point, up, reach) || cast(out, prober, point, up, reach);
}

/** How far a point is above the ground: negative beneath it, and Infinity where there is none. */
export function heightAboveGround(prober: GroundProber, point: Readonly<Vec3>, up: Readonly<Vec3>): number {
  return findGround(hit, prober, point, up) ? dot(subtract(offset, point, hit.point), up) : Infinity;
}

/** Turns a hit's normal to the side that `reference` is on. */
export function faceTowards({ normal }: Hit, reference: Readonly<Vec3>): Vec3 {
  return dot(normal, reference) > 0 ? normal : scale(normal, normal, -1);
}

/** Turns a body, in place, so that its up is a surface's normal. Its heading stays. */
export function alignBody(body: Quat, normal: Readonly<Vec3>): Quat {
  return look(body, cross(offset, normal, rightOf(offset, body)), normal);
}

/** Stands a pose on a hit: `height` along the normal, on the side of `up`. */
export function stand(pose: Pose, ground: Hit, up: Readonly<Vec3>, height: number): void {
  const normal = faceTowards(ground, up);
  scaleAndAdd(pose.eye, ground.point, normal, height);
  alignBody(pose.rotation, normal);
}

/** How far up the ceiling is, or Infinity. */
export function riseTo(out: Hit, prober: Prober, from: Readonly<Vec3>, up: Readonly<Vec3>): number {
  return cast(out, prober, from, up, reachFrom(prober, from)) ? distance(from, out.point) : Infinity;
}

/** How far down the floor is, or Infinity. */
export function dropTo(out: Hit, prober: GroundProber, from: Readonly<Vec3>, up: Readonly<Vec3>): number {
  return castDown(out, prober, from, up, reachFrom(prober, from)) ? distance(from, out.point) : Infinity;
}

/**
 * For a pose that has been brought down to the ground: a center that is still very far off belongs to the view from
 * above, and would fling whatever turns about it next.
 */
export function dropDistantCenter(pose: Pose, eyeHeight: number): void {
  if (pose.distance > FARTHEST_CENTER * eyeHeight) pose.distance = USUAL_CENTER * eyeHeight;
}
