import type { Gesture } from '../model/step.js';

/** What input needs to know of a View. */
export interface Viewport {
  /** In CSS pixels. */
  readonly width: number;
  readonly height: number;
  /** In milliseconds. */
  readonly time: number;
  readonly reducedMotion: boolean;
}

/** What a motion drives. */
export interface MotionTarget {
  readonly viewport: Viewport;
  /** The keys, buttons and axes that are down. Each is worth its `value` per second. */
  readonly held: readonly Gesture[];
  /** Whether held input, steering or the manipulator's own speed needs time to pass. */
  readonly ticking: boolean;
  /** Runs a gesture's action by an amount that covers `dt` seconds. Says whether the pose changed. */
  step(gesture: Gesture, dx: number, dy: number, dt: number): boolean;
  /** Runs steering, then the manipulator's own motion, for `dt` seconds. */
  tick(dt: number): void;
}

/** Decides when input becomes steps: at once, smoothed, or again after release. Times are stamps in milliseconds. */
export interface MotionState {
  /** True while it needs time to pass. */
  readonly moving: boolean;
  /** A pointer went down, or its chord changed. */
  press(time: number): void;
  /** A pointer or a pair of fingers moved. */
  drag(gesture: Gesture, dx: number, dy: number, time: number): void;
  /** A drag was let go. */
  release(gesture: Gesture, time: number): void;
  /** A wheel notch, a key press or a command asks for an amount. */
  nudge(gesture: Gesture, dx: number, dy: number): void;
  /** `dt` seconds have passed, up to an event or a frame. */
  advance(dt: number, isFrame: boolean): void;
  /** A pointer reported: steering has its new position, while the buttons are still the old ones. */
  point?(): void;
  /** Drops everything that is unspent. */
  stop(): void;
}

/** A way of turning input into steps, such as `smoothMotion()` gives. One value can serve many manipulators. */
export interface Motion<M = unknown> {
  /** Which kind it is. */
  readonly name: string;
  /** Makes one manipulator's state. */
  readonly start: (target: MotionTarget, manipulator: M) => MotionState;
}
