import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { check } from '../../model/checks.js';
import { createSceneData, type EngineSceneData } from '../parts/createSceneData.js';
import type { SceneReader } from '../parts/Inventory.js';
import { driven } from './BabylonCamera.js';
import { BabylonPart, isScene, type SceneOptions } from './BabylonPart.js';
import { nodeOf } from './nodeOf.js';

/**
 * The bounds and surfaces of a scene, or of a node and its descendants, as they are at each query. Skies, dust and
 * what rides on the camera do not count. Masks are matched against `layerMask`.
 */
export function sceneDataOf(root: Scene | Node, { filter }: SceneOptions = {}): EngineSceneData {
  check(typeof root?.getEngine === 'function', 'scene', 'a Babylon.js Scene or Node');
  check(!filter || typeof filter === 'function', 'filter', 'a function');
  const scene = isScene(root) ? root : root.getScene();
  const options = { filter };
  const reader: SceneReader<Scene | Node> = {
    createPart: (object) => new BabylonPart(object, options),
    layersOf(camera) {
      driven.add(camera);
      return (camera as Partial<Camera>).layerMask ?? -1;
    },
    listen(object, listener, on) {
      if (object !== root) return;
      for (const observable of [scene.onNewMeshAddedObservable, scene.onMeshRemovedObservable]) {
        if (on) observable.add(listener);
        else observable.removeCallback(listener);
      }
    },
  };
  return createSceneData(root, reader, () =>
    scene.cameras.filter((camera) => !driven.has(camera) && (isScene(root) || camera.isDescendantOf(root))).map(nodeOf),
  );
}
