import { attachInput } from '../dom/attachInput.js';
import type { InputOptions } from '../dom/host.js';
import { flatFrame } from '../math/coordinateFrame.js';
import type { SceneData, SceneNode } from '../model/scene.js';
import type { CoordinateFrame, Vec3 } from '../model/types.js';
import { glide } from '../rig/glide.js';
import type { World } from '../scene/World.js';
import { View, type CameraPort, type ViewOptions } from '../view/View.js';

/** How an engine's View starts. Unless they are given here, up and the pose are the camera's, and moves glide. */
export interface EngineViewOptions<Scene> extends Omit<ViewOptions, 'camera' | 'scene'>, InputOptions {
  /** What to frame and to pick. */
  scene?: Scene | SceneData | null;
}

/** What a View needs to know of an engine, to take its own objects. */
export interface Engine<Camera, Scene> {
  portOf(camera: Camera): CameraPort;
  upOf(camera: Camera): Vec3;
  sceneDataOf(scene: Scene): SceneData;
  nodeOf(object: never): SceneNode;
}

function asSceneData<Scene>(engine: Engine<never, Scene>, scene: Scene | SceneData | null): SceneData | null {
  return scene === null || 'getBound' in Object(scene)
    ? (scene as SceneData | null)
    : engine.sceneDataOf(scene as Scene);
}

/** The frame of a View that was given none: a tileset's, near the surface of its planet, and else flat. */
export function defaultFrame(world: World, up: Vec3): CoordinateFrame {
  const flat = flatFrame(up);
  return (out, position) => world.node?.tilesets?.[0]?.getFrame(out, position) ?? flat(out, position);
}

/** A View whose setters also take an engine's own objects. */
export interface EngineView<Camera, Scene> extends View {
  /** Swaps the camera, and gives the old one back its planes. The pose stays, unless `keepPose` is false. */
  setCamera(camera: Camera | CameraPort, keepPose?: boolean): void;
  /** Changes the scene, then goes home unless told not to. */
  setSceneData(scene: Scene | SceneData | null, resetPosition?: boolean): void;
}

/** What `createView` makes. Users see only the interface, so that any `View` ref or variable can hold one. */
export class ViewOnEngine<Camera, Scene> extends View implements EngineView<Camera, Scene> {
  override readonly engine: Engine<Camera, Scene>;

  constructor(
    engine: Engine<Camera, Scene>,
    camera: Camera,
    element: HTMLElement | null,
    options: EngineViewOptions<Scene>,
  ) {
    const port = engine.portOf(camera);
    const { coordinateFrame, pose, transition = glide(), scene = null, ...input } = options;
    super({ camera: port, scene: asSceneData(engine, scene), coordinateFrame, pose, transition });
    this.engine = engine;
    try {
      this.world.coordinateFrame = coordinateFrame ?? defaultFrame(this.world, engine.upOf(camera));
      if (element !== null) attachInput(this, element, input);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  override setCamera(camera: Camera | CameraPort, keepPose?: boolean): void {
    const port = 'readLens' in Object(camera) ? (camera as CameraPort) : this.engine.portOf(camera as Camera);
    super.setCamera(port, keepPose);
  }

  override setSceneData(scene: Scene | SceneData | null, resetPosition?: boolean): void {
    super.setSceneData(asSceneData(this.engine, scene), resetPosition);
  }
}
