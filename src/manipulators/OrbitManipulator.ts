import { arrows, holdBindings, type Binding } from '../model/bindings.js';
import type { OrbitAction } from '../view/actions.js';
import type { StandardOptions } from '../view/options.js';
import { StandardManipulator } from '../view/StandardManipulator.js';

/** The options of OrbitManipulator and the trackballs. */
export type OrbitOptions = StandardOptions<OrbitAction, StandardManipulator>;

/** Keys and axes zoom to the surface in the middle of the picture. The center may be deep inside the model. */
function zoomKeys(gains: Record<string, [number, number]>): Binding<OrbitAction>[] {
  return holdBindings('zoom', gains).map((binding) => ({ ...binding, about: 'pointer' }));
}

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
    ...holdBindings(pan, arrows(-1, -1), { shift: true }),
    ...holdBindings('turn', arrows(0.4, 0.4)),
    ...zoomKeys({ Equal: [0, -1.6], NumpadAdd: [0, -1.6], Minus: [0, 1.6], NumpadSubtract: [0, 1.6] }),
    { on: 'press', code: 'Home', action: 'home' },
    ...holdBindings('turn', { RightStickX: [0.5, 0], RightStickY: [0, 0.5], RotateY: [0.5, 0], RotateX: [0, -0.5] }),
    ...holdBindings(pan, { LeftStickX: [-1, 0], LeftStickY: [0, -1], TranslateX: [1, 0], TranslateY: [0, 1] }),
    ...zoomKeys({ RightTrigger: [0, -1.6], LeftTrigger: [0, 1.6], TranslateZ: [0, -1.6] }),
    ...holdBindings('twist', { RotateZ: [1.5, 0] }),
  ];
}

/** Circles a center, as if the model stood on a turntable. */
export class OrbitManipulator extends StandardManipulator<OrbitAction, StandardManipulator> {
  constructor(options: OrbitOptions = {}) {
    super({ bindings: webBindings('pan') }, options);
  }
}
