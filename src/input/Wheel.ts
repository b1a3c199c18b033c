import { clamp } from '../math/algebra.js';
import type { Binding, Chord } from '../model/bindings.js';
import type { PinchInput, WheelInput } from '../model/events.js';
import { load } from '../model/step.js';
import type { Stepper } from '../view/Stepper.js';

/** Of one event. A page-sized scroll or a driver's spike must not fling the camera away. */
const MOST_NOTCHES = 5;
/** How many notches a pinch by a factor of e is worth, where only the wheel is bound. */
const NOTCHES_PER_LOG_SCALE = 5;
/** In milliseconds. A trackpad sends an event per frame, and a ray for each would be wasted. */
const PICK_INTERVAL = 150;

/** The binding for a pinch, or else the wheel's, with what -ln scale must be multiplied by for it. */
export function pinchBinding(stepper: Stepper, chord: Chord): [Binding | undefined, number] {
  const binding = stepper.find('pinch', chord);
  return binding ? [binding, 1] : [stepper.find('wheel', {}), NOTCHES_PER_LOG_SCALE];
}

/** Turns wheel events and a trackpad's pinches into nudges. */
export class Wheel {
  readonly #stepper: Stepper;
  #pickTime = -Infinity;

  constructor(stepper: Stepper) {
    this.#stepper = stepper;
  }

  roll(event: WheelInput): boolean {
    const dx = clamp(event.dx, -MOST_NOTCHES, MOST_NOTCHES);
    const dy = clamp(event.dy, -MOST_NOTCHES, MOST_NOTCHES);
    return this.#nudge(this.#stepper.find('wheel', event), event, dx, dy);
  }

  pinch(event: PinchInput): boolean {
    const chord: Chord = { device: 'trackpad' };
    const [binding, perLogScale] = pinchBinding(this.#stepper, chord);
    const zoomed = this.#nudge(binding, event, 0, -Math.log(event.scale) * perLogScale);
    return this.#nudge(this.#stepper.find('twist', chord), event, event.rotation ?? 0, 0) || zoomed;
  }

  #nudge(binding: Binding | undefined, { x, y, time }: WheelInput | PinchInput, dx: number, dy: number): boolean {
    const [gainX, gainY] = binding?.gain ?? [1, 1];
    if (!binding || !(dx * gainX || dy * gainY)) return false;
    const stepper = this.#stepper;
    const gesture = stepper.gestureOf(binding);
    const stillAimed =
      stepper.latest === gesture &&
      gesture.x === x &&
      gesture.y === y &&
      Math.abs(time - this.#pickTime) < PICK_INTERVAL;
    if (!stillAimed) this.#pickTime = time;
    stepper.motion.nudge(load(stepper.aim(gesture, x, y, !stillAimed), gainX ? dx : 0, gainY ? dy : 0, 0));
    return true;
  }
}
