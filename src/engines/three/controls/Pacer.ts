import { Quaternion, Vector3 } from 'three';
import type { ControlsView } from './ControlsView.js';
import { PAUSE, TICK } from './Damping.js';
import { IDLE } from './bindings.js';
import type { OrbitPreset } from './OrbitPreset.js';

/** In scene units and in radians. Less than this is not yet worth a `change`, by three.js's measure. */
const LEAST_CHANGE = 1e-3;
/** In seconds. No display is faster, so a shorter interval comes from a clock that the app has just read elsewhere. */
const SHORTEST_INTERVAL = 1e-3;
/** In milliseconds. If many frames were closer together, the View would take their stamps for seconds. */
const SHORTEST_FRAME = 0.25;
/** In milliseconds. If a smaller stamp came again and again, the View would take it for an interval. */
const EARLIEST_STAMP = 100;

/** A framework's render loop. */
export interface Loop {
  /** In milliseconds, where the app steps the loop by its own clock. Null is for the page's. */
  time(): number | null;
  /** Asks for a frame. */
  wake(): void;
}

/** Runs the View's frames for the controls, after input and on `update`, and reports `change` as three.js does. */
export class Pacer {
  /** Called when the View needs a frame that the app cannot know of. */
  onNeed: (() => void) | undefined;

  readonly #view: ControlsView;
  readonly #preset: OrbitPreset;
  readonly #position = new Vector3();
  readonly #target = new Vector3();
  readonly #quaternion = new Quaternion();
  /** The frames' clock, and what `view.now` gave when it was last moved on. */
  #time: number;
  #timedAt: number;
  #loop: Loop | null = null;
  /** Whether this is within a call to the View, and within a `change` event. */
  #running = false;
  #reporting = false;
  /** Whether the View has asked for a frame since its last one. */
  #requested = false;
  #started = false;
  #viewChanged = false;
  #travelled = false;
  #wasEnabled = true;

  constructor(view: ControlsView, preset: OrbitPreset) {
    this.#view = view;
    this.#preset = preset;
    this.#timedAt = view.now!();
    this.#time = Math.max(this.#timedAt, EARLIEST_STAMP);
    view.onRequest = () => {
      this.#requested = true;
      if (!this.#running && this.needsFrame) this.onNeed?.();
    };
    view.on('beforeFrame', () => {
      this.#requested = false;
      this.#travelled = !!view.rig.travel;
    });
    view.on('change', () => {
      this.#viewChanged = true;
    });
    view.on('start', () => this.#setStarted(true));
    view.on('rest', () => this.#setStarted(false));
    view.on('frame', () => {
      if (this.#running) return;
      // The app has called `view.frame` itself.
      this.#time = view.time;
      this.skip();
      this.#report(LEAST_CHANGE);
    });
  }

  /** Whether the View has more to do than damping and auto-rotation, for which the app knows to call `update`. */
  get needsFrame(): boolean {
    const view = this.#view;
    const { jumped, damping } = this.#preset;
    if (!view.orbiting) return this.#requested;
    return jumped || damping.hasInput || !!view.rig.travel || (this.#started && !view.busy);
  }

  /** The present, on the frames' clock. */
  get now(): number {
    return this.#time + Math.max(0, (this.#view.now?.() ?? 0) - this.#timedAt);
  }

  /**
   * Takes the time from a loop alone, however often its helpers call `update`. Those were written for three-stdlib's
   * controls, so from now on the axis follows `camera.up` too.
   */
  joinLoop(loop: Loop): void {
    this.#loop = loop;
    this.onNeed = () => loop.wake();
    this.#view.now = () => loop.time() ?? performance.now();
    this.skip();
  }

  /** Leaves out the time since the last `update`. */
  skip(): void {
    this.#timedAt = this.#view.now?.() ?? 0;
  }

  /** Lets `seconds` pass or, without them, the time since the last call. Says whether the camera moved. */
  update(seconds?: number | null): boolean {
    const view = this.#view;
    if (this.#running || !view.now) return false;
    // No time passes for a listener that calls `update`, or it would be called again for as long as the camera moves.
    const now = this.#reporting ? this.#timedAt : view.now();
    const gap = Math.max(0, now - this.#timedAt) / 1000;
    const paused = gap > PAUSE && typeof this.#loop?.time() !== 'number';
    const measured = paused ? TICK : gap;
    const given = Number.isFinite(seconds) && !this.#loop ? seconds! : measured;
    this.#timedAt = now;
    this.#time = Math.max(this.#time + 1000 * (given < SHORTEST_INTERVAL ? measured : given), view.time);
    this.#readSettings();
    return this.#frame(this.#time - view.time < SHORTEST_FRAME ? view.time : this.#time, given);
  }

  /** Runs `push`, which gives the View input. The camera stays as the user saw it meanwhile. */
  give(push: () => void): void {
    this.#readSettings();
    const { port } = this.#preset;
    const { heldStill } = port;
    const running = this.#running;
    port.heldStill = this.#view.orbiting;
    this.#running = true;
    try {
      push();
    } finally {
      port.heldStill = heldStill;
      this.#running = running;
    }
    if (!running && this.needsFrame && !this.#preset.damping.hasInput) this.onNeed?.();
  }

  /** Moves the camera by the input that has been given, at once, so that an app needs no loop. */
  spend(): void {
    if (!this.#running) this.#frame(this.#view.time, TICK);
  }

  /** Takes in what the app may have set with no notice. */
  #readSettings(): void {
    const view = this.#view;
    const { settings, port, axis } = this.#preset;
    if (this.#loop) axis.set(settings.object.up);
    if (settings.object !== port.camera) view.setCamera(settings.object, false);
    if (this.#wasEnabled && !settings.enabled && !view.orbiting) view.push({ type: 'cancel', time: view.time });
    this.#wasEnabled = settings.enabled;
  }

  #frame(stamp: number, seconds: number): boolean {
    const { settings, damping } = this.#preset;
    const spins = settings.autoRotate && settings.state === IDLE;
    const direction = settings.reverseOrbit || settings.reverseHorizontalOrbit ? 1 : -1;
    const spin = spins ? (direction * 2 * Math.PI * settings.autoRotateSpeed * seconds) / 60 : 0;
    damping.spin = Number.isFinite(spin) ? spin : 0;
    // An app that draws on `change` stops at the first frame with none, so a short frame's smaller move must count.
    const ticks = (stamp - this.#view.time) / 1000 / TICK || 1;
    this.#running = true;
    try {
      this.#view.frame(stamp);
    } finally {
      this.#running = false;
    }
    if (this.needsFrame) this.onNeed?.();
    return this.#report(LEAST_CHANGE * Math.min(ticks, 1));
  }

  /** Dispatches `change` if the camera has moved by more than `least` since the last one, and says whether it did. */
  #report(least: number): boolean {
    const preset = this.#preset;
    const { settings } = preset;
    const { position, quaternion } = settings.object;
    const movedByView = this.#viewChanged && (preset.jumped || this.#travelled || !this.#view.orbiting);
    const changed =
      preset.zoomed ||
      movedByView ||
      !(position.distanceTo(this.#position) <= least) ||
      !(settings.target.distanceTo(this.#target) <= least) ||
      !(quaternion.angleTo(this.#quaternion) <= least);
    preset.zoomed = preset.jumped = this.#viewChanged = false;
    if (!changed) return false;
    this.#position.copy(position);
    this.#target.copy(settings.target);
    this.#quaternion.copy(quaternion);
    const reporting = this.#reporting;
    this.#reporting = true;
    try {
      settings.dispatchEvent({ type: 'change' });
    } finally {
      this.#reporting = reporting;
    }
    return true;
  }

  /** Another manipulator's input does not pass through the controls, so its `start` and `end` are the View's. */
  #setStarted(started: boolean): void {
    this.#started = started;
    if (!this.#view.orbiting) this.#preset.settings.dispatchEvent({ type: started ? 'start' : 'end' });
  }
}
