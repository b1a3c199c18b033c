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
import { deflect, keepOff } from '../../scene/deflect.js';
import { dropTo, plumb } from '../../scene/ground.js';
import { cast, createHit } from '../../scene/rays.js';
import { bearing, isSteep, TOLERANCE, type Walker } from './standing.js';

/** In eye heights. A longer move is cut into strides, so that the ground is felt on every tread. */
const STRIDE = 1 / 12;
/** Of one move. What is left after this many strides is dropped, so that no input can hang a frame. */
const MOST_STRIDES = 1000;
/** Per second: the natural frequency of the critically damped spring that carries the eye. */
const STIFFNESS = 12;
/** In eye heights: the most that the eye lags on a climb. */
const DEEPEST_CROUCH = 1 / 3;
/** In radii: how far past an edge the ground still bears the body. */
const FOOT = 0.7;
/** The least share of a fall that a constraint must take back for the walker to stand on it, not slide down it. */
const LEAST_SUPPORT = 1e-3;
/** A move that still meets something after this many deflections is in a corner. */
const DEFLECTIONS = 4;

const hit = createHit();
const axes: Quat = [0, 0, 0, 1];
const up: Vec3 = [0, 0, 0];
const wish: Vec3 = [0, 0, 0];
const move: Vec3 = [0, 0, 0];
const part: Vec3 = [0, 0, 0];
const way: Vec3 = [0, 0, 0];

/** Where an eye is, and what lies under it. */
class Stance {
  readonly eye: Vec3 = [NaN, NaN, NaN];
  /** From the eye to the ground, or Infinity. */
  drop = Infinity;
  /** With no ground beneath, from the eye up to whatever is overhead. Else Infinity. */
  depth = Infinity;
  /** The level way up the ground if it is too steep, else zero. */
  readonly uphill: Vec3 = [0, 0, 0];
}

/**
 * Carries an eye over the ground. The body is a head, a chest and a waist, which are spheres, and a shin, which is a
 * ray at step height. Nothing lower touches the scene, so steps pass beneath, and a spring evens them out.
 */
export class Legs {
  /** Whether the eye has yet to reach its height. */
  restless = false;

  readonly #walker: Walker;
  readonly #origin: Vec3 = [NaN, NaN, NaN];
  #stance = new Stance();
  #next = new Stance();
  /** Upwards, per second. */
  #velocity = 0;
  /** Whether the last step went anywhere but up or down. */
  #walked = false;

  constructor(walker: Walker) {
    this.#walker = walker;
  }

  /** Where the eye was last left. */
  get eye(): Readonly<Vec3> {
    return this.#stance.eye;
  }

  /** How far the eye is above its standing height, or Infinity with no ground beneath. */
  get excess(): number {
    return this.#stance.drop - this.#walker.body.eyeHeight;
  }

  /** Puts the eye somewhere, and feels for the ground. */
  place(eye: Readonly<Vec3>): void {
    const stance = this.#stance;
    const { eyeHeight, radius } = this.#walker.body;
    const near = distance(eye, stance.eye) < radius / 8;
    if (!near) this.#velocity = 0;
    this.#orient(copy(stance.eye, eye));
    this.#feel(stance, near ? stance.drop : eyeHeight);
    this.#wake();
  }

  /** Feels a scene that has changed. True if the ground has closed over the eye, which then stands on top of it. */
  resurface(eye: Readonly<Vec3>): boolean {
    const wasOpen = this.#stance.depth === Infinity;
    this.place(eye);
    const { depth } = this.#stance;
    if (!wasOpen || depth === Infinity) return false;
    this.#halt();
    this.place(scaleAndAdd(move, eye, up, depth + this.#walker.body.eyeHeight));
    return true;
  }

  /** Walks from `origin` towards `eye`, lets gravity act for `dt` seconds, and writes where that ends into `eye`. */
  carry(eye: Vec3, origin: Readonly<Vec3>, dt: number): void {
    if (distance(origin, this.eye) !== 0) {
      // A constraint has moved the eye. One that held it back from a fall or a climb bears it, as ground would.
      this.#orient(origin);
      const intended = dot(subtract(move, this.eye, this.#origin), up);
      const heldBack = dot(subtract(move, this.eye, origin), up) / intended > LEAST_SUPPORT;
      this.place(origin);
      if (heldBack && !this.#walked) this.#halt();
    }
    const walks = distance(eye, copy(this.#origin, origin)) > 0;
    this.#walked = walks;
    const sways = dt > 0 && this.restless;
    if (!walks && !sways) return;

    this.#orient(origin);
    const far = length(flatten(wish, subtract(wish, eye, origin), up));
    const strides = Math.ceil(far / (STRIDE * this.#walker.body.eyeHeight));
    scale(wish, wish, 1 / strides);
    for (let i = 0; i < Math.min(strides, MOST_STRIDES); i++) {
      if (!this.#stride(strides > 1)) break;
    }
    if (sways) this.#sway(dt);
    copy(eye, this.eye);
  }

  #orient(position: Readonly<Vec3>): void {
    this.#walker.coordinateFrame(axes, position);
    rotate(up, Z_AXIS, axes);
  }

  #wake(): void {
    const off = Math.abs(this.excess);
    this.restless ||= off < Infinity && off > (TOLERANCE / 10) * this.#walker.body.eyeHeight;
  }

  #halt(): void {
    this.#velocity = 0;
    this.restless = false;
  }

  /** Finds the ground. Where it is further than `expected`, as in a crack, the edge of a foot may still find it there. */
  #feel(stance: Stance, expected: number): void {
    const walker = this.#walker;
    const { body } = walker;
    const { eye, uphill } = stance;
    stance.drop = dropTo(hit, walker, eye, up);
    const steep = stance.drop < Infinity && isSteep(hit, up, body);
    if (steep) scale(uphill, flatten(uphill, hit.normal, up), -dot(hit.normal, up));
    else uphill.fill(0);
    const slack = body.radius / 8;
    for (let i = 0; i < 4 && stance.drop > expected + slack; i++) {
      scaleAndAdd(part, eye, bearing(way, axes, (i * Math.PI) / 2), FOOT * body.radius);
      const drop = dropTo(hit, walker, part, up);
      const bears = drop < expected + slack || drop < stance.drop - body.stepHeight;
      if (bears && drop > expected - slack && !isSteep(hit, up, body)) stance.drop = drop;
    }
    stance.depth = stance.drop < Infinity ? Infinity : plumb(hit, walker, eye, up, 1);
  }

  /** Takes one stride, sliding along whatever is in the way. In a `leap` there is no time to ease the eye. */
  #stride(leap: boolean): boolean {
    const { eyeHeight, stepHeight, maxSlope } = this.#walker.body;
    const stance = this.#stance;
    const next = this.#next;
    const legs = Math.min(stance.drop, eyeHeight);
    const step = Math.max(stepHeight, length(wish) * Math.tan(maxSlope)) + TOLERANCE * eyeHeight;
    copy(move, wish);
    for (let count = 0; ; count++) {
      if (count > DEFLECTIONS || dot(move, wish) < 1e-3 * dot(wish, wish)) return false;
      if (this.#deflect(legs)) continue;
      add(next.eye, stance.eye, move);
      this.#feel(next, stance.drop);
      if (next.drop >= legs - step) break;
      // Something thin, such as a seat, has slipped between the body's parts. Its edge is just under its top.
      if (!this.#bump(next.drop + 10 * TOLERANCE * eyeHeight, 0)) return false;
    }

    const excess = next.drop - eyeHeight;
    const overdue = -excess - DEEPEST_CROUCH * eyeHeight;
    if (leap && excess <= step) this.#lift(next, -excess);
    else if (overdue > 0) this.#lift(next, overdue);
    if (!this.#accept()) return false;
    this.#wake();
    return true;
  }

  #deflect(legs: number): boolean {
    const walker = this.#walker;
    const { eyeHeight, radius, stepHeight } = walker.body;
    const { eye } = this.#stance;
    const waist = Math.max(stepHeight + radius, Math.min(stepHeight + 2 * radius, (stepHeight + eyeHeight) / 2));
    const chest = Math.max(waist, legs - 1.5 * radius);
    return (
      deflect(move, walker, scaleAndAdd(part, eye, up, chest - legs), radius, up, true, 2) ||
      deflect(move, walker, scaleAndAdd(part, eye, up, waist - legs), radius, up, true, 2) ||
      deflect(move, walker, eye, radius / 2, up, true) ||
      this.#bump(legs - stepHeight - TOLERANCE * eyeHeight, stepHeight)
    );
  }

  /**
   * Feels ahead, `depth` below the eye, for something steep. The move is stopped where its plane is `below` further
   * down: for the shin, that is at a riser or the foot of a bank.
   */
  #bump(depth: number, below: number): boolean {
    const walker = this.#walker;
    const { body } = walker;
    const { eye, uphill } = this.#stance;
    scaleAndAdd(part, eye, up, -depth);
    normalize(way, dot(uphill, move) > 0 ? uphill : move);
    return (
      cast(hit, walker, part, way, length(move) + body.radius + below / Math.tan(body.maxSlope)) &&
      isSteep(hit, up, body) &&
      keepOff(move, part, body.radius / 8 + below * Math.abs(dot(hit.normal, up)), hit, up)
    );
  }

  /** One spring serves stairs, falls and landings, since it never pulls down harder than gravity. */
  #sway(dt: number): void {
    const { eyeHeight, gravity } = this.#walker.body;
    const excess = this.excess < Infinity ? this.excess : 0;
    const sprung = (this.#velocity - STIFFNESS ** 2 * excess * dt) / (1 + STIFFNESS * dt) ** 2;
    this.#velocity = Math.max(sprung, this.#velocity - gravity * dt);
    const arrives = Math.abs(excess) + Math.abs(this.#velocity) / STIFFNESS < 2 * TOLERANCE * eyeHeight;

    const next = this.#next;
    copy(next.eye, this.eye);
    copy(next.uphill, this.#stance.uphill);
    next.drop = this.#stance.drop;
    next.depth = this.#stance.depth;
    const free = this.#lift(next, arrives ? -excess : this.#velocity * dt);
    if (!this.#accept() || !free || arrives) this.#halt();
  }

  /** Moves an eye up or down as far as the head has room, and says whether that was all the way. */
  #lift(stance: Stance, amount: number): boolean {
    const { eye } = stance;
    const head = 0.51 * this.#walker.body.radius;
    let room = stance.drop;
    if (amount > 0) room = cast(hit, this.#walker, eye, up, amount + head) ? distance(eye, hit.point) : Infinity;
    const allowed = Math.sign(amount) * Math.min(Math.abs(amount), Math.max(0, room - head));
    scaleAndAdd(eye, eye, up, allowed);
    stance.drop += allowed;
    return allowed === amount;
  }

  /** The last word: whatever the strides did, the straight line from where the step began must cross nothing. */
  #accept(): boolean {
    const next = this.#next;
    const origin = this.#origin;
    const reach = length(subtract(way, next.eye, origin)) + this.#walker.body.radius / 16;
    if (cast(hit, this.#walker, origin, normalize(way, way), reach)) return false;
    this.#next = this.#stance;
    this.#stance = next;
    return true;
  }
}
