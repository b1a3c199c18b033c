import type { Camera, Object3D } from 'three';
import { ViewOnEngine, type EngineView, type EngineViewOptions } from '../EngineView.js';
import { threeEngine } from './engine.js';
import type { SceneOptions } from './ThreePart.js';

export { nodeOf } from './nodeOf.js';
export { sceneDataOf } from './sceneDataOf.js';
export type { SceneOptions } from './ThreePart.js';
export type { EngineSceneData } from '../parts/createSceneData.js';
export type { Verdict } from '../parts/policy.js';

/** A View whose `setCamera` also takes a three.js camera, and whose `setSceneData` an Object3D. */
export type ThreeView = EngineView<Camera, Object3D>;

/** How a three.js View starts. Up is `camera.up`. */
export type ThreeViewOptions = EngineViewOptions<Object3D> & SceneOptions;

/** A View that drives a three.js camera by an element's input. With a null element, push the events yourself. */
export function createView(camera: Camera, element: HTMLElement | null, options: ThreeViewOptions = {}): ThreeView {
  return new ViewOnEngine(threeEngine(options), camera, element, options);
}

export type { EngineView, EngineViewOptions } from '../EngineView.js';
