import type { Object3D } from 'three';
import type { SceneNode } from '../../model/scene.js';
import { sphereOf } from '../parts/sphereOf.js';
import { freshMatrix } from './freshMatrix.js';
import { checkObject, fovOf } from './sceneDataOf.js';
import { partOf } from './StreamPart.js';
import { watchRender } from './watchRender.js';

/** An object for NodeTracker to follow, or for CameraViewSwitch to look through. */
export function nodeOf(object: Object3D): Required<SceneNode> {
  checkObject(object);
  return {
    get name() {
      return object.name;
    },
    getMatrix: (out) => freshMatrix(object).toArray(out),
    getSphere() {
      const fromWorld = freshMatrix(object).clone().invert().elements;
      return sphereOf(object, (child) => partOf(child, {}), fromWorld);
    },
    getFov: () => fovOf(object),
    watch: (listener) => watchRender(object, listener),
  };
}
