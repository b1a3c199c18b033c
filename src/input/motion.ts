import type { Gesture } from '../model/step.js';
import type { StandardManipulator } from '../view/StandardManipulator.js';

/** What a motion drives. */
export interface MotionTarget {
  readonly manipulator: StandardManipulator;
  /** The keys, buttons and axes that are down. Each is worth its `value` per second. */
  readonly held: readonly Gesture[];
  /** Whether held input, steering or the manipulator's own speed needs time to pass. */
  readonly ticking: boolean;
  /** Runs a gesture's action by its `dx`, `dy` and `dt`, then the lock and the constraints. Says whether the pose changed. */
  step(gesture: Gesture): boolean;
  /** Runs steering, then the manipulator's own motion, for `dt` seconds. */
  tick(dt: number): void;
}

/** Decides when input becomes steps: at once, smoothed, or again after release. Times are stamps in milliseconds. */
export interface MotionState {
  /** True while it needs time to pass. */
  readonly moving: boolean;
  /** A pointer went down, or its chord changed. */
  press(time: number): void;
  /** A pointer or a pair of fingers moved by the gesture's `dx` and `dy`. */
  drag(gesture: Gesture, time: number): void;
  /** A drag was let go. */
  release(gesture: Gesture, time: number): void;
  /** A wheel notch, a key press or a command asks for the gesture's `dx` and `dy`. */
  nudge(gesture: Gesture): void;
  /** `dt` seconds have passed, up to an event or a frame. */
  advance(dt: number, isFrame: boolean): void;
  /** A pointer reported: steering has its new position, while the buttons are still the old ones. */
  point?(): void;
  /** Drops everything that is unspent. */
  stop(): void;
}

/** A way of turning input into steps, such as `smoothMotion()` gives. One value can serve many manipulators. */
export interface Motion {
  /** Which kind it is. */
  readonly name: string;
  /** @internal Makes one manipulator's state. */
  readonly start: (target: MotionTarget) => MotionState;
}
