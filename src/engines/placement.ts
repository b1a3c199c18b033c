import type { Bound } from '../model/scene.js';

/** Writes the bound whose sphere passes through the corners of a box. False if the box is empty or not finite. */
export function boundFromBox(out: Bound, min: ArrayLike<number>, max: ArrayLike<number>): boolean {
  const radius = Math.hypot(max[0]! - min[0]!, max[1]! - min[1]!, max[2]! - min[2]!) / 2;
  if (!(radius < Infinity && min[0]! <= max[0]!)) return false;
  for (let axis = 0; axis < 3; axis++) {
    out.center[axis] = ((out.min[axis] = min[axis]!) + (out.max[axis] = max[axis]!)) / 2;
  }
  out.radius = radius;
  return true;
}
