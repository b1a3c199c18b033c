import { Object3D } from 'three';

/**
 * Hears that a render has begun. Every three.js renderer first calls `updateMatrixWorld` down the scene, hidden objects
 * included, and only then reads the camera. An object's `onBeforeRender` comes after culling.
 */
class RenderWatcher extends Object3D {
  readonly #listener: () => void;
  #standIn: Object3D | undefined;

  constructor(listener: () => void) {
    super();
    this.#listener = listener;
    // Exporters leave out what is hidden.
    this.visible = false;
  }

  override updateMatrixWorld(): void {
    this.#listener();
  }

  /** Copies of the host pass one stand-in round, or an app that copies it on every frame would pile up children. */
  override clone(): this {
    this.#standIn ??= new Object3D().copy(this);
    return this.#standIn as this;
  }
}

/** Calls `listener` as each render of `host` begins, through a hidden child. Returns the function that removes it. */
export function watchRender(host: Object3D, listener: () => void): () => void {
  const watcher = new RenderWatcher(listener);
  // The watcher stays behind the app's own children, which keep the indices that they would have had.
  const stayLast = ({ child }: { child: Object3D }): void => {
    const index = host.children.indexOf(watcher);
    if (index >= 0 && !(child instanceof RenderWatcher)) host.children.push(...host.children.splice(index, 1));
  };
  host.add(watcher);
  host.addEventListener('childadded', stayLast);
  return () => {
    host.removeEventListener('childadded', stayLast);
    watcher.removeFromParent();
  };
}
