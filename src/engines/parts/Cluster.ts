import { createBox, includeBox, includeCorners, includeTransformed, type Box } from './boxes.js';
import type { Items, Search, Tree, Visit } from './search.js';

/** Items in a block. Neighbours in a buffer are mostly neighbours in space, so a ray skips most blocks. */
const BLOCK = 128;
/** A cluster of this many items asks for a tree at once, so that the tree is there before the user's first gesture. */
const LARGE = 16_384;
/** A smaller cluster asks for one after this many searches. */
const SEARCHES_PER_TREE = 32;

/** Many items in space: triangles, points, instances or parts. Its items never move, so a change makes a new one. */
export class Cluster implements Items {
  readonly count: number;
  readonly include: Items['include'];
  readonly box: Box = createBox();
  retired = false;

  #tree: Tree | undefined;
  #blocks: Box[] = [];
  #searches = 0;

  constructor(count: number, include: Cluster['include']) {
    this.count = count;
    this.include = include;
    for (let from = 0; from < count; from += BLOCK) {
      const block = createBox();
      include(block, from, Math.min(from + BLOCK, count));
      includeBox(this.box, block);
      this.#blocks.push(block);
    }
    if (count >= LARGE) this.#requestTree();
  }

  /** Visits at least the items that a segment may meet. */
  search(search: Search, visit: Visit): void {
    if (search.distanceTo(this.box) === Infinity) return;
    if (this.#tree) return this.#tree(search, visit);
    const blocks = this.#blocks;
    if (++this.#searches === SEARCHES_PER_TREE && blocks.length > 1 && this.count < LARGE) this.#requestTree();
    for (let i = 0; i < blocks.length; i++) {
      if (search.distanceTo(blocks[i]!) < Infinity) visit(i * BLOCK, Math.min((i + 1) * BLOCK, this.count));
    }
  }

  useTree(tree: Tree): void {
    this.#tree = tree;
    this.#blocks = [];
  }

  #requestTree(): void {
    const cluster = new WeakRef(this);
    // If the module cannot be fetched, the blocks still give every answer.
    import('./trees.js').then((trees) => trees.buildTree(cluster), Boolean);
  }
}

/** The triangles or the points of a geometry, in its own space. */
export class Shape extends Cluster {
  /** Three numbers for each vertex. */
  readonly positions: ArrayLike<number>;
  readonly index: ArrayLike<number> | null | undefined;
  /** Where its corners begin, counted along the index. */
  readonly first: number;
  /** For each item: 3 or 1. */
  readonly corners: number;

  constructor(positions: Shape['positions'], index: Shape['index'], first: number, end: number, corners: number) {
    super(Math.max(0, Math.floor((end - first) / corners)), (out, from, to) =>
      includeCorners(out, positions, index, first + corners * from, first + corners * to),
    );
    this.positions = positions;
    this.index = index;
    this.first = first;
    this.corners = corners;
  }
}

/** Shapes that are each placed by a matrix. An instance that is not drawn has no shape. */
export class Instances extends Cluster {
  readonly matrices: ArrayLike<number>;
  readonly shapeAt: (instance: number) => Shape | undefined;

  constructor(count: number, matrices: ArrayLike<number>, shapeAt: Instances['shapeAt']) {
    super(count, (out, from, to) => {
      for (let i = from; i < to; i++) {
        const shape = shapeAt(i);
        if (shape) includeTransformed(out, shape.box, matrices, 16 * i);
      }
    });
    this.matrices = matrices;
    this.shapeAt = shapeAt;
  }
}
