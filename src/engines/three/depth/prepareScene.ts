import { Material, type Mesh, type Object3D } from 'three';
import { isSky, isTool, isToolPaint, type Paint } from '../appearance.js';
import { borrow } from './Renderer.js';

/** Whether a material's shader may draw outside its geometry's bound. */
function mayDisplace(paint: Paint): boolean {
  const { displacementMap, isShaderMaterial, positionNode, vertexNode } = paint as unknown as Record<string, unknown>;
  const isPatched = paint.onBeforeCompile !== Material.prototype.onBeforeCompile;
  return isPatched || !!(displacementMap ?? isShaderMaterial ?? positionNode ?? vertexNode);
}

function isBackdrop({ geometry, matrixWorld }: Mesh, paint: Paint): boolean {
  return isSky(paint, geometry, (geometry.boundingSphere?.radius ?? Infinity) * matrixWorld.getMaxScaleOnAxis());
}

/**
 * Takes skies, tools and what rides on the camera out of the picture, until `undo` is run. They leave it by their layers,
 * since hiding a light among their children would have every shader compiled again.
 */
export function prepareScene(undo: (() => void)[], object: Object3D, camera: Object3D, inTool = false): void {
  if (!object.visible) return;
  const isPartOfTool = inTool || object === camera || isTool(object);
  const { material } = object as Partial<Mesh>;
  const paints: Paint[] = material ? [material].flat() : [];
  if (paints[0] && (isPartOfTool || isToolPaint(paints[0], object) || isBackdrop(object as Mesh, paints[0]))) {
    borrow(undo, object.layers, { mask: 0 });
  } else if (paints.some(mayDisplace)) {
    // The window is so narrow that it may miss the bound of a mesh that its shader moves into it.
    borrow(undo, object, { frustumCulled: false });
  }
  for (const child of object.children) prepareScene(undo, child, camera, isPartOfTool);
}
