import { conjugate, copy, copyQuat, distance, lerp, multiply, normalizeQuat, subtract } from '../math/algebra.js';
import { centerOf, copyPose, createPose, dolly, placeCenter, sameViewpoint } from '../math/pose.js';
import { look, sameRotation, upOf } from '../math/rotation.js';
import { isLevel } from '../math/verticalLock.js';
import type { Pose, Quat, Vec3 } from '../model/types.js';
import { SKIN } from '../scene/deflect.js';
import type { Collider } from './Collider.js';
import { findWayRound } from './findWayRound.js';
import { Sightline } from './Sightline.js';

/** In seconds: the time constant with which the eye goes back out. */
const EASE_OUT_TIME = 0.4;
/** In wanted distances per second: how fast an eye that is carried towards a wall gets round it. */
const DODGE_SPEED = 3;
/** In distances. A carry that moves the eye further than this at once is a cut, and goes through anything. */
const LONGEST_CARRY = 0.4;
/** Of the wanted distance. An eye that is this near to its place is put there. */
const ARRIVED = 1e-3;

const NO_TURN: Readonly<Quat> = [0, 0, 0, 1];
const center: Vec3 = [0, 0, 0];
const oldCenter: Vec3 = [0, 0, 0];
const from: Vec3 = [0, 0, 0];
const toCenter: Vec3 = [0, 0, 0];
const waypoint: Vec3 = [0, 0, 0];
const straight: Vec3 = [0, 0, 0];
const top: Vec3 = [0, 0, 0];
const intended: Quat = [0, 0, 0, 1];
const ideal = createPose();

/** The line from an orbit's center to its eye. It is drawn in ahead of walls, and eases out again when there is room. */
export class Boom {
  /** Whether the eye has yet to get to where there is room for it. */
  moving = false;

  readonly #collider: Collider;
  readonly #sightline: Sightline;
  /** The distance that the orbit would have, were nothing in its way. */
  #wanted = 0;
  /** The turn, about the camera's own axes, that a wall has kept it from making. */
  readonly #owedTurn: Quat = [0, 0, 0, 1];
  /** Where the eye was last making for, or else the last center. */
  readonly #lastWaypoint: Vec3 = [0, 0, 0];

  constructor(collider: Collider, subjectRadius: number | undefined) {
    this.#collider = collider;
    this.#sightline = new Sightline(collider, subjectRadius);
  }

  /** Starts afresh after a jump. Whatever hides the center now is what the app wants to be looked at. */
  restart(pose: Pose): void {
    this.#wanted = pose.distance;
    this.#sightline.carried = false;
    this.#settleAt(centerOf(center, pose), false);
    this.#sightline.learnSubject(pose, Infinity, false);
  }

  /** The user's step, which must not lag: drawn in at once ahead of any wall, then slid along it. */
  step(pose: Pose, previous: Pose, dt: number): void {
    const collider = this.#collider;
    const sightline = this.#sightline;
    const asked = pose.distance;
    const zoomsIn = this.#takeZoom(pose, previous);
    const centerStays = distance(centerOf(center, pose), centerOf(oldCenter, previous)) < SKIN * collider.clearance;
    const subjectRadius = sightline.subjectRadius(pose, center, this.#wanted);
    const nearest = Math.min(subjectRadius, previous.distance, asked);

    let room = sightline.findRoom(pose.rotation, center, nearest, asked, this.#wanted);
    if (room < asked) dolly(pose, center, room / asked);
    // An eye that is being drawn in slides from its old line of sight, at the new distance.
    lerp(from, previous.eye, oldCenter, room < this.#wanted ? Math.max(0, 1 - room / previous.distance) : 0);
    const share = collider.slide(pose.eye, from);
    if (share !== 1) {
      if (centerStays) this.#aim(pose, center);
      else if (zoomsIn) pose.distance += (previous.distance - pose.distance) * (1 - Math.min(1, share));
      if (zoomsIn) this.#wanted = pose.distance;
      room = sightline.findRoom(pose.rotation, centerOf(center, pose), pose.distance, pose.distance, this.#wanted);
    }
    if (room > pose.distance) dolly(pose, center, this.#easeOut(pose.distance, room, dt) / pose.distance);
    this.#settleAt(center, room - pose.distance > (ARRIVED * room) / 2);
    if (!sightline.carried) sightline.learnSubject(pose, subjectRadius, centerStays);
  }

  /**
   * A carry, or time passing. The eye never jumps a wall: with one in the way it keeps looking at the center,
   * and goes round the wall's end.
   */
  carry(pose: Pose, previous: Pose, dt: number): void {
    this.#takeZoom(pose, previous);
    const wanted = this.#wanted;
    if (!sameViewpoint(pose, previous)) this.#sightline.carried = true;
    const subjectRadius = Math.min(this.#sightline.subjectRadius(pose, centerOf(center, pose), wanted), pose.distance);
    const travelled = distance(center, centerOf(oldCenter, previous));
    const cuts = distance(pose.eye, previous.eye) > LONGEST_CARRY * wanted;
    const owes = !cuts && !sameRotation(this.#owedTurn, NO_TURN);

    copyPose(ideal, pose);
    if (owes) normalizeQuat(ideal.rotation, multiply(ideal.rotation, pose.rotation, this.#owedTurn));
    const room = this.#sightline.findRoom(ideal.rotation, center, subjectRadius, pose.distance, wanted);
    ideal.distance = cuts ? room : Math.min(room, this.#easeOut(pose.distance, room, dt));
    placeCenter(ideal, center);
    const stride = Math.max(DODGE_SPEED * wanted * dt, 1.5 * travelled);
    const dodges = owes || ideal.distance < pose.distance;
    const arrives = cuts || this.#advance(pose.eye, previous.eye, ideal, subjectRadius, stride, !dodges);

    if (arrives) {
      copyPose(pose, ideal);
      this.#settleAt(center, ideal.distance < room);
      return;
    }
    this.#aim(pose, center);
    multiply(this.#owedTurn, conjugate(this.#owedTurn, pose.rotation), ideal.rotation);
    this.moving = true;
  }

  /** Moves the eye off whatever has come too near it. The center stays. */
  pushOut(pose: Pose): void {
    centerOf(center, pose);
    copy(from, pose.eye);
    this.#collider.pushOut(pose);
    if (distance(from, pose.eye) === 0) return;
    multiply(intended, pose.rotation, this.#owedTurn);
    this.#aim(pose, center);
    multiply(this.#owedTurn, conjugate(this.#owedTurn, pose.rotation), intended);
  }

  /**
   * Moves `eye` from `start` towards its place, by at most `stride` unless it is `free` and nothing is in the way.
   * True if it should be put there: it has arrived or, like an eye behind a door that has closed, has no way round.
   */
  #advance(
    eye: Vec3,
    start: Readonly<Vec3>,
    place: Pose,
    subjectRadius: number,
    stride: number,
    free: boolean,
  ): boolean {
    const collider = this.#collider;
    const isOpen = collider.isOpen(start, place.eye);
    if (isOpen) copy(waypoint, place.eye);
    else if (!findWayRound(waypoint, collider, start, place, subjectRadius, this.#lastWaypoint)) return true;
    const span = distance(start, waypoint);
    const travel = isOpen && free ? span : Math.min(stride, span);
    lerp(straight, start, waypoint, travel / span || 0);
    collider.slide(copy(eye, straight), start);
    // The straight way is known to be open, so clearance gives way before the eye gets stuck in a gap.
    if (distance(eye, straight) > travel / 2 || !collider.isOpen(eye, waypoint)) copy(eye, straight);
    const arrives = distance(eye, place.eye) < collider.clearance / 100;
    if (!arrives) copy(this.#lastWaypoint, waypoint);
    return arrives;
  }

  /** Takes a change of distance as the one to keep, and says whether it was inwards. */
  #takeZoom({ distance: asked }: Pose, previous: Pose): boolean {
    const zoomsIn = asked < previous.distance * (1 - 1e-9);
    if (zoomsIn) this.#wanted = asked;
    else if (asked > previous.distance * (1 + 1e-9)) this.#wanted = Math.max(this.#wanted, asked);
    return zoomsIn;
  }

  #easeOut(present: number, room: number, dt: number): number {
    const left = (room - present) * Math.exp(-dt / EASE_OUT_TIME);
    return left < ARRIVED * room ? room : room - left;
  }

  /** Turns a pose to look at a point, level if it was. */
  #aim(pose: Pose, point: Readonly<Vec3>): void {
    const { up } = this.#collider;
    look(
      pose.rotation,
      subtract(toCenter, point, pose.eye),
      isLevel(pose.rotation, up) ? up : upOf(top, pose.rotation),
    );
    pose.distance = distance(point, pose.eye);
  }

  /** Notes that the eye is on the line of sight that was asked for, and sees `center`. */
  #settleAt(center: Readonly<Vec3>, moving: boolean): void {
    copy(this.#lastWaypoint, center);
    copyQuat(this.#owedTurn, NO_TURN);
    this.moving = moving;
  }
}
