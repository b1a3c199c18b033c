import type { Quat, Vec3 } from '../model/types.js';
import {
  cross,
  dot,
  dotQuat,
  fromAxisAngle,
  fromMatrix3,
  length,
  multiply,
  normalize,
  normalizeQuat,
  scale,
  scaleQuat,
  set,
  X_AXIS,
  Y_AXIS,
  Z_AXIS,
} from './algebra.js';

const axis: Vec3 = [0, 0, 0];
const right: Vec3 = [0, 0, 0];
const up: Vec3 = [0, 0, 0];
const back: Vec3 = [0, 0, 0];
const spin: Quat = [0, 0, 0, 1];
const columns = [0, 0, 0, 0, 0, 0, 0, 0, 0];

/** Where a rotation takes +X: a camera's right, or a coordinate frame's east. */
export function rightOf(out: Vec3, rotation: Readonly<Quat>): Vec3 {
  const { 0: x, 1: y, 2: z, 3: w } = rotation;
  out[0] = 1 - 2 * (y * y + z * z);
  out[1] = 2 * (x * y + z * w);
  out[2] = 2 * (x * z - y * w);
  return out;
}

/** Where a rotation takes +Y: a camera's up, or a coordinate frame's north. */
export function upOf(out: Vec3, rotation: Readonly<Quat>): Vec3 {
  const { 0: x, 1: y, 2: z, 3: w } = rotation;
  out[0] = 2 * (x * y - z * w);
  out[1] = 1 - 2 * (x * x + z * z);
  out[2] = 2 * (y * z + x * w);
  return out;
}

/** Where a rotation takes -Z: the direction that a camera looks in. */
export function forwardOf(out: Vec3, rotation: Readonly<Quat>): Vec3 {
  const { 0: x, 1: y, 2: z, 3: w } = rotation;
  out[0] = -2 * (x * z + y * w);
  out[1] = 2 * (x * w - y * z);
  out[2] = 2 * (x * x + y * y) - 1;
  return out;
}

/** Turns a rotation, in place, about a unit axis of the world. */
export function rotateAbout(rotation: Quat, unitAxis: Readonly<Vec3>, angle: number): Quat {
  return multiply(rotation, fromAxisAngle(spin, unitAxis, angle), rotation);
}

/** The shortest rotation that takes one unit vector to another. */
export function arc(out: Quat, from: Readonly<Vec3>, to: Readonly<Vec3>): Quat {
  const w = 1 + dot(from, to);
  const opposite = w < 1e-14;
  // Between opposite vectors, any axis at right angles to them will do.
  if (opposite) cross(axis, from, Math.abs(from[1]) < 0.6 ? Y_AXIS : Z_AXIS);
  else cross(axis, from, to);
  out[0] = axis[0];
  out[1] = axis[1];
  out[2] = axis[2];
  out[3] = opposite ? 0 : w;
  return normalizeQuat(out, out);
}

/** The rotation with these orthonormal x, y and z axes. */
export function fromAxes(out: Quat, x: Readonly<Vec3>, y: Readonly<Vec3>, z: Readonly<Vec3>): Quat {
  for (let row = 0; row < 3; row++) {
    columns[row] = x[row]!;
    columns[3 + row] = y[row]!;
    columns[6 + row] = z[row]!;
  }
  return normalizeQuat(out, fromMatrix3(out, columns));
}

/** The camera rotation that looks along `forward`. When `upward` is parallel to it, +X is kept to the right. */
export function look(out: Quat, forward: Readonly<Vec3>, upward: Readonly<Vec3>): Quat {
  normalize(back, scale(back, forward, -1));
  cross(right, normalize(up, upward), back);
  if (length(right) < 1e-9) cross(right, cross(up, back, Math.abs(back[0]) < 0.9 ? X_AXIS : Y_AXIS), back);
  normalize(up, cross(up, back, right));
  return fromAxes(out, cross(right, up, back), up, back);
}

/** A fraction of a rotation. It goes the way that the quaternion's sign says, so it is continuous past a half turn. */
export function power(out: Quat, rotation: Readonly<Quat>, fraction: number): Quat {
  set(axis, rotation[0], rotation[1], rotation[2]);
  const angle = 2 * Math.atan2(length(axis), rotation[3]);
  return fromAxisAngle(out, length(axis) ? normalize(axis, axis) : Z_AXIS, angle * fraction);
}

/** Of the two quaternions for one rotation, keeps the one nearer to `reference`. */
export function alignSign(rotation: Quat, reference: Readonly<Quat>): Quat {
  return dotQuat(rotation, reference) < 0 ? scaleQuat(rotation, rotation, -1) : rotation;
}

/** Whether two quaternions are one rotation, rounding aside. */
export function sameRotation(a: Readonly<Quat>, b: Readonly<Quat>): boolean {
  const sign = dotQuat(a, b) < 0 ? -1 : 1;
  let gap = 0;
  for (let i = 0; i < 4; i++) gap += (a[i]! - sign * b[i]!) ** 2;
  return gap < 1e-22;
}

/** A rotation's axis times its angle, the short way round. Rounding counts as no rotation. */
export function toRotationVector(out: Vec3, rotation: Readonly<Quat>): Vec3 {
  const sine = length(set(out, rotation[0], rotation[1], rotation[2]));
  const angle = 2 * Math.atan2(sine, Math.abs(rotation[3])) * (rotation[3] < 0 ? -1 : 1);
  return scale(out, out, sine > 1e-14 ? angle / sine : 0);
}

/** The rotation about a vector by its length. */
export function fromRotationVector(out: Quat, vector: Readonly<Vec3>): Quat {
  return fromAxisAngle(out, normalize(axis, vector), length(vector));
}
