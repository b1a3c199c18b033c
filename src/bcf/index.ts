export type { Plane } from './placement.js';
export { readViewpoint } from './readViewpoint.js';
export { planesOf, restoreViewpoint, type ViewpointOptions } from './restoreViewpoint.js';
export { saveViewpoint, type SaveViewpointOptions } from './saveViewpoint.js';
export type {
  ClippingPlane,
  OrthographicViewpoint,
  PerspectiveViewpoint,
  Viewpoint,
  ViewpointBase,
} from './viewpoint.js';
export { writeViewpoint } from './writeViewpoint.js';
