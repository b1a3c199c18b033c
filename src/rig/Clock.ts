import type { CameraManipulator } from '../view/Manipulator.js';
import type { Blend } from './travel.js';

/** In milliseconds. A frame's stamp can trail an event's by a little; by more than this, they are on different clocks. */
const LARGEST_SKEW = 250;
/** In seconds. After a rest, a longer gap is time in which no frames were drawn. */
const LONGEST_IDLE_GAP = 0.1;

/** Turns the time stamps of events and frames into intervals that are never negative. */
export class Clock {
  /** The latest time stamp, in milliseconds. */
  time = 0;
  /** Set while nothing moves, so that a glide begun after a long rest still starts at its beginning. */
  idle = true;
  #started = false;
  #lastFrame = Infinity;

  /** Moves on to a time stamp, and lets that much time pass for the blend and the manipulator. */
  reach(stamp: number, isFrame: boolean, blend: Blend | null, manipulator: CameraManipulator | null): void {
    // Frames that keep coming from far behind are the true clock: one wild stamp must not stop time for good.
    const rebase = isFrame && stamp > this.#lastFrame && stamp < this.time - LARGEST_SKEW;
    if (rebase) this.time = this.#lastFrame;
    if (!this.#started) this.time = stamp;
    this.#started = true;
    if (isFrame) this.#lastFrame = stamp;

    const gap = Math.max(0, stamp - this.time) / 1000;
    const dt = this.idle && gap > LONGEST_IDLE_GAP ? 1 / 60 : gap;
    if (gap) {
      this.time = stamp;
      this.idle = false;
    }
    if (blend) blend.elapsed += dt;
    manipulator?.advance(dt, isFrame);
  }
}
