import { check } from '../math/checks.js';

type Listener = (first: never, second: never) => void;

/** Named lists of listeners. One that throws does not keep the others from hearing. */
export class Signals<Name extends string> {
  // Lists are replaced, never changed, so listeners may come and go during a signal.
  #listeners = new Map<Name, readonly Listener[]>();
  #errors: unknown[] = [];

  on(name: Name, listener: Listener): () => void {
    check(typeof listener === 'function', 'listener', 'a function');
    const current = (): readonly Listener[] => this.#listeners.get(name) ?? [];
    this.#listeners.set(name, [...current(), listener]);
    return () =>
      void this.#listeners.set(
        name,
        current().filter((other) => other !== listener),
      );
  }

  emit(name: Name, first?: unknown, second?: unknown): void {
    const listeners = this.#listeners.get(name);
    if (!listeners) return;
    for (let i = 0; i < listeners.length; i++) {
      try {
        listeners[i]!(first as never, second as never);
      } catch (error) {
        this.#errors.push(error);
      }
    }
  }

  /** Throws the first error that a listener has thrown since the last call. */
  rethrow(): void {
    if (this.#errors.length) throw this.#errors.splice(0)[0];
  }

  clear(): void {
    this.#listeners.clear();
  }
}
