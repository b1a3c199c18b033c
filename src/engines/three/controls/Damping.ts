import type { MotionState, MotionTarget } from '../../../input/motion.js';
import { add, clamp, copy, length, ORIGIN, scale, subtract } from '../../../math/algebra.js';
import type { Gesture } from '../../../model/step.js';
import type { Vec3 } from '../../../model/types.js';
import type { OrbitSettings } from './OrbitSettings.js';

/** In seconds. three.js's rates are for each call of `update`, and were chosen for this many seconds between calls. */
export const TICK: number = 1 / 60;
/** In seconds. A longer gap between frames is a pause. */
export const PAUSE = 0.25;
/** In radians, or distances to the target. With less than this left to spend, the camera counts as at rest. */
const AT_REST = 1e-4;

/** A turn in radians, and a shift of the camera and its target. */
export interface Move {
  heading: number;
  elevation: number;
  readonly shift: Vec3;
}

const createMove = (): Move => ({ heading: 0, elevation: 0, shift: [0, 0, 0] });

/**
 * The motion of three.js's controls, by the clock. Input joins what is `unspent`, and each frame makes a share of that
 * `due`. three.js also spends a share for each input event, so an event counts as some time too.
 */
export class Damping implements MotionState {
  readonly unspent: Move = createMove();
  readonly due: Move = createMove();
  /** Whether input has come since the last frame. */
  hasInput = false;
  /** The radians of auto-rotation that the next frame brings. */
  spin = 0;

  readonly #settings: OrbitSettings;
  #target!: MotionTarget;
  #distance: () => number = () => 1;
  #dragged = false;
  #sinceFrame = 0;
  #frameLength = TICK;
  #sinceInput = Infinity;
  /** Whether input has come since time last passed, which leaves it unknown how much of a pause came after it. */
  #fresh = false;

  constructor(settings: OrbitSettings) {
    this.#settings = settings;
  }

  get moving(): boolean {
    const { heading, elevation, shift } = this.unspent;
    return this.hasInput || Math.abs(heading) + Math.abs(elevation) + length(shift) / this.#distance() > AT_REST;
  }

  start(target: MotionTarget, distance: () => number): this {
    this.#target = target;
    this.#distance = distance;
    return this;
  }

  turn(heading: number, elevation: number): void {
    if (!Number.isFinite(heading + elevation)) return;
    this.unspent.heading += heading;
    this.unspent.elevation += elevation;
    this.hasInput = true;
  }

  /** Adds a shift or, for a drag that holds a point, replaces what is left with all that it takes to hold it. */
  shift(offset: Readonly<Vec3>, replaces: boolean): void {
    if (!(length(offset) < Infinity)) return;
    add(this.unspent.shift, replaces ? ORIGIN : this.unspent.shift, offset);
    this.hasInput = true;
  }

  /** Drops all that is left. */
  clear(): void {
    this.unspent.heading = this.unspent.elevation = 0;
    copy(this.unspent.shift, ORIGIN);
  }

  drag(gesture: Gesture, dx: number, dy: number): void {
    this.#dragged = true;
    this.#target.step(gesture, dx, dy, 0);
  }

  nudge(gesture: Gesture, dx: number, dy: number): void {
    this.#dragged = false;
    this.#target.step(gesture, dx, dy, 0);
  }

  advance(dt: number, isFrame: boolean): void {
    this.#sinceFrame += dt;
    if (!isFrame) return;
    let seconds = this.#fresh && this.#sinceFrame > PAUSE ? TICK : this.#sinceFrame;
    this.#sinceFrame = 0;
    if (seconds) {
      this.#frameLength = Math.min(seconds, PAUSE);
      this.#sinceInput += seconds;
      this.#fresh = false;
    }
    if (this.hasInput) seconds += this.#takeInputSeconds();
    this.#makeDue(seconds / TICK);
    this.#target.tick(seconds);
    this.hasInput = false;
  }

  // A press, a release and a change of bindings all leave the camera coasting.
  press(): void {}
  release(): void {}
  stop(): void {}

  /** The seconds that the input counts as. A pointer reports once a frame, so its moves count as the time between them. */
  #takeInputSeconds(): number {
    const frame = this.#frameLength;
    const seconds = this.#dragged ? clamp(this.#sinceInput, Math.min(frame, TICK), Math.max(frame, TICK)) : TICK;
    this.#sinceInput = 0;
    this.#fresh = true;
    return seconds;
  }

  /** Takes the sum of a geometric series over any number of ticks, so that it is the same however time is cut. */
  #makeDue(ticks: number): void {
    const { unspent, due, spin } = this;
    const { enableDamping, dampingFactor } = this.#settings;
    const damps = enableDamping && dampingFactor < 1;
    const factor = Math.max(dampingFactor, 0);
    const share = damps ? 1 - (1 - factor) ** ticks : 1;
    // Auto-rotation comes in evenly over the ticks, so less of it is spent than of what was there before them.
    const spinKept = !damps ? 0 : factor * ticks ? ((1 - factor) * share) / (factor * ticks) : 1;
    due.heading = unspent.heading * share + spin * (1 - spinKept);
    due.elevation = unspent.elevation * share;
    scale(due.shift, unspent.shift, share);
    unspent.heading += spin - due.heading;
    unspent.elevation -= due.elevation;
    subtract(unspent.shift, unspent.shift, due.shift);
    this.spin = 0;
  }
}
