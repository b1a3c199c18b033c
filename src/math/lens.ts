import { numbersOf, type Vec3Like } from '../model/arguments.js';
import type { Lens, Pose, Quat, Vec3 } from '../model/types.js';
import { add, conjugate, copy, rotate, set, subtract } from './algebra.js';

/** A line of sight. `direction` has unit depth rather than unit length, and `origin` has depth 0. */
export interface Ray {
  origin: Vec3;
  direction: Vec3;
}

const inverse: Quat = [0, 0, 0, 1];

/** A perspective lens of 50° from top to bottom. */
export function createLens(aspect: number): Lens {
  const top = Math.tan((25 * Math.PI) / 180);
  return { orthographic: false, left: -top * aspect, right: top * aspect, bottom: -top, top, near: 0.1, far: 2000 };
}

export function copyLens(out: Lens, lens: Lens): Lens {
  out.orthographic = lens.orthographic;
  out.left = lens.left;
  out.right = lens.right;
  out.bottom = lens.bottom;
  out.top = lens.top;
  out.near = lens.near;
  out.far = lens.far;
  return out;
}

/** The height at unit depth of a lens with this vertical field of view. */
export function heightOfFov(fov: number): number {
  return 2 * Math.tan(fov / 2);
}

/** The vertical field of view of a lens with this height at unit depth. */
export function fovOfHeight(height: number): number {
  return 2 * Math.atan(height / 2);
}

/** Zooms a lens, in place, to a height at unit depth. */
export function setLensHeight(lens: Lens, height: number): Lens {
  const factor = height / (lens.top - lens.bottom);
  lens.left *= factor;
  lens.right *= factor;
  lens.bottom *= factor;
  lens.top *= factor;
  return lens;
}

/** Width over height. */
export function aspectOf(lens: Lens): number {
  return (lens.right - lens.left) / (lens.top - lens.bottom);
}

/** How far to stand from a sphere for it just to fit: 3.5 radii when no lens is known. */
export function fittingDistance(radius: number, lens?: Lens): number {
  if (!lens) return 3.5 * radius;
  const tangent = Math.min(lens.right - lens.left, lens.top - lens.bottom) / 2;
  return radius / Math.sin(Math.atan(tangent));
}

export function createRay(): Ray {
  return { origin: [0, 0, 0], direction: [0, 0, -1] };
}

/** The line of sight through a screen position (-1..1, y up). */
export function rayThrough(out: Ray, pose: Pose, lens: Lens, x: number, y: number): Ray {
  const { origin, direction } = out;
  const across = lens.left + ((x + 1) / 2) * (lens.right - lens.left);
  const upward = lens.bottom + ((y + 1) / 2) * (lens.top - lens.bottom);
  if (lens.orthographic) {
    set(origin, across * pose.distance, upward * pose.distance, 0);
    add(origin, pose.eye, rotate(origin, origin, pose.rotation));
    set(direction, 0, 0, -1);
  } else {
    copy(origin, pose.eye);
    set(direction, across, upward, -1);
  }
  rotate(direction, direction, pose.rotation);
  return out;
}

/** Where a world point shows: its screen position (-1..1, y up), then its depth ahead of the eye. */
export function project(out: Vec3, pose: Pose, lens: Lens, point: Vec3Like): Vec3 {
  rotate(out, subtract(out, numbersOf(point, 'point'), pose.eye), conjugate(inverse, pose.rotation));
  const depth = -out[2];
  const size = lens.orthographic ? pose.distance : depth;
  const x = (out[0] / size - lens.left) / (lens.right - lens.left);
  const y = (out[1] / size - lens.bottom) / (lens.top - lens.bottom);
  return set(out, 2 * x - 1, 2 * y - 1, depth);
}
