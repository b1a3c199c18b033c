import { ORIGIN, Z_AXIS } from '../math/algebra.js';
import { flatFrame } from '../math/coordinateFrame.js';
import { acceptPose, createPose, lookAt } from '../math/pose.js';
import { check } from '../model/checks.js';
import { comesFromDevice, isPlausible, isTimeStamp, type ViewEvent } from '../model/events.js';
import type { Bound, SceneData } from '../model/scene.js';
import { checkTransition, type Transition } from '../model/transition.js';
import type { CoordinateFrame, Lens, Pose, Vec3 } from '../model/types.js';
import { Optics, type CameraPort, type Clipping, type ClipRange } from '../rig/CameraLink.js';
import { Clock } from '../rig/Clock.js';
import { Picture } from '../rig/Rig.js';
import { Signals, type ViewSignals } from '../rig/Signals.js';
import { measure } from '../scene/rays.js';
import { offerPose, partingPose, takeOver, takesPoses } from './handover.js';
import { CameraManipulator, type FusionDistanceMode } from './Manipulator.js';

/** Corrects `pose` in place, about `view.anchor` if there is one. After a jump, `previous` equals `pose`. */
export type Constraint = (pose: Pose, previous: Pose, view: View) => void;

/** How a View starts. */
export interface ViewOptions {
  /** Without one, the View has a 50° lens that follows resize events. */
  camera?: CameraPort;
  scene?: SceneData | null;
  /** Z-up by default. */
  coordinateFrame?: CoordinateFrame;
  /** Where the picture starts. It is also home while there is no scene. */
  pose?: Pose;
  /** The default for `home`, `setPose` and handovers. Null, the default, jumps. */
  transition?: Transition | null;
}

/** Joins input, one manipulator, a scene and a camera. It reads no clock: events and frames bring the time. */
export class View {
  /** Applied in order to the manipulator's own pose, after every step and on every frame. */
  readonly constraints: Constraint[] = [];
  /** @internal The `pose` that the View was made with. */
  readonly initialPose: Pose | null;
  /** The point that the present gesture holds still, or null. Manipulators set it. */
  anchor: Readonly<Vec3> | null = null;
  /** Chooses near and far planes. With none here or on the manipulator, the camera keeps its own. */
  clipping: Clipping | null = null;

  readonly #picture: Picture;
  readonly #clock = new Clock();
  readonly #signals = new Signals();
  readonly #optics = new Optics();
  #scene: SceneData | null;
  #coordinateFrame: CoordinateFrame;
  #transition: Transition | null = null;
  #manipulator: CameraManipulator | null = null;
  /** Undefined until it is measured. */
  #bound: Bound | null | undefined;
  #revision = 0;
  #enabled = true;
  #reducedMotion = false;
  #hasPicture: boolean;
  #framed = false;
  #framing = false;
  #disposed = false;

  constructor({ camera, scene, coordinateFrame, pose, transition }: ViewOptions = {}) {
    this.#optics.camera = camera ?? null;
    this.#scene = checkScene(scene ?? null);
    this.#coordinateFrame = checkFrame(coordinateFrame ?? flatFrame(Z_AXIS));
    this.transition = transition ?? null;
    this.initialPose = pose ? acceptPose(createPose(), pose) : null;
    this.#hasPicture = !!pose;
    this.#picture = new Picture(this, this.initialPose ?? lookAt([0, -1, 0], ORIGIN, Z_AXIS));
    this.#optics.read();
  }

  /** The pose on show. It changes in place, so copy it to keep it. */
  get pose(): Pose {
    return this.#picture.shown;
  }

  /** The camera's projection, as of the last event or frame. It changes in place. */
  get lens(): Lens {
    return this.#optics.lens;
  }

  /** @internal Where the picture is going: `pose`, unless a transition is under way. */
  get destination(): Pose {
    return this.#picture.live;
  }

  /** @internal The lens, unless it is only a guess. */
  get knownLens(): Lens | undefined {
    return this.#optics.knownLens;
  }

  /** What moves the camera. */
  get cameraManipulator(): CameraManipulator | null {
    return this.#manipulator;
  }

  /** The scene. */
  get sceneData(): SceneData | null {
    return this.#scene;
  }

  /** Which way is up. */
  get coordinateFrame(): CoordinateFrame {
    return this.#coordinateFrame;
  }

  /** The scene's bound, measured anew after `requestRedraw`. */
  get bound(): Bound | null {
    if (this.#bound === undefined) this.#bound = measure(this.#scene);
    return this.#bound;
  }

  /** @internal Counts the times that the scene may have changed. */
  get revision(): number {
    return this.#revision;
  }

  /** The latest time stamp seen, in milliseconds. */
  get time(): number {
    return this.#clock.time;
  }

  /** The viewport's width in CSS pixels: 800 until a resize event comes. */
  get width(): number {
    return this.#optics.width;
  }

  /** The viewport's height in CSS pixels: 600 until a resize event comes. */
  get height(): number {
    return this.#optics.height;
  }

  /** The near and far planes that `clipping` chose, or null. */
  get clipRange(): Readonly<ClipRange> | null {
    return this.#optics.clipRange;
  }

  /** How stereo should read `fusionDistanceValue`. */
  get fusionDistanceMode(): FusionDistanceMode {
    return this.#manipulator?.fusionDistanceMode ?? 'proportional';
  }

  /** Where stereo converges. */
  get fusionDistanceValue(): number {
    return this.#manipulator ? this.#manipulator.fusionDistanceValue : 1;
  }

  /** Whether the user has asked for less motion. */
  get reducedMotion(): boolean {
    return this.#reducedMotion;
  }

  /** True during a gesture, a throw or a transition. */
  get busy(): boolean {
    return this.#moving || !!this.#manipulator?.engaged;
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
    this.#enabled = enabled;
    if (!enabled) this.push({ type: 'cancel', time: this.time });
    this.requestFrame();
  }

  /** Listens for a signal, and returns the function that stops listening. */
  on<Name extends keyof ViewSignals>(name: Name, listener: ViewSignals[Name]): () => void {
    return this.#signals.on(name, listener);
  }

  /** Gives a manipulator the frame and the scene, then sends it home or, if told not to, hands it the picture. */
  setCameraManipulator(manipulator: CameraManipulator | null, resetPosition = true): void {
    check(manipulator === null || manipulator instanceof CameraManipulator, 'manipulator', 'a CameraManipulator');
    check(!manipulator?.view || manipulator === this.#manipulator, 'manipulator', 'in no other use');
    if (this.#disposed) return;
    const change = (): void => {
      const old = this.#manipulator;
      const pose = old ? partingPose(old, this) : this.pose;
      old?.init();
      old?.attach(null);
      this.#picture.hold(pose);
      this.#manipulator = manipulator;
      this.anchor = null;
      if (!manipulator) return;
      try {
        manipulator.attach(this);
        this.#introduce(manipulator);
        if (resetPosition) manipulator.home(this.knownLens);
        else if (this.#hasPicture) takeOver(manipulator, acceptPose(createPose(), pose));
      } catch (error) {
        // One that has not taken over would show a pose from elsewhere.
        manipulator.attach(null);
        this.#manipulator = old;
        old?.attach(this);
        throw error;
      }
    };
    void this.#blend(change, this.#transition, resetPosition);
    this.#hasPicture ||= !!manipulator;
  }

  /** Changes the scene, then goes home unless told not to. */
  setSceneData(scene: SceneData | null, resetPosition = true): void {
    this.#scene = checkScene(scene);
    this.#reintroduce(resetPosition);
  }

  /** Changes which way is up, then goes home unless told not to. */
  setCoordinateFrame(coordinateFrame: CoordinateFrame, resetPosition = true): void {
    this.#coordinateFrame = checkFrame(coordinateFrame);
    this.#reintroduce(resetPosition);
    const manipulator = this.#manipulator;
    if (manipulator && !resetPosition) this.smooth(() => void offerPose(manipulator, this.pose));
  }

  /** Swaps the camera. The pose stays, and with it the size of things at the center. */
  setCamera(camera: CameraPort): void {
    check(typeof camera?.readLens === 'function', 'camera', 'a CameraPort');
    this.#optics.camera = camera;
    this.refresh();
    this.requestFrame();
  }

  /** Goes to the manipulator's home. The promise says whether the move ran to its end. */
  home(transition: Transition | null = this.#transition): Promise<boolean> {
    this.#bound = undefined;
    return this.move(() => this.#manipulator?.home(this.knownLens), transition);
  }

  /** Goes to a pose, or chases the one that a function gives on each frame. The promise is as for `home`. */
  setPose(pose: Pose | (() => Pose), transition: Transition | null = this.#transition): Promise<boolean> {
    const first = acceptPose(createPose(), typeof pose === 'function' ? pose() : pose);
    checkTransition(transition);
    if (this.#manipulator && !takesPoses(this.#manipulator)) return Promise.resolve(false);
    const change = (): void => {
      this.#hasPicture = true;
      this.#manipulator?.init();
      this.#place(first);
    };
    return this.#blend(change, transition, true, typeof pose === 'function' ? pose : undefined);
  }

  /** Runs `change`, which makes the manipulator jump, and travels there. Input ends the move where it is. */
  move(change: () => void, transition: Transition | null = this.#transition): Promise<boolean> {
    checkTransition(transition);
    return this.#blend(change, transition, true);
  }

  /** Runs `change`, and fades out any jump that it makes. Input works in full meanwhile. */
  smooth(change: () => void): void {
    const { blend } = this.#picture;
    if (!blend?.interruptible) return void this.#blend(change, this.#transition, false);
    // A move under way sets out again from here, and keeps its promise.
    const { transition, target, settle } = blend;
    const changeCourse = (): void => {
      change();
      blend.settle = undefined;
    };
    void this.#blend(changeCourse, transition, true, target).then(settle);
  }

  /** Ends a move where it is. Manipulators call this before they begin a gesture. */
  interrupt(): void {
    if (this.#picture.blend?.interruptible) void this.#blend(() => this.#place(this.pose), this.#transition, false);
  }

  /** Applies the constraints to a manipulator's pose after a step or, if it `jumped`, as one that came from nowhere. */
  constrain(pose: Pose, jumped = false): void {
    this.#picture.constrain(pose, jumped);
  }

  /** Handles an event at once, and says whether it was used. An implausible one is dropped. */
  push(event: ViewEvent): boolean {
    if (this.#disposed) return false;
    if (!isPlausible(event)) {
      // A release must count even if its position does not, or the drag would never end.
      if (event?.type === 'pointer' && !event.buttons) this.push({ type: 'cancel', time: this.time, id: event.id });
      return false;
    }
    if (!this.#admits(event)) return false;

    let used = false;
    this.#signals.depth++;
    try {
      used = this.#handle(event);
    } finally {
      // Only a device's stamp is sure to be the present: code stamps its events with the time of the last frame.
      this.#clock.idle = !this.#moving || (this.#clock.idle && !comesFromDevice(event));
      this.#signals.emit(this.#signals.listeners.input, event, event.time);
      if (used && !(event.type === 'command' && event.ambient)) this.#signals.setActive(true);
      this.#signals.leave();
    }
    return used;
  }

  /** Brings everything up to a time, in milliseconds, and writes the camera. Call it before each render. */
  frame(time: number): void {
    this.#signals.redraw = 'none';
    if (this.#disposed || this.#framing) return;
    const stamp = isTimeStamp(time) ? time : this.time;
    this.#framing = this.#framed = true;
    this.#signals.depth++;
    try {
      this.#signals.emit(this.#signals.listeners.beforeFrame, stamp);
      this.#signals.redraw = 'none';
      this.#optics.read();
      this.#clock.reach(stamp, true, this.#picture.blend, this.#manipulator);
      this.#chase();
      this.#show(false);
    } finally {
      this.#endFrame(stamp);
    }
  }

  /** Writes the camera again with no time passing, as when a followed object has moved since `frame`. */
  refresh(): void {
    if (this.#disposed || this.#signals.depth) return;
    this.#signals.depth++;
    try {
      this.#optics.read();
      this.#show(false);
    } finally {
      this.#signals.leave();
    }
  }

  /** Says that the scene has changed, and asks for a frame. */
  requestRedraw(): void {
    this.#bound = undefined;
    this.#revision++;
    this.requestFrame();
  }

  /** Asks for a frame. */
  requestFrame(): void {
    this.#signals.requestFrame();
  }

  /** Lets go of the manipulator, the camera and every listener. A move under way settles as false. */
  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    this.#picture.endBlend(false);
    this.#manipulator?.init();
    this.#manipulator?.attach(null);
    this.#manipulator = this.#optics.camera = this.anchor = null;
    this.#signals.dispose();
  }

  get #moving(): boolean {
    return !!this.#picture.blend || !!this.#manipulator?.moving;
  }

  #admits(event: ViewEvent): boolean {
    if (event.type === 'command') return !event.ambient || !(this.busy || this.#reducedMotion);
    return this.#enabled || !comesFromDevice(event);
  }

  #handle(event: ViewEvent): boolean {
    // In mid-drag, the last frame's lens is the one that the user sees.
    if (event.type !== 'pointer' || !this.#manipulator?.engaged) this.#optics.read();
    this.#clock.reach(event.time, false, this.#picture.blend, this.#manipulator);
    if (event.type === 'preference') this.#reducedMotion = event.reducedMotion;
    if (event.type === 'resize') this.#optics.resize(event.width, event.height);
    const { blend } = this.#picture;
    const used = this.#manipulator?.handle(event) ?? false;
    if (used && blend && blend === this.#picture.blend) this.interrupt();
    if (used || event.type === 'resize' || event.type === 'preference' || (this.#signals.active && !this.busy)) {
      this.requestFrame();
    }
    return used;
  }

  /** Follows a moving target. One that fails ends the move where it is. */
  #chase(): void {
    const target = this.#picture.blend?.target;
    try {
      if (target) this.#place(target());
    } catch (error) {
      this.interrupt();
      throw error;
    }
  }

  #place(pose: Pose): void {
    if (this.#manipulator) offerPose(this.#manipulator, pose);
    else this.#picture.hold(pose);
  }

  #introduce(manipulator: CameraManipulator): void {
    manipulator.coordinateFrame = this.#coordinateFrame;
    manipulator.setNode(this.#scene);
  }

  #reintroduce(resetPosition: boolean): void {
    if (this.#manipulator) this.#introduce(this.#manipulator);
    this.requestRedraw();
    if (resetPosition) void this.home();
  }

  #show(jumped: boolean): void {
    // A manipulator that cannot hold a constraint's correction must not ask for frames without end.
    const redraw = this.#signals.redraw;
    this.#picture.readLive(this.#manipulator, jumped);
    this.#signals.redraw = redraw;
    this.#picture.show();
    this.#optics.write(this, this.clipping ?? this.#manipulator?.clipping);
  }

  #blend(change: () => void, transition: Transition | null, asked: boolean, target?: () => Pose): Promise<boolean> {
    if (this.#disposed) return Promise.resolve(false);
    const picture = this.#picture;
    this.#signals.depth++;
    try {
      this.#optics.read();
      picture.readLive(this.#manipulator, false);
      picture.show();
      change();
      picture.endBlend(false);
      picture.readLive(this.#manipulator, true);

      const blend = picture.begin(this.#framed && !this.#reducedMotion ? transition : null, asked, target);
      const arrival = new Promise<boolean>((resolve) => (blend ? (blend.settle = resolve) : resolve(true)));
      this.requestFrame();
      this.#show(true);
      return arrival;
    } finally {
      this.#signals.leave();
    }
  }

  #endFrame(stamp: number): void {
    const signals = this.#signals;
    const picture = this.#picture;
    const moving = this.#moving;
    this.#clock.idle = !moving;
    if (moving) this.requestFrame();
    signals.emit(signals.listeners.input, null, stamp);
    if (!signals.active && this.busy) signals.setActive(true);
    if (picture.changed) {
      picture.changed = false;
      signals.emit(signals.listeners.change);
    }
    if (!this.busy) {
      this.anchor = null;
      signals.setActive(false);
    }
    signals.emit(signals.listeners.frame);
    try {
      this.#signals.leave();
    } finally {
      this.#framing = false;
    }
  }
}

function checkScene(scene: SceneData | null): SceneData | null {
  check(scene === null || typeof scene?.getBound === 'function', 'scene', 'a SceneData or null');
  return scene;
}

function checkFrame(frame: CoordinateFrame): CoordinateFrame {
  check(typeof frame === 'function', 'coordinateFrame', 'a function');
  return frame;
}
