import { Keys } from '../input/Keys.js';
import type { Motion } from '../input/motion.js';
import { Pointers } from '../input/Pointers.js';
import { smoothMotion } from '../input/smoothMotion.js';
import { Wheel } from '../input/Wheel.js';
import { clamp, normalizeQuat } from '../math/algebra.js';
import { elevationOf, headingOf, orient, upAt } from '../math/coordinateFrame.js';
import { checkMatrix, readMatrix } from '../math/matrix.js';
import { acceptPose, centerOf, clonePose, copyPose, createPose, isSound, placeCenter } from '../math/pose.js';
import { checkRotation } from '../math/rotation.js';
import { checkBindings, type Binding } from '../model/bindings.js';
import { check, checkFinite, checkNumbers, checkOneOf, checkPositive } from '../model/checks.js';
import type { CommandInput, ViewEvent } from '../model/events.js';
import type { Hit } from '../model/scene.js';
import { load, type Action, type Step } from '../model/step.js';
import type { Lens, Pose, Quat, Vec3 } from '../model/types.js';
import { pick } from '../scene/rays.js';
import { orbitActions } from './actions.js';
import { adoptLevel, keepLevel } from './levelling.js';
import { CameraManipulator, type AutomaticHome, type HomePosition, type Length } from './Manipulator.js';
import { Stepper } from './Stepper.js';

/** How a pose arrived: whole, as a matrix (which carries no distance), or by setting one property such as `center`. */
export type PoseSource = 'pose' | 'matrix' | 'property';

/** Writes into `pose` as much of `given` as the manipulator can hold. */
export type Adopt<M> = (pose: Pose, given: Pose, manipulator: M, source: PoseSource) => void;

/** Corrects `pose` after a step from `previous`, and after the scene has changed. Constraints come next. */
export type Settle<M> = (pose: Pose, manipulator: M, step: Step, previous: Pose) => void;

/** The options that all manipulators with bindings share. `A` names their actions, and `M` is their class. */
export interface StandardOptions<A extends string, M> {
  /** Which input runs which action. */
  bindings?: readonly Binding<A | (string & {})>[];
  /** Adds actions or replaces them, by name. */
  actions?: { readonly [Name in A | (string & {})]?: Action<M> };
  /** How input becomes steps. Null turns smoothing and inertia off. */
  motion?: Motion | null;
  /** Whether the horizon is kept level. */
  verticalAxisFixed?: boolean;
  /** How near zooming comes: 0.001 of the model size by default. */
  minimumDistance?: Length;
  /** Whether zooming goes on through a surface (the default), or stops short of it. */
  pushThrough?: boolean;
  /** The radius of the virtual ball, in half viewports: 0.8 by default. */
  trackballSize?: number;
  /** Rays see only the objects that share one of these bits. */
  intersectionMask?: number;
  /** The pose before the first home or handover. */
  pose?: Pose;
  /** Works out the automatic home. */
  automaticHome?: AutomaticHome<M>;
  /** Takes a pose from outside. By default it is rolled level if the vertical axis is fixed. */
  adopt?: Adopt<M>;
  /** Runs after every step. By default it applies the vertical lock. */
  settle?: Settle<M>;
  /** Runs after `init` has dropped all motion. */
  reset?: (manipulator: M) => void;
  /** Whether a resize calls `init`. */
  resetOnResize?: boolean;
}

/** What a subclass gives to StandardManipulator: its default options, and its kind. */
export interface StandardDefaults<A extends string, M> extends StandardOptions<A, M> {
  /** With `center`, the default, it has the actions of `orbitActions` besides its own. */
  turnsAbout?: 'center' | 'eye';
}

/** Lays options over defaults. One that is undefined counts as not given. */
export function withDefaults<T extends object>(defaults: T, options: Partial<T>): T {
  check(typeof options === 'object' && options, 'options', 'an object');
  return { ...defaults, ...Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) };
}

/**
 * A manipulator made of bindings and actions. Rebinding, inertia, touch, limits, transitions, replay and handover
 * come with it.
 */
export class StandardManipulator<
  A extends string = string,
  M = StandardManipulator<string, never>,
> extends CameraManipulator {
  /** Whether zooming goes on through a surface, or stops short of it. */
  pushThrough: boolean;

  readonly #options: StandardDefaults<string, never>;
  readonly #actionNames: readonly string[];
  readonly #turnsAbout: 'center' | 'eye';
  readonly #stepper: Stepper;
  readonly #pointers: Pointers;
  readonly #keys: Keys;
  readonly #wheel: Wheel;
  readonly #commands = new Map<string, Binding>();
  readonly #given = createPose();
  readonly #before = createPose();
  #motion: Motion | null = null;
  #verticalAxisFixed: boolean;
  #trackballSize = 0.8;
  #pivot: Vec3 | null = null;
  #revision = 0;

  constructor(defaults: StandardDefaults<A, M> = {}, overrides: StandardOptions<A, M> = {}) {
    super();
    const options = (this.#options = withDefaults(defaults, overrides));
    this.#turnsAbout = checkOneOf(defaults.turnsAbout ?? 'center', ['center', 'eye'], 'turnsAbout');
    const actions: Record<string, Action<never>> = {
      ...(this.#turnsAbout === 'center' && orbitActions),
      ...withDefaults<object>(defaults.actions ?? {}, overrides.actions ?? {}),
    };
    this.#actionNames = Object.keys(actions);
    for (const name of this.#actionNames) check(typeof actions[name] === 'function', `actions.${name}`, 'a function');

    for (const slot of ['automaticHome', 'adopt', 'settle', 'reset'] as const) {
      check(!options[slot] || typeof options[slot] === 'function', slot, 'a function');
    }

    const settle = this.#options.settle ?? keepLevel;
    const stepper = (this.#stepper = new Stepper(this, {
      actions,
      settle: (pose, step, previous) => settle(pose, this as never, step, previous),
      tick: (pose, step) => this.tick(pose, step),
      coasting: () => this.coasting,
    }));
    const gatherHeld = (): void => void (stepper.held = this.#keys.holding.concat(this.#pointers.holding ?? []));
    this.#keys = new Keys(stepper, gatherHeld);
    this.#pointers = new Pointers(stepper, gatherHeld);
    this.#wheel = new Wheel(stepper);

    this.#verticalAxisFixed = options.verticalAxisFixed ?? true;
    this.pushThrough = options.pushThrough ?? true;
    this.motion = options.motion === undefined ? smoothMotion() : options.motion;
    this.bindings = options.bindings ?? [];
    if (options.trackballSize !== undefined) this.trackballSize = options.trackballSize;
    if (options.minimumDistance !== undefined) this.minimumDistance = options.minimumDistance;
    if (options.intersectionMask !== undefined) this.intersectionMask = options.intersectionMask;
    if (options.pose) acceptPose(super.pose, options.pose);
  }

  /** Which input runs which action. Setting it ends the gestures under way. */
  get bindings(): readonly Binding<A>[] {
    return this.#stepper.bindings as readonly Binding<A>[];
  }
  set bindings(bindings: readonly Binding<A | (string & {})>[]) {
    checkBindings(bindings, this.#actionNames);
    this.#stepper.bindings = [...bindings];
    this.#dropInput();
  }

  /** How input becomes steps. Null turns smoothing and inertia off. */
  get motion(): Motion | null {
    return this.#motion;
  }
  set motion(motion: Motion | null) {
    check(motion === null || typeof motion?.start === 'function', 'motion', 'a Motion or null');
    this.#stepper.use(motion ?? smoothMotion({ throwTime: 0, smoothTime: 0 }));
    this.#motion = motion;
  }

  /** Whether the horizon is kept level: a turntable if so, a trackball if not. */
  get verticalAxisFixed(): boolean {
    return this.#verticalAxisFixed;
  }
  set verticalAxisFixed(fixed: boolean) {
    if (fixed === this.#verticalAxisFixed) return;
    this.smoothly(() => {
      this.#verticalAxisFixed = fixed;
      this.place(this.pose, 'property');
    });
  }

  /** The radius of the virtual ball, in half viewports, kept within 0.1 and 1. */
  get trackballSize(): number {
    return this.#trackballSize;
  }
  set trackballSize(size: number) {
    this.#trackballSize = clamp(checkPositive(size, 'trackballSize'), 0.1, 1);
  }

  /** A point to turn about in place of the center, or null. Choosing one moves nothing. */
  get pivot(): Readonly<Vec3> | null {
    return this.#pivot;
  }
  set pivot(pivot: Readonly<Vec3> | null) {
    if (pivot !== null) checkNumbers(pivot, 3, 'pivot');
    this.#pivot = pivot && [...pivot];
  }

  /** The point looked at. Setting it carries the eye along. */
  get center(): Vec3 {
    return centerOf([0, 0, 0], this.pose);
  }
  set center(center: Readonly<Vec3>) {
    checkNumbers(center, 3, 'center');
    this.#rearrange(this.pose.rotation, this.distance, center);
  }

  override get distance(): number {
    return this.pose.distance;
  }
  override set distance(distance: number) {
    this.#rearrange(this.pose.rotation, checkPositive(distance, 'distance'), this.center);
  }

  /** The camera's orientation. Setting it turns about the center or the eye, as `turnsAbout` says. */
  get rotation(): Quat {
    return [...this.pose.rotation];
  }
  set rotation(rotation: Readonly<Quat>) {
    checkRotation(rotation, 'rotation');
    this.#rearrange(rotation, this.distance, this.#turnsAbout === 'center' ? this.center : null);
  }

  /** In radians, -π..π: 0 looking north, growing anticlockwise seen from above. Setting it also removes roll. */
  get heading(): number {
    return headingOf(this.pose.rotation, this.coordinateFrame, this.#hub);
  }
  set heading(heading: number) {
    this.rotation = orient(
      [0, 0, 0, 1],
      this.coordinateFrame,
      this.#hub,
      checkFinite(heading, 'heading'),
      this.elevation,
    );
  }

  /** In radians, -π/2..π/2: how far the eye stands above the center. Setting it also removes roll. */
  get elevation(): number {
    return elevationOf(this.pose.rotation, upAt([0, 0, 0], this.coordinateFrame, this.#hub));
  }
  set elevation(elevation: number) {
    const allowed = clamp(checkFinite(elevation, 'elevation'), -Math.PI / 2, Math.PI / 2);
    this.rotation = orient([0, 0, 0, 1], this.coordinateFrame, this.#hub, this.heading, allowed);
  }

  override get turnsAbout(): 'center' | 'eye' {
    return this.#turnsAbout;
  }

  override get moving(): boolean {
    return this.#stepper.motion.moving;
  }

  override get engaged(): boolean {
    return this.#pointers.engaged;
  }

  /** The unit vector that this manipulator takes to be up at a position. */
  getUp(out: Vec3, position: Readonly<Vec3>): Vec3 {
    return upAt(out, this.coordinateFrame, position);
  }

  /** Finds the surface that a gesture at a screen position takes hold of. */
  pick(out: Hit, lens: Lens, x: number, y: number): boolean {
    return pick(out, this, this.pose, lens, x, y);
  }

  override init(): void {
    this.stop();
    this.#options.reset?.(this as never);
  }

  override setPose(pose: Pose): void {
    this.place(pose, 'pose');
  }

  override setByMatrix(matrix: ArrayLike<number>): void {
    checkMatrix(matrix, 'matrix');
    this.place(readMatrix(clonePose(this.pose), matrix), 'matrix');
  }

  override handle(event: ViewEvent): boolean {
    if (event.type === 'pointer') return this.#pointers.handle(event);
    this.#pointers.flush();
    switch (event.type) {
      case 'wheel':
        return this.#wheel.roll(event);
      case 'pinch':
        return this.#wheel.pinch(event);
      case 'key':
        return this.#keys.key(event);
      case 'axis':
        return this.#keys.axis(event);
      case 'command':
        return this.#command(event);
      case 'cancel':
        if (event.id === undefined) this.stop();
        this.#pointers.cancel(event.id, event.time);
        break;
      case 'resize':
        if (this.#options.resetOnResize) this.init();
    }
    return false;
  }

  override advance(dt: number, isFrame: boolean): void {
    if (isFrame && this.#pointers.waiting) this.#pointers.flush();
    if (isFrame && this.view && this.view.revision !== this.#revision) this.#meetScene(this.view.revision);
    this.#stepper.motion.advance(dt, isFrame);
  }

  /** Whether the manipulator has motion of its own, such as a speed, for which `tick` must run. */
  protected get coasting(): boolean {
    return false;
  }

  /** Moves the pose by the manipulator's own motion over `step.dt`. It runs while input is held or it is `coasting`. */
  protected tick(pose: Pose, step: Step): void;
  protected tick(): void {}

  /** Drops all input and motion. A subclass with speeds of its own zeroes them too. */
  protected stop(): void {
    this.#dropInput();
    if (this.view) this.view.anchor = null;
  }

  /** Runs `change`, and has the View fade out any jump that it makes. */
  protected smoothly(change: () => void): void {
    if (this.view) this.view.smooth(change);
    else change();
  }

  /** Takes a pose through `adopt` and the constraints. */
  protected place(given: Pose, source: PoseSource): void {
    const checked = acceptPose(this.#given, given);
    const { pose, view } = this;
    const before = copyPose(this.#before, pose);
    try {
      (this.#options.adopt ?? adoptLevel)(pose, checked, this as never, source);
    } catch (error) {
      copyPose(pose, before);
      throw error;
    }
    if (!isSound(pose)) copyPose(pose, checked);
    this.#stepper.latest = null;
    view?.constrain(pose, true);
    view?.requestFrame();
  }

  protected override findHome(lens?: Lens): HomePosition | null {
    const { automaticHome } = this.#options;
    return automaticHome ? automaticHome(this as never, lens) : super.findHome(lens);
  }

  get #hub(): Vec3 {
    return this.#turnsAbout === 'center' ? this.center : this.pose.eye;
  }

  #meetScene(revision: number): void {
    this.#revision = revision;
    // A model that was still loading had no size to give.
    if (!this.bound) this.setNode(this.node);
    this.#stepper.resettle();
  }

  #rearrange(rotation: Readonly<Quat>, distance: number, center: Readonly<Vec3> | null): void {
    const pose = { ...clonePose(this.pose), distance };
    normalizeQuat(pose.rotation, rotation);
    if (center) placeCenter(pose, center);
    this.place(pose, 'property');
  }

  #command({ action, dx, dy, ambient }: CommandInput): boolean {
    if (!this.#actionNames.includes(action)) return false;
    const stepper = this.#stepper;
    if (!this.#commands.has(action)) this.#commands.set(action, { on: 'press', action });
    const gesture = load(stepper.aim(stepper.gestureOf(this.#commands.get(action)!), 0, 0), dx, dy, 0);
    if (ambient) stepper.step(gesture);
    else stepper.motion.nudge(gesture);
    return true;
  }

  #dropInput(): void {
    this.#keys.clear();
    this.#pointers.clear();
    this.#stepper.motion.stop();
  }
}
