import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';

/** A box along the axes of the engine's world. */
export interface Extent {
  min: Vector3;
  max: Vector3;
}

const instanceMatrix = /* @__PURE__ */ new Matrix();
const corner = /* @__PURE__ */ new Vector3();

export const isScene = (root: Scene | Node): root is Scene => 'meshes' in root;
const isDeformed = (mesh: AbstractMesh): boolean => !!(mesh.skeleton ?? mesh.morphTargetManager);

/** The meshes that are drawn under `root`, sky boxes aside. */
export function drawnMeshes(root: Scene | Node): AbstractMesh[] {
  const meshes = isScene(root) ? root.meshes : [root as AbstractMesh, ...root.getChildMeshes()];
  return meshes.filter(
    (mesh) =>
      mesh.getTotalVertices?.() && mesh.isEnabled() && mesh.isVisible && mesh.visibility && !mesh.infiniteDistance,
  );
}

/** A mesh's vertices in its own space, with bones and morph targets applied. */
export function verticesOf(mesh: AbstractMesh): ArrayLike<number> {
  if (!isDeformed(mesh)) return mesh.getVerticesData('position') ?? [];
  mesh.skeleton?.prepare(true);
  return mesh.getPositionData(true, true) ?? [];
}

export function emptyExtent(): Extent {
  return { min: new Vector3().setAll(Infinity), max: new Vector3().setAll(-Infinity) };
}

function include({ min, max }: Extent, point: Vector3): void {
  if (!(point.lengthSquared() < Infinity)) return;
  min.minimizeInPlace(point);
  max.maximizeInPlace(point);
}

/** The box round one copy of a mesh, in its own space. */
export function extentOf(mesh: AbstractMesh): Extent {
  const { minimum: min, maximum: max } = mesh.getBoundingInfo();
  // The engine's box ignores bones, covers all thin instances at once, and is spoilt by one bad vertex.
  if (!isDeformed(mesh) && !mesh.hasThinInstances && Vector3.Distance(min, max) < Infinity) return { min, max };
  const extent = emptyExtent();
  const vertices = verticesOf(mesh);
  for (let i = 0; i < vertices.length; i += 3) include(extent, corner.fromArray(vertices as number[], i));
  return extent;
}

/** Grows `out` to hold a box after a transform. */
export function growExtent(out: Extent, { min, max }: Extent, matrix: Matrix): Extent {
  for (let i = 0; i < 8; i++) {
    corner.set((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z);
    include(out, Vector3.TransformCoordinatesToRef(corner, matrix, corner));
  }
  return out;
}

/** Visits the present world matrix of a mesh, or of each of its thin instances. */
export function forEachCopy(mesh: AbstractMesh, visit: (matrix: Matrix) => void): void {
  const world = mesh.computeWorldMatrix(true);
  if (!mesh.hasThinInstances) return visit(world);
  // `thinInstanceGetWorldMatrices` gives a copy that does not follow `thinInstanceBufferUpdated`.
  const { matrixData, instancesCount } = (mesh as Mesh)._thinInstanceDataStorage;
  for (let i = 0; matrixData && i < instancesCount; i++) {
    visit(Matrix.FromArrayToRef(matrixData, 16 * i, instanceMatrix).multiplyToRef(world, instanceMatrix));
  }
}

/** The box round everything under `root`, in the engine's world or in the space that `fromWorld` leads to. */
export function wholeExtentOf(root: Scene | Node, fromWorld?: Matrix): Extent {
  const whole = emptyExtent();
  for (const mesh of drawnMeshes(root)) {
    const extent = extentOf(mesh);
    forEachCopy(mesh, (matrix) => growExtent(whole, extent, fromWorld ? matrix.multiply(fromWorld) : matrix));
  }
  return whole;
}
