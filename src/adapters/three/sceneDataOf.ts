import type { Object3D } from 'three';
import type { Bound, SceneData } from '../../core/scene.js';
import { check } from '../../math/checks.js';
import { boundFromBox } from '../placement.js';
import { boxOf } from './parts.js';
import { Probe } from './Probe.js';

export function checkObject(object: Object3D): void {
  check(object?.isObject3D, 'object', 'an Object3D');
}

export function measureObject(out: Bound, object: Object3D): boolean {
  const { min, max } = boxOf(object);
  return boundFromBox(out, min.toArray(), max.toArray());
}

/**
 * The bounds and surfaces of an object and its descendants, as they are at each query. Hidden objects, helpers and
 * sprites do not count. Rays hit both faces of meshes, and point clouds; masks are matched against `object.layers`.
 */
export function sceneDataOf(object: Object3D): Required<Omit<SceneData, 'sweep'>> {
  checkObject(object);
  const probe = new Probe();
  return {
    getBound: (out) => measureObject(out, object),
    intersect: (out, start, end, mask) => probe.cast(out, object, start, end, mask),
  };
}
