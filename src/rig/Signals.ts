import { check, checkFunction } from '../model/checks.js';
import type { ViewEvent } from '../model/events.js';
import type { Pose } from '../model/types.js';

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
  /** Input has been applied, `dt` seconds after the last frame. Changing `pose` carries the camera, gesture and all. */
  follow(pose: Pose, dt: number): void;
  /** A frame has ended. */
  frame(): void;
  /** The View is being disposed of. */
  dispose(): void;
}

type Name = keyof ViewSignals;
type Listener = (first: never, second: never) => void;

/** One signal's listeners. A listener that throws does not keep the others from hearing: its error goes to `errors`. */
class Signal {
  /** The list is replaced, never changed, so listeners may come and go during a signal. */
  entries: readonly { readonly listener: Listener; running: boolean }[] = [];
  readonly #errors: unknown[];

  constructor(errors: unknown[]) {
    this.#errors = errors;
  }

  emit(first?: unknown, second?: unknown): void {
    const { entries } = this;
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i]!;
      // A listener does not hear what it causes itself, or one that always pushes an event would never return.
      if (entry.running) continue;
      entry.running = true;
      try {
        entry.listener(first as never, second as never);
      } catch (error) {
        this.#errors.push(error);
      }
      entry.running = false;
    }
  }
}

/** A View's signals. Listeners' errors, like the call for a frame, wait until the outermost call into the View is over. */
export class Signals {
  readonly #errors: unknown[] = [];
  readonly named: Readonly<Record<Name, Signal>> = {
    redraw: new Signal(this.#errors),
    start: new Signal(this.#errors),
    change: new Signal(this.#errors),
    rest: new Signal(this.#errors),
    input: new Signal(this.#errors),
    beforeFrame: new Signal(this.#errors),
    follow: new Signal(this.#errors),
    frame: new Signal(this.#errors),
    dispose: new Signal(this.#errors),
  };

  /** A new View has yet to be drawn. */
  #redraw: 'none' | 'wanted' | 'signalled' = 'signalled';
  #started = false;
  #depth = 0;

  /** True between `start` and `rest`. */
  get started(): boolean {
    return this.#started;
  }

  /** True during any call into the View. */
  get inCall(): boolean {
    return this.#depth > 0;
  }

  on(name: Name, listener: Listener): () => void {
    check(Object.hasOwn(this.named, name), 'name', 'that of a signal');
    checkFunction(listener, 'listener');
    const signal = this.named[name];
    const entry = { listener, running: false };
    signal.entries = [...signal.entries, entry];
    if (name === 'redraw' && this.#redraw === 'signalled') (listener as () => void)();
    return () => {
      signal.entries = signal.entries.filter((other) => other !== entry);
    };
  }

  /** Signals `start` or `rest`, if that is news. */
  setStarted(started: boolean): void {
    if (started === this.#started) return;
    this.#started = started;
    this.named[started ? 'start' : 'rest'].emit();
  }

  requestFrame(): void {
    if (this.#redraw === 'none') this.#redraw = 'wanted';
    if (!this.#depth) this.#flush();
  }

  /** The frame that was asked for is being drawn. */
  grantFrame(): void {
    this.#redraw = 'none';
  }

  /** Begins a call into the View, which `leave` ends. */
  enter(): void {
    this.#depth++;
  }

  leave(): void {
    this.#depth--;
    if (!this.#depth) this.#flush();
  }

  dispose(): void {
    this.#redraw = 'none';
    this.named.dispose.emit();
    for (const signal of Object.values(this.named)) signal.entries = [];
    this.#flush();
  }

  #flush(): void {
    if (this.#redraw === 'wanted') {
      this.#redraw = 'signalled';
      this.named.redraw.emit();
    }
    if (this.#errors.length) throw this.#errors.splice(0)[0];
  }
}
