import { check } from '../model/checks.js';

/** In milliseconds. A frame's stamp can trail an event's by a little; by more than this, they are on different clocks. */
const LARGEST_SKEW = 250;
/** In milliseconds. After a rest, a longer gap is time in which no frames were drawn. */
const LONGEST_IDLE_GAP = 100;
/** This many frames in a row that span fewer milliseconds than this are stamped with seconds or with intervals. */
const STALLED_FRAMES = 30;
const STALLED_SPAN = 3;

/**
 * Turns the time stamps of events and frames into intervals that are never negative. The frames' clock is the true
 * one: where devices stamp their events by another, it learns the offset between the two.
 */
export class Clock {
  /** The latest time, in milliseconds, on the frames' clock. */
  time = 0;
  /** Set while nothing moves, so that a glide begun after a long rest still starts at its beginning. */
  idle = true;

  #started = false;
  #lastFrame = NaN;
  /** In milliseconds: what is added to a device's stamp to put it on the frames' clock. */
  #offset = 0;
  #lastDeviceTime = NaN;
  /** The first stamp of a run of frames in which next to no time has passed, and their count. */
  #stalledAt = NaN;
  #stalledFrames = 0;

  /** The time, on the frames' clock, of an event that a device stamped. */
  timeOf(stamp: number): number {
    const lead = stamp + this.#offset - this.#lastFrame;
    if (lead < -LARGEST_SKEW || (lead > LARGEST_SKEW && !this.idle)) {
      // The offset is wrong. A stamp that is far ahead may yet be right, so that case waits for the next frame.
      if (Math.abs(stamp - this.#lastFrame) <= LARGEST_SKEW) this.#offset = 0;
      else if (lead < 0) this.#offset = this.#lastFrame - stamp;
    }
    this.#lastDeviceTime = stamp + this.#offset;
    return this.#lastDeviceTime;
  }

  /** Moves on to a time, and gives the seconds that pass. */
  advanceTo(time: number): number {
    if (!this.#started) this.time = time;
    this.#started = true;
    const gap = time - this.time;
    if (!(gap > 0)) return 0;
    const wasIdle = this.idle;
    this.time = time;
    this.idle = false;
    return wasIdle && gap > LONGEST_IDLE_GAP ? 1 / 60 : gap / 1000;
  }

  /** As `advanceTo`, for a frame. */
  advanceToFrame(stamp: number): number {
    // Until the first frame, code stamps its events with 0, and the frames' clock may start below that.
    if (Number.isNaN(this.#lastFrame) && this.time === 0 && stamp < 0) this.time = stamp;
    // Frames that keep coming from far behind are right, and whatever set the time was wild or on another clock.
    if (stamp > this.#lastFrame && stamp < this.time - LARGEST_SKEW) {
      if (this.time === this.#lastDeviceTime) this.#offset += stamp - this.time;
      this.time = Math.max(this.#lastFrame, stamp - LONGEST_IDLE_GAP);
    }
    // The same stamp again is a paused clock, unless it is small enough to be a fixed interval.
    const counts = stamp !== this.#lastFrame || (!this.idle && stamp > 0 && stamp < LONGEST_IDLE_GAP);
    if (Math.abs(stamp - this.#stalledAt) < STALLED_SPAN) {
      if (counts) this.#stalledFrames++;
    } else if (this.#stalledFrames <= STALLED_FRAMES) {
      this.#stalledAt = stamp;
      this.#stalledFrames = 0;
    }
    this.#lastFrame = stamp;
    return this.advanceTo(stamp);
  }

  /** Throws, once, if the frames' stamps cannot be milliseconds. */
  checkUnit(): void {
    if (this.#stalledFrames !== STALLED_FRAMES) return;
    this.#stalledFrames++;
    check(false, "frame's time", 'a running clock in milliseconds, not seconds or the time since the last frame');
  }
}
