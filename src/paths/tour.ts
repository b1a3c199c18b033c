import { clamp, distance, dot, lerp, subtract, wrapAngle } from '../math/algebra.js';
import { elevationOf, headingOf, orient, upAt } from '../math/coordinateFrame.js';
import { acceptPose, centerOf, createPose, samePose, translate } from '../math/pose.js';
import { forwardOf } from '../math/rotation.js';
import { rollUpright } from '../math/verticalLock.js';
import { check, checkPositive } from '../model/checks.js';
import type { Pose, Vec3 } from '../model/types.js';
import type { View } from '../view/View.js';
import { AnimationPath, type PathKey } from './AnimationPath.js';

/** How a tour runs. */
export interface TourOptions {
  /** Of the whole tour, in seconds: 4 for each leg by default. */
  duration?: number;
  /** Whether it returns to the first pose, so that it loops with no seam. Otherwise it eases in and out. */
  closed?: boolean;
}

/** Enough that the straight pieces between keys do not show, at any speed. */
const KEYS_PER_LEG = 200;

/** A pose as numbers that can be blended one by one: its pivot, heading, elevation, and the log of its distance. */
type Station = [x: number, y: number, z: number, heading: number, elevation: number, zoom: number];
const HEADING = 3;

const center = (pose: Pose): Vec3 => centerOf([0, 0, 0], pose);

/**
 * The point on the line of sight that travels least, from 0 at the eye to 1 at the center. Turning about it makes
 * poses round a model circle it, and keeps poses along a corridor inside it.
 */
function steadiestDepth(legs: [Pose, Pose][]): number {
  let along = 0;
  let total = 0;
  for (const [from, to] of legs) {
    const travel = subtract([0, 0, 0], to.eye, from.eye);
    const swing = subtract([0, 0, 0], center(to), center(from));
    subtract(swing, swing, travel);
    along -= dot(travel, swing);
    total += dot(swing, swing);
  }
  return clamp(along / total, 0, 1) || 0;
}

/** A smooth path through some poses, which keeps the View's horizon level and does not stop on the way. */
export function tour(
  view: Pick<View, 'coordinateFrame'> & Partial<Pick<View, 'cameraManipulator'>>,
  poses: readonly Pose[],
  { duration, closed = false }: TourOptions = {},
): AnimationPath {
  check(typeof view?.coordinateFrame === 'function', 'view', 'a View');
  const { coordinateFrame } = view.cameraManipulator ?? view;
  check(poses?.length > 0, 'poses', 'a list of at least one pose');
  const route = (closed ? [...poses, poses[0]!] : poses)
    .map((pose) => acceptPose(createPose(), pose))
    .filter((pose, i, all) => !i || !samePose(pose, all[i - 1]!));
  const legs = route.slice(1).map((pose, i): [Pose, Pose] => [route[i]!, pose]);
  const depth = steadiestDepth(legs);

  const stations = route.map((pose): Station => {
    const pivot = lerp([0, 0, 0], pose.eye, center(pose), depth);
    const up = upAt([0, 0, 0], coordinateFrame, pivot);
    const level = rollUpright([...pose.rotation], up);
    return [...pivot, headingOf(level, coordinateFrame, pivot), elevationOf(level, up), Math.log(pose.distance)];
  });
  const changes = legs.map((_, leg) =>
    stations[leg + 1]!.map((value, i) => (i === HEADING ? wrapAngle : Number)(value - stations[leg]![i]!)),
  );
  // Times that go as the root of each leg's length keep the curve from looping or overshooting.
  const spans = legs.map(([from, to], leg) => {
    const turned = Math.hypot(...changes[leg]!.slice(HEADING)) * Math.min(from.distance, to.distance);
    return Math.sqrt(distance(from.eye, to.eye) + turned) || Math.sqrt(from.distance);
  });
  const total = spans.reduce((sum, span) => sum + span, 0);
  const seconds = duration === undefined ? 4 * legs.length : checkPositive(duration, 'duration');

  /** The rate of change where a leg begins: that of the parabola through three stations. */
  function slope(leg: number, i: number): number {
    if (!closed && leg % legs.length === 0) return 0;
    const [before, after] = [(leg || legs.length) - 1, leg % legs.length];
    const [a, b] = [spans[before]!, spans[after]!];
    return ((changes[before]![i]! * b) / a + (changes[after]![i]! * a) / b) / (a + b);
  }

  function keyAt(time: number, [x, y, z, heading, elevation, zoom]: Station): PathKey {
    const key = { ...createPose(), time, eye: [x, y, z] as Vec3, distance: Math.exp(zoom) };
    orient(key.rotation, coordinateFrame, key.eye, heading, clamp(elevation, -Math.PI / 2, Math.PI / 2));
    translate(key, forwardOf([0, 0, 0], key.rotation), -depth * key.distance);
    return key;
  }

  function* keys(): Generator<PathKey> {
    let elapsed = 0;
    for (const [leg, span] of spans.entries()) {
      for (let step = 0; step < KEYS_PER_LEG; step++) {
        const t = step / KEYS_PER_LEG;
        const station = stations[leg]!.map((value, i) => {
          const bend = span * t * (1 - t) * (slope(leg, i) * (1 - t) - slope(leg + 1, i) * t);
          return value + changes[leg]![i]! * t * t * (3 - 2 * t) + bend;
        });
        yield keyAt((seconds * (elapsed + span * t)) / total, station as Station);
      }
      elapsed += span;
    }
    yield keyAt(legs.length ? seconds : 0, stations.at(-1)!);
  }
  return new AnimationPath(keys());
}
