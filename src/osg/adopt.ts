import { centerOf, copyPose, placeCenter } from '../math/pose.js';
import { fixVerticalAxis } from '../math/verticalLock.js';
import type { Pose, Vec3 } from '../model/types.js';
import type { PoseSource } from '../view/options.js';
import type { StandardManipulator } from '../view/StandardManipulator.js';

const center: Vec3 = [0, 0, 0];
const up: Vec3 = [0, 0, 0];

/** Applies the lock with no flip-over, about the center or the eye. It may swing the line of sight. */
export function makeUpright(pose: Pose, manipulator: StandardManipulator): void {
  const orbits = manipulator.turnsAbout === 'center';
  fixVerticalAxis(pose.rotation, manipulator.getUp(up, orbits ? centerOf(center, pose) : pose.eye), true);
  if (orbits) placeCenter(pose, center);
}

/** OpenSceneGraph locks a pose that is given whole, and leaves alone one that is set piece by piece. */
export function adoptUpright(pose: Pose, given: Pose, manipulator: StandardManipulator, source: PoseSource): void {
  copyPose(pose, given);
  if (manipulator.verticalAxisFixed && source !== 'property') makeUpright(pose, manipulator);
}

/** For the `settle` slot: OpenSceneGraph applies its lock only while turning. */
export function leaveAlone(): void {}
