import { cross, dot, length, scaleAndAdd, set, subtract } from '../../math/algebra.js';
import { createMatrix } from '../../math/matrix.js';
import { HUGE } from '../../model/checks.js';
import type { Hit } from '../../model/scene.js';
import type { Mat4, Vec3 } from '../../model/types.js';
import { createHit, isUsableHit, type Prober } from '../../scene/rays.js';

const hit = createHit();
const segmentEnd: Vec3 = [0, 0, 0];
const presentMatrix = createMatrix();
const xAxis: Vec3 = [0, 0, 0];
const yAxis: Vec3 = [0, 0, 0];
const zAxis: Vec3 = [0, 0, 0];
const offset: Vec3 = [0, 0, 0];
const product: Vec3 = [0, 0, 0];

const columnOf = (out: Vec3, m: Mat4, index: number): Vec3 =>
  set(out, m[4 * index]!, m[4 * index + 1]!, m[4 * index + 2]!);

const determinant = (a: Vec3, b: Vec3, c: Vec3): number => dot(a, cross(product, b, c));

/** As `cast`, but it gives the part that was hit: null if the scene does not name it, and undefined for a miss. */
export function castForPart(
  out: Hit,
  { node, intersectionMask }: Prober,
  origin: Readonly<Vec3>,
  direction: Readonly<Vec3>,
  reach: number,
): Hit['part'] | null {
  const found = node?.intersect?.(out, origin, scaleAndAdd(segmentEnd, origin, direction, reach), intersectionMask);
  const { part = null } = out;
  return isUsableHit(out, found) ? part : undefined;
}

/** One part of a scene, and where it was when it was found. */
export class TrackedPart {
  part: Hit['part'];
  readonly #matrix = createMatrix();

  /** Whether the part has moved since it was found. */
  get moved(): boolean {
    if (!this.part) return false;
    const now = this.part.getMatrix(presentMatrix);
    for (let i = 0; i < 16; i++) if (now[i] !== this.#matrix[i]) return true;
    return false;
  }

  /** Tracks the first part along a ray, or none. */
  find(prober: Prober, origin: Readonly<Vec3>, direction: Readonly<Vec3>, reach: number): void {
    this.part = castForPart(hit, prober, origin, direction, reach) ?? undefined;
    this.markPlace();
  }

  /** Measures later moves from where the part is now. */
  markPlace(): void {
    this.part?.getMatrix(this.#matrix);
  }

  /** Moves a point as the part has moved since it was found. A part that has been flattened leaves it as it is. */
  carry(point: Vec3): Vec3 {
    if (!this.part || !this.moved) return point;
    const before = this.#matrix;
    subtract(offset, point, columnOf(offset, before, 3));
    const volume = determinant(columnOf(xAxis, before, 0), columnOf(yAxis, before, 1), columnOf(zAxis, before, 2));
    // Cramer's rule gives the point in the part's own space.
    const x = determinant(offset, yAxis, zAxis) / volume;
    const y = determinant(xAxis, offset, zAxis) / volume;
    const z = determinant(xAxis, yAxis, offset) / volume;
    const now = this.part.getMatrix(presentMatrix);
    for (let i = 0; i < 3; i++) offset[i] = now[i]! * x + now[i + 4]! * y + now[i + 8]! * z + now[i + 12]!;
    return length(offset) < HUGE ? set(point, offset[0], offset[1], offset[2]) : point;
  }

  /** Where the origin of the part's own space is now. */
  getOrigin(out: Vec3): Vec3 {
    return columnOf(out, this.part!.getMatrix(presentMatrix), 3);
  }
}
