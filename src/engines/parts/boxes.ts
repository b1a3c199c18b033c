import type { Bound } from '../../model/scene.js';

/** The least x, y and z of a box, then the greatest. */
export type Box = number[];

/** A section plane. What lies behind it is cut away. */
export interface Plane {
  readonly normal: { x: number; y: number; z: number };
  readonly constant: number;
}

/** Sets of section planes. A point is cut away if it lies behind every plane of any one set. */
export type Cuts = readonly (readonly Plane[])[];

export const clearBox = (box: Box): Box => box.fill(Infinity, 0, 3).fill(-Infinity, 3);
export const createBox = (): Box => [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
export const isEmpty = (box: Box): boolean => box[0]! > box[3]!;

/** Half of the diagonal, or 0 for an empty box. */
export function radiusOf(box: Box): number {
  return isEmpty(box)
    ? 0
    : Math.sqrt((box[3]! - box[0]!) ** 2 + (box[4]! - box[1]!) ** 2 + (box[5]! - box[2]!) ** 2) / 2;
}

function widen(out: Box, axis: number, low: number, high: number): void {
  if (low < out[axis]!) out[axis] = low;
  if (high > out[axis + 3]!) out[axis + 3] = high;
}

/** Grows `out` to hold the corners `from` to `to` of a geometry, leaving out any that is not finite. */
export function includeCorners(
  out: Box,
  positions: ArrayLike<number>,
  index: ArrayLike<number> | null | undefined,
  from: number,
  to: number,
): void {
  for (let corner = from; corner < to; corner++) {
    const at = 3 * (index ? index[corner]! : corner);
    const x = positions[at]!;
    const y = positions[at + 1]!;
    const z = positions[at + 2]!;
    if (!(Math.abs(x + y + z) < Infinity)) continue;
    widen(out, 0, x, x);
    widen(out, 1, y, y);
    widen(out, 2, z, z);
  }
}

/** Grows `out` to hold a box and a margin round it. */
export function includeBox(out: Box, box: Box, margin = 0): Box {
  for (let axis = 0; axis < 3; axis++) widen(out, axis, box[axis]! - margin, box[axis + 3]! + margin);
  return out;
}

/**
 * Grows `out` to hold a box that is transformed by the matrix at `at` in `m`. A matrix that scales two axes to 0
 * leaves nothing to draw, so it adds nothing.
 */
export function includeTransformed(out: Box, box: Box, m: ArrayLike<number>, at = 0): Box {
  let axes = 0;
  for (let i = at; i < at + 12; i += 4) if (m[i] || m[i + 1] || m[i + 2]) axes++;
  if (axes < 2 || !(Math.abs(m[at + 12]! + m[at + 13]! + m[at + 14]!) < Infinity)) return out;
  for (let axis = 0; axis < 3; axis++) {
    let middle = m[at + 12 + axis]!;
    let half = 0;
    for (let i = 0; i < 3; i++) {
      const factor = m[at + 4 * i + axis]! / 2;
      middle += factor * (box[i + 3]! + box[i]!);
      half += Math.abs(factor) * (box[i + 3]! - box[i]!);
    }
    widen(out, axis, middle - half, middle + half);
  }
  return out;
}

/** The length of a box's edge along one of its axes, after a transform. */
export function edgeOf(box: Box, m: ArrayLike<number>, axis: number): number {
  return (box[axis + 3]! - box[axis]!) * Math.sqrt(m[4 * axis]! ** 2 + m[4 * axis + 1]! ** 2 + m[4 * axis + 2]! ** 2);
}

/** The box round what section planes leave of a box. */
export function cutBox(box: Box, cuts: Cuts): Box {
  for (const planes of cuts) {
    const left = createBox();
    for (const { normal, constant } of planes) {
      const slopes = [normal.x, normal.y, normal.z];
      // What is left reaches from the corner that is farthest in front of the plane, along each edge to the plane.
      const corner = slopes.map((slope, axis) => box[slope > 0 ? axis + 3 : axis]!);
      const height = slopes.reduce((sum, slope, axis) => sum + slope * corner[axis]!, constant);
      if (!(height >= 0)) continue;
      slopes.forEach((slope, axis) => {
        const reach = Math.min(box[axis + 3]! - box[axis]!, slope ? height / Math.abs(slope) : Infinity);
        widen(left, axis, corner[axis]! - (slope > 0 ? reach : 0), corner[axis]! + (slope > 0 ? 0 : reach));
      });
    }
    box = left;
  }
  return box;
}

/** Writes the bound whose sphere passes through the corners of a box. False if the box is empty. */
export function writeBound(out: Bound, box: Box): boolean {
  if (isEmpty(box)) return false;
  for (let axis = 0; axis < 3; axis++) {
    out.min[axis] = box[axis]!;
    out.max[axis] = box[axis + 3]!;
    out.center[axis] = (box[axis]! + box[axis + 3]!) / 2;
  }
  out.radius = radiusOf(box);
  return true;
}

/** A number that changes when the values do. It reads about `samples` of them, and counts any that is not finite as 0. */
export function fingerprint(values: ArrayLike<number> | null | undefined, samples = 16): number {
  const length = values?.length ?? 0;
  // An odd stride reaches every place of a matrix.
  const stride = Math.floor(length / (samples + 1)) | 1;
  let sum = length;
  for (let i = 0; i < length; i += stride) {
    if (Math.abs(values![i]!) < Infinity) sum += values![i]! * Math.sqrt(i + 2.1);
  }
  return sum;
}
