import { holdBindings, type Binding } from '../model/bindings.js';

/** Radians per second at full stick: 50°. */
export const STEERING_RATE: number = (50 * Math.PI) / 180;

/**
 * A page cannot put the pointer back in the middle, so vehicles steer only while a button is held: the left one goes
 * forward and the right one back. `gain` scales steering by the pointer.
 */
export function vehicleBindings(gain: readonly [number, number]): Binding<'steer' | 'throttle' | 'stop'>[] {
  const [across] = gain;
  return [
    { on: 'steer', buttons: 1, action: 'steer', gain },
    { on: 'steer', buttons: 2, action: 'steer', gain },
    { on: 'hold', buttons: 1, action: 'throttle', gain: [0, 1] },
    { on: 'hold', buttons: 2, action: 'throttle', gain: [0, -1] },
    { on: 'press', buttons: 4, action: 'stop' },
    ...holdBindings('throttle', { KeyW: [0, 1], KeyS: [0, -1], ArrowUp: [0, 1], ArrowDown: [0, -1] }),
    ...holdBindings('steer', {
      KeyA: [-across, 0],
      KeyD: [across, 0],
      ArrowLeft: [-across, 0],
      ArrowRight: [across, 0],
    }),
    { on: 'press', code: 'KeyX', action: 'stop' },
    { on: 'press', code: 'Home', action: 'home' },
    ...holdBindings('throttle', { RightTrigger: [0, 1], LeftTrigger: [0, -1], LeftStickY: [0, 1] }),
    ...holdBindings('steer', { LeftStickX: [across, 0] }),
  ];
}

/** A speed after `dt` of damping. A damped speed that is below `least` drops to 0. */
export function damp(speed: number, damping: number, dt: number, least: number): number {
  return damping && Math.abs(speed) < least ? 0 : speed * Math.exp(-damping * dt);
}

/**
 * What to add to a speed before a step's damping. A push that is spread over the step should be damped for only half
 * of it; without this, the top speed would depend on the length of the steps.
 */
export function impulse(amount: number, damping: number, dt: number): number {
  // What is left of a push after a long gap, such as a hidden tab's, arrives in one step that is never damped.
  return amount * Math.exp((damping * Math.min(dt, 0.25)) / 2);
}
