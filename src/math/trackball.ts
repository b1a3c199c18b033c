import type { Quat, Vec3 } from '../model/types.js';
import { cross, distance, fromAxisAngle, normalize, rotate, set } from './algebra.js';

const from: Vec3 = [0, 0, 0];
const to: Vec3 = [0, 0, 0];
const axis: Vec3 = [0, 0, 0];

/** The height of the virtual ball over a screen position: a sphere in the middle, and a hyperbolic skirt around it. */
export function ballHeight(size: number, x: number, y: number): number {
  const radius = Math.sqrt(x * x + y * y);
  return radius < size * Math.SQRT1_2 ? Math.sqrt(size * size - radius * radius) : (size * size) / (2 * radius);
}

/**
 * The world rotation that a camera makes when the pointer rolls the ball by (dx, dy), ending at (x, y).
 * At a `rate` of 2 the ball's surface keeps pace with the pointer.
 */
export function rollBall(
  out: Quat,
  camera: Readonly<Quat>,
  size: number,
  x: number,
  y: number,
  dx: number,
  dy: number,
  rate: number,
): Quat {
  set(from, x - dx, y - dy, ballHeight(size, x - dx, y - dy));
  set(to, x, y, ballHeight(size, x, y));
  normalize(axis, rotate(axis, cross(axis, to, from), camera));
  return fromAxisAngle(out, axis, rate * Math.asin(Math.min(1, distance(from, to) / (2 * size))));
}
