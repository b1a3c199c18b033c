import { copy, rotateX } from '../math/algebra.js';
import { centerOf, copyPose, placeCenter } from '../math/pose.js';
import { fixVerticalAxis, isLevel, pitchOf, rollUpright } from '../math/verticalLock.js';
import type { Pose, Vec3 } from '../model/types.js';
import type { ActionContext } from './actions.js';

/** In radians. Less roll than this is left alone: it cannot grow, since every step is checked. */
const ROUNDING = 2e-15;

/** What levelling needs to know of a manipulator. */
export type Levelled = Pick<ActionContext, 'turnsAbout' | 'verticalAxisFixed' | 'getUp'>;

const pivot: Vec3 = [0, 0, 0];
const up: Vec3 = [0, 0, 0];

/** The point that a pose turns about when nothing else is chosen: its center or its eye. */
export function pivotOf(out: Vec3, pose: Pose, turnsAbout: 'center' | 'eye'): Vec3 {
  return turnsAbout === 'center' ? centerOf(out, pose) : copy(out, pose.eye);
}

/** The default `settle`: while the vertical axis is fixed, removes roll and halts at the poles. */
export function keepLevel(pose: Pose, manipulator: Levelled): void {
  if (!manipulator.verticalAxisFixed) return;
  const { rotation } = pose;
  const { turnsAbout } = manipulator;
  manipulator.getUp(up, pivotOf(pivot, pose, turnsAbout));
  if (isLevel(rotation, up, ROUNDING)) return;
  fixVerticalAxis(rotation, up);
  const pitch = pitchOf(rotation, up);
  if (Math.abs(pitch) > Math.PI / 2) rotateX(rotation, rotation, (Math.sign(pitch) * Math.PI) / 2 - pitch);
  if (turnsAbout === 'center') placeCenter(pose, pivot);
}

/** The default `adopt`: takes the pose and, while the vertical axis is fixed, rolls it level. Eye and center stay. */
export function adoptLevel(pose: Pose, given: Pose, manipulator: Levelled): void {
  copyPose(pose, given);
  if (!manipulator.verticalAxisFixed) return;
  rollUpright(pose.rotation, manipulator.getUp(up, pivotOf(pivot, pose, manipulator.turnsAbout)));
  // Looking straight down, levelling tips the line of sight a little. On a planet the center then has another vertical.
  manipulator.getUp(up, pivotOf(pivot, pose, manipulator.turnsAbout));
  if (!isLevel(pose.rotation, up, 1e-9)) keepLevel(pose, manipulator);
}
