import { centerOf, forwardOf, type Pose, type Quat, type Vec3 } from 'plumbcam';
import { viewCube } from 'plumbcam/widgets';
import { framingPose } from '../framing.js';
import type { Viewer } from '../Viewer.js';
import { byId, onPress } from './dom.js';

/** Frames the model, with a rotation or else the present one. */
function fitPose(viewer: Viewer, rotation?: Quat): Pose {
  // The others keep to the ground, a path or an object, and could not stay where the model is framed.
  if (!viewer.kind.free && viewer.kindName !== 'Globe') viewer.change({ manipulator: 'Orbit' });
  return framingPose(viewer.view, viewer.content.model, rotation);
}

/** Turns about the center, as suits the place in view on a planet. */
function turnedPose({ view: { goal } }: Viewer, rotation: Quat): Pose {
  const [center, forward] = [centerOf([0, 0, 0], goal), forwardOf([0, 0, 0], rotation)];
  return { ...goal, rotation, eye: center.map((value, axis) => value - goal.distance * forward[axis]!) as Vec3 };
}

/** The Fit button, and the view cube, which fits from a side. */
export function mountFitting(viewer: Viewer): void {
  onPress(byId('fit'), () => viewer.view.setPose(fitPose(viewer)));
  viewCube(viewer.view, byId('cube'), {
    poseFor: (rotation) => (viewer.kindName === 'Globe' ? turnedPose : fitPose)(viewer, rotation),
  });
}
