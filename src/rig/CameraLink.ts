import { copy, copyQuat, distance, length } from '../math/algebra.js';
import { copyLens, createLens, fovOfHeight, heightOfFov, setLensHeight } from '../math/lens.js';
import {
  clonePose,
  copyPose,
  createPose,
  depthOf,
  identicalPose,
  isSound,
  sameViewpoint,
  setFov,
  translate,
} from '../math/pose.js';
import { forwardOf, sameRotation } from '../math/rotation.js';
import type { CameraState, ClipRange, Port } from '../model/camera.js';
import { HUGE } from '../model/checks.js';
import type { Lens, Pose, Vec3 } from '../model/types.js';
import type { World } from '../scene/World.js';
import { Borrowed } from './Borrowed.js';
import { poseOfCamera } from './poseOfCamera.js';

/** In sizes of the scene. What the scene leaves out, such as a grid, should stay between orthographic planes too. */
const ORTHOGRAPHIC_MARGIN = 4;
/** A port may round a lens by this share of its height when it works out the edges anew. */
const LENS_ROUNDING = 1e-10;

const forward: Vec3 = [0, 0, 0];

const createState = (): CameraState => ({ ...createPose(), distance: 0, near: 0, far: 0, height: 0 });

/** A camera's place is what the app can write: its eye, its rotation and an orthographic picture's height. */
function copyPlace(out: CameraState, { eye, rotation, height }: CameraState): CameraState {
  copy(out.eye, eye);
  copyQuat(out.rotation, rotation);
  out.height = height;
  // Only a port whose camera has a target writes a distance.
  out.distance = 0;
  return out;
}

/**
 * A View's end of an engine's camera, with all the policy that is the same for every engine. It borrows the planes
 * and the field of view and gives them back, and it notices when the camera is not where it was left.
 */
export class CameraLink<V> {
  /** The projection, with the app's own planes. */
  readonly lens: Lens = createLens(4 / 3);
  readonly rendered: CameraState = createState();
  width = 800;
  height = 600;
  /** The planes that are in force in place of the app's, or null. */
  clipRange: ClipRange | null = null;
  /** Set once the app has moved the camera itself. */
  shared = false;

  readonly #view: V;
  readonly #world: World;
  readonly #lensRead = createLens(1);
  readonly #placeRead = createState();
  /** The camera's place as read back after the last write, so that an engine's rounding is not taken for a move. */
  readonly #lastPlace = createState();
  readonly #near = new Borrowed();
  readonly #far = new Borrowed();
  #port: Port<V> | null = null;
  /** The lens's height at unit depth when no pose sets it. */
  #ownHeight = this.lens.top - this.lens.bottom;
  /** Whether a pose has set the field of view, and whether the app has since set its own again. */
  #fovBorrowed = false;
  #fovTakenBack = false;
  /** Whether the camera holds a pose's field of view. One that has since turned orthographic still does. */
  #fovOwed = false;
  /** How far from the center the app has put an orthographic camera, or NaN, and the pose that this gave. */
  #standoff = NaN;
  readonly #standoffPose = createPose();
  #hasSize = false;

  constructor(view: V, world: World) {
    this.#view = view;
    this.#world = world;
    this.#near.read(this.lens.near);
    this.#far.read(this.lens.far);
  }

  /** The app's field of view, in radians. */
  get ownFov(): number {
    return fovOfHeight(this.#ownHeight);
  }

  /** The lens as the app has it, unless it is only a guess. */
  get ownLens(): Lens | undefined {
    if (!this.#port && !this.#hasSize) return undefined;
    return this.#fovBorrowed ? setLensHeight({ ...this.lens }, this.#ownHeight) : this.lens;
  }

  /** Gives the present camera back, and takes another. */
  connect(port: Port<V> | null): void {
    const { rendered } = this;
    if (this.#port && (this.clipRange || this.#fovBorrowed)) {
      this.clipRange = null;
      rendered.near = this.#near.own;
      rendered.far = this.#far.own;
      setFov(rendered, this.#fovOwed ? this.ownFov : undefined);
      this.#port.write(this.#view);
    }
    this.#port?.release?.();
    this.#port = port;
    this.#world.camera = port?.camera ?? null;
    if (this.#fovBorrowed) setLensHeight(this.lens, this.#ownHeight);
    this.#near.left = this.#far.left = this.#standoff = NaN;
    this.#fovBorrowed = this.#fovOwed = false;
    if (!port) return;
    this.readLens();
    this.#readPlaceBack();
  }

  resize(width: number, height: number): void {
    const { lens } = this;
    this.width = width;
    this.height = height;
    this.#hasSize = true;
    if (this.#port) return;
    lens.right = lens.top * (width / height);
    lens.left = -lens.right;
  }

  readLens(): void {
    const { lens } = this;
    if (this.#port) {
      const heightBefore = lens.top - lens.bottom;
      const wasOrthographic = lens.orthographic;
      if (!this.#readProjection()) return;
      this.#near.read(lens.near);
      this.#far.read(lens.far);
      const height = lens.top - lens.bottom;
      const changed = Math.abs(height - heightBefore) > LENS_ROUNDING * height;
      const turnedPerspective = wasOrthographic && !lens.orthographic;
      if (changed || turnedPerspective || !this.#fovBorrowed) this.#ownHeight = height;
      if (changed && !turnedPerspective && this.#fovBorrowed) this.#fovTakenBack = true;
    }
    lens.near = this.#near.own;
    lens.far = this.#far.own;
  }

  /** The pose that shows what the camera shows now, if its port can tell. */
  startingPose(): Pose | null {
    return this.#port?.readPose ? poseOfCamera(this.#readPlace(), this.lens, this.#world, null) : null;
  }

  /** Whether the port vouches that there is nothing new to read. */
  get isAsLeft(): boolean {
    return this.#port?.isAsLeft?.() === true;
  }

  /** Whether the app has moved the camera, or changed a field of view that a pose had set, since the last write. */
  get touched(): boolean {
    if (!this.#port?.readPose) return false;
    const now = this.#readPlace();
    const last = this.#lastPlace;
    return this.#fovTakenBack || !identicalPose(now, last) || now.height !== last.height;
  }

  /** The pose that the app's write makes of `pose`, or null if it is not finite. What the app left alone stays. */
  takeWrite(pose: Pose): Pose | null {
    const { lens } = this;
    const written = clonePose(this.#readPlace()) as CameraState;
    const last = this.#lastPlace;
    written.height = this.#placeRead.height;
    const moved = distance(written.eye, last.eye) > 1e-14 * length(last.eye);
    const turned = !sameRotation(written.rotation, last.rotation);
    const zoomed = lens.orthographic && written.height !== last.height;
    const fov = this.#fovTakenBack ? undefined : pose.fov;
    this.#fovTakenBack = false;
    const retargeted = written.distance !== last.distance;
    copyPlace(last, written);
    last.distance = written.distance;
    const sound = isSound({ ...written, distance: written.distance || 1 });
    if (!sound || (zoomed && !(written.height > 0 && written.height < HUGE))) return null;

    this.shared = true;
    if (!turned) copyQuat(written.rotation, pose.rotation);
    if (!moved && !lens.orthographic) copy(written.eye, pose.eye);
    if (!zoomed) written.height = (lens.top - lens.bottom) * pose.distance;
    const changed = moved || turned || zoomed || retargeted;
    const taken = changed ? poseOfCamera(written, lens, this.#world, pose) : clonePose(pose);
    if (lens.orthographic) this.#standoff = taken.distance - depthOf(taken, written.eye);
    copyPose(this.#standoffPose, taken);
    return setFov(taken, fov);
  }

  /** Gives the lens a pose's field of view, or the app's again. Planes are chosen after this, and before `write`. */
  applyFov(fov: number | undefined): void {
    const height = fov === undefined ? this.#ownHeight : heightOfFov(fov);
    if (fov !== undefined || this.#fovBorrowed) setLensHeight(this.lens, height);
    this.#fovBorrowed = fov !== undefined;
    const lent = this.lens.orthographic ? undefined : fov;
    setFov(this.rendered, lent ?? (this.#fovOwed ? this.ownFov : undefined));
    this.#fovOwed = lent !== undefined;
  }

  /** Writes a pose to the camera, with the planes in `range` or, if it is null or unusable, the app's own. */
  write(pose: Pose, range: ClipRange | null): void {
    const { lens, rendered } = this;
    const usable = range && range.near < range.far && range.near > -HUGE;
    this.clipRange = usable && (range.far < HUGE || range.far === lens.far) ? range : null;
    const planes = this.clipRange && (lens.orthographic || this.clipRange.near > 0) ? this.clipRange : null;
    if (this.#port?.keepsStandoff && Number.isNaN(this.#standoff)) this.#findStandoff(pose);
    const setback = lens.orthographic ? this.#setbackOf(pose, planes) : 0;
    const near = planes ? planes.near + setback : this.#near.own;
    const far = planes ? planes.far + setback : this.#far.own;
    copy(rendered.eye, pose.eye);
    copyQuat(rendered.rotation, pose.rotation);
    if (setback) translate(rendered, forwardOf(forward, pose.rotation), -setback);
    rendered.distance = pose.distance + setback;
    rendered.height = (lens.top - lens.bottom) * pose.distance;
    rendered.near = near;
    rendered.far = far;

    const port = this.#port;
    if (!port) {
      // With no camera the app draws with the View's lens, which must then hold the planes that are in force.
      lens.near = near;
      lens.far = far;
      return;
    }
    port.write(this.#view);
    if (near !== this.#near.left || far !== this.#far.left || rendered.fov !== undefined) this.#readProjectionBack();
    this.#readPlaceBack();
  }

  /**
   * How far behind the pose's eye an orthographic camera stands, which changes nothing in its picture but what is
   * clipped. The camera stays where the app put it until the pose moves on. From then on, the setback keeps the scene
   * between the planes or, with no scene, the center.
   */
  #setbackOf(pose: Pose, planes: ClipRange | null): number {
    const { near, far } = this.lens;
    if (planes) return Math.max(0, Math.min(0, near) - planes.near);
    const { subject, size } = this.#world;
    const halfDepth = Math.min(far - near, HUGE) / 2;
    const appsSetback = this.#standoff - pose.distance;
    if (!Number.isNaN(appsSetback) && sameViewpoint(pose, this.#standoffPose)) return appsSetback;
    if (!subject || size > halfDepth) return Number.isNaN(appsSetback) ? near + halfDepth - pose.distance : appsSetback;
    const margin = Number.isNaN(appsSetback) ? Math.min(halfDepth, ORTHOGRAPHIC_MARGIN * size) : subject.radius;
    const depth = depthOf(pose, subject.center);
    return Math.min(Math.max(appsSetback || 0, near + margin - depth), far - margin - depth);
  }

  #findStandoff(pose: Pose): void {
    const standoff = pose.distance - depthOf(pose, this.#lastPlace.eye);
    if (standoff > 0) this.#standoff = standoff;
  }

  /** Reads the port's lens into `lens`, and says whether it was usable. */
  #readProjection(): boolean {
    const next = copyLens(this.#lensRead, this.lens);
    this.#port!.readLens(next);
    const width = next.right - next.left;
    const height = next.top - next.bottom;
    // A canvas of no size gives its camera an aspect of 0, Infinity or NaN.
    const usable = width > 0 && height > 0 && width + height < Infinity;
    if (usable) copyLens(this.lens, next);
    return usable;
  }

  /** Notes what the engine has made of the planes that it was given, so that this is not taken for the app's change. */
  #readProjectionBack(): void {
    this.#readProjection();
    this.#near.left = this.#lensRead.near;
    this.#far.left = this.#lensRead.far;
    this.lens.near = this.#near.own;
    this.lens.far = this.#far.own;
  }

  #readPlace(): CameraState {
    const place = copyPlace(this.#placeRead, this.#lastPlace);
    this.#port!.readPose!(place);
    return place;
  }

  #readPlaceBack(): void {
    this.#port!.readPose?.(copyPlace(this.#lastPlace, this.rendered));
  }
}
