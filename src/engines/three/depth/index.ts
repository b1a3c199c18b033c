import type { Object3D, OrthographicCamera, PerspectiveCamera } from 'three';
import { check } from '../../../model/checks.js';
import type { ViewEvent } from '../../../model/events.js';
import { DepthAnchors } from '../../../view/DepthAnchors.js';
import { View } from '../../../view/View.js';
import { DepthReader, type Answer, type Spot } from './DepthReader.js';
import type { DepthRenderer, EitherRenderer } from './Renderer.js';

export type { DepthRenderer } from './Renderer.js';

type AnyCamera = PerspectiveCamera | OrthographicCamera;

/** In milliseconds: how long a pointer must hover in one place for the depth there to be fetched ahead of a press. */
const HOVER_PAUSE = 40;
/** A GPU that is this many reads behind is given no more. */
const MOST_IN_FLIGHT = 3;

/** Decides when to read the depth buffer, and pushes what it finds into the View. */
class DepthPicker {
  readonly #view: View;
  readonly #renderer: EitherRenderer;
  readonly #reader: DepthReader;
  readonly #anchors: DepthAnchors;
  readonly #stops: (() => void)[];
  #hoverTimer: ReturnType<typeof setTimeout> | undefined;
  /** The count of reads, and the number of the last one to be answered. An earlier one is of no use after that. */
  #asked = 0;
  #answered = 0;
  #inFlight = 0;
  #stopped = false;

  constructor(view: View, renderer: EitherRenderer, scene: Object3D) {
    this.#view = view;
    this.#renderer = renderer;
    this.#reader = new DepthReader(renderer, scene);
    this.#anchors = new DepthAnchors(view, (x, y, isKnown) => this.#onAim(x, y, isKnown));
    this.#stops = [view.on('input', (event) => this.#onInput(event)), view.on('dispose', this.stop)];
  }

  readonly stop = (): void => {
    if (this.#stopped) return;
    this.#stopped = true;
    clearTimeout(this.#hoverTimer);
    this.#anchors.dispose();
    for (const stop of this.#stops) stop();
    if (!this.#inFlight) this.#reader.dispose();
  };

  /** The View's camera, if the renderer can draw with it now. */
  get #camera(): AnyCamera | null {
    const camera = this.#view.world.camera as AnyCamera | null;
    const renderer = this.#renderer;
    return camera?.isCamera && !renderer.xr.isPresenting && renderer.hasInitialized?.() !== false ? camera : null;
  }

  #onInput(event: ViewEvent | null): void {
    if (event?.type !== 'pointer') return;
    clearTimeout(this.#hoverTimer);
    if (event.buttons || event.device === 'touch' || event.device === 'lock') return;
    const { x, y } = event;
    this.#hoverTimer = setTimeout(() => {
      if (!this.#view.busy && !this.#inFlight) void this.#readLater(x, y);
    }, HOVER_PAUSE);
  }

  /** A known answer is read again too, since a shader may have moved the surface with no notice. */
  #onAim(x: number, y: number, isKnown: boolean): void {
    const camera = this.#camera;
    if (!camera) return;
    clearTimeout(this.#hoverTimer);
    // To wait for the GPU shows as a hitch only if the picture is moving.
    const answer = isKnown || this.#view.busy ? undefined : this.#reader.readNow(camera, this.#spotAt(x, y));
    if (answer) {
      this.#asked++;
      this.#push(answer, this.#asked);
    } else if (this.#inFlight < MOST_IN_FLIGHT) {
      void this.#readLater(x, y);
    }
  }

  async #readLater(x: number, y: number): Promise<void> {
    const camera = this.#camera;
    if (!camera) return;
    this.#asked++;
    const read = this.#asked;
    this.#inFlight++;
    // A read fails when the context is lost. The scene's own rays then serve.
    const answer = await this.#reader.read(camera, this.#spotAt(x, y)).catch(() => undefined);
    this.#inFlight--;
    if (!this.#stopped && answer && read > this.#answered) this.#push(answer, read);
    else if (this.#stopped && !this.#inFlight) this.#reader.dispose();
  }

  #spotAt(x: number, y: number): Spot {
    return { x, y, width: this.#view.width, height: this.#view.height };
  }

  #push(answer: Answer, read: number): void {
    this.#answered = read;
    this.#view.push({ type: 'depth', time: this.#view.time, ...answer });
  }
}

/**
 * Has a View's gestures take hold of what the depth buffer shows under the pointer: displaced terrain, shader points, and
 * whatever else only the GPU knows. Where it shows nothing, the View's scene is asked. Returns the function that stops it.
 */
export function pickByDepth(view: View, renderer: DepthRenderer, scene: Object3D): () => void {
  check(view instanceof View && !view.pickAnchor, 'view', 'a View that does not pick by depth yet');
  check(typeof renderer?.readRenderTargetPixelsAsync === 'function', 'renderer', 'a WebGLRenderer or a WebGPURenderer');
  check(scene?.isObject3D, 'scene', 'an Object3D');
  return new DepthPicker(view, renderer as EitherRenderer, scene).stop;
}
