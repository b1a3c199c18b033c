import { copy, rotateX } from '../math/algebra.js';
import { centerOf, copyPose, placeCenter } from '../math/pose.js';
import { fixVerticalAxis, isLevel, pitchOf, rollUpright } from '../math/verticalLock.js';
import type { Pose, Vec3 } from '../model/types.js';
import type { StandardManipulator } from './StandardManipulator.js';

/** In radians. Less roll than this is left alone: it cannot grow, since every step is checked. */
const ROUNDING = 2e-15;

const spot: Vec3 = [0, 0, 0];
const up: Vec3 = [0, 0, 0];

function findUp(pose: Pose, manipulator: StandardManipulator): Vec3 {
  return manipulator.getUp(up, manipulator.turnsAbout === 'center' ? centerOf(spot, pose) : copy(spot, pose.eye));
}

/** The default `settle`: while the vertical axis is fixed, removes roll and halts at the poles. */
export function keepLevel(pose: Pose, manipulator: StandardManipulator): void {
  if (!manipulator.verticalAxisFixed) return;
  const { rotation } = pose;
  if (isLevel(rotation, findUp(pose, manipulator), ROUNDING)) return;
  fixVerticalAxis(rotation, up);
  const pitch = pitchOf(rotation, up);
  if (Math.abs(pitch) > Math.PI / 2) rotateX(rotation, rotation, (Math.sign(pitch) * Math.PI) / 2 - pitch);
  if (manipulator.turnsAbout === 'center') placeCenter(pose, spot);
}

/** The default `adopt`: takes the pose and, while the vertical axis is fixed, rolls it level. Eye and center stay. */
export function adoptLevel(pose: Pose, given: Pose, manipulator: StandardManipulator): void {
  copyPose(pose, given);
  if (manipulator.verticalAxisFixed) rollUpright(pose.rotation, findUp(pose, manipulator));
}
