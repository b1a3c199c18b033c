import { dot, normalizeQuat, rotate, scale, scaleAndAdd, X_AXIS, Y_AXIS, Z_AXIS } from '../math/algebra.js';
import { orient } from '../math/coordinateFrame.js';
import { centerOf, clonePose, placeCenter, setFov } from '../math/pose.js';
import {
  acceptPoint,
  isEngineObject,
  numbersOf,
  type EngineObject,
  type QuatLike,
  type Vec3Like,
} from '../model/arguments.js';
import { check, checkNonNegative, checkNumbers, checkOneOf, checkRotation } from '../model/checks.js';
import type { SceneData } from '../model/scene.js';
import type { Pose, Quat, Vec3 } from '../model/types.js';
import { measure, measureSubject } from '../scene/rays.js';
import { acceptVolume, extentAlong, middleOf, type Volume, type VolumeLike } from '../scene/volume.js';
import { frameOf } from '../view/frameOf.js';
import type { View } from '../view/View.js';

/** A side to look from. The front is the south, and the right is the east. */
export type Side = 'front' | 'back' | 'left' | 'right' | 'top' | 'bottom';

/** How `fit` frames its target. */
export interface FitOptions {
  /** A side to look from, or the camera's rotation. By default the direction is kept, or that of a move under way. */
  from?: Side | QuatLike;
  /** What to leave clear, in CSS pixels: all round, or by side. */
  padding?: number | { left?: number; right?: number; top?: number; bottom?: number };
}

/** What `fit` can frame. `points` lists vectors, or holds x, y and z of each point in turn, as a vertex buffer does. */
export type FitTarget = VolumeLike | SceneData | EngineObject | { points: ArrayLike<number> | readonly Vec3Like[] };

/** All that framing needs to know of a shape. */
interface Hull {
  readonly middle: Readonly<Vec3>;
  /** As `extentAlong`. */
  readonly extent: (direction: Readonly<Vec3>) => number;
}

/** Heading and elevation, in right angles. */
const SIDES: Record<Side, [number, number]> = {
  front: [0, 0],
  back: [2, 0],
  left: [-1, 0],
  right: [1, 0],
  top: [0, 1],
  bottom: [0, -1],
};
/** Of the viewport. Padding that would take more, as in a window made small, is scaled down. */
const MOST_PADDING = 0.95;

function rotationFrom(view: View, from: Side | QuatLike, center: Readonly<Vec3>, name: string): Quat {
  if (typeof from === 'object') {
    from = numbersOf(from, name);
    checkRotation(from, name);
    return normalizeQuat([0, 0, 0, 1], from);
  }
  const [heading, elevation] = SIDES[checkOneOf(from, Object.keys(SIDES) as Side[], name)];
  return orient([0, 0, 0, 1], frameOf(view), center, (heading * Math.PI) / 2, (elevation * Math.PI) / 2);
}

/** The pose that looks at the present center, from the present distance, exactly along an axis of the View's frame. */
export function axisView(view: View, side: Side): Pose {
  const center = centerOf([0, 0, 0], view.goal);
  const pose = { ...clonePose(view.goal), rotation: rotationFrom(view, side, center, 'side') };
  placeCenter(pose, center);
  return pose;
}

/** The middle and the half width of what padding leaves between two edges of a lens. */
function inset(low: number, high: number, before: number, after: number, pixels: number): [number, number] {
  const perPixel = (high - low) / Math.max(pixels, (before + after) / MOST_PADDING);
  return [(low + high + (before - after) * perPixel) / 2, (high - low - (before + after) * perPixel) / 2];
}

function hullOf(volume: Volume): Hull {
  return { middle: middleOf([0, 0, 0], volume), extent: (direction) => extentAlong(volume, direction) };
}

function hullOfPoints(given: ArrayLike<number> | readonly Vec3Like[]): Hull {
  const listsVectors = Array.isArray(given) && typeof given[0] === 'object';
  const points = listsVectors
    ? given.flatMap((point: Vec3Like) => acceptPoint(point, 'each of target.points'))
    : (given as ArrayLike<number>);
  checkNumbers(points, 3 * Math.max(1, Math.ceil(points?.length / 3) || 0), 'target.points');
  const farthest = ([x, y, z]: Readonly<Vec3>): number => {
    let most = -Infinity;
    for (let i = 0; i < points.length; i += 3) {
      most = Math.max(most, x * points[i]! + y * points[i + 1]! + z * points[i + 2]!);
    }
    return most;
  };
  const middle = [X_AXIS, Y_AXIS, Z_AXIS].map((axis) => (farthest(axis) - farthest(scale([0, 0, 0], axis, -1))) / 2);
  return { middle: middle as Vec3, extent: (direction) => farthest(direction) - dot(middle as Vec3, direction) };
}

function frameHull(view: View, { middle, extent }: Hull, { from = view.goal.rotation, padding = 0 }: FitOptions): Pose {
  const { lens } = view;
  const pad = (side: 'left' | 'right' | 'top' | 'bottom'): number =>
    checkNonNegative(typeof padding === 'object' ? (padding?.[side] ?? 0) : padding, 'padding');
  const [x, halfWidth] = inset(lens.left, lens.right, pad('left'), pad('right'), view.width);
  const [y, halfHeight] = inset(lens.bottom, lens.top, pad('bottom'), pad('top'), view.height);
  const rotation = rotationFrom(view, from, middle, 'from');
  const toWorld = (vector: Vec3): Vec3 => rotate(vector, vector, rotation);

  // Each edge of the picture is a plane, which the target touches from one distance. The greatest clears all four.
  // Those planes meet at the eye in perspective, and are parallel otherwise.
  const taper = lens.orthographic ? 0 : 1;
  const distanceToClear = (sign: number): number =>
    Math.max(
      extent(toWorld([sign, 0, taper * (sign * x + halfWidth)])) / halfWidth,
      extent(toWorld([0, sign, taper * (sign * y + halfHeight)])) / halfHeight,
    );
  let distance = Math.max(distanceToClear(-1), distanceToClear(1));
  // A point, or a line seen end on, fills the picture from no distance.
  const depth = extent(toWorld([0, 0, 1]));
  if (distance - taper * depth <= 1e-9 * depth) distance = Math.max(view.pose.distance, 2 * taper * depth);
  const eye = scaleAndAdd([0, 0, 0], middle, toWorld([-x, -y, 1]), distance);
  return setFov({ eye, rotation, distance }, view.pose.fov);
}

const KINDS_OF_TARGET = 'a box, a sphere, points or a SceneData';

/**
 * The pose, for `view.setPose`, that shows a box, a sphere, points, an object or a scene as large as it can be,
 * with its middle in the middle of what the padding leaves. An empty scene gives the present pose.
 */
export function fit(view: View, target: FitTarget, options: FitOptions = {}): Pose {
  check(typeof target === 'object' && target, 'target', KINDS_OF_TARGET);
  if (!('getBound' in target) && isEngineObject(target)) {
    check(view.engine, 'view', "from an engine's createView, to fit that engine's object");
    target = view.engine.sceneDataOf(target as never);
  }
  // The camera's projection may have changed since the last frame.
  view.refresh();
  if (!('getBound' in target)) {
    check('points' in target || 'min' in target || 'center' in target, 'target', KINDS_OF_TARGET);
    const hull = 'points' in target ? hullOfPoints(target.points) : hullOf(acceptVolume(target, 'target'));
    return frameHull(view, hull, options);
  }
  const whole = measure(target);
  if (!whole) return clonePose(view.pose);
  const bound = measureSubject(target, whole);
  const byBox = frameHull(view, hullOf(bound), options);
  const bySphere = frameHull(view, hullOf({ center: bound.center, radius: bound.radius }), options);
  return bySphere.distance < byBox.distance ? bySphere : byBox;
}
