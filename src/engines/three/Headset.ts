import {
  MathUtils,
  Matrix4,
  Quaternion,
  Vector3,
  type Object3D,
  type OrthographicCamera,
  type PerspectiveCamera,
} from 'three';

type AnyCamera = PerspectiveCamera | OrthographicCamera;

/** In milliseconds. Where three.js gives no sign that a session has ended, it has once no frame is drawn for this long. */
const LONGEST_PAUSE = 250;
/** What a session overwrites, besides the lens. */
const PLACE = ['position', 'quaternion', 'scale', 'matrix'] as const;

const agree = (a: number, b: number): boolean => Math.abs(a - b) < 1e-12 * Math.abs(a);
const isFloat32 = (value: number): boolean => agree(value, Math.fround(value));

/**
 * Whether a projection was written by three.js's WebXR manager, which then works `fov` out from it and resets `zoom`.
 * It is one eye's, in single precision, or spans both eyes, and then has neither the camera's aspect nor its planes.
 */
function hasHeadsetLens(camera: AnyCamera): boolean {
  const m = camera.projectionMatrix.elements;
  if (!('fov' in camera)) return m[11] === -1;
  if (camera.zoom !== 1 || camera.fov !== MathUtils.RAD2DEG * 2 * Math.atan(1 / m[5])) return false;
  // For the camera's own planes this is 1 or 2, by the depth range of clip space.
  const depthRange = m[14] * (1 / camera.far - 1 / camera.near);
  const spansBothEyes = !agree(m[5], m[0] * camera.aspect) && !agree(depthRange, Math.round(depthRange));
  return spansBothEyes || (isFloat32(m[0]) && isFloat32(m[14]));
}

type Place = Pick<Object3D, (typeof PLACE)[number]>;

const createPlace = (): Place => ({
  position: new Vector3(NaN),
  quaternion: new Quaternion(),
  scale: new Vector3(),
  matrix: new Matrix4(),
});

function copyPlace(out: Place, { position, quaternion, scale, matrix }: Place): void {
  out.position.copy(position);
  out.quaternion.copy(quaternion);
  out.scale.copy(scale);
  out.matrix.copy(matrix);
}

/**
 * Notices a WebXR session from the camera alone. In each render of a session, three.js writes the head's place and
 * lens to the camera, and it leaves the place there at the end. This puts back what the camera had before.
 */
export class Headset {
  readonly #camera: AnyCamera;
  readonly #onChange: (presenting: boolean) => void;
  readonly #desktop = createPlace();
  readonly #head = createPlace();
  readonly #lastProjection = new Matrix4();
  #desktopFov = NaN;
  #desktopZoom = 1;
  #headFov: number | undefined;
  #drewLately = false;
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(camera: AnyCamera, onChange: (presenting: boolean) => void) {
    this.#camera = camera;
    this.#onChange = onChange;
    this.#noteDesktopLens();
    this.#noteProjection(hasHeadsetLens(camera));
  }

  /** Whether a session has the camera. */
  get presenting(): boolean {
    return this.#timer !== undefined;
  }

  /** Takes the camera's place as the one to come back to. */
  noteDesktopPlace(): void {
    copyPlace(this.#desktop, this.#camera);
  }

  /** Looks for the start or the end of a session. Call it before the camera is read, and as it is rendered. */
  look(): void {
    const camera = this.#camera as PerspectiveCamera;
    if (!camera.projectionMatrix.equals(this.#lastProjection)) {
      const fromHeadset = hasHeadsetLens(camera);
      this.#noteProjection(fromHeadset);
      // An app's resize handler remakes the projection in mid-session too, but from the head's field of view.
      if (fromHeadset) this.#noteDraw();
      else if (!this.presenting) this.#noteDesktopLens();
      else if (camera.fov !== this.#headFov) this.#end();
    }
    if (this.presenting) copyPlace(this.#head, camera);
  }

  release(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #noteDesktopLens(): void {
    this.#desktopFov = (this.#camera as PerspectiveCamera).fov;
    this.#desktopZoom = this.#camera.zoom;
  }

  #noteProjection(fromHeadset: boolean): void {
    const projection = this.#camera.projectionMatrix;
    // A headset writes the same numbers each time. A mark too small to draw makes its next write show as a change.
    if (fromHeadset) projection.elements[3] = Number.MIN_VALUE;
    this.#lastProjection.copy(projection);
  }

  #noteDraw(): void {
    this.#headFov = (this.#camera as PerspectiveCamera).fov;
    this.#drewLately = true;
    if (this.presenting) return;
    this.#timer = setInterval(() => {
      this.look();
      if (this.presenting && !this.#drewLately) this.#end();
      this.#drewLately = false;
    }, LONGEST_PAUSE);
    this.#onChange(true);
  }

  /** Whatever is no longer the head's was set by the app as the session ended, and stays. */
  #end(): void {
    const camera = this.#camera;
    this.release();
    for (const part of PLACE) {
      if (camera[part].equals(this.#head[part] as never)) camera[part].copy(this.#desktop[part] as never);
    }
    if ('fov' in camera && camera.fov === this.#headFov) {
      camera.fov = this.#desktopFov;
      camera.zoom = this.#desktopZoom;
    }
    camera.updateProjectionMatrix();
    this.#onChange(false);
  }
}
