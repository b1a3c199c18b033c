import { Box3 } from 'three';
import { treesFor, type TreeWorker } from './planting.js';
import type { Part } from './parts.js';
import { Probe } from './Probe.js';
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

  constructor(worker?: TreeWorker) {
    super();
    this.#worker = worker;
  }

  protected override search(part: Part): void {
    const trees = treesFor(part, this.#worker);
    if (!trees.length) super.search(part);
    for (let i = 0; i < trees.length; i++) this.#descend(part, trees[i]!, 0);
  }

  #descend(part: Part, tree: Tree, node: number): void {
    if (tree.isLeaf(node)) {
      for (let i = 0; i < tree.count(node); i++) this.testCorner(part, tree.corner(node, i));
      return;
    }
    const left = tree.left(node);
    const right = tree.right(node);
    const toLeft = this.entry(boxOfNode(tree, left));
    const toRight = this.entry(boxOfNode(tree, right));
    const leftFirst = toLeft <= toRight;
    if (Math.min(toLeft, toRight) <= this.nearest) this.#descend(part, tree, leftFirst ? left : right);
    if (Math.max(toLeft, toRight) <= this.nearest) this.#descend(part, tree, leftFirst ? right : left);
  }
}
