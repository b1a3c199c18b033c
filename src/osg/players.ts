import type { CameraViewSwitchOptions } from '../manipulators/CameraViewSwitchManipulator.js';
import type { KeySwitchOptions } from '../manipulators/KeySwitchManipulator.js';
import { createMatrix } from '../math/matrix.js';
import { copyPose, createPose } from '../math/pose.js';
import type { AnimationPathManipulator, AnimationPathOptions } from '../paths/AnimationPathManipulator.js';
import { leaveAlone } from './adopt.js';
import { vehicleMotion } from './motion.js';

/** OpenSceneGraph's feel for CameraViewSwitchManipulator. */
export const osgCameraViewSwitch: CameraViewSwitchOptions = {
  bindings: [
    { on: 'press', code: 'BracketRight', action: 'next' },
    { on: 'press', code: 'BracketLeft', action: 'previous' },
  ],
  pose: createPose(),
  adopt: leaveAlone,
  reset(viewSwitch) {
    viewSwitch.index = 0;
  },
};

/** The playing time of each player's first frame of its present lap. */
const lapStarts = new WeakMap<AnimationPathManipulator, number>();
const SPEED_STEP = Math.log(1.1);

/** OpenSceneGraph's feel for AnimationPathManipulator. The pose changes only on frames. */
export const osgAnimationPath: AnimationPathOptions = {
  bindings: [
    { on: 'press', code: 'Space', action: 'restart' },
    { on: 'press', code: 'KeyP', action: 'pause' },
    { on: 'press', code: 'Digit0', modifiers: { shift: true }, action: 'pace', gain: [0, SPEED_STEP] },
    { on: 'press', code: 'Digit9', modifiers: { shift: true }, action: 'pace', gain: [0, -SPEED_STEP] },
  ],
  actions: {
    restart(_, __, player) {
      player.paused = false;
      player.home();
    },
  },
  motion: vehicleMotion(false),
  framesLateModels: false,
  pose: createPose(),
  adopt(pose, given) {
    copyPose(pose, given);
  },
  reset(player) {
    lapStarts.delete(player);
    player.time = player.path?.startTime ?? 0;
  },
  lapEnded(player, { startTime, endTime }) {
    const start = lapStarts.get(player);
    const ended = start !== undefined && player.time - start >= endTime - startTime;
    if (ended || start === undefined) lapStarts.set(player, player.time);
    return ended;
  },
};

/** OpenSceneGraph's handover for KeySwitchManipulator: only the matrix, so each member keeps its own distance. */
export const osgKeySwitch: KeySwitchOptions = {
  handover(from, to, byKey) {
    to.setByMatrix(from.getMatrix(createMatrix()));
    if (byKey) to.init();
  },
};
