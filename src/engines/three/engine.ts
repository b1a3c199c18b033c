import type { Camera, Object3D } from 'three';
import type { Engine } from '../EngineView.js';
import { nodeOf } from './nodeOf.js';
import { sceneDataOf } from './sceneDataOf.js';
import { ThreeCamera } from './ThreeCamera.js';
import type { SceneOptions } from './ThreePart.js';

/** How a View takes three.js's own objects. */
export function threeEngine({ filter, renderer }: SceneOptions = {}): Engine<Camera, Object3D> {
  return {
    portOf: (camera) => new ThreeCamera(camera),
    upOf: (camera) => camera.up.toArray(),
    sceneDataOf: (scene) => sceneDataOf(scene, { filter, renderer }),
    nodeOf,
  };
}
