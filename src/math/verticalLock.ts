import { checkDirection, checkRotation } from '../model/checks.js';
import type { Quat, Vec3 } from '../model/types.js';
import { cross, dot, multiply, normalize, normalizeQuat, rotateZ, scale } from './algebra.js';
import { arc, forwardOf, rightOf, upOf } from './rotation.js';

/** Within this many radians of straight up or down, "upside down" would be decided by rounding, even float32's. */
const POLE_TOLERANCE = 1e-6;

const vertical: Vec3 = [0, 0, 0];
const right: Vec3 = [0, 0, 0];
const top: Vec3 = [0, 0, 0];
const forward: Vec3 = [0, 0, 0];
const levelRight: Vec3 = [0, 0, 0];
const correction: Quat = [0, 0, 0, 1];

/**
 * Removes roll from a camera's rotation, in place, so that its right axis is horizontal.
 * With `disallowFlipOver`, a camera that is upside down is also turned upright about its view direction.
 */
export function fixVerticalAxis(rotation: Quat, up: Readonly<Vec3>, disallowFlipOver = false): Quat {
  checkRotation(rotation, 'rotation');
  checkDirection(up, 'up');
  normalize(vertical, up);
  normalizeQuat(rotation, rotation);
  rightOf(right, rotation);
  upOf(top, rotation);
  forwardOf(forward, rotation);

  // The candidates are forward × up and top × up. The axis further from the vertical gives the longer one.
  const hinge = Math.abs(dot(forward, vertical)) < Math.abs(dot(top, vertical)) ? forward : top;
  normalize(levelRight, cross(levelRight, hinge, vertical));
  if (dot(levelRight, right) < 0) scale(levelRight, levelRight, -1);
  multiply(rotation, arc(correction, right, levelRight), rotation);

  if (disallowFlipOver && dot(cross(top, levelRight, forward), vertical) < -POLE_TOLERANCE) {
    rotateZ(rotation, rotation, Math.PI);
  }
  return rotation;
}

/** Makes a camera level and upright by rolling it, so that, unlike the lock alone, its view direction is kept. */
export function rollUpright(rotation: Quat, up: Readonly<Vec3>): Quat {
  const sine = dot(rightOf(right, rotation), up);
  const cosine = dot(upOf(top, rotation), up);
  if (Math.hypot(sine, cosine) > POLE_TOLERANCE) rotateZ(rotation, rotation, -Math.atan2(sine, cosine));
  return fixVerticalAxis(rotation, up);
}

/** How far a level camera looks above the horizon. Beyond ±π/2 it is upside down. */
export function pitchOf(rotation: Readonly<Quat>, up: Readonly<Vec3>): number {
  return Math.atan2(dot(forwardOf(forward, rotation), up), dot(upOf(top, rotation), up));
}

/** Whether a camera has no roll and is not upside down. */
export function isLevel(rotation: Readonly<Quat>, up: Readonly<Vec3>, tolerance: number = POLE_TOLERANCE): boolean {
  return Math.abs(dot(rightOf(right, rotation), up)) < tolerance && dot(upOf(top, rotation), up) > -tolerance;
}
