import { distance, normalizeQuat, ORIGIN } from '../math/algebra.js';
import { createLens } from '../math/lens.js';
import { centerOf, depthOf, translate } from '../math/pose.js';
import { forwardOf, sameRotation } from '../math/rotation.js';
import type { CameraState } from '../model/camera.js';
import type { Lens, Pose, Vec3 } from '../model/types.js';
import { createHit, pick } from '../scene/rays.js';
import type { World } from '../scene/World.js';

/** In radians. A camera that looks this nearly at the old center still turns about it. */
const ON_TARGET = 1e-3;
/** Of the old distance. A camera that the app moves any nearer to the old center's depth is passing it by. */
const SHALLOWEST_CENTER = 0.25;

const hit = createHit();
const forward: Vec3 = [0, 0, 0];

/** How far ahead of a camera its center should lie, given the pose that the View had before, if any. */
function depthOfCenter(camera: Pose, lens: Lens, world: World, before: Pose | null): number {
  const { orthographic } = lens;
  const target = before ? centerOf([0, 0, 0], before) : (world.subject?.center ?? ORIGIN);
  const depth = depthOf(camera, target);
  const range = distance(camera.eye, target);
  if (before && depth > range * Math.cos(ON_TARGET)) return depth;

  const turned = !before || !sameRotation(camera.rotation, before.rotation);
  if (turned && pick(hit, world, camera, { ...createLens(1), orthographic }, 0, 0)) {
    const surface = depthOf(camera, hit.point);
    // Near the horizon a floor is ever farther away, and no point to turn about.
    if (orthographic || (surface > 0 && surface < 2 * (range + world.size))) return surface;
  }
  if (orthographic) return depth;
  if (!before) return range || world.size || 1;
  return depth > SHALLOWEST_CENTER * before.distance ? depth : before.distance;
}

/**
 * The pose that shows what an engine's camera shows. Its center is the camera's target, if it has one, or the old center,
 * if that is still looked at. Otherwise it goes to the surface ahead, or else as far off as the old center or the scene's.
 */
export function poseOfCamera(camera: CameraState, lens: Lens, world: World, before: Pose | null): Pose {
  const pose: Pose = { eye: [...camera.eye], rotation: normalizeQuat([0, 0, 0, 1], camera.rotation), distance: 1 };
  const depth = camera.distance || depthOfCenter(pose, lens, world, before);
  // The distance sets the size of an orthographic picture, so the eye slides along the line of sight to suit it.
  pose.distance = (lens.orthographic && camera.height / (lens.top - lens.bottom)) || depth;
  translate(pose, forwardOf(forward, pose.rotation), depth - pose.distance);
  return pose;
}
