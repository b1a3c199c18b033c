import { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { fovOfHeight, heightOfFov } from '../../math/lens.js';
import { check } from '../../model/checks.js';
import type { SceneNode } from '../../model/scene.js';
import { sphereOf } from '../parts/sphereOf.js';
import { BabylonPart } from './BabylonPart.js';
import { mirrorMatrix, zSignOf } from './handedness.js';

/** A node for NodeTracker to follow, or for CameraViewSwitch to look through. */
export function nodeOf(node: Node): Required<SceneNode> {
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
      const fromWorld = mirrorMatrix([], node.computeWorldMatrix(true).clone().invert().m, zSignOf(scene));
      return sphereOf<Scene | Node>(node, (child) => new BabylonPart(child, {}), fromWorld);
    },
    getFov() {
      if (!(node instanceof Camera) || node.mode !== Camera.PERSPECTIVE_CAMERA) return undefined;
      const aspect = node.fovMode === Camera.FOVMODE_VERTICAL_FIXED ? 1 : scene.getEngine().getAspectRatio(node);
      return fovOfHeight(heightOfFov(node.fov) / aspect);
    },
    watch(listener) {
      // It comes after animations, physics and the app's `onBeforeRenderObservable`, and before the camera is read.
      const observable = scene.onBeforeRenderTargetsRenderObservable;
      const observer = observable.add(() => listener());
      return () => {
        observable.remove(observer);
      };
    },
  };
}
