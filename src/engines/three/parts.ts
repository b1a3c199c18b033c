import { Box3, Matrix4, type BatchedMesh, type InstancedMesh, type Material, type Mesh, type Object3D } from 'three';
import { shapeOf, type Shape } from './Shape.js';

/** One drawn copy of a geometry: a mesh, a line, a point cloud or an instance. It is valid during its visit only. */
export interface Part {
  object: Mesh;
  shape: Shape;
  /** From its own space to the world. */
  matrix: Matrix4;
  /** In its own space. */
  box: Box3;
  /** The corners that it draws. */
  first: number;
  end: number;
}

/** Receives the parts of a scene. */
export interface PartVisitor {
  visit(part: Part): void;
}

const part = {} as Part;
const instanceMatrix = /* @__PURE__ */ new Matrix4();
const scratchBox = /* @__PURE__ */ new Box3();
const batchBox = /* @__PURE__ */ new Box3();

/** An object's world matrix as of now, whether or not the app has updated it. */
export function freshMatrix(object: Object3D): Matrix4 {
  if (object.parent) freshMatrix(object.parent);
  object.updateWorldMatrix(false, false, true);
  return object.matrixWorld;
}

function visitBatch(batch: BatchedMesh, visitor: PartVisitor): void {
  for (let id = 0, left = batch.instanceCount; left > 0 && id < batch.maxInstanceCount; id++) {
    try {
      const visible = batch.getVisibleAt(id);
      left--;
      if (!visible) continue;
    } catch {
      // Throwing is the only way in which a batch says that an instance was deleted.
      continue;
    }
    const geometryId = batch.getGeometryIdAt(id);
    const { start, count } = batch.getGeometryRangeAt(geometryId);
    part.first = start;
    part.end = start + count;
    part.box = batch.getBoundingBoxAt(geometryId, batchBox)!;
    part.matrix = batch.getMatrixAt(id, instanceMatrix).premultiply(batch.matrixWorld);
    visitor.visit(part);
  }
}

function visitDrawn(object: Mesh, visitor: PartVisitor): void {
  const { geometry } = object;
  const shape = shapeOf(object);
  part.object = object;
  part.shape = shape;
  part.matrix = object.matrixWorld;
  part.box = shape.box;
  part.first = shape.first;
  part.end = shape.end;
  if ('isBatchedMesh' in object) {
    visitBatch(object as BatchedMesh, visitor);
  } else if ('isInstancedMesh' in object) {
    part.matrix = instanceMatrix;
    for (let i = 0; i < (object as InstancedMesh).count; i++) {
      instanceMatrix.fromArray((object as InstancedMesh).instanceMatrix.array, 16 * i).premultiply(object.matrixWorld);
      visitor.visit(part);
    }
  } else {
    // A shader places these vertices, as for wide lines, so only the geometry's own box says where they are.
    if ('isInstancedBufferGeometry' in geometry) {
      part.box = (geometry as Mesh['geometry']).boundingBox ?? shape.box;
      part.end = 0;
    }
    visitor.visit(part);
  }
}

function descend(object: Object3D, mask: number | null, visitor: PartVisitor): void {
  if (!object.visible || object.type.includes('Helper') || 'isTransformControlsRoot' in object) return;
  object.updateWorldMatrix(false, false, true);
  const { geometry, material } = object as Partial<Mesh>;
  const drawn = geometry?.attributes.position && (material as Material)?.visible !== false && !('isSprite' in object);
  if (drawn && (mask === null || object.layers.mask & mask)) visitDrawn(object as Mesh, visitor);
  for (let i = 0; i < object.children.length; i++) descend(object.children[i]!, mask, visitor);
}

/** Visits what is drawn under `root`, helpers and sprites aside, on the layers in `mask` or, with null, on any. */
export function visitParts(root: Object3D, mask: number | null, visitor: PartVisitor): void {
  if (root.parent) freshMatrix(root.parent);
  descend(root, mask, visitor);
}

/** The box round an object, in the world or in the space that `fromWorld` leads to. */
export function boxOf(root: Object3D, fromWorld: Matrix4 = new Matrix4()): Box3 {
  const whole = new Box3();
  const toSpace = new Matrix4();
  visitParts(root, null, {
    visit({ box, matrix }) {
      scratchBox.copy(box).applyMatrix4(toSpace.multiplyMatrices(fromWorld, matrix));
      if (scratchBox.min.distanceTo(scratchBox.max) < Infinity) whole.union(scratchBox);
    },
  });
  return whole;
}
