import {
  add,
  copy,
  distance,
  dot,
  lerp,
  rotate,
  scale,
  scaleAndAdd,
  subtract,
  X_AXIS,
  Y_AXIS,
  Z_AXIS,
} from '../math/algebra.js';
import { centerOf, copyPose, createPose, dolly, samePose, translate } from '../math/pose.js';
import { forwardOf, look, upOf } from '../math/rotation.js';
import { isLevel } from '../math/verticalLock.js';
import { checkNonNegative } from '../model/checks.js';
import type { Bound, SceneData } from '../model/scene.js';
import type { CoordinateFrame, Pose, Quat, Vec3 } from '../model/types.js';
import type { Cause } from '../rig/Rig.js';
import { deflect, SKIN } from '../scene/deflect.js';
import { dropTo, plumb } from '../scene/ground.js';
import { cast, createHit } from '../scene/rays.js';
import { checkLength, type Length } from '../view/Manipulator.js';
import type { Constraint, View } from '../view/View.js';

/** The options of `collision`. */
export interface CollisionOptions {
  /** How far the eye keeps from surfaces: 0.01 of the model size by default. */
  clearance?: Length;
  /**
   * Surfaces within this distance of an orbit's center are what it looks at, and never draw the eye in.
   * By default it is judged from whatever already hides the center.
   */
  subjectRadius?: number;
}

const AXES = [Z_AXIS, X_AXIS, Y_AXIS];
/** A move that still meets something after this many deflections is in a corner. */
const DEFLECTIONS = 5;
/** In clearances: the most that the eye stops short of a wall that it sees at a slant. */
const MOST_SETBACK = 4;
/** The subject is taken to reach this many times as far as it has been seen to, plus a share of the distance. */
const SUBJECT_MARGIN = 2.5;
const SUBJECT_SHARE = 1 / 8;

const hit = createHit();
const axes: Quat = [0, 0, 0, 1];
const up: Vec3 = [0, 0, 0];
const center: Vec3 = [0, 0, 0];
const oldCenter: Vec3 = [0, 0, 0];
const from: Vec3 = [0, 0, 0];
const wish: Vec3 = [0, 0, 0];
const move: Vec3 = [0, 0, 0];
const way: Vec3 = [0, 0, 0];

function holds({ min, max }: Bound, point: Readonly<Vec3>, margin: number): boolean {
  for (let i = 0; i < 3; i++) if (point[i]! < min[i]! - margin || point[i]! > max[i]! + margin) return false;
  return true;
}

/** What one `collision` remembers between calls. It is also what its rays are cast with. */
class Collider {
  node: SceneData | null = null;
  bound: Bound | null = null;
  intersectionMask = 0;
  coordinateFrame!: CoordinateFrame;

  readonly #options: CollisionOptions;
  readonly #last: Pose = { ...createPose(), eye: [NaN, NaN, NaN] };
  #revision = NaN;
  #clearance = 0;
  /** The distance that an orbit would have, were nothing in its way. */
  #wanted = 0;
  /** How far from the center the subject has been seen to reach. */
  #extent = 0;
  /** If the center lies on a surface, its normal on the eye's side. Else zero. */
  readonly #facing: Vec3 = [0, 0, 0];
  /** Whether the eye had nothing overhead, or something beneath it. */
  #inTheOpen = false;

  constructor(options: CollisionOptions) {
    this.#options = options;
  }

  correct(pose: Pose, previous: Pose, view: View, cause: Cause): void {
    const manipulator = view.cameraManipulator;
    const changed = view.world.revision !== this.#revision;
    const orbits = manipulator?.turnsAbout === 'center';
    // An orthographic orbit's eye only sets the size of the picture.
    if (!manipulator || (orbits && view.lens.orthographic) || (!changed && samePose(pose, this.#last))) return;
    this.node = view.sceneData;
    this.bound = view.bound;
    this.intersectionMask = manipulator.intersectionMask;
    const clearance = (this.#clearance = manipulator.resolveLength(this.#options.clearance!));
    this.coordinateFrame = manipulator.coordinateFrame;
    this.coordinateFrame(axes, pose.eye);
    rotate(up, Z_AXIS, axes);

    const jumped = Number.isNaN(this.#revision) || cause === 'jump';
    const depth = changed && !jumped && this.#inTheOpen ? this.#depthOf(previous.eye) : Infinity;
    if (jumped) this.#wanted = pose.distance;
    if (depth < Infinity) translate(pose, up, depth + clearance - dot(subtract(move, pose.eye, previous.eye), up));
    else if (orbits && !jumped) this.#swing(pose, previous);
    else this.#slide(pose, previous.eye);
    if (changed || jumped) this.#pushOut(pose);
    if (orbits && jumped) this.#sight(pose, Infinity, false);

    this.#inTheOpen = this.#depthOf(pose.eye) === Infinity;
    this.#revision = view.world.revision;
    copyPose(this.#last, pose);
  }

  /** With no ground beneath a point, how far it is up to whatever is overhead. Else Infinity. */
  #depthOf(point: Readonly<Vec3>): number {
    return dropTo(hit, this, point, up) < Infinity ? Infinity : plumb(hit, this, point, up, 1);
  }

  /** Brings the eye from `start` as near to its place as it can slide. Says what share of the way that is. */
  #slide({ eye }: Pose, start: Readonly<Vec3>): number {
    const far = dot(copy(move, subtract(wish, eye, start)), wish);
    let count = 0;
    while (far && deflect(move, this, start, this.#clearance, up, false)) {
      if (++count <= DEFLECTIONS && dot(move, wish) > 0) continue;
      move.fill(0);
      break;
    }
    if (count) add(eye, start, move);
    return count ? dot(move, wish) / far : 1;
  }

  /** Moves the eye off whatever is too near along each axis, or to the middle of a gap that is too narrow. */
  #pushOut(pose: Pose): void {
    const clearance = this.#clearance;
    for (let i = 0; i < 3; i++) {
      rotate(way, AXES[i]!, axes);
      const ahead = this.#range(pose.eye, 2 * clearance);
      const behind = this.#range(pose.eye, -2 * clearance);
      const shortfall = Math.min(clearance - Math.min(ahead, behind), Math.abs(ahead - behind) / 2);
      if (shortfall > SKIN * clearance) translate(pose, way, Math.sign(ahead - behind) * shortfall * (1 + SKIN));
    }
  }

  /** How far it is to a surface along `way`, or the whole reach. */
  #range(origin: Readonly<Vec3>, reach: number): number {
    return cast(hit, this, origin, way, reach) ? distance(origin, hit.point) : Math.abs(reach);
  }

  /** An orbit's step: drawn in ahead of any wall, then slid, then let out again as far as there is room. */
  #swing(pose: Pose, previous: Pose): void {
    const asked = pose.distance;
    const zoomsIn = asked < previous.distance * (1 - 1e-9);
    if (zoomsIn) this.#wanted = asked;
    else if (asked > previous.distance * (1 + 1e-9)) this.#wanted = Math.max(this.#wanted, asked);
    const stays = distance(centerOf(center, pose), centerOf(oldCenter, previous)) < SKIN * this.#clearance;
    const subject = this.#subjectRadius(pose);
    const nearest = Math.min(subject, previous.distance, asked);

    let room = this.#roomBehind(pose, nearest);
    if (room < asked) dolly(pose, center, room / asked);
    lerp(from, previous.eye, oldCenter, room < this.#wanted ? Math.max(0, 1 - room / previous.distance) : 0);
    const share = this.#slide(pose, from);
    if (share !== 1) {
      if (stays) {
        const top = isLevel(pose.rotation, up) ? up : upOf(move, pose.rotation);
        look(pose.rotation, subtract(way, center, pose.eye), top);
        pose.distance = distance(center, pose.eye);
      } else if (zoomsIn) {
        pose.distance += (previous.distance - pose.distance) * (1 - Math.min(1, share));
      }
      if (zoomsIn) this.#wanted = pose.distance;
      centerOf(center, pose);
      room = this.#roomBehind(pose, pose.distance);
    }
    if (room > pose.distance) dolly(pose, center, room / pose.distance);
    this.#sight(pose, subject, stays);
  }

  #subjectRadius(pose: Pose): number {
    const { bound } = this;
    const fromOutside =
      bound && distance(pose.eye, bound.center) > bound.radius && holds(bound, center, this.#clearance);
    const goesRoundTheBack = dot(forwardOf(way, pose.rotation), this.#facing) > 0;
    const judged = SUBJECT_MARGIN * this.#extent + SUBJECT_SHARE * this.#wanted;
    return this.#options.subjectRadius ?? (fromOutside || goesRoundTheBack ? Infinity : judged);
  }

  /** How far from the center the eye can be, up to the distance wanted. What is within `nearest` is no wall. */
  #roomBehind(pose: Pose, nearest: number): number {
    const clearance = this.#clearance * (1 + SKIN);
    const wanted = this.#wanted;
    scaleAndAdd(move, center, forwardOf(way, pose.rotation), -nearest);
    if (nearest >= wanted || !cast(hit, this, move, way, nearest - wanted - MOST_SETBACK * clearance)) return wanted;
    const setback = clearance * Math.min(MOST_SETBACK, 1 / Math.abs(dot(way, hit.normal)));
    return Math.max(nearest, clearance / 2, Math.min(wanted, distance(center, hit.point) - setback));
  }

  /** Looks from the eye to the center, and takes what hides it for the subject if that is within `subject` of it. */
  #sight(pose: Pose, subject: number, sameSubject: boolean): void {
    const clearance = this.#clearance;
    forwardOf(way, pose.rotation);
    const extent = pose.distance - this.#range(pose.eye, pose.distance + 2 * clearance);
    if (Math.abs(extent) < clearance) scale(this.#facing, hit.normal, -dot(hit.normal, way));
    else if (!sameSubject) this.#facing.fill(0);
    if (extent <= subject) this.#extent = Math.max(extent, sameSubject ? this.#extent : 0);
  }
}

/**
 * A constraint that keeps the eye clear of the scene: it slides along surfaces, and rises out of ground that arrives
 * late. An orbit is drawn in ahead of any wall that would hide its center, and let out again when the way is clear.
 * Jumps go through. It remembers, so give each View its own.
 */
export function collision({
  clearance = (modelSize) => modelSize / 100,
  subjectRadius,
}: CollisionOptions = {}): Constraint {
  checkLength(clearance, 'clearance');
  if (subjectRadius !== undefined) checkNonNegative(subjectRadius, 'subjectRadius');
  const collider = new Collider({ clearance, subjectRadius });
  return (pose, previous, view, cause) => {
    if (cause !== 'probe') collider.correct(pose, previous, view, cause);
  };
}
