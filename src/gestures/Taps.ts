import type { PointerInput } from '../core/events.js';
import type { Chord } from './bindings.js';
import type { Stepper } from './Stepper.js';

/** In milliseconds: the longest tap, and the longest wait from one tap's end to the next one's. */
const TAP_TIME = 500;
/** In pixels: how far a tap may wander, and how far apart the two of a double tap may be. */
const TAP_SLOP = 8;
const DOUBLE_TAP_SLOP = 30;

type Spot = Pick<PointerInput, 'time' | 'x' | 'y' | 'buttons'>;

/** Recognises clicks and taps, single and double. */
export class Taps {
  readonly #stepper: Stepper;
  #press: Spot | null = null;
  #lastTap: Spot | null = null;

  constructor(stepper: Stepper) {
    this.#stepper = stepper;
  }

  press({ time, x, y, buttons }: PointerInput): void {
    this.#press = { time, x, y, buttons };
  }

  move(event: PointerInput): void {
    if (this.#press && !this.#follows(this.#press, event, TAP_SLOP)) this.clear();
  }

  /** Fires a binding if this release ends a tap, and says whether it did. */
  release(event: PointerInput, chord: Chord): boolean {
    this.move(event);
    const press = this.#press;
    const last = this.#lastTap;
    this.clear();
    if (!press) return false;
    const double = last?.buttons === press.buttons && this.#follows(last, event, DOUBLE_TAP_SLOP);
    if (double && this.#stepper.fire('doubletap', chord, event.x, event.y)) return true;
    const used = this.#stepper.fire('tap', chord, event.x, event.y);
    this.#lastTap = { ...press, time: event.time };
    return used;
  }

  clear(): void {
    this.#press = this.#lastTap = null;
  }

  #follows(earlier: Spot, later: Spot, slop: number): boolean {
    const { width = 800, height = 600 } = this.#stepper.manipulator.view ?? {};
    const pixels = Math.hypot((later.x - earlier.x) * width, (later.y - earlier.y) * height) / 2;
    return pixels <= slop && later.time - earlier.time <= TAP_TIME;
  }
}
