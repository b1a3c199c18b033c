import { acceptPose, copyPose, createPose, identicalPose, isSound } from '../math/pose.js';
import type { PoseLike } from '../model/arguments.js';
import type { CameraState, ClipRange, Port } from '../model/camera.js';
import { check, checkFunction } from '../model/checks.js';
import { comesFromDevice, isPlausible, isTimeStamp, type ViewEvent } from '../model/events.js';
import type { Bound, Hit, SceneData, SceneNode } from '../model/scene.js';
import type { Anchor } from '../model/step.js';
import { checkTransition, type Transition } from '../model/transition.js';
import type { CoordinateFrame, Lens, Pose, Vec3 } from '../model/types.js';
import { CameraLink } from '../rig/CameraLink.js';
import { Clock } from '../rig/Clock.js';
import type { Cause, Rig } from '../rig/Rig.js';
import { Signals, type ViewSignals } from '../rig/Signals.js';
import { World } from '../scene/World.js';
import { Director } from './Director.js';
import { Manipulator, type FusionDistanceMode } from './Manipulator.js';
import { widenPlanes } from './planes.js';

/**
 * Corrects `pose` in place, about `view.anchor` if there is one. After a jump, `previous` equals `pose`. A `probe` is
 * a pose that is only tried, or shown on the way to the goal: a constraint that keeps state must not learn from it.
 */
export type Constraint = (pose: Pose, previous: Pose, view: View, cause: Cause | 'probe') => void;

/** Changes what the camera is given, as a shake does. `view.pose` and the manipulator never see the change. */
export type Effect = (pose: Pose, view: View) => void;

/** Chooses near and far planes for `view.pose`. False leaves the camera's own. */
export type Clipping = (out: ClipRange, view: View) => boolean;

/** An engine's camera, as a View sees it. */
export type CameraPort = Port<View>;

/**
 * The contract between a View and whatever moves its camera. As it stands it holds a pose and goes home.
 * One that keeps its own state need only override `setNode`, `home`, `getMatrix` and `getInverseMatrix`.
 */
export class CameraManipulator extends Manipulator<View> {}

/** How a View starts. */
export interface ViewOptions {
  /** Without one, the View has a 50° lens that follows resize events. */
  camera?: CameraPort;
  /** What to frame and to pick: nothing by default. */
  scene?: SceneData | null;
  /** Z-up by default. */
  coordinateFrame?: CoordinateFrame;
  /** Where the camera starts: by default where it is, if its port can tell. It is also home while there is no scene. */
  pose?: PoseLike;
  /** The default for `home`, `setPose` and handovers. Null, the default, jumps. */
  transition?: Transition | null;
}

/** Joins input, one manipulator, a scene and a camera. It reads no clock: events and frames bring the time. */
export class View {
  /** Applied in order to the manipulator's own pose, after every step and on every frame. */
  readonly constraints: Constraint[];
  /** Applied in order to what the camera is given. */
  readonly effects: Effect[] = [];
  /** What answers for the scene. */
  readonly world: World;
  /** @internal */
  readonly rig: Rig<View>;
  /** @internal How a View from an engine's `createView` takes that engine's objects. */
  readonly engine?: { sceneDataOf(object: never): SceneData; nodeOf(object: never): SceneNode };
  /** @internal Is asked before the scene what a gesture takes hold of. It may keep `anchor`, to improve it later. */
  declare pickAnchor?: (out: Hit, anchor: Anchor, x: number, y: number) => boolean;
  /** The point that the present gesture holds still, or null. Manipulators set it. */
  anchor: Readonly<Vec3> | null = null;
  /** Chooses near and far planes. With none here or on the manipulator, the camera's own widen as far as they must. */
  clipping: Clipping | null = null;
  /** Gives `frame` the time when it is called without one. `attachInput` sets it to the page's clock. */
  now: (() => number) | null = null;

  readonly #camera: CameraLink<View>;
  readonly #director: Director<View>;
  readonly #clock = new Clock();
  readonly #signals = new Signals();
  readonly #range: ClipRange = { near: 0, far: 0 };
  /** The copy of a pose that `follow` listeners and effects are given to change. */
  readonly #lentPose = createPose();
  #transition: Transition | null = null;
  #enabled = true;
  #reducedMotion = false;
  #keptAnimating = false;
  /** The seconds that have passed since the last frame. */
  #sinceFrame = 0;
  /** The scene's revision for which the camera was last written, or NaN once anything else may need a new write. */
  #writtenRevision = NaN;
  #inFrame = false;
  #disposed = false;

  constructor({ camera, scene, coordinateFrame, pose, transition }: ViewOptions = {}) {
    const given = pose && acceptPose(createPose(), pose);
    this.transition = transition ?? null;
    this.world = new World(null, () => this.requestFrame());
    if (coordinateFrame) this.world.coordinateFrame = checkFrame(coordinateFrame);
    this.world.setScene(scene ?? null);
    this.#camera = new CameraLink<View>(this, this.world);
    this.#camera.connect(camera ?? null);
    this.world.beginBatch();
    try {
      this.#director = new Director<View>(this, this.#camera, given ?? this.#camera.startingPose());
    } finally {
      this.world.endBatch();
    }
    this.rig = this.#director.rig;
    this.constraints = this.rig.constraints;
  }

  /** The pose on show. It changes in place, so copy it to keep it. */
  get pose(): Pose {
    return this.rig.shown;
  }

  /** Where the camera is going: `pose`, unless a transition is under way. It changes in place. */
  get goal(): Pose {
    return this.rig.goal;
  }

  /** Where the View began, if it was given a place. */
  get initialPose(): Pose | null {
    return this.#director.initialPose;
  }

  /** The camera's projection, as of the last event or frame. It changes in place. */
  get lens(): Lens {
    return this.#camera.lens;
  }

  /** The projection that a pose with no `fov` is seen through. */
  get ownLens(): Lens {
    return this.#camera.ownLens ?? this.lens;
  }

  /** What the camera was last given. It changes in place. */
  get rendered(): Readonly<CameraState> {
    return this.#camera.rendered;
  }

  /** What moves the camera. */
  get cameraManipulator(): CameraManipulator | null {
    return this.#director.manipulator;
  }

  /** The scene. */
  get sceneData(): SceneData | null {
    return this.world.node;
  }

  /** Which way is up. */
  get coordinateFrame(): CoordinateFrame {
    return this.world.coordinateFrame;
  }

  /** The scene's bound. */
  get bound(): Bound | null {
    return this.world.bound;
  }

  /** The latest time stamp seen, in milliseconds. */
  get time(): number {
    return this.#clock.time;
  }

  /** The viewport's width in CSS pixels: 800 until a resize event comes. */
  get width(): number {
    return this.#camera.width;
  }

  /** The viewport's height in CSS pixels: 600 until a resize event comes. */
  get height(): number {
    return this.#camera.height;
  }

  /** The near and far planes that were chosen, or null while the camera has its own. */
  get clipRange(): Readonly<ClipRange> | null {
    return this.#camera.clipRange;
  }

  /** How stereo should read `fusionDistanceValue`. */
  get fusionDistanceMode(): FusionDistanceMode {
    return this.#director.manipulator?.fusionDistanceMode ?? 'proportional';
  }

  /** Where stereo converges. */
  get fusionDistanceValue(): number {
    return this.#director.manipulator?.fusionDistanceValue ?? 1;
  }

  /** Whether the user has asked for less motion. */
  get reducedMotion(): boolean {
    return this.#reducedMotion;
  }

  /** True during a gesture, a throw or a transition. */
  get busy(): boolean {
    return !!this.#director.manipulator?.engaged || this.#moving;
  }

  /** The default for `home`, `setPose` and handovers. Null jumps. */
  get transition(): Transition | null {
    return this.#transition;
  }
  set transition(transition: Transition | null) {
    checkTransition(transition);
    this.#transition = transition;
  }

  /** Whether the user's input counts. Turning it off ends any gesture. Calls from code work either way. */
  get enabled(): boolean {
    return this.#enabled;
  }
  set enabled(enabled: boolean) {
    if (enabled === this.#enabled) return;
    this.#enabled = enabled;
    if (!enabled) this.push({ type: 'cancel', time: this.time });
    this.requestFrame();
  }

  /** Listens for a signal, and returns the function that stops listening. */
  on<Name extends keyof ViewSignals>(name: Name, listener: ViewSignals[Name]): () => void {
    return this.#signals.on(name, listener);
  }

  /** Gives a manipulator the frame and the scene, then sends it home or, if told not to, hands it the pose. */
  setCameraManipulator(manipulator: CameraManipulator | null, resetPosition = true): void {
    check(manipulator === null || manipulator instanceof CameraManipulator, 'manipulator', 'a CameraManipulator');
    check(!manipulator?.view || manipulator === this.cameraManipulator, 'manipulator', 'in no other use');
    this.#call(() => this.#director.handOver(manipulator, resetPosition, this.#transition));
  }

  /** Changes the scene, then goes home unless told not to. */
  setSceneData(scene: SceneData | null, resetPosition = true): void {
    if (this.#disposed) return;
    this.world.setScene(scene);
    this.world.changed('moved');
    this.#call(() => this.#director.shareWorld(resetPosition, this.#transition));
  }

  /** Changes which way is up, then goes home unless told not to. */
  setCoordinateFrame(coordinateFrame: CoordinateFrame, resetPosition = true): void {
    this.world.coordinateFrame = checkFrame(coordinateFrame);
    this.world.changed('moved');
    this.#call(() => this.#director.shareWorld(resetPosition, this.#transition));
    if (!resetPosition) this.smooth(() => this.#director.give(this.pose));
  }

  /** Swaps the camera. The pose stays, and with it the size of things at the center, unless `keepPose` is false. */
  setCamera(camera: CameraPort, keepPose = true): void {
    check(typeof camera?.readLens === 'function', 'camera', 'a CameraPort');
    this.#call(() => {
      this.#camera.connect(camera);
      const pose = keepPose ? null : this.#camera.startingPose();
      if (pose) void this.#director.goTo(pose, null);
    });
  }

  /** Goes to the manipulator's home, or sends only one `member` of a KeySwitch there. The promise says whether it arrived. */
  home(transition: Transition | null = this.#transition, member?: CameraManipulator): Promise<boolean> {
    checkTransition(transition);
    return this.#call(() => this.#director.goHome(transition, member)) ?? Promise.resolve(false);
  }

  /** Goes to a pose, or chases the one that a function gives on each frame. The promise is as for `home`. */
  setPose(pose: PoseLike | (() => PoseLike), transition: Transition | null = this.#transition): Promise<boolean> {
    const target = typeof pose === 'function' ? pose : undefined;
    const first = acceptPose(createPose(), typeof pose === 'function' ? pose() : pose);
    checkTransition(transition);
    return this.#call(() => this.#director.goTo(first, transition, target)) ?? Promise.resolve(false);
  }

  /** Runs `change`, which makes the manipulator jump, and travels there. Input ends the move where it is. */
  move(change: () => void, transition: Transition | null = this.#transition): Promise<boolean> {
    checkTransition(transition);
    return this.#call(() => this.#director.travel('journey', change, transition)) ?? Promise.resolve(false);
  }

  /** Runs `change`, and fades out any jump that it makes. Input works in full meanwhile. */
  smooth(change: () => void): void {
    this.#call(() => this.#director.smooth(change, this.#transition));
  }

  /** Ends a move where it is. Manipulators call this before they begin a gesture. */
  interrupt(): void {
    if (this.rig.travel?.kind === 'journey') this.#call(() => this.#director.interrupt(this.#transition));
  }

  /** For a manipulator with a state of its own: applies the constraints after each of its steps, or after it `jumped`. */
  constrain(pose: Pose, jumped = false): void {
    this.rig.commit(pose, jumped ? 'jump' : 'step');
  }

  /** Handles an event at once, and says whether it was used. An implausible one is dropped. */
  push(event: ViewEvent): boolean {
    if (this.#disposed) return false;
    if (!isPlausible(event)) {
      // A release must count even if its position does not, or the drag would never end.
      if (event?.type === 'pointer' && !event.buttons) this.push({ type: 'cancel', time: this.time, id: event.id });
      return false;
    }
    const fromDevice = comesFromDevice(event);
    const ambient = event.type === 'command' && !!event.ambient;
    if (fromDevice ? !this.#enabled : ambient && (this.busy || this.#reducedMotion)) return false;

    const signals = this.#signals;
    let used = false;
    const beganBatch = this.#enter();
    try {
      used = this.#handle(event, fromDevice, ambient);
    } finally {
      if (beganBatch) this.world.endBatch();
      // Only a device's stamp is sure to be the present: code stamps its events with the time of the last frame.
      this.#clock.idle = !this.#moving || (this.#clock.idle && !fromDevice);
      signals.named.input.emit(event, event.time);
      if (used && !ambient && event.type !== 'carry') signals.setStarted(true);
      signals.leave();
    }
    return used;
  }

  /** Brings everything up to a time, in milliseconds on any clock, and writes the camera. Call it before each render. */
  frame(time: number | undefined = this.now?.()): void {
    const signals = this.#signals;
    signals.grantFrame();
    if (this.#disposed || this.#inFrame) return;
    const stamp = isTimeStamp(time) ? time! : this.time;
    this.#inFrame = true;
    this.#director.drawn = true;
    signals.enter();
    try {
      signals.named.beforeFrame.emit(stamp);
      this.#keptAnimating = false;
      this.world.beginBatch();
      this.#readCamera();
      this.#director.handleSceneChange(this.#transition);
      // This frame also serves the requests that have been made in it so far.
      signals.grantFrame();
      this.#advance(this.#clock.advanceToFrame(stamp), true);
      const dt = this.#sinceFrame;
      this.#sinceFrame = 0;
      this.#director.chase(this.#transition);
      this.#follow(dt);
      this.#writeCamera();
    } finally {
      this.world.endBatch();
      this.#endFrame(stamp);
    }
    this.#clock.checkUnit();
  }

  /** Writes the camera again with no time passing, as when a followed object has moved since `frame`. */
  refresh(): void {
    if (this.#disposed || this.#signals.inCall) return;
    const beganBatch = this.#enter();
    try {
      this.#readCamera();
      this.#follow(0);
      this.#writeCamera();
    } finally {
      this.#leave(beganBatch);
    }
  }

  /** Says that the scene has changed, and asks for a frame. */
  requestRedraw(): void {
    this.world.changed('contents');
  }

  /** Asks for a frame. */
  requestFrame(): void {
    this.#writtenRevision = NaN;
    this.#signals.requestFrame();
  }

  /** Asks for another frame, and keeps the View busy until then. A constraint or a follower calls it while it moves. */
  keepAnimating(): void {
    this.#keptAnimating = true;
    if (!this.#inFrame) this.requestFrame();
  }

  /** Lets go of the manipulator, the scene, the camera and every listener. A move under way settles as false. */
  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    this.#director.dispose();
    this.#camera.connect(null);
    this.world.setScene(null);
    this.anchor = this.now = null;
    this.#signals.dispose();
  }

  get #moving(): boolean {
    return this.#keptAnimating || !!this.rig.travel || !!this.#director.manipulator?.moving;
  }

  /** Begins a call into the View, and says whether it began a batch of scene queries too. */
  #enter(): boolean {
    this.#writtenRevision = NaN;
    this.#signals.enter();
    return this.world.beginBatch();
  }

  #leave(beganBatch: boolean): void {
    if (beganBatch) this.world.endBatch();
    this.#signals.leave();
  }

  /** Runs a move from code, between a read of the camera and a write. A disposed View runs nothing. */
  #call<Result>(move: () => Result): Result | undefined {
    if (this.#disposed) return undefined;
    const beganBatch = this.#enter();
    try {
      this.#readCamera();
      const result = move();
      this.requestFrame();
      this.#writeCamera();
      return result;
    } finally {
      this.#leave(beganBatch);
    }
  }

  /** Reads the lens, and takes over whatever the app has written to the camera. It is an event, so it is recorded. */
  #readCamera(): void {
    const camera = this.#camera;
    if (camera.isAsLeft) return;
    this.#writtenRevision = NaN;
    camera.readLens();
    if (!camera.touched) return;
    const pose = camera.takeWrite(this.rig.travel ? this.pose : this.goal);
    if (pose) this.push({ type: 'carry', time: this.time, pose });
  }

  #advance(dt: number, isFrame: boolean): void {
    const { travel } = this.rig;
    if (travel) travel.elapsed += dt;
    this.#sinceFrame += dt;
    this.#director.manipulator?.advance(dt, isFrame);
  }

  #handle(event: ViewEvent, fromDevice: boolean, ambient: boolean): boolean {
    const director = this.#director;
    const camera = this.#camera;
    if (event.type === 'carry') {
      // A carry may come from a read of the camera, and a second read that differed by rounding would bring another.
      camera.readLens();
    } else if (camera.shared || event.type !== 'pointer' || !director.manipulator?.engaged) {
      // The read is skipped in mid-drag, when the last frame's lens is the one that the user sees.
      this.#readCamera();
    }
    const time = fromDevice ? this.#clock.timeOf(event.time) : event.time;
    this.#advance(this.#clock.advanceTo(time), false);
    if (event.type === 'preference') this.#reducedMotion = event.reducedMotion;
    if (event.type === 'resize') camera.resize(event.width, event.height);

    const used = director.handle(time === event.time ? event : { ...event, time }, ambient, this.#transition);
    const showsChange = event.type === 'resize' || event.type === 'preference';
    if (used || showsChange || (this.#signals.started && !this.busy)) this.requestFrame();
    // An app that moves the camera may do so relative to where it is, so the camera must not lag behind the input.
    if (used && (camera.shared || event.type === 'carry')) this.#writeCamera();
    return used;
  }

  #follow(dt: number): void {
    const director = this.#director;
    const { follow } = this.#signals.named;
    director.follow(dt);
    if (follow.entries.length) {
      const pose = copyPose(this.#lentPose, this.goal);
      follow.emit(pose, dt);
      if (isSound(pose) && !identicalPose(pose, this.goal)) director.carry(pose);
    }
    director.constrain();
  }

  #writeCamera(): void {
    const { effects, lens, world } = this;
    const camera = this.#camera;
    const manipulator = this.#director.manipulator?.active ?? null;
    const clipping = this.clipping ?? this.#director.manipulator?.clipping ?? manipulator?.clipping;
    const moved = this.#director.show();
    // The app's own functions may give another answer at any time.
    const predictable = !clipping && !effects.length;
    if (!moved && predictable && this.#writtenRevision === world.revision) return;
    this.#writtenRevision = predictable ? world.revision : NaN;

    const range = this.#range;
    let { pose } = this;
    camera.applyFov(pose.fov);
    const chosen = clipping ? clipping(range, this) : widenPlanes(range, pose, lens, world, manipulator);
    if (effects.length) {
      const shown = copyPose(this.#lentPose, pose);
      for (let i = 0; i < effects.length; i++) effects[i]!(shown, this);
      if (isSound(shown)) pose = shown;
    }
    camera.write(pose, chosen ? range : null);
  }

  #endFrame(stamp: number): void {
    const signals = this.#signals;
    const moving = this.#moving;
    this.#clock.idle = !moving;
    if (moving) this.requestFrame();
    signals.named.input.emit(null, stamp);
    if (!signals.started && this.busy) signals.setStarted(true);
    if (this.#director.takeChange()) signals.named.change.emit();
    if ((signals.started || this.anchor) && !this.busy) {
      this.anchor = null;
      signals.setStarted(false);
    }
    signals.named.frame.emit();
    try {
      signals.leave();
    } finally {
      this.#inFrame = false;
    }
  }
}

function checkFrame(frame: CoordinateFrame): CoordinateFrame {
  checkFunction(frame, 'coordinateFrame');
  return frame;
}
