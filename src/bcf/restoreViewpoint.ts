import { distance, dot, ORIGIN, scaleAndAdd } from '../math/algebra.js';
import { aspectOf, fovOfHeight, heightOfFov } from '../math/lens.js';
import { depthOf, translate } from '../math/pose.js';
import { forwardOf, look } from '../math/rotation.js';
import type { Mat4Like } from '../model/arguments.js';
import { checkPose } from '../model/checks.js';
import { checkTransition, type Transition } from '../model/transition.js';
import type { Pose } from '../model/types.js';
import { createHit, reachFrom, see } from '../scene/rays.js';
import type { View } from '../view/View.js';
import { keepRoll } from './keepRoll.js';
import { Placement, type Plane } from './placement.js';
import { checkViewpoint, type Viewpoint } from './viewpoint.js';

/** How a viewpoint's coordinates relate to the world's. */
export interface ViewpointOptions {
  /**
   * Takes the model's own coordinates, in metres, to the world, for one that was recentred, turned or scaled.
   * By default the model is only stood up, so that its Z is the View's up.
   */
  modelMatrix?: Mat4Like;
}

/** Of the subject's radius: the nearest that a center in empty space comes to the eye. */
const NEAREST_IN_VOID = 0.1;
/** At unit depth. An orthographic picture's center is deep enough that in perspective it would span 90° at most. */
const TALLEST_LENS = 2;

/** A viewpoint's clipping planes in the world, for the app to cut its model with. */
export function planesOf(view: View, viewpoint: Viewpoint, { modelMatrix }: ViewpointOptions = {}): Plane[] {
  checkViewpoint(viewpoint);
  const placement = new Placement(view.coordinateFrame, modelMatrix);
  return viewpoint.clippingPlanes.map((plane) => placement.planeToWorld(plane));
}

/** The depth of the first surface ahead that the planes leave standing, or 0. The app may not have applied them yet. */
function depthOfSurface(view: View, pose: Pose, planes: Plane[]): number {
  const { world } = view;
  const forward = forwardOf([0, 0, 0], pose.rotation);
  let near = 0;
  let far = reachFrom(world, pose.eye);
  for (const { normal, constant } of planes) {
    const height = dot(normal, pose.eye) + constant;
    const climb = dot(normal, forward);
    if (climb > 0) near = Math.max(near, -height / climb);
    else if (height < -climb * far) far = height > 0 ? -height / climb : 0;
  }
  const start = scaleAndAdd([0, 0, 0], pose.eye, forward, near);
  const end = scaleAndAdd([0, 0, 0], pose.eye, forward, far);
  const { intersectionMask } = view.cameraManipulator ?? world;
  const hit = createHit();
  return near < far && see(hit, world.node, start, end, intersectionMask) ? depthOf(pose, hit.point) : 0;
}

/** BCF has no center. It goes on the surface ahead or, with none, as deep as the middle of the model. */
function depthOfCenter(view: View, pose: Pose, planes: Plane[]): number {
  const { subject } = view.world;
  if (!subject) return Math.max(depthOf(pose, ORIGIN), 0) || view.goal.distance;
  const surface = depthOfSurface(view, pose, planes);
  // Near the horizon a floor is ever farther away, and no point to turn about.
  if (surface > 0 && surface < distance(pose.eye, subject.center) + 2 * subject.radius) return surface;
  return Math.max(depthOf(pose, subject.center), NEAREST_IN_VOID * subject.radius) || view.goal.distance;
}

function poseOf(view: View, viewpoint: Viewpoint, placement: Placement): Pose {
  const forward = placement.directionToWorld(viewpoint.direction);
  const rotation = look([0, 0, 0, 1], forward, placement.directionToWorld(viewpoint.up));
  const pose: Pose = { eye: placement.pointToWorld(viewpoint.eye), rotation, distance: 1 };
  const planes = viewpoint.clippingPlanes.map((plane) => placement.planeToWorld(plane));
  // In a narrower window the picture gets taller, so that all of its width still shows.
  const growth = Math.max(1, viewpoint.aspectRatio / aspectOf(view.lens));
  if (!viewpoint.orthographic) {
    pose.distance = depthOfCenter(view, pose, planes);
    pose.fov = fovOfHeight(growth * heightOfFov((viewpoint.fieldOfView * Math.PI) / 180));
    return pose;
  }

  // An orthographic eye may be anywhere on its line of sight, but a center must be ahead of it.
  const { subject } = view.world;
  const depth = subject ? depthOf(pose, subject.center) : 0;
  if (subject && depth < -subject.radius) translate(pose, forwardOf([0, 0, 0], rotation), depth - subject.radius);
  // The eye and the center fix the distance, so it is the lens that gives the picture its size.
  const height = growth * placement.scale * viewpoint.viewToWorldScale;
  pose.distance = Math.max(depthOfCenter(view, pose, planes), height / TALLEST_LENS);
  pose.fov = fovOfHeight(height / pose.distance);
  return pose;
}

/**
 * Goes to a viewpoint, as `view.setPose` does, with all of its picture on show. Swapping to a camera of its projection,
 * which comes first, and cutting the model by `planesOf` are up to the app.
 */
export function restoreViewpoint(
  view: View,
  viewpoint: Viewpoint,
  transition: Transition | null = view.transition,
  { modelMatrix }: ViewpointOptions = {},
): Promise<boolean> {
  checkViewpoint(viewpoint);
  checkTransition(transition);
  const placement = new Placement(view.coordinateFrame, modelMatrix);
  view.refresh();
  view.world.remeasure();
  const pose = poseOf(view, viewpoint, placement);
  checkPose(pose, "viewpoint's pose");
  return keepRoll(view, pose, () => view.setPose(pose, transition));
}
