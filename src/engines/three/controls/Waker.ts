import type { OrbitSettings } from './OrbitSettings.js';
import type { Pacer } from './Pacer.js';

/** Runs the frames of a transition, or of another manipulator, for an app that has no loop and renders on `change`. */
export class Waker {
  readonly #controls: OrbitSettings;
  readonly #pacer: Pacer;
  #cancel: (() => void) | null = null;
  #appUpdated = false;
  #appKeepsTime = false;

  constructor(controls: OrbitSettings, pacer: Pacer) {
    this.#controls = controls;
    this.#pacer = pacer;
  }

  /** The app has called `update`, with an interval of its own or without. */
  noteUpdate(timed: boolean): void {
    this.#appUpdated = true;
    this.#appKeepsTime = timed;
  }

  wake(): void {
    const window = this.#controls.domElement?.ownerDocument?.defaultView ?? globalThis;
    if (this.#cancel || !window.requestAnimationFrame) return;
    const request = window.requestAnimationFrame(this.#onFrame);
    this.#cancel = () => window.cancelAnimationFrame(request);
  }

  stop(): void {
    this.#cancel?.();
    this.#cancel = null;
  }

  readonly #onFrame = (): void => {
    const hasLoop = this.#appUpdated;
    this.#cancel = null;
    this.#appUpdated = false;
    if (!this.#pacer.needsFrame) return;
    if (hasLoop) this.wake();
    // An app that keeps the time itself is only asked to draw, or some time would count twice.
    else if (this.#appKeepsTime) this.#controls.dispatchEvent({ type: 'change' });
    else this.#pacer.update();
  };
}
