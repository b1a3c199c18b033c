import { clamp } from '../math/algebra.js';
import { translate } from '../math/pose.js';
import { forwardOf, rightOf } from '../math/rotation.js';
import { holdBindings } from '../model/bindings.js';
import type { Vec3 } from '../model/types.js';
import { checkLength, type Length } from '../view/Manipulator.js';
import type { StandardOptions } from '../view/options.js';
import { StandardManipulator } from '../view/StandardManipulator.js';
import { eyeActions, type EyeAction } from './eyeActions.js';
import { footBindings, walkAndRunBindings } from './onFoot.js';

/** `move` goes (right, forward) and `rise` goes up, in seconds at full speed; `pace` scales the speed by e to the dy. */
export type FirstPersonAction = EyeAction | 'move' | 'rise' | 'pace';

/** The options of FirstPersonManipulator. */
export interface FirstPersonOptions extends StandardOptions<FirstPersonAction, FirstPersonManipulator> {
  /** Per second: a quarter of `workingSize` by default. */
  speed?: Length;
}

/** How far the wheel can take the speed from the one given, either way. */
const PACE_RANGE = 1000;
const axis: Vec3 = [0, 0, 0];

/** A free eye: look about, and move where you look. */
export class FirstPersonManipulator extends StandardManipulator<FirstPersonAction, FirstPersonManipulator> {
  #speed: Length = () => (this.workingSize || 1) / 4;
  #pace = 1;

  constructor(options: FirstPersonOptions = {}) {
    super(
      {
        turnsAbout: 'eye',
        bindings: [
          ...footBindings(),
          { on: 'drag', buttons: 2, action: 'pan' },
          { on: 'drag', buttons: 4, action: 'pan' },
          { on: 'wheel', action: 'pace', gain: [0, -0.2] },
          { on: 'pinch', action: 'zoom' },
          ...walkAndRunBindings('rise', { KeyE: [0, 1], KeyQ: [0, -1], PageUp: [0, 1], PageDown: [0, -1] }),
          ...holdBindings('pace', { Equal: [0, 2], Minus: [0, -2] }),
          ...holdBindings('rise', { RightTrigger: [0, 1], LeftTrigger: [0, -1], TranslateY: [0, 1] }),
        ],
        actions: {
          ...eyeActions,
          move(pose, { dx, dy }, { speed }) {
            translate(pose, rightOf(axis, pose.rotation), dx * speed);
            translate(pose, forwardOf(axis, pose.rotation), dy * speed);
          },
          rise: (pose, { up, dy }, { speed }) => translate(pose, up, dy * speed),
          pace(_, { dy }, self) {
            self.#pace = clamp(self.#pace * Math.exp(dy), 1 / PACE_RANGE, PACE_RANGE);
          },
        },
      },
      options,
    );
    if (options.speed !== undefined) this.speed = options.speed;
  }

  /** Per second, as the wheel has left it. */
  get speed(): number {
    return this.#pace * this.resolveLength(this.#speed);
  }
  set speed(speed: Length) {
    this.#speed = checkLength(speed, 'speed');
    this.#pace = 1;
  }
}
