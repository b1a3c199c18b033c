import type { Camera, Object3D, WebGLRenderer } from 'three';
import { clonePose } from '../../math/pose.js';
import type { SceneData } from '../../model/scene.js';
import type { Transition } from '../../model/transition.js';
import type { CoordinateFrame, Pose } from '../../model/types.js';
import { glide } from '../../rig/glide.js';
import { homeAt } from '../../view/home.js';
import type { CameraManipulator, Clipping, Constraint } from '../../view/View.js';
import { defaultFrame } from '../EngineView.js';
import type { ThreeView } from '../three/index.js';
import { FiberView } from './FiberView.js';

/** A scene, or a ref to one. */
export type SceneProp = Object3D | SceneData | { readonly current: Object3D | null } | null;

/** What the component asks of its View. */
export interface Settings {
  camera: Camera;
  scene: SceneProp;
  manipulator: CameraManipulator | null;
  resetPosition: boolean;
  /** Whether the first picture is home, as it is where the app has named nothing to frame. */
  opensAtHome: boolean;
  enabled: boolean;
  constraints: readonly Constraint[];
  clipping: Clipping | null;
  transition: Transition | null | undefined;
  coordinateFrame: CoordinateFrame | undefined;
}

export function resolveScene(scene: SceneProp): Object3D | SceneData | null {
  return scene && 'current' in scene ? scene.current : scene;
}

/**
 * Keeps a View in step with props. Only what has changed is passed on, so that calls made through the ref hold.
 * React may stop and start it at any time, as strict mode and Suspense do, and the picture stays.
 */
export class Controller {
  view: FiberView | null = null;

  #settings!: Settings;
  #scene: Object3D | SceneData | null = null;
  #partingPose: Pose | undefined;
  #drawn = false;
  /** The manipulator whose home has been set to the first picture. */
  #pinned: CameraManipulator | null = null;

  start(settings: Settings, renderer: WebGLRenderer): void {
    this.#settings = settings;
    const { camera, coordinateFrame, transition, manipulator, resetPosition } = settings;
    const scene = resolveScene(settings.scene);
    const pose = this.#partingPose;
    const view = new FiberView(camera, { scene, coordinateFrame, transition, pose, renderer });
    this.view = view;
    view.enabled = settings.enabled;
    view.clipping = settings.clipping;
    view.constraints.push(...settings.constraints);
    view.setCameraManipulator(manipulator, resetPosition && (!pose || scene !== this.#scene));
    this.#scene = scene;
  }

  stop(): void {
    if (!this.view) return;
    this.#partingPose = clonePose(this.view.pose);
    this.view.dispose();
    this.view = null;
  }

  update(settings: Settings): void {
    const { view } = this;
    if (!view) return;
    const last = this.#settings;
    const { camera, enabled, transition, coordinateFrame, clipping, constraints, manipulator } = settings;
    this.#settings = settings;
    if (enabled !== last.enabled) view.enabled = enabled;
    if (transition !== last.transition) view.transition = transition === undefined ? glide() : transition;
    if (coordinateFrame && coordinateFrame !== last.coordinateFrame) view.setCoordinateFrame(coordinateFrame, false);
    if (clipping !== last.clipping) {
      view.clipping = clipping;
      view.requestFrame();
    }
    if (constraints.length !== last.constraints.length || constraints.some((one, i) => one !== last.constraints[i])) {
      const others = view.constraints.filter((constraint) => !last.constraints.includes(constraint));
      view.constraints.splice(0, Infinity, ...constraints, ...others);
      view.requestFrame();
    }
    if (this.#pinned && !settings.opensAtHome) {
      this.#pinned.autoComputeHomePosition = true;
      this.#pinned = null;
    }
    this.followScene();
    if (camera !== last.camera) this.#swapCamera(view);
    if (manipulator !== last.manipulator) view.setCameraManipulator(manipulator, false);
  }

  /** A ref is filled with no render of ours, as when a model comes out of Suspense. */
  followScene(): void {
    const scene = resolveScene(this.#settings.scene);
    if (scene === this.#scene || !this.view) return;
    this.#scene = scene;
    this.view.setSceneData(scene, this.#settings.resetPosition && !!scene);
  }

  /** Fiber may draw with a new default camera before React has rendered us with it. */
  frame(time: number, camera: Camera): void {
    if (!this.view) return;
    if (camera !== this.#settings.camera) this.update({ ...this.#settings, camera });
    this.followScene();
    const isFirst = !this.#drawn;
    this.#drawn = true;
    this.view.frame(time);
    if (isFirst && this.#settings.opensAtHome) this.#pinHome();
  }

  #pinHome(): void {
    const { manipulator } = this.#settings;
    if (!manipulator?.autoComputeHomePosition) return;
    const { eye, center, up } = homeAt(manipulator.pose);
    manipulator.setHomePosition(eye, center, up);
    this.#pinned = manipulator;
  }

  #swapCamera(view: ThreeView): void {
    const { camera, coordinateFrame, resetPosition } = this.#settings;
    if (this.#drawn) return view.setCamera(camera);
    // A camera that makes itself the default does so just after mounting. It is the one that the app starts from.
    view.setCamera(camera, resetPosition);
    view.setCoordinateFrame(coordinateFrame ?? defaultFrame(view.world, camera.up.toArray()), resetPosition);
  }
}
