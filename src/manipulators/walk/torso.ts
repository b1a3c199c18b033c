import { dot, flatten, normalize, rotate, scale, scaleAndAdd, subtract, Z_AXIS } from '../../math/algebra.js';
import type { Hit } from '../../model/scene.js';
import type { Quat, Vec3 } from '../../model/types.js';
import { deflect } from '../../scene/deflect.js';
import { cast, createHit, isUsableHit } from '../../scene/rays.js';
import { canSweep, sweep } from '../../scene/sweep.js';
import { bearing, headRadiusOf, isSteep, type WalkBody, type Walker } from './body.js';
import type { Stance } from './Stance.js';

// The parts of a walker that meet walls: a head, a chest and a waist, each a sphere.

const CHEST = 0;
const WAIST = 1;
const HEAD = 2;

const wall = createHit();
const axes: Quat = [0, 0, 0, 1];
const vertical: Vec3 = [0, 0, 0];
const center: Vec3 = [0, 0, 0];
const outward: Vec3 = [0, 0, 0];
const nudged: Vec3 = [0, 0, 0];
const offset: Vec3 = [0, 0, 0];

/** From the ground to the center of the waist, which passes over the highest step. */
export function waistHeightOf({ eyeHeight, radius, stepHeight }: WalkBody): number {
  return Math.max(stepHeight + radius, Math.min(stepHeight + 2 * radius, (stepHeight + eyeHeight) / 2));
}

/** Writes the center of a part's sphere, and gives its radius. */
function sphereOf(out: Vec3, part: number, body: WalkBody, { eye, drop }: Stance, up: Readonly<Vec3>): number {
  const eyeAboveFeet = Math.min(drop, body.eyeHeight);
  const waist = waistHeightOf(body);
  let height = eyeAboveFeet;
  if (part === WAIST) height = waist;
  if (part === CHEST) height = Math.max(waist, eyeAboveFeet - 1.5 * body.radius);
  scaleAndAdd(out, eye, up, height - eyeAboveFeet);
  return part === HEAD ? headRadiusOf(body) : body.radius;
}

/** Turns a level move along the first surface that the torso meets, and says whether it met one. */
export function deflectTorso(move: Vec3, walker: Walker, stance: Stance, up: Readonly<Vec3>): boolean {
  for (let part = CHEST; part <= HEAD; part++) {
    const radius = sphereOf(center, part, walker.body, stance, up);
    if (deflect(move, walker, center, radius, up, true, part === HEAD ? 4 : 2)) return true;
  }
  return false;
}

/** How deep the torso is in a wall, or 0. `wayOut` gets the level direction that leads out of the deepest. */
export function findOverlap(wayOut: Vec3, walker: Walker, stance: Stance): number {
  walker.coordinateFrame(axes, stance.eye);
  const up = rotate(vertical, Z_AXIS, axes);
  // Of three nudges, at least one takes a sphere deeper into any wall. Rays need more directions to find them all.
  const directions = canSweep(walker.node) ? 3 : 8;
  let deepest = 0;
  for (let part = CHEST; part <= HEAD; part++) {
    const radius = sphereOf(center, part, walker.body, stance, up);
    for (let i = 0; i < directions; i++) {
      bearing(outward, axes, (2 * Math.PI * i) / directions);
      if (!touches(wall, walker, center, radius, outward) || !isSteep(wall, up, walker.body)) continue;
      const gap = dot(subtract(offset, center, wall.point), wall.normal);
      if (radius - Math.abs(gap) <= deepest) continue;
      deepest = radius - Math.abs(gap);
      normalize(wayOut, scale(wayOut, flatten(wayOut, wall.normal, up), gap));
    }
  }
  return deepest;
}

/** Finds a surface that a sphere touches on one side. */
function touches(out: Hit, walker: Walker, center: Readonly<Vec3>, radius: number, side: Readonly<Vec3>): boolean {
  const { node, intersectionMask } = walker;
  if (!canSweep(node)) return cast(out, walker, center, side, 1.1 * radius);
  scaleAndAdd(nudged, center, side, radius / 100);
  return isUsableHit(out, sweep(out, node, center, nudged, radius, intersectionMask));
}
