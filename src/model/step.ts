import type { Binding, Trigger } from './bindings.js';
import type { Lens, Pose, Vec3 } from './types.js';

/** One piece of a gesture, as an action sees it. The object is reused: keep nothing from it. */
export interface Step {
  /** How much to do, after the binding's gain. For held input it already includes `dt`. */
  dx: number;
  dy: number;
  /** The seconds that this step covers, or 0 if it is instant. */
  dt: number;
  /** Where the pointer is after the step (-1..1, y up). */
  x: number;
  y: number;
  /** The world point to hold still. An action may move it, and it stays moved for the rest of the gesture. */
  anchor: Vec3;
  /** Whether the anchor was found on a surface. */
  hit: boolean;
  /** The unit vector that points up, at the center, or at the eye for manipulators that turn about it. */
  up: Vec3;
  lens: Lens;
  /** What caused it. Commands count as `press`, and a manipulator's own motion as `hold`. */
  on: Trigger;
  /** True once the pointer has let go: (x, y) then stay where it did. */
  thrown: boolean;
}

/** Moves a pose, in place, by one step. */
export type Action<M> = (pose: Pose, step: Step, manipulator: M) => void;

/** The point that a gesture took hold of. Two fingers' pan, pinch and twist share one. */
export interface Grab {
  readonly point: Vec3;
  hit: boolean;
}

/** A binding in use. */
export interface Gesture {
  readonly binding: Binding;
  readonly grab: Grab;
  /** Where the pointer is. */
  x: number;
  y: number;
  /** The amount in hand, before the binding's gain, and the seconds that it covers. */
  dx: number;
  dy: number;
  dt: number;
  /** How hard a held key or axis is pressed, -1..1. */
  value: number;
  thrown: boolean;
}

/** Puts an amount in a gesture's hand. Amounts travel there because, as arguments, they would be boxed on the heap. */
export function load(gesture: Gesture, dx: number, dy: number, dt: number): Gesture {
  gesture.dx = dx;
  gesture.dy = dy;
  gesture.dt = dt;
  return gesture;
}
