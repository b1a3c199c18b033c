import { clamp, fromAxisAngle, length } from '../math/algebra.js';
import { elevationOf, headingOf, orient } from '../math/coordinateFrame.js';
import {
  checkEllipsoid,
  ellipsoidFrame,
  fromGeodetic,
  normalAt,
  toGeodetic,
  wgs84,
  type Ellipsoid,
  type Geodetic,
} from '../math/ellipsoid.js';
import { createLens, fittingDistance } from '../math/lens.js';
import { centerOf, clonePose, copyPose, createPose, placeCenter, revolve, setFov } from '../math/pose.js';
import { upOf } from '../math/rotation.js';
import { arrows, holdBindings, type Binding } from '../model/bindings.js';
import { checkFinite, checkPositive } from '../model/checks.js';
import type { Hit, SceneData } from '../model/scene.js';
import type { Transition } from '../model/transition.js';
import type { CoordinateFrame, Lens, Pose, Quat, Vec3 } from '../model/types.js';
import { circle, glide } from '../rig/glide.js';
import { createHit } from '../scene/rays.js';
import { framingHome, type HomePosition } from '../view/home.js';
import type { StandardOptions } from '../view/options.js';
import { StandardManipulator } from '../view/StandardManipulator.js';
import { globeActions, type GlobeAction } from './globe/actions.js';
import { planFlight } from './globe/flight.js';
import { adopt, clipToHeight, findRange, isBuried, keepAbove, overviewHeight, settle } from './globe/settle.js';
import { groundHeight, pickGround } from './globe/surface.js';

/** The options of GlobeManipulator. */
export interface GlobeOptions extends StandardOptions<GlobeAction, GlobeManipulator> {
  /** The planet's shape: WGS 84 by default. */
  ellipsoid?: Ellipsoid;
  /** How far the eye stays above the ground: 1 by default, or a thousandth of a radius below 1,000. */
  clearance?: number;
}

/** Where a camera is on a planet, and which way it looks. Angles are in radians. */
export interface Place {
  /** Positive to the east. */
  longitude: number;
  /** Geodetic, and positive to the north. */
  latitude: number;
  /** The eye's, above the ellipsoid: the present one by default. With `size` it is the area's, on the ground by default. */
  height?: number;
  /** 0, the default, looks north. It grows anticlockwise. */
  heading?: number;
  /** Above the horizon. The default, -π/2, looks straight down. */
  pitch?: number;
  /** The side of a square to look at. The other fields then say where that is, and from which way it is seen. */
  size?: number;
}

const QUARTER = Math.PI / 2;

function globeBindings(): Binding<GlobeAction>[] {
  const turn = { on: 'drag', action: 'turn', gain: [0.35, 0.35], about: 'pointer' } as const;
  return [
    { ...turn, buttons: 1, modifiers: { shift: true } },
    { ...turn, buttons: 1, modifiers: { ctrl: true } },
    { on: 'drag', buttons: 1, action: 'pan', about: 'pointer' },
    { ...turn, buttons: 2 },
    { ...turn, buttons: 4 },
    { on: 'wheel', action: 'zoom', gain: [0, 0.3], about: 'pointer' },
    { on: 'pinch', action: 'zoom', about: 'pointer' },
    { on: 'twist', action: 'twist', about: 'pointer' },
    { on: 'doubletap', buttons: 1, action: 'focus', about: 'pointer' },
    ...holdBindings('turn', arrows(0.3, 0.3), { shift: true }),
    ...holdBindings('pan', arrows(-1, -1.3)),
    ...holdBindings('zoom', { Equal: [0, -2], NumpadAdd: [0, -2], Minus: [0, 2], NumpadSubtract: [0, 2] }),
    { on: 'press', code: 'KeyN', action: 'north' },
    { on: 'press', code: 'Home', action: 'home' },
    ...holdBindings('pan', { LeftStickX: [-1, 0], LeftStickY: [0, -1.3], TranslateX: [1, 0], TranslateY: [0, 1.3] }),
    ...holdBindings('turn', { RightStickX: [0.4, 0], RightStickY: [0, 0.4], RotateX: [0, -0.4] }),
    ...holdBindings('zoom', { RightTrigger: [0, -2], LeftTrigger: [0, 2], TranslateZ: [0, -2] }),
    ...holdBindings('twist', { RotateZ: [1.5, 0] }),
    { on: 'press', code: 'RightStick', action: 'north' },
  ];
}

/** The whole planet, north up, from above the scene if that is a patch of its surface. */
function planetHome(globe: GlobeManipulator, lens?: Lens): HomePosition {
  const { bound, ellipsoid, view } = globe;
  if (!bound && view?.initialPose && toGeodetic(view.initialPose.eye, ellipsoid).height > 0) return framingHome(globe);
  const patch = bound && length(bound.center) > ellipsoid.polarRadius / 2;
  const place = toGeodetic(patch ? bound.center : [ellipsoid.equatorialRadius, 0, 0], ellipsoid);
  const pose = globe.poseAt({ ...place, height: overviewHeight(globe, lens) });
  return { eye: pose.eye, center: centerOf([0, 0, 0], pose), up: upOf([0, 0, 0], pose.rotation) };
}

/**
 * Spins a planet, and goes from space down to its streets, in coordinates centred on it. Up comes from its ellipsoid,
 * whatever the View's coordinate frame, and the ellipsoid is the ground wherever the scene has none.
 */
export class GlobeManipulator extends StandardManipulator<GlobeAction, GlobeManipulator> {
  /** The planet's shape. */
  readonly ellipsoid: Ellipsoid;
  /** For `checkManipulator`: home frames the planet, whatever the scene. */
  readonly inapplicableChecks: readonly string[] = ['home'];
  readonly #frame: CoordinateFrame;
  #clearance: number;

  constructor(options: GlobeOptions = {}) {
    super(
      {
        bindings: globeBindings(),
        actions: globeActions,
        automaticHome: planetHome,
        adopt,
        settle,
        pushThrough: false,
      },
      options,
    );
    this.ellipsoid = checkEllipsoid(options.ellipsoid ?? wgs84);
    this.coordinateFrame = this.#frame = ellipsoidFrame(this.ellipsoid);
    this.#clearance = checkPositive(options.clearance ?? Math.min(1, this.ellipsoid.polarRadius / 1000), 'clearance');
    this.minimumDistance = options.minimumDistance ?? (() => this.#clearance);
    this.clipping = clipToHeight(this);
    if (options.pose) this.setPose(options.pose);
    else this.home();
  }

  /** How far the eye stays above the ground. */
  get clearance(): number {
    return this.#clearance;
  }
  set clearance(clearance: number) {
    this.#clearance = checkPositive(clearance, 'clearance');
    this.place(this.pose, 'property');
  }

  /** The eye's, in radians east. Setting this, `latitude`, `height`, `heading` or `pitch` keeps the other four. */
  get longitude(): number {
    return this.#geodetic.longitude;
  }
  set longitude(longitude: number) {
    this.#change({ longitude });
  }

  /** The eye's, in radians north. */
  get latitude(): number {
    return this.#geodetic.latitude;
  }
  set latitude(latitude: number) {
    this.#change({ latitude });
  }

  /** The eye's, above the ellipsoid. */
  get height(): number {
    return this.#geodetic.height;
  }
  set height(height: number) {
    this.#change({ height });
  }

  /** At the eye, in radians, -π..π: 0 looking north, growing anticlockwise seen from above. */
  override get heading(): number {
    return headingOf(this.pose.rotation, this.#frame, this.pose.eye);
  }
  override set heading(heading: number) {
    this.#change({ heading });
  }

  /** At the eye, in radians above the horizon: -π/2 looks straight down. */
  get pitch(): number {
    return -elevationOf(this.pose.rotation, this.getUp([0, 0, 0], this.pose.eye));
  }
  set pitch(pitch: number) {
    this.#change({ pitch });
  }

  override get elevation(): number {
    return super.elevation;
  }
  override set elevation(elevation: number) {
    // Elevation is taken at the center, where the heading is not the eye's.
    const allowed = clamp(checkFinite(elevation, 'elevation'), -QUARTER, QUARTER);
    this.rotation = orient([0, 0, 0, 1], this.#frame, this.center, super.heading, allowed);
  }

  /** The pose for a place, above the ground, as `view.setPose` takes it. */
  poseAt({ longitude, latitude, height, heading = 0, pitch = -QUARTER, size }: Place): Pose {
    const pose = setFov(createPose(), this.pose.fov);
    const spot = fromGeodetic({ longitude, latitude }, this.ellipsoid);
    const elevation = clamp(-checkFinite(pitch, 'pitch'), -QUARTER, QUARTER);
    orient(pose.rotation, this.#frame, spot, checkFinite(heading, 'heading'), elevation);
    height ??= size === undefined ? this.height : groundHeight(this, this.getUp(spot, spot));
    pose.eye = fromGeodetic(
      { longitude, latitude, height: Math.max(checkFinite(height, 'height'), -this.ellipsoid.polarRadius / 4) },
      this.ellipsoid,
    );
    if (size === undefined) {
      // This is the size of an orthographic picture, which changes only with the height.
      pose.distance = height === this.height ? this.distance : Math.max(height, this.#clearance);
    } else {
      const fitting = fittingDistance(checkPositive(size, 'size') * Math.SQRT1_2, this.view?.lens);
      pose.distance = Math.min(fitting, overviewHeight(this));
      placeCenter(pose, pose.eye);
    }
    keepAbove(pose, this);
    findRange(pose, this);
    return pose;
  }

  /**
   * Flies to a place along an arc that clears the ground, in a time that suits the way unless one is given.
   * Input ends the flight where it is. The promise says whether it arrived.
   */
  flyTo(place: Place, timing: Partial<Omit<Transition, 'path'>> = {}): Promise<boolean> {
    const { view } = this;
    const goal = place?.size === undefined ? { ...place, height: place?.height ?? this.height } : { ...place };
    let pose = this.poseAt(goal);
    if (!view) return this.#jump(pose);
    const { world } = view;
    let { revision } = world;
    const target = (): Pose => {
      // Terrain that arrives on the way moves the place.
      if (revision !== world.revision) pose = this.poseAt(goal);
      revision = world.revision;
      return pose;
    };
    const { duration, path } = planFlight(this, view.pose, pose);
    return view.setPose(target, glide({ ...timing, duration: timing.duration ?? duration, path }));
  }

  /** Turns about the middle of the picture until north is up. The promise is as for `view.setPose`. */
  northUp(transition?: Transition | null): Promise<boolean> {
    const { view } = this;
    const start = clonePose(view?.pose ?? this.pose);
    const hit = createHit();
    const pivot = pickGround(hit, this, start, createLens(1), 0, 0) ? hit.point : start.eye;
    const axis = this.getUp([0, 0, 0], pivot);
    const angle = -headingOf(start.rotation, this.#frame, pivot);
    const spin: Quat = [0, 0, 0, 1];
    const path = (out: Pose, _from: Pose, _to: Pose, progress: number): Pose => {
      revolve(copyPose(out, start), pivot, fromAxisAngle(spin, axis, angle * progress));
      keepAbove(out, this);
      return out;
    };
    const end = path(createPose(), start, start, 1);
    if (!view) return this.#jump(end);
    const timing = transition === undefined ? view.transition : transition;
    return view.setPose(end, timing && { ...timing, path });
  }

  override getUp(out: Vec3, position: Readonly<Vec3>): Vec3 {
    return normalAt(out, this.ellipsoid, position);
  }

  override pick(out: Hit, lens: Lens, x: number, y: number): boolean {
    return pickGround(out, this, this.pose, lens, x, y);
  }

  /** Circling a center would cut through the planet, so moves that bring no path of their own fly. */
  override route(transition: Transition, from: Pose, to: Pose): Transition {
    if (transition.path !== circle || isBuried(from, this)) return transition;
    return { ...transition, path: planFlight(this, from, to).path };
  }

  override setNode(node: SceneData | null): void {
    this.coordinateFrame = this.#frame;
    super.setNode(node);
  }

  get #geodetic(): Geodetic {
    return toGeodetic(this.pose.eye, this.ellipsoid);
  }

  /** Without a View there are no frames to move in. */
  #jump(pose: Pose): Promise<boolean> {
    this.setPose(pose);
    return Promise.resolve(true);
  }

  #change(change: Partial<Place>): void {
    for (const [name, value] of Object.entries(change)) checkFinite(value, name);
    this.place(this.poseAt({ ...this.#geodetic, heading: this.heading, pitch: this.pitch, ...change }), 'property');
  }
}
