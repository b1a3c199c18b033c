import {
  cross,
  distance,
  dot,
  flatten,
  fromAxisAngle,
  length,
  multiply,
  normalize,
  normalizeQuat,
  rotate,
  scale,
  scaleAndAdd,
  subtract,
} from '../../math/algebra.js';
import { heightAt, positionAt, type Ellipsoid } from '../../math/ellipsoid.js';
import { createRay, rayThrough } from '../../math/lens.js';
import { arc, forwardOf, power, rightOf } from '../../math/rotation.js';
import type { Step } from '../../model/step.js';
import type { Lens, Pose, Quat, Vec3 } from '../../model/types.js';
import { keepAbove } from './settle.js';
import { altitudeAt, squash, type Globe } from './surface.js';

/** In radians: the shallowest angle at which the ground is held, from close by, and what is added from space. */
const GRIP_NEAR = 0.03;
const GRIP_FAR = 0.12;
/** A point with less than this slope from the eye cannot be held at a constant height. */
const EYE_LEVEL = 0.02;
/** The sine of the least angle below the eye at which a point is still held while the ground lifts the eye. */
const STEEP = 0.5;
/** In half viewports. A throw follows the drag's tangent, which is measured over this length. */
const PROBE = 1e-3;

const up: Vec3 = [0, 0, 0];
const a: Vec3 = [0, 0, 0];
const b: Vec3 = [0, 0, 0];
const grabbed: Vec3 = [0, 0, 0];
const reached: Vec3 = [0, 0, 0];
const spin: Quat = [0, 0, 0, 1];
const ray = createRay();
/** The ellipsoid through the anchor. */
const shell = { equatorialRadius: 1, polarRadius: 1 };

/** Moves a point round the planet at a constant height, by turning its normal, which `up` holds. */
function movePoint(point: Vec3, ellipsoid: Ellipsoid, rotation: Readonly<Quat>, height: number): void {
  positionAt(point, ellipsoid, normalize(up, rotate(up, up, rotation)), height);
}

/** Moves a pose round the planet. Its height and its tilt stay exactly, which a rigid rotation's would not. */
function movePose(pose: Pose, ellipsoid: Ellipsoid, rotation: Readonly<Quat>, height: number): void {
  movePoint(pose.eye, ellipsoid, rotation, height);
  normalizeQuat(pose.rotation, multiply(pose.rotation, rotation, pose.rotation));
}

/**
 * Writes the shell's normal at a screen position. Towards the limb a pixel covers ever more ground, so just short of it
 * the place stops following the line of sight, and coasts on round the back. More `caution` stops sooner.
 * Returns whether it is on that line.
 */
function normalUnder(out: Vec3, pose: Pose, lens: Lens, x: number, y: number, caution: number): boolean {
  const { origin, direction } = rayThrough(ray, pose, lens, x, y);
  const radius = length(squash(origin, origin, shell, 0));
  normalize(origin, origin);
  normalize(direction, squash(direction, direction, shell, 0));
  // A point above the eye is seen from below, which mirrors everything.
  const side = radius < 1 && !lens.orthographic ? -1 : 1;
  const descent = -side * dot(direction, origin);
  const sight = Math.atan2(length(flatten(direction, direction, origin)), descent);

  const outer = Math.max(radius, 1);
  const held = Math.min(sight, Math.asin(Math.cos(GRIP_NEAR + caution * GRIP_FAR * (1 - 1 / outer)) / outer));
  const angle = side * (Math.asin(radius * Math.sin(held)) - held) + Math.atan((sight - held) * Math.abs(radius - 1));
  scaleAndAdd(out, scale(out, origin, Math.cos(angle)), normalize(direction, direction), Math.sin(angle));
  normalize(out, squash(out, out, shell, 0));
  return held === sight;
}

/** Brings `grabbed` under the pointer. One round is exact on a sphere; flattening takes a few more. */
function hold(pose: Pose, { lens, x, y }: Step, ellipsoid: Ellipsoid): void {
  const height = heightAt(up, ellipsoid, pose.eye);
  let share = 1;
  for (let round = 0, last = Infinity; round < 40; round++) {
    normalUnder(reached, pose, lens, x, y, 1);
    const error = distance(reached, grabbed);
    if (error < 2e-14) return;
    if (error > 0.8 * last) share /= 2;
    last = error;
    movePose(pose, ellipsoid, power(spin, arc(spin, reached, grabbed), share), height);
  }
}

/** Writes into `spin` the motion that moves things at some depth by the step. `up` holds the eye's vertical. */
function travel(pose: Pose, { dx, dy, lens }: Step, radius: number, depth: number, onward: number): void {
  const angle = (lens.orthographic ? pose.distance : depth) / radius / 2;
  cross(b, up, rightOf(a, pose.rotation));
  scaleAndAdd(b, scale(b, b, -dx * (lens.right - lens.left)), a, onward * dy * (lens.top - lens.bottom));
  fromAxisAngle(spin, normalize(a, b), angle * length(b));
}

/** Moves round the planet at a constant height, with the grabbed point under the pointer. */
export function pan(pose: Pose, step: Step, globe: Globe): void {
  const { anchor, hit, lens, x, y, dx, dy, thrown } = step;
  const { ellipsoid } = globe;
  const size = Math.sqrt(dx * dx + dy * dy);
  if (!size) return;
  const level = heightAt(a, ellipsoid, anchor);
  const above = heightAt(up, ellipsoid, pose.eye) - level;
  const holdable = lens.orthographic || Math.abs(above) > EYE_LEVEL * distance(pose.eye, anchor);
  let holds = hit && step.on === 'drag' && holdable;

  if (holds) {
    const fit = length(squash(a, anchor, ellipsoid, level));
    shell.equatorialRadius = (ellipsoid.equatorialRadius + level) * fit;
    shell.polarRadius = (ellipsoid.polarRadius + level) * fit;
    const part = thrown ? PROBE / size : 1;
    normalUnder(grabbed, pose, lens, x - dx * part, y - dy * part, thrown ? 4 : 1);
    if (!thrown) {
      hold(pose, step, ellipsoid);
      // Ground that lifts the eye shifts the point. Holding it again at a slant would drive the eye on up the hill.
      const rounds = above > STEEP * distance(pose.eye, anchor) ? 12 : 0;
      for (let round = 0; round < rounds && keepAbove(pose, globe); round++) hold(pose, step, ellipsoid);
      return;
    }
    // Near the limb the tangent is too long to throw along.
    holds = normalUnder(reached, pose, lens, x, y, 4);
    power(spin, arc(spin, reached, grabbed), 1 / part);
  }
  if (!holds) {
    const radius = ellipsoid.equatorialRadius;
    let depth = dot(subtract(a, anchor, pose.eye), forwardOf(b, pose.rotation));
    if (!hit || holdable) depth = altitudeAt(up, globe, pose.eye) / Math.max(-dot(b, up), 0.25);
    // From far away, a key at the pace of a drag would whirl the globe.
    if (step.on === 'hold') depth = Math.min(depth, radius);
    travel(pose, step, radius, depth, hit && !holdable && above < 0 ? -1 : 1);
  }
  // The anchor goes along with a throw, so that every part of the throw is alike.
  if (thrown) movePoint(anchor, ellipsoid, spin, heightAt(up, ellipsoid, anchor));
  movePose(pose, ellipsoid, spin, heightAt(up, ellipsoid, pose.eye));
}
