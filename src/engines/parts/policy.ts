import { createBox, edgeOf, includeBox, radiusOf, type Box } from './boxes.js';
import { Shape, type Instances } from './Cluster.js';

// What counts in a scene, as far as that is the same on every engine.

// A part's role is a sum of these.
/** The pointer, home and fit use it. */
export const SEEN = 1;
/** Walking and collision use it. */
export const SOLID = 2;
/** Dust, or something drawn over the picture. It is seen only in a scene that has no other surface. */
export const DECOR = 4;

/**
 * What an object counts as: `'seen'` by the pointer, home and fit; `'solid'` to walking and collision, even while it is
 * hidden; both with true, and neither with false. Undefined leaves it to the parent's answer, or else to the defaults.
 */
export type Verdict = boolean | 'seen' | 'solid' | undefined;

/** In radii of everything else. A flat part that is larger than this is a floor. */
const VAST = 8;
/** Likewise for the largest flat part, if it is a mere sheet. A thicker one may be a board or a plate of the model. */
const VAST_SHEET = 2;
/** In its own radii: the greatest thickness of a sheet. */
const SHEET_THICKNESS = 0.01;
/** In diagonals of its cloud. A point counts as no larger than this, however few there are. */
const LARGEST_POINT = 0.02;
/** The most points that are read to tell dust from a scan. */
const SAMPLES = 16_384;

/** The role that a filter's answer gives. */
export function roleOf(verdict: NonNullable<Verdict>): number {
  return verdict === 'seen' ? SEEN : verdict === 'solid' ? SOLID : verdict ? SEEN | SOLID : 0;
}

/** The radius of a box after a transform, however it is turned. */
export function sizeOf(box: Box, matrix: ArrayLike<number>): number {
  return Math.hypot(edgeOf(box, matrix, 0), edgeOf(box, matrix, 1), edgeOf(box, matrix, 2)) / 2;
}

/** Points stand for a surface, so each is wide enough to close the gaps that a random scan leaves. */
export function pointRadiusOf({ box, count }: Shape | Instances, matrix: ArrayLike<number>): number {
  return 2 * Math.min(LARGEST_POINT, 2 / Math.sqrt(count)) * sizeOf(box, matrix);
}

/** Whether something is flat and featureless. A slab of a few faces may be thicker than water, which has many. */
export function isFlat(body: Shape | Instances, matrix: ArrayLike<number>): boolean {
  const x = edgeOf(body.box, matrix, 0);
  const y = edgeOf(body.box, matrix, 1);
  const z = edgeOf(body.box, matrix, 2);
  const thickness = Math.min(x, y, z);
  const width = x + y + z - thickness - Math.max(x, y, z);
  return thickness < width * (body instanceof Shape && body.count <= 512 ? 0.11 : 0.001);
}

/** Grows the box round all that is not flat by those flat boxes that are no vast floor to it. */
export function addFlats(subject: Box, flats: Box[]): void {
  for (const flat of flats.sort((a, b) => radiusOf(a) - radiusOf(b))) {
    const thickness = Math.min(flat[3]! - flat[0]!, flat[4]! - flat[1]!, flat[5]! - flat[2]!);
    const limit = flat === flats.at(-1) && thickness < SHEET_THICKNESS * radiusOf(flat) ? VAST_SHEET : VAST;
    if (radiusOf(flat) > limit * (radiusOf(subject) || Infinity)) return;
    includeBox(subject, flat);
  }
}

/** How many pairs of a cloud's sampled points share a cell, in a grid with this many cells along its longest side. */
function pairsOf({ box, count, include }: Shape | Instances, samples: number, cells: number): number {
  const width = Math.max(box[3]! - box[0]!, box[4]! - box[1]!, box[5]! - box[2]!) / (cells - 1e-6);
  const tallies = new Uint16Array(cells ** 3);
  let pairs = 0;
  for (let i = 0; i < samples; i++) {
    const item = Math.floor((i * count) / samples);
    const point = createBox();
    include(point, item, item + 1);
    let cell = 0;
    for (let axis = 0; axis < 3; axis++) cell = cell * cells + Math.floor((point[axis]! - box[axis]!) / width);
    if (cell >= 0) pairs += tallies[cell]!++;
  }
  return pairs;
}

/**
 * Whether points fill a volume, as dust and snow do, where a scan lies on surfaces. Cells of twice the width hold 8
 * times the pairs in a volume, and 4 times on a surface.
 */
export function fillsVolume(cloud: Shape | Instances): boolean {
  const samples = Math.min(cloud.count, SAMPLES);
  // At this width, a volume gives some hundreds of pairs in the finer grid.
  const cells = Math.ceil(Math.cbrt(samples ** 2 / 6000));
  return cells < 3 || pairsOf(cloud, samples, cells) >= 5.7 * pairsOf(cloud, samples, 2 * cells);
}

/** Whether instances are specks, such as snowflakes: many, and each far smaller than the gaps between them. */
export function areSpecks({ box, count, include }: Instances): boolean {
  if (count < 500) return false;
  for (let i = 0; i < 8; i++) {
    const speck = createBox();
    const item = Math.floor((i * count) / 8);
    include(speck, item, item + 1);
    if (!(radiusOf(speck) * Math.cbrt(count) < 0.02 * radiusOf(box))) return false;
  }
  return true;
}
