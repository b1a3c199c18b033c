import type { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Engine, EngineView, EngineViewOptions } from '../EngineView.js';
import { BabylonCamera } from './BabylonCamera.js';
import type { SceneOptions } from './BabylonPart.js';
import { zSignOf } from './handedness.js';
import { nodeOf } from './nodeOf.js';
import { sceneDataOf } from './sceneDataOf.js';
import { ViewportView } from './ViewportView.js';

export { nodeOf } from './nodeOf.js';
export { sceneDataOf } from './sceneDataOf.js';
export type { SceneOptions } from './BabylonPart.js';
export type { EngineSceneData } from '../parts/createSceneData.js';
export type { Verdict } from '../parts/policy.js';

/** A View whose `setCamera` also takes a Babylon.js camera, and whose `setSceneData` a Scene or a Node. */
export type BabylonView = EngineView<TargetCamera, Scene | Node>;

/** How a Babylon.js View starts. Up is `camera.upVector`. */
export type BabylonViewOptions = EngineViewOptions<Scene | Node> & SceneOptions;

/**
 * A View that drives a Babylon.js camera by an element's input. With a null element, push the events yourself.
 * A View's world is right-handed, so in a left-handed scene its z is the scene's -z.
 */
export function createView(
  camera: TargetCamera,
  element: HTMLElement | null,
  options: BabylonViewOptions = {},
): BabylonView {
  // The engine outlives the first scene, so it must not keep `options`, which holds that.
  const { filter } = options;
  const engine: Engine<TargetCamera, Scene | Node> = {
    portOf: (given) => new BabylonCamera(given),
    upOf: (given) => [given.upVector.x, given.upVector.y, given.upVector.z * zSignOf(given.getScene())],
    sceneDataOf: (scene) => sceneDataOf(scene, { filter }),
    nodeOf,
  };
  return new ViewportView(engine, camera, element, options);
}

export type { EngineView, EngineViewOptions } from '../EngineView.js';
