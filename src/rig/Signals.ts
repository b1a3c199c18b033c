import { check } from '../model/checks.js';
import type { ViewEvent } from '../model/events.js';

/** What a View signals, with each listener's arguments. */
export interface ViewSignals {
  /** A frame is needed. It comes once, until that frame is drawn. */
  redraw(): void;
  /** A gesture or a transition has begun. */
  start(): void;
  /** This frame's pose differs from the last one's. */
  change(): void;
  /** Everything begun since `start` has ended. */
  rest(): void;
  /** An event was handled, or with null a frame at `time`, before any other signal that it causes. */
  input(event: ViewEvent | null, time: number): void;
  /** A frame at `time` is about to begin: events pushed now show in it. */
  beforeFrame(time: number): void;
  /** A frame has ended. */
  frame(): void;
  /** The View is being disposed of. */
  dispose(): void;
}

type Name = keyof ViewSignals;
type Listener = (first: never, second: never) => void;

const noListeners = (): Record<Name, readonly Listener[]> => ({
  redraw: [],
  start: [],
  change: [],
  rest: [],
  input: [],
  beforeFrame: [],
  frame: [],
  dispose: [],
});

/**
 * A View's listeners, and when to call them. One that throws does not keep the others from hearing: its error, like
 * the call for a frame, waits until the outermost call into the View is over.
 */
export class Signals {
  /** A new View has yet to be drawn. */
  redraw: 'none' | 'wanted' | 'signalled' = 'signalled';
  /** Between `start` and `rest`. */
  active = false;
  /** How many calls into the View are under way. */
  depth = 0;
  /** Lists are replaced, never changed, so listeners may come and go during a signal. */
  listeners: Record<Name, readonly Listener[]> = noListeners();

  readonly #errors: unknown[] = [];

  on(name: Name, listener: Listener): () => void {
    check(Object.hasOwn(this.listeners, name), 'name', 'that of a signal');
    check(typeof listener === 'function', 'listener', 'a function');
    this.listeners[name] = [...this.listeners[name], listener];
    if (name === 'redraw' && this.redraw === 'signalled') (listener as () => void)();
    return () => void (this.listeners[name] = this.listeners[name].filter((other) => other !== listener));
  }

  /** It takes the list, not its name: looking a name up on every frame is slow. */
  emit(listeners: readonly Listener[], first?: unknown, second?: unknown): void {
    for (let i = 0; i < listeners.length; i++) {
      try {
        listeners[i]!(first as never, second as never);
      } catch (error) {
        this.#errors.push(error);
      }
    }
  }

  /** Signals `start` or `rest`, if that is news. */
  setActive(active: boolean): void {
    if (active === this.active) return;
    this.active = active;
    this.emit(this.listeners[active ? 'start' : 'rest']);
  }

  requestFrame(): void {
    if (this.redraw === 'none') this.redraw = 'wanted';
    if (!this.depth) this.#flush();
  }

  /** Ends a call that began with `depth++`. */
  leave(): void {
    if (!--this.depth) this.#flush();
  }

  dispose(): void {
    this.redraw = 'none';
    this.emit(this.listeners.dispose);
    this.listeners = noListeners();
    this.#flush();
  }

  #flush(): void {
    if (this.redraw === 'wanted') {
      this.redraw = 'signalled';
      this.emit(this.listeners.redraw);
    }
    if (this.#errors.length) throw this.#errors.splice(0)[0];
  }
}
