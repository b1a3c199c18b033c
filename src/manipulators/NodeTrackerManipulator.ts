import { distance, multiply, normalize, normalizeQuat, rotate, rotateZ, subtract, Z_AXIS } from '../math/algebra.js';
import { fittingDistance } from '../math/lens.js';
import { copyPose, createPose, placeCenter } from '../math/pose.js';
import { arc, forwardOf } from '../math/rotation.js';
import { isEngineObject } from '../model/arguments.js';
import type { Binding } from '../model/bindings.js';
import { checkOneOf } from '../model/checks.js';
import type { SceneNode } from '../model/scene.js';
import type { CoordinateFrame, Lens, Pose, Quat, Vec3 } from '../model/types.js';
import type { OrbitAction } from '../view/actions.js';
import { framingHome, homeFacing, type HomePosition } from '../view/home.js';
import { adoptLevel } from '../view/levelling.js';
import type { PoseSource, StandardOptions } from '../view/options.js';
import { StandardManipulator } from '../view/StandardManipulator.js';
import type { View } from '../view/View.js';
import { Follower, ride, TRACKER_MODES, type FollowOptions } from './following/Follower.js';
import { Targets, type Followed, type TrackerMode } from './following/Targets.js';
import { webBindings } from './OrbitManipulator.js';

/** The options of NodeTrackerManipulator. */
export interface NodeTrackerOptions extends StandardOptions<OrbitAction, NodeTrackerManipulator>, FollowOptions {
  /** The object to follow, or several to keep in the picture. */
  trackNode?: Followed | null;
}

/** Home leaves this much room around the object, and looks down on it by this many radians. */
const HOME_MARGIN = 1.5;
const HOME_ELEVATION = 0.35;

const present = createPose();
const toCenter: Vec3 = [0, 0, 0];
const forward: Vec3 = [0, 0, 0];
const spin: Quat = [0, 0, 0, 1];

/** There is nothing to pan to, and zoom goes to the object wherever the pointer is. */
function trackerBindings(): Binding<OrbitAction>[] {
  return webBindings('pan')
    .filter(({ action, modifiers }) => action !== 'focus' && !(action === 'pan' && modifiers))
    .flatMap((binding): Binding<OrbitAction> | [] => {
      if (binding.action !== 'pan') return { ...binding, about: 'center' };
      return binding.buttons === 2 ? { on: 'drag', device: 'mouse', buttons: 2, action: 'zoom', gain: [0, -1] } : [];
    });
}

/** Orbit round a moving object, which it follows smoothly. */
export class NodeTrackerManipulator extends StandardManipulator<OrbitAction, NodeTrackerManipulator> {
  /** For `checkManipulator`: home frames the object, not the scene. */
  readonly inapplicableChecks: readonly string[] = ['home'];

  readonly #follower: Follower;
  /** The follower's frame as of the last time that the pose rode with it. */
  readonly #ridden = createPose();
  #hasRidden = false;
  /** An engine's objects wait here for a View, which knows how to make nodes of them. */
  #waiting: Followed | null = null;
  #targets: Targets | null = null;
  /** The seconds that the present `follow` covers. */
  #dt = 0;
  #unwatch: (() => void) | undefined;

  constructor(options: NodeTrackerOptions = {}) {
    super(
      {
        bindings: trackerBindings(),
        pushThrough: false,
        adopt: (pose, given, self, source) => self.#adopt(pose, given, source),
        automaticHome: (self, lens) => self.#frameTargets(lens),
      },
      options,
    );
    this.#follower = new Follower(options);
    if (options.trackNode) this.trackNode = options.trackNode;
  }

  /**
   * The object to follow, or the first of several. A new one is seen as the old one was; go home to frame it.
   * An engine's object reads back as its node, once there is a View.
   */
  get trackNode(): SceneNode | null {
    return this.#targets?.first ?? null;
  }
  set trackNode(followed: Followed | null) {
    const waits = !this.view && [followed].flat().some(isEngineObject);
    const targets = followed === null || waits ? null : new Targets(followed, 'trackNode', this.view);
    this.#cut(() => {
      this.#waiting = waits ? followed : null;
      this.#targets = targets;
      this.#hasRidden &&= !!targets;
      this.#watchTargets();
    });
  }

  /** What the camera takes from the object. */
  get trackerMode(): TrackerMode {
    return this.#follower.mode;
  }
  set trackerMode(mode: TrackerMode) {
    checkOneOf(mode, TRACKER_MODES, 'trackerMode');
    this.#cut(() => {
      this.#follower.mode = mode;
    });
  }

  /** The rotation that the camera rides with. It turns z to the tracker's up. */
  get nodeRotation(): Quat {
    if (this.#readTargets(0)) return [...this.#follower.frame.rotation];
    return this.#hasRidden ? [...this.#ridden.rotation] : [0, 0, 0, 1];
  }

  override get moving(): boolean {
    return super.moving || this.#follower.moving;
  }

  override attach(view: View | null): void {
    if (view && this.#waiting) this.#targets = new Targets(this.#waiting, 'trackNode', view);
    if (view) this.#waiting = null;
    super.attach(view);
    this.#follower.cut();
    this.#watchTargets();
  }

  override getUp(out: Vec3, position: Readonly<Vec3>): Vec3 {
    return this.#hasRidden ? rotate(out, Z_AXIS, this.#ridden.rotation) : super.getUp(out, position);
  }

  override follow(dt: number): void {
    this.#dt = dt;
    if (this.#readTargets(dt)) this.edit('carry', this.#ride);
  }

  protected override presentPose(): Pose {
    return this.#readTargets(0) ? this.#moveIntoFrame(copyPose(present, this.pose)) : this.pose;
  }

  protected override place(given: Pose, source: PoseSource): void {
    this.follow(0);
    super.place(given, source);
  }

  #watchTargets(): void {
    const { view } = this;
    this.#unwatch?.();
    this.#unwatch = view ? this.#targets?.watch(() => view.refresh()) : undefined;
  }

  /** Changes what is followed, with no lag left from before, and fades out the jump. */
  #cut(change: () => void): void {
    this.smoothly(() => {
      change();
      this.#follower.cut();
      this.place(this.pose, 'property');
    });
  }

  #readTargets(dt: number): boolean {
    return !!this.#targets && this.#follower.read(this.#targets, this.coordinateFrame, dt, this.pose.distance);
  }

  /** Carries a pose from the frame that it last rode in to the follower's present one. */
  #moveIntoFrame(pose: Pose): Pose {
    const { frame } = this.#follower;
    if (this.#hasRidden) ride(pose, this.#ridden, frame);
    placeCenter(pose, frame.eye);
    return pose;
  }

  readonly #ride = (pose: Pose): void => {
    const follower = this.#follower;
    this.#moveIntoFrame(pose);
    copyPose(this.#ridden, follower.frame);
    this.#hasRidden = true;
    follower.recenter(pose, this.#dt, this.engaged || super.moving);
    if (this.view) follower.showAll(pose, this.#targets!, this.view.lens);
  };

  /** Keeps the given eye and looks at the object from there. A property keeps the direction and distance instead. */
  #adopt(pose: Pose, given: Pose, source: PoseSource): void {
    const center = this.#ridden.eye;
    copyPose(pose, given);
    if (this.#hasRidden && source !== 'property' && distance(center, pose.eye) > 0) {
      pose.distance = distance(center, pose.eye);
      arc(spin, forwardOf(forward, pose.rotation), normalize(toCenter, subtract(toCenter, center, pose.eye)));
      normalizeQuat(pose.rotation, multiply(pose.rotation, spin, pose.rotation));
    }
    if (this.#hasRidden) placeCenter(pose, center);
    adoptLevel(pose, pose, this);
  }

  #frameTargets(lens?: Lens): HomePosition | null {
    this.follow(0);
    if (!this.#hasRidden) return framingHome(this, lens);
    const { eye: center, rotation } = this.#ridden;
    const radius = this.#targets!.radiusAbout(center) || this.world.size / 20 || 1;
    const behind: CoordinateFrame = (out) => rotateZ(out, rotation, this.#follower.facing);
    return homeFacing(behind, center, fittingDistance(HOME_MARGIN * radius, lens), HOME_ELEVATION);
  }
}
