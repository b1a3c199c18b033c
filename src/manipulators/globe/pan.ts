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
} from '../../math/algebra.js';
import { heightAt, normalAt, positionAt, toOwnAxes, type Planet } from '../../math/ellipsoid.js';
import { createRay, rayThrough, type Ray } from '../../math/lens.js';
import { depthOf } from '../../math/pose.js';
import { arc, forwardOf, power, rightOf } from '../../math/rotation.js';
import type { Step } from '../../model/step.js';
import type { Lens, Pose, Quat, Vec3 } from '../../model/types.js';
import type { Globe } from './Globe.js';
import { keepAbove } from './settle.js';
import { squash } from './surface.js';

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
const right: Vec3 = [0, 0, 0];
const forward: Vec3 = [0, 0, 0];
const unitAnchor: Vec3 = [0, 0, 0];
const spinAxis: Vec3 = [0, 0, 0];
// Normals of the shell: where the pointer was before a step, and where it is now.
const grabbedNormal: Vec3 = [0, 0, 0];
const reachedNormal: Vec3 = [0, 0, 0];
const spin: Quat = [0, 0, 0, 1];
const ray = createRay();
const anchorShell = { equatorialRadius: 1, polarRadius: 1 };

/** The ellipsoid on which a drag holds the ground: the planet's, grown to pass through the anchor. */
type Shell = typeof anchorShell;

function fitShell(out: Shell, planet: Planet, anchor: Readonly<Vec3>, level: number): Shell {
  const fit = length(squash(unitAnchor, toOwnAxes(unitAnchor, planet, anchor), planet, level));
  out.equatorialRadius = (planet.equatorialRadius + level) * fit;
  out.polarRadius = (planet.polarRadius + level) * fit;
  return out;
}

/** Moves a point round the planet by turning its normal. It keeps its height, or takes the given one. */
function movePoint(point: Vec3, planet: Planet, rotation: Readonly<Quat>, height?: number): void {
  const presentHeight = heightAt(up, planet, point);
  positionAt(point, planet, normalize(up, rotate(up, up, rotation)), height ?? presentHeight);
}

/** Moves a pose round the planet. Its height and its tilt stay exactly, which a rigid rotation's would not. */
function movePose(pose: Pose, planet: Planet, rotation: Readonly<Quat>, height?: number): void {
  movePoint(pose.eye, planet, rotation, height);
  normalizeQuat(pose.rotation, multiply(pose.rotation, rotation, pose.rotation));
}

/**
 * Writes the shell's normal along a line of sight, which it overwrites. Towards the limb a pixel covers ever more ground,
 * so just short of it the place stops following that line, and coasts on round the back. More `caution` stops sooner.
 * Returns whether it is on the line.
 */
function normalAlong(
  out: Vec3,
  { origin, direction }: Ray,
  lens: Lens,
  planet: Planet,
  shell: Shell,
  caution: number,
): boolean {
  const radius = length(squash(origin, toOwnAxes(origin, planet, origin), shell, 0));
  normalize(origin, origin);
  normalize(direction, squash(direction, rotate(direction, direction, planet.inverseRotation), shell, 0));
  // A point above the eye is seen from below, which mirrors everything.
  const side = radius < 1 && !lens.orthographic ? -1 : 1;
  const descent = -side * dot(direction, origin);
  const sight = Math.atan2(length(flatten(direction, direction, origin)), descent);

  const outer = Math.max(radius, 1);
  const held = Math.min(sight, Math.asin(Math.cos(GRIP_NEAR + caution * GRIP_FAR * (1 - 1 / outer)) / outer));
  const angle = side * (Math.asin(radius * Math.sin(held)) - held) + Math.atan((sight - held) * Math.abs(radius - 1));
  scaleAndAdd(out, scale(out, origin, Math.cos(angle)), normalize(direction, direction), Math.sin(angle));
  rotate(out, normalize(out, squash(out, out, shell, 0)), planet.rotation);
  return held === sight;
}

/** Brings the place with this normal under the pointer. One round is exact on a sphere; flattening takes a few more. */
function hold(pose: Pose, { lens, x, y }: Step, planet: Planet, shell: Shell, grabbed: Readonly<Vec3>): void {
  const height = heightAt(up, planet, pose.eye);
  let share = 1;
  for (let round = 0, last = Infinity; round < 40; round++) {
    normalAlong(reachedNormal, rayThrough(ray, pose, lens, x, y), lens, planet, shell, 1);
    const error = distance(reachedNormal, grabbed);
    if (error < 2e-14) return;
    if (error > 0.8 * last) share /= 2;
    last = error;
    movePose(pose, planet, power(spin, arc(spin, reachedNormal, grabbed), share), height);
  }
}

/** Keeps what was under the pointer before a step of a drag under it. */
function drag(pose: Pose, step: Step, globe: Globe, shell: Shell, isSteep: boolean): void {
  const { lens, x, y, dx, dy } = step;
  const { planet } = globe;
  normalAlong(grabbedNormal, rayThrough(ray, pose, lens, x - dx, y - dy), lens, planet, shell, 1);
  hold(pose, step, planet, shell, grabbedNormal);
  // Ground that lifts the eye shifts the point. Holding it again at a slant would drive the eye on up the hill.
  for (let round = 0; isSteep && round < 12 && keepAbove(pose, globe); round++) {
    hold(pose, step, planet, shell, grabbedNormal);
  }
}

/** Writes the turn round the planet for a step of a throw. False near the limb, where the tangent is too long for that. */
function findThrow(out: Quat, pose: Pose, { lens, x, y, dx, dy }: Step, planet: Planet, shell: Shell): boolean {
  const part = PROBE / Math.sqrt(dx * dx + dy * dy);
  normalAlong(grabbedNormal, rayThrough(ray, pose, lens, x - dx * part, y - dy * part), lens, planet, shell, 4);
  const isOnSight = normalAlong(reachedNormal, rayThrough(ray, pose, lens, x, y), lens, planet, shell, 4);
  power(out, arc(out, reachedNormal, grabbedNormal), 1 / part);
  return isOnSight;
}

/** Writes the turn round the planet that moves things at some depth by the step. With `onward` -1, up the screen is back. */
function findTravel(
  out: Quat,
  pose: Pose,
  { dx, dy, lens }: Step,
  planet: Planet,
  depth: number,
  onward: number,
): void {
  const angle = (lens.orthographic ? pose.distance : depth) / planet.equatorialRadius / 2;
  cross(forward, normalAt(up, planet, pose.eye), rightOf(right, pose.rotation));
  scale(spinAxis, forward, -dx * (lens.right - lens.left));
  scaleAndAdd(spinAxis, spinAxis, right, onward * dy * (lens.top - lens.bottom));
  const amount = length(spinAxis);
  fromAxisAngle(out, normalize(spinAxis, spinAxis), angle * amount);
}

/** The depth of the ground ahead, as if it were level with that below the eye. */
function depthOfGround(pose: Pose, { ground }: Globe): number {
  const altitude = Math.max(ground.altitudeAt(up, pose.eye), 0);
  return altitude / Math.max(-dot(forwardOf(forward, pose.rotation), up), 0.25);
}

/** Moves round the planet at a constant height, with the grabbed point under the pointer. */
export function pan(pose: Pose, step: Step, globe: Globe): void {
  const { anchor, hit, lens, dx, dy, thrown } = step;
  const { planet } = globe;
  if (!(dx * dx + dy * dy)) return;
  const level = heightAt(up, planet, anchor);
  const above = heightAt(up, planet, pose.eye) - level;
  const range = distance(pose.eye, anchor);
  const isAtEyeLevel = hit && !lens.orthographic && Math.abs(above) <= EYE_LEVEL * range;
  const shell = hit && step.on === 'drag' && !isAtEyeLevel && fitShell(anchorShell, planet, anchor, level);
  if (shell && !thrown) return drag(pose, step, globe, shell, above > STEEP * range);

  if (!shell || !findThrow(spin, pose, step, planet, shell)) {
    const depth = isAtEyeLevel ? depthOf(pose, anchor) : depthOfGround(pose, globe);
    // From far away, a key at the pace of a drag would whirl the globe.
    const deepest = step.on === 'hold' ? planet.equatorialRadius : Infinity;
    findTravel(spin, pose, step, planet, Math.min(depth, deepest), isAtEyeLevel && above < 0 ? -1 : 1);
  }
  // The anchor goes along with a throw, so that every part of the throw is alike.
  if (thrown) movePoint(anchor, planet, spin);
  movePose(pose, planet, spin);
}
