import { ORIGIN, rotate, scaleAndAdd, Y_AXIS, Z_AXIS } from '../math/algebra.js';
import { flatFrame } from '../math/coordinateFrame.js';
import { fittingDistance } from '../math/lens.js';
import { checkMatrix, createMatrix, matrixOf, readMatrix, readViewMatrix, viewMatrixOf } from '../math/matrix.js';
import { acceptPose, centerOf, clonePose, lookAt, placeCenter } from '../math/pose.js';
import { upOf } from '../math/rotation.js';
import { check, checkPositive } from '../model/checks.js';
import type { ViewEvent } from '../model/events.js';
import type { Bound, SceneData } from '../model/scene.js';
import type { Transition } from '../model/transition.js';
import type { CoordinateFrame, Lens, Mat4, Pose, Quat, Vec3 } from '../model/types.js';
import type { Clipping } from '../rig/CameraLink.js';
import { measure } from '../scene/rays.js';
import type { View } from './View.js';

/** Where a manipulator goes home to. */
export interface HomePosition {
  eye: Vec3;
  center: Vec3;
  up: Vec3;
}

/** Works out a home for a manipulator's scene. Returning null keeps the present one. */
export type AutomaticHome<M = CameraManipulator> = (manipulator: M, lens?: Lens) => HomePosition | null;

/** A length: absolute, or a function of the model size. */
export type Length = number | ((modelSize: number) => number);

/** How to read `fusionDistanceValue`: as a distance in the scene, or as a multiple of the distance to the screen. */
export type FusionDistanceMode = 'absolute' | 'proportional';

/** The home that looks north at a sphere from just far enough, `elevation` radians above the horizon. */
export function homeFacing(
  frame: CoordinateFrame,
  center: Readonly<Vec3>,
  distance: number,
  elevation = 0,
): HomePosition {
  const axes: Quat = [0, 0, 0, 1];
  frame(axes, center);
  const up = rotate([0, 0, 0], Z_AXIS, axes);
  const eye = scaleAndAdd([0, 0, 0], center, rotate([0, 0, 0], Y_AXIS, axes), -distance * Math.cos(elevation));
  return { eye: scaleAndAdd(eye, eye, up, distance * Math.sin(elevation)), center: [...center], up };
}

/** Frames the scene from the south. With no scene, home is where the View began, or a step south of the origin. */
export function framingHome(
  { bound, coordinateFrame, view }: CameraManipulator,
  lens?: Lens,
  elevation = 0,
): HomePosition {
  if (bound) return homeFacing(coordinateFrame, bound.center, fittingDistance(bound.radius || 1, lens), elevation);
  const start = view?.initialPose;
  if (!start) return homeFacing(coordinateFrame, ORIGIN, 1);
  return { eye: [...start.eye], center: centerOf([0, 0, 0], start), up: upOf([0, 0, 0], start.rotation) };
}

export function checkLength(length: Length, name: string): Length {
  checkPositive(typeof length === 'function' ? length(1) : length, name);
  return length;
}

/**
 * The contract between a View and whatever moves its camera. As it stands it holds a pose and goes home.
 * One that keeps its own state need only override `setNode`, `home`, `getMatrix` and `getInverseMatrix`.
 */
export class CameraManipulator {
  /** Which way is up. The View sets it before `setNode`. */
  coordinateFrame: CoordinateFrame = flatFrame(Z_AXIS);
  /** Chooses near and far planes when the View has no `clipping` of its own. */
  clipping: Clipping | null = null;

  #view: View | null = null;
  #node: SceneData | null = null;
  #bound: Bound | null = null;
  #mask = 0xffffffff;
  #automatic = true;
  #minimumDistance: Length = (modelSize) => 0.001 * modelSize;
  #home: HomePosition = { eye: [0, -1, 0], center: [0, 0, 0], up: [0, 0, 1] };
  readonly #pose = lookAt(this.#home.eye, this.#home.center, this.#home.up);

  /** The live pose. Read it freely; change it with `setPose`. */
  get pose(): Pose {
    return this.#pose;
  }

  /** The manipulator that has the camera: this one, unless it holds others, as KeySwitch does. */
  get active(): CameraManipulator {
    return this;
  }

  /** The View that this manipulator drives. */
  get view(): View | null {
    return this.#view;
  }

  /** The scene, as given to `setNode`. */
  get node(): SceneData | null {
    return this.#node;
  }

  /** The scene's bound, as of the last `setNode` or `home`. */
  get bound(): Bound | null {
    return this.#bound;
  }

  /** The radius of the scene's bounding sphere, or 0 without one. */
  get modelSize(): number {
    return this.#bound?.radius ?? 0;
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

  /** How near zooming brings the eye to the center or to a surface: 0.001 of the model size by default. */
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
  attach(view: View | null): void {
    this.#view = view;
  }

  /** Takes the scene and its size. The pose stays. */
  setNode(node: SceneData | null): void {
    this.#bound = measure(node);
    this.#node = node;
    if (this.autoComputeHomePosition) this.computeHomePosition();
  }

  /** Measures the scene again and stores the home that suits it. Without a lens it stands 3.5 radii back. */
  computeHomePosition(lens?: Lens): void {
    this.#bound = measure(this.#node);
    this.#home = this.findHome(lens) ?? this.#home;
  }

  /** A copy of the home position. */
  getHomePosition(): HomePosition {
    const { eye, center, up } = this.#home;
    return { eye: [...eye], center: [...center], up: [...up] };
  }

  /** Sets the home position, and turns the automatic one off unless told to keep it. */
  setHomePosition(eye: Readonly<Vec3>, center: Readonly<Vec3>, up: Readonly<Vec3>, autoCompute = false): void {
    lookAt(eye, center, up);
    this.#home = { eye: [...eye], center: [...center], up: [...up] };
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

  /** May give a move a path of its own, as one over a planet needs. */
  route(transition: Transition, from: Pose, to: Pose): Transition;
  route(transition: Transition): Transition {
    return transition;
  }

  /** Takes a pose, as far as this manipulator can hold it. */
  setPose(pose: Pose): void {
    acceptPose(this.#pose, pose);
    this.#view?.requestFrame();
  }

  /** The camera-to-world matrix. */
  getMatrix(out: Mat4 = createMatrix()): Mat4 {
    return matrixOf(out, this.pose);
  }

  /** The world-to-camera matrix, from which the View takes each frame's camera. */
  getInverseMatrix(out: Mat4 = createMatrix()): Mat4 {
    return viewMatrixOf(out, this.pose);
  }

  /** Takes eye and rotation from a camera-to-world matrix. The distance stays. */
  setByMatrix(matrix: ArrayLike<number>): void {
    checkMatrix(matrix, 'matrix');
    this.setPose(readMatrix(clonePose(this.pose), matrix));
  }

  /** Takes eye and rotation from a world-to-camera matrix. The distance stays. */
  setByInverseMatrix(matrix: ArrayLike<number>): void {
    checkMatrix(matrix, 'matrix');
    this.setByMatrix(matrixOf(createMatrix(), readViewMatrix(clonePose(this.pose), matrix)));
  }

  /** A length for the present scene. With no scene the model size counts as 1. */
  resolveLength(length: Length): number {
    return typeof length === 'function' ? length(this.modelSize || 1) : length;
  }

  /** The automatic home. */
  protected findHome(lens?: Lens): HomePosition | null {
    return framingHome(this, lens);
  }
}
