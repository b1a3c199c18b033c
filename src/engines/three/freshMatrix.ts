import type { Matrix4, Object3D } from 'three';

/** An object's world matrix as of now, whether or not the app has updated it. */
export function freshMatrix(object: Object3D): Matrix4 {
  if (object.parent) freshMatrix(object.parent);
  const wasFlagged = object.matrixWorldNeedsUpdate;
  object.updateWorldMatrix(false, false, true);
  // The update clears the flag by which the renderer would have brought the children along.
  object.matrixWorldNeedsUpdate = wasFlagged;
  return object.matrixWorld;
}
