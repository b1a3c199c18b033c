import { add, copy, distance, dot, length, rotate, subtract, X_AXIS, Y_AXIS, Z_AXIS } from '../math/algebra.js';
import { upAt } from '../math/coordinateFrame.js';
import { translate } from '../math/pose.js';
import type { Bound, SceneData } from '../model/scene.js';
import type { CoordinateFrame, Pose, Quat, Vec3 } from '../model/types.js';
import { deflect, SKIN } from '../scene/deflect.js';
import { dropTo, riseTo, type GroundProber } from '../scene/ground.js';
import { cast, createHit } from '../scene/rays.js';
import { World } from '../scene/World.js';
import type { Length } from '../view/Manipulator.js';
import type { CameraManipulator } from '../view/View.js';

const AXES = [Z_AXIS, X_AXIS, Y_AXIS];
/** A move that still meets something after this many deflections is in a corner. */
const DEFLECTIONS = 5;

const hit = createHit();
const axes: Quat = [0, 0, 0, 1];
const wanted: Vec3 = [0, 0, 0];
const move: Vec3 = [0, 0, 0];
const direction: Vec3 = [0, 0, 0];

/** A sphere round the eye, which slides along what is solid. It is also the Prober of the collision's rays. */
export class Collider implements GroundProber {
  world: World = new World();
  intersectionMask = 0;
  coordinateFrame!: CoordinateFrame;
  /** The sphere's radius. */
  clearance = 0;
  /** The vertical at the eye. */
  readonly up: Vec3 = [0, 0, 1];

  get node(): SceneData | null {
    return this.world.node;
  }

  get bound(): Bound | null {
    return this.world.bound;
  }

  /** Takes on a manipulator's scene, for an eye at `position`. */
  prepare(manipulator: CameraManipulator, position: Readonly<Vec3>, clearance: Length | undefined): void {
    this.world = manipulator.world;
    this.intersectionMask = manipulator.intersectionMask;
    this.coordinateFrame = manipulator.active.coordinateFrame;
    this.clearance = clearance ? manipulator.resolveLength(clearance) : (this.world.size || 1) / 100;
    upAt(this.up, this.coordinateFrame, position);
  }

  /** With no ground beneath a point, how far it is up to whatever is overhead. Else Infinity. */
  depthUnderGround(point: Readonly<Vec3>): number {
    return dropTo(hit, this, point, this.up) < Infinity ? Infinity : riseTo(hit, this, point, this.up);
  }

  /** How far it is to a surface along a unit direction, or the whole reach. */
  #range(origin: Readonly<Vec3>, along: Readonly<Vec3>, reach: number): number {
    return cast(hit, this, origin, along, reach) ? distance(origin, hit.point) : Math.abs(reach);
  }

  /** Whether nothing solid lies on the straight line between two points. */
  isOpen(from: Readonly<Vec3>, to: Readonly<Vec3>): boolean {
    return !length(subtract(direction, to, from)) || !cast(hit, this, from, direction, 1);
  }

  /** Brings `eye` from `start` as near to its place as it can slide. Says what share of the way that is. */
  slide(eye: Vec3, start: Readonly<Vec3>): number {
    copy(move, subtract(wanted, eye, start));
    const squaredLength = dot(wanted, wanted);
    let count = 0;
    while (squaredLength && deflect(move, this, start, this.clearance, this.up, false)) {
      count++;
      if (count <= DEFLECTIONS && dot(move, wanted) > 0) continue;
      move.fill(0);
      break;
    }
    if (count) add(eye, start, move);
    return count ? dot(move, wanted) / squaredLength : 1;
  }

  /** Moves the eye off whatever is too near along each axis, or to the middle of a gap that is too narrow. */
  pushOut(pose: Pose): void {
    const { clearance } = this;
    this.coordinateFrame(axes, pose.eye);
    for (let i = 0; i < 3; i++) {
      rotate(direction, AXES[i]!, axes);
      const ahead = this.#range(pose.eye, direction, 2 * clearance);
      const behind = this.#range(pose.eye, direction, -2 * clearance);
      const shortfall = Math.min(clearance - Math.min(ahead, behind), Math.abs(ahead - behind) / 2);
      if (shortfall > SKIN * clearance) translate(pose, direction, Math.sign(ahead - behind) * shortfall * (1 + SKIN));
    }
  }
}
