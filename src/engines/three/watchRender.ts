import { Object3D } from 'three';

/**
 * Hears that a render has begun. Every three.js renderer first calls `updateMatrixWorld` down the scene, hidden objects
 * included, and only then reads the camera. An object's `onBeforeRender` comes after culling.
 */
class RenderWatcher extends Object3D {
  readonly #listener: (() => void) | undefined;

  /** A clone is made with no listener, and does nothing. */
  constructor(listener?: () => void) {
    super();
    this.#listener = listener;
    // Exporters leave out what is hidden.
    this.visible = false;
  }

  override updateMatrixWorld(): void {
    this.#listener?.();
  }
}

/** Calls `listener` as each render of `host` begins, through a hidden child. Returns the function that removes it. */
export function watchRender(host: Object3D, listener: () => void): () => void {
  const watcher = new RenderWatcher(listener);
  host.add(watcher);
  return () => {
    watcher.removeFromParent();
  };
}
