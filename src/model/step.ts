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
  /** Where the pointer was when the gesture began. */
  startX: number;
  startY: number;
  /** The world point to hold still. An action may move it, and it stays moved for the rest of the gesture. */
  anchor: Vec3;
  /** Whether the anchor was found on a surface. */
  hit: boolean;
  /** The unit vector that points up, at the center, or at the eye for manipulators that turn about it. */
  up: Vec3;
  /** The camera's projection, for turning screen distances into world ones. */
  lens: Lens;
  /** What caused it. Commands count as `press`, and a manipulator's own motion as `hold`. */
  on: Trigger;
  /** True once the pointer has let go. (x, y) then stay at the place of the release. */
  thrown: boolean;
}

/** Moves a pose, in place, by one step. */
export interface Action<M> {
  (pose: Pose, step: Step, manipulator: M): void;
  /** Called when a drag that runs it is over: it was `released`, or else cancelled or replaced by another gesture. */
  end?(manipulator: M, released: boolean): void;
}

/** The world point that a gesture holds still. Two fingers' pan, pinch and twist share one. */
export interface Anchor {
  readonly point: Vec3;
  /** Whether it was found on a surface. */
  hit: boolean;
}

/** A binding in use. */
export interface Gesture {
  readonly binding: Binding;
  readonly anchor: Anchor;
  /** Where the pointer is (-1..1, y up). */
  x: number;
  y: number;
  /** Where the pointer was when the gesture began. */
  startX: number;
  startY: number;
  /** How hard a held key or axis is pressed, -1..1. */
  value: number;
  /** True once the pointer has let go. */
  thrown: boolean;
}

/** A manipulator's own motion counts as a gesture that is always held. */
const ownMotion: Gesture = createGesture({ on: 'hold', action: '' });

export function createGesture(binding: Binding, anchor: Anchor = { point: [0, 0, 0], hit: false }): Gesture {
  return { binding, anchor, x: 0, y: 0, startX: 0, startY: 0, value: 1, thrown: false };
}

export function createStep(lens: Lens): Step {
  return {
    dx: 0,
    dy: 0,
    dt: 0,
    x: 0,
    y: 0,
    startX: 0,
    startY: 0,
    anchor: [0, 0, 0],
    hit: false,
    up: [0, 0, 1],
    lens,
    on: 'hold',
    thrown: false,
  };
}

/** Fills in what a step takes from its gesture. Null is the manipulator's own motion. */
export function describeStep(out: Step, gesture: Gesture | null, dx: number, dy: number, dt: number): Step {
  const { binding, anchor, x, y, startX, startY, thrown } = gesture ?? ownMotion;
  out.dx = binding.gain ? dx * binding.gain[0] : dx;
  out.dy = binding.gain ? dy * binding.gain[1] : dy;
  out.dt = dt;
  out.x = x;
  out.y = y;
  out.startX = startX;
  out.startY = startY;
  out.anchor = anchor.point;
  out.hit = anchor.hit;
  out.on = binding.on;
  out.thrown = thrown;
  return out;
}
