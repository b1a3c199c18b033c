import { check, checkNumbers } from '../model/checks.js';
import type { Mat4, Pose, Vec3 } from '../model/types.js';
import { conjugate, cross, length, normalize, rotate, scale, set, subtract } from './algebra.js';
import { forwardOf, fromAxes, rightOf, upOf } from './rotation.js';

const right: Vec3 = [0, 0, 0];
const up: Vec3 = [0, 0, 0];
const back: Vec3 = [0, 0, 0];
const relativeEye: Vec3 = [0, 0, 0];

/** A new identity matrix. */
export function createMatrix(): Mat4 {
  return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
}

/** Writes a pose's axes as the columns of a matrix or, with the two strides swapped, as its rows. */
function writeAxes(out: Mat4, { rotation }: Pose, betweenAxes: number, withinAxis: number): void {
  rightOf(right, rotation);
  upOf(up, rotation);
  scale(back, forwardOf(back, rotation), -1);
  for (let i = 0; i < 3; i++) {
    out[i * withinAxis] = right[i]!;
    out[i * withinAxis + betweenAxes] = up[i]!;
    out[i * withinAxis + 2 * betweenAxes] = back[i]!;
  }
  out[3] = out[7] = out[11] = 0;
  out[15] = 1;
}

/** A pose's camera-to-world matrix. */
export function matrixOf(out: Mat4, pose: Pose): Mat4 {
  writeAxes(out, pose, 4, 1);
  for (let i = 0; i < 3; i++) out[12 + i] = pose.eye[i]!;
  return out;
}

/**
 * A pose's world-to-camera matrix. With `origin`, it is for geometry stored relative to that point: its numbers
 * then stay small, so that a float32 renderer does not swim far from the world's origin.
 */
export function viewMatrixOf(out: Mat4, pose: Pose, origin?: Readonly<Vec3>): Mat4 {
  const eye = origin ? subtract(relativeEye, pose.eye, origin) : pose.eye;
  writeAxes(out, pose, 1, 4);
  for (let i = 0; i < 3; i++) out[12 + i] = -(out[i]! * eye[0] + out[4 + i]! * eye[1] + out[8 + i]! * eye[2]);
  return out;
}

/** Takes eye and rotation from a camera-to-world matrix, ignoring any scale. The distance is left as it is. */
export function readMatrix(out: Pose, m: ArrayLike<number>): Pose {
  normalize(back, set(back, m[8]!, m[9]!, m[10]!));
  normalize(right, cross(right, set(up, m[4]!, m[5]!, m[6]!), back));
  fromAxes(out.rotation, right, cross(up, back, right), back);
  set(out.eye, m[12]!, m[13]!, m[14]!);
  return out;
}

/** Takes eye and rotation from a rigid world-to-camera matrix. The distance is left as it is. */
export function readViewMatrix(out: Pose, m: ArrayLike<number>): Pose {
  const { eye, rotation } = readMatrix(out, m);
  conjugate(rotation, rotation);
  scale(eye, rotate(eye, eye, rotation), -1);
  return out;
}

export function checkMatrix(m: ArrayLike<number>, name: string): void {
  checkNumbers(m, 16, name);
  set(up, m[4]!, m[5]!, m[6]!);
  set(back, m[8]!, m[9]!, m[10]!);
  check(length(cross(right, up, back)) > 0, name, 'invertible');
}
