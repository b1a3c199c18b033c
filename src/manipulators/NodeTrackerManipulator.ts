import {
  add,
  conjugate,
  copyQuat,
  distance,
  multiply,
  normalize,
  normalizeQuat,
  ORIGIN,
  rotate,
  rotateZ,
  set,
  subtract,
  Z_AXIS,
} from '../math/algebra.js';
import { headingOf } from '../math/coordinateFrame.js';
import { fittingDistance } from '../math/lens.js';
import { createMatrix, readMatrix } from '../math/matrix.js';
import { clonePose, copyPose, createPose, isSound, placeCenter } from '../math/pose.js';
import { arc, forwardOf } from '../math/rotation.js';
import type { Binding } from '../model/bindings.js';
import { check, checkOneOf } from '../model/checks.js';
import type { SceneNode } from '../model/scene.js';
import type { Lens, Mat4, Pose, Quat, Vec3 } from '../model/types.js';
import type { OrbitAction } from '../view/actions.js';
import { framingHome, homeFacing, type HomePosition } from '../view/home.js';
import { adoptLevel } from '../view/levelling.js';
import type { PoseSource, StandardOptions } from '../view/options.js';
import { StandardManipulator } from '../view/StandardManipulator.js';
import type { View } from '../view/View.js';
import { webBindings } from './OrbitManipulator.js';

/** What the camera takes from the object: its place, its heading too, or its whole rotation. */
export type TrackerMode = 'center' | 'centerAndAzimuth' | 'centerAndRotation';

/** The options of NodeTrackerManipulator. */
export interface NodeTrackerOptions extends StandardOptions<OrbitAction, NodeTrackerManipulator> {
  /** The object to follow. */
  trackNode?: SceneNode | null;
  /** `centerAndAzimuth` by default, which keeps the horizon level. */
  trackerMode?: TrackerMode;
}

const MODES: readonly TrackerMode[] = ['center', 'centerAndAzimuth', 'centerAndRotation'];
/** Home leaves this much room around the object, and looks down on it by this many radians. */
const HOME_MARGIN = 1.5;
const HOME_ELEVATION = 0.35;

const matrix = createMatrix();
const next = createPose();
const sight: Vec3 = [0, 0, 0];
const forward: Vec3 = [0, 0, 0];
const change: Quat = [0, 0, 0, 1];

/** There is nothing to pan to, and zoom goes to the object wherever the pointer is. */
function trackerBindings(): Binding<OrbitAction>[] {
  return webBindings('pan')
    .filter(({ action, modifiers }) => action !== 'focus' && !(action === 'pan' && modifiers))
    .flatMap((binding): Binding<OrbitAction> | [] => {
      if (binding.action !== 'pan') return { ...binding, about: 'center' };
      return binding.buttons === 2 ? { on: 'drag', device: 'mouse', buttons: 2, action: 'zoom', gain: [0, -1] } : [];
    });
}

/** Orbit around a moving object. */
export class NodeTrackerManipulator extends StandardManipulator<OrbitAction, NodeTrackerManipulator> {
  /** For `checkManipulator`: home frames the object, not the scene. */
  readonly inapplicableChecks: readonly string[] = ['home'];

  /** The frame that the camera rides in: the object's center, and a rotation whose z is up. */
  readonly #carrier = createPose();
  #trackNode: SceneNode | null = null;
  #mode: TrackerMode = 'centerAndAzimuth';
  #sphere = { center: ORIGIN, radius: 0 };
  #carried = false;
  #unwatch: (() => void) | undefined;

  constructor(options: NodeTrackerOptions = {}) {
    super(
      {
        bindings: trackerBindings(),
        pushThrough: false,
        adopt: (pose, given, self, source) => self.#adopt(pose, given, source),
        automaticHome: (self, lens) => self.#frameNode(lens),
      },
      options,
    );
    this.#mode = checkOneOf(options.trackerMode ?? this.#mode, MODES, 'trackerMode');
    if (options.trackNode) this.trackNode = options.trackNode;
  }

  /** The object to follow. A new one is seen as the old one was; go home to frame it. */
  get trackNode(): SceneNode | null {
    return this.#trackNode;
  }
  set trackNode(node: SceneNode | null) {
    check(node === null || typeof node?.getMatrix === 'function', 'trackNode', 'a SceneNode or null');
    const sphere = node?.getSphere?.() ?? { center: ORIGIN, radius: 0 };
    this.smoothly(() => {
      this.#trackNode = node;
      this.#sphere = sphere;
      this.#carried &&= !!node;
      this.#watch();
      this.#reseat();
    });
  }

  /** What the camera takes from the object. */
  get trackerMode(): TrackerMode {
    return this.#mode;
  }
  set trackerMode(mode: TrackerMode) {
    checkOneOf(mode, MODES, 'trackerMode');
    this.smoothly(() => {
      this.#mode = mode;
      this.#reseat();
    });
  }

  /** The rotation that the camera rides with. It turns z to the tracker's up. */
  get nodeRotation(): Quat {
    if (this.#readsNode()) return [...next.rotation];
    return this.#carried ? [...this.#carrier.rotation] : [0, 0, 0, 1];
  }

  override attach(view: View | null): void {
    super.attach(view);
    this.#watch();
  }

  override getUp(out: Vec3, position: Readonly<Vec3>): Vec3 {
    return this.#carried ? rotate(out, Z_AXIS, this.#carrier.rotation) : super.getUp(out, position);
  }

  override follow(): void {
    if (!this.#readsNode()) return;
    this.edit('carry', (pose) => {
      this.#ride(pose);
      this.#carried = true;
      copyPose(this.#carrier, next);
    });
  }

  protected override presentPose(): Pose {
    return this.#readsNode() ? this.#ride(clonePose(this.pose)) : this.pose;
  }

  protected override place(given: Pose, source: PoseSource): void {
    this.follow();
    super.place(given, source);
  }

  #watch(): void {
    const { view } = this;
    this.#unwatch?.();
    this.#unwatch = view ? this.#trackNode?.watch?.(() => view.refresh()) : undefined;
  }

  #reseat(): void {
    this.place(this.pose, 'property');
  }

  /** Keeps the given eye and looks at the object from there. A property keeps the direction and distance instead. */
  #adopt(pose: Pose, given: Pose, source: PoseSource): void {
    const center = this.#carrier.eye;
    copyPose(pose, given);
    if (this.#carried && source !== 'property' && distance(center, pose.eye) > 0) {
      pose.distance = distance(center, pose.eye);
      arc(change, forwardOf(forward, pose.rotation), normalize(sight, subtract(sight, center, pose.eye)));
      normalizeQuat(pose.rotation, multiply(pose.rotation, change, pose.rotation));
    }
    if (this.#carried) placeCenter(pose, center);
    adoptLevel(pose, pose, this);
  }

  #frameNode(lens?: Lens): HomePosition | null {
    this.follow();
    if (!this.#carried) return framingHome(this, lens);
    const { eye: center, rotation, distance: scale } = this.#carrier;
    const radius = scale * this.#sphere.radius || this.world.size / 20 || 1;
    const frame = (out: Quat): void => {
      copyQuat(out, rotation);
    };
    return homeFacing(frame, center, fittingDistance(HOME_MARGIN * radius, lens), HOME_ELEVATION);
  }

  #readsNode(): boolean {
    return !!this.#trackNode && this.#readCarrier(this.#trackNode.getMatrix(matrix));
  }

  #ride(pose: Pose): Pose {
    const { rotation: was } = this.#carrier;
    const { rotation: now } = next;
    if (this.#carried && (was[0] !== now[0] || was[1] !== now[1] || was[2] !== now[2] || was[3] !== now[3])) {
      multiply(change, now, conjugate(change, was));
      normalizeQuat(pose.rotation, multiply(pose.rotation, change, pose.rotation));
    }
    placeCenter(pose, next.eye);
    return pose;
  }

  /** Writes the object's center, its scale and the mode's rotation into `next`. False if they are not finite. */
  #readCarrier(m: Mat4): boolean {
    const { 0: x, 1: y, 2: z } = this.#sphere.center;
    const { eye, rotation } = readMatrix(next, m);
    set(
      sight,
      m[0]! * x + m[4]! * y + m[8]! * z,
      m[1]! * x + m[5]! * y + m[9]! * z,
      m[2]! * x + m[6]! * y + m[10]! * z,
    );
    add(eye, eye, sight);
    next.distance = Math.sqrt(
      Math.max(
        m[0]! ** 2 + m[1]! ** 2 + m[2]! ** 2,
        m[4]! ** 2 + m[5]! ** 2 + m[6]! ** 2,
        m[8]! ** 2 + m[9]! ** 2 + m[10]! ** 2,
      ),
    );

    // An object is modelled with the up that the world has at its origin.
    const { coordinateFrame } = this;
    coordinateFrame(change, ORIGIN);
    if (this.#mode === 'centerAndRotation') {
      multiply(rotation, rotation, change);
    } else {
      // Its heading is read from its x axis, unless that is the one that points up.
      if (Math.abs(rotate(sight, Z_AXIS, change)[0]) > 0.9) multiply(rotation, rotation, change);
      const azimuth = this.#mode === 'center' ? 0 : headingOf(rotation, coordinateFrame, eye);
      coordinateFrame(rotation, eye);
      rotateZ(rotation, rotation, azimuth);
    }
    return isSound(next);
  }
}
