import {
  clamp,
  copy,
  cross,
  distance,
  dot,
  length,
  lerp,
  normalize,
  normalizeQuat,
  slerp,
  subtract,
  wrapAngle,
} from '../math/algebra.js';
import { elevationOf, orient, upAt } from '../math/coordinateFrame.js';
import { project } from '../math/lens.js';
import { copyPose, createPose, dolly, placeCenter, revolve, samePose, translate, turn } from '../math/pose.js';
import { arc, forwardOf, rightOf, upOf } from '../math/rotation.js';
import { isLevel, pitchOf, rollUpright } from '../math/verticalLock.js';
import { acceptPoint, type Vec3Like } from '../model/arguments.js';
import { check, checkFinite, checkNonNegative } from '../model/checks.js';
import type { CoordinateFrame, Pose, Quat, Vec3 } from '../model/types.js';
import { acceptVolume, slideInto, nearestIn, type Volume, type VolumeLike } from '../scene/volume.js';
import { frameOf } from '../view/frameOf.js';
import { pivotOf } from '../view/levelling.js';
import { StandardManipulator } from '../view/StandardManipulator.js';
import type { Constraint, View } from '../view/View.js';
import { bringIntoView } from './bringIntoView.js';

/** How far a view may go. What is left out is free. Angles are in radians, in the View's coordinate frame. */
export interface Limits {
  /** From the eye to the center. It also bounds the size of an orthographic picture. */
  minDistance?: number;
  /** The farthest that the eye may be from the center, in scene units. */
  maxDistance?: number;
  /** How far the eye stands above the center: 0 is level, and π/2 looks straight down. */
  minElevation?: number;
  /** The highest that the eye may stand. At π/2 or more, a trackball may pass over the pole. */
  maxElevation?: number;
  /** The range runs anticlockwise from the first to the second, so 3 to -3 is a narrow one across ±π. */
  minHeading?: number;
  /** The end of the range that begins at `minHeading`. Heading is 0 looking north. */
  maxHeading?: number;
  /** Where the center may be, or the eye of a manipulator that turns about it. A box's sides may be at infinity. */
  region?: VolumeLike;
  /** A point that panning and zooming never take out of the picture, such as a model's middle. It needs a center. */
  keepInView?: Vec3Like;
}

interface Range {
  readonly min: number;
  readonly max: number;
}

const QUARTER = Math.PI / 2;
/** In radians. A rolled camera that looks straight down has no heading, so a heading limit halts it short. */
const POLE_GAP = 1e-3;
/** The center is moved along the line of sight by no more than this many times its distance from the region. */
const MOST_GRAZING = 20;

const unlimited = createPose();
const pivot: Vec3 = [0, 0, 0];
const pivotBefore: Vec3 = [0, 0, 0];
const allowed: Vec3 = [0, 0, 0];
const entry: Vec3 = [0, 0, 0];
const up: Vec3 = [0, 0, 0];
const upBefore: Vec3 = [0, 0, 0];
const east: Vec3 = [0, 0, 0];
const north: Vec3 = [0, 0, 0];
const axis: Vec3 = [0, 0, 0];
const allowedSight: Vec3 = [0, 0, 0];
const onScreen: Vec3 = [0, 0, 0];
const onScreenBefore: Vec3 = [0, 0, 0];
const axes: Quat = [0, 0, 0, 1];
const spin: Quat = [0, 0, 0, 1];

const turnsAboutEye = (view: View): boolean => view.cameraManipulator?.turnsAbout === 'eye';

/** The point that a pose turns about when there is no anchor. */
const pivotIn = (out: Vec3, pose: Pose, view: View): Vec3 => pivotOf(out, pose, turnsAboutEye(view) ? 'eye' : 'center');

const upAtPivot = (out: Vec3, pose: Pose, view: View): Vec3 => upAt(out, frameOf(view), pivotIn(pivot, pose, view));

/** The heading of the line of sight, which rolling does not change. It also writes the vertical at `position`. */
function headingAt(vertical: Vec3, { rotation }: Pose, position: Readonly<Vec3>, view: View): number {
  frameOf(view)(axes, position);
  cross(vertical, rightOf(east, axes), upOf(north, axes));
  if (isLevel(rotation, vertical)) rightOf(axis, rotation);
  else cross(axis, forwardOf(axis, rotation), vertical);
  return Math.atan2(dot(axis, north), dot(axis, east));
}

/** Whether the vertical points opposite ways in two pictures. */
function isInverted({ rotation: first }: Pose, { rotation: second }: Pose, vertical: Readonly<Vec3>): boolean {
  const across = dot(rightOf(axis, first), vertical) * dot(rightOf(axis, second), vertical);
  return across + dot(upOf(axis, first), vertical) * dot(upOf(axis, second), vertical) < 0;
}

function limitAngles(
  pose: Pose,
  previous: Pose,
  view: View,
  anchor: Readonly<Vec3> | null,
  headings: Range | null,
  elevations: Range,
): void {
  const before = headingAt(up, previous, pivotIn(pivotBefore, previous, view), view);
  const wasLevel = isLevel(previous.rotation, up);
  let turned = wrapAngle(headingAt(up, pose, pivotIn(pivot, pose, view), view) - before);
  const level = wasLevel && isLevel(pose.rotation, up);
  // A camera that counts as level may be a hair past a pole, which only the signed pitch shows.
  let elevation = level ? -pitchOf(pose.rotation, up) : elevationOf(pose.rotation, up);
  const pole = headings && !level ? QUARTER - POLE_GAP : Infinity;
  const lowest = Math.max(elevations.min, -pole);
  const highest = Math.min(elevations.max, pole);
  // A trackball's step can leap over a pole, and land at an allowed elevation on the far side.
  if (!level && Math.abs(turned) > QUARTER && isInverted(pose, previous, up)) {
    turned = wrapAngle(turned + Math.PI);
    elevation = Math.sign(elevation) * Math.PI - elevation;
  }

  // Counting on from the previous heading stops a step that would leap the forbidden arc.
  const middle = headings ? (headings.min + headings.max) / 2 : 0;
  const heading = middle + wrapAngle(before - middle) + turned;
  const yaw = headings ? clamp(heading, headings.min, headings.max) - heading : 0;
  const pitch = elevation - clamp(elevation, lowest, highest);
  if (!yaw && !pitch) return;
  if (level) return turn(pose, anchor ?? pivot, up, yaw, pitch);

  // A free camera goes back by the shortest arc, so that pushing against the limit neither rolls nor lifts it.
  if (Math.abs(yaw) < QUARTER) elevation = Math.atan2(Math.sin(elevation), Math.cos(elevation) * Math.cos(yaw));
  forwardOf(allowedSight, orient(spin, frameOf(view), pivot, heading + yaw, clamp(elevation, lowest, highest)));
  revolve(pose, anchor ?? pivot, arc(spin, forwardOf(axis, pose.rotation), allowedSight));
}

/** Whether a step kept the anchor's place on screen, as a turn or a zoom does and a pan does not. */
function keepsAnchor(pose: Pose, previous: Pose, { lens }: View, anchor: Readonly<Vec3>): boolean {
  project(onScreen, pose, lens, anchor);
  project(onScreenBefore, previous, lens, anchor);
  return Math.abs(onScreen[0] - onScreenBefore[0]) + Math.abs(onScreen[1] - onScreenBefore[1]) < 1e-7;
}

function limitDistance(pose: Pose, previous: Pose, view: View, anchor: Readonly<Vec3> | null, range: Range): void {
  const limit = clamp(pose.distance, range.min, range.max);
  if (limit === pose.distance) return;
  const share = (limit - previous.distance) / (pose.distance - previous.distance);
  const zoomed =
    anchor &&
    keepsAnchor(pose, previous, view, anchor) &&
    Math.abs(distance(pose.eye, anchor) / distance(previous.eye, anchor) - 1) > 1e-9;
  if (zoomed && share > -1e-6 && share <= 1) {
    // A zoom may also push through or tilt, so only going back along the step undoes it.
    lerp(pose.eye, previous.eye, pose.eye, share);
    normalizeQuat(pose.rotation, slerp(pose.rotation, previous.rotation, pose.rotation, share));
  } else {
    dolly(pose, anchor ?? pivotIn(pivot, pose, view), limit / pose.distance);
  }
  pose.distance = limit;
}

function limitRegion(
  pose: Pose,
  previous: Pose,
  view: View,
  anchor: Readonly<Vec3> | null,
  region: Volume,
  distances: Range,
): void {
  const gap = distance(pivotIn(pivot, pose, view), nearestIn(allowed, region, pivot));
  const rounding = 1e-13 * pose.distance + 1e-15 * length(pivot);
  if (gap <= rounding) return;

  if (anchor && keepsAnchor(pose, previous, view, anchor)) {
    // Where the line of sight still meets the region, the center can go there with no change to the picture.
    const shift = slideInto(copy(entry, pivot), forwardOf(axis, pose.rotation), region);
    if (Math.abs(shift) < MOST_GRAZING * gap) {
      if (view.lens.orthographic) return translate(pose, axis, shift);
      const next = pose.distance + shift;
      const nearest = Math.max(distances.min, view.cameraManipulator?.minimumDistance ?? 0);
      if (next > nearest && next <= distances.max) {
        pose.distance = next;
        return;
      }
    }
    // Otherwise the center stays where it met the edge, and the zoom or the turn goes on about it.
    nearestIn(allowed, region, pivotIn(pivotBefore, previous, view));
    const travel = distance(allowed, pivot);
    normalize(axis, subtract(axis, allowed, pivot));
    if (slideInto(copy(entry, pivot), axis, region) < travel) nearestIn(allowed, region, entry);
  }
  // Placed, not shifted: from far away, a shift would lose the last digits.
  if (turnsAboutEye(view)) copy(pose.eye, allowed);
  else placeCenter(pose, allowed);
}

/** Next to a pole, levelling swings the line of sight a little, which must not carry the center out of its region. */
function levelAtPivot(pose: Pose, view: View, vertical: Readonly<Vec3>): void {
  pivotIn(pivot, pose, view);
  rollUpright(pose.rotation, vertical);
  if (!turnsAboutEye(view)) placeCenter(pose, pivot);
}

/** If the vertical axis is fixed, levels a pose by the manipulator's own up, which may be a tracked object's. */
function restoreLock(pose: Pose, view: View): void {
  const manipulator = view.cameraManipulator?.active;
  if (!(manipulator instanceof StandardManipulator) || !manipulator.verticalAxisFixed) return;
  levelAtPivot(pose, view, manipulator.getUp(up, pivotIn(pivot, pose, view)));
}

function checkRange(min: number, max: number, name: string): Range {
  if (min !== -Infinity) checkFinite(min, `min${name}`);
  if (max !== Infinity) checkFinite(max, `max${name}`);
  check(min <= max, `min${name}`, `no greater than max${name}`);
  return { min, max };
}

/** A constraint, for `view.constraints`, that keeps distance, elevation, heading and center within limits. */
export function limits({
  minDistance = 0,
  maxDistance = Infinity,
  minElevation = -QUARTER,
  maxElevation = QUARTER,
  minHeading = -Math.PI,
  maxHeading = Math.PI,
  region,
  keepInView,
  ...unknown
}: Limits = {}): Constraint {
  for (const name in unknown) check(false, name, 'one of the fields of Limits');
  const distances = checkRange(checkNonNegative(minDistance, 'minDistance'), maxDistance, 'Distance');
  check(maxDistance > 0, 'maxDistance', 'above 0');
  checkRange(minElevation, maxElevation, 'Elevation');
  check(minElevation <= QUARTER, 'minElevation', 'at most π/2, in radians');
  check(maxElevation >= -QUARTER, 'maxElevation', 'at least -π/2, in radians');
  // A pole that is allowed is no limit at all: a trackball may pass over it.
  const elevations = {
    min: minElevation > -QUARTER ? minElevation : -Infinity,
    max: maxElevation < QUARTER ? maxElevation : Infinity,
  };
  const turns = minHeading > maxHeading ? Math.ceil((minHeading - maxHeading) / (2 * Math.PI)) : 0;
  const range = checkRange(minHeading, turns ? maxHeading + 2 * Math.PI * turns : maxHeading, 'Heading');
  const headings = range.max - range.min < 2 * Math.PI ? range : null;
  const limitsAngles = headings || elevations.min > -Infinity || elevations.max < Infinity;
  const volume = region === undefined ? null : acceptVolume(region, 'region', true);
  const keptInView = keepInView === undefined ? null : acceptPoint(keepInView, 'keepInView');

  const confine = (pose: Pose, previous: Pose, view: View): void => {
    // Unless a step has moved the camera, an anchor that is left from a gesture means nothing.
    const anchor = turnsAboutEye(view) || samePose(pose, previous) ? null : view.anchor;
    const mayMoveCenter = anchor || volume;
    const level = mayMoveCenter && isLevel(pose.rotation, upAtPivot(upBefore, pose, view));
    if (limitsAngles) limitAngles(pose, previous, view, anchor, headings, elevations);
    limitDistance(pose, previous, view, anchor, distances);
    if (volume) limitRegion(pose, previous, view, anchor, volume, distances);
    if (!mayMoveCenter) return;

    // On a planet, moving the center has changed which way is up.
    if (level && distance(upBefore, upAtPivot(up, pose, view))) levelAtPivot(pose, view, up);
    // Going back along a step can also return to angles from before these limits were set.
    if (limitsAngles) limitAngles(pose, pose, view, null, headings, elevations);
  };

  // The last pose that passed, and the frame and pivot that it passed with. Every frame asks about it again.
  const passed = createPose();
  let passedIn: CoordinateFrame | undefined;
  let passedAboutEye = false;
  return (pose, previous, view, cause) => {
    const hasPassed = passedIn === frameOf(view) && passedAboutEye === turnsAboutEye(view) && samePose(pose, passed);
    // `keepInView` is checked even so, since the lens may have changed.
    if (hasPassed && !keptInView) return;
    copyPose(unlimited, pose);
    if (!hasPassed) confine(pose, cause === 'step' ? previous : unlimited, view);
    if (keptInView && !turnsAboutEye(view)) bringIntoView(pose, view.lens, keptInView);
    if (!samePose(pose, unlimited)) restoreLock(pose, view);
    if (cause === 'probe') return;
    copyPose(passed, pose);
    passedIn = frameOf(view);
    passedAboutEye = turnsAboutEye(view);
  };
}
