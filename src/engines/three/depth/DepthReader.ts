import {
  DepthTexture,
  FloatType,
  Mesh,
  MeshBasicMaterial,
  NearestFilter,
  OrthographicCamera,
  PlaneGeometry,
  Vector3,
  WebGLRenderTarget,
  PerspectiveCamera,
  type Object3D,
} from 'three';
import type { DepthInput } from '../../../model/events.js';
import type { Vec3 } from '../../../model/types.js';
import { decodeDepth } from './encodings.js';
import { prepareScene } from './prepareScene.js';
import { borrow, encodingOf, type EitherRenderer } from './Renderer.js';

type AnyCamera = PerspectiveCamera | OrthographicCamera;

/** A place in a picture (-1..1, y up), and the picture's size in CSS pixels. */
export interface Spot {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export type Answer = Omit<DepthInput, 'type' | 'time'>;

/** In device pixels, to each side of the pointer: what is drawn. A point is dropped whole if its middle lies outside. */
const DRAWN = 32;
/** Likewise, what is read. A surface this near the pointer is taken as if it were under it. */
const READ = 7;
const SIZE = 2 * DRAWN + 1;
const ROWS = 2 * READ + 1;
/** WebGPU pads rows to 256 bytes, which these pixels of four floats fill exactly. */
const COLUMNS = 16;
const WHOLE_PICTURE = { fullWidth: 1, fullHeight: 1, offsetX: 0, offsetY: 0, width: 1, height: 1 };

/** Makes a camera show only the window round a spot, at the same scale. */
function narrow(camera: AnyCamera, { x, y, width, height }: Spot, pixelRatio: number): void {
  const whole = camera.view?.enabled ? camera.view : WHOLE_PICTURE;
  const shareAcross = SIZE / (width * pixelRatio);
  const shareDown = SIZE / (height * pixelRatio);
  // `setViewOffset` would overwrite the aspect.
  camera.view = {
    ...whole,
    enabled: true,
    offsetX: whole.offsetX + (whole.width * (1 + x - shareAcross)) / 2,
    offsetY: whole.offsetY + (whole.height * (1 - y - shareDown)) / 2,
    width: whole.width * shareAcross,
    height: whole.height * shareDown,
  };
  camera.updateProjectionMatrix();
}

/** Older versions of WebGLRenderer leave this bound after an asynchronous read, which makes any other read fail. */
function unbindPackBuffer(renderer: EitherRenderer): void {
  const gl = renderer.capabilities && renderer.getContext();
  gl?.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
}

/** Reads the depth of a scene at a screen position, by drawing a small window of it with its own materials. */
export class DepthReader {
  readonly #renderer: EitherRenderer;
  readonly #scene: Object3D;
  readonly #window = new WebGLRenderTarget(SIZE, SIZE, { depthTexture: new DepthTexture(SIZE, SIZE, FloatType) });
  /** Only colour can be read back, so the depths are copied into this. */
  readonly #copy = new WebGLRenderTarget(SIZE, SIZE, {
    type: FloatType,
    minFilter: NearestFilter,
    magFilter: NearestFilter,
  });
  // A stock material serves both renderers, where a shader would be for one.
  readonly #quad = new Mesh(
    new PlaneGeometry(2, 2),
    new MeshBasicMaterial({ map: this.#window.depthTexture, depthTest: false, toneMapped: false }),
  );
  readonly #quadCamera = new OrthographicCamera(-1, 1, 1, -1, -1, 1);
  /** A renderer keeps state for each camera that it has met, so one stand-in serves all the reads for a camera. */
  readonly #standIns = new WeakMap<AnyCamera, AnyCamera>();

  constructor(renderer: EitherRenderer, scene: Object3D) {
    this.#renderer = renderer;
    this.#scene = scene;
    this.#quad.frustumCulled = false;
  }

  /** Waits for the GPU. Only WebGLRenderer can, and with the other this gives undefined. */
  readNow(camera: AnyCamera, spot: Spot): Answer | undefined {
    const renderer = this.#renderer;
    if (!renderer.readRenderTargetPixels) return undefined;
    const interpret = this.#draw(camera, spot);
    const pixels = new Float32Array(4 * COLUMNS * ROWS);
    renderer.readRenderTargetPixels(this.#copy, DRAWN - READ, DRAWN - READ, COLUMNS, ROWS, pixels);
    return interpret(pixels);
  }

  async read(camera: AnyCamera, spot: Spot): Promise<Answer> {
    const renderer = this.#renderer;
    const interpret = this.#draw(camera, spot);
    // WebGPURenderer makes an array of its own, and takes this parameter for something else.
    const out = renderer.capabilities && new Float32Array(4 * COLUMNS * ROWS);
    const reading = renderer.readRenderTargetPixelsAsync(this.#copy, DRAWN - READ, DRAWN - READ, COLUMNS, ROWS, out);
    unbindPackBuffer(renderer);
    const pixels = await reading;
    unbindPackBuffer(renderer);
    return interpret(pixels);
  }

  dispose(): void {
    for (const resource of [this.#window, this.#copy, this.#quad.geometry, this.#quad.material]) resource.dispose();
  }

  /** Draws the depths round a spot, and gives the function that makes an answer of them. */
  #draw(camera: AnyCamera, spot: Spot): (pixels: Float32Array) => Answer {
    const renderer = this.#renderer;
    const standIn = this.#standInFor(camera);
    narrow(standIn, spot, renderer.getPixelRatio());
    const target = renderer.getRenderTarget();
    const undo = [() => renderer.setRenderTarget(target)];
    try {
      borrow(undo, renderer, { autoClear: true, autoClearDepth: true });
      borrow(undo, renderer.shadowMap, { autoUpdate: false, needsUpdate: false });
      prepareScene(undo, this.#scene, camera);
      renderer.setRenderTarget(this.#window);
      renderer.render(this.#scene, standIn);
      borrow(undo, renderer, { clippingPlanes: [] });
      renderer.setRenderTarget(this.#copy);
      renderer.render(this.#quad, this.#quadCamera);
    } finally {
      for (const step of undo.reverse()) step();
    }
    const asDrawn = standIn.clone();
    return (pixels) => this.#interpret(pixels, asDrawn, spot);
  }

  #standInFor(camera: AnyCamera): AnyCamera {
    const standIn =
      this.#standIns.get(camera) ??
      ('isOrthographicCamera' in camera ? new OrthographicCamera() : new PerspectiveCamera());
    this.#standIns.set(camera, standIn);
    standIn.copy(camera as never, false);
    // It has no parent, so its own matrix must be the camera's in the world.
    standIn.matrix.copy(camera.matrixWorld);
    standIn.matrixAutoUpdate = false;
    return standIn;
  }

  #interpret(pixels: Float32Array, camera: AnyCamera, { x, y }: Spot): Answer {
    const encoding = encodingOf(this.#renderer);
    let depth = NaN;
    let leastOffset = READ + 0.5;
    // Which way up the rows run differs by renderer, and does not matter to a distance from the middle.
    for (let i = 0; i < COLUMNS * ROWS; i++) {
      const offset = Math.hypot((i % COLUMNS) - READ, Math.floor(i / COLUMNS) - READ);
      const found = offset < leastOffset ? decodeDepth(pixels[4 * i]!, encoding, camera) : NaN;
      if (Number.isNaN(found)) continue;
      depth = found;
      leastOffset = offset;
    }
    const point = new Vector3(0, 0, 0.5).applyMatrix4(camera.projectionMatrixInverse);
    const origin = new Vector3();
    if ('isOrthographicCamera' in camera) {
      // It may show what is behind its eye, so its lines of sight begin at the near plane.
      origin.copy(point).setZ(-camera.near);
      point.setZ(-depth);
    } else {
      point.multiplyScalar(-depth / point.z);
    }
    const inWorld = (vector: Vector3): Vec3 => vector.applyMatrix4(camera.matrixWorld).toArray();
    return { x, y, point: Number.isNaN(depth) ? null : inWorld(point), origin: inWorld(origin) };
  }
}
