import {
  add,
  copy,
  cross,
  distance,
  dot,
  flatten,
  length,
  normalize,
  rotate,
  scaleAndAdd,
  subtract,
  Z_AXIS,
} from '../../math/algebra.js';
import { upAt } from '../../math/coordinateFrame.js';
import { turn } from '../../math/pose.js';
import type { Pose, Quat, Vec3 } from '../../model/types.js';
import { createHit } from '../../scene/rays.js';
import { bearing, CLEAR_OF_SURFACE, isSteep, TOLERANCE, type Walker } from './body.js';
import type { Legs } from './Legs.js';
import { findOverlap, waistHeightOf } from './torso.js';
import { castForPart, TrackedPart } from './TrackedPart.js';

/** In eye heights: how far off a wall is watched. */
const WATCH_RANGE = 12;
/** A walker between more moving walls than this is pushed by the rest on the next frame. */
const MOST_PUSHES = 3;

const hit = createHit();
const axes: Quat = [0, 0, 0, 1];
const up: Vec3 = [0, 0, 0];
const formerEye: Vec3 = [0, 0, 0];
const foothold: Vec3 = [0, 0, 0];
const north: Vec3 = [0, 0, 0];
const carriedNorth: Vec3 = [0, 0, 0];
const waist: Vec3 = [0, 0, 0];
const rayStart: Vec3 = [0, 0, 0];
const direction: Vec3 = [0, 0, 0];
const offset: Vec3 = [0, 0, 0];
const pushedFrom: Vec3 = [0, 0, 0];

/**
 * The floor under a walker and the walls round it, which may move with no notice. Asking these few parts where they are
 * casts no ray, so it can be done on every frame, and it catches a move before a poll of a large scene would.
 */
export class Surroundings {
  readonly #walker: Walker;
  readonly #legs: Legs;
  readonly #floor = new TrackedPart();
  readonly #walls = Array.from({ length: 8 }, () => new TrackedPart());
  /** Where the eye was when the floor was found, and when the walls were. */
  readonly #floorFoundAt: Vec3 = [NaN, NaN, NaN];
  readonly #wallsFoundAt: Vec3 = [NaN, NaN, NaN];
  /** How deep in a wall the walker was put. Only a wall that comes nearer than that pushes. */
  #toleratedOverlap = 0;
  #wasBuried = false;

  constructor(walker: Walker, legs: Legs) {
    this.#walker = walker;
    this.#legs = legs;
  }

  /** Whether the floor or one of the walls has moved. */
  get moved(): boolean {
    for (let i = 0; i < this.#walls.length; i++) if (this.#walls[i]!.moved) return true;
    return this.#floor.moved;
  }

  /** Starts afresh where the walker has been put. */
  arrive(): void {
    this.#toleratedOverlap = findOverlap(direction, this.#walker, this.#legs.stance);
    this.#wasBuried = this.#legs.stance.burial < Infinity;
    this.forget();
  }

  /** Lets go of the parts, which keep the app's objects alive. */
  forget(): void {
    this.#floor.part = undefined;
    for (let i = 0; i < this.#walls.length; i++) this.#walls[i]!.part = undefined;
    this.#floorFoundAt.fill(NaN);
    this.#wallsFoundAt.fill(NaN);
  }

  /** Finds the floor again if the walker has moved, and the walls if it has moved by its own width. */
  update(): void {
    const walker = this.#walker;
    const { eyeHeight, radius, stepHeight } = walker.body;
    const { stance, excess } = this.#legs;
    const { eye } = stance;
    if (Number.isNaN(eye[0]) || distance(eye, this.#floorFoundAt) === 0) return;
    copy(this.#floorFoundAt, eye);
    this.#wasBuried = stance.burial < Infinity;
    walker.coordinateFrame(axes, eye);
    rotate(up, Z_AXIS, axes);
    // On the way down a flight of stairs the eye lags by more than a step. Further up than this, it is in the air.
    if (excess > 2 * stepHeight + radius) this.#floor.part = undefined;
    else this.#floor.find(walker, scaleAndAdd(rayStart, stance.foothold, up, radius), up, -2 * radius);

    if (distance(eye, this.#wallsFoundAt) < 2 * radius) return;
    copy(this.#wallsFoundAt, eye);
    this.#findWaist(waist, eye);
    for (let i = 0; i < this.#walls.length; i++) {
      bearing(direction, axes, (2 * Math.PI * i) / this.#walls.length);
      this.#walls[i]!.find(walker, waist, direction, WATCH_RANGE * eyeHeight);
    }
  }

  /** Moves a walker's pose as a changed scene demands. `shownEye` is where the app last saw the camera. */
  moveWalker(pose: Pose, shownEye: Readonly<Vec3>): void {
    const legs = this.#legs;
    const { eye } = pose;
    copy(formerEye, eye);
    if (this.#floor.moved) this.#ride(pose, shownEye);
    for (let i = 0; i < this.#walls.length; i++) this.#stayOnSameSide(eye, formerEye, this.#walls[i]!);
    legs.shift(eye);
    if (!this.#wasBuried && legs.stance.burial < Infinity) legs.surface();
    copy(eye, legs.stance.eye);
    this.#pushOutOfWalls(eye);
    this.forget();
  }

  #findWaist(out: Vec3, eye: Readonly<Vec3>): Vec3 {
    const { body, coordinateFrame } = this.#walker;
    return scaleAndAdd(out, eye, upAt(up, coordinateFrame, eye), waistHeightOf(body) - body.eyeHeight);
  }

  /** Goes where the foothold has gone, and turns about the vertical as the floor has. */
  #ride(pose: Pose, shownEye: Readonly<Vec3>): void {
    const walker = this.#walker;
    const { eyeHeight, radius } = walker.body;
    const floor = this.#floor;
    const { stance } = this.#legs;
    const tolerance = CLEAR_OF_SURFACE * eyeHeight;
    walker.coordinateFrame(axes, pose.eye);
    rotate(up, Z_AXIS, axes);
    // An app makes an endless floor or sea by keeping it under the camera. To ride on that would never end.
    if (length(flatten(offset, subtract(offset, floor.getOrigin(offset), shownEye), up)) < 1e-6 * eyeHeight) return;

    floor.carry(copy(foothold, stance.foothold));
    // The part may have left the scene, or have slid under a floor that stays.
    const found = castForPart(hit, walker, scaleAndAdd(rayStart, foothold, up, radius), up, -2 * radius);
    if (found !== floor.part && (found === undefined || distance(hit.point, foothold) > tolerance)) return;

    bearing(north, axes, 0);
    floor.carry(scaleAndAdd(carriedNorth, stance.foothold, north, eyeHeight));
    subtract(carriedNorth, carriedNorth, foothold);
    const yaw = Math.atan2(dot(cross(offset, north, carriedNorth), up), dot(north, carriedNorth));
    add(pose.eye, pose.eye, subtract(offset, foothold, stance.foothold));
    turn(pose, foothold, up, yaw, 0);
  }

  /** Undoes a crossing, where a wall and the walker have passed through each other since the last frame. */
  #stayOnSameSide(eye: Vec3, formerEye: Readonly<Vec3>, wall: TrackedPart): void {
    if (!wall.part) return;
    const walker = this.#walker;
    // As the wall sees it, the waist has come along this ray.
    wall.carry(this.#findWaist(rayStart, formerEye));
    this.#findWaist(waist, eye);
    const span = length(subtract(direction, waist, rayStart));
    if (span < walker.body.radius / 16) return;
    normalize(direction, direction);
    if (castForPart(hit, walker, rayStart, direction, span) !== wall.part || !isSteep(hit, up, walker.body)) return;
    const shortOfWall = Math.min(walker.body.radius / 8, distance(rayStart, hit.point));
    subtract(offset, scaleAndAdd(offset, hit.point, direction, -shortOfWall), waist);
    // To be put back through some other wall would be worse than to be passed by this one.
    if (castForPart(hit, walker, waist, direction, -span) === wall.part) add(eye, eye, flatten(offset, offset, up));
  }

  /** Walks out of any wall that has come too near, sliding along those that stand in the way. */
  #pushOutOfWalls(eye: Vec3): void {
    const legs = this.#legs;
    const tolerance = TOLERANCE * this.#walker.body.eyeHeight;
    for (let count = 0; count < MOST_PUSHES; count++) {
      const overlap = findOverlap(direction, this.#walker, legs.stance);
      this.#toleratedOverlap = Math.min(this.#toleratedOverlap, overlap);
      if (overlap < this.#toleratedOverlap + tolerance) return;
      copy(pushedFrom, eye);
      legs.walk(scaleAndAdd(eye, eye, direction, overlap - this.#toleratedOverlap), pushedFrom, 0);
    }
  }
}
