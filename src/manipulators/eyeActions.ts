import { clamp } from '../math/algebra.js';
import { translate } from '../math/pose.js';
import { forwardOf, rightOf, upOf } from '../math/rotation.js';
import type { Action, Step } from '../model/step.js';
import type { Pose, Vec3 } from '../model/types.js';
import { turnAction } from '../view/actions.js';
import type { StandardManipulator } from '../view/StandardManipulator.js';

/** The actions of a free eye: `turn` looks about, `pan` moves across the screen and `zoom` along the line of sight. */
export type EyeAction = 'turn' | 'pan' | 'zoom';

const axis: Vec3 = [0, 0, 0];

/** With no center to go by, things are taken to be at least a quarter of the working size away. */
function workingDepth(pose: Pose, { lens }: Step, { workingSize }: StandardManipulator): number {
  return lens.orthographic ? pose.distance : Math.max(pose.distance, workingSize / 4);
}

function pan(pose: Pose, step: Step, manipulator: StandardManipulator): void {
  const { lens, dx, dy } = step;
  const depth = workingDepth(pose, step, manipulator);
  translate(pose, rightOf(axis, pose.rotation), (-dx * depth * (lens.right - lens.left)) / 2);
  translate(pose, upOf(axis, pose.rotation), (-dy * depth * (lens.top - lens.bottom)) / 2);
}

function zoom(pose: Pose, step: Step, manipulator: StandardManipulator): void {
  const { minimumDistance } = manipulator;
  if (step.lens.orthographic)
    pose.distance = clamp(pose.distance * Math.exp(step.dy), minimumDistance, 1e6 * minimumDistance);
  else translate(pose, forwardOf(axis, pose.rotation), -step.dy * workingDepth(pose, step, manipulator));
}

export const eyeActions: Readonly<Record<EyeAction, Action<StandardManipulator>>> = { turn: turnAction, pan, zoom };
