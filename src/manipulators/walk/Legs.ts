import {
  add,
  copy,
  distance,
  dot,
  flatten,
  length,
  normalize,
  rotate,
  scale,
  scaleAndAdd,
  subtract,
  Z_AXIS,
} from '../../math/algebra.js';
import type { Quat, Vec3 } from '../../model/types.js';
import { keepOff } from '../../scene/deflect.js';
import { dropTo } from '../../scene/ground.js';
import { cast, createHit } from '../../scene/rays.js';
import { CLEAR_OF_SURFACE, headRadiusOf, isSteep, TOLERANCE, type Walker } from './body.js';
import { Stance } from './Stance.js';
import { deflectTorso } from './torso.js';

/** In eye heights. A longer move is cut into strides, so that the ground is felt on every tread. */
const STRIDE = 1 / 12;
/** Of one move. What is left after this many strides is dropped, so that no input can hang a frame. */
const MOST_STRIDES = 1000;
/** Per second: the natural frequency of the critically damped spring that carries the eye. */
const STIFFNESS = 12;
/** In eye heights: the most that the eye lags on a climb. */
const DEEPEST_CROUCH = 1 / 3;
/** The least share of a fall that a constraint must take back for the walker to stand on it, not slide down it. */
const LEAST_SUPPORT = 1e-3;
/** A stride that still meets something after this many deflections is in a corner. */
const MOST_DEFLECTIONS = 4;
/** A stride that keeps less than this share of its way forward has met a wall head on. */
const LEAST_SLIDE = 1e-3;

const hit = createHit();
const wanted: Vec3 = [0, 0, 0];
const move: Vec3 = [0, 0, 0];
const offset: Vec3 = [0, 0, 0];
const shin: Vec3 = [0, 0, 0];
const direction: Vec3 = [0, 0, 0];
const surfaced: Vec3 = [0, 0, 0];

/**
 * Carries an eye over the ground. Below the torso there is only a shin, which is a ray at step height. So steps pass
 * beneath the body, and a spring evens them out.
 */
export class Legs {
  /** Whether the eye has yet to reach its height. */
  settling = false;

  readonly #walker: Walker;
  /** Where the present step began, and the axes there. */
  readonly #origin: Vec3 = [NaN, NaN, NaN];
  readonly #axes: Quat = [0, 0, 0, 1];
  readonly #up: Vec3 = [0, 0, 1];
  #stance = new Stance();
  /** The stance that is being tried. */
  #next = new Stance();
  /** Upwards, per second. */
  #velocity = 0;
  /** Whether the last step went anywhere but up or down. */
  #walked = false;

  constructor(walker: Walker) {
    this.#walker = walker;
  }

  /** Where the eye was last left. */
  get stance(): Stance {
    return this.#stance;
  }

  /** How far the eye is above its standing height, or Infinity with no ground beneath. */
  get excess(): number {
    return this.#stance.drop - this.#walker.body.eyeHeight;
  }

  /** Whether the eye is on its way down from more than its own height. */
  get falling(): boolean {
    return this.#velocity < 0 && this.excess > this.#walker.body.eyeHeight;
  }

  /** Puts the eye somewhere, at rest unless that is where it was. */
  place(eye: Readonly<Vec3>): void {
    const { eyeHeight, radius } = this.#walker.body;
    const isNear = distance(eye, this.#stance.eye) < radius / 8;
    if (!isNear) this.#velocity = 0;
    this.#standAt(eye, isNear ? this.#stance.drop : eyeHeight);
  }

  /** Goes with the ground to another place, in mid-stride or mid-fall, and finds that ground again. */
  shift(eye: Readonly<Vec3>): void {
    this.#standAt(eye, this.#stance.drop);
  }

  /** Stands on top of the ground that the eye is buried under. */
  surface(): void {
    const { eye, burial } = this.#stance;
    this.#halt();
    this.place(scaleAndAdd(surfaced, eye, this.#up, burial + this.#walker.body.eyeHeight));
  }

  /** Leaves an edge that bears the foot for the ground straight beneath the eye, if that is at most a step lower. */
  stepDown(): void {
    const { eyeHeight, stepHeight } = this.#walker.body;
    const { eye, drop } = this.#stance;
    const straightDrop = dropTo(hit, this.#walker, eye, this.#up);
    const step = straightDrop - drop;
    if (step > TOLERANCE * eyeHeight && step <= stepHeight + TOLERANCE * eyeHeight) this.#standAt(eye, straightDrop);
  }

  /** Walks from `origin` towards `eye`, lets gravity act for `dt` seconds, and writes where that ends into `eye`. */
  walk(eye: Vec3, origin: Readonly<Vec3>, dt: number): void {
    if (distance(origin, this.#stance.eye) !== 0) this.#yieldToConstraint(origin);
    copy(this.#origin, origin);
    this.#walked = distance(eye, origin) > 0;
    const springs = dt > 0 && this.settling;
    if (!this.#walked && !springs) return;

    this.#findAxes(origin);
    flatten(wanted, subtract(wanted, eye, origin), this.#up);
    const strides = Math.ceil(length(wanted) / (STRIDE * this.#walker.body.eyeHeight));
    scale(wanted, wanted, 1 / strides);
    for (let i = 0; i < Math.min(strides, MOST_STRIDES); i++) {
      if (!this.#stride(wanted, strides > 1)) break;
    }
    if (springs) this.#spring(dt);
    copy(eye, this.#stance.eye);
  }

  /** A constraint has moved the eye since the last step. If it held back a fall or a climb, it counts as ground. */
  #yieldToConstraint(eye: Readonly<Vec3>): void {
    this.#findAxes(eye);
    const intendedRise = dot(subtract(offset, this.#stance.eye, this.#origin), this.#up);
    const refusedRise = dot(subtract(offset, this.#stance.eye, eye), this.#up);
    this.place(eye);
    if (refusedRise / intendedRise > LEAST_SUPPORT && !this.#walked) this.#halt();
  }

  #standAt(eye: Readonly<Vec3>, expectedDrop: number): void {
    this.#findAxes(copy(this.#stance.eye, eye));
    this.#stance.findGround(this.#walker, this.#axes, expectedDrop);
    this.#startSettling();
  }

  #findAxes(position: Readonly<Vec3>): void {
    this.#walker.coordinateFrame(this.#axes, position);
    rotate(this.#up, Z_AXIS, this.#axes);
  }

  #startSettling(): void {
    const error = Math.abs(this.excess);
    if (error < Infinity && error > (TOLERANCE / 10) * this.#walker.body.eyeHeight) this.settling = true;
  }

  #halt(): void {
    this.#velocity = 0;
    this.settling = false;
  }

  /** Takes one stride, sliding along whatever is in the way. In a `leap` of many strides, the eye does not lag. */
  #stride(stride: Readonly<Vec3>, leap: boolean): boolean {
    const { eyeHeight, stepHeight, maxSlope } = this.#walker.body;
    const highestRise = Math.max(stepHeight, length(stride) * Math.tan(maxSlope)) + TOLERANCE * eyeHeight;
    if (!this.#findNextStance(stride, highestRise)) return false;

    const next = this.#next;
    const excess = next.drop - eyeHeight;
    const overdueRise = -excess - DEEPEST_CROUCH * eyeHeight;
    if (leap && excess <= highestRise) this.#lift(next, -excess);
    else if (overdueRise > 0) this.#lift(next, overdueRise);
    if (!this.#takeNextStance()) return false;
    this.#startSettling();
    return true;
  }

  /** Deflects a stride until nothing is in its way, and says whether any of it is left. */
  #findNextStance(stride: Readonly<Vec3>, highestRise: number): boolean {
    const walker = this.#walker;
    const { eyeHeight, stepHeight } = walker.body;
    const stance = this.#stance;
    const next = this.#next;
    const eyeAboveFeet = Math.min(stance.drop, eyeHeight);
    copy(move, stride);
    for (let count = 0; count <= MOST_DEFLECTIONS; count++) {
      if (dot(move, stride) < LEAST_SLIDE * dot(stride, stride)) return false;
      if (deflectTorso(move, walker, stance, this.#up)) continue;
      if (this.#deflectShin(move, eyeAboveFeet - stepHeight - TOLERANCE * eyeHeight, stepHeight)) continue;
      add(next.eye, stance.eye, move);
      next.findGround(walker, this.#axes, stance.drop);
      if (next.drop >= eyeAboveFeet - highestRise) return true;
      // Something thin, such as a seat, has slipped between the body's parts. Its edge is just under its top.
      if (!this.#deflectShin(move, next.drop + CLEAR_OF_SURFACE * eyeHeight, 0)) return false;
    }
    return false;
  }

  /**
   * Casts a ray ahead, `depth` below the eye, and turns a move along anything steep that it meets. The move stops where
   * that surface's plane is `toFoot` further down, which is at a riser or the foot of a bank.
   */
  #deflectShin(move: Vec3, depth: number, toFoot: number): boolean {
    const walker = this.#walker;
    const { body } = walker;
    const { eye, uphill } = this.#stance;
    const up = this.#up;
    scaleAndAdd(shin, eye, up, -depth);
    normalize(direction, dot(uphill, move) > 0 ? uphill : move);
    return (
      cast(hit, walker, shin, direction, length(move) + body.radius + toFoot / Math.tan(body.maxSlope)) &&
      isSteep(hit, up, body) &&
      keepOff(move, shin, body.radius / 8 + toFoot * Math.abs(dot(hit.normal, up)), hit, up)
    );
  }

  /** One spring serves stairs, falls and landings, since it never pulls down harder than gravity. */
  #spring(dt: number): void {
    const { eyeHeight, gravity } = this.#walker.body;
    const excess = this.excess < Infinity ? this.excess : 0;
    const sprung = (this.#velocity - STIFFNESS ** 2 * excess * dt) / (1 + STIFFNESS * dt) ** 2;
    this.#velocity = Math.max(sprung, this.#velocity - gravity * dt);
    const arrives = Math.abs(excess) + Math.abs(this.#velocity) / STIFFNESS < 2 * TOLERANCE * eyeHeight;

    this.#next.copy(this.#stance);
    const hadRoom = this.#lift(this.#next, arrives ? -excess : this.#velocity * dt);
    if (!this.#takeNextStance() || !hadRoom || arrives) this.#halt();
  }

  /** Moves an eye up or down as far as the head has room, and says whether that was all the way. */
  #lift(stance: Stance, rise: number): boolean {
    const { eye } = stance;
    // A head that rested against a ceiling would drag on it.
    const head = 1.02 * headRadiusOf(this.#walker.body);
    let room = stance.drop;
    if (rise > 0) room = cast(hit, this.#walker, eye, this.#up, rise + head) ? distance(eye, hit.point) : Infinity;
    const allowed = Math.sign(rise) * Math.min(Math.abs(rise), Math.max(0, room - head));
    scaleAndAdd(eye, eye, this.#up, allowed);
    stance.drop += allowed;
    return allowed === rise;
  }

  /** Takes the stance that was tried, unless the straight line to it from where the step began crosses a surface. */
  #takeNextStance(): boolean {
    const next = this.#next;
    const origin = this.#origin;
    const reach = length(subtract(direction, next.eye, origin)) + this.#walker.body.radius / 16;
    if (cast(hit, this.#walker, origin, normalize(direction, direction), reach)) return false;
    this.#next = this.#stance;
    this.#stance = next;
    return true;
  }
}
