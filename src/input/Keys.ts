import type { AxisInput, KeyInput, ModifierState } from '../model/events.js';
import { load, type Gesture } from '../model/step.js';
import type { Stepper } from '../view/Stepper.js';

/** In seconds. A shorter tap on a `hold` key counts as this long, so that every tap is a step of one size. */
const SHORTEST_HOLD = 0.1;

interface HeldKey {
  /** A time stamp, or -Infinity for an axis. */
  readonly since: number;
  value: number;
  gesture?: Gesture;
}

/** Turns keys and axes into presses, releases and held gestures. */
export class Keys {
  readonly #stepper: Stepper;
  readonly #onHoldChange: () => void;
  readonly #down = new Map<string, HeldKey>();

  constructor(stepper: Stepper, onHoldChange: () => void) {
    this.#stepper = stepper;
    this.#onHoldChange = onHoldChange;
  }

  /** The gestures of the keys and axes that are down. */
  get holding(): Gesture[] {
    return [...this.#down.values()].flatMap(({ gesture }) => gesture ?? []);
  }

  key(event: KeyInput): boolean {
    const { code, down } = event;
    // On macOS, keys that go up while Meta is down say nothing.
    if (!down && code.startsWith('Meta')) this.#down.clear();
    const used = down ? this.#press(event, this.#now(event), 1) : this.#release(event);
    this.#rebind(event);
    return used;
  }

  axis(event: AxisInput): boolean {
    const held = this.#down.get(event.code);
    if (held && event.value) {
      held.value = event.value;
      if (held.gesture) held.gesture.value = event.value;
      return !!held.gesture;
    }
    const used = event.value ? this.#press(event, -Infinity, event.value) : !!held && this.#release(event);
    if (event.value && !this.#down.has(event.code))
      this.#down.set(event.code, { since: -Infinity, value: event.value });
    this.#rebind();
    return used;
  }

  clear(): void {
    this.#down.clear();
  }

  #now(event: { time: number }): number {
    return this.#stepper.manipulator.view?.time ?? event.time;
  }

  #press(event: KeyInput | AxisInput, since: number, value: number): boolean {
    const stepper = this.#stepper;
    const binding = stepper.find('hold', event);
    if (!binding) return stepper.fire('press', event, 0, 0);
    const gesture = stepper.aim(stepper.gestureOf(binding), 0, 0);
    if (!this.#down.has(event.code)) this.#down.set(event.code, { since, value, gesture });
    return true;
  }

  #release(event: KeyInput | AxisInput): boolean {
    const held = this.#down.get(event.code);
    this.#down.delete(event.code);
    if (held?.gesture) {
      const owed = SHORTEST_HOLD - Math.max(0, this.#now(event) - held.since) / 1000;
      if (owed > 0) this.#stepper.motion.nudge(load(held.gesture, owed, owed, 0));
    }
    return this.#stepper.fire('release', event, 0, 0) || !!held?.gesture;
  }

  /** Modifiers may change what a held key does, as when Shift turns a walk into a run. */
  #rebind(modifiers?: ModifierState): void {
    for (const [code, held] of this.#down) {
      if (modifiers) {
        const binding = this.#stepper.find('hold', held.since > -Infinity ? { ...modifiers, code } : { code });
        held.gesture = binding && this.#stepper.gestureOf(binding);
      }
      if (held.gesture) held.gesture.value = held.value;
    }
    this.#onHoldChange();
  }
}
