import { Z_AXIS } from '../math/algebra.js';
import { flatFrame } from '../math/coordinateFrame.js';
import { checkMatrix, createMatrix, matrixOf, readMatrix, readViewMatrix, viewMatrixOf } from '../math/matrix.js';
import { acceptPose, centerOf, clonePose, lookAt, placeCenter } from '../math/pose.js';
import { acceptPoint, numbersOf, type Mat4Like, type PoseLike, type Vec3Like } from '../model/arguments.js';
import type { ClipRange } from '../model/camera.js';
import { check, checkPositive } from '../model/checks.js';
import type { ViewEvent } from '../model/events.js';
import type { Bound, SceneChange, SceneData } from '../model/scene.js';
import type { Transition } from '../model/transition.js';
import type { CoordinateFrame, Lens, Mat4, Pose, Vec3 } from '../model/types.js';
import { Rig, type Cause } from '../rig/Rig.js';
import { World } from '../scene/World.js';
import { faceOnHome, framingHome, type HomePosition } from './home.js';

/** A length: in scene units, or a function of the model size. */
export type Length = number | ((modelSize: number) => number);

/** How to read `fusionDistanceValue`: as a distance in the scene, or as a multiple of the distance to the screen. */
export type FusionDistanceMode = 'absolute' | 'proportional';

export function checkLength(length: Length, name: string): Length {
  checkPositive(typeof length === 'function' ? length(1) : length, name);
  return length;
}

/** What a manipulator itself needs of the View that it drives. */
export interface ManipulatorHost {
  /** @internal */
  readonly rig: Pick<Rig<unknown>, 'goal' | 'carrying' | 'jumping' | 'edit'>;
  /** Where the View began, if it was given a place. */
  readonly initialPose: Pose | null;
  /** Asks for a frame. */
  requestFrame(): void;
}

/** The body of `CameraManipulator`, which is this class with `V` as `View`. Extend that one. */
export class Manipulator<V extends ManipulatorHost> {
  /** Which way is up. The View sets it before `setNode`. */
  coordinateFrame: CoordinateFrame = flatFrame(Z_AXIS);
  /** What answers for the scene. The View shares its own before `setNode`. */
  world: World = new World();
  /** Chooses near and far planes when the View has no `clipping` of its own. */
  clipping: ((out: ClipRange, view: V) => boolean) | null = null;
  /** Whether a camera that nobody has moved from home goes home again when a model arrives. */
  framesLateModels = true;

  #view: V | null = null;
  #mask = 0xffffffff;
  #automatic = true;
  #minimumDistance: Length = () => 0.001 * (this.workingSize || 1);
  #home: HomePosition = { eye: [0, -1, 0], center: [0, 0, 0], up: [0, 0, 1] };
  readonly #pose = lookAt(this.#home.eye, this.#home.center, this.#home.up);
  /** Writes the pose while no View's Rig has it as its goal. */
  readonly #ownRig = new Rig(this.#pose, null);

  /** The live pose. Read it freely; change it with `setPose`. */
  get pose(): Pose {
    return this.#pose;
  }

  /** The manipulator that has the camera: this one, unless it holds others, as KeySwitch does. */
  get active(): Manipulator<V> {
    return this;
  }

  /** The View that this manipulator drives. */
  get view(): V | null {
    return this.#view;
  }

  /** The scene, as given to `setNode`. */
  get node(): SceneData | null {
    return this.world.node;
  }

  /** The scene's bound. */
  get bound(): Bound | null {
    return this.world.bound;
  }

  /** The radius of the scene's bounding sphere, or 0 without one. */
  get modelSize(): number {
    return this.world.bound?.radius ?? 0;
  }

  /** The radius of what the user is working on, or 0 with no scene. Speeds, steps and the planes take their scale from it. */
  get workingSize(): number {
    return this.world.size;
  }

  /** The last surface point that a gesture took hold of, or null. The near plane keeps clear of it. */
  get lookedAt(): Readonly<Vec3> | null {
    return null;
  }

  /** Whether `setNode` and `home` work out the home position anew. */
  get autoComputeHomePosition(): boolean {
    return this.#automatic;
  }
  set autoComputeHomePosition(automatic: boolean) {
    this.#automatic = automatic;
  }

  /** Rays see only the objects that share one of these 32 bits. */
  get intersectionMask(): number {
    return this.#mask;
  }
  set intersectionMask(mask: number) {
    check(mask === mask >>> 0 || mask === (mask | 0), 'intersectionMask', 'a 32-bit integer');
    this.#mask = mask >>> 0;
  }

  /** How near zooming brings the eye to the center or to a surface: 0.001 of `workingSize` by default. */
  get minimumDistance(): number {
    return this.resolveLength(this.#minimumDistance);
  }
  set minimumDistance(length: Length) {
    this.#minimumDistance = checkLength(length, 'minimumDistance');
  }

  /** From the eye to the center. Setting it moves the eye. */
  get distance(): number {
    return this.#pose.distance;
  }
  set distance(distance: number) {
    const pose = { ...clonePose(this.#pose), distance: checkPositive(distance, 'distance') };
    placeCenter(pose, centerOf([0, 0, 0], this.#pose));
    this.setPose(pose);
  }

  /** Whether the center is a real pivot, or only the eye is. */
  get turnsAbout(): 'center' | 'eye' {
    return 'eye';
  }

  /** How stereo should read `fusionDistanceValue`. */
  get fusionDistanceMode(): FusionDistanceMode {
    return this.turnsAbout === 'center' ? 'absolute' : 'proportional';
  }

  /** Where stereo converges. */
  get fusionDistanceValue(): number {
    return this.turnsAbout === 'center' ? this.distance : 1;
  }

  /** True while the pose changes by itself, so that more frames are needed. */
  get moving(): boolean {
    return false;
  }

  /** True while the user holds a gesture, moving or not. */
  get engaged(): boolean {
    return false;
  }

  /** Called by the View when it takes this manipulator, and with null when it lets it go. */
  attach(view: V | null): void {
    this.#view = view;
  }

  /** Takes the scene and its size. The pose stays. */
  setNode(node: SceneData | null): void {
    if (node !== this.world.node) this.world = new World(node);
    if (this.autoComputeHomePosition) this.computeHomePosition();
  }

  /** Called on the frame after the scene has changed. */
  sceneChanged(change: SceneChange): void;
  sceneChanged(): void {}

  /** Measures the scene again and stores the home that suits it. Without a lens it stands 3.5 radii back. */
  computeHomePosition(lens?: Lens): void {
    this.world.remeasure();
    this.#home = this.findHome(lens) ?? this.#home;
  }

  /** A copy of the home position. */
  getHomePosition(): HomePosition {
    const { eye, center, up } = this.#home;
    return { eye: [...eye], center: [...center], up: [...up] };
  }

  /** Sets the home position, and turns the automatic one off unless told to keep it. */
  setHomePosition(eye: Vec3Like, center: Vec3Like, up: Vec3Like, autoCompute = false): void {
    // This throws unless the three make a pose.
    lookAt(eye, center, up);
    this.#home = { eye: acceptPoint(eye, 'eye'), center: acceptPoint(center, 'center'), up: acceptPoint(up, 'up') };
    this.autoComputeHomePosition = autoCompute;
  }

  /** Drops all motion and jumps home. `view.home()` supplies the lens, and glides. */
  home(lens?: Lens): void {
    if (this.autoComputeHomePosition) this.computeHomePosition(lens);
    this.init();
    this.setPose(lookAt(this.#home.eye, this.#home.center, this.#home.up));
  }

  /** Drops all input and motion. */
  init(): void {}

  /** Handles an event, and says whether it was used. */
  handle(event: ViewEvent): boolean;
  handle(): boolean {
    return false;
  }

  /** Lets `dt` seconds pass. It is called before each event and on each frame. */
  advance(dt: number, isFrame: boolean): void;
  advance(): void {}

  /** Rides with whatever it follows, `dt` seconds after the last frame. With 0 it is the same frame again. */
  follow(dt: number): void;
  follow(): void {}

  /** Called after the app, a linked view or a followed object has carried the camera, with the pose from before. */
  carried(from: Pose): void;
  carried(): void {}

  /** May give a move a path of its own, as one over a planet needs. */
  route(transition: Transition, from: Pose, to: Pose): Transition;
  route(transition: Transition): Transition {
    return transition;
  }

  /** Takes a pose, as far as this manipulator can hold it. A subclass moves by this, so constraints see it as a step. */
  setPose(pose: PoseLike): void {
    this.edit(this.#view?.rig.jumping ? 'jump' : 'step', (goal) => acceptPose(goal, pose));
    this.#view?.requestFrame();
  }

  /** The camera-to-world matrix. */
  getMatrix(out: Mat4 = createMatrix()): Mat4 {
    return matrixOf(out, this.presentPose());
  }

  /** The world-to-camera matrix, from which the View takes each frame's camera. */
  getInverseMatrix(out: Mat4 = createMatrix()): Mat4 {
    return viewMatrixOf(out, this.presentPose());
  }

  /** Takes eye and rotation from a camera-to-world matrix. The distance stays. */
  setByMatrix(matrix: Mat4Like): void {
    matrix = numbersOf(matrix, 'matrix');
    checkMatrix(matrix, 'matrix');
    this.setPose(readMatrix(clonePose(this.pose), matrix));
  }

  /** Takes eye and rotation from a world-to-camera matrix. The distance stays. */
  setByInverseMatrix(matrix: Mat4Like): void {
    matrix = numbersOf(matrix, 'matrix');
    checkMatrix(matrix, 'matrix');
    this.setByMatrix(matrixOf(createMatrix(), readViewMatrix(clonePose(this.pose), matrix)));
  }

  /** A length for the present scene. With no scene the model size counts as 1. */
  resolveLength(length: Length): number {
    return typeof length === 'function' ? length(this.modelSize || 1) : length;
  }

  /**
   * Changes the pose, and has the View's constraints correct it. An edit that throws or goes non-finite is undone.
   * Says whether the pose moved.
   */
  protected edit(cause: Cause, change: (pose: Pose, previous: Pose) => void): boolean {
    const rig = this.#view?.rig;
    if (rig?.goal === this.#pose) return rig.edit(cause, change);
    return this.#ownRig.switchTo(this.#pose).edit(cause, change);
  }

  /** The pose as of now. One that rides with an object works out where the next frame will put it, and stores nothing. */
  protected presentPose(): Pose {
    return this.pose;
  }

  /** The automatic home. */
  protected findHome(lens?: Lens): HomePosition | null {
    return this.turnsAbout === 'center' ? faceOnHome(this, lens) : framingHome(this, lens);
  }
}
