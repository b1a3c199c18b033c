import {
  Box3,
  Vector3,
  type BufferAttribute,
  type InterleavedBufferAttribute,
  type Mesh,
  type SkinnedMesh,
} from 'three';

/** Corners in a block: 128 triangles. Neighbours in a buffer are mostly neighbours in space, so a ray skips most blocks. */
export const BLOCK = 384;

type Attribute = BufferAttribute | InterleavedBufferAttribute;

const shapes = /* @__PURE__ */ new WeakMap<object, Shape>();
const corner = /* @__PURE__ */ new Vector3();

const versionOf = (attribute: Attribute): number => ('data' in attribute ? attribute.data : attribute).version;

/** Whether bones or morph targets move a mesh's vertices. */
export function isDeformed(mesh: Mesh): boolean {
  return mesh.isMesh && !!((mesh as SkinnedMesh).skeleton ?? mesh.morphTargetInfluences);
}

/** Reads a corner of a triangle, or a point, in the object's own space. Corners are counted along the index. */
export function readCorner(out: Vector3, mesh: Mesh, at: number): Vector3 {
  const { index, attributes } = mesh.geometry;
  const vertex = index ? index.getX(at) : at;
  return isDeformed(mesh) ? mesh.getVertexPosition(vertex, out) : out.fromBufferAttribute(attributes.position!, vertex);
}

/** A number that changes when a mesh's bones or morph targets do. */
function postureOf(mesh: SkinnedMesh): number {
  let sum = 0;
  let weight = 1;
  const mix = (value: number): void => void (sum += value * Math.sin(weight++));
  mesh.morphTargetInfluences?.forEach(mix);
  if (mesh.skeleton) {
    // three.js does this only when it renders.
    if (mesh.bindMode === 'attached') mesh.bindMatrixInverse.copy(mesh.matrixWorld).invert();
    mesh.bindMatrixInverse.elements.forEach(mix);
    for (const bone of mesh.skeleton.bones) {
      bone.updateWorldMatrix(true, false);
      bone.matrixWorld.elements.forEach(mix);
    }
  }
  return sum;
}

/** The boxes round what a geometry draws. They are kept here because three.js's own go stale, and are the app's. */
export interface Shape {
  readonly box: Box3;
  /** One for each BLOCK corners, from `first` on. */
  readonly blocks: Box3[];
  readonly first: number;
  readonly end: number;
  /** What it was measured from. */
  readonly position: Attribute;
  readonly index: Attribute | null;
  readonly stamp: number;
}

/** The shape of a mesh, a line or a point cloud as it is now: the same object until that changes. */
export function shapeOf(mesh: Mesh): Shape {
  const { geometry } = mesh;
  const { index, drawRange } = geometry;
  const position = geometry.attributes.position!;
  const deformed = isDeformed(mesh);
  const first = drawRange.start;
  const end = Math.min(first + drawRange.count, (index ?? position).count);
  const stamp = versionOf(position) + (index?.version ?? 0) + (deformed ? postureOf(mesh as SkinnedMesh) : 0);
  const owner = deformed ? mesh : geometry;
  const known = shapes.get(owner);
  const sameData = known?.position === position && known.index === index && known.stamp === stamp;
  if (sameData && known.first === first && known.end === end) return known;

  const shape: Shape = { box: new Box3(), blocks: [], first, end, position, index, stamp };
  for (let from = first; from < end; from += BLOCK) {
    const block = new Box3();
    for (let at = from; at < end && at < from + BLOCK; at++) {
      if (readCorner(corner, mesh, at).lengthSq() < Infinity) block.expandByPoint(corner);
    }
    shape.blocks.push(block);
    shape.box.union(block);
  }
  shapes.set(owner, shape);
  return shape;
}
