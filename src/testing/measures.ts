import { cross, distance, dot, subtract } from '../math/algebra.js';
import { forwardOf } from '../math/rotation.js';
import type { Mat4, Pose, Vec3 } from '../model/types.js';
import type { View } from '../view/View.js';

/** Wide enough for matrices that passed through float32. */
export const TOLERANCE = 1e-4;

const column = (m: Mat4, i: number): Vec3 => [m[4 * i]!, m[4 * i + 1]!, m[4 * i + 2]!];

/** Whether a matrix only turns and moves: no scale, shear, mirror or perspective. */
export function isRigid(m: Mat4): boolean {
  const axes = [column(m, 0), column(m, 1), column(m, 2)] as const;
  const errors = axes.flatMap((a, i) => [m[4 * i + 3]!, ...axes.map((b, k) => dot(a, b) - (i === k ? 1 : 0))]);
  const handedness = dot(cross([0, 0, 0], axes[0], axes[1]), axes[2]);
  return [...errors, handedness - 1, m[15]! - 1].every((error) => Math.abs(error) < TOLERANCE);
}

/** The largest difference between two matrices' numbers, with translations measured in `size`. */
export function matrixGap(a: Mat4, b: Mat4, size: number): number {
  return Math.max(...a.map((value, i) => Math.abs(value - b[i]!) / (i >= 12 && i < 15 ? size : 1)));
}

export function product(a: Mat4, b: Mat4): Mat4 {
  return a.map((_, i) => [0, 1, 2, 3].reduce((sum, k) => sum + a[4 * k + (i % 4)]! * b[i - (i % 4) + k]!, 0));
}

/** How far apart two poses are: the angle between them, plus the way between their eyes measured in `size`. */
export function poseGap(a: Pose, b: Pose, size: number): number {
  const chord = (sign: number): number => Math.hypot(...a.rotation.map((value, i) => value - sign * b.rotation[i]!));
  return 4 * Math.asin(Math.min(chord(1), chord(-1)) / 2) + distance(a.eye, b.eye) / size;
}

/** What is wrong with the way that a View shows its scene, if anything. A camera within the scene shows it. */
export function framingFault({ pose, lens, bound }: View): string | null {
  if (!bound?.radius) return null;
  const range = distance(bound.center, pose.eye);
  if (range <= bound.radius) return null;
  const apparentRadius = Math.asin(bound.radius / range);
  const offAxis = Math.acos(
    dot(subtract([0, 0, 0], bound.center, pose.eye), forwardOf([0, 0, 0], pose.rotation)) / range,
  );
  const halfView = Math.atan(lens.top);
  if (offAxis - apparentRadius > halfView) return 'the scene is out of the picture';
  return apparentRadius < 0.02 * halfView ? 'the scene is only a speck' : null;
}
