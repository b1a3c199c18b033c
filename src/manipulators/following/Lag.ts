import { copy, length } from '../../math/algebra.js';
import type { Vec3 } from '../../model/types.js';

/**
 * How far a critically damped spring trails a moving point. The point is taken to move evenly between frames, and the
 * spring is solved exactly, so steady motion gives the same lag at any frame rate, even or not.
 */
export class Lag {
  /** From the point to the spring's end. */
  readonly offset: Vec3 = [0, 0, 0];
  /** Of the spring's end, per second. */
  readonly #velocity: Vec3 = [0, 0, 0];

  /** Whether the spring has anywhere left to go. */
  get moving(): boolean {
    return length(this.offset) + length(this.#velocity) > 0;
  }

  clear(): void {
    this.offset.fill(0);
    this.#velocity.fill(0);
  }

  copy(from: Lag): void {
    copy(this.offset, from.offset);
    copy(this.#velocity, from.#velocity);
  }

  /**
   * Lets `dt` seconds pass, in which the point moved by `move`. At a steady speed the spring trails by `time` seconds.
   * Behind a point that stands still, a lag of less than `least` ends.
   */
  advance(move: Readonly<Vec3>, dt: number, time: number, least: number): void {
    const { offset } = this;
    const velocity = this.#velocity;
    if (!time) return this.clear();
    const frequency = 2 / time;
    const decay = Math.exp(-frequency * dt);
    for (let axis = 0; axis < 3; axis++) {
      const speed = dt ? move[axis]! / dt : 0;
      const steady = -speed * time;
      const error = offset[axis]! - steady - (dt ? 0 : move[axis]!);
      const slope = velocity[axis]! - speed + frequency * error;
      offset[axis] = steady + (error + slope * dt) * decay;
      velocity[axis] = speed + (slope - frequency * (error + slope * dt)) * decay;
    }
    if (!length(move) && length(offset) + length(velocity) * time < least) this.clear();
  }
}
