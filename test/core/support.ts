import { expect } from 'vitest';
import { forwardOf, rightOf, type Pose } from 'plumbcam';

export const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
export const gap = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));
export const forward = (pose: Pose) => forwardOf([0, 0, 0], pose.rotation);
/** The sine of the roll. */
export const roll = (pose: Pose, up = [0, 0, 1]) => dot(rightOf([0, 0, 0], pose.rotation), up) / Math.hypot(...up);

export function expectNear(got, want, tolerance = 1e-9) {
  expect(gap([got].flat(), [want].flat()), `${got} against ${want}`).toBeLessThan(tolerance);
}
