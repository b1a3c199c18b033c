import { arrows, holds, type Binding } from '../model/bindings.js';
import type { OrbitAction } from '../view/actions.js';
import { StandardManipulator, type StandardOptions } from '../view/StandardManipulator.js';

/** The options of OrbitManipulator and the trackballs. */
export type OrbitOptions = StandardOptions<OrbitAction, StandardManipulator>;

/** The web's habits, with `pan` as the action that moves the center. */
export function webBindings(pan: 'pan' | 'slide'): Binding<OrbitAction>[] {
  return [
    { on: 'drag', buttons: 1, modifiers: { shift: true }, action: pan, about: 'pointer' },
    { on: 'drag', buttons: 1, action: 'turn' },
    { on: 'drag', buttons: 2, action: pan, about: 'pointer' },
    { on: 'drag', buttons: 4, action: pan, about: 'pointer' },
    { on: 'wheel', action: 'zoom', gain: [0, 0.16], about: 'pointer' },
    { on: 'pinch', action: 'zoom', about: 'pointer' },
    { on: 'doubletap', buttons: 1, action: 'focus', about: 'pointer' },
    ...holds(pan, arrows(-1, -1), { shift: true }),
    ...holds('turn', arrows(0.4, 0.4)),
    ...holds('zoom', { Equal: [0, -1.6], NumpadAdd: [0, -1.6], Minus: [0, 1.6], NumpadSubtract: [0, 1.6] }),
    { on: 'press', code: 'Home', action: 'home' },
    ...holds('turn', { RightStickX: [0.5, 0], RightStickY: [0, 0.5], RotateY: [0.5, 0], RotateX: [0, -0.5] }),
    ...holds(pan, { LeftStickX: [-1, 0], LeftStickY: [0, -1], TranslateX: [1, 0], TranslateY: [0, 1] }),
    ...holds('zoom', { RightTrigger: [0, -1.6], LeftTrigger: [0, 1.6], TranslateZ: [0, -1.6] }),
    ...holds('twist', { RotateZ: [1.5, 0] }),
  ];
}

/** Circles a center, as if the model stood on a turntable. */
export class OrbitManipulator extends StandardManipulator<OrbitAction, StandardManipulator> {
  constructor(options: OrbitOptions = {}) {
    super({ bindings: webBindings('pan') }, options);
  }
}
