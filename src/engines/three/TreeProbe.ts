import { Box3 } from 'three';
import type { Part } from './parts.js';
import { treesFor, type TreeWorker } from './planting.js';
import { Probe, type PartSource } from './Probe.js';
import type { Segment } from './Segment.js';
import type { Tree } from './Tree.js';

const box = /* @__PURE__ */ new Box3();

function boxOfNode({ bounds }: Tree, node: number): Box3 {
  box.min.fromArray(bounds, node);
  box.max.fromArray(bounds, node + 3);
  return box;
}

/** A Probe that searches a mesh through its tree, the nearer child first. */
export class TreeProbe extends Probe {
  readonly #worker: TreeWorker | undefined;

  constructor(source: PartSource, segment: Segment, worker?: TreeWorker) {
    super(source, segment);
    this.#worker = worker;
  }

  protected override search(part: Part): void {
    const trees = treesFor(part, this.#worker);
    if (!trees.length) super.search(part);
    for (let i = 0; i < trees.length; i++) this.#descend(part, trees[i]!, 0);
  }

  #descend(part: Part, tree: Tree, node: number): void {
    if (tree.isLeaf(node)) {
      for (let i = 0; i < tree.count(node); i++) {
        const at = tree.corner(node, i);
        // A tree from a worker, or from the app, may hold more than the draw range.
        if (at >= part.first && at + 3 <= part.end) this.testCorner(part, at);
      }
      return;
    }
    const left = tree.left(node);
    const right = tree.right(node);
    const { segment } = this;
    const toLeft = segment.meets(boxOfNode(tree, left)) ? segment.enters : Infinity;
    const toRight = segment.meets(boxOfNode(tree, right)) ? segment.enters : Infinity;
    const leftFirst = toLeft <= toRight;
    if (Math.min(toLeft, toRight) <= segment.limit) this.#descend(part, tree, leftFirst ? left : right);
    if (Math.max(toLeft, toRight) <= segment.limit) this.#descend(part, tree, leftFirst ? right : left);
  }
}
