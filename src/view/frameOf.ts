import type { CoordinateFrame } from '../model/types.js';
import type { View } from './View.js';

/** Which way is up for a View's camera. The active manipulator may have a coordinate frame of its own, as Globe does. */
export function frameOf(
  view: Pick<View, 'coordinateFrame'> & Partial<Pick<View, 'cameraManipulator'>>,
): CoordinateFrame {
  return (view.cameraManipulator?.active ?? view).coordinateFrame;
}
