import { MOUSE, TOUCH } from 'three';
import { findBinding, type Binding, type Chord } from '../../../model/bindings.js';
import type { OrbitSettings } from './OrbitSettings.js';

/** The `state` of three.js's controls between gestures. */
export const IDLE = -1;
/** Its `state` during each gesture. */
const MOUSE_STATES = { turn: 0, zoom: 1, pan: 2 };
const TOUCH_STATES = { turn: 3, pan: 4, zoomAndPan: 5, zoomAndTurn: 6 };

type Drag = 'turn' | 'pan' | 'slide' | 'zoom';

/** Whether the settings let the user run an action. */
export function allows({ enableRotate, enablePan, enableZoom }: OrbitSettings, action: string): boolean {
  return action === 'turn' ? enableRotate : action === 'zoom' ? enableZoom : enablePan;
}

/** The bindings that the settings amount to. Shift stands for Ctrl and Meta too. `mousePan` is what a mouse pans by. */
export function bindingsOf(settings: OrbitSettings, mousePan: 'pan' | 'slide'): Binding[] {
  const { mouseButtons, touches } = settings;
  const rows: Binding[] = [{ on: 'wheel', action: 'zoom', gain: [0, 1], about: 'pointer' }];
  const bind = (on: 'drag' | 'pinch', action: Drag | undefined, when: Partial<Binding>): void => {
    if (action && allows(settings, action))
      rows.push({ on, action, about: action === 'turn' ? 'center' : 'pointer', ...when });
  };

  const byRole = (role: unknown, actions: Partial<Record<number, Drag>>): Drag | undefined => actions[role as number];
  const plain = { [MOUSE.ROTATE]: 'turn', [MOUSE.DOLLY]: 'zoom', [MOUSE.PAN]: mousePan } as const;
  const swapped = { ...plain, [MOUSE.ROTATE]: mousePan, [MOUSE.PAN]: 'turn' } as const;
  [mouseButtons.LEFT, mouseButtons.RIGHT, mouseButtons.MIDDLE].forEach((role, i) => {
    bind('drag', byRole(role, plain), { device: 'mouse', buttons: 1 << i, modifiers: { shift: false } });
    bind('drag', byRole(role, swapped), { device: 'mouse', buttons: 1 << i, modifiers: { shift: true } });
  });

  const one = byRole(touches.ONE, { [TOUCH.ROTATE]: 'turn', [TOUCH.PAN]: 'pan' });
  const two = byRole(touches.TWO, { [TOUCH.DOLLY_PAN]: 'pan', [TOUCH.DOLLY_ROTATE]: 'turn' });
  bind('drag', one, { touches: 1 });
  bind('drag', two, { touches: 2 });
  bind('pinch', two && 'zoom', { touches: 2 });
  return rows;
}

/** The number by which three.js's `state` tells the gesture that a chord begins. */
export function stateOf(bindings: readonly Binding[], chord: Chord, { touches }: OrbitSettings): number {
  const action = findBinding(bindings, 'drag', chord)?.action;
  if (chord.touches === 2) {
    const pinches = findBinding(bindings, 'pinch', chord);
    if (!action && !pinches) return IDLE;
    return touches.TWO === TOUCH.DOLLY_PAN ? TOUCH_STATES.zoomAndPan : TOUCH_STATES.zoomAndTurn;
  }
  if (!action) return IDLE;
  if (chord.touches) return action === 'turn' ? TOUCH_STATES.turn : TOUCH_STATES.pan;
  return MOUSE_STATES[action === 'turn' || action === 'zoom' ? action : 'pan'];
}
