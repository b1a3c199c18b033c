import { conjugate, dotQuat, multiply, scaleAndAdd, scaleQuat, subtract } from '../math/algebra.js';
import { upAt } from '../math/coordinateFrame.js';
import { centerOf, clonePose } from '../math/pose.js';
import { alignSign, power } from '../math/rotation.js';
import { isLevel } from '../math/verticalLock.js';
import type { Transition } from '../model/transition.js';
import type { CoordinateFrame, Pose, Quat, Vec3 } from '../model/types.js';

/** The picture on its way to a manipulator's live pose, which is already where it is going. */
export interface Blend {
  readonly transition: Transition;
  /** Whether input ends it where it is. */
  readonly interruptible: boolean;
  readonly write: (out: Pose, live: Pose, progress: number) => void;
  /** In seconds. */
  elapsed: number;
  /** Gives the latest place of a moving target. */
  target?: () => Pose;
  settle?: (arrived: boolean) => void;
}

const PROBES = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];

/** A move that someone asked for, along the transition's path. */
export function journey(
  start: Pose,
  end: Pose,
  transition: Transition,
  frame: CoordinateFrame,
  constrain: (pose: Pose) => void,
): Blend {
  const from = clonePose(start);
  alignSign(from.rotation, end.rotation);
  const up = upAt([0, 0, 0], frame, centerOf([0, 0, 0], end));
  const vertical = isLevel(from.rotation, up) && isLevel(end.rotation, up) ? up : null;
  // Where a limit bars the short way round, the other sign goes the long way. If both are barred, it flips back.
  const probe = clonePose(from);
  const barred = (progress: number): boolean => {
    transition.path(probe, from, end, progress, vertical);
    const wanted: Quat = [...probe.rotation];
    constrain(probe);
    return Math.abs(dotQuat(wanted, probe.rotation)) < 1 - 1e-9;
  };
  for (let way = 0; vertical && way < 2 && PROBES.some(barred); way++) scaleQuat(from.rotation, from.rotation, -1);
  return {
    transition,
    interruptible: true,
    elapsed: 0,
    write: (out, live, progress) => transition.path(out, from, live, progress, vertical),
  };
}

/** A jump that nobody should see: the gap fades out on top of the live pose, so input works in full meanwhile. */
export function fade(start: Pose, end: Pose, transition: Transition): Blend {
  const shift = subtract([0, 0, 0] as Vec3, start.eye, end.eye);
  const twist: Quat = [0, 0, 0, 1];
  alignSign(multiply(twist, conjugate(twist, end.rotation), start.rotation), [0, 0, 0, 1]);
  const zoom = start.distance / end.distance;
  return {
    transition,
    interruptible: false,
    elapsed: 0,
    write(out, live, progress) {
      const left = 1 - progress;
      scaleAndAdd(out.eye, live.eye, shift, left);
      multiply(out.rotation, live.rotation, power(out.rotation, twist, left));
      out.distance = live.distance * (1 + (zoom - 1) * left);
    },
  };
}
