import { conjugate, cross, dot, length, normalize, rotate, scale, set, type Mat4, type Vec3 } from './algebra.js';
import { check, checkNumbers } from './checks.js';
import type { Pose } from './pose.js';
import { forwardOf, fromAxes, rightOf, upOf } from './rotation.js';

const x: Vec3 = [0, 0, 0];
const y: Vec3 = [0, 0, 0];
const z: Vec3 = [0, 0, 0];

/** A new identity matrix. */
export function createMatrix(): Mat4 {
  return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
}

function findAxes({ rotation }: Pose): void {
  rightOf(x, rotation);
  upOf(y, rotation);
  scale(z, forwardOf(z, rotation), -1);
}

/** A pose's camera-to-world matrix. */
export function matrixOf(out: Mat4, pose: Pose): Mat4 {
  findAxes(pose);
  for (let i = 0; i < 3; i++) {
    out[i] = x[i]!;
    out[4 + i] = y[i]!;
    out[8 + i] = z[i]!;
    out[12 + i] = pose.eye[i]!;
    out[4 * i + 3] = 0;
  }
  out[15] = 1;
  return out;
}

const relativeEye: Vec3 = [0, 0, 0];

/**
 * A pose's world-to-camera matrix. With `origin`, it is for geometry stored relative to that point: its numbers
 * then stay small, so that a float32 renderer does not swim far from the world's origin.
 */
export function viewMatrixOf(out: Mat4, pose: Pose, origin?: Readonly<Vec3>): Mat4 {
  findAxes(pose);
  for (let i = 0; i < 3; i++) {
    out[4 * i] = x[i]!;
    out[4 * i + 1] = y[i]!;
    out[4 * i + 2] = z[i]!;
    out[4 * i + 3] = 0;
    relativeEye[i] = pose.eye[i]! - (origin ? origin[i]! : 0);
  }
  out[12] = -dot(x, relativeEye);
  out[13] = -dot(y, relativeEye);
  out[14] = -dot(z, relativeEye);
  out[15] = 1;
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
