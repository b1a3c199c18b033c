import { lookAt, OrbitManipulator, View, type CameraManipulator } from 'plumbcam';
import { box } from '../../../support/scenes.js';

/** A View at (0, -10, 0) that faces a wall at y = 0. The page, its worker and Node all set it up alike. */
export function stage(manipulator: CameraManipulator = new OrbitManipulator({ motion: null })) {
  const view = new View({ scene: box([-4, 0, -3], [4, 1, 3]), pose: lookAt([0, -10, 0], [0, 0, 0], [0, 0, 1]) });
  view.setCameraManipulator(manipulator, false);
  return view;
}
