import { aspectOf, fovOfHeight } from '../math/lens.js';
import { centerOf, clonePose, depthOf, translate } from '../math/pose.js';
import { forwardOf, upOf } from '../math/rotation.js';
import { numbersOf, type Vec3Like } from '../model/arguments.js';
import { check, checkDirection, checkFinite } from '../model/checks.js';
import { extentAlong, middleOf } from '../scene/volume.js';
import type { View } from '../view/View.js';
import { Placement } from './placement.js';
import type { ViewpointOptions } from './restoreViewpoint.js';
import type { Viewpoint } from './viewpoint.js';

/** What goes into a viewpoint besides the camera. */
export interface SaveViewpointOptions extends ViewpointOptions {
  /** The planes that cut the model, in the world, such as three.js's own. */
  planes?: readonly { normal: Vec3Like; constant: number }[];
}

/** The view on show, as a viewpoint for `writeViewpoint`. */
export function saveViewpoint(view: View, { modelMatrix, planes = [] }: SaveViewpointOptions = {}): Viewpoint {
  const placement = new Placement(view.coordinateFrame, modelMatrix);
  check(typeof planes?.map === 'function', 'planes', 'an array');
  view.refresh();
  const { lens } = view;
  const pose = clonePose(view.pose);
  const forward = forwardOf([0, 0, 0], pose.rotation);
  const center = centerOf([0, 0, 0], pose);
  const clippingPlanes = planes.map((plane, i) => {
    const normal = numbersOf(plane?.normal, `planes[${i}].normal`);
    checkDirection(normal, `planes[${i}].normal`);
    const constant = checkFinite(plane.constant, `planes[${i}].constant`);
    return placement.planeToModel({ normal: [...normal], constant }, center);
  });

  // An orthographic View shows what is behind its eye too, which another tool would cut away.
  const { subject } = view.world;
  if (lens.orthographic && subject) {
    const nearest = depthOf(pose, middleOf([0, 0, 0], subject)) - extentAlong(subject, forward);
    translate(pose, forward, Math.min(nearest, 0));
  }
  const height = lens.top - lens.bottom;
  return {
    eye: placement.pointToModel(pose.eye),
    direction: placement.directionToModel(forward),
    up: placement.directionToModel(upOf([0, 0, 0], pose.rotation)),
    ...(lens.orthographic
      ? { orthographic: true, viewToWorldScale: (height * pose.distance) / placement.scale }
      : { orthographic: false, fieldOfView: (fovOfHeight(height) * 180) / Math.PI }),
    aspectRatio: aspectOf(lens),
    clippingPlanes,
  };
}
