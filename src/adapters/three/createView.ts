import type { Camera, Object3D } from 'three';
import type { SceneData } from '../../core/scene.js';
import { glide } from '../../core/transition.js';
import { View, type CameraPort, type ViewOptions } from '../../core/View.js';
import { attachInput, type InputOptions } from '../../dom/attachInput.js';
import { flatFrame } from '../../math/coordinateFrame.js';
import { sceneDataOf } from './sceneDataOf.js';
import { ThreeCamera } from './ThreeCamera.js';

/** How a three.js View starts. Up is `camera.up`, the pose is the camera's and moves glide, unless given here. */
export interface ThreeViewOptions extends Omit<ViewOptions, 'camera' | 'scene'>, InputOptions {
  /** What to frame and to pick. */
  scene?: Object3D | SceneData | null;
}

/** A View whose setters also take three.js's own objects. */
export interface ThreeView extends View {
  /** Swaps the camera, and gives the old one back its planes. The size of things at the center stays. */
  setCamera(camera: Camera | CameraPort): void;
  /** Changes the scene, then goes home unless told not to. */
  setSceneData(scene: Object3D | SceneData | null, resetPosition?: boolean): void;
}

const asSceneData = (scene: Object3D | SceneData | null): SceneData | null =>
  !scene || (scene as SceneData).getBound ? (scene as SceneData | null) : sceneDataOf(scene as Object3D);

class AdaptedView extends View implements ThreeView {
  #port: ThreeCamera | null;

  constructor(camera: Camera, options: ThreeViewOptions) {
    const port = new ThreeCamera(camera);
    const scene = asSceneData(options.scene ?? null);
    const { coordinateFrame = flatFrame(camera.up.toArray()), pose = port.readPose(scene) } = options;
    const { transition = glide() } = options;
    super({ camera: port, scene, coordinateFrame, pose, transition });
    this.#port = port;
    this.on('dispose', () => this.#port?.release());
  }

  override setCamera(camera: Camera | CameraPort): void {
    const port = (camera as CameraPort)?.readLens ? null : new ThreeCamera(camera as Camera);
    this.#port?.release();
    this.#port = port;
    super.setCamera(port ?? (camera as CameraPort));
  }

  override setSceneData(scene: Object3D | SceneData | null, resetPosition?: boolean): void {
    super.setSceneData(asSceneData(scene), resetPosition);
  }
}

/** A View that drives a three.js camera by an element's input. With a null element, push the events yourself. */
export function createView(camera: Camera, element: HTMLElement | null, options: ThreeViewOptions = {}): ThreeView {
  const view = new AdaptedView(camera, options);
  if (element !== null) attachInput(view, element, options);
  return view;
}
