// Reads what a three.js object draws. Its own bounds are not used while its vertices can be read, as they go stale.
import { Box3, Vector3 } from 'three';
import type { BufferGeometry, DataTexture, InstancedMesh, InterleavedBufferAttribute, Mesh, SkinnedMesh } from 'three';
import { fingerprint, type Box } from '../parts/boxes.js';
import { Instances, Shape } from '../parts/Cluster.js';
import { freshMatrix } from './freshMatrix.js';

/** Any object that has a geometry. A batch has no public way to list its instances, or to say that they have moved. */
export type Drawn = Mesh &
  Partial<Pick<SkinnedMesh, 'skeleton' | 'bindMode' | 'bindMatrixInverse'>> &
  Partial<Pick<InstancedMesh, 'instanceMatrix' | 'morphTexture' | 'getMorphAt'>> & {
    isPoints?: boolean;
    _matricesTexture?: DataTexture;
    _instanceInfo?: { active: boolean; visible: boolean; geometryIndex: number }[];
    _geometryInfo?: { start: number; count: number }[];
  };

/** The shapes that have been made of one state of a geometry, which all its meshes share. */
interface Source {
  array: unknown;
  index: unknown;
  stamp: number;
  positions: ArrayLike<number>;
  shapes: Map<string | number, Shape>;
}

const sources = /* @__PURE__ */ new WeakMap<object, Source>();
const vertex = /* @__PURE__ */ new Vector3();

/** A number that changes when the app says that a geometry has. */
export function versionOf({ attributes, index, drawRange }: BufferGeometry): number {
  const position = attributes.position as Partial<InterleavedBufferAttribute & { version: number }> | undefined;
  const version = (position?.version ?? position?.data?.version ?? 0) + (index?.version ?? 0);
  return version + Math.SQRT2 * drawRange.start + Math.PI * Math.min(drawRange.count, 2 ** 32);
}

/** A number that changes when a geometry does so unannounced, as when another library sorts its index. */
export function sampleOf({ attributes, index, boundingBox, boundingSphere }: BufferGeometry): number {
  const array = attributes.position?.array;
  // The order of a short index does not matter, as it is searched whole.
  if (array?.length) return fingerprint(array, 3) + (index && index.count > 384 ? fingerprint(index.array) : 0);
  return (boundingBox?.min.distanceTo(boundingBox.max) ?? boundingSphere?.radius) || 0;
}

/** Whether an object has bones, morph targets or instances. */
export function isPosed(mesh: Drawn): boolean {
  return !!(mesh.instanceMatrix ?? mesh._instanceInfo ?? mesh.skeleton ?? mesh.morphTargetInfluences);
}

/** A number that changes when an object's bones, morph targets or instances do. Without `fresh`, bones are as drawn. */
export function postureOf(mesh: Drawn, fresh: boolean): number {
  const { skeleton, instanceMatrix, _instanceInfo: batch } = mesh;
  let sum = fingerprint(mesh.morphTargetInfluences, Infinity);
  if (instanceMatrix) {
    sum += fingerprint(instanceMatrix.array, 256) + instanceMatrix.version + Math.PI * mesh.count;
    sum += fingerprint(mesh.morphTexture?.image.data, 256) + (mesh.morphTexture?.version ?? 0);
  }
  if (batch) sum += mesh._matricesTexture!.version + batch.length;
  if (skeleton) {
    // three.js does this only when it renders.
    if (mesh.bindMode === 'attached') mesh.bindMatrixInverse!.copy(freshMatrix(mesh)).invert();
    sum += fingerprint(mesh.bindMatrixInverse!.elements);
    for (let i = 0; i < skeleton.bones.length; i++) {
      const bone = skeleton.bones[i]!;
      sum += fingerprint((fresh ? freshMatrix(bone) : bone.matrixWorld).elements) * Math.sqrt(i + 2.1);
    }
  }
  return sum;
}

/** A number that changes when a batch shows, hides, deletes or reassigns an instance. */
export function rosterOf(batch: NonNullable<Drawn['_instanceInfo']>): number {
  let sum = 0;
  for (let i = 0; i < batch.length; i++) {
    const { active, visible, geometryIndex } = batch[i]!;
    sum = (Math.imul(sum, 31) + (active && visible ? geometryIndex + 1 : 0)) | 0;
  }
  return sum;
}

/** Three plain numbers for each vertex. */
function readPositions(mesh: Drawn, deformed: boolean): ArrayLike<number> {
  const position = mesh.geometry.attributes.position!;
  const { array, count, normalized } = position;
  if (!deformed && !normalized && array.length === 3 * count && array.BYTES_PER_ELEMENT > 2) return array;
  const positions = new Float32Array(3 * count);
  for (let i = 0; i < count; i++) {
    (deformed ? mesh.getVertexPosition(i, vertex) : vertex.fromBufferAttribute(position, i)).toArray(positions, 3 * i);
  }
  return positions;
}

/** The shape of a range of a mesh's corners. */
export function shapeOf(mesh: Drawn, corners: number, start = 0, count: number = Infinity): Shape {
  const { geometry } = mesh;
  const { drawRange } = geometry;
  const { array, count: vertices } = geometry.attributes.position!;
  const index = geometry.index?.array;
  const deformed = corners > 1 && !!(mesh.skeleton ?? mesh.morphTargetInfluences);
  const owner = deformed ? mesh : geometry;
  const stamp = versionOf(geometry) + sampleOf(geometry) + (deformed ? postureOf(mesh, true) : 0);
  let source = sources.get(owner);
  if (source?.array !== array || source.index !== index || source.stamp !== stamp) {
    for (const shape of source?.shapes.values() ?? []) shape.retired = true;
    source = { array, index, stamp, positions: readPositions(mesh, deformed), shapes: new Map() };
    sources.set(owner, source);
  }
  const { positions, shapes } = source;
  const first = Math.max(start, drawRange.start);
  const end = Math.min(start + count, drawRange.start + drawRange.count, index?.length ?? vertices);
  const key = first || count < Infinity ? `${first} ${end} ${corners}` : corners;
  if (!shapes.has(key)) shapes.set(key, new Shape(positions, index, first, end, corners));
  return shapes.get(key)!;
}

/** Whether a mesh's vertices are on the CPU, and are where they are drawn. */
export function isReadable({ geometry, instanceMatrix }: Drawn): boolean {
  const { attributes, index } = geometry;
  const placedByShader = 'isInstancedBufferGeometry' in geometry && !instanceMatrix && !!geometry.boundingBox;
  return !!attributes.position?.array?.length && !(index && !index.array?.length) && !placedByShader;
}

/** The corners of the app's own bound, or of the `measured` one from before the vertices were freed. */
export function outlineOf({ geometry }: Drawn, measured: Box | undefined): Shape {
  const { boundingBox, boundingSphere } = geometry;
  // The arrays have left the CPU, and must not be kept alive from here.
  sources.delete(geometry);
  return shapeOfBox(boundingBox ?? (measured ? null : boundingSphere?.getBoundingBox(new Box3())), measured);
}

/** Two opposite corners of a box or, if that is missing or empty, of another. */
export function shapeOfBox(box: Box3 | null | undefined, otherwise: Box = []): Shape {
  const corners = box?.isEmpty() === false ? [...box.min, ...box.max] : otherwise;
  return new Shape(corners, null, 0, corners.length / 3, 1);
}

/** What a mesh draws. If its vertices cannot be read, `outline` stands in for them. */
export function bodyOf(mesh: Drawn, corners: number, outline?: Shape): Shape | Instances {
  const { instanceMatrix, _instanceInfo: batch } = mesh;
  if (batch) {
    const shapes = mesh._geometryInfo!.map(({ start, count }) => outline ?? shapeOf(mesh, corners, start, count));
    return new Instances(batch.length, mesh._matricesTexture!.image.data!, (i) => {
      const instance = batch[i];
      return instance?.active && instance.visible ? shapes[instance.geometryIndex] : undefined;
    });
  }
  const shape = outline ?? shapeOf(mesh, corners);
  if (!instanceMatrix) return shape;
  const count = Math.min(mesh.count, (instanceMatrix.array?.length ?? 0) / 16);
  if (outline || !mesh.morphTexture) return new Instances(count, instanceMatrix.array, () => shape);
  const morphed = Array.from({ length: count }, (_, i) => {
    // A stand-in takes the instance's weights, so that the mesh keeps its own.
    const weights = mesh.geometry.morphAttributes.position?.map(() => 0) ?? [];
    const standIn = Object.create(mesh, { morphTargetInfluences: { value: weights } }) as Drawn;
    mesh.getMorphAt!(i, standIn);
    return shapeOf(standIn, corners);
  });
  return new Instances(count, instanceMatrix.array, (i) => morphed[i]);
}
