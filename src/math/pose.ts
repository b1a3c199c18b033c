import { check, checkDirection, checkNumbers, checkPositive } from '../model/checks.js';
import type { Pose, Quat, Vec3 } from '../model/types.js';
import {
  add,
  clamp,
  copy,
  copyQuat,
  distance,
  fromAxisAngle,
  length,
  lerp,
  multiply,
  normalizeQuat,
  rotate,
  scaleAndAdd,
  set,
  subtract,
} from './algebra.js';
import { checkRotation, forwardOf, look, rightOf, rotateAbout } from './rotation.js';
import { pitchOf } from './verticalLock.js';

const offset: Vec3 = [0, 0, 0];
const angles: Vec3 = [0, 0, 0];
const spin: Quat = [0, 0, 0, 1];

/** The pose at `eye` that looks at `center`. An `up` along the line of sight gives an arbitrary but fixed roll. */
export function lookAt(eye: Readonly<Vec3>, center: Readonly<Vec3>, up: Readonly<Vec3>): Pose {
  checkNumbers(eye, 3, 'eye');
  checkNumbers(center, 3, 'center');
  checkDirection(up, 'up');
  check(distance(eye, center) > 0, 'center', 'apart from eye');
  subtract(offset, center, eye);
  return { eye: [...eye], rotation: look([0, 0, 0, 1], offset, up), distance: length(offset) };
}

/** A new pose: at the origin, looking down -Z. */
export function createPose(): Pose {
  return { eye: [0, 0, 0], rotation: [0, 0, 0, 1], distance: 1 };
}

/** Copies a pose's numbers into another. */
export function copyPose(out: Pose, pose: Pose): Pose {
  copy(out.eye, pose.eye);
  copyQuat(out.rotation, pose.rotation);
  out.distance = pose.distance;
  return out;
}

/** A copy that shares nothing with the original. */
export function clonePose(pose: Pose): Pose {
  return copyPose(createPose(), pose);
}

/** Checks a caller's pose and copies it, with its rotation normalised. */
export function acceptPose(out: Pose, pose: Pose): Pose {
  checkNumbers(pose?.eye, 3, 'pose.eye');
  checkRotation(pose.rotation, 'pose.rotation');
  checkPositive(pose.distance, 'pose.distance');
  normalizeQuat(copyPose(out, pose).rotation, pose.rotation);
  return out;
}

/** Whether a pose is finite, with room to spare, and has a distance. */
export function isSound({ eye, rotation: q, distance }: Pose): boolean {
  const norm = q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3];
  return length(eye) + distance + norm < 1e99 && distance > 0 && norm > 1e-99;
}

/** Whether two poses stand at one place and look one way, rounding aside. */
export function sameViewpoint(a: Pose, b: Pose): boolean {
  const { 0: x, 1: y, 2: z, 3: w } = a.rotation;
  const q = b.rotation;
  const sign = x * q[0] + y * q[1] + z * q[2] + w * q[3] < 0 ? -1 : 1;
  const turned = (x - sign * q[0]) ** 2 + (y - sign * q[1]) ** 2 + (z - sign * q[2]) ** 2 + (w - sign * q[3]) ** 2;
  return turned < 1e-22 && distance(a.eye, b.eye) <= 1e-11 * a.distance + 1e-14 * length(a.eye);
}

/** Whether two poses are the same, rounding aside. */
export function samePose(a: Pose, b: Pose): boolean {
  return Math.abs(a.distance - b.distance) <= 1e-11 * a.distance && sameViewpoint(a, b);
}

/** The point that a pose looks at. */
export function centerOf(out: Vec3, pose: Pose): Vec3 {
  return scaleAndAdd(out, pose.eye, forwardOf(offset, pose.rotation), pose.distance);
}

/** Moves the eye so that the pose looks at `center`. */
export function placeCenter(pose: Pose, center: Readonly<Vec3>): void {
  scaleAndAdd(pose.eye, center, forwardOf(offset, pose.rotation), -pose.distance);
}

/** Moves a pose by `amount` times `direction`. */
export function translate(pose: Pose, direction: Readonly<Vec3>, amount: number): void {
  scaleAndAdd(pose.eye, pose.eye, direction, amount);
}

/** Scales a pose about `anchor`, which keeps its place on screen under any lens. A factor below 1 approaches. */
export function dolly(pose: Pose, anchor: Readonly<Vec3>, factor: number): void {
  lerp(pose.eye, anchor, pose.eye, factor);
  pose.distance *= factor;
}

/** Carries a pose round `anchor` by a rotation of the world. The anchor keeps its place on screen. */
export function revolve(pose: Pose, anchor: Readonly<Vec3>, rotation: Readonly<Quat>): void {
  add(pose.eye, anchor, rotate(offset, subtract(offset, pose.eye, anchor), rotation));
  normalizeQuat(pose.rotation, multiply(pose.rotation, rotation, pose.rotation));
}

/**
 * Turns a pose about `anchor` as on a turntable: `yaw` anticlockwise about the unit vector `up`, and `pitch` upwards
 * as far as the poles. The two commute, so the result does not depend on how a motion is cut into steps.
 */
export function turn(pose: Pose, anchor: Readonly<Vec3>, up: Readonly<Vec3>, yaw: number, pitch: number): void {
  turnByAngles(pose, anchor, up, set(angles, yaw, pitch, 0));
}

/** As `turn`, with yaw and pitch in a tuple: on a drag's path, two arguments would be boxed on the heap. */
export function turnByAngles(
  pose: Pose,
  anchor: Readonly<Vec3>,
  up: Readonly<Vec3>,
  { 0: yaw, 1: pitch }: Readonly<Vec3>,
): void {
  const tilt = pitchOf(pose.rotation, up);
  const allowed = clamp(pitch, Math.min(0, -Math.PI / 2 - tilt), Math.max(0, Math.PI / 2 - tilt));
  fromAxisAngle(spin, rightOf(offset, pose.rotation), allowed);
  revolve(pose, anchor, rotateAbout(spin, up, yaw));
}
