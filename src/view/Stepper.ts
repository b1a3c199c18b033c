import type { Motion, MotionState, MotionTarget } from '../input/motion.js';
import { copy, scaleAndAdd } from '../math/algebra.js';
import { createLens, createRay, rayThrough } from '../math/lens.js';
import { centerOf, copyPose, createPose, isSound, samePose } from '../math/pose.js';
import { findBinding, type Binding, type Chord, type Trigger } from '../model/bindings.js';
import { load, type Action, type Gesture, type Grab, type Step } from '../model/step.js';
import type { Pose, Vec3 } from '../model/types.js';
import { createHit } from '../scene/rays.js';
import type { StandardManipulator } from './StandardManipulator.js';

/** What a StandardManipulator lends to its stepper. */
export interface Rules {
  readonly actions: Readonly<Record<string, Action<never>>>;
  readonly settle: (pose: Pose, step: Step, previous: Pose) => void;
  readonly tick: Action<never>;
  readonly coasting: () => boolean;
}

/** As a share of the model size. Over empty space, zoom and pan work at no less than this depth, so they never crawl. */
export const SHALLOWEST_VOID = 0.05;

const OWN_MOTION: Binding = { on: 'hold', action: '' };
const hit = createHit();
const ray = createRay();
const spot: Vec3 = [0, 0, 0];

const createGrab = (): Grab => ({ point: [0, 0, 0], hit: false });
const createGesture = (binding: Binding, grab = createGrab()): Gesture => ({
  binding,
  grab,
  x: 0,
  y: 0,
  dx: 0,
  dy: 0,
  dt: 0,
  value: 1,
  thrown: false,
});

function goHome(manipulator: StandardManipulator): void {
  const { view } = manipulator;
  if (view) void view.move(() => manipulator.home(view.knownLens));
  else manipulator.home();
}

/** Runs gestures on a manipulator's pose: the action, then the lock, then the View's constraints. */
export class Stepper implements MotionTarget {
  readonly manipulator: StandardManipulator;
  held: Gesture[] = [];
  steering: Gesture | null = null;
  bindings: readonly Binding[] = [];
  motion!: MotionState;
  /** The gesture that took the last step. */
  latest: Gesture | null = null;

  readonly #rules: Rules;
  /** One lasting gesture for each binding that is not a drag, so that its repeats add up in one tail. */
  readonly #lasting = new WeakMap<Binding, Gesture>();
  readonly #ownMotion = createGesture(OWN_MOTION);
  readonly #before = createPose();
  readonly #step: Step = {
    dx: 0,
    dy: 0,
    dt: 0,
    x: 0,
    y: 0,
    anchor: [0, 0, 0],
    hit: false,
    up: [0, 0, 1],
    lens: createLens(4 / 3),
    on: 'hold',
    thrown: false,
  };

  constructor(manipulator: StandardManipulator, rules: Rules) {
    this.manipulator = manipulator;
    this.#rules = rules;
  }

  get ticking(): boolean {
    return this.held.length > 0 || this.steering !== null || this.#rules.coasting();
  }

  use(motion: Motion): void {
    this.motion = motion.start(this);
  }

  find(on: Trigger, chord: Chord): Binding | undefined {
    return findBinding(this.bindings, on, chord);
  }

  /** A new gesture at a screen position. With `shared`, it holds the same point as that one does. */
  begin(binding: Binding, x: number, y: number, shared?: Gesture): Gesture {
    const sharing = shared?.binding.about === 'pointer' && binding.about === 'pointer';
    const gesture = createGesture(binding, sharing ? shared.grab : undefined);
    return this.aim(gesture, x, y, !sharing);
  }

  /** The lasting gesture of a binding. */
  gestureOf(binding: Binding): Gesture {
    let gesture = this.#lasting.get(binding);
    if (!gesture) this.#lasting.set(binding, (gesture = createGesture(binding)));
    return gesture;
  }

  /** Takes the picture over from any transition, and finds the point under the pointer if the binding wants it. */
  aim(gesture: Gesture, x: number, y: number, picks = true): Gesture {
    const { manipulator } = this;
    manipulator.view?.interrupt();
    gesture.x = x;
    gesture.y = y;
    if (!picks || gesture.binding.about !== 'pointer') return gesture;

    const { pose } = manipulator;
    const { grab } = gesture;
    const lens = manipulator.view?.lens ?? this.#step.lens;
    grab.hit = manipulator.pick(hit, lens, x, y);
    if (grab.hit) {
      copy(grab.point, hit.point);
    } else {
      const floor = lens.orthographic ? 0 : SHALLOWEST_VOID * manipulator.modelSize;
      rayThrough(ray, pose, lens, x, y);
      scaleAndAdd(grab.point, ray.origin, ray.direction, Math.max(pose.distance, floor));
    }
    return gesture;
  }

  /** Runs the binding, if there is one, for a press, a release or a tap. */
  fire(on: Trigger, chord: Chord, x: number, y: number): boolean {
    const binding = this.find(on, chord);
    if (!binding) return false;
    const gesture = load(this.aim(this.gestureOf(binding), x, y), 1, 1, 0);
    if (binding.gain) this.motion.nudge(gesture);
    else this.step(gesture);
    return true;
  }

  step(gesture: Gesture): boolean {
    const { manipulator } = this;
    const { view } = manipulator;
    const { action } = gesture.binding;
    if (action === 'home') {
      goHome(manipulator);
      return true;
    }
    this.latest = gesture;
    if (view && manipulator.turnsAbout === 'center') view.anchor = gesture.grab.point;
    this.#run(this.#rules.actions[action], gesture);
    return !samePose(manipulator.pose, this.#before);
  }

  tick(dt: number): void {
    const { steering } = this;
    if (steering) this.step(load(steering, steering.x * dt, steering.y * dt, dt));
    this.#run(this.#rules.tick, load(this.#ownMotion, 0, 0, dt));
  }

  /** Lets the manipulator answer a change in the scene. */
  resettle(): void {
    this.#run(undefined, load(this.#ownMotion, 0, 0, 0));
  }

  #run(action: Action<never> | undefined, gesture: Gesture): void {
    const { manipulator } = this;
    const { pose, view } = manipulator;
    const before = copyPose(this.#before, pose);
    const step = this.#describe(gesture, pose);
    let done = false;
    try {
      action?.(pose, step, manipulator as never);
      if (isSound(pose)) this.#rules.settle(pose, step, before);
      if (!isSound(pose)) return;
      view?.constrain(pose);
      done = true;
    } finally {
      // A step that throws, or goes non-finite, never happened.
      if (!done) copyPose(pose, before);
    }
  }

  #describe({ binding, grab, x, y, dx, dy, dt, thrown }: Gesture, pose: Pose): Step {
    const { manipulator } = this;
    const step = this.#step;
    const aboutEye = manipulator.turnsAbout === 'eye';
    if (aboutEye) copy(spot, pose.eye);
    else centerOf(spot, pose);
    if (binding.about !== 'pointer') copy(grab.point, (!aboutEye && manipulator.pivot) || spot);
    manipulator.getUp(step.up, spot);
    step.dx = binding.gain ? dx * binding.gain[0] : dx;
    step.dy = binding.gain ? dy * binding.gain[1] : dy;
    step.dt = dt;
    step.x = x;
    step.y = y;
    step.anchor = grab.point;
    step.hit = grab.hit;
    step.on = binding.on;
    step.thrown = thrown;
    if (manipulator.view) step.lens = manipulator.view.lens;
    return step;
  }
}
