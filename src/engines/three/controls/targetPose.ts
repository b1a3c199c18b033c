import { add, cross, distance, length, normalize, subtract } from '../../../math/algebra.js';
import { createPose, placeCenter } from '../../../math/pose.js';
import { look, upOf } from '../../../math/rotation.js';
import type { Pose, Vec3 } from '../../../model/types.js';

/**
 * A camera as three.js has it. Unlike a View's pose, its eye is the camera's position in either projection, and its
 * center is kept as a point, so that turning and zooming leave the app's target alone to the last bit.
 */
export interface TargetPose extends Pose {
  target: Vec3;
}

/** As a share of a coordinate's size: how far a point may come back from a pose, by rounding alone. */
const ROUNDING = 1e-14;
/** In radians. Nearer than this to straight up or down, a direction gives no usable heading. */
const POLE = 1e-8;

const forward: Vec3 = [0, 0, 0];
const side: Vec3 = [0, 0, 0];
const top: Vec3 = [0, 0, 0];

export function createTargetPose(): TargetPose {
  return { ...createPose(), target: [0, 0, -1] };
}

/** Whether two points that were worked out from a pose are the same. False if either is not finite. */
export function samePoint(a: Readonly<Vec3>, b: Readonly<Vec3>, pose: Pose): boolean {
  return distance(a, b) <= ROUNDING * (length(pose.eye) + pose.distance);
}

/**
 * Turns a TargetPose from its eye to its target, upright. At a pole it keeps its heading. An eye that is on the target
 * backs away by one unit, and the result is then false.
 */
export function aim(orbit: TargetPose, up: Readonly<Vec3>): boolean {
  const { eye, target, rotation } = orbit;
  const range = length(subtract(forward, target, eye));
  orbit.distance = range || 1;
  if (!range) {
    placeCenter(orbit, target);
    return false;
  }
  const atPole = length(cross(side, forward, normalize(top, up))) < POLE * range;
  look(rotation, forward, atPole ? upOf(top, rotation) : up);
  return true;
}

/** Moves a TargetPose's eye and target together. */
export function shift({ eye, target }: TargetPose, offset: Readonly<Vec3>): void {
  add(eye, eye, offset);
  add(target, target, offset);
}
