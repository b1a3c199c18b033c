import { clamp } from '../math/algebra.js';
import { project } from '../math/lens.js';
import { depthOf, translate } from '../math/pose.js';
import { forwardOf, rightOf, upOf } from '../math/rotation.js';
import type { Lens, Pose, Vec3 } from '../model/types.js';

/** Of the way from the middle of the picture to its edge: how far out the point may be. */
const FARTHEST_OUT = 0.9;
/** In distances to the center: how near the point may come to the eye. */
const NEAREST = 0.25;
/** A pose that was brought to the limit may be this share beyond it, from rounding, and stays as it is. */
const ROUNDING = 1e-9;

const axis: Vec3 = [0, 0, 0];
const onScreen: Vec3 = [0, 0, 0];

/** Shifts a pose, without turning it, as little as puts a point in its picture. */
export function bringIntoView(pose: Pose, lens: Lens, point: Readonly<Vec3>): void {
  const lack = lens.orthographic ? 0 : NEAREST * pose.distance - depthOf(pose, point);
  if (lack > ROUNDING * pose.distance) translate(pose, forwardOf(axis, pose.rotation), -lack);

  project(onScreen, pose, lens, point);
  const right = onScreen[0] - clamp(onScreen[0], -FARTHEST_OUT, FARTHEST_OUT);
  const up = onScreen[1] - clamp(onScreen[1], -FARTHEST_OUT, FARTHEST_OUT);
  if (Math.abs(right) + Math.abs(up) < ROUNDING) return;
  const depth = lens.orthographic ? pose.distance : onScreen[2];
  translate(pose, rightOf(axis, pose.rotation), (right * depth * (lens.right - lens.left)) / 2);
  translate(pose, upOf(axis, pose.rotation), (up * depth * (lens.top - lens.bottom)) / 2);
}
