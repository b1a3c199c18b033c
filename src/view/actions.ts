import { clamp, copy, cross, dot, fromAxisAngle, rotate, scaleAndAdd, set, subtract } from '../math/algebra.js';
import { aspectOf, createRay, rayThrough } from '../math/lens.js';
import { centerOf, clonePose, dolly, placeCenter, revolve, translate, turn, turnByAngles } from '../math/pose.js';
import { forwardOf, rightOf, upOf } from '../math/rotation.js';
import { rollBall } from '../math/trackball.js';
import type { Action, Step } from '../model/step.js';
import type { Pose, Quat, Vec3 } from '../model/types.js';
import type { StandardManipulator } from './StandardManipulator.js';
import { SHALLOWEST_VOID } from './Stepper.js';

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
/** The sine of the shallowest angle at which the ground can be held. Nearer the horizon a pixel is too far. */
const SHALLOWEST_GRIP = 0.03;
/** Where an action is not linear, a throw follows its tangent, found from this fraction of the step. */
export const TANGENT = 1e-4;

const a: Vec3 = [0, 0, 0];
const b: Vec3 = [0, 0, 0];
const ground: Vec3 = [0, 0, 0];
const spin: Quat = [0, 0, 0, 1];
const ray = createRay();

function depthOf(pose: Pose, point: Readonly<Vec3>): number {
  return dot(subtract(a, point, pose.eye), forwardOf(b, pose.rotation));
}

/** The depth at which a pan works: an orthographic picture is as large at every depth as at the center. */
function panDepth(pose: Pose, { lens, anchor, hit }: Step, manipulator: StandardManipulator): number {
  if (lens.orthographic) return pose.distance;
  return Math.max(depthOf(pose, anchor), hit ? 0 : SHALLOWEST_VOID * manipulator.modelSize);
}

function turnOnTable(pose: Pose, { anchor, up, dx, dy, lens }: Step): void {
  b[0] = (-dx * TURN_RATE * (lens.right - lens.left)) / (lens.top - lens.bottom);
  b[1] = dy * TURN_RATE;
  turnByAngles(pose, anchor, up, b);
}

/** The ball is round, and fits the shorter side. */
function turnOnBall(
  pose: Pose,
  { anchor, x, y, dx, dy, lens, thrown }: Step,
  { trackballSize }: StandardManipulator,
): void {
  const wide = Math.max(aspectOf(lens), 1);
  const tall = wide / aspectOf(lens);
  const part = thrown ? TANGENT : 1;
  rollBall(spin, pose.rotation, trackballSize, x * wide, y * tall, dx * wide * part, dy * tall * part, 2 / part);
  revolve(pose, anchor, spin);
}

function turnOnOwnAxes(pose: Pose, { anchor, dx, dy, lens }: Step): void {
  revolve(pose, anchor, fromAxisAngle(spin, upOf(a, pose.rotation), -dx * aspectOf(lens) * TURN_RATE));
  revolve(pose, anchor, fromAxisAngle(spin, rightOf(a, pose.rotation), dy * TURN_RATE));
}

export function turnAction(pose: Pose, step: Step, manipulator: StandardManipulator): void {
  const orbits = manipulator.turnsAbout === 'center';
  // Turning about a point in empty space would swing the model out of sight.
  if (orbits && !step.hit) copy(step.anchor, manipulator.pivot ?? centerOf(a, pose));
  if (manipulator.verticalAxisFixed) turnOnTable(pose, step);
  else if (orbits && step.on === 'drag') turnOnBall(pose, step, manipulator);
  else turnOnOwnAxes(pose, step);
}

function panAction(pose: Pose, step: Step, manipulator: StandardManipulator): void {
  const { lens } = step;
  const depth = panDepth(pose, step, manipulator);
  set(a, step.dx * (lens.right - lens.left), step.dy * (lens.top - lens.bottom), 0);
  translate(pose, rotate(a, a, pose.rotation), -depth / 2);
}

/** Where the line of sight through a screen position meets the level plane through `ground`, unless it only grazes it. */
function groundAt(out: Vec3, pose: Pose, { lens, up }: Step, x: number, y: number): boolean {
  const { origin, direction } = rayThrough(ray, pose, lens, x, y);
  const rise = dot(direction, up);
  const depth = dot(subtract(out, ground, origin), up) / rise;
  scaleAndAdd(out, origin, direction, depth);
  return Math.abs(rise) > SHALLOWEST_GRIP && (lens.orthographic || depth > 0);
}

function slideAction(pose: Pose, step: Step, manipulator: StandardManipulator): void {
  const { x, y, dx, dy, lens } = step;
  if (step.hit) copy(ground, step.anchor);
  else centerOf(ground, pose);
  const part = step.thrown ? TANGENT : 1;
  if (step.on === 'drag' && groundAt(a, pose, step, x - dx * part, y - dy * part) && groundAt(b, pose, step, x, y)) {
    return translate(pose, subtract(a, a, b), 1 / part);
  }
  const depth = panDepth(pose, step, manipulator);
  translate(pose, rightOf(a, pose.rotation), (-dx * depth * (lens.right - lens.left)) / 2);
  translate(pose, cross(a, step.up, a), (-dy * depth * (lens.top - lens.bottom)) / 2);
}

function zoomAction(pose: Pose, step: Step, manipulator: StandardManipulator): void {
  const { anchor } = step;
  const dy = step.dx + step.dy;
  const { minimumDistance, modelSize, pushThrough } = manipulator;
  const { distance } = pose;
  if (dy > 0 || step.lens.orthographic) {
    const farthest = modelSize ? FARTHEST * modelSize : 1e12;
    dolly(pose, anchor, clamp(Math.exp(dy), Math.min(1, minimumDistance / distance), Math.max(1, farthest / distance)));
    // Scaling also widens the gap between the center and the surface, until the center is nowhere near the model.
    const depth = step.hit && !step.lens.orthographic && modelSize ? depthOf(pose, anchor) : 0;
    if (depth > 0) pose.distance = clamp(pose.distance, depth - modelSize, depth + modelSize);
    return;
  }

  // Approach as far as the nearest depth, and spend the rest going on at the pace reached there.
  const depth = depthOf(pose, anchor);
  const nearest = Math.max(minimumDistance, step.hit || !pushThrough ? 0 : SHALLOWEST_VOID * modelSize);
  const closest = step.hit || pushThrough ? nearest / depth : Math.max(nearest / depth, nearest / distance);
  const approach = depth > nearest ? clamp(Math.log(closest), dy, 0) : 0;
  if (depth > 0) subtract(ground, anchor, pose.eye);
  else forwardOf(ground, pose.rotation);
  dolly(pose, anchor, Math.exp(approach));
  if (pushThrough && approach > dy) {
    const perDepth = nearest / (depth > 0 ? depth : 1);
    translate(pose, ground, (approach - dy) * perDepth);
    scaleAndAdd(anchor, pose.eye, ground, perDepth);
    pose.distance *= Math.exp(dy - approach);
  }
  pose.distance = Math.max(pose.distance, Math.min(distance, minimumDistance));
}

function twistAction(pose: Pose, { anchor, up, dx }: Step, { verticalAxisFixed }: StandardManipulator): void {
  if (verticalAxisFixed) turn(pose, anchor, up, -dx, 0);
  else revolve(pose, anchor, fromAxisAngle(spin, forwardOf(a, pose.rotation), dx));
}

function focusAction(pose: Pose, { anchor, hit, lens }: Step, { view, minimumDistance }: StandardManipulator): void {
  if (!hit || !view) return;
  const target = clonePose(pose);
  if (!lens.orthographic) target.distance = Math.max(depthOf(pose, anchor), minimumDistance);
  placeCenter(target, anchor);
  void view.setPose(target);
}

/** The actions of every manipulator with a center, for others to build on. */
export const orbitActions: Readonly<Record<OrbitAction, Action<StandardManipulator>>> = {
  turn: turnAction,
  pan: panAction,
  slide: slideAction,
  zoom: zoomAction,
  twist: twistAction,
  focus: focusAction,
};
