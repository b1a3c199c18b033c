import { distance, ORIGIN } from '../math/algebra.js';
import { upAt } from '../math/coordinateFrame.js';
import { createMatrix, matrixOf, readViewMatrix } from '../math/matrix.js';
import { clonePose, copyPose, createPose, identicalPose, samePose, sameViewpoint, setFov } from '../math/pose.js';
import type { Lens, Pose, Vec3 } from '../model/types.js';
import type { Change } from '../rig/Rig.js';
import { dropTo } from '../scene/ground.js';
import { createHit, distanceAhead } from '../scene/rays.js';
import { Manipulator, type ManipulatorHost } from './Manipulator.js';

/** In heights above the ground: how far off the center goes when a camera that has been moved about sees only sky. */
const CENTER_IN_THE_SKY = 2;

const matrix = createMatrix();
const ground = createHit();
const up: Vec3 = [0, 0, 0];
const links = new WeakMap<object, unknown>();

/**
 * How a pose is read from a manipulator, and given to it. Most hold a `pose`, which is then the Rig's goal. A classic
 * one keeps a state of its own and only gives matrices, so the link holds a goal for it. Which kind it is gets settled
 * once, here, by the methods that it overrides.
 */
export class ManipulatorLink<V extends ManipulatorHost> {
  readonly manipulator: Manipulator<V>;
  readonly goal: Pose;
  /** False for a classic manipulator with no setter that reaches its state. */
  readonly takesPoses: boolean;
  /** For a classic manipulator, the change that takes the goal from its matrix. */
  readonly read: Change | undefined;

  readonly #takesOnlyMatrices: boolean;
  /** A classic manipulator's pose as last read, before any constraint. */
  readonly #lastRead = createPose();
  #correctionOffered = false;
  /** The pose with which it last took over. */
  #received: Pose | null = null;

  constructor(manipulator: Manipulator<V>) {
    const stock = Manipulator.prototype;
    const classic = manipulator.getInverseMatrix !== stock.getInverseMatrix;
    const hasSetPose = manipulator.setPose !== stock.setPose;
    this.manipulator = manipulator;
    this.takesPoses = !classic || hasSetPose || manipulator.setByMatrix !== stock.setByMatrix;
    this.#takesOnlyMatrices = classic && !hasSetPose;
    this.goal = classic ? createPose() : manipulator.pose;
    this.read = classic ? (goal) => this.#readMatrix(goal) : undefined;
  }

  /** Gives the manipulator a pose by whichever setter reaches its state, if any does. */
  give(pose: Pose): void {
    if (!this.takesPoses) return;
    this.manipulator.setPose(pose);
    if (this.#takesOnlyMatrices) this.manipulator.setByMatrix(matrixOf(createMatrix(), pose));
  }

  /** Gives a classic manipulator what the constraints made of its pose. One that cannot hold it is asked only once. */
  offerCorrection(): void {
    if (this.#correctionOffered || samePose(this.goal, this.#lastRead)) return;
    this.#correctionOffered = true;
    this.give(this.goal);
  }

  /** Starts the manipulator at a pose, or at home if it cannot take one. */
  takeOver(pose: Pose, lens: Lens | undefined): void {
    this.manipulator.init();
    this.#received = pose;
    if (this.takesPoses) this.give(pose);
    else this.manipulator.home(lens);
  }

  /** The pose to hand over. A manipulator that moves the eye leaves its center behind, so a new one is found. */
  handoverPose(shown: Pose, orthographic: boolean): Pose {
    const { manipulator } = this;
    const pose = clonePose(shown);
    const unmoved = this.#received && sameViewpoint(this.#received, pose);
    if (manipulator.turnsAbout === 'center' || orthographic || unmoved) return pose;
    const ahead = distanceAhead(manipulator, pose);
    if (ahead) {
      pose.distance = ahead;
    } else {
      const height = dropTo(ground, manipulator, pose.eye, upAt(up, manipulator.coordinateFrame, pose.eye));
      if (height) pose.distance = Math.min(pose.distance, CENTER_IN_THE_SKY * height);
    }
    return pose;
  }

  #readMatrix(goal: Pose): void {
    const { manipulator } = this;
    readViewMatrix(goal, manipulator.getInverseMatrix(matrix));
    // A matrix carries no distance. Where a manipulator has none of its own either, the scene's middle stands in.
    const hasNoDistance = !this.takesPoses && manipulator.distance === manipulator.pose.distance;
    const middle = hasNoDistance ? distance(goal.eye, manipulator.world.subject?.center ?? ORIGIN) : 0;
    goal.distance = middle || manipulator.distance;
    setFov(goal, manipulator.pose.fov);
    if (!identicalPose(goal, this.#lastRead)) this.#correctionOffered = false;
    copyPose(this.#lastRead, goal);
  }
}

/** The link to whichever manipulator has the camera: this one or, if it holds others, the active one. */
export function linkTo<V extends ManipulatorHost>({ active }: Manipulator<V>): ManipulatorLink<V> {
  if (!links.has(active)) links.set(active, new ManipulatorLink(active));
  return links.get(active) as ManipulatorLink<V>;
}
