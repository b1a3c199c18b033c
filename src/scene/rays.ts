import { distance, length, scaleAndAdd } from '../math/algebra.js';
import { createRay, rayThrough } from '../math/lens.js';
import type { Bound, Hit, SceneData } from '../model/scene.js';
import type { Lens, Pose, Vec3 } from '../model/types.js';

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
