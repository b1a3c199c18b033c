import {
  conjugate,
  cross,
  dot,
  fromAxisAngle,
  lerp,
  multiply,
  normalizeQuat,
  set,
  type Quat,
  type Vec3,
} from '../math/algebra.js';
import { check, checkNonNegative } from '../math/checks.js';
import { centerOf, placeCenter, type Pose } from '../math/pose.js';
import { alignSign, forwardOf, power, rightOf, rotateAbout } from '../math/rotation.js';

/** How the picture gets from one pose to another. */
export interface Transition {
  /** In seconds. */
  readonly duration: number;
  /** Maps time to progress, both from 0 to 1. */
  readonly easing: (time: number) => number;
  /** Writes the pose at some progress. `up` is the vertical if both ends are level, so that the way can be too. */
  readonly path: (out: Pose, from: Pose, to: Pose, progress: number, up: Readonly<Vec3> | null) => void;
}

const center: Vec3 = [0, 0, 0];
const a: Vec3 = [0, 0, 0];
const b: Vec3 = [0, 0, 0];
const change: Quat = [0, 0, 0, 1];
const unturn: Quat = [0, 0, 0, 1];

/** The part of `change` that is about the vertical. */
function yawBetween(from: Pose, to: Pose, up: Readonly<Vec3>): number {
  const along = dot(set(a, change[0], change[1], change[2]), up);
  if (Math.hypot(along, change[3]) > 1e-6) return 2 * Math.atan2(along, change[3]);
  // From one pole to the other the quaternion says nothing of yaw, but the right axes do.
  const cosine = dot(rightOf(a, from.rotation), rightOf(b, to.rotation));
  return Math.atan2(dot(cross(a, a, b), up), cosine);
}

/** Circles the center, which moves in a straight line, while the distance changes at an even rate on screen. */
function circle(out: Pose, from: Pose, to: Pose, progress: number, up: Readonly<Vec3> | null): void {
  multiply(change, to.rotation, conjugate(change, from.rotation));
  const yaw = up ? yawBetween(from, to, up) : 0;
  if (up) multiply(change, fromAxisAngle(unturn, up, -yaw), change);
  if (up && Math.abs(change[3]) < 1e-6) {
    // From pole to pole both ways are as short: take the upright one.
    const tilt = -Math.PI * dot(forwardOf(b, from.rotation), up);
    alignSign(change, fromAxisAngle(unturn, rightOf(a, from.rotation), tilt));
  }
  multiply(out.rotation, power(change, change, progress), from.rotation);
  if (up) rotateAbout(out.rotation, up, yaw * progress);
  normalizeQuat(out.rotation, out.rotation);

  // The center keeps pace with the distance, so a place that is being zoomed to never leaves the picture.
  const zoom = Math.log(to.distance / from.distance);
  const travelled = zoom ? Math.expm1(zoom * progress) / Math.expm1(zoom) : progress;
  out.distance = from.distance * Math.exp(zoom * progress);
  placeCenter(out, lerp(center, centerOf(a, from), centerOf(b, to), travelled));
}

const smoothstep = (time: number): number => time * time * (3 - 2 * time);

export function checkTransition(transition: Transition | null): void {
  if (transition === null) return;
  checkNonNegative(transition?.duration, 'transition.duration');
  check(typeof transition.easing === 'function', 'transition.easing', 'a function');
  check(typeof transition.path === 'function', 'transition.path', 'a function');
}

/** A transition that circles the model the short way round. By default it eases in and out over 0.6 s. */
export function glide({ duration = 0.6, easing = smoothstep, path = circle }: Partial<Transition> = {}): Transition {
  const transition = { duration, easing, path };
  checkTransition(transition);
  return transition;
}
