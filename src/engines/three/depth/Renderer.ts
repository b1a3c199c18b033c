import type { Camera, Object3D } from 'three';
import type { Encoding } from './encodings.js';

/** A WebGLRenderer or a WebGPURenderer. Neither is imported, so an app pays only for its own. */
export interface DepthRenderer {
  autoClear: boolean;
  autoClearDepth: boolean;
  readonly xr: { readonly isPresenting: boolean };
  /** Sizes the window that is drawn round the pointer. */
  getPixelRatio(): number;
  /** The app's target, which is put back after each read. */
  getRenderTarget(): object | null;
  /** The two renderers' targets differ in type, and `never` admits both. */
  setRenderTarget(target: never): void;
  /** Draws the window round the pointer. */
  render(scene: Object3D, camera: Camera): unknown;
  /** Fetches the depths without waiting for the GPU. */
  readRenderTargetPixelsAsync(...parameters: never[]): Promise<unknown>;
}

/** What only one of the two has. */
export interface EitherRenderer extends DepthRenderer {
  setRenderTarget(target: object | null): void;
  readRenderTargetPixelsAsync(
    target: object,
    x: number,
    y: number,
    width: number,
    height: number,
    out?: Float32Array,
  ): Promise<Float32Array>;
  // WebGLRenderer:
  getContext(): WebGL2RenderingContext;
  readRenderTargetPixels?(target: object, x: number, y: number, width: number, height: number, out: Float32Array): void;
  readonly capabilities?: {
    reversedDepthBuffer?: boolean;
    reverseDepthBuffer?: boolean;
    logarithmicDepthBuffer: boolean;
  };
  readonly shadowMap: { autoUpdate?: boolean; needsUpdate?: boolean };
  clippingPlanes?: unknown[];
  // WebGPURenderer:
  readonly reversedDepthBuffer?: boolean;
  readonly logarithmicDepthBuffer?: boolean;
  hasInitialized?(): boolean;
}

export function encodingOf(renderer: EitherRenderer): Encoding {
  const { capabilities } = renderer;
  const { reversedDepthBuffer, logarithmicDepthBuffer } = capabilities ?? renderer;
  return {
    reversed: !!(reversedDepthBuffer ?? capabilities?.reverseDepthBuffer),
    logarithm: !logarithmicDepthBuffer ? 'none' : capabilities ? 'webgl' : 'webgpu',
  };
}

/** Gives some properties of an object other values, and adds the function that puts theirs back to `undo`. */
export function borrow<T extends object>(undo: (() => void)[], object: T, values: Partial<T>): void {
  for (const key of Object.keys(values) as (keyof T)[]) {
    if (!(key in object)) continue;
    const own = object[key];
    object[key] = values[key] as T[keyof T];
    undo.push(() => {
      object[key] = own;
    });
  }
}
