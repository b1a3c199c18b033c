import { dot, subtract } from '../math/algebra.js';
import { forwardOf } from '../math/rotation.js';
import type { Vec3 } from '../model/types.js';
import { extentAlong, middleOf } from '../scene/volume.js';
import type { Clipping } from '../view/View.js';

/** Of the scene's radius. It keeps a face that lies on the bound clear of the planes. */
const MARGIN = 0.01;
/** Near over far from inside the scene. A 24-bit depth buffer then tells depths apart to 0.06% at the far plane. */
const DEPTH_RATIO = 1e-4;

const forward: Vec3 = [0, 0, 0];
const offset: Vec3 = [0, 0, 0];

/** For `view.clipping`: near and far planes that enclose the scene's bound as closely as they can. */
export const clipToScene: Clipping = (out, { bound, pose, lens }) => {
  if (!bound) return false;
  forwardOf(forward, pose.rotation);
  const depth = dot(subtract(offset, middleOf(offset, bound), pose.eye), forward);
  const extent = extentAlong(bound, forward) + MARGIN * (bound.radius || pose.distance);
  out.near = depth - extent;
  out.far = depth + extent;
  // An orthographic picture also shows what lies behind the eye.
  if (lens.orthographic) return true;
  // In a scene far larger than what is being looked at, depth precision gives way rather than the center.
  out.near = Math.max(out.near, Math.min(DEPTH_RATIO * out.far, pose.distance / 10));
  return out.far > 0;
};

/** For `view.clipping`: the camera's own planes, whatever they cut. */
export const ownPlanes: Clipping = () => false;
