import { add, copy, dot, flatten, length, normalize, rotate, scaleAndAdd, subtract } from '../math/algebra.js';
import { look } from '../math/rotation.js';
import type { Hit } from '../model/scene.js';
import type { Quat, Vec3 } from '../model/types.js';
import { cast, createHit, type Prober } from './rays.js';
import { canSweep, sweep } from './sweep.js';

/** In radii. A sphere is left this far off a surface, so that rounding does not make it touch again. */
export const SKIN = 1e-4;

/** The rays that stand in for a sphere that moves along -Z: they lean 60° left, right, up and down. */
const FEELERS: readonly Vec3[] = [
  [-0.866, 0, -0.5],
  [0.866, 0, -0.5],
  [0, 0.866, -0.5],
  [0, -0.866, -0.5],
];
/** In radii. An upright wall that a sphere touches is within 30° of a feeler, and so within this reach. */
const FEELER_REACH = 1.2;

const hit = createHit();
const end: Vec3 = [0, 0, 0];
const way: Vec3 = [0, 0, 0];
const away: Vec3 = [0, 0, 0];
const aim: Quat = [0, 0, 0, 1];

/**
 * Takes from `move` whatever would bring it within `radius` of a surface's plane, and says whether there was any.
 * With `up`, a level move stays level.
 */
export function keepOff(
  move: Vec3,
  from: Readonly<Vec3>,
  radius: number,
  { point, normal }: Hit,
  up?: Readonly<Vec3>,
): boolean {
  const gap = dot(subtract(away, from, point), normal);
  const side = gap < 0 ? -1 : 1;
  const excess = -side * dot(move, normal) - Math.max(0, side * gap - radius);
  const grip = dot(up ? flatten(away, normal, up) : copy(away, normal), normal);
  if (!(excess > 0 && grip > 1e-6)) return false;
  scaleAndAdd(move, move, away, side * (excess / grip + SKIN * radius));
  return true;
}

/**
 * Turns a sphere's move along the first surface that it meets, and says whether it met one. The new move may meet
 * another. A `level` move stays level; `feelers` is 4, or 2 where only what lies to the sides matters.
 */
export function deflect(
  move: Vec3,
  prober: Prober,
  from: Readonly<Vec3>,
  radius: number,
  up: Readonly<Vec3>,
  level: boolean,
  feelers = 4,
): boolean {
  const { node } = prober;
  const plane = level ? up : undefined;
  add(end, from, move);
  if (canSweep(node)) {
    return sweep(hit, node, from, end, radius, prober.intersectionMask) && keepOff(move, from, radius, hit, plane);
  }

  const reach = FEELER_REACH * radius;
  if (cast(hit, prober, from, normalize(way, move), length(move) + reach) && keepOff(move, from, radius, hit, plane)) {
    return true;
  }
  look(aim, way, up);
  for (let i = 0; i < feelers; i++) {
    if (cast(hit, prober, end, rotate(way, FEELERS[i]!, aim), reach) && keepOff(move, from, radius, hit, plane)) {
      return true;
    }
  }
  return false;
}
