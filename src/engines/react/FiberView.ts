import { EventDispatcher, type Camera, type Object3D } from 'three';
import { ViewOnEngine, type EngineViewOptions } from '../EngineView.js';
import { threeEngine } from '../three/engine.js';

type Dispatcher = EventDispatcher<Record<'start' | 'change' | 'end', object>>;

/** A View that can stand in Fiber's `controls` slot, where others expect the events of three.js's own controls. */
export class FiberView extends ViewOnEngine<Camera, Object3D> {
  readonly #events: Dispatcher = new EventDispatcher();
  readonly addEventListener: Dispatcher['addEventListener'] = this.#events.addEventListener.bind(this.#events);
  readonly removeEventListener: Dispatcher['removeEventListener'] = this.#events.removeEventListener.bind(this.#events);
  readonly hasEventListener: Dispatcher['hasEventListener'] = this.#events.hasEventListener.bind(this.#events);
  readonly dispatchEvent: Dispatcher['dispatchEvent'] = this.#events.dispatchEvent.bind(this.#events);

  constructor(camera: Camera, options: EngineViewOptions<Object3D>) {
    super(threeEngine(), camera, null, options);
    this.on('start', () => this.dispatchEvent({ type: 'start' }));
    this.on('change', () => this.dispatchEvent({ type: 'change' }));
    this.on('rest', () => this.dispatchEvent({ type: 'end' }));
  }
}
