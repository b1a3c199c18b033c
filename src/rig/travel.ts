import { conjugate, copyQuat, dotQuat, multiply, scaleAndAdd, scaleQuat, subtract } from '../math/algebra.js';
import { upAt } from '../math/coordinateFrame.js';
import { fovOfHeight, heightOfFov } from '../math/lens.js';
import { centerOf, clonePose, copyPose, setFov } from '../math/pose.js';
import { alignSign, power } from '../math/rotation.js';
import { isLevel } from '../math/verticalLock.js';
import type { PoseLike } from '../model/arguments.js';
import type { Transition } from '../model/transition.js';
import type { CoordinateFrame, Pose, Quat, Vec3 } from '../model/types.js';

/** The shown pose on its way to the goal, which is already where it is going. */
export interface Travel {
  readonly transition: Transition;
  /** A `journey` was asked for, and input ends it where it is. A `fade` hides a jump, and input works meanwhile. */
  readonly kind: 'journey' | 'fade';
  readonly write: (out: Pose, goal: Pose, progress: number) => void;
  /** In seconds. */
  elapsed: number;
  /** Gives the latest place of a moving target. */
  target?: () => PoseLike;
}

/** The places along a journey at which the constraints are asked whether they allow it. */
const PROBES = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];

/** Blends the picture's height in the same proportion as `glide` does the distance, so a dolly zoom holds its subject. */
function blendFov(out: Pose, from: Pose, to: Pose, progress: number, ownFov: number): void {
  const start = heightOfFov(from.fov ?? ownFov);
  const end = heightOfFov(to.fov ?? ownFov);
  const leftToApp = from.fov === undefined && to.fov === undefined;
  setFov(out, leftToApp ? undefined : fovOfHeight(start * (end / start) ** progress));
}

/** A move along the transition's path. `ownFov` is the app's, which stands in at an end that has none. */
export function journey(
  start: Pose,
  goal: Pose,
  transition: Transition,
  ownFov: number,
  frame: CoordinateFrame,
  constrain: (pose: Pose) => void,
): Travel {
  const from = clonePose(start);
  const to = clonePose(goal);
  alignSign(from.rotation, to.rotation);
  const up = upAt([0, 0, 0], frame, centerOf([0, 0, 0], to));
  const vertical = isLevel(from.rotation, up) && isLevel(to.rotation, up) ? up : null;

  // Where a limit bars the short way round, the other sign goes the long way. If both are barred, it flips back.
  const probe = clonePose(from);
  const isBarred = (progress: number): boolean => {
    transition.path(probe, from, to, progress, vertical);
    const wanted: Quat = [...probe.rotation];
    constrain(probe);
    return Math.abs(dotQuat(wanted, probe.rotation)) < 1 - 1e-9;
  };
  if (vertical && PROBES.some(isBarred)) {
    scaleQuat(from.rotation, from.rotation, -1);
    if (PROBES.some(isBarred)) scaleQuat(from.rotation, from.rotation, -1);
  }

  const lastRotation: Quat = [...to.rotation];
  return {
    transition,
    kind: 'journey',
    elapsed: 0,
    write(out, movingGoal, progress) {
      // A steady sign keeps the journey on one way round while its goal moves.
      copyPose(to, movingGoal);
      copyQuat(lastRotation, alignSign(to.rotation, lastRotation));
      transition.path(out, from, to, progress, vertical);
      blendFov(out, from, to, progress, ownFov);
    },
  };
}

/** The gap that a jump leaves fades out on top of the goal. */
export function fade(start: Pose, goal: Pose, transition: Transition, ownFov: number): Travel {
  const from = clonePose(start);
  const shift = subtract([0, 0, 0] as Vec3, from.eye, goal.eye);
  const twist: Quat = [0, 0, 0, 1];
  alignSign(multiply(twist, conjugate(twist, goal.rotation), from.rotation), [0, 0, 0, 1]);
  const zoom = from.distance / goal.distance;
  return {
    transition,
    kind: 'fade',
    elapsed: 0,
    write(out, movingGoal, progress) {
      const remaining = 1 - progress;
      scaleAndAdd(out.eye, movingGoal.eye, shift, remaining);
      multiply(out.rotation, movingGoal.rotation, power(out.rotation, twist, remaining));
      out.distance = movingGoal.distance * (1 + (zoom - 1) * remaining);
      blendFov(out, from, movingGoal, progress, ownFov);
    },
  };
}
