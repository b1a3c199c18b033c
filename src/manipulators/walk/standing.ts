import { copy, distance, dot, rotate, scaleAndAdd, set } from '../../math/algebra.js';
import { upAt } from '../../math/coordinateFrame.js';
import { forwardOf } from '../../math/rotation.js';
import type { Hit } from '../../model/scene.js';
import type { Pose, Quat, Vec3 } from '../../model/types.js';
import { dropTo, plumb, type GroundProber } from '../../scene/ground.js';
import { cast, createHit, reachFrom } from '../../scene/rays.js';
import type { HomePosition } from '../../view/home.js';

/** The measures of a walker, in scene units, seconds and radians. Lengths that are not given follow `eyeHeight`. */
export interface WalkBody {
  /** From the ground to the eye: 1.7 by default. */
  eyeHeight: number;
  /** How far the body keeps from walls: 0.25 by default. The head needs half as much room, above the eye too. */
  radius: number;
  /** The highest step that it climbs: 0.3 by default. */
  stepHeight: number;
  /** The steepest slope that it climbs: 45° by default. */
  maxSlope: number;
  /** Per second: 2 by default. */
  speed: number;
  /** Per second squared: 9.81 by default. */
  gravity: number;
}

/** A body in a scene. */
export interface Walker extends GroundProber {
  readonly body: Readonly<WalkBody>;
}

/** In eye heights, and in cosines: how far a float32 model may be from the figure that it was drawn to. */
export const TOLERANCE = 1e-4;
/** In eye heights. From higher up, what a camera looks at matters more than what lies under it. */
const OVERVIEW = 10;
/** How many places are tried for a home. */
const HOME_SAMPLES = 48;
const GOLDEN_ANGLE = 2.4;

const hit = createHit();
const way: Vec3 = [0, 0, 0];
const axes: Quat = [0, 0, 0, 1];

export function isSteep({ normal }: Hit, up: Readonly<Vec3>, { maxSlope }: WalkBody): boolean {
  return Math.abs(dot(normal, up)) < Math.cos(maxSlope) - TOLERANCE;
}

/** The level direction at an angle anticlockwise from north. */
export function bearing(out: Vec3, frame: Readonly<Quat>, angle: number): Vec3 {
  return rotate(out, set(out, -Math.sin(angle), Math.cos(angle), 0), frame);
}

/** Where the eye would be on each floor under a point that has room to stand, from the top down. */
function standingsUnder(walker: Walker, point: Readonly<Vec3>): Vec3[] {
  const { body } = walker;
  const up = upAt([0, 0, 0], walker.coordinateFrame, point);
  const from = copy([0, 0, 0], point);
  const eyes: Vec3[] = [];
  const clear = 10 * TOLERANCE * body.eyeHeight;
  let above = plumb(hit, walker, from, up, 1);
  for (let layer = 0; layer < 200; layer++) {
    const drop = dropTo(hit, walker, from, up);
    if (drop === Infinity) break;
    if (above + drop > body.eyeHeight + body.radius / 2 && !isSteep(hit, up, body)) {
      eyes.push(scaleAndAdd([0, 0, 0], hit.point, up, body.eyeHeight));
    }
    scaleAndAdd(from, hit.point, up, -clear);
    above = clear;
  }
  return eyes;
}

/** Where a camera that arrives should stand: on the floor under it, or else just short of what it looks at. */
export function findLanding(walker: Walker, { eye, rotation }: Pose): Vec3 | undefined {
  const { eyeHeight } = walker.body;
  const under = standingsUnder(walker, eye)[0];
  if (under && distance(under, eye) < OVERVIEW * eyeHeight) return under;
  if (!cast(hit, walker, eye, forwardOf(way, rotation), reachFrom(walker, eye))) return under;
  const short = scaleAndAdd([0, 0, 0], hit.point, way, -Math.min(eyeHeight, distance(eye, hit.point)));
  return standingsUnder(walker, short)[0] ?? under;
}

/**
 * Stands on a low floor near the middle of the scene, clear of walls, and faces the farthest thing in sight.
 * Open ground beats a floor under cover, which may be the inside of a solid; that in turn beats a roof.
 */
export function standingHome(walker: Walker): HomePosition | null {
  const { bound, body, coordinateFrame } = walker;
  if (!bound) return null;
  const { center, radius } = bound;
  const up = upAt([0, 0, 0], coordinateFrame, center);
  coordinateFrame(axes, center);
  const places = Array.from({ length: HOME_SAMPLES }, (_, sample) => {
    const out = (radius * sample) / HOME_SAMPLES;
    const sky = scaleAndAdd([0, 0, 0], center, bearing(way, axes, sample * GOLDEN_ANGLE), out);
    scaleAndAdd(sky, sky, up, radius + body.eyeHeight);
    return standingsUnder(walker, sky).map((eye, i, all) => ({ eye, out, level: dot(eye, up), last: !all[i + 1] }));
  }).flat();
  const top = Math.max(...places.map(({ level }) => level));
  // Where most of the scene has one bottom, as a slab of ground has, what lies over that need not be a roof.
  const bottoms = places.flatMap(({ level, last }) => (last ? level : []));
  const lowest = Math.min(...bottoms);
  const based = 2 * bottoms.filter((level) => level < lowest + body.eyeHeight).length > bottoms.length;

  let home: HomePosition | null = null;
  let least = Infinity;
  for (const { eye, out, level, last } of places) {
    coordinateFrame(axes, eye);
    upAt(up, coordinateFrame, eye);
    const covered = plumb(hit, walker, eye, up, 1) < Infinity;
    let cost = out / 10 + (covered ? (level + top) / 2 : last || based ? level : top);
    if (cost >= least) continue;
    const sights = [0, 1, 2, 3, 4, 5, 6, 7].map((eighth) => {
      const seen = cast(hit, walker, eye, bearing(way, axes, (eighth * Math.PI) / 4), 2 * radius);
      const depth = seen ? distance(eye, hit.point) : 0;
      if (seen && depth < 2 * body.radius) cost += body.eyeHeight / 8;
      return depth;
    });
    if (cost >= least) continue;
    least = cost;
    const farthest = Math.max(...sights);
    bearing(way, axes, (sights.findIndex((depth) => depth >= 0.99 * farthest) * Math.PI) / 4);
    home = { eye, center: scaleAndAdd([0, 0, 0], eye, way, farthest || body.eyeHeight), up: [...up] };
  }
  return home;
}
