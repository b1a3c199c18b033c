import { attachInput, type InputOptions } from '../dom/attachInput.js';
import { flatFrame } from '../math/coordinateFrame.js';
import type { SceneData } from '../model/scene.js';
import type { Pose, Vec3 } from '../model/types.js';
import type { CameraPort } from '../rig/CameraLink.js';
import { glide } from '../rig/glide.js';
import { View, type ViewOptions } from '../view/View.js';

/** How an engine's View starts. Unless they are given here, up and the pose are the camera's, and moves glide. */
export interface EngineViewOptions<Scene> extends Omit<ViewOptions, 'camera' | 'scene'>, InputOptions {
  /** What to frame and to pick. */
  scene?: Scene | SceneData | null;
}

/** A View whose setters also take an engine's own objects. */
export interface EngineView<Camera, Scene> extends View {
  /** Swaps the camera, and gives the old one back its planes. The size of things at the center stays. */
  setCamera(camera: Camera | CameraPort): void;
  /** Changes the scene, then goes home unless told not to. */
  setSceneData(scene: Scene | SceneData | null, resetPosition?: boolean): void;
}

/** A port that can also say where a View should start, and hand its camera back. */
export interface EnginePort extends CameraPort {
  readUp(): Vec3;
  readPose(scene: SceneData | null): Pose;
  release(): void;
}

/** `createView`, for the engine that `Port` and `sceneDataOf` know. */
export function createEngineView<Camera, Scene>(
  Port: new (camera: Camera) => EnginePort,
  sceneDataOf: (scene: Scene) => SceneData,
  camera: Camera,
  element: HTMLElement | null,
  options: EngineViewOptions<Scene>,
): EngineView<Camera, Scene> {
  const asSceneData = (scene: Scene | SceneData | null): SceneData | null =>
    scene === null || 'getBound' in Object(scene) ? (scene as SceneData | null) : sceneDataOf(scene as Scene);
  let port: EnginePort | null = new Port(camera);
  const scene = asSceneData(options.scene ?? null);
  const { coordinateFrame = flatFrame(port.readUp()), pose = port.readPose(scene), transition = glide() } = options;

  const view: EngineView<Camera, Scene> = new View({ camera: port, scene, coordinateFrame, pose, transition });
  view.setCamera = (next) => {
    const nextPort = 'readLens' in Object(next) ? null : new Port(next as Camera);
    port?.release();
    port = nextPort;
    View.prototype.setCamera.call(view, port ?? (next as CameraPort));
  };
  view.setSceneData = (next, reset) => View.prototype.setSceneData.call(view, asSceneData(next), reset);
  view.on('dispose', () => port?.release());
  if (element !== null) attachInput(view, element, options);
  return view;
}
