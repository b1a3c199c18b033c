// This module is loaded when a cluster first asks for a tree, and no other imports three-mesh-bvh.
import { BVH, type ShapecastCallbacks } from 'three-mesh-bvh';
import type { Items, Search, Tree, Visit } from './search.js';
import { schedule, type Steps } from './slices.js';

/** The most items in one BVH. Its build cannot be interrupted, and takes a few milliseconds at this size. */
const CHUNK = 2048;
/** Twice the rounding of float32, in which a BVH keeps its boxes. */
const ROUNDING = 2 ** -22;

// The typings leave out the method by which a subclass builds itself.
const BuildableBVH = BVH as new () => BVH & { init(options: object): void };

const itemBox = [0, 0, 0, 0, 0, 0];
const nodeBox = [0, 0, 0, 0, 0, 0];

/** The items in a leaf. Large geometry gets large leaves, which keep its tree under half its own size. */
function leafSizeOf({ count, corners }: Items): number {
  return !corners || count < 50_000 ? 10 : corners === 1 ? 128 : 48;
}

function measureItem(include: Items['include'], item: number): void {
  itemBox[0] = itemBox[1] = itemBox[2] = Infinity;
  itemBox[3] = itemBox[4] = itemBox[5] = -Infinity;
  include(itemBox, item, item + 1);
}

/** A BVH over any items that have boxes. It sorts `primitiveBuffer`, which lists them. */
class ItemTree extends BuildableBVH {
  readonly primitiveBuffer: Uint32Array;
  readonly primitiveBufferStride = 1;
  readonly #include: Items['include'];

  constructor(items: Uint32Array, include: Items['include'], targetLeafSize: number) {
    super();
    this.primitiveBuffer = items;
    this.#include = include;
    this.init({ targetLeafSize, verbose: false });
  }

  getRootRanges(): { offset: number; count: number }[] {
    return [{ offset: 0, count: this.primitiveBuffer.length }];
  }

  writePrimitiveBounds(at: number, out: Float32Array, offset: number): void {
    measureItem(this.#include, this.primitiveBuffer[at]!);
    for (let i = 0; i < 6; i++) out[offset + i] = itemBox[i]! + Math.abs(itemBox[i]!) * (i < 3 ? -ROUNDING : ROUNDING);
  }

  /** Visits the leaves that a segment meets, the nearer first. */
  search(search: Search, visit: Visit): void {
    const distanceTo: ShapecastCallbacks['boundsTraverseOrder'] = ({ min, max }) => {
      nodeBox[0] = min.x;
      nodeBox[1] = min.y;
      nodeBox[2] = min.z;
      nodeBox[3] = max.x;
      nodeBox[4] = max.y;
      nodeBox[5] = max.z;
      return search.distanceTo(nodeBox);
    };
    this.shapecast({
      boundsTraverseOrder: distanceTo,
      // A hit in the nearer child may have shortened the segment since the farther one was scored.
      intersectsBounds: (box, _, score) => score! < Infinity && distanceTo(box) < Infinity,
      intersectsRange: (offset, count) => {
        visit(offset, offset + count, this.primitiveBuffer);
        return false;
      },
    });
  }
}

/** Sorts the items `from` to `to` into two sides of a plane across their widest spread, and gives where they part. */
function* divide(items: Uint32Array, centers: Float32Array, from: number, to: number): Generator<void, number> {
  const [quartiles] = [0, 1, 2]
    .map((axis) => {
      const sample = Float32Array.from({ length: 33 }, (_, i) => {
        return centers[3 * Math.floor(from + ((to - from) * i) / 33) + axis]!;
      }).sort();
      return { axis, median: sample[16]!, spread: sample[28]! - sample[4]! };
    })
    .sort((a, b) => b.spread - a.spread);
  let parting = from;
  for (let at = from; at < to; at += 16 * CHUNK) {
    parting = partition(items, centers, quartiles!, parting, at, Math.min(at + 16 * CHUNK, to));
    yield;
  }
  // Items that share one center cannot be parted by a plane.
  return parting > from ? parting : Math.floor((from + to) / 2);
}

/** Moves those of the items `from` to `to` that lie below the median down to `parting`, and gives its new place. */
function partition(
  items: Uint32Array,
  centers: Float32Array,
  { axis, median }: { axis: number; median: number },
  parting: number,
  from: number,
  to: number,
): number {
  for (let at = from; at < to; at++) {
    if (centers[3 * at + axis]! >= median) continue;
    const item = items[at]!;
    items[at] = items[parting]!;
    items[parting] = item;
    for (let i = 0; i < 3; i++) {
      const value = centers[3 * at + i]!;
      centers[3 * at + i] = centers[3 * parting + i]!;
      centers[3 * parting + i] = value;
    }
    parting++;
  }
  return parting;
}

/** Builds a cluster's tree in short steps: it sorts the items into compact chunks, then joins the chunks' BVHs. */
function* build(cluster: Items): Steps {
  const { count, include } = cluster;
  const items = new Uint32Array(count);
  const centers = new Float32Array(3 * count);
  let listed = 0;
  const list = (from: number, to: number): void => {
    for (let item = from; item < to; item++) {
      measureItem(include, item);
      if (itemBox[0]! > itemBox[3]!) continue;
      for (let axis = 0; axis < 3; axis++) centers[3 * listed + axis] = (itemBox[axis]! + itemBox[axis + 3]!) / 2;
      items[listed++] = item;
    }
  };
  for (let from = 0; from < count; from += CHUNK) yield list(from, Math.min(from + CHUNK, count));

  const chunks: ItemTree[] = [];
  const ranges: [number, number][] = listed ? [[0, listed]] : [];
  for (const [from, to] of ranges) {
    if (to - from > CHUNK) {
      const parting = yield* divide(items, centers, from, to);
      ranges.push([from, parting], [parting, to]);
    } else {
      chunks.push(new ItemTree(items.subarray(from, to), include, leafSizeOf(cluster)));
      yield;
    }
  }
  if (listed) cluster.useTree(join(chunks));
}

/** One tree over the chunks. It is made outside `build`, so that it does not keep the centers alive. */
function join(chunks: ItemTree[]): Tree {
  const includeChunk: Items['include'] = (out, chunk) =>
    chunks[chunk]!.traverse((_depth, _isLeaf, bounds) => {
      out.splice(0, 6, ...bounds);
      // The first node is the root, and true ends the traversal there.
      return true;
    });
  const top = new ItemTree(Uint32Array.from(chunks.keys()), includeChunk, 1);
  return (search, visit) =>
    top.search(search, (from, to, order) => {
      for (let at = from; at < to; at++) chunks[order![at]!]!.search(search, visit);
    });
}

/** Gives items a tree, without holding up the page. */
export function buildTree(items: WeakRef<Items>): void {
  schedule(items, build);
}
