import type { Camera, Object3D, PerspectiveCamera } from 'three';
import { check, checkFunction } from '../../model/checks.js';
import type { SceneNode } from '../../model/scene.js';
import { createSceneData, type EngineSceneData } from '../parts/createSceneData.js';
import type { SceneReader } from '../parts/Inventory.js';
import { isPosed, versionOf } from './bodies.js';
import { freshMatrix } from './freshMatrix.js';
import { listenToStream, partOf } from './StreamPart.js';
import { driven } from './ThreeCamera.js';
import type { SceneOptions } from './ThreePart.js';

export type { SceneOptions };

export function checkObject(object: Object3D): void {
  check(object?.isObject3D, 'object', 'an Object3D');
}

/** In radians, if the object is a perspective camera. */
export function fovOf(object: Object3D): number | undefined {
  const degrees = (object as Partial<PerspectiveCamera>).getEffectiveFOV?.();
  return degrees && (degrees * Math.PI) / 180;
}

function camerasIn(object: Object3D): SceneNode[] {
  return object
    .getObjectsByProperty('isCamera', true)
    .filter((camera) => !driven.has(camera))
    .map((camera) => ({
      name: camera.name,
      getMatrix: (out) => freshMatrix(camera).toArray(out),
      getFov: () => fovOf(camera),
    }));
}

/**
 * The bounds and surfaces of an object and its descendants, as they are at each query. Skies, helpers, gizmos, dust
 * and what rides on the camera do not count. Masks are matched against `object.layers`.
 */
export function sceneDataOf(object: Object3D, { filter, renderer }: SceneOptions = {}): EngineSceneData {
  checkObject(object);
  if (filter) checkFunction(filter, 'filter');
  const options = { filter, renderer };
  const reader: SceneReader<Object3D> = {
    createPart: (child) => partOf(child, options),
    layersOf(camera) {
      driven.add(camera);
      return (camera as Partial<Camera>).layers?.mask ?? -1;
    },
    speedUp(listing) {
      import('./sieve.js').then((sieve) => sieve.addSieve(listing, { isPosed, versionOf }), Boolean);
    },
    listen(parent, listener, on) {
      const method = on ? 'addEventListener' : 'removeEventListener';
      parent[method]('childadded', listener);
      parent[method]('childremoved', listener);
      listenToStream(parent, listener, on);
    },
  };
  return createSceneData(object, reader, () => camerasIn(object));
}
