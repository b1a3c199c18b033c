import { BufferGeometry } from 'three';
import { MeshBVH, type BVHOptions } from 'three-mesh-bvh';
import type { Part } from './parts.js';
import { BLOCK, isDeformed, type Shape } from './Shape.js';
import { treesOf, type Tree } from './Tree.js';

/** Builds trees off the main thread, one at a time, as three-mesh-bvh's `GenerateMeshBVHWorker` does. */
export interface TreeWorker {
  /** Builds one geometry's tree. */
  generate(geometry: BufferGeometry, options: BVHOptions): Promise<MeshBVH>;
}

/** Without `indirect`, a build reorders the index. */
const OPTIONS = { indirect: true, setBoundingBox: false, verbose: false };
/** A build costs about this many searches without a tree. Geometry that keeps changing never earns one. */
const SEARCHES_PER_BUILD = 100;
const NONE: readonly Tree[] = [];

/** Shared by all scenes, so that a geometry is indexed once. A shape is entered when its build begins. */
const planted = /* @__PURE__ */ new WeakMap<Shape, { trees: readonly Tree[]; done?: Promise<void> }>();
const searches = /* @__PURE__ */ new WeakMap<Shape, number>();
const queues = /* @__PURE__ */ new WeakMap<TreeWorker, Promise<unknown>>();

/** Trees need triangles that keep still, and pay only for more than a few. */
function suitsTree({ object, shape, first, end }: Part): boolean {
  const whole = first === shape.first && end === shape.end && first % 3 === 0 && !('isBatchedMesh' in object);
  return object.isMesh && whole && end - first > BLOCK / 8 && !isDeformed(object);
}

/** Gives a part's geometry a tree, unless it has one. The promise is for a build in the worker. */
export function plant(part: Part, worker?: TreeWorker): Promise<void> | undefined {
  const { shape, object } = part;
  if (planted.has(shape) || !suitsTree(part)) return planted.get(shape)?.done;
  const entry: { trees: readonly Tree[]; done?: Promise<void> } = { trees: NONE };
  planted.set(shape, entry);

  // The build sees a stand-in, so whatever it does to a geometry, it does not do to the app's.
  const standIn = new BufferGeometry().setAttribute('position', shape.position).setIndex(object.geometry.index);
  standIn.setDrawRange(shape.first, shape.end - shape.first - ((shape.end - shape.first) % 3));
  const take = (bvh: MeshBVH): void => void (entry.trees = treesOf(bvh));
  const supplied = object.geometry.boundsTree;
  if (supplied instanceof MeshBVH) {
    take(supplied);
  } else if (worker) {
    entry.done = (queues.get(worker) ?? Promise.resolve()).then(() => worker.generate(standIn, OPTIONS)).then(take);
    queues.set(worker, entry.done.catch(Boolean));
  } else {
    take(new MeshBVH(standIn, OPTIONS));
  }
  return entry.done;
}

/** The trees for a part that is about to be searched: none while it has yet to earn them, or they are being built. */
export function treesFor(part: Part, worker?: TreeWorker): readonly Tree[] {
  const { shape } = part;
  if (!suitsTree(part)) return NONE;
  if (!planted.has(shape)) {
    const count = (searches.get(shape) ?? 0) + 1;
    searches.set(shape, count);
    if (count >= SEARCHES_PER_BUILD) void plant(part, worker);
  }
  return planted.get(shape)?.trees ?? NONE;
}
