import { distance } from '../math/algebra.js';
import { depthOf } from '../math/pose.js';
import { forwardOf } from '../math/rotation.js';
import type { ClipRange } from '../model/camera.js';
import type { Lens, Pose, Vec3 } from '../model/types.js';
import { extentAlong, middleOf } from '../scene/volume.js';
import type { World } from '../scene/World.js';

/** Of the distance to the center: how near the near plane comes when the eye is among the scene's objects. */
const NEAR_SHARE = 0.1;
/** The planes are widened this many times further than they must be, for what the scene's bound does not know of. */
const SLACK = 2;

const forward: Vec3 = [0, 0, 0];
const middle: Vec3 = [0, 0, 0];

/** What the default planes need to know of a manipulator. */
interface Looker {
  readonly turnsAbout: 'center' | 'eye';
  readonly workingSize: number;
  readonly lookedAt: Readonly<Vec3> | null;
}

/** The app's planes, widened as far as it takes to show what is looked at. False if they do that as they are. */
export function widenPlanes(out: ClipRange, pose: Pose, lens: Lens, world: World, manipulator: Looker | null): boolean {
  const { subject, size } = world;
  if (lens.orthographic) {
    // The eye slides to keep a scene that fits between the planes. One that does not needs them further apart.
    if (!subject || 2 * size <= lens.far - lens.near) return false;
    const depth = depthOf(pose, subject.center);
    out.near = Math.min(lens.near, depth - SLACK * size);
    out.far = Math.max(lens.far, depth + SLACK * size);
    return true;
  }

  const orbits = manipulator?.turnsAbout !== 'eye';
  const workingSize = manipulator ? manipulator.workingSize : Math.min(size, pose.distance);
  const lookedAt = manipulator?.lookedAt;
  let nearest = NEAR_SHARE * (orbits || !workingSize ? pose.distance : workingSize / 2);
  if (lookedAt) nearest = Math.min(nearest, Math.max(distance(pose.eye, lookedAt) / 3, nearest / 100));
  let farthest = pose.distance;
  /** The depth at which the subject begins. */
  let clearAhead = 0;
  if (subject) {
    const depth = depthOf(pose, middleOf(middle, subject));
    const extent = extentAlong(subject, forwardOf(forward, pose.rotation));
    clearAhead = depth - extent;
    farthest = Math.min(depth + extent, Math.max(clearAhead, orbits ? pose.distance : 0) + 2 * workingSize);
  }
  out.near = Math.max(nearest, clearAhead) < lens.near ? nearest / SLACK : lens.near;
  out.far = farthest > lens.far ? farthest * SLACK : lens.far;
  return out.near !== lens.near || out.far !== lens.far;
}
