import { clamp, copy, cross, dot, flatten, length, lerp, normalize, subtract } from '../../math/algebra.js';
import { translate, turn } from '../../math/pose.js';
import { rightOf } from '../../math/rotation.js';
import { pitchOf } from '../../math/verticalLock.js';
import type { Pose, Vec3 } from '../../model/types.js';
import type { WalkBody } from './body.js';

/** In seconds: how long the walker takes to reach full speed, and to stop. */
const RAMP_TIME = 0.3;
/** A walker is stalled while less than this share of its pace brings it nearer. */
const LEAST_HEADWAY = 0.1;
/** In eye heights: how far along the route the walker looks. That makes it turn before it comes to a corner. */
const LOOK_AHEAD = 1;
/** In seconds: the time constant with which the gaze follows the route. */
const GAZE_TIME = 0.2;
/** In radians per second. */
const FASTEST_TURN = 2.5;

const toCorner: Vec3 = [0, 0, 0];
const offset: Vec3 = [0, 0, 0];
const gaze: Vec3 = [0, 0, 0];
const right: Vec3 = [0, 0, 0];
const forward: Vec3 = [0, 0, 0];

/** The length of the level part of the way from one point to another. */
export function levelDistance(from: Readonly<Vec3>, to: Readonly<Vec3>, up: Readonly<Vec3>): number {
  return length(flatten(offset, subtract(offset, to, from), up));
}

/** Moves a pose on the level from corner to corner. The legs then find the height, and keep it out of walls. */
export class Route {
  /** The corners move in place when their floor does. */
  readonly corners: readonly Vec3[];
  /** For how many seconds the walker has made no headway. */
  stalledFor = 0;
  finished = false;

  readonly #looksAhead: boolean;
  /** The index of the corner that the walker is making for. */
  #next = 0;
  #pace = 0;
  /** A walker that is farther than this from that corner at the next tick has made no headway. */
  #mostToNext = Infinity;

  constructor(corners: readonly Vec3[], looksAhead: boolean) {
    this.corners = corners;
    this.#looksAhead = looksAhead;
  }

  advance(pose: Pose, up: Readonly<Vec3>, { speed, radius, eyeHeight }: WalkBody, dt: number): void {
    const { corners } = this;
    const last = corners.length - 1;
    while (this.#next < last && levelDistance(pose.eye, corners[this.#next]!, up) < radius / 2) {
      this.#next++;
      this.#mostToNext = Infinity;
    }
    const toNext = length(flatten(toCorner, subtract(toCorner, corners[this.#next]!, pose.eye), up));
    let toEnd = toNext;
    for (let i = this.#next; i < last; i++) toEnd += levelDistance(corners[i]!, corners[i + 1]!, up);

    // A walker that faces the wrong way turns before it walks.
    const turns = this.#looksAhead && toEnd > radius;
    const facing = turns ? Math.max(0, Math.cos(this.#lookAhead(pose, up, LOOK_AHEAD * eyeHeight, dt))) : 1;
    const acceleration = speed / RAMP_TIME;
    this.#pace = Math.min(this.#pace + acceleration * dt, facing * speed, Math.sqrt(2 * acceleration * toEnd));
    const stride = Math.min(toNext, this.#pace * dt);
    this.stalledFor = toNext > this.#mostToNext && stride > 0 ? this.stalledFor + dt : 0;
    this.#mostToNext = Math.min(this.#mostToNext, toNext) - LEAST_HEADWAY * stride;
    this.finished = stride === toEnd;
    translate(pose, normalize(toCorner, toCorner), stride);
  }

  /** Turns the gaze towards the point that is `range` further along, and levels it. Gives the angle still to turn. */
  #lookAhead(pose: Pose, up: Readonly<Vec3>, range: number, dt: number): number {
    copy(gaze, pose.eye);
    for (let i = this.#next; i < this.corners.length && range > 0; i++) {
      const span = levelDistance(gaze, this.corners[i]!, up);
      lerp(gaze, gaze, this.corners[i]!, Math.min(1, range / span));
      range -= span;
    }
    subtract(gaze, gaze, pose.eye);
    cross(forward, up, rightOf(right, pose.rotation));
    const error = Math.atan2(-dot(gaze, right), dot(gaze, forward));
    const share = 1 - Math.exp(-dt / GAZE_TIME);
    const yaw = clamp(share * error, -FASTEST_TURN * dt, FASTEST_TURN * dt);
    turn(pose, pose.eye, up, yaw, -share * pitchOf(pose.rotation, up));
    return error - yaw;
  }
}
