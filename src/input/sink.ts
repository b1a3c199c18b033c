import type { Binding, Chord, Trigger } from '../model/bindings.js';
import type { Gesture } from '../model/step.js';
import type { MotionState, Viewport } from './motion.js';

/** Where recognisers send what they have recognised. They know nothing of what a gesture does to the camera. */
export interface GestureSink {
  readonly viewport: Viewport;
  readonly motion: MotionState;
  /** The gesture that the pointer's position steers, if any. */
  steering: Gesture | null;
  /** The first binding that matches. */
  find(on: Trigger, chord: Chord): Binding | undefined;
  /** A new gesture at a screen position. With `shared`, it has the same anchor as that one. */
  begin(binding: Binding, x: number, y: number, shared?: Gesture): Gesture;
  /** The one lasting gesture of a binding, whose repeats add up. */
  gestureOf(binding: Binding): Gesture;
  /** Starts a binding's lasting gesture again at a screen position, and finds its anchor there. */
  aim(binding: Binding, x: number, y: number): Gesture;
  /** Runs the binding, if there is one, for a press, a release or a tap. */
  fire(on: Trigger, chord: Chord, x: number, y: number): boolean;
  /** Runs a gesture at once, with no smoothing. */
  step(gesture: Gesture, dx: number, dy: number, dt: number): boolean;
  /** A drag is over: it was `released`, or else dropped. */
  end(gesture: Gesture, released: boolean): void;
  /** Ends any transition where it is. */
  interrupt(): void;
  /** The set of held keys or buttons has changed. */
  heldChanged(): void;
}
