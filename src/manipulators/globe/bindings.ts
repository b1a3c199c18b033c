import { arrows, holdBindings, type Binding } from '../../model/bindings.js';
import type { GlobeAction } from './actions.js';

export function globeBindings(): Binding<GlobeAction>[] {
  const turn = { on: 'drag', action: 'turn', gain: [0.35, 0.35], about: 'pointer' } as const;
  return [
    { ...turn, buttons: 1, modifiers: { shift: true } },
    { ...turn, buttons: 1, modifiers: { ctrl: true } },
    { on: 'drag', buttons: 1, action: 'pan', about: 'pointer' },
    { ...turn, buttons: 2 },
    { ...turn, buttons: 4 },
    { on: 'wheel', action: 'zoom', gain: [0, 0.3], about: 'pointer' },
    { on: 'pinch', action: 'zoom', about: 'pointer' },
    { on: 'twist', action: 'twist', about: 'pointer' },
    { on: 'doubletap', buttons: 1, action: 'focus', about: 'pointer' },
    ...holdBindings('turn', arrows(0.3, 0.3), { shift: true }),
    ...holdBindings('pan', arrows(-1, -1.3)),
    ...holdBindings('zoom', { Equal: [0, -2], NumpadAdd: [0, -2], Minus: [0, 2], NumpadSubtract: [0, 2] }),
    { on: 'press', code: 'KeyN', action: 'north' },
    { on: 'press', code: 'Home', action: 'home' },
    ...holdBindings('pan', { LeftStickX: [-1, 0], LeftStickY: [0, -1.3], TranslateX: [1, 0], TranslateY: [0, 1.3] }),
    ...holdBindings('turn', { RightStickX: [0.4, 0], RightStickY: [0, 0.4], RotateX: [0, -0.4] }),
    ...holdBindings('zoom', { RightTrigger: [0, -2], LeftTrigger: [0, 2], TranslateZ: [0, -2] }),
    ...holdBindings('twist', { RotateZ: [1.5, 0] }),
    { on: 'press', code: 'RightStick', action: 'north' },
  ];
}
