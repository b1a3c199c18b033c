import { checkFunction, checkNonNegative } from './checks.js';
import type { Pose, Vec3 } from './types.js';

/** How the camera gets from one pose to another. */
export interface Transition {
  /** In seconds. */
  readonly duration: number;
  /** Maps time to progress, both from 0 to 1. */
  readonly easing: (time: number) => number;
  /** Writes the pose at some progress. `up` is the vertical if both ends are level, so that the way can be too. */
  readonly path: (out: Pose, from: Pose, to: Pose, progress: number, up: Readonly<Vec3> | null) => void;
}

export function checkTransition(transition: Transition | null): void {
  if (transition === null) return;
  checkNonNegative(transition?.duration, 'transition.duration');
  checkFunction(transition.easing, 'transition.easing');
  checkFunction(transition.path, 'transition.path');
}
