import type { AxisInput, KeyInput, ModifierState } from '../model/events.js';
import type { Gesture } from '../model/step.js';
import type { GestureSink } from './sink.js';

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
  readonly #sink: GestureSink;
  readonly #down = new Map<string, HeldKey>();

  constructor(sink: GestureSink) {
    this.#sink = sink;
  }

  /** The gestures of the keys and axes that are down. */
  get held(): Gesture[] {
    return [...this.#down.values()].flatMap(({ gesture }) => gesture ?? []);
  }

  key(event: KeyInput): boolean {
    const { code, down } = event;
    // On macOS, a key that goes up while Meta is down sends no event.
    if (!down && code.startsWith('Meta')) this.#down.clear();
    const used = down ? this.#press(event, this.#sink.viewport.time, 1) : this.#release(event);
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

  #press(event: KeyInput | AxisInput, since: number, value: number): boolean {
    const sink = this.#sink;
    const binding = sink.find('hold', event);
    if (!binding) return sink.fire('press', event, 0, 0);
    const gesture = sink.aim(binding, 0, 0);
    if (!this.#down.has(event.code)) this.#down.set(event.code, { since, value, gesture });
    return true;
  }

  #release(event: KeyInput | AxisInput): boolean {
    const held = this.#down.get(event.code);
    this.#down.delete(event.code);
    if (held?.gesture) {
      const owed = SHORTEST_HOLD - Math.max(0, this.#sink.viewport.time - held.since) / 1000;
      if (owed > 0) this.#sink.motion.nudge(held.gesture, owed, owed);
    }
    return this.#sink.fire('release', event, 0, 0) || !!held?.gesture;
  }

  /** Modifiers may change what a held key does, as when Shift turns a walk into a run. */
  #rebind(modifiers?: ModifierState): void {
    for (const [code, held] of this.#down) {
      if (modifiers) {
        const binding = this.#sink.find('hold', held.since > -Infinity ? { ...modifiers, code } : { code });
        held.gesture = binding && this.#sink.gestureOf(binding);
      }
      if (held.gesture) held.gesture.value = held.value;
    }
    this.#sink.heldChanged();
  }
}
