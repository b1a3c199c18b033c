import type { Motion } from '../input/motion.js';
import { smoothMotion } from '../input/smoothMotion.js';
import { clamp, copy, normalizeQuat, scaleAndAdd } from '../math/algebra.js';
import { elevationOf, headingOf, orient, upAt } from '../math/coordinateFrame.js';
import { createLens, createRay, rayThrough } from '../math/lens.js';
import { checkMatrix, readMatrix } from '../math/matrix.js';
import { acceptPose, centerOf, clonePose, copyPose, createPose, isSound, placeCenter } from '../math/pose.js';
import {
  acceptPoint,
  numbersOf,
  plainPose,
  type Mat4Like,
  type PoseLike,
  type QuatLike,
  type Vec3Like,
} from '../model/arguments.js';
import { checkBindings, type Binding } from '../model/bindings.js';
import { check, checkFinite, checkFunction, checkOneOf, checkPositive, checkRotation } from '../model/checks.js';
import type { ViewEvent } from '../model/events.js';
import type { Hit, SceneChange } from '../model/scene.js';
import { createStep, describeStep, type Action, type Anchor, type Gesture, type Step } from '../model/step.js';
import type { Lens, Pose, Quat, Vec3 } from '../model/types.js';
import type { Change } from '../rig/Rig.js';
import { pickNear } from '../scene/pickNear.js';
import { createHit, pick } from '../scene/rays.js';
import { orbitActions } from './actions.js';
import { homeAt, type HomePosition } from './home.js';
import { adoptLevel, keepLevel, pivotOf } from './levelling.js';
import { withDefaults, type PoseSource, type StandardDefaults, type StandardOptions } from './options.js';
import { Stepper } from './Stepper.js';
import { CameraManipulator } from './View.js';
import { WorkingScale } from './WorkingScale.js';

/** Of the radius of the part under the pointer: how near zooming comes to one that is small for its scene. */
const NEAREST_TO_PART = 0.05;

const hit = createHit();
const ray = createRay();
const pivotPoint: Vec3 = [0, 0, 0];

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
  readonly #actions: ReadonlyMap<string, Action<never>>;
  readonly #turnsAbout: 'center' | 'eye';
  readonly #scale = new WorkingScale();
  /** Stands in for the View while there is none. */
  readonly #noView = { width: 800, height: 600, time: 0, reducedMotion: false, lens: createLens(4 / 3) };
  readonly #stepper = new Stepper({
    pose: this.pose,
    viewport: () => this.view ?? this.#noView,
    findAnchor: (out, x, y) => this.#findAnchor(out, x, y),
    run: (gesture, dx, dy, dt) => this.#run(gesture, dx, dy, dt),
    end: ({ binding }, released) => this.#actions.get(binding.action)?.end?.(this as never, released),
    coasting: () => this.coasting,
    interrupt: () => this.#beginGesture(),
  });
  /** The step that is being taken, and its action. */
  readonly #step = createStep(this.#noView.lens);
  #action: Action<never> | undefined;
  readonly #given = createPose();
  #motion: Motion<never> | null = null;
  #verticalAxisFixed: boolean;
  #trackballSize = 0.8;
  #pivot: Vec3 | null = null;

  constructor(defaults: StandardDefaults<A, M> = {}, overrides: StandardOptions<A, M> = {}) {
    super();
    const options = withDefaults(defaults, overrides);
    this.#options = options;
    this.#turnsAbout = checkOneOf(defaults.turnsAbout ?? 'center', ['center', 'eye'], 'turnsAbout');
    const actions: Record<string, Action<never>> = {
      ...(this.#turnsAbout === 'center' && orbitActions),
      ...withDefaults<object>(defaults.actions ?? {}, overrides.actions ?? {}),
    };
    this.#actions = new Map(Object.entries(actions));
    for (const [name, action] of this.#actions) checkFunction(action, `actions.${name}`);
    for (const slot of ['automaticHome', 'adopt', 'settle', 'reset'] as const) {
      if (options[slot]) checkFunction(options[slot], slot);
    }

    const { pose, motion = smoothMotion() } = options;
    this.#verticalAxisFixed = options.verticalAxisFixed ?? true;
    this.pushThrough = options.pushThrough ?? true;
    this.framesLateModels = options.framesLateModels ?? true;
    this.motion = motion;
    this.bindings = options.bindings ?? [];
    if (options.trackballSize !== undefined) this.trackballSize = options.trackballSize;
    if (options.intersectionMask !== undefined) this.intersectionMask = options.intersectionMask;
    if (pose) super.setPose(pose);
    const nearest = (): number => Math.min(0.001 * (this.workingSize || 1), NEAREST_TO_PART * this.#scale.partSize);
    this.minimumDistance = options.minimumDistance === undefined ? nearest : options.minimumDistance;
  }

  /** Which input runs which action. Setting it ends the gestures under way. */
  get bindings(): readonly Binding<A>[] {
    return this.#stepper.bindings as readonly Binding<A>[];
  }
  set bindings(bindings: readonly Binding<A | (string & {})>[]) {
    checkBindings(bindings, [...this.#actions.keys()]);
    this.#stepper.bindings = [...bindings];
    this.#stepper.stop();
  }

  /** How input becomes steps. Null turns smoothing and inertia off. */
  get motion(): Motion | null {
    return this.#motion as Motion | null;
  }
  set motion(motion: Motion<never> | null) {
    check(motion === null || typeof motion?.start === 'function', 'motion', 'a Motion or null');
    const { start } = motion ?? smoothMotion({ throwTime: 0, smoothTime: 0 });
    this.#stepper.motion = start(this.#stepper, this as never);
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
  set pivot(pivot: Vec3Like | null) {
    this.#pivot = pivot === null ? null : acceptPoint(pivot, 'pivot');
  }

  /** The point looked at. Setting it carries the eye along. */
  get center(): Vec3 {
    return centerOf([0, 0, 0], this.pose);
  }
  set center(center: Vec3Like) {
    this.#rearrange(this.pose.rotation, this.distance, acceptPoint(center, 'center'));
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
  set rotation(rotation: QuatLike) {
    rotation = numbersOf(rotation, 'rotation');
    checkRotation(rotation, 'rotation');
    this.#rearrange(rotation, this.distance, this.#turnsAbout === 'center' ? this.center : null);
  }

  /** In radians, -π..π: 0 looking north, growing anticlockwise seen from above. Setting it also removes roll. */
  get heading(): number {
    return headingOf(this.pose.rotation, this.coordinateFrame, this.#pivotOfPose);
  }
  set heading(heading: number) {
    checkFinite(heading, 'heading');
    this.rotation = orient([0, 0, 0, 1], this.coordinateFrame, this.#pivotOfPose, heading, this.elevation);
  }

  /** In radians, -π/2..π/2: how far the eye stands above the center. Setting it also removes roll. */
  get elevation(): number {
    return elevationOf(this.pose.rotation, upAt([0, 0, 0], this.coordinateFrame, this.#pivotOfPose));
  }
  set elevation(elevation: number) {
    const allowed = clamp(checkFinite(elevation, 'elevation'), -Math.PI / 2, Math.PI / 2);
    this.rotation = orient([0, 0, 0, 1], this.coordinateFrame, this.#pivotOfPose, this.heading, allowed);
  }

  override get turnsAbout(): 'center' | 'eye' {
    return this.#turnsAbout;
  }

  override get moving(): boolean {
    return this.#stepper.motion.moving;
  }

  override get engaged(): boolean {
    return this.#stepper.engaged;
  }

  override get workingSize(): number {
    return this.#scale.sizeIn(this.world);
  }

  override get lookedAt(): Readonly<Vec3> | null {
    return this.#scale.point;
  }

  /** Over empty space, zoom and pan work at no less than this depth, so they never crawl. */
  get voidDepth(): number {
    return this.#scale.voidDepthIn(this.world);
  }

  /** The unit vector that this manipulator takes to be up at a position. */
  getUp(out: Vec3, position: Readonly<Vec3>): Vec3 {
    return upAt(out, this.coordinateFrame, position);
  }

  /** Finds the surface that a gesture at a screen position takes hold of. */
  pick(out: Hit, lens: Lens, x: number, y: number): boolean {
    if (this.#turnsAbout === 'eye') return pick(out, this, this.pose, lens, x, y);
    return pickNear(out, this, this.pose, lens, this.view ?? this.#noView, x, y);
  }

  override init(): void {
    this.stop();
    this.#options.reset?.(this as never);
  }

  override setPose(pose: PoseLike): void {
    this.place(plainPose(pose, 'pose'), 'pose');
  }

  override setByMatrix(matrix: Mat4Like): void {
    matrix = numbersOf(matrix, 'matrix');
    checkMatrix(matrix, 'matrix');
    this.place(readMatrix(clonePose(this.pose), matrix), 'matrix');
  }

  override handle(event: ViewEvent): boolean {
    if (!this.view) this.#noView.time = event.time;
    if (this.#stepper.handle(event)) return true;
    if (event.type === 'command' && this.#actions.has(event.action)) {
      this.#stepper.command(event);
      return true;
    }
    if (event.type === 'cancel') {
      if (event.id === undefined) this.stop();
      this.#stepper.cancel(event);
    }
    if (event.type === 'resize' && this.#options.resetOnResize) this.init();
    return false;
  }

  override advance(dt: number, isFrame: boolean): void {
    if (isFrame) this.#stepper.beginFrame();
    this.#stepper.motion.advance(dt, isFrame);
  }

  override sceneChanged(change: SceneChange): void {
    this.resettle();
    if (change === 'contents' && this.#turnsAbout === 'eye' && !this.moving) this.#scale.place(this.pose, this, 'eye');
  }

  override carried(from: Pose): void {
    this.#stepper.carryAnchors(from, this.pose);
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
    this.#stepper.stop();
    if (this.view) this.view.anchor = null;
  }

  /** Runs `change`, and has the View fade out any jump that it makes. */
  protected smoothly(change: () => void): void {
    if (this.view) this.view.smooth(change);
    else change();
  }

  /** Takes a step of no length, so that `settle` can answer a change in the scene. */
  protected resettle(): void {
    this.#takeStep(undefined, null, 0, 0, 0);
  }

  /** Takes a pose through `adopt` and the constraints. */
  protected place(given: Pose, source: PoseSource): void {
    const checked = acceptPose(this.#given, given);
    const carried = this.view?.rig.carrying;
    this.edit('jump', (pose) => {
      (this.#options.adopt ?? adoptLevel)(pose, checked, this as never, source);
      if (!isSound(pose)) copyPose(pose, checked);
      if (!carried && source !== 'property') this.#scale.place(pose, this, this.#turnsAbout);
    });
    this.#stepper.forgetAim();
    this.view?.requestFrame();
  }

  protected override findHome(lens?: Lens): HomePosition | null {
    const { automaticHome } = this.#options;
    const home = automaticHome ? automaticHome(this as never, lens) : super.findHome(lens);
    return home && 'rotation' in home ? homeAt(home) : home;
  }

  get #pivotOfPose(): Vec3 {
    return pivotOf([0, 0, 0], this.pose, this.#turnsAbout);
  }

  /** Places the pose with this rotation and distance about `center` or, given null, about its present eye. */
  #rearrange(rotation: Readonly<Quat>, distance: number, center: Readonly<Vec3> | null): void {
    const pose = { ...clonePose(this.pose), distance };
    normalizeQuat(pose.rotation, rotation);
    if (center) placeCenter(pose, center);
    this.place(pose, 'property');
  }

  #beginGesture(): void {
    this.view?.interrupt();
    if (this.#turnsAbout === 'center') this.#scale.update(this.pose, this.world);
  }

  #findAnchor(out: Anchor, x: number, y: number): void {
    const { pose } = this;
    const { lens } = this.view ?? this.#noView;
    out.hit = this.view?.pickAnchor?.(hit, out, x, y) || this.pick(hit, lens, x, y);
    if (out.hit) {
      copy(out.point, hit.point);
      this.#scale.hold(hit);
    } else {
      const { origin, direction } = rayThrough(ray, pose, lens, x, y);
      scaleAndAdd(out.point, origin, direction, Math.max(pose.distance, lens.orthographic ? 0 : this.voidDepth));
    }
  }

  #run(gesture: Gesture | null, dx: number, dy: number, dt: number): boolean {
    if (!gesture) return this.#takeStep(this.#tick, null, 0, 0, dt);
    const { view } = this;
    const { action } = gesture.binding;
    if (action === 'home') {
      if (view) void view.home(view.transition, this);
      else this.home();
      return true;
    }
    if (view && this.#turnsAbout === 'center') view.anchor = gesture.anchor.point;
    return this.#takeStep(this.#actions.get(action), gesture, dx, dy, dt);
  }

  readonly #tick: Action<never> = (pose, step) => this.tick(pose, step);

  /** Takes one step: the action, then `settle`, then the View's constraints. */
  #takeStep(action: Action<never> | undefined, gesture: Gesture | null, dx: number, dy: number, dt: number): boolean {
    const step = describeStep(this.#step, gesture, dx, dy, dt);
    const turnsAbout = this.#turnsAbout;
    pivotOf(pivotPoint, this.pose, turnsAbout);
    // A key has no pointer, so it takes hold of what is in the middle, unless a pivot has been chosen.
    const pivot = turnsAbout === 'center' ? this.#pivot : null;
    if (gesture?.binding.about !== 'pointer' || (pivot && gesture.binding.code)) {
      copy(step.anchor, pivot ?? pivotPoint);
      step.hit = false;
    }
    this.getUp(step.up, pivotPoint);
    step.lens = (this.view ?? this.#noView).lens;
    this.#action = action;
    return this.edit('step', this.#applyStep);
  }

  readonly #applyStep: Change = (pose, previous) => {
    this.#action?.(pose, this.#step, this as never);
    if (isSound(pose)) (this.#options.settle ?? keepLevel)(pose, this as never, this.#step, previous);
  };
}
