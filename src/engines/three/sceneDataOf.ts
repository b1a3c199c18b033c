import type { Object3D } from 'three';
import { check } from '../../model/checks.js';
import type { SceneData, SceneNode } from '../../model/scene.js';
import { boundFromBox } from '../placement.js';
import { boxOf, freshMatrix, visitParts } from './parts.js';
import { Probe } from './Probe.js';
import { driven } from './ThreeCamera.js';

export function checkObject(object: Object3D): void {
  check(object?.isObject3D, 'object', 'an Object3D');
}

function camerasIn(object: Object3D): SceneNode[] {
  return object
    .getObjectsByProperty('isCamera', true)
    .filter((camera) => !driven.has(camera))
    .map((camera) => ({ name: camera.name, getMatrix: (out) => freshMatrix(camera).toArray(out) }));
}

/**
 * The bounds and surfaces of an object and its descendants, as they are at each query. Hidden objects, helpers and
 * sprites do not count. Rays hit both faces of meshes, and point clouds; masks are matched against `object.layers`.
 */
export function sceneDataOf(object: Object3D): SceneData & Required<Pick<SceneData, 'intersect' | 'getViewpoints'>> {
  checkObject(object);
  const probe = new Probe((visitor, mask) => visitParts(object, mask, visitor));
  return {
    getBound(out) {
      const { min, max } = boxOf(object);
      return boundFromBox(out, min.toArray(), max.toArray());
    },
    getViewpoints: () => camerasIn(object),
    intersect: (out, start, end, mask) => probe.cast(out, start, end, mask),
  };
}
