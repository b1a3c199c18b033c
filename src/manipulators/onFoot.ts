import { holdBindings, type Binding } from '../model/bindings.js';

/** How many times faster running is than walking. */
const RUN = 3;

/** As `holdBindings`, with a faster row for each key while Shift is down. */
export function walkAndRunBindings<A extends string>(
  action: A,
  gains: Record<string, readonly [number, number]>,
): Binding<A>[] {
  const faster = Object.entries(gains).map(([code, [x, y]]) => [code, [RUN * x, RUN * y]] as const);
  return [...holdBindings(action, Object.fromEntries(faster), { shift: true }), ...holdBindings(action, gains)];
}

/** Looking about and moving, as in a game. `move` gets (right, forward) in seconds at full speed. */
export function footBindings(): Binding<'turn' | 'move'>[] {
  return [
    { on: 'drag', buttons: 1, action: 'turn', gain: [0.3, 0.3] },
    ...walkAndRunBindings('move', {
      KeyW: [0, 1],
      KeyS: [0, -1],
      KeyA: [-1, 0],
      KeyD: [1, 0],
      ArrowUp: [0, 1],
      ArrowDown: [0, -1],
    }),
    ...holdBindings('turn', { ArrowLeft: [-0.35, 0], ArrowRight: [0.35, 0], KeyR: [0, 0.3], KeyF: [0, -0.3] }),
    { on: 'press', code: 'Home', action: 'home' },
    ...holdBindings('move', { LeftStickX: [1, 0], LeftStickY: [0, 1], TranslateX: [1, 0], TranslateZ: [0, -1] }),
    ...holdBindings('turn', { RightStickX: [0.5, 0], RightStickY: [0, 0.4], RotateY: [-0.5, 0], RotateX: [0, 0.4] }),
  ];
}
