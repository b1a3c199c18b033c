import { cross, length, normalize } from '../math/algebra.js';
import { check, checkDirection, checkNumbers, checkPositive } from '../model/checks.js';
import type { Vec3 } from '../model/types.js';

/** A section plane, as BCF has it. */
export interface ClippingPlane {
  /** A point on the plane. */
  location: Vec3;
  /** Points at the side that is removed. */
  direction: Vec3;
}

/** What viewpoints of both projections have. */
export interface ViewpointBase {
  /** The camera's position. */
  eye: Vec3;
  /** The line of sight, of any length. */
  direction: Vec3;
  /** Towards the top of the picture. It need not be at right angles to `direction`. */
  up: Vec3;
  /** Width over height. It is 1 for a file older than BCF 3.0, which does not say. */
  aspectRatio: number;
  clippingPlanes: ClippingPlane[];
}

/** A viewpoint in perspective. */
export interface PerspectiveViewpoint extends ViewpointBase {
  orthographic: false;
  /** Vertical, in degrees. */
  fieldOfView: number;
}

/** An orthographic viewpoint. */
export interface OrthographicViewpoint extends ViewpointBase {
  orthographic: true;
  /** The picture's height, in metres. */
  viewToWorldScale: number;
}

/** A BCF camera, as plain data in BCF's own terms: metres and degrees, in the model's coordinates, with Z up. */
export type Viewpoint = PerspectiveViewpoint | OrthographicViewpoint;

/** In radians. An up that is nearer than this to the line of sight leaves the roll to rounding. */
const LEAST_UP_ANGLE = 1e-8;

/** Throws a RangeError that names the first thing that BCF does not allow. */
export function checkViewpoint(viewpoint: Viewpoint): void {
  check(typeof viewpoint === 'object' && viewpoint, 'viewpoint', 'an object, as readViewpoint gives');
  const { eye, direction, up, clippingPlanes } = viewpoint;
  checkNumbers(eye, 3, 'viewpoint.eye');
  checkDirection(direction, 'viewpoint.direction');
  checkDirection(up, 'viewpoint.up');
  const right = cross([0, 0, 0], normalize([0, 0, 0], direction), normalize([0, 0, 0], up));
  check(length(right) > LEAST_UP_ANGLE, 'viewpoint.up', 'across the line of sight, not parallel to it');
  checkPositive(viewpoint.aspectRatio, 'viewpoint.aspectRatio');
  check(typeof viewpoint.orthographic === 'boolean', 'viewpoint.orthographic', 'true or false');
  if (viewpoint.orthographic) {
    checkPositive(viewpoint.viewToWorldScale, 'viewpoint.viewToWorldScale');
  } else {
    const { fieldOfView } = viewpoint;
    const isAngle = typeof fieldOfView === 'number' && fieldOfView > 0 && fieldOfView < 180;
    check(isAngle, 'viewpoint.fieldOfView', `in degrees, above 0 and below 180, not ${fieldOfView}`);
  }
  check(Array.isArray(clippingPlanes), 'viewpoint.clippingPlanes', 'an array');
  clippingPlanes.forEach((plane, i) => {
    checkNumbers(plane?.location, 3, `viewpoint.clippingPlanes[${i}].location`);
    checkDirection(plane.direction, `viewpoint.clippingPlanes[${i}].direction`);
  });
}
