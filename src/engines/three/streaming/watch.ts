import type { Object3D } from 'three';
import type { Emitter, Streamed } from './types.js';

/** After each of these, a frame is due. */
const TILE_EVENTS = ['needs-update', 'needs-render', 'tile-visibility-change', 'load-error'];

/** What is known of the events of one tileset or splat. */
class Watch {
  revision = 0;
  readonly listeners = new Set<() => void>();
  /** Whether something has arrived since the tileset was last updated. */
  #hasArrivals = false;
  readonly #object: Streamed;

  constructor(object: Streamed) {
    this.#object = object;
  }

  connect(method: keyof Emitter): void {
    const tiles = this.#object.tilesRenderer;
    if (!tiles) return (this.#object as Emitter)[method]('initialized', this.#onChange);
    for (const type of TILE_EVENTS) tiles[method](type, this.#onChange);
    tiles[method]('needs-update', this.#onArrival);
    tiles[method]('update-after', this.#onUpdated);
  }

  readonly #onChange = (): void => {
    this.revision++;
    for (const listener of this.listeners) listener();
  };

  readonly #onArrival = (): void => {
    this.#hasArrivals = true;
  };

  /** There is no event when a tile that is out of view joins the surface, or when more of the hierarchy is known. */
  readonly #onUpdated = (): void => {
    if (!this.#hasArrivals && !this.#object.tilesRenderer!.stats.tilesProcessed) return;
    this.#hasArrivals = false;
    this.#onChange();
  };
}

const watches = new WeakMap<Object3D, Watch>();

/** Starts or stops calling `listener` when more of a tileset or a splat arrives. */
export function listen(object: Streamed, listener: () => void, on: boolean): void {
  const watch = watches.get(object) ?? new Watch(object);
  if (on) watch.listeners.add(listener);
  else watch.listeners.delete(listener);
  const isHeard = watch.listeners.size > 0;
  watch.connect(isHeard ? 'addEventListener' : 'removeEventListener');
  if (isHeard) watches.set(object, watch);
  else watches.delete(object);
  // Something may have arrived while this module was on its way.
  if (on) listener();
}

/** A value that changes when what a tileset or a paged splat draws does, if that is known here. */
export function contentsOf(object: Streamed): unknown {
  // The count of a paged splat changes as the camera moves, but its first page already spans the whole.
  if (object.paged) return object.paged.numSplats > 0;
  return object.tilesRenderer && watches.get(object)?.revision;
}
