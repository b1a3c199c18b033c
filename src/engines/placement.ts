import { project } from '../math/lens.js';
import { lookAt, translate } from '../math/pose.js';
import type { Bound, Hit, SceneData } from '../model/scene.js';
import type { Lens, Pose, Vec3 } from '../model/types.js';
import { pick } from '../scene/rays.js';
import type { View } from '../view/View.js';

/** A View's lens before it has met a perspective camera is 50° from top to bottom. This is its height at unit depth. */
const FIRST_LENS_HEIGHT = 0.9326153163099972;
/** In scene radii. What the scene leaves out, such as a grid, should not be clipped either. */
const ORTHOGRAPHIC_MARGIN = 4;

/** Only depths and the line of sight are read through it. */
const anyLens: Lens = { orthographic: false, left: -1, right: 1, bottom: -1, top: 1, near: 0, far: 0 };
const projected: Vec3 = [0, 0, 0];

const depthOf = (pose: Pose, point: Readonly<Vec3>): number => project(projected, pose, anyLens, point)[2];

/**
 * The pose that shows what an engine's camera shows now, given its right-handed camera-to-world matrix. The center
 * lies on the surface ahead, else as far off as the scene's center or the origin. `height` is that of an orthographic
 * picture, and 0 for a perspective one.
 */
export function startingPose(matrix: ArrayLike<number>, scene: SceneData | null, height: number): Pose {
  const column = (at: number): Vec3 => [matrix[at]!, matrix[at + 1]!, matrix[at + 2]!];
  const pose = { ...lookAt(column(8), [0, 0, 0], column(4)), eye: column(12) };
  const measured: Bound = { center: [0, 0, 0], radius: 0, min: [0, 0, 0], max: [0, 0, 0] };
  const bound = scene?.getBound(measured) ? measured : null;
  const hit: Hit = { point: [0, 0, 0], normal: [0, 0, 0] };
  const lens = { ...anyLens, orthographic: height > 0 };
  const ahead = pick(hit, { node: scene, bound, intersectionMask: 0xffffffff }, pose, lens, 0, 0);
  const target = ahead ? hit.point : measured.center;

  if (lens.orthographic) {
    // The distance sets the size, so the eye slides along the line of sight to suit it.
    pose.distance = height / FIRST_LENS_HEIGHT;
    translate(pose, column(8), (pose.distance - depthOf(pose, target)) / Math.hypot(...column(8)));
  } else {
    pose.distance = Math.hypot(...pose.eye.map((value, axis) => value - target[axis]!)) || measured.radius || 1;
  }
  return pose;
}

/**
 * How far behind `view.pose.eye` an orthographic camera should stand, which changes nothing in its picture but what
 * is clipped. It is the least that keeps the scene between the camera's own planes or, if it cannot fit, the center.
 */
export function setbackOf({ pose, bound, clipRange }: View, near: number, far: number): number {
  if (clipRange) return Math.max(0, -clipRange.near);
  const half = (far - near) / 2;
  if (!bound || bound.radius > half) return near + half - pose.distance;
  const margin = Math.min(half, ORTHOGRAPHIC_MARGIN * bound.radius);
  const depth = depthOf(pose, bound.center);
  return Math.min(Math.max(0, near + margin - depth), far - margin - depth);
}

/** Writes the bound whose sphere passes through the corners of a box. False if the box is empty or not finite. */
export function boundFromBox(out: Bound, min: ArrayLike<number>, max: ArrayLike<number>): boolean {
  const radius = Math.hypot(max[0]! - min[0]!, max[1]! - min[1]!, max[2]! - min[2]!) / 2;
  if (!(radius < Infinity && min[0]! <= max[0]!)) return false;
  for (let axis = 0; axis < 3; axis++) {
    out.center[axis] = ((out.min[axis] = min[axis]!) + (out.max[axis] = max[axis]!)) / 2;
  }
  out.radius = radius;
  return true;
}
