import { distance, length, scaleAndAdd } from '../math/algebra.js';
import { createLens, createRay, rayThrough } from '../math/lens.js';
import { HUGE } from '../model/checks.js';
import type { Bound, Hit, SceneData } from '../model/scene.js';
import type { Lens, Pose, Vec3 } from '../model/types.js';

/** What rays are cast with: a manipulator is one, and so is a World. */
export interface Prober {
  readonly node: SceneData | null;
  readonly bound: Bound | null;
  readonly intersectionMask: number;
}

const segmentStart: Vec3 = [0, 0, 0];
const segmentEnd: Vec3 = [0, 0, 0];
const ray = createRay();
const surfaceAhead = createHit();
const centeredLens = createLens(1);

export function createHit(): Hit {
  return { point: [0, 0, 0], normal: [0, 0, 1], size: undefined, part: undefined };
}

/** Whether a query has found a finite hit. The part is dropped, since a scratch hit would keep the app's object alive. */
export function isUsableHit(hit: Hit, found: boolean | undefined): boolean {
  hit.part = undefined;
  return !!found && length(hit.point) + length(hit.normal) < HUGE;
}

export const createBound = (): Bound => ({ center: [0, 0, 0], radius: 0, min: [0, 0, 0], max: [0, 0, 0] });

function isFiniteBound({ center, radius, min, max }: Bound): boolean {
  return radius >= 0 && radius + length(center) + distance(min, max) < HUGE;
}

/** A scene's bound, or null if it is empty or its answer is not finite. */
export function measure(scene: SceneData | null): Bound | null {
  const bound = createBound();
  return scene?.getBound(bound) && isFiniteBound(bound) ? bound : null;
}

/** The bound of a scene's subject, which is `whole` unless the scene knows better. */
export function measureSubject(scene: SceneData, whole: Bound): Bound {
  const subject = createBound();
  return scene.getSubject?.(subject) && isFiniteBound(subject) ? subject : whole;
}

/** Finds what is solid along a ray, from `origin` as far as `reach` times `direction`. */
export function cast(
  out: Hit,
  { node, intersectionMask }: Prober,
  origin: Readonly<Vec3>,
  direction: Readonly<Vec3>,
  reach: number,
): boolean {
  scaleAndAdd(segmentEnd, origin, direction, reach);
  return isUsableHit(out, node?.intersect?.(out, origin, segmentEnd, intersectionMask));
}

/** Finds what an eye at `start` sees on the way to `end`. */
export function see(
  out: Hit,
  scene: SceneData | null,
  start: Readonly<Vec3>,
  end: Readonly<Vec3>,
  mask: number,
): boolean {
  out.size = undefined;
  return isUsableHit(out, scene?.pick ? scene.pick(out, start, end, mask) : scene?.intersect?.(out, start, end, mask));
}

/** A length that takes a ray from `origin` past the whole scene, even one that has grown since it was measured. */
export function reachFrom({ bound }: Prober, origin: Readonly<Vec3>): number {
  return bound ? 4 * (distance(origin, bound.center) + bound.radius) : 1e6;
}

/** Finds the surface that is seen at a screen position (-1..1, y up). */
export function pick(out: Hit, prober: Prober, pose: Pose, lens: Lens, x: number, y: number): boolean {
  const { origin, direction } = rayThrough(ray, pose, lens, x, y);
  const reach = reachFrom(prober, origin);
  // An orthographic picture also shows what lies behind the eye.
  const behind = lens.orthographic ? reach : 0;
  scaleAndAdd(segmentStart, origin, direction, -behind);
  scaleAndAdd(segmentEnd, segmentStart, direction, reach + behind);
  return see(out, prober.node, segmentStart, segmentEnd, prober.intersectionMask);
}

/** The distance from the eye to the surface that is seen straight ahead, or 0 if there is none. */
export function distanceAhead(prober: Prober, pose: Pose): number {
  return pick(surfaceAhead, prober, pose, centeredLens, 0, 0) ? distance(pose.eye, surfaceAhead.point) : 0;
}
