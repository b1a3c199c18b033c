import { copyLens, createLens } from '../math/lens.js';
import type { Lens } from '../model/types.js';
import type { View } from '../view/View.js';

/** An engine's camera, as a View sees it. */
export interface CameraPort {
  /** Writes the camera's projection. `out` arrives holding the last one, whose edges an orthographic camera keeps. */
  readLens(out: Lens): void;
  /** Takes `view.pose`, the fusion distance and `view.clipRange`. It is called on every frame. */
  write(view: View): void;
}

/** The depths of the near and far planes, from the eye. */
export interface ClipRange {
  near: number;
  far: number;
}

/** Chooses near and far planes for `view.pose`. False leaves the camera's own. */
export type Clipping = (out: ClipRange, view: View) => boolean;

/** A View's end of the camera: the viewport, the lens that is read from it, and the planes that are written to it. */
export class Optics {
  readonly lens: Lens = createLens(4 / 3);
  camera: CameraPort | null = null;
  width = 800;
  height = 600;
  clipRange: ClipRange | null = null;

  readonly #nextLens = createLens(1);
  readonly #range: ClipRange = { near: 0, far: 0 };
  #sized = false;

  /** The lens, unless it is only a guess. */
  get knownLens(): Lens | undefined {
    return this.camera || this.#sized ? this.lens : undefined;
  }

  resize(width: number, height: number): void {
    this.width = width;
    this.height = height;
    this.#sized = true;
    if (!this.camera) copyLens(this.lens, createLens(width / height));
  }

  read(): void {
    if (!this.camera) return;
    const next = copyLens(this.#nextLens, this.lens);
    this.camera.readLens(next);
    const width = next.right - next.left;
    const height = next.top - next.bottom;
    // A canvas of no size gives its camera an aspect of 0, Infinity or NaN.
    if (width > 0 && height > 0 && width + height < Infinity) copyLens(this.lens, next);
  }

  write(view: View, clipping: Clipping | null | undefined): void {
    const range = this.#range;
    const chosen = clipping?.(range, view) && range.near < range.far && range.far - range.near < Infinity;
    this.clipRange = chosen ? range : null;
    this.camera?.write(view);
  }
}
