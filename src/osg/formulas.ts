import { copy, copyQuat, cross, dot, length, normalize, normalizeQuat } from '../math/algebra.js';
import { rightOf, rotateAbout, upOf } from '../math/rotation.js';
import { fixVerticalAxis } from '../math/verticalLock.js';
import { checkDirection, checkFinite, checkNumbers, checkRotation } from '../model/checks.js';
import type { Quat, Vec3 } from '../model/types.js';

/** How many times a pitch that would pass a pole is halved before it is given up. */
const HALVINGS = 20;

const vertical: Vec3 = [0, 0, 0];
const right: Vec3 = [0, 0, 0];
const top: Vec3 = [0, 0, 0];
const yawed: Quat = [0, 0, 0, 1];

/**
 * The vector form of OpenSceneGraph's lock: the up vector that leaves a camera looking along `forward` without roll.
 * As there, the length of `forward` takes part in the choice between the two candidates.
 */
export function fixVerticalAxisVectors(forward: Readonly<Vec3>, up: Readonly<Vec3>, localUp: Readonly<Vec3>): Vec3 {
  checkDirection(forward, 'forward');
  checkDirection(up, 'up');
  checkDirection(localUp, 'localUp');
  cross(right, forward, localUp);
  cross(top, up, localUp);
  const result = normalize([0, 0, 0], cross(top, length(right) > length(top) ? right : top, forward));
  return length(result) ? result : normalize(result, up);
}

/**
 * OpenSceneGraph's turn, in place: `yaw` to the right and `pitch` upwards. It pitches about the right axis from before
 * the yaw, and halves a pitch that would pass a pole. Without `localUp` it turns about the camera's own axes.
 */
export function rotateYawPitch(rotation: Quat, yaw: number, pitch: number, localUp?: Readonly<Vec3>): Quat {
  checkRotation(rotation, 'rotation');
  checkFinite(yaw, 'yaw');
  checkFinite(pitch, 'pitch');
  if (localUp) checkNumbers(localUp, 3, 'localUp');
  const locked = !!localUp && length(localUp) > 0;
  if (locked) fixVerticalAxis(rotation, normalize(vertical, localUp), true);
  else copy(vertical, upOf(top, rotation));
  rightOf(right, rotation);
  copyQuat(yawed, rotateAbout(rotation, vertical, -yaw));
  // Axes that come from the rotation itself would compound its rounding.
  if (!locked) return normalizeQuat(rotation, rotateAbout(rotation, right, pitch));

  for (let halvings = 0; halvings < HALVINGS; halvings++) {
    fixVerticalAxis(rotateAbout(copyQuat(rotation, yawed), right, pitch / 2 ** halvings), vertical);
    if (dot(upOf(top, rotation), vertical) > 0) return rotation;
  }
  return copyQuat(rotation, yawed);
}
