import { dot, rotate, set } from '../../math/algebra.js';
import { check, checkNonNegative, checkPositive } from '../../model/checks.js';
import type { Hit } from '../../model/scene.js';
import type { Quat, Vec3 } from '../../model/types.js';
import type { GroundProber } from '../../scene/ground.js';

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
/** In eye heights: a step that is sure to get clear of a surface in such a model. */
export const CLEAR_OF_SURFACE: number = 10 * TOLERANCE;
/** In eye heights. A subject with a larger radius is a town or a landscape, and no single building. */
export const LARGEST_BUILDING = 100;

/** In metres. */
const HUMAN: WalkBody = {
  eyeHeight: 1.7,
  radius: 0.25,
  stepHeight: 0.3,
  maxSlope: Math.PI / 4,
  speed: 2,
  gravity: 9.81,
};

/** Checks the measures that are given, and takes the rest from a person of that eye height. */
export function completeBody(given: Partial<WalkBody>): Readonly<WalkBody> {
  const size = (given.eyeHeight ?? HUMAN.eyeHeight) / HUMAN.eyeHeight;
  const body = { ...HUMAN };
  for (const name of Object.keys(body) as (keyof WalkBody)[]) {
    const value = given[name] ?? HUMAN[name] * (name === 'maxSlope' ? 1 : size);
    body[name] = name === 'stepHeight' ? checkNonNegative(value, name) : checkPositive(value, name);
  }
  check(body.stepHeight < body.eyeHeight, 'stepHeight', 'below eyeHeight');
  check(body.maxSlope < Math.PI / 2, 'maxSlope', 'in radians, below π/2');
  return Object.freeze(body);
}

/** The head is a sphere about the eye. */
export function headRadiusOf({ radius }: WalkBody): number {
  return radius / 2;
}

/** Whether a surface is too steep to climb. */
export function isSteep({ normal }: Hit, up: Readonly<Vec3>, { maxSlope }: WalkBody): boolean {
  return Math.abs(dot(normal, up)) < Math.cos(maxSlope) - TOLERANCE;
}

/** The level direction at an angle anticlockwise from north, among the axes that a coordinate frame has given. */
export function bearing(out: Vec3, axes: Readonly<Quat>, angle: number): Vec3 {
  return rotate(out, set(out, -Math.sin(angle), Math.cos(angle), 0), axes);
}
