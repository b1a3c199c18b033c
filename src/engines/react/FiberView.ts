import { EventDispatcher, Vector3, type Camera, type Object3D } from 'three';
import { centerOf, dolly } from '../../math/pose.js';
import { comesFromDevice, type ViewEvent } from '../../model/events.js';
import type { Vec3 } from '../../model/types.js';
import type { Constraint, View } from '../../view/View.js';
import { ViewOnEngine } from '../EngineView.js';
import { threeEngine } from '../three/engine.js';
import type { ThreeViewOptions } from '../three/index.js';
import { FiberCamera } from './FiberCamera.js';

type EventName = 'start' | 'change' | 'end';
type Dispatcher = EventDispatcher<Record<EventName, object>>;
type Listener = Parameters<Dispatcher['addEventListener']>[1];

const center: Vec3 = [0, 0, 0];

/** A View that can stand in Fiber's `controls` slot, where helpers such as drei's expect three.js's OrbitControls. */
export class FiberView extends ViewOnEngine<Camera, Object3D> {
  /** A gizmo tilts `camera.up` as it works, and puts it back only for controls that have this property. */
  readonly minPolarAngle = 0;

  readonly #events: Dispatcher = new EventDispatcher();
  readonly #changeListeners = new Set<Listener>();
  readonly #target: Vector3;
  readonly #shared: { port: FiberCamera };
  #maxDistance = Infinity;
  #userInControl = false;

  readonly hasEventListener: Dispatcher['hasEventListener'] = this.#events.hasEventListener.bind(this.#events);
  readonly dispatchEvent: Dispatcher['dispatchEvent'] = this.#events.dispatchEvent.bind(this.#events);

  constructor(camera: Camera, { renderer, ...options }: ThreeViewOptions) {
    const target = new Vector3();
    const shared = {} as { port: FiberCamera };
    const portOf = (next: Camera): FiberCamera => {
      shared.port = new FiberCamera(next, target);
      return shared.port;
    };
    super({ ...threeEngine({ renderer }), portOf }, camera, null, options);
    this.#target = target;
    this.#shared = shared;
    this.on('change', () => this.dispatchEvent({ type: 'change' }));
    this.on('rest', () => this.#setUserInControl(false));
    this.on('beforeFrame', () => {
      this.endRender();
      shared.port.beginFrame();
    });
    this.on('frame', () => {
      shared.port.isListenedTo = this.#changeListeners.size > 0;
      shared.port.endFrame();
    });
  }

  /** The center. Changing it turns the camera there from where it is. */
  get target(): Vector3 {
    return this.#target;
  }
  set target(target: Vector3) {
    this.#target.copy(target);
  }

  /** The greatest distance from a perspective camera to the center. */
  get maxDistance(): number {
    return this.#maxDistance;
  }
  set maxDistance(distance: number) {
    this.#maxDistance = distance;
    if (!this.constraints.includes(this.#keepNear)) this.constraints.push(this.#keepNear);
    this.requestFrame();
  }

  /** Takes in the app's writes now. A camera that has been moved is turned to `target`. */
  update(): void {
    this.#shared.port.aimAtTarget();
    this.refresh();
  }

  addEventListener(type: EventName, listener: Listener): void {
    if (type === 'change') this.#changeListeners.add(listener);
    this.#shared.port.isListenedTo = this.#changeListeners.size > 0;
    this.#events.addEventListener(type, listener);
  }

  removeEventListener(type: EventName, listener: Listener): void {
    if (type === 'change') this.#changeListeners.delete(listener);
    this.#events.removeEventListener(type, listener);
  }

  /** Fiber has drawn its frame. */
  endRender(): void {
    if (this.#shared.port.endRender()) this.requestFrame();
  }

  override push(event: ViewEvent): boolean {
    const used = super.push(event);
    if (used && comesFromDevice(event)) this.#setUserInControl(true);
    return used;
  }

  override setPose(...move: Parameters<View['setPose']>): Promise<boolean> {
    this.#shared.port.discardOverlay();
    return super.setPose(...move);
  }

  override home(...move: Parameters<View['home']>): Promise<boolean> {
    this.#shared.port.discardOverlay();
    return super.home(...move);
  }

  /** Helpers give up their own moves on `start`, so it tells only of the user's gestures, as OrbitControls' does. */
  #setUserInControl(inControl: boolean): void {
    if (inControl === this.#userInControl) return;
    this.#userInControl = inControl;
    this.dispatchEvent({ type: inControl ? 'start' : 'end' });
  }

  readonly #keepNear: Constraint = (pose) => {
    const factor = this.#maxDistance / pose.distance;
    const orbits = this.cameraManipulator?.active.turnsAbout === 'center' && !this.lens.orthographic;
    if (orbits && factor > 0 && factor < 1) dolly(pose, centerOf(center, pose), factor);
  };
}
