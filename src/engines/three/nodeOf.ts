import { Sphere, type Object3D } from 'three';
import type { SceneNode } from '../../model/scene.js';
import { boxOf, freshMatrix } from './parts.js';
import { checkObject } from './sceneDataOf.js';

interface Hook {
  listeners: Set<() => void>;
  remove(): void;
}

const hooks = /* @__PURE__ */ new WeakMap<Object3D, Hook>();
const call = (listener: () => void): void => listener();

/**
 * Every three.js renderer begins by calling `updateMatrixWorld` down the scene, before it reads the camera. The
 * object's `onBeforeRender` comes after culling, and the scene's belongs to the app.
 */
function addHook(object: Object3D): Hook {
  const listeners = new Set<() => void>();
  const own = Object.getOwnPropertyDescriptor(object, 'updateMatrixWorld');
  const update = object.updateMatrixWorld.bind(object);
  const value = (force?: boolean): void => {
    update(force);
    listeners.forEach(call);
  };
  const remove = (): void => {
    hooks.delete(object);
    // If the app has wrapped the method since, ours stays in the chain and does nothing.
    if (object.updateMatrixWorld !== value) return;
    if (own) Object.defineProperty(object, 'updateMatrixWorld', own);
    else Reflect.deleteProperty(object, 'updateMatrixWorld');
  };
  Object.defineProperty(object, 'updateMatrixWorld', { value, configurable: true, writable: true });
  hooks.set(object, { listeners, remove });
  return hooks.get(object)!;
}

/** An object for NodeTracker to follow, or for CameraViewSwitch to look through. */
export function nodeOf(object: Object3D): SceneNode & Required<Omit<SceneNode, 'getFov'>> {
  checkObject(object);
  return {
    get name() {
      return object.name;
    },
    getMatrix: (out) => freshMatrix(object).toArray(out),
    getSphere() {
      const box = boxOf(object, freshMatrix(object).clone().invert());
      const { center, radius } = box.getBoundingSphere(new Sphere());
      return { center: center.toArray(), radius: Math.max(radius, 0) };
    },
    watch(listener) {
      const hook = hooks.get(object) ?? addHook(object);
      // Each call gets an entry of its own, even for the same listener.
      const entry = (): void => listener();
      hook.listeners.add(entry);
      return () => {
        if (hook.listeners.delete(entry) && !hook.listeners.size) hook.remove();
      };
    },
  };
}
