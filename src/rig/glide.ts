import { conjugate, cross, dot, fromAxisAngle, lerp, multiply, normalizeQuat, set } from '../math/algebra.js';
import { centerOf, placeCenter } from '../math/pose.js';
import { alignSign, forwardOf, power, rightOf, rotateAbout } from '../math/rotation.js';
import { checkTransition, type Transition } from '../model/transition.js';
import type { Pose, Quat, Vec3 } from '../model/types.js';

const center: Vec3 = [0, 0, 0];
const endCenter: Vec3 = [0, 0, 0];
const axis: Vec3 = [0, 0, 0];
const startRight: Vec3 = [0, 0, 0];
const endRight: Vec3 = [0, 0, 0];
const turning: Quat = [0, 0, 0, 1];
const spin: Quat = [0, 0, 0, 1];

/** The angle about the vertical in `turning`, which is the rotation from one pose to the other. */
function yawBetween(turning: Readonly<Quat>, from: Pose, to: Pose, up: Readonly<Vec3>): number {
  const along = dot(set(axis, turning[0], turning[1], turning[2]), up);
  if (Math.hypot(along, turning[3]) > 1e-6) return 2 * Math.atan2(along, turning[3]);
  // From one pole to the other the quaternion says nothing of yaw, but the right axes do.
  const cosine = dot(rightOf(startRight, from.rotation), rightOf(endRight, to.rotation));
  return Math.atan2(dot(cross(axis, startRight, endRight), up), cosine);
}

/** Circles the center, which moves in a straight line, while the distance changes at an even rate on screen. */
export function circle(out: Pose, from: Pose, to: Pose, progress: number, up: Readonly<Vec3> | null): void {
  multiply(turning, to.rotation, conjugate(turning, from.rotation));
  const yaw = up ? yawBetween(turning, from, to, up) : 0;
  if (up) multiply(turning, fromAxisAngle(spin, up, -yaw), turning);
  if (up && Math.abs(turning[3]) < 1e-6) {
    // From pole to pole both ways are as short: take the upright one.
    const tilt = -Math.PI * dot(forwardOf(axis, from.rotation), up);
    alignSign(turning, fromAxisAngle(spin, rightOf(axis, from.rotation), tilt));
  }
  multiply(out.rotation, power(turning, turning, progress), from.rotation);
  if (up) rotateAbout(out.rotation, up, yaw * progress);
  normalizeQuat(out.rotation, out.rotation);

  // The center keeps pace with the distance, so a place that is being zoomed to never leaves the picture.
  const zoom = Math.log(to.distance / from.distance);
  const travelled = zoom ? Math.expm1(zoom * progress) / Math.expm1(zoom) : progress;
  out.distance = from.distance * Math.exp(zoom * progress);
  placeCenter(out, lerp(center, centerOf(center, from), centerOf(endCenter, to), travelled));
}

const smoothstep = (time: number): number => time * time * (3 - 2 * time);

/** A transition that circles the model the short way round. By default it eases in and out over 0.6 s. */
export function glide({ duration = 0.6, easing = smoothstep, path = circle }: Partial<Transition> = {}): Transition {
  const transition = { duration, easing, path };
  checkTransition(transition);
  return transition;
}
