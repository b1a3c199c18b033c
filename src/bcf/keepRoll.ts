import { distance } from '../math/algebra.js';
import { forwardOf, sameRotation } from '../math/rotation.js';
import { isLevel, rollUpright } from '../math/verticalLock.js';
import type { Pose, Quat, Vec3 } from '../model/types.js';
import { pivotOf, type Levelled } from '../view/levelling.js';
import { StandardManipulator } from '../view/StandardManipulator.js';
import type { View } from '../view/View.js';

/** In radians. Near a pole the lock turns the line of sight too, which a viewpoint allows only this far. */
const MOST_DEFLECTION = 1e-11;

/** For each View whose vertical lock is lifted, the function that puts it back. */
const lifted = new WeakMap<View, () => void>();

function survivesLock(pose: Pose, manipulator: Levelled): boolean {
  const up = manipulator.getUp([0, 0, 0], pivotOf([0, 0, 0], pose, manipulator.turnsAbout));
  const levelled: Vec3 = forwardOf([0, 0, 0], rollUpright([...pose.rotation], up));
  return isLevel(pose.rotation, up) && distance(levelled, forwardOf([0, 0, 0], pose.rotation)) < MOST_DEFLECTION;
}

/**
 * Runs `go`, which sets a pose, with the vertical lock lifted if that would take the pose's roll away. The roll lasts
 * through pans and zooms. Once anything turns the camera, the lock is back and the horizon eases level.
 */
export function keepRoll(view: View, pose: Pose, go: () => Promise<boolean>): Promise<boolean> {
  lifted.get(view)?.();
  const manipulator = view.cameraManipulator?.active;
  const isLocked = manipulator instanceof StandardManipulator && manipulator.verticalAxisFixed;
  if (!isLocked || survivesLock(pose, manipulator)) return go();

  const rolled: Quat = [...pose.rotation];
  const lock = (): void => {
    for (const stop of listeners) stop();
    lifted.delete(view);
    manipulator.verticalAxisFixed = true;
  };
  manipulator.verticalAxisFixed = false;
  const listeners = [
    view.on('input', () => {
      if (view.cameraManipulator?.active !== manipulator || !sameRotation(view.goal.rotation, rolled)) lock();
    }),
    view.on('dispose', lock),
  ];
  lifted.set(view, lock);
  return go();
}
