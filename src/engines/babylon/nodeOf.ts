import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Node } from '@babylonjs/core/node.js';
import { check } from '../../model/checks.js';
import type { SceneNode } from '../../model/scene.js';
import { mirrorMatrix, zSignOf } from './handedness.js';
import { wholeExtentOf } from './meshes.js';

/** A node for NodeTracker to follow, or for CameraViewSwitch to look through. */
export function nodeOf(node: Node): SceneNode & Required<Omit<SceneNode, 'getFov'>> {
  check(typeof node?.computeWorldMatrix === 'function', 'node', 'a Babylon.js Node');
  const scene = node.getScene();
  return {
    get name() {
      return node.name;
    },
    getMatrix(out) {
      // A camera does not bring its parent up to date.
      node.parent?.computeWorldMatrix(true);
      return mirrorMatrix(out, node.computeWorldMatrix(true).m, zSignOf(scene));
    },
    getSphere() {
      const { min, max } = wholeExtentOf(node, node.computeWorldMatrix(true).clone().invert());
      if (min.x > max.x) return { center: [0, 0, 0], radius: 0 };
      const { x, y, z } = Vector3.Center(min, max);
      return { center: [x, y, z * zSignOf(scene)], radius: Vector3.Distance(min, max) / 2 };
    },
    watch(listener) {
      // It comes after animations, physics and the app's `onBeforeRenderObservable`, and before the camera is read.
      const observable = scene.onBeforeRenderTargetsRenderObservable;
      const observer = observable.add(() => listener());
      return () => void observable.remove(observer);
    },
  };
}
