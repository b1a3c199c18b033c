import { check } from '../model/checks.js';
import { createHost, type InputTarget } from './host.js';

/** How gamepads are read. */
export interface GamepadOptions {
  /** The share of a stick's or trigger's travel that counts as rest: 0.15 by default. */
  deadZone?: number;
}

/** The standard mapping's axes, then its triggers. */
const AXES = ['LeftStickX', 'LeftStickY', 'RightStickX', 'RightStickY', 'LeftTrigger', 'RightTrigger'];
const FIRST_TRIGGER = 6;
/** The standard mapping's buttons, in order. The triggers are sent as axes. */
// prettier-ignore
const BUTTONS = [
  'GamepadA', 'GamepadB', 'GamepadX', 'GamepadY', 'LeftBumper', 'RightBumper', '', '',
  'GamepadBack', 'GamepadStart', 'LeftStick', 'RightStick', 'ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight',
];

/** An axis of `AXES`, with up positive. The dead zone is round, so a stick keeps its direction, and has no step. */
function readAxis({ axes, buttons }: Gamepad, index: number, deadZone: number): number {
  const isStick = index < 4;
  const raw = (isStick ? axes[index] : buttons[FIRST_TRIGGER + index - 4]?.value) ?? 0;
  const reach = Math.hypot(raw, (isStick && axes[index ^ 1]) || 0);
  if (!(reach > deadZone)) return 0;
  const value = ((raw / reach) * (Math.min(reach, 1) - deadZone)) / (1 - deadZone);
  return isStick && index % 2 ? -value : value;
}

/**
 * Feeds a View with the standard gamepads of an element's window: sticks and triggers as axes, buttons as keys.
 * It polls only while one is connected, and ends as `attachInput` does.
 */
export function attachGamepad(view: InputTarget, element: HTMLElement, options: GamepadOptions = {}): () => void {
  const { deadZone = 0.15 } = options;
  check(deadZone >= 0 && deadZone < 1, 'deadZone', 'at least 0 and below 1');
  const host = createHost(view, element);
  const { window } = host;
  const values = AXES.map(() => 0);
  const pressed = BUTTONS.map(() => false);
  let request = 0;

  function send(pads: readonly (Gamepad | null)[], time: number): void {
    for (let i = 0; i < AXES.length; i++) {
      let value = 0;
      for (const pad of pads) if (pad?.mapping === 'standard') value ||= readAxis(pad, i, deadZone);
      // A stick that stands still is sent again, since the View forgets it on a blur or a handover.
      if (value || values[i]) view.push({ type: 'axis', time, code: AXES[i]!, value: value || 0 });
      values[i] = value;
    }
    for (let i = 0; i < BUTTONS.length; i++) {
      let down = false;
      for (const pad of pads) if (pad?.mapping === 'standard') down ||= !!pad.buttons[i]?.pressed;
      if (BUTTONS[i] && down !== pressed[i]) view.push({ type: 'key', time, code: BUTTONS[i]!, down });
      pressed[i] = down;
    }
  }

  function poll(stamp: number): void {
    let pads: (Gamepad | null)[] = [];
    try {
      pads = window.navigator.getGamepads();
    } catch {
      // A permissions policy forbids gamepads here.
    }
    request = pads.some(Boolean) ? window.requestAnimationFrame(poll) : 0;
    send(pads, stamp + host.skew);
  }

  const wake = (): void => {
    request ||= window.requestAnimationFrame(poll);
  };
  host.listen(window, 'gamepadconnected', wake);
  host.undo.push(() => {
    window.cancelAnimationFrame(request);
    send([], view.time);
  });
  wake();
  return host.detach;
}
