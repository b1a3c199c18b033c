import { Keys } from '../input/Keys.js';
import type { MotionState, MotionTarget, Viewport } from '../input/motion.js';
import { Pointers } from '../input/Pointers.js';
import type { GestureSink } from '../input/sink.js';
import { pixelsBetween } from '../input/Taps.js';
import { handlePinch, handleWheel } from '../input/wheel.js';
import { scaleAndAdd } from '../math/algebra.js';
import { createRay, rayThrough } from '../math/lens.js';
import { carryPoint, depthOf } from '../math/pose.js';
import { findBinding, type Binding, type Chord, type Trigger } from '../model/bindings.js';
import type { CancelInput, CommandInput, ViewEvent } from '../model/events.js';
import { createGesture, type Anchor, type Gesture } from '../model/step.js';
import type { Lens, Pose } from '../model/types.js';

/** In milliseconds. A trackpad sends an event per frame, and a pick for each would be wasted. */
const PICK_INTERVAL = 150;
/** In pixels. Between two frames, a pointer that has drifted less than this is still on the same surface. */
const LARGEST_DRIFT = 32;

/** What a Stepper needs of its manipulator. */
export interface StepperOwner {
  readonly pose: Pose;
  viewport(): Viewport & { readonly lens: Lens };
  /** Finds the anchor of a gesture at a screen position. */
  findAnchor(out: Anchor, x: number, y: number): void;
  /** Runs a gesture or, given null, the manipulator's own motion. Says whether the pose changed. */
  run(gesture: Gesture | null, dx: number, dy: number, dt: number): boolean;
  end(gesture: Gesture, released: boolean): void;
  /** Whether the manipulator has motion of its own. */
  coasting(): boolean;
  interrupt(): void;
}

const ray = createRay();

/** Joins the recognisers, the bindings and the motion: events go in, and gestures' steps come out. */
export class Stepper implements GestureSink, MotionTarget {
  bindings: readonly Binding[] = [];
  motion!: MotionState;
  held: Gesture[] = [];
  steering: Gesture | null = null;

  readonly #owner: StepperOwner;
  readonly #keys: Keys = new Keys(this);
  readonly #pointers: Pointers = new Pointers(this);
  readonly #lasting = new Map<Binding, Gesture>();
  readonly #commands = new Map<string, Binding>();
  /** The latest anchor that `begin` has made for each trigger. With the lasting gestures', these are all that are live. */
  readonly #begun = new Map<Trigger, Anchor>();
  /** The last gesture to pick, for as long as nothing else has moved the camera, and when it did. */
  #aimed: Gesture | null = null;
  #aimedAt = 0;
  #aimedInThisFrame = false;

  constructor(owner: StepperOwner) {
    this.#owner = owner;
  }

  get viewport(): Viewport {
    return this.#owner.viewport();
  }

  get ticking(): boolean {
    return this.held.length > 0 || this.steering !== null || this.#owner.coasting();
  }

  /** Whether a pointer holds a gesture. */
  get engaged(): boolean {
    return this.#pointers.engaged;
  }

  /** Handles an event, and says whether it was used. */
  handle(event: ViewEvent): boolean {
    if (event.type === 'pointer') return this.#pointers.handle(event);
    this.#pointers.flush();
    switch (event.type) {
      case 'wheel':
        return handleWheel(this, event);
      case 'pinch':
        return handlePinch(this, event);
      case 'key':
        return this.#keys.key(event);
      case 'axis':
        return this.#keys.axis(event);
      default:
        return false;
    }
  }

  command({ action, dx, dy, ambient }: CommandInput): void {
    if (!this.#commands.has(action)) this.#commands.set(action, { on: 'press', action });
    const gesture = this.aim(this.#commands.get(action)!, 0, 0);
    if (ambient) this.step(gesture, dx, dy, 0);
    else this.motion.nudge(gesture, dx, dy);
  }

  cancel({ id, time }: CancelInput): void {
    this.#pointers.cancel(id, time);
  }

  /** Drops all input and motion. */
  stop(): void {
    this.#lasting.clear();
    this.#keys.clear();
    this.#pointers.clear();
    this.motion.stop();
  }

  beginFrame(): void {
    this.#aimedInThisFrame = false;
    this.#pointers.flush();
  }

  /** The camera has jumped or the scene has changed, so the next gesture must pick afresh. */
  forgetAim(): void {
    this.#aimed = null;
  }

  /** Keeps every anchor at its place in the picture, when the camera has been carried. */
  carryAnchors(from: Pose, to: Pose): void {
    for (const anchor of this.#begun.values()) carryPoint(anchor.point, from, to);
    for (const { anchor } of this.#lasting.values()) carryPoint(anchor.point, from, to);
    this.#aimed = null;
  }

  find(on: Trigger, chord: Chord): Binding | undefined {
    return findBinding(this.bindings, on, chord);
  }

  begin(binding: Binding, x: number, y: number, shared?: Gesture): Gesture {
    const shares = shared?.binding.about === 'pointer' && binding.about === 'pointer';
    const gesture = this.#start(createGesture(binding, shares ? shared.anchor : undefined), x, y);
    if (shares) return gesture;
    this.#begun.set(binding.on, gesture.anchor);
    if (binding.about === 'pointer') this.#owner.findAnchor(gesture.anchor, x, y);
    return gesture;
  }

  gestureOf(binding: Binding): Gesture {
    if (!this.#lasting.has(binding)) this.#lasting.set(binding, createGesture(binding));
    return this.#lasting.get(binding)!;
  }

  aim(binding: Binding, x: number, y: number): Gesture {
    const gesture = this.gestureOf(binding);
    const { pose } = this.#owner;
    const viewport = this.#owner.viewport();
    const drift = pixelsBetween(gesture, { x, y }, viewport);
    this.#start(gesture, x, y);
    if (binding.about !== 'pointer') return gesture;

    const { anchor } = gesture;
    const repeats = this.#aimed === gesture && !drift && Math.abs(viewport.time - this.#aimedAt) < PICK_INTERVAL;
    if (repeats) return gesture;
    if (this.#aimed === gesture && this.#aimedInThisFrame && drift < LARGEST_DRIFT) {
      const { origin, direction } = rayThrough(ray, pose, viewport.lens, x, y);
      scaleAndAdd(anchor.point, origin, direction, depthOf(pose, anchor.point));
      return gesture;
    }
    this.#owner.findAnchor(anchor, x, y);
    if (binding.on === 'wheel' || binding.on === 'pinch') this.#aimed = gesture;
    this.#aimedAt = viewport.time;
    this.#aimedInThisFrame = true;
    return gesture;
  }

  fire(on: Trigger, chord: Chord, x: number, y: number): boolean {
    const binding = this.find(on, chord);
    if (!binding) return false;
    const gesture = this.aim(binding, x, y);
    if (binding.gain) this.motion.nudge(gesture, 1, 1);
    else this.step(gesture, 1, 1, 0);
    return true;
  }

  step(gesture: Gesture, dx: number, dy: number, dt: number): boolean {
    if (gesture !== this.#aimed) this.#aimed = null;
    return this.#owner.run(gesture, dx, dy, dt);
  }

  tick(dt: number): void {
    const { steering } = this;
    if (steering) this.step(steering, steering.x * dt, steering.y * dt, dt);
    this.#owner.run(null, 0, 0, dt);
  }

  end(gesture: Gesture, released: boolean): void {
    this.#owner.end(gesture, released);
  }

  interrupt(): void {
    this.#owner.interrupt();
  }

  heldChanged(): void {
    this.held = this.#keys.held.concat(this.#pointers.held ?? []);
  }

  #start(gesture: Gesture, x: number, y: number): Gesture {
    this.interrupt();
    gesture.x = gesture.startX = x;
    gesture.y = gesture.startY = y;
    return gesture;
  }
}
