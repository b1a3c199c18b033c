import { clamp, distance, fromAxisAngle } from '../math/algebra.js';
import { elevationOf, headingOf, orient } from '../math/coordinateFrame.js';
import {
  frameAt,
  normalAt,
  placeOfPosition,
  positionOfPlace,
  type Ellipsoid,
  type Geodetic,
  type Planet,
} from '../math/ellipsoid.js';
import { createLens, fittingDistance } from '../math/lens.js';
import { centerOf, clonePose, copyPose, createPose, placeCenter, revolve, setFov } from '../math/pose.js';
import { upOf } from '../math/rotation.js';
import { checkFinite, checkPositive } from '../model/checks.js';
import type { Hit, SceneChange, SceneData } from '../model/scene.js';
import type { Transition } from '../model/transition.js';
import type { CoordinateFrame, Lens, Pose, Quat, Vec3 } from '../model/types.js';
import { circle, glide } from '../rig/glide.js';
import { createHit } from '../scene/rays.js';
import { framingHome, type HomePosition } from '../view/home.js';
import type { StandardOptions } from '../view/options.js';
import { StandardManipulator } from '../view/StandardManipulator.js';
import { globeActions, type GlobeAction } from './globe/actions.js';
import { globeBindings } from './globe/bindings.js';
import { planFlight } from './globe/flight.js';
import { Ground } from './globe/Ground.js';
import { Lift } from './globe/Lift.js';
import { PlanetSource } from './globe/PlanetSource.js';
import {
  adopt,
  clipToHeight,
  findRange,
  isBuried,
  lackOf,
  overviewHeight,
  settle,
  standAbove,
} from './globe/settle.js';

/** The options of GlobeManipulator. */
export interface GlobeOptions extends StandardOptions<GlobeAction, GlobeManipulator> {
  /** The planet's shape and place. By default it is that of the scene's 3D Tiles, or else WGS 84 at the origin. */
  ellipsoid?: Ellipsoid;
  /** How far the eye stays above the ground, in the planet's units: 1 by default, or a thousandth of a radius below 1,000. */
  clearance?: number;
}

/** Where a camera is on a planet, and which way it looks. Angles are in radians, and lengths in the planet's units. */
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

/** The whole planet, north up, from above the scene if that is a patch of its surface. */
function planetHome(globe: GlobeManipulator, lens?: Lens): HomePosition {
  const { bound, planet, view } = globe;
  if (!bound && view?.initialPose && placeOfPosition(planet, view.initialPose.eye).height > 0)
    return framingHome(globe);
  const isPatch = bound && distance(bound.center, planet.center) > planet.polarRadius / 2;
  const place = isPatch ? placeOfPosition(planet, bound.center) : { longitude: 0, latitude: 0 };
  const pose = globe.poseAt({ ...place, height: overviewHeight(globe, lens) / planet.unit });
  return { eye: pose.eye, center: centerOf([0, 0, 0], pose), up: upOf([0, 0, 0], pose.rotation) };
}

/**
 * Spins a planet, and goes from space down to its streets. Up comes from its ellipsoid,
 * whatever the View's coordinate frame, and the ellipsoid is the ground wherever the scene has none.
 */
export class GlobeManipulator extends StandardManipulator<GlobeAction, GlobeManipulator> {
  /** For `checkManipulator`: home frames the planet, whatever the scene. */
  readonly inapplicableChecks: readonly string[] = ['home'];
  /** @internal */
  readonly ground: Ground = new Ground(this);
  /** @internal */
  readonly lift: Lift = new Lift();
  readonly #source: PlanetSource;
  readonly #frame: CoordinateFrame = (out, position) => frameAt(out, this.planet, position);
  #clearance: number | undefined;
  /** The scene's revision when the ground under the eye was last looked at. */
  #groundRevision = NaN;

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
    this.#source = new PlanetSource(options.ellipsoid);
    this.coordinateFrame = this.#frame;
    if (options.clearance !== undefined) this.#clearance = checkPositive(options.clearance, 'clearance');
    this.minimumDistance = options.minimumDistance ?? (() => this.leastAltitude);
    this.clipping = clipToHeight(this);
    if (options.pose) this.setPose(options.pose);
    else this.home();
  }

  /** The planet's shape and place, as `toGeodetic` and `fromGeodetic` take them. */
  get ellipsoid(): Ellipsoid {
    this.#findPlanet();
    return this.#source.ellipsoid;
  }

  /** @internal */
  get planet(): Planet {
    return this.#source.planet;
  }

  /** @internal */
  get leastAltitude(): number {
    return this.clearance * this.planet.unit;
  }

  /** How far the eye stays above the ground, in the planet's units. */
  get clearance(): number {
    return this.#clearance ?? Math.min(1, this.#source.ellipsoid.polarRadius / 1000);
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
    this.#findPlanet();
    const { planet, ground } = this;
    const pose = setFov(createPose(), this.pose.fov);
    const spot = positionOfPlace(planet, longitude, latitude, 0);
    const elevation = clamp(-checkFinite(pitch, 'pitch'), -QUARTER, QUARTER);
    orient(pose.rotation, this.#frame, spot, checkFinite(heading, 'heading'), elevation);
    ground.forget();
    height ??= size === undefined ? this.height : ground.columnAt(this.getUp(spot, spot)).height / planet.unit;
    const lowest = -planet.polarRadius / planet.unit / 4;
    pose.eye = positionOfPlace(planet, longitude, latitude, Math.max(checkFinite(height, 'height'), lowest));
    if (size === undefined) {
      // This is the size of an orthographic picture, which changes only with the height.
      pose.distance = height === this.height ? this.distance : Math.max(height * planet.unit, this.leastAltitude);
    } else {
      const fitting = fittingDistance(checkPositive(size, 'size') * planet.unit * Math.SQRT1_2, this.view?.lens);
      pose.distance = Math.min(fitting, overviewHeight(this));
      placeCenter(pose, pose.eye);
    }
    standAbove(pose, this);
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
    const pivot = this.ground.pick(hit, start, createLens(1), 0, 0) ? hit.point : start.eye;
    const axis = this.getUp([0, 0, 0], pivot);
    const angle = -headingOf(start.rotation, this.#frame, pivot);
    const spin: Quat = [0, 0, 0, 1];
    const path = (out: Pose, _from: Pose, _to: Pose, progress: number): Pose => {
      revolve(copyPose(out, start), pivot, fromAxisAngle(spin, axis, angle * progress));
      standAbove(out, this);
      return out;
    };
    const end = path(createPose(), start, start, 1);
    if (!view) return this.#jump(end);
    const timing = transition === undefined ? view.transition : transition;
    return view.setPose(end, timing && { ...timing, path });
  }

  override getUp(out: Vec3, position: Readonly<Vec3>): Vec3 {
    return normalAt(out, this.planet, position);
  }

  override pick(out: Hit, lens: Lens, x: number, y: number): boolean {
    return this.ground.pick(out, this.pose, lens, x, y);
  }

  /** Circling a center would cut through the planet, so moves that bring no path of their own fly. */
  override route(transition: Transition, from: Pose, to: Pose): Transition {
    if (transition.path !== circle || isBuried(from, this)) return transition;
    return { ...transition, path: planFlight(this, from, to).path };
  }

  override setNode(node: SceneData | null): void {
    this.coordinateFrame = this.#frame;
    this.ground.forget();
    super.setNode(node);
    this.#findPlanet();
  }

  override get moving(): boolean {
    return super.moving || this.lift.active;
  }

  override advance(dt: number, isFrame: boolean): void {
    // An event may come between a tile's arrival and the frame that hears of it.
    this.#noticeGround();
    if (!isFrame) this.ground.forget();
    this.#rise(dt);
    super.advance(dt, isFrame);
  }

  override sceneChanged(change: SceneChange): void {
    this.#noticeGround();
    this.#rise(0);
    super.sceneChanged(change);
  }

  protected override findHome(lens?: Lens): HomePosition | null {
    this.#findPlanet();
    return super.findHome(lens);
  }

  #findPlanet(): void {
    if (this.#source.update(this.node)) this.ground.forget();
  }

  /** Starts to lift the eye, if ground has appeared round it. */
  #noticeGround(): void {
    if (this.#groundRevision === this.world.revision) return;
    this.#groundRevision = this.world.revision;
    this.#findPlanet();
    if (isBuried(this.pose, this)) this.place(this.pose, 'property');
    const lack = lackOf([0, 0, 0], this.pose, this);
    if (lack) this.lift.add(lack);
  }

  /** Where the View's moves jump, so does the lift. A flight keeps above the ground by itself. */
  #rise(dt: number): void {
    const { lift, view } = this;
    if (!lift.active) return;
    lift.advance(view?.transition && !view.reducedMotion && view.rig.travel?.kind !== 'journey' ? dt : Infinity);
    this.resettle();
    if (!lift.depth) lift.clear();
  }

  get #geodetic(): Geodetic {
    return placeOfPosition(this.planet, this.pose.eye);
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
