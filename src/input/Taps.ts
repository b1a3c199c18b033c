import type { Chord } from '../model/bindings.js';
import type { PointerInput } from '../model/events.js';
import type { Viewport } from './motion.js';
import type { GestureSink } from './sink.js';

/** In milliseconds: the longest tap, and the longest wait from one tap's end to the next one's. */
const TAP_TIME = 500;
/** In pixels: how far apart the two of a double tap may be. */
const DOUBLE_TAP_SLOP = 30;

type Press = Pick<PointerInput, 'time' | 'x' | 'y' | 'buttons'>;

/** In pixels: how far a click or a tap may wander. */
export const slopOf = (device: string): number => (device === 'touch' ? 10 : 4);

export function pixelsBetween(
  a: Pick<Press, 'x' | 'y'>,
  b: Pick<Press, 'x' | 'y'>,
  { width, height }: Viewport,
): number {
  return Math.hypot((b.x - a.x) * width, (b.y - a.y) * height) / 2;
}

/** Recognises clicks and taps, single and double. */
export class Taps {
  readonly #sink: GestureSink;
  #press: Press | null = null;
  #lastTap: Press | null = null;

  constructor(sink: GestureSink) {
    this.#sink = sink;
  }

  press({ time, x, y, buttons }: PointerInput): void {
    this.#press = { time, x, y, buttons };
  }

  move(event: PointerInput): void {
    if (this.#press && !this.#isSoonAndNear(this.#press, event, slopOf(event.device))) this.clear();
  }

  /** Fires a binding if this release ends a tap, and says whether it did. */
  release(event: PointerInput, chord: Chord): boolean {
    this.move(event);
    const press = this.#press;
    const last = this.#lastTap;
    this.clear();
    if (!press) return false;
    const double = last?.buttons === press.buttons && this.#isSoonAndNear(last, event, DOUBLE_TAP_SLOP);
    if (double && this.#sink.fire('doubletap', chord, event.x, event.y)) return true;
    const used = this.#sink.fire('tap', chord, event.x, event.y);
    this.#lastTap = { ...press, time: event.time };
    return used;
  }

  clear(): void {
    this.#press = this.#lastTap = null;
  }

  #isSoonAndNear(earlier: Press, later: Press, slop: number): boolean {
    return pixelsBetween(earlier, later, this.#sink.viewport) <= slop && later.time - earlier.time <= TAP_TIME;
  }
}
