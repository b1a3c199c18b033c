import {
  conjugate,
  copy,
  distance,
  flatten,
  length,
  normalize,
  rotate,
  scale,
  scaleAndAdd,
  set,
  subtract,
} from '../../math/algebra.js';
import { normalAt, type Planet } from '../../math/ellipsoid.js';
import { revolve } from '../../math/pose.js';
import { arc } from '../../math/rotation.js';
import type { Pose, Quat, Vec3 } from '../../model/types.js';

// A stance is the vertical at the eye, in the camera's own axes. It holds the camera's tilt and roll, and nothing else.

const wantedUp: Vec3 = [0, 0, 0];
const presentUp: Vec3 = [0, 0, 0];
const sight: Vec3 = [0, 0, 0];
const aside: Vec3 = [0, 0, 0];
const eye: Vec3 = [0, 0, 0];
const spin: Quat = [0, 0, 0, 1];

export function stanceOf(out: Vec3, pose: Pose, planet: Planet): Vec3 {
  return rotate(out, normalAt(out, planet, pose.eye), conjugate(spin, pose.rotation));
}

/** In radians from straight down. */
export function tiltOf(stance: Readonly<Vec3>): number {
  return Math.atan2(stance[1], stance[2]);
}

/** The stance with a tilt, and with this sine of its roll. */
export function stanceAt(out: Vec3, tilt: number, roll: number): Vec3 {
  const upright = Math.sqrt(1 - roll * roll);
  return set(out, roll, upright * Math.sin(tilt), upright * Math.cos(tilt));
}

/** Turns a vertical at the eye into the one that a sphere would then have at an offset from the eye. */
function carryVertical(vertical: Vec3, offset: Readonly<Vec3>, radius: number): Vec3 {
  const sine = length(flatten(aside, offset, vertical)) / radius;
  scale(vertical, vertical, Math.sqrt(Math.max(1 - sine * sine, 0.01)));
  return normalize(vertical, scaleAndAdd(vertical, vertical, aside, 1 / radius));
}

/** Swings a pose about the anchor, which keeps its place on screen, until it has a stance. */
export function takeStance(pose: Pose, stance: Readonly<Vec3>, anchor: Readonly<Vec3>, planet: Planet): void {
  const radius = distance(anchor, planet.center);
  for (let round = 0, last = Infinity; ; round++) {
    const error = distance(rotate(wantedUp, stance, pose.rotation), normalAt(presentUp, planet, pose.eye));
    if (error < 1e-14) return;
    // At the very limb no swing will do, and a level picture matters more than the anchor.
    if (error > last || round > 15) return revolve(pose, copy(eye, pose.eye), arc(spin, wantedUp, presentUp));
    last = error;
    subtract(sight, anchor, pose.eye);
    revolve(pose, anchor, arc(spin, carryVertical(wantedUp, sight, radius), carryVertical(presentUp, sight, radius)));
  }
}
