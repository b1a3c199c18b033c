import { distance, dot, scale, scaleAndAdd } from '../math/algebra.js';
import { forwardOf, rightOf, upOf } from '../math/rotation.js';
import type { Pose, Quat, Vec3 } from '../model/types.js';
import { SKIN } from '../scene/deflect.js';
import { cast, createHit } from '../scene/rays.js';
import { nearestIn } from '../scene/volume.js';
import type { Collider } from './Collider.js';

/** In clearances: the most that the eye stops short of a wall that it sees at a slant. */
const MOST_SETBACK = 4;
/** The subject is taken to reach this many times as far as it has been seen to, plus a share of the distance. */
const SUBJECT_MARGIN = 2.5;
const SUBJECT_SHARE = 1 / 8;
/** Of the distance that is wanted. What is narrower than this, across or upwards, may pass in front of the center. */
const THIN = 1 / 8;
/** Behind this many surfaces of thin things in a row, the center counts as hidden all the same. */
const MOST_SURFACES = 8;

const hit = createHit();
const forward: Vec3 = [0, 0, 0];
const back: Vec3 = [0, 0, 0];
const side: Vec3 = [0, 0, 0];
const start: Vec3 = [0, 0, 0];
const beside: Vec3 = [0, 0, 0];
const nearest: Vec3 = [0, 0, 0];

/** Tells what stands between an orbit's center and its eye: the subject itself, something thin, or a wall. */
export class Sightline {
  /** Set once the center is carried. The subject then goes along with it, and what it passes is no part of it. */
  carried = false;

  readonly #collider: Collider;
  readonly #subjectRadius: number | undefined;
  /** How far from the center the subject has been seen to reach. */
  #extent = 0;
  /** If the center lies on a surface, its normal on the eye's side. Else zero. */
  readonly #facing: Vec3 = [0, 0, 0];

  constructor(collider: Collider, subjectRadius: number | undefined) {
    this.#collider = collider;
    this.#subjectRadius = subjectRadius;
  }

  /** Surfaces within this distance of the center are what is looked at, and no wall. */
  subjectRadius(pose: Pose, center: Readonly<Vec3>, wanted: number): number {
    const { world, clearance } = this.#collider;
    if (this.carried) return this.#subjectRadius ?? SUBJECT_MARGIN * this.#extent;
    const bound = world.subject;
    const isInside = bound && distance(center, nearestIn(nearest, bound, center)) <= clearance;
    const fromOutside = isInside && bound === world.bound && distance(pose.eye, bound.center) > bound.radius;
    const goesRoundTheBack = dot(forwardOf(forward, pose.rotation), this.#facing) > 0;
    const judged = SUBJECT_MARGIN * this.#extent + SUBJECT_SHARE * wanted;
    return this.#subjectRadius ?? (fromOutside || goesRoundTheBack ? Infinity : judged);
  }

  /** Looks from the eye to the center, and takes what hides it for the subject if it lies within `subjectRadius`. */
  learnSubject(pose: Pose, subjectRadius: number, sameSubject: boolean): void {
    const collider = this.#collider;
    const reach = pose.distance + 2 * collider.clearance;
    const found = cast(hit, collider, pose.eye, forwardOf(forward, pose.rotation), reach);
    const extent = pose.distance - (found ? distance(pose.eye, hit.point) : reach);
    if (Math.abs(extent) < collider.clearance) scale(this.#facing, hit.normal, -dot(hit.normal, forward));
    else if (!sameSubject) this.#facing.fill(0);
    if (extent <= subjectRadius) this.#extent = Math.max(extent, sameSubject ? this.#extent : 0);
  }

  /**
   * How far from the center an eye with this rotation can be, up to `wanted`. What is within `subjectRadius` is no
   * wall, and nor is a thin thing in front of an eye at `present`. A thin thing behind the eye is, as it bars the way.
   */
  findRoom(
    rotation: Readonly<Quat>,
    center: Readonly<Vec3>,
    subjectRadius: number,
    present: number,
    wanted: number,
  ): number {
    const collider = this.#collider;
    const clearance = collider.clearance * (1 + SKIN);
    scale(back, forwardOf(back, rotation), -1);
    const width = THIN * wanted;
    let room = wanted;
    /** The room in front of the thin thing that the line has gone into and not come out of, or NaN. */
    let beforeThin = NaN;
    for (let from = subjectRadius, count = 0; from < wanted; count++) {
      scaleAndAdd(start, center, back, from);
      if (!cast(hit, collider, start, back, wanted - from + MOST_SETBACK * clearance)) break;
      const depth = distance(center, hit.point);
      const setback = clearance * Math.min(MOST_SETBACK, 1 / Math.abs(dot(back, hit.normal)));
      const before = Math.max(subjectRadius, clearance / 2, Math.min(wanted, depth - setback));
      if (!(count < MOST_SURFACES && depth < present && this.#isThin(rotation, center, from, depth, width))) {
        room = before;
        break;
      }
      beforeThin = Number.isNaN(beforeThin) ? before : NaN;
      from = depth + SKIN * clearance;
    }
    // A sheet has one face and no inside. A post has an inside, where the eye must not end.
    scaleAndAdd(start, center, back, room);
    const isShut = (reach: number): boolean => cast(hit, collider, start, rightOf(side, rotation), reach);
    return beforeThin < room && isShut(2 * width) && isShut(-2 * width) ? beforeThin : room;
  }

  /** Whether the center can be seen past both sides of what is `depth` behind it, or over and under it. */
  #isThin(rotation: Readonly<Quat>, center: Readonly<Vec3>, from: number, depth: number, width: number): boolean {
    for (let pair = 0; pair < 2; pair++) {
      if (pair) upOf(side, rotation);
      else rightOf(side, rotation);
      let clearSides = 0;
      for (let sign = -1; sign <= 1; sign += 2) {
        scaleAndAdd(beside, scale(beside, forwardOf(beside, rotation), -1), side, (sign * width) / depth);
        scaleAndAdd(start, center, beside, from);
        if (cast(hit, this.#collider, start, beside, depth - from + 2 * width)) break;
        clearSides++;
      }
      if (clearSides === 2) return true;
    }
    return false;
  }
}
