import type { Camera, Object3D } from 'three';
import type { SceneData } from '../../../model/scene.js';
import type { CameraManipulator, CameraPort } from '../../../view/View.js';
import { ViewOnEngine } from '../../EngineView.js';
import { threeEngine } from '../engine.js';
import type { ThreeViewOptions } from '../index.js';
import type { OrbitPreset } from './OrbitPreset.js';

/** What OrbitControls takes besides three.js's arguments. */
export interface OrbitControlsOptions extends Pick<ThreeViewOptions, 'filter' | 'renderer'> {
  /** With a scene, zooming and panning hold the surface under the pointer, and `view.home()` frames it. */
  scene?: Object3D | SceneData | null;
}

/** The View behind OrbitControls. It starts with their preset, and tells them what its signals do not. */
export class ControlsView extends ViewOnEngine<Camera, Object3D> {
  /** Called for every request, whereas `redraw` comes only once until a frame is drawn, which may be never. */
  onRequest: (() => void) | undefined;
  onHandover: (() => void) | undefined;

  readonly #preset: OrbitPreset;

  constructor(preset: OrbitPreset, options: OrbitControlsOptions) {
    const { object } = preset.settings;
    const engine = { ...threeEngine(options), portOf: (camera: Camera) => preset.connect(camera) };
    super(engine, object, null, { scene: options.scene, coordinateFrame: preset.axis.frame });
    this.#preset = preset;
    this.now = () => performance.now();
  }

  /** Whether the preset has the camera. */
  get orbiting(): boolean {
    return this.cameraManipulator === this.#preset;
  }

  override requestFrame(): void {
    super.requestFrame();
    this.onRequest?.();
  }

  override setCameraManipulator(manipulator: CameraManipulator | null, resetPosition?: boolean): void {
    super.setCameraManipulator(manipulator, resetPosition);
    this.onHandover?.();
  }

  override setCamera(camera: Camera | CameraPort, keepPose = true): void {
    // An orthographic camera stays as far from the target as it is found, so it must be found in the right place.
    if (keepPose) (camera as Partial<Camera> | null)?.position?.copy(this.#preset.port.camera.position);
    super.setCamera(camera, keepPose);
  }
}
