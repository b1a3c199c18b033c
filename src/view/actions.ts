import {
  clamp,
  copy,
  cross,
  distance,
  dot,
  fromAxisAngle,
  length,
  rotate,
  scaleAndAdd,
  set,
  subtract,
} from '../math/algebra.js';
import { aspectOf, createRay, rayThrough } from '../math/lens.js';
import { centerOf, clonePose, depthOf, dolly, placeCenter, revolve, translate, turn } from '../math/pose.js';
import { forwardOf, rightOf, upOf } from '../math/rotation.js';
import { rollBall } from '../math/trackball.js';
import type { Action, Step } from '../model/step.js';
import type { Pose, Quat, Vec3 } from '../model/types.js';
import type { World } from '../scene/World.js';

/**
 * The actions that every manipulator with a center has. Each moves the scene as a hand on the screen would:
 *
 * - `turn`: about the anchor, half a turn for a dy of 1; on a trackball when the vertical axis is free.
 * - `pan`: across the screen, holding the anchor under the pointer.
 * - `slide`: likewise, but along the ground.
 * - `zoom`: towards the anchor, scaling distances by e to the dx + dy.
 * - `twist`: by dx radians, about the vertical or, when that is free, the line of sight.
 * - `focus`: glides the center to the surface under the pointer.
 */
export type OrbitAction = 'turn' | 'pan' | 'slide' | 'zoom' | 'twist' | 'focus';

/** Radians for a drag of half the viewport's height. */
export const TURN_RATE: number = Math.PI;
/** In model sizes. Zooming out ends here, where the model is a dozen pixels wide. */
const FARTHEST = 100;
/** At unit depth. Through a lens that is narrower than this, the model is that small only from further away. */
const NARROW_LENS = 0.5;
/** The sine of the shallowest angle at which the ground can be held. Nearer the horizon a pixel is too far. */
const SHALLOWEST_GRIP = 0.03;
/** Where an action is not linear, a throw follows its tangent, found from this fraction of the step. */
export const TANGENT = 1e-4;

/** What the stock actions need to know of a manipulator. Every StandardManipulator has it. */
export interface ActionContext {
  readonly turnsAbout: 'center' | 'eye';
  readonly verticalAxisFixed: boolean;
  readonly pivot: Readonly<Vec3> | null;
  readonly trackballSize: number;
  readonly pushThrough: boolean;
  readonly minimumDistance: number;
  readonly modelSize: number;
  readonly workingSize: number;
  /** Over empty space, zoom and pan work at no less than this depth, so they never crawl. */
  readonly voidDepth: number;
  readonly world: World;
  readonly view: {
    /** Goes to a pose. */
    setPose(pose: Pose): unknown;
  } | null;
  /** The unit vector that points up at a position. */
  getUp(out: Vec3, position: Readonly<Vec3>): Vec3;
}

const axis: Vec3 = [0, 0, 0];
const center: Vec3 = [0, 0, 0];
const shift: Vec3 = [0, 0, 0];
const groundBefore: Vec3 = [0, 0, 0];
const groundNow: Vec3 = [0, 0, 0];
const toAnchor: Vec3 = [0, 0, 0];
const spin: Quat = [0, 0, 0, 1];
const ray = createRay();

/** The depth at which a pan works: an orthographic picture is as large at every depth as at the center. */
function panDepth(pose: Pose, { lens, anchor, hit }: Step, { voidDepth }: ActionContext): number {
  if (lens.orthographic) return pose.distance;
  return Math.max(depthOf(pose, anchor), hit ? 0 : voidDepth);
}

function turnOnTable(pose: Pose, { anchor, up, dx, dy, lens }: Step): void {
  turn(pose, anchor, up, (-dx * TURN_RATE * (lens.right - lens.left)) / (lens.top - lens.bottom), dy * TURN_RATE);
}

/** The virtual ball is round on screen, and fits the viewport's shorter side. */
function turnOnBall(pose: Pose, { anchor, x, y, dx, dy, lens, thrown }: Step, { trackballSize }: ActionContext): void {
  const wide = Math.max(aspectOf(lens), 1);
  const tall = wide / aspectOf(lens);
  const part = thrown ? TANGENT : 1;
  rollBall(spin, pose.rotation, trackballSize, x * wide, y * tall, dx * wide * part, dy * tall * part, 2 / part);
  revolve(pose, anchor, spin);
}

function turnOnOwnAxes(pose: Pose, { anchor, dx, dy, lens }: Step): void {
  revolve(pose, anchor, fromAxisAngle(spin, upOf(axis, pose.rotation), -dx * aspectOf(lens) * TURN_RATE));
  revolve(pose, anchor, fromAxisAngle(spin, rightOf(axis, pose.rotation), dy * TURN_RATE));
}

export function turnAction(pose: Pose, step: Step, manipulator: ActionContext): void {
  const orbits = manipulator.turnsAbout === 'center';
  // Turning about a point in empty space would swing the model out of sight.
  if (orbits && !step.hit) copy(step.anchor, manipulator.pivot ?? centerOf(center, pose));
  if (manipulator.verticalAxisFixed) turnOnTable(pose, step);
  else if (orbits && step.on === 'drag') turnOnBall(pose, step, manipulator);
  else turnOnOwnAxes(pose, step);
}

function panAction(pose: Pose, step: Step, manipulator: ActionContext): void {
  const { lens } = step;
  const depth = panDepth(pose, step, manipulator);
  set(shift, step.dx * (lens.right - lens.left), step.dy * (lens.top - lens.bottom), 0);
  translate(pose, rotate(shift, shift, pose.rotation), -depth / 2);
}

/** Where the line of sight through a screen position meets the level plane of the anchor, unless it only grazes it. */
function groundAt(out: Vec3, pose: Pose, { lens, up, hit, anchor }: Step, x: number, y: number): boolean {
  const { origin, direction } = rayThrough(ray, pose, lens, x, y);
  const rise = dot(direction, up);
  const depth = dot(subtract(out, hit ? anchor : centerOf(center, pose), origin), up) / rise;
  scaleAndAdd(out, origin, direction, depth);
  return Math.abs(rise) > SHALLOWEST_GRIP && (lens.orthographic || depth > 0);
}

/** The ground that a half viewport covered, on average, over the whole drag. Infinity if that cannot be told. */
function meanGroundRate(pose: Pose, step: Step): number {
  const { x, y, startX, startY } = step;
  if (!groundAt(groundBefore, pose, step, startX, startY) || !groundAt(groundNow, pose, step, x, y)) return Infinity;
  return distance(groundBefore, groundNow) / Math.hypot(x - startX, y - startY) || Infinity;
}

function slideAction(pose: Pose, step: Step, manipulator: ActionContext): void {
  const { x, y, dx, dy, lens, thrown } = step;
  const part = thrown ? TANGENT : 1;
  const holdsGround = step.on === 'drag' && groundAt(groundBefore, pose, step, x - dx * part, y - dy * part);
  if (holdsGround && groundAt(groundNow, pose, step, x, y)) {
    subtract(shift, groundBefore, groundNow);
    // Towards the horizon the tangent is ever longer, so a throw keeps to the pace of the whole drag.
    const limit = thrown ? (meanGroundRate(pose, step) * Math.hypot(dx, dy)) / length(shift) : Infinity;
    return translate(pose, shift, limit < 1 / part ? limit : 1 / part);
  }
  const depth = panDepth(pose, step, manipulator);
  translate(pose, rightOf(axis, pose.rotation), (-dx * depth * (lens.right - lens.left)) / 2);
  translate(pose, cross(axis, step.up, axis), (-dy * depth * (lens.top - lens.bottom)) / 2);
}

/** Scales the pose about the anchor by e to the `amount`, between the nearest and the farthest distance. */
function scaleAboutAnchor(pose: Pose, { anchor, hit, lens }: Step, amount: number, manipulator: ActionContext): void {
  const { minimumDistance, modelSize } = manipulator;
  const { size } = manipulator.world;
  const farthest = modelSize ? FARTHEST * modelSize * Math.max(1, NARROW_LENS / (lens.top - lens.bottom)) : 1e12;
  const least = Math.min(1, minimumDistance / pose.distance);
  dolly(pose, anchor, clamp(Math.exp(amount), least, Math.max(1, farthest / pose.distance)));
  // Scaling also widens the gap between the center and the surface, until the center is nowhere near the model.
  const depth = hit && !lens.orthographic && size ? depthOf(pose, anchor) : 0;
  if (depth > 0) pose.distance = clamp(pose.distance, depth - size, depth + size);
}

/** Approaches the anchor as far as the nearest depth. With `pushThrough`, the rest goes on at the pace reached there. */
function approachAnchor(pose: Pose, { anchor, hit }: Step, amount: number, manipulator: ActionContext): void {
  const { minimumDistance, pushThrough } = manipulator;
  const { distance } = pose;
  const depth = depthOf(pose, anchor);
  const nearest = Math.max(minimumDistance, hit || !pushThrough ? 0 : manipulator.voidDepth);
  const leastFactor = hit || pushThrough ? nearest / depth : Math.max(nearest / depth, nearest / distance);
  // Like `amount`, this is the log of a factor, and so negative. It is the part that the dolly takes.
  const approach = depth > nearest ? clamp(Math.log(leastFactor), amount, 0) : 0;
  if (depth > 0) subtract(toAnchor, anchor, pose.eye);
  else forwardOf(toAnchor, pose.rotation);
  dolly(pose, anchor, Math.exp(approach));
  // Zooming back out must be able to return to the model.
  const { bound } = manipulator.world;
  const isLost = !!bound && depthOf(pose, bound.center) < (-FARTHEST / 2) * bound.radius;
  if (pushThrough && approach > amount && !isLost) {
    const perDepth = nearest / (depth > 0 ? depth : 1);
    translate(pose, toAnchor, (approach - amount) * perDepth);
    scaleAndAdd(anchor, pose.eye, toAnchor, perDepth);
    pose.distance *= Math.exp(amount - approach);
  }
  pose.distance = Math.max(pose.distance, Math.min(distance, minimumDistance));
}

function zoomAction(pose: Pose, step: Step, manipulator: ActionContext): void {
  const amount = step.dx + step.dy;
  if (amount > 0 || step.lens.orthographic) scaleAboutAnchor(pose, step, amount, manipulator);
  else approachAnchor(pose, step, amount, manipulator);
}

function twistAction(pose: Pose, { anchor, up, dx }: Step, { verticalAxisFixed }: ActionContext): void {
  if (verticalAxisFixed) turn(pose, anchor, up, -dx, 0);
  else revolve(pose, anchor, fromAxisAngle(spin, forwardOf(axis, pose.rotation), dx));
}

function focusAction(pose: Pose, { anchor, hit, lens }: Step, { view, minimumDistance }: ActionContext): void {
  if (!hit || !view) return;
  const target = clonePose(pose);
  if (!lens.orthographic) target.distance = Math.max(depthOf(pose, anchor), minimumDistance);
  placeCenter(target, anchor);
  void view.setPose(target);
}

/** The actions of every manipulator with a center, for others to build on. */
export const orbitActions: Readonly<Record<OrbitAction, Action<ActionContext>>> = {
  turn: turnAction,
  pan: panAction,
  slide: slideAction,
  zoom: zoomAction,
  twist: twistAction,
  focus: focusAction,
};
