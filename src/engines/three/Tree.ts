import { MeshBVH } from 'three-mesh-bvh';

/** The 32-bit words in a node: six bounds, then two that say where its children or its triangles are. */
const NODE = 8;
const LEAF_FLAG = 0xffff;

/** What `MeshBVH.serialize` gives. */
interface Serialized {
  version?: number;
  roots: ArrayBuffer[];
  indirectBuffer?: Uint32Array | Uint16Array | null;
}

/**
 * One root of a MeshBVH, read in place from its serialized form, because `shapecast` makes objects on every call.
 * A node is named by the place of its first word, and its left child comes straight after it.
 */
export class Tree {
  readonly bounds: Float32Array;
  readonly #words: Uint32Array;
  readonly #halves: Uint16Array;
  readonly #order: Serialized['indirectBuffer'];
  readonly #relative: boolean;

  constructor(buffer: ArrayBuffer, { version, indirectBuffer }: Serialized) {
    this.bounds = new Float32Array(buffer);
    this.#words = new Uint32Array(buffer);
    this.#halves = new Uint16Array(buffer);
    this.#order = indirectBuffer;
    this.#relative = !!version;
  }

  isLeaf(node: number): boolean {
    return this.#halves[2 * node + 15] === LEAF_FLAG;
  }

  left(node: number): number {
    return node + NODE;
  }

  right(node: number): number {
    const link = this.#words[node + 6]!;
    return this.#relative ? node + NODE * link : link;
  }

  /** How many triangles a leaf holds. */
  count(leaf: number): number {
    return this.#halves[2 * leaf + 14]!;
  }

  /** The first corner of one of a leaf's triangles. */
  corner(leaf: number, triangle: number): number {
    const place = this.#words[leaf + 6]! + triangle;
    return 3 * (this.#order ? this.#order[place]! : place);
  }
}

/** The roots of a MeshBVH, or none if a later three-mesh-bvh has laid them out in a way that we cannot read. */
export function treesOf(bvh: MeshBVH): Tree[] {
  const data = MeshBVH.serialize(bvh, { cloneBuffers: false }) as Serialized;
  return (data.version ?? 0) > 1 ? [] : data.roots.map((root) => new Tree(root, data));
}
