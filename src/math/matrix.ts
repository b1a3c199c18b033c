import { check, checkNumbers } from '../model/checks.js';
import type { Mat4, Pose, Vec3 } from '../model/types.js';
import { conjugate, cross, dot, length, normalize, rotate, scale, set, subtract } from './algebra.js';
import { forwardOf, fromAxes, rightOf, upOf } from './rotation.js';

const x: Vec3 = [0, 0, 0];
const y: Vec3 = [0, 0, 0];
const z: Vec3 = [0, 0, 0];

/** A new identity matrix. */
export function createMatrix(): Mat4 {
  return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
}

/** Writes three numbers, `stride` apart. */
function put(out: Mat4, at: number, stride: number, vector: Readonly<Vec3>): void {
  out[at] = vector[0];
  out[at + stride] = vector[1];
  out[at + 2 * stride] = vector[2];
}

/** Writes a pose's axes as columns or, with the strides swapped, as rows. It leaves them in x, y and z. */
function putAxes(out: Mat4, { rotation }: Pose, between: number, within: number): void {
  put(out, 0, within, rightOf(x, rotation));
  put(out, between, within, upOf(y, rotation));
  put(out, 2 * between, within, scale(z, forwardOf(z, rotation), -1));
  out[3] = out[7] = out[11] = 0;
  out[15] = 1;
}

/** A pose's camera-to-world matrix. */
export function matrixOf(out: Mat4, pose: Pose): Mat4 {
  putAxes(out, pose, 4, 1);
  put(out, 12, 1, pose.eye);
  return out;
}

const relativeEye: Vec3 = [0, 0, 0];

/**
 * A pose's world-to-camera matrix. With `origin`, it is for geometry stored relative to that point: its numbers
 * then stay small, so that a float32 renderer does not swim far from the world's origin.
 */
export function viewMatrixOf(out: Mat4, pose: Pose, origin?: Readonly<Vec3>): Mat4 {
  const eye = origin ? subtract(relativeEye, pose.eye, origin) : pose.eye;
  putAxes(out, pose, 1, 4);
  out[12] = -dot(x, eye);
  out[13] = -dot(y, eye);
  out[14] = -dot(z, eye);
  return out;
}

/** Takes eye and rotation from a camera-to-world matrix, ignoring any scale. The distance is left as it is. */
export function readMatrix(out: Pose, m: ArrayLike<number>): Pose {
  normalize(z, set(z, m[8]!, m[9]!, m[10]!));
  normalize(x, cross(x, set(y, m[4]!, m[5]!, m[6]!), z));
  fromAxes(out.rotation, x, cross(y, z, x), z);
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
  check(length(cross(x, set(y, m[4]!, m[5]!, m[6]!), set(z, m[8]!, m[9]!, m[10]!))) > 0, name, 'invertible');
}
