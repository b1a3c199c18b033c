import {
  add,
  clamp,
  conjugate,
  copy,
  copyQuat,
  flatten,
  length,
  multiply,
  ORIGIN,
  rotate,
  scale,
  scaleAndAdd,
  subtract,
  wrapAngle,
  Z_AXIS,
} from '../../math/algebra.js';
import { upAt } from '../../math/coordinateFrame.js';
import { fittingDistance } from '../../math/lens.js';
import { centerOf, createPose, dolly, revolve, turn } from '../../math/pose.js';
import { fromRotationVector, rightOf, sameRotation, toRotationVector } from '../../math/rotation.js';
import { numbersOf, type Vec3Like } from '../../model/arguments.js';
import { checkFinite, checkNonNegative, checkNumbers, checkOneOf } from '../../model/checks.js';
import type { CoordinateFrame, Lens, Pose, Quat, Vec3 } from '../../model/types.js';
import { Lag } from './Lag.js';
import type { Targets, TrackerMode } from './Targets.js';

/** How a camera follows. A time is the seconds by which it trails steady motion, and 0 makes that part rigid. */
export interface FollowOptions {
  /** `centerAndAzimuth` by default, which keeps the horizon level. */
  trackerMode?: TrackerMode;
  /** Along the ground: 0.12 s by default. */
  positionTime?: number;
  /** Up and down: 0.4 s by default, which evens out hops and stairs. */
  heightTime?: number;
  /** In turning: 0.7 s by default. */
  headingTime?: number;
  /** From the target's middle to the point looked at, along the target's own axes, in scene units. */
  offset?: Vec3Like;
  /** How far the target may wander before the camera moves, in scene units: 0 by default. */
  deadZone?: number;
  /** The camera looks at where the target will be in this many seconds: 0 by default. */
  lookAhead?: number;
  /** The seconds without input after which the camera swings behind the target. By default it never does. */
  recenterDelay?: number;
  /** Which way the target faces when unturned, as a heading. 0, the default, is north: -Z when Y is up. */
  facing?: number;
}

export const TRACKER_MODES: readonly TrackerMode[] = ['center', 'centerAndAzimuth', 'centerAndRotation'];

/** In distances to the center. A target that is this far from where its speed would have taken it has teleported. */
const TELEPORT = 0.5;
/** In distances to the center: the most that the camera trails, so that a fast target stays in the picture. */
const LONGEST_LAG = 0.3;
/** In distances to the center, or in radians. A smaller lag ends. */
const SMALLEST_LAG = 1e-4;
/** In seconds: over how long the speed for the look-ahead is averaged, and the time constant of recentring. */
const LEAD_TIME = 0.6;
const RECENTER_TIME = 0.8;
/** Several targets are shown with this much room round them. */
const GROUP_MARGIN = 1.1;
/**
 * In the group's own radii: the most that is shown round a center that has been panned away. A pan is faster from
 * further back, so without a limit the two would drive each other.
 */
const WIDEST_GROUP = 2;

const move: Vec3 = [0, 0, 0];
const levelMove: Vec3 = [0, 0, 0];
const lag: Vec3 = [0, 0, 0];
const unexpectedMove: Vec3 = [0, 0, 0];
const worldOffset: Vec3 = [0, 0, 0];
const right: Vec3 = [0, 0, 0];
const up: Vec3 = [0, 0, 0];
const center: Vec3 = [0, 0, 0];
const spin: Quat = [0, 0, 0, 1];

/** Where the targets were at one frame, and how far behind the camera was. */
class Trail {
  readonly center: Vec3 = [NaN, NaN, NaN];
  readonly axes: Quat = [0, 0, 0, 1];
  readonly velocity: Vec3 = [0, 0, 0];
  /** From the targets to the middle of the dead zone. */
  readonly slack: Vec3 = [0, 0, 0];
  readonly level = new Lag();
  readonly height = new Lag();
  /** As a rotation vector. */
  readonly heading = new Lag();
  /** Reversed, this lag is the look-ahead. */
  readonly lead = new Lag();
  readonly lags = [this.level, this.height, this.heading, this.lead];

  copy(from: Trail): void {
    copy(this.center, from.center);
    copyQuat(this.axes, from.axes);
    copy(this.velocity, from.velocity);
    copy(this.slack, from.slack);
    for (let i = 0; i < this.lags.length; i++) this.lags[i]!.copy(from.lags[i]!);
  }
}

/** Works out the smoothed frame that a camera rides in behind its targets, and carries a pose along with it. */
export class Follower {
  mode: TrackerMode;
  /** The frame as of the last `read`: `eye` is the point to look at, and `rotation` turns z to the camera's up. */
  readonly frame: Pose = createPose();

  readonly #options: Required<Omit<FollowOptions, 'trackerMode' | 'offset'>> & { offset: Vec3 };
  /** The targets' smoothed axes, which the camera's frame has too unless the mode takes only their place. */
  readonly #axes: Quat = [0, 0, 0, 1];
  readonly #lastFrame = new Trail();
  readonly #now = new Trail();
  #dt = 0;
  /** The seconds since the last input, and whether the camera has yet to get behind the target. */
  #idle = 0;
  #recentering = false;
  /** The user's own distance, and the greater one that keeps a group in the picture, or NaN. */
  #ownDistance = NaN;
  #groupDistance = NaN;

  constructor(options: FollowOptions) {
    const { positionTime = 0.12, heightTime = 0.4, headingTime = 0.7, deadZone = 0, lookAhead = 0 } = options;
    const offset = numbersOf(options.offset ?? ORIGIN, 'offset');
    const { recenterDelay = Infinity, facing = 0, trackerMode = 'centerAndAzimuth' } = options;
    const amounts = { positionTime, heightTime, headingTime, deadZone, lookAhead };
    for (const [name, value] of Object.entries(amounts)) checkNonNegative(value, name);
    if (recenterDelay !== Infinity) checkNonNegative(recenterDelay, 'recenterDelay');
    checkNumbers(offset, 3, 'offset');
    this.mode = checkOneOf(trackerMode, TRACKER_MODES, 'trackerMode');
    this.#options = { ...amounts, offset: [...offset], recenterDelay, facing: checkFinite(facing, 'facing') };
  }

  /** True until the camera has caught up. */
  get moving(): boolean {
    const { level, height, heading, lead } = this.#now;
    return this.#recentering || level.moving || height.moving || heading.moving || lead.moving;
  }

  /** The heading, in `frame`, of a camera behind the target. */
  get facing(): number {
    return this.#options.facing;
  }

  /** Forgets where the targets were, so that the next `read` cuts to them. */
  cut(): void {
    this.#lastFrame.center[0] = NaN;
    this.#now.center[0] = NaN;
    for (const each of this.#now.lags) each.clear();
    this.#recentering = false;
  }

  /**
   * Reads the targets `dt` seconds after the last frame, for a camera at `range` from them. With 0 it works out the same
   * frame again, since a target may move after the frame and before the render. False if they are not finite.
   */
  read(targets: Targets, coordinateFrame: CoordinateFrame, dt: number, range: number): boolean {
    if (!targets.read(coordinateFrame, this.mode)) return false;
    const now = this.#now;
    if (dt || Number.isNaN(this.#lastFrame.center[0])) {
      this.#lastFrame.copy(now);
      this.#dt = dt;
    }
    now.copy(this.#lastFrame);
    upAt(up, coordinateFrame, targets.center);
    this.#advanceTrail(targets, up, this.#dt, range);

    const { frame } = this;
    const { offset, lookAhead } = this.#options;
    multiply(this.#axes, fromRotationVector(spin, now.heading.offset), targets.axes);
    if (this.mode === 'center') coordinateFrame(frame.rotation, targets.center);
    else copyQuat(frame.rotation, this.#axes);

    add(lag, now.level.offset, now.height.offset);
    scaleAndAdd(lag, lag, now.lead.offset, -lookAhead / LEAD_TIME);
    // The tanh leaves a short lag as it is, and rounds a long one off at the longest.
    const share = length(lag) / (LONGEST_LAG * range);
    add(frame.eye, targets.center, now.slack);
    scaleAndAdd(frame.eye, frame.eye, lag, share ? Math.tanh(share) / share : 0);
    // The offset is along the axes that the target was modelled with, which have the world's up at its origin.
    coordinateFrame(spin, ORIGIN);
    rotate(worldOffset, offset, conjugate(spin, spin));
    add(frame.eye, frame.eye, rotate(worldOffset, worldOffset, this.#axes));
    return true;
  }

  /** Swings a pose behind the target, once `dt` more seconds without input make that due. */
  recenter(pose: Pose, dt: number, hasInput: boolean): void {
    const { recenterDelay, facing } = this.#options;
    if (recenterDelay === Infinity) return;
    this.#idle = hasInput ? 0 : this.#idle + dt;
    rotate(right, rightOf(right, pose.rotation), conjugate(spin, this.#axes));
    const error = wrapAngle(facing - Math.atan2(right[1], right[0]));
    const due = clamp(this.#idle - recenterDelay, 0, dt);
    this.#recentering = Math.abs(error) > SMALLEST_LAG;
    if (!due || !this.#recentering) return;
    turn(pose, this.frame.eye, rotate(up, Z_AXIS, this.frame.rotation), error * -Math.expm1(-due / RECENTER_TIME), 0);
  }

  /** Backs a pose off as far as it takes to show all the targets, and returns it to the user's distance afterwards. */
  showAll(pose: Pose, targets: Targets, lens: Lens): void {
    if (targets.count < 2) return;
    // While the group holds the camera back, zooming in would only build up unseen.
    if (!(pose.distance <= this.#groupDistance * (1 + 1e-9))) this.#ownDistance = pose.distance;
    const widest = WIDEST_GROUP * targets.radiusAbout(this.frame.eye);
    const radius = Math.min(targets.radiusAbout(centerOf(center, pose)), widest);
    const needed = fittingDistance(GROUP_MARGIN * radius, lens);
    const wanted = Math.max(needed, this.#ownDistance);
    this.#groupDistance = needed > this.#ownDistance ? needed : NaN;
    if (Math.abs(wanted - pose.distance) > 1e-12 * wanted) dolly(pose, center, wanted / pose.distance);
  }

  /** Moves the present trail on to where the targets are, or cuts to them if they have teleported. */
  #advanceTrail(targets: Targets, vertical: Readonly<Vec3>, dt: number, range: number): void {
    const { positionTime, heightTime, headingTime, deadZone, lookAhead } = this.#options;
    const now = this.#now;
    subtract(move, targets.center, now.center);
    const surprise = length(scaleAndAdd(unexpectedMove, move, now.velocity, -dt));
    const steady = surprise < TELEPORT * range;
    if (dt && surprise < Infinity) scale(now.velocity, move, 1 / dt);
    multiply(spin, targets.axes, conjugate(spin, now.axes));
    copy(now.center, targets.center);
    copyQuat(now.axes, targets.axes);
    if (!steady) {
      now.slack.fill(0);
      for (const each of now.lags) each.clear();
      return;
    }

    if (deadZone) {
      // The dead zone stays put until the target pushes its edge, and the springs follow the zone.
      const reach = length(subtract(now.slack, now.slack, move));
      scale(move, now.slack, reach > deadZone ? deadZone / reach - 1 : 0);
      add(now.slack, now.slack, move);
    }
    flatten(levelMove, move, vertical);
    now.level.advance(levelMove, dt, positionTime, SMALLEST_LAG * range);
    now.lead.advance(levelMove, dt, lookAhead && LEAD_TIME, SMALLEST_LAG * range);
    now.height.advance(subtract(move, move, levelMove), dt, heightTime, SMALLEST_LAG * range);
    now.heading.advance(toRotationVector(move, spin), dt, headingTime, SMALLEST_LAG);
  }
}

/** Moves a pose as the frame that it rides in has moved. */
export function ride(pose: Pose, from: Pose, to: Pose): void {
  if (!sameRotation(from.rotation, to.rotation)) {
    revolve(pose, from.eye, multiply(spin, to.rotation, conjugate(spin, from.rotation)));
  }
  add(pose.eye, pose.eye, subtract(move, to.eye, from.eye));
}
