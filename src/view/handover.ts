import { distance } from '../math/algebra.js';
import { createLens } from '../math/lens.js';
import { createMatrix, matrixOf } from '../math/matrix.js';
import { clonePose, sameViewpoint } from '../math/pose.js';
import type { Pose } from '../model/types.js';
import { createHit, pick, type Prober } from '../scene/rays.js';
import { CameraManipulator } from './Manipulator.js';
import type { View } from './View.js';

/** The pose with which each manipulator last took over. */
const received = new WeakMap<CameraManipulator, Pose>();

export const overrides = (
  manipulator: CameraManipulator,
  method: 'getInverseMatrix' | 'setPose' | 'setByMatrix',
): boolean => manipulator[method] !== CameraManipulator.prototype[method];

/** False for a manipulator that keeps its own state, and has no setter that reaches it. */
export function takesPoses({ active }: CameraManipulator): boolean {
  return !overrides(active, 'getInverseMatrix') || overrides(active, 'setPose') || overrides(active, 'setByMatrix');
}

/** Gives a manipulator a pose by whichever setter reaches its state, if any does. */
export function offerPose({ active }: CameraManipulator, pose: Pose): void {
  if (!takesPoses(active)) return;
  active.setPose(pose);
  const needsMatrix = overrides(active, 'getInverseMatrix') && !overrides(active, 'setPose');
  if (needsMatrix) active.setByMatrix(matrixOf(createMatrix(), pose));
}

/** The distance from the eye to the surface straight ahead, or 0 if there is none. */
export function distanceAhead(prober: Prober, pose: Pose): number {
  const hit = createHit();
  return pick(hit, prober, pose, createLens(1), 0, 0) ? distance(pose.eye, hit.point) : 0;
}

/** The picture that a manipulator leaves behind. If it has moved the eye, the center goes to the surface ahead. */
export function partingPose(from: CameraManipulator, view: View | null): Pose {
  const pose = clonePose((view ?? from).pose);
  const start = received.get(from);
  const keepsCenter = from.turnsAbout === 'center' || view?.lens.orthographic || (start && sameViewpoint(start, pose));
  if (!keepsCenter) pose.distance = distanceAhead(from, pose) || pose.distance;
  return pose;
}

/** Starts a manipulator at a pose, or at home if it cannot take one. */
export function takeOver(manipulator: CameraManipulator, pose: Pose): void {
  manipulator.init();
  received.set(manipulator, pose);
  if (takesPoses(manipulator)) offerPose(manipulator, pose);
  else manipulator.home(manipulator.view?.knownLens);
}
