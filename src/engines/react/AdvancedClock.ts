import type { RootState } from '@react-three/fiber';

/** No display's frames are fewer milliseconds apart than this twice running, and no app's are as many seconds apart. */
const SHORTEST_INTERVAL = 2;

/** The time that an app gives to `advance`. Fiber takes it for seconds, and many apps pass on a frame's milliseconds. */
export class AdvancedClock {
  #time = 0;
  #stamp = 0;
  /** The milliseconds in one of the app's units, or 0 until time has passed. */
  #unit = 0;
  /** The last interval, if it suggested the other unit. One alone proves nothing. */
  #oddInterval = 0;

  /** In milliseconds, or null if Fiber runs its own loop. */
  read({ frameloop, clock }: RootState): number | null {
    if (frameloop !== 'never') return null;
    const interval = clock.elapsedTime - this.#stamp;
    if (!Number.isFinite(interval)) return this.#time;
    this.#stamp = clock.elapsedTime;
    if (interval > 0) this.#learnUnit(interval);
    this.#time += this.#unit * interval;
    return this.#time;
  }

  #learnUnit(interval: number): void {
    const suggested = interval < SHORTEST_INTERVAL ? 1000 : 1;
    if (suggested !== this.#unit && (!this.#unit || this.#oddInterval)) {
      // Seconds that were taken for milliseconds are made up.
      this.#time += Math.max(0, suggested - this.#unit) * this.#oddInterval;
      this.#unit = suggested;
    }
    this.#oddInterval = suggested === this.#unit ? 0 : interval;
  }
}
