import { Box3, Matrix4, Vector3, type Object3D } from 'three';
import { visitParts, type Part } from './parts.js';
import { pointRadiusOf, type PartSource, type Probe } from './Probe.js';
import { Segment } from './Segment.js';

/** A node of a tree over a scene's parts. Its box is in the world. */
type Branch = { box: Box3 } & ({ part: Part; halves: null } | { part: null; halves: [Branch, Branch] });

function leavesOf(root: Object3D): Branch[] {
  const leaves: Branch[] = [];
  visitParts(root, null, {
    visit(visited) {
      const part = { ...visited, box: visited.box.clone(), matrix: visited.matrix.clone() };
      const box = part.box.clone().applyMatrix4(part.matrix);
      if ('isPoints' in part.object) box.expandByScalar(pointRadiusOf(part));
      if (box.min.distanceTo(box.max) < Infinity) leaves.push({ box, part, halves: null });
    },
  });
  return leaves;
}

/** Halves the leaves again and again, across the longest side of their box. */
function join(leaves: Branch[]): Branch {
  if (leaves.length === 1) return leaves[0]!;
  const box = leaves.reduce((whole, leaf) => whole.union(leaf.box), new Box3());
  const { x, y, z } = box.getSize(new Vector3());
  const axis = x >= y && x >= z ? 'x' : y >= z ? 'y' : 'z';
  leaves.sort(({ box: a }, { box: b }) => a.min[axis] + a.max[axis] - b.min[axis] - b.max[axis]);
  const half = leaves.length >> 1;
  return { box, part: null, halves: [join(leaves.slice(0, half)), join(leaves.slice(half))] };
}

/** The parts under `root`, where they are now, in a tree: a probe is shown only those near it. */
export function freeze(root: Object3D): PartSource {
  const leaves = leavesOf(root);
  const top = leaves.length ? join(leaves) : null;
  const world = new Matrix4();
  const segment = new Segment();

  function descend({ box, part, halves }: Branch, probe: Probe, mask: number): void {
    segment.limit = probe.segment.limit;
    if (!segment.meets(box)) return;
    if (halves) for (let i = 0; i < 2; i++) descend(halves[i]!, probe, mask);
    else if (part.object.layers.mask & mask) probe.visit(part);
  }

  return (probe, mask) => {
    segment.ray.copy(probe.segment.ray);
    segment.radius = probe.segment.radius;
    segment.enter(world);
    if (top) descend(top, probe, mask);
  };
}
