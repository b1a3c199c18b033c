import { conjugate, cross, dot, fromAxisAngle, lerp, multiply, normalizeQuat, set } from '../math/algebra.js';
import { centerOf, placeCenter } from '../math/pose.js';
import { alignSign, forwardOf, power, rightOf, rotateAbout } from '../math/rotation.js';
import { checkTransition, type Transition } from '../model/transition.js';
import type { Pose, Quat, Vec3 } from '../model/types.js';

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

/** A transition that circles the model the short way round. By default it eases in and out over 0.6 s. */
export function glide({ duration = 0.6, easing = smoothstep, path = circle }: Partial<Transition> = {}): Transition {
  const transition = { duration, easing, path };
  checkTransition(transition);
  return transition;
}
