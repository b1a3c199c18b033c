import { numbersOf, plainPose, type PoseLike, type Vec3Like } from '../model/arguments.js';
import { check, checkDirection, checkNumbers, checkPose, HUGE } from '../model/checks.js';
import type { Pose, Quat, Vec3 } from '../model/types.js';
import {
  add,
  clamp,
  conjugate,
  copy,
  copyQuat,
  distance,
  dot,
  dotQuat,
  fromAxisAngle,
  length,
  lerp,
  multiply,
  normalizeQuat,
  rotate,
  scaleAndAdd,
  subtract,
} from './algebra.js';
import { forwardOf, look, rightOf, rotateAbout, sameRotation } from './rotation.js';
import { pitchOf } from './verticalLock.js';

const offset: Vec3 = [0, 0, 0];
const forward: Vec3 = [0, 0, 0];
const spin: Quat = [0, 0, 0, 1];

/** The pose at `eye` that looks at `center`. An `up` along the line of sight gives an arbitrary but fixed roll. */
export function lookAt(eye: Vec3Like, center: Vec3Like, up: Vec3Like): Pose {
  eye = numbersOf(eye, 'eye');
  center = numbersOf(center, 'center');
  up = numbersOf(up, 'up');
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
  return setFov(out, pose.fov);
}

/** Sets a pose's field of view. A pose with none has no such key, so that it survives JSON as it is. */
export function setFov(pose: Pose, fov: number | undefined): Pose {
  if (fov !== undefined) pose.fov = fov;
  else if (pose.fov !== undefined) delete pose.fov;
  return pose;
}

/** A copy that shares nothing with the original. */
export function clonePose(pose: Pose): Pose {
  return copyPose(createPose(), pose);
}

/** Checks a caller's pose and copies it, with its rotation normalised. */
export function acceptPose(out: Pose, given: PoseLike): Pose {
  const pose = plainPose(given, 'pose');
  checkPose(pose, 'pose');
  copyPose(out, pose);
  normalizeQuat(out.rotation, out.rotation);
  return out;
}

/** Whether a pose is finite, and has a distance and a rotation. */
export function isSound({ eye, rotation, distance, fov = 1 }: Pose): boolean {
  const norm = dotQuat(rotation, rotation);
  const size = Math.abs(eye[0]) + Math.abs(eye[1]) + Math.abs(eye[2]) + distance + norm;
  return size < HUGE && distance > 0 && norm > 1 / HUGE && fov > 0 && fov < Math.PI;
}

/** Whether two poses stand at one place and look one way, rounding aside. */
export function sameViewpoint(a: Pose, b: Pose): boolean {
  return sameRotation(a.rotation, b.rotation) && distance(a.eye, b.eye) <= 1e-11 * a.distance + 1e-14 * length(a.eye);
}

/** Whether two poses are the same, rounding aside. */
export function samePose(a: Pose, b: Pose): boolean {
  return Math.abs(a.distance - b.distance) <= 1e-11 * a.distance && sameViewpoint(a, b) && a.fov === b.fov;
}

/** Whether two poses are the same to the last bit. */
export function identicalPose(a: Pose, b: Pose): boolean {
  for (let i = 0; i < 3; i++) if (a.eye[i] !== b.eye[i] || a.rotation[i] !== b.rotation[i]) return false;
  return a.rotation[3] === b.rotation[3] && a.distance === b.distance && a.fov === b.fov;
}

/** How far ahead of the eye a point lies, along the line of sight. */
export function depthOf(pose: Pose, point: Readonly<Vec3>): number {
  return dot(subtract(offset, point, pose.eye), forwardOf(forward, pose.rotation));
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
  const present = pitchOf(pose.rotation, up);
  const allowed = clamp(pitch, Math.min(0, -Math.PI / 2 - present), Math.max(0, Math.PI / 2 - present));
  fromAxisAngle(spin, rightOf(offset, pose.rotation), allowed);
  revolve(pose, anchor, rotateAbout(spin, up, yaw));
}

/** Moves a point as a camera has moved from one pose to another, so that it keeps its place in the picture. */
export function carryPoint(point: Vec3, from: Pose, to: Pose): void {
  rotate(point, subtract(point, point, from.eye), conjugate(spin, from.rotation));
  scaleAndAdd(point, to.eye, rotate(point, point, to.rotation), to.distance / from.distance);
}
