import { clamp, distance, dot, lerp, subtract, wrapAngle } from '../math/algebra.js';
import { elevationOf, headingOf, orient, upAt } from '../math/coordinateFrame.js';
import { createLens, fovOfHeight, heightOfFov } from '../math/lens.js';
import { acceptPose, centerOf, createPose, samePose, translate } from '../math/pose.js';
import { forwardOf } from '../math/rotation.js';
import { rollUpright } from '../math/verticalLock.js';
import type { PoseLike } from '../model/arguments.js';
import { check, checkNonNegative, checkPositive } from '../model/checks.js';
import type { Pose, Vec3 } from '../model/types.js';
import { frameOf } from '../view/frameOf.js';
import type { View } from '../view/View.js';
import { AnimationPath, type PathKey } from './AnimationPath.js';

/** How a tour runs. */
export interface TourOptions {
  /** Of the whole tour, in seconds: by default 4 for each leg, plus the holds. */
  duration?: number;
  /** Whether it returns to the first pose, so that it loops with no seam. Otherwise it eases in and out. */
  closed?: boolean;
  /** The seconds that it rests at every stop, or at each in turn. By default it passes through without stopping. */
  hold?: number | readonly number[];
}

/** A path through some poses, its stops. */
export interface Tour extends AnimationPath {
  /** The time at which it reaches each of the poses that it was given, in seconds. */
  readonly stopTimes: readonly number[];
}

/** Enough that the straight pieces between keys do not show, at any speed. */
const KEYS_PER_LEG = 200;

/** A pose as numbers that can be blended one by one. `zoom` and `lens` are the logs of its distance and lens height. */
type Station = [x: number, y: number, z: number, heading: number, elevation: number, zoom: number, lens: number];
const HEADING = 3;

/** One place on the route. Poses in a row that are the same make one stop. */
interface Stop {
  readonly pose: Pose;
  hold: number;
  /** How many of the given poses it stands for. */
  count: number;
}

class TourPath extends AnimationPath implements Tour {
  readonly stopTimes: readonly number[];

  constructor(keys: Iterable<PathKey>, stopTimes: readonly number[]) {
    super(keys);
    this.stopTimes = stopTimes;
  }
}

const center = (pose: Pose): Vec3 => centerOf([0, 0, 0], pose);
const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

function stopsOf(poses: readonly PoseLike[], hold: NonNullable<TourOptions['hold']>, closed: boolean): Stop[] {
  check(poses?.length > 0, 'poses', 'a list of at least one pose');
  check(typeof hold === 'number' || hold?.length <= poses.length, 'hold', 'seconds, or a list of them for the poses');
  const given = poses.map((pose, i) => ({
    pose: acceptPose(createPose(), pose),
    hold: checkNonNegative(typeof hold === 'number' ? hold : (hold[i] ?? 0), 'hold'),
    count: 1,
  }));
  const stops: Stop[] = [];
  for (const stop of closed ? [...given, { pose: given[0]!.pose, hold: 0, count: 0 }] : given) {
    const last = stops.at(-1);
    if (last && samePose(last.pose, stop.pose)) {
      last.hold += stop.hold;
      last.count += stop.count;
    } else {
      stops.push(stop);
    }
  }
  return stops;
}

/**
 * The point on the line of sight that travels least, from 0 at the eye to 1 at the center. Turning about it makes
 * poses round a model circle it, and keeps poses along a corridor inside it.
 */
function steadiestDepth(legs: [Pose, Pose][]): number {
  let along = 0;
  let total = 0;
  for (const [from, to] of legs) {
    // A dolly zoom holds its subject only if it is made about the center.
    if (from.fov !== to.fov && distance(from.eye, to.eye) > 0) return 1;
    const travel = subtract([0, 0, 0], to.eye, from.eye);
    const swing = subtract([0, 0, 0], center(to), center(from));
    subtract(swing, swing, travel);
    along -= dot(travel, swing);
    total += dot(swing, swing);
  }
  return clamp(along / total, 0, 1) || 0;
}

/** A smooth path through some poses, which keeps the View's horizon level. It blends any `fov` that they have. */
export function tour(
  view: Pick<View, 'coordinateFrame'> & Partial<Pick<View, 'cameraManipulator' | 'ownLens'>>,
  poses: readonly PoseLike[],
  { duration, closed = false, hold = 0 }: TourOptions = {},
): Tour {
  check(typeof view?.coordinateFrame === 'function', 'view', 'a View');
  const coordinateFrame = frameOf(view);
  const stops = stopsOf(poses, hold, closed);
  const legs = stops.slice(1).map(({ pose }, i): [Pose, Pose] => [stops[i]!.pose, pose]);
  const depth = steadiestDepth(legs);
  const hasFov = stops.some(({ pose }) => pose.fov !== undefined);
  const { top, bottom } = view.ownLens ?? createLens(1);

  const stations = stops.map(({ pose }): Station => {
    const pivot = lerp([0, 0, 0], pose.eye, center(pose), depth);
    const up = upAt([0, 0, 0], coordinateFrame, pivot);
    const level = rollUpright([...pose.rotation], up);
    const lens = Math.log(pose.fov === undefined ? top - bottom : heightOfFov(pose.fov));
    return [...pivot, headingOf(level, coordinateFrame, pivot), elevationOf(level, up), Math.log(pose.distance), lens];
  });
  const changes = legs.map((_, leg) =>
    stations[leg + 1]!.map((value, i) => {
      const change = value - stations[leg]![i]!;
      return i === HEADING ? wrapAngle(change) : change;
    }),
  );
  // Times that go as the root of each leg's length keep the curve from looping or overshooting.
  const spans = legs.map(([from, to], leg) => {
    const turned = Math.hypot(...changes[leg]!.slice(HEADING)) * Math.min(from.distance, to.distance);
    return Math.sqrt(distance(from.eye, to.eye) + turned) || Math.sqrt(from.distance);
  });
  const held = sum(stops.map((stop) => stop.hold));
  const seconds = duration === undefined ? 4 * legs.length + held : checkPositive(duration, 'duration');
  check(seconds > held || !legs.length, 'duration', 'longer than the holds');
  const secondsPerSpan = (seconds - held) / sum(spans);
  const arrivals = [0];
  for (const [leg, span] of spans.entries()) arrivals.push(arrivals[leg]! + stops[leg]!.hold + span * secondsPerSpan);
  const endTime = legs.length ? seconds : held;
  arrivals[legs.length] = endTime - stops.at(-1)!.hold;

  /** The rate of change where a leg begins: 0 at a rest, else that of the parabola through three stations. */
  function slope(leg: number, i: number): number {
    const isEnd = leg % legs.length === 0;
    const rests = isEnd ? !closed || stops[0]!.hold || stops.at(-1)!.hold : stops[leg]!.hold;
    if (rests) return 0;
    const [before, after] = [(leg || legs.length) - 1, leg % legs.length];
    const [a, b] = [spans[before]!, spans[after]!];
    return ((changes[before]![i]! * b) / a + (changes[after]![i]! * a) / b) / (a + b);
  }

  function keyAt(time: number, [x, y, z, heading, elevation, zoom, lens]: Station): PathKey {
    const key = { ...createPose(), time, eye: [x, y, z] as Vec3, distance: Math.exp(zoom) };
    orient(key.rotation, coordinateFrame, key.eye, heading, clamp(elevation, -Math.PI / 2, Math.PI / 2));
    translate(key, forwardOf([0, 0, 0], key.rotation), -depth * key.distance);
    if (hasFov) key.fov = fovOfHeight(Math.exp(lens));
    return key;
  }

  function* keys(): Generator<PathKey> {
    for (const [leg, span] of spans.entries()) {
      yield keyAt(arrivals[leg]!, stations[leg]!);
      for (let step = 0; step < KEYS_PER_LEG; step++) {
        const t = step / KEYS_PER_LEG;
        const station = stations[leg]!.map((value, i) => {
          // A cubic Hermite curve: a smoothstep, and what the slopes at both ends add to it.
          const bend = span * t * (1 - t) * (slope(leg, i) * (1 - t) - slope(leg + 1, i) * t);
          return value + changes[leg]![i]! * t * t * (3 - 2 * t) + bend;
        });
        yield keyAt(arrivals[leg]! + stops[leg]!.hold + span * t * secondsPerSpan, station as Station);
      }
    }
    yield keyAt(arrivals.at(-1)!, stations.at(-1)!);
    yield keyAt(endTime, stations.at(-1)!);
  }
  return new TourPath(
    keys(),
    stops.flatMap(({ count }, i) => Array<number>(count).fill(arrivals[i]!)),
  );
}
