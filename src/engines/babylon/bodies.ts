// Reads what a Babylon.js mesh draws. The engine's own picking is not used: it works in float32, tests every triangle,
// and knows nothing of section planes or of what is solid.
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { fingerprint } from '../parts/boxes.js';
import { Instances, Shape } from '../parts/Cluster.js';

// Values of `Material.fillMode`. Those between the point list and the triangle strip are lines.
const POINTS = 2;
const POINT_LIST = 3;
const TRIANGLE_STRIP = 7;
const TRIANGLE_FAN = 8;

/** The shapes that have been made of one state of a geometry, which all its meshes share. */
const sources = /* @__PURE__ */ new WeakMap<object, { stamp: number; data: unknown; shapes: Map<string, Shape> }>();

const isDeformed = (mesh: AbstractMesh): boolean => !!(mesh.skeleton ?? mesh.morphTargetManager);
const isSplat = (mesh: AbstractMesh): boolean => mesh.getClassName().includes('GaussianSplatting');

/** The mesh that holds an instance's geometry and settings, or the mesh itself. */
export const sourceOf = (mesh: AbstractMesh): Mesh => (mesh as { sourceMesh?: Mesh }).sourceMesh ?? (mesh as Mesh);

/** `thinInstanceGetWorldMatrices` gives a copy, which does not follow `thinInstanceBufferUpdated`. */
const thinMatricesOf = (mesh: AbstractMesh): Float32Array | null =>
  mesh.hasThinInstances ? (mesh as Mesh)._thinInstanceDataStorage.matrixData : null;

export const dataOf = (mesh: AbstractMesh): unknown => sourceOf(mesh).geometry?.getVertexBuffer('position')?.getData();

export function fillModeOf(mesh: AbstractMesh): number {
  return sourceOf(mesh).overrideRenderingFillMode ?? mesh.material?.fillMode ?? 0;
}

/** The corners of each item that rays can hit, as `Part.corners`. */
export function cornersOf(mesh: AbstractMesh): number {
  const mode = fillModeOf(mesh);
  if (isSplat(mesh) || !dataOf(mesh) || sourceOf(mesh).getClassName().includes('Line')) return 0;
  if (mode === POINTS || mode === POINT_LIST) return 1;
  return mode < POINTS || mode >= TRIANGLE_STRIP ? 3 : 0;
}

/** How many numbers `stampOf` reads, at most. */
export function costOf(mesh: AbstractMesh): number {
  const isUpdatable = sourceOf(mesh).geometry?.isVertexBufferUpdatable('position');
  return (isUpdatable ? 3 * mesh.getTotalVertices() : 0) + (thinMatricesOf(mesh)?.length ?? 0);
}

/** Babylon.js keeps no version of a buffer, so one that may be updated in place is read whole. */
function verticesStampOf(mesh: AbstractMesh): number {
  const { geometry } = sourceOf(mesh);
  const { skeleton, morphTargetManager: morphs } = mesh;
  let sum = fingerprint(geometry?.getIndices(), 4);
  if (geometry?.isVertexBufferUpdatable('position')) sum += fingerprint(mesh.getVerticesData('position'), Infinity);
  for (let i = 0; i < (morphs?.numTargets ?? 0); i++) sum += morphs!.getTarget(i).influence * Math.sqrt(i + 2.1);
  skeleton?.prepare(true);
  return sum + fingerprint(skeleton?.getTransformMatrices(mesh), Infinity);
}

/** A number that changes when a mesh's vertices, bones, morph targets or thin instances do. */
export function stampOf(mesh: AbstractMesh): number {
  if (isSplat(mesh) || !dataOf(mesh)) return mesh.getBoundingInfo().diagonalLength;
  const thin = fingerprint(thinMatricesOf(mesh), Infinity) + ((mesh as Mesh).thinInstanceCount ?? 0);
  return verticesStampOf(mesh) + thin;
}

/** The corners of a strip or a fan, three for each triangle. */
function unroll(indices: ArrayLike<number> | null, count: number, mode: number): Uint32Array {
  return Uint32Array.from({ length: 3 * Math.max(0, count - 2) }, (_, corner) => {
    const triangle = Math.floor(corner / 3);
    const place = corner % 3;
    // Every other triangle of a strip is turned round, to keep its winding.
    const inStrip = triangle + (triangle % 2 ? 2 - place : place);
    const inFan = place === 0 ? 0 : triangle + place;
    const at = mode === TRIANGLE_FAN ? inFan : inStrip;
    return indices?.[at] ?? at;
  });
}

/** The shape of a range of a mesh's corners. */
export function shapeOf(mesh: AbstractMesh, corners: number, start = 0, count: number = Infinity): Shape {
  const owner = isDeformed(mesh) ? mesh : sourceOf(mesh).geometry!;
  const stamp = verticesStampOf(mesh);
  const data = dataOf(mesh);
  let source = sources.get(owner);
  if (source?.stamp !== stamp || source.data !== data) {
    for (const shape of source?.shapes.values() ?? []) shape.retired = true;
    source = { stamp, data, shapes: new Map() };
    sources.set(owner, source);
  }
  const mode = fillModeOf(mesh);
  const unindexed = mode === POINTS || sourceOf(mesh).isUnIndexed;
  const key = `${start} ${count} ${corners} ${mode} ${unindexed}`;
  if (!source.shapes.has(key)) {
    const positions = (isDeformed(mesh) ? mesh.getPositionData(true, true) : mesh.getVerticesData('position')) ?? [];
    let indices: ArrayLike<number> | null = unindexed || !mesh.getIndices()?.length ? null : mesh.getIndices();
    if (mode >= TRIANGLE_STRIP) indices = unroll(indices, indices?.length ?? positions.length / 3, mode);
    const end = Math.min(start + count, indices?.length ?? positions.length / 3);
    source.shapes.set(key, new Shape(positions, indices, start, end, corners));
  }
  return source.shapes.get(key)!;
}

/** What a mesh draws. Where only the GPU knows, as for splats, the engine's own bound stands in. */
export function bodyOf(mesh: AbstractMesh, corners: number): Shape | Instances | undefined {
  if (isSplat(mesh) || !dataOf(mesh)) {
    const { minimum, maximum, diagonalLength } = mesh.getBoundingInfo();
    const isDrawn = diagonalLength > 0 && (isSplat(mesh) || mesh.getTotalVertices() > 0);
    return isDrawn ? new Shape([...minimum.asArray(), ...maximum.asArray()], null, 0, 2, 1) : undefined;
  }
  const shape = shapeOf(mesh, corners || 1);
  const matrices = thinMatricesOf(mesh);
  return matrices ? new Instances((mesh as Mesh).thinInstanceCount, matrices, () => shape) : shape;
}
