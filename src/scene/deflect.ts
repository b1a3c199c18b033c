import { add, copy, dot, flatten, length, lerp, normalize, rotate, scaleAndAdd, subtract } from '../math/algebra.js';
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
/** In radii: how far the ray straight ahead goes beyond the move. It finds a wall met within 30° of head on. */
const FRONT_REACH = 1.2;
/** In radii. A feeler finds a wall that the sphere meets head on, in case that wall ends short of the ray ahead. */
const FEELER_REACH = 2.1;
/** The edge of a wall is found to within a radius halved this many times. */
const EDGE_HALVINGS = 10;

const hit = createHit();
const edgeHit = createHit();
const end: Vec3 = [0, 0, 0];
const direction: Vec3 = [0, 0, 0];
const away: Vec3 = [0, 0, 0];
const trial: Vec3 = [0, 0, 0];
const offSurface: Vec3 = [0, 0, 0];
const between: Vec3 = [0, 0, 0];
const toPoint: Vec3 = [0, 0, 0];
const moveAxes: Quat = [0, 0, 0, 1];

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
  // How much of a push along `away` goes along the normal. A level push cannot get off a floor or a ceiling.
  const leverage = dot(up ? flatten(away, normal, up) : copy(away, normal), normal);
  if (!(excess > 0 && leverage > 1e-6)) return false;
  scaleAndAdd(move, move, away, side * (excess / leverage + SKIN * radius));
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
  const levelAbout = level ? up : undefined;
  add(end, from, move);
  if (canSweep(node)) {
    return sweep(hit, node, from, end, radius, prober.intersectionMask) && keepOff(move, from, radius, hit, levelAbout);
  }

  const reach = length(move) + FRONT_REACH * radius;
  if (cast(hit, prober, from, normalize(direction, move), reach) && keepOff(move, from, radius, hit, levelAbout))
    return true;
  look(moveAxes, direction, up);
  for (let i = 0; i < feelers; i++) {
    if (!cast(hit, prober, end, rotate(direction, FEELERS[i]!, moveAxes), FEELER_REACH * radius)) continue;
    if (!keepOff(copy(trial, move), from, radius, hit, levelAbout)) continue;
    moveToEdge(hit, prober, from);
    if (keepOff(move, from, radius, hit, levelAbout)) return true;
  }
  return false;
}

/**
 * A ray finds a plane, but the surface may end before that plane's nearest point to `center`, as a wall does at a door.
 * If so, the hit becomes the contact of a sphere with that edge.
 */
function moveToEdge({ point, normal }: Hit, prober: Prober, center: Readonly<Vec3>): void {
  scaleAndAdd(offSurface, center, normal, dot(subtract(offSurface, point, center), normal));
  if (hasSurfaceAt(offSurface, prober, center)) return;
  for (let i = 0; i < EDGE_HALVINGS; i++) {
    lerp(between, point, offSurface, 0.5);
    copy(hasSurfaceAt(between, prober, center) ? point : offSurface, between);
  }
  normalize(normal, subtract(normal, center, point));
}

/** Whether a ray meets anything on its way to a point, or just beyond it. */
function hasSurfaceAt(point: Readonly<Vec3>, prober: Prober, origin: Readonly<Vec3>): boolean {
  return cast(edgeHit, prober, origin, subtract(toPoint, point, origin), 1.01);
}
