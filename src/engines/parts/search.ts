import type { Box } from './boxes.js';

/** A segment that is followed through the boxes of a cluster. */
export interface Search {
  /** How far along the segment a box begins: Infinity if the segment misses it, or has already been stopped. */
  distanceTo(box: Box): number;
}

/** Receives the items `from` to `to` or, if there is an `order`, the items that it lists there. */
export type Visit = (from: number, to: number, order?: Uint32Array) => void;

/** Visits at least the items that a segment may meet. */
export type Tree = (search: Search, visit: Visit) => void;

/** What a tree is built over. */
export interface Items {
  readonly count: number;
  /** For points and triangles: how many corners each has. */
  readonly corners?: number;
  /** Grows a box to hold the items `from` to `to`. */
  readonly include: (out: Box, from: number, to: number) => void;
  /** Newer items have replaced them, so they need no tree. */
  readonly retired: boolean;
  useTree(tree: Tree): void;
}
