import { Z_AXIS } from '../math/algebra.js';
import { flatFrame } from '../math/coordinateFrame.js';
import { check } from '../model/checks.js';
import type { Bound, Observer, SceneChange, SceneData } from '../model/scene.js';
import type { CoordinateFrame } from '../model/types.js';
import { measure, measureSubject, type Prober } from './rays.js';

/** In radii of the subject. A floor counts towards a scene's size only this far. */
const WIDEST_FLOOR = 8;

/**
 * The one owner of a View's scene, shared with its manipulators and constraints. It measures the scene once for each
 * change. Rays are cast into it with `cast` and `pick`.
 */
export class World implements Prober, Observer {
  /** A ray cast with the World itself sees every object. */
  readonly intersectionMask: number = 0xffffffff;
  /** Which way is up. */
  coordinateFrame: CoordinateFrame = flatFrame(Z_AXIS);
  /** The engine's own camera object, if the View has one. */
  camera: object | null = null;

  readonly #wake: (() => void) | undefined;
  #node: SceneData | null = null;
  #bound: Bound | null = null;
  #subject: Bound | null = null;
  #measured = false;
  #revision = 0;
  #contentsRevision = 0;
  /** The greatest change since the last `poll`. */
  #unhandled: SceneChange | null = null;
  #stopObserving: (() => void) | undefined;
  #batching = false;
  /** Nothing moves during a batch, so a measurement that was made in it needs no repeat. */
  #measuredInBatch = false;

  /** With `wake`, it observes its scene, and calls `wake` when the contents change. */
  constructor(scene: SceneData | null = null, wake?: () => void) {
    this.#wake = wake;
    this.setScene(scene);
  }

  /** The scene. */
  get node(): SceneData | null {
    return this.#node;
  }

  /** The bound of all that is seen, or null if there is nothing. */
  get bound(): Bound | null {
    if (!this.#measured) this.#measure();
    return this.#bound;
  }

  /** The bound of what home and fit frame: the scene, without a vast floor. */
  get subject(): Bound | null {
    return this.bound && this.#subject;
  }

  /** The radius of the scene, however wide its floor, or 0 if there is nothing. Default lengths are shares of it. */
  get size(): number {
    const { bound } = this;
    return bound ? Math.min(bound.radius, WIDEST_FLOOR * this.#subject!.radius) : 0;
  }

  /** Counts the scene's changes. What was worked out from the scene holds for as long as this number does. */
  get revision(): number {
    return this.#revision;
  }

  /** As `revision`, for the changes in which objects have come or gone. */
  get contentsRevision(): number {
    return this.#contentsRevision;
  }

  /** Says that the scene has changed. New contents also ask for a frame. */
  changed(change: SceneChange): void {
    this.#measured = this.#measuredInBatch = false;
    this.#revision++;
    if (this.#unhandled !== 'contents') this.#unhandled = change;
    if (change === 'moved') return;
    this.#contentsRevision++;
    this.#wake?.();
  }

  /** Measures the scene afresh when it is next needed, in case it has changed with no notice. */
  remeasure(): void {
    if (!this.#measuredInBatch) this.#measured = false;
  }

  /** @internal */
  setScene(scene: SceneData | null): void {
    check(scene === null || typeof scene?.getBound === 'function', 'scene', 'a SceneData or null');
    this.#stopObserving?.();
    this.endBatch();
    this.#node = scene;
    this.#measured = false;
    this.#stopObserving = this.#wake && scene?.observe?.(this);
  }

  /** @internal Says how the scene has changed since the last call, if it has. */
  poll(): SceneChange | null {
    const scene = this.#node;
    // An empty scene costs nothing to measure, so even one that cannot report its first model is watched for it.
    if (scene?.poll) scene.poll();
    else if (scene && this.#measured && !this.#bound && measure(scene)) this.changed('contents');
    const change = this.#unhandled;
    this.#unhandled = null;
    return change;
  }

  /** @internal Promises that nothing moves until `endBatch`. False if a batch is already under way. */
  beginBatch(): boolean {
    if (this.#batching) return false;
    this.#batching = true;
    this.#node?.batch?.(this);
    return true;
  }

  /** @internal */
  endBatch(): void {
    if (!this.#batching) return;
    this.#batching = this.#measuredInBatch = false;
    this.#node?.batch?.(null);
  }

  #measure(): void {
    const scene = this.#node;
    const bound = measure(scene);
    this.#subject = bound && measureSubject(scene!, bound);
    this.#bound = bound;
    this.#measured = true;
    this.#measuredInBatch = this.#batching;
  }
}
