import type { Chord } from '../model/bindings.js';
import type { PointerInput } from '../model/events.js';
import type { Stepper } from '../view/Stepper.js';

/** In milliseconds: the longest tap, and the longest wait from one tap's end to the next one's. */
const TAP_TIME = 500;
/** In pixels: how far apart the two of a double tap may be. */
const DOUBLE_TAP_SLOP = 30;

type Spot = Pick<PointerInput, 'time' | 'x' | 'y' | 'buttons'>;

/** In pixels: how far a click or a tap may wander. */
export const slopOf = (device: string): number => (device === 'touch' ? 10 : 4);

export function pixelsBetween(a: Pick<Spot, 'x' | 'y'>, b: Pick<Spot, 'x' | 'y'>, { manipulator }: Stepper): number {
  const { width = 800, height = 600 } = manipulator.view ?? {};
  return Math.hypot((b.x - a.x) * width, (b.y - a.y) * height) / 2;
}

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
    if (this.#press && !this.#follows(this.#press, event, slopOf(event.device))) this.clear();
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
    return pixelsBetween(earlier, later, this.#stepper) <= slop && later.time - earlier.time <= TAP_TIME;
  }
}
