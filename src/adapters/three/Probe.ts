import { Matrix4, Ray, Triangle, Vector3, type Box3, type Object3D } from 'three';
import type { Hit } from '../../core/scene.js';
import type { Vec3 } from '../../math/algebra.js';
import { visitParts, type Part, type PartVisitor } from './parts.js';
import { BLOCK, readCorner } from './Shape.js';

/** The fraction by which box tests err on the side of a hit, so that rounding never hides one. */
const SLACK = 1e-12;
/** In diagonals of its cloud. A point counts as no larger than this, however few there are. */
const LARGEST_POINT = 0.02;

const inverse = /* @__PURE__ */ new Matrix4();
const triangle = /* @__PURE__ */ new Triangle();
const spot = /* @__PURE__ */ new Vector3();

/**
 * Finds the first thing on a segment. Boxes are tested in a part's own space and triangles in the world's, so that
 * any scale works, even one that flattens. three.js's Raycaster obeys materials' sides and trusts stale bounds.
 */
export class Probe implements PartVisitor {
  /** Its direction runs the whole segment, so places on it are fractions. */
  protected readonly ray: Ray = new Ray();
  protected readonly point: Vector3 = new Vector3();
  protected readonly normal: Vector3 = new Vector3();
  /** The fraction at which the nearest hit so far lies. */
  protected nearest = 1;
  protected found = false;
  /** How far to the side of the segment things count, in the world. */
  protected radius = 0;

  // For each axis of the part's space: the segment's start, the inverse of its run, and its radius.
  readonly #local = new Float64Array(9);

  /** Answers `SceneData.intersect`. */
  cast(out: Hit, root: Object3D, start: Readonly<Vec3>, end: Readonly<Vec3>, mask: number): boolean {
    this.ray.direction.fromArray(end).sub(this.ray.origin.fromArray(start));
    const run = this.ray.direction.lengthSq();
    this.nearest = 1;
    this.found = false;
    if (run > 0 && run < Infinity) visitParts(root, mask, this);
    if (!this.found) return false;
    this.point.toArray(out.point);
    this.normal.toArray(out.normal);
    return true;
  }

  visit(part: Part): void {
    const { object, box, matrix } = part;
    if (object.isMesh) {
      this.#enter(matrix, this.radius);
      if (this.entry(box) <= this.nearest) this.search(part);
    } else if ('isPoints' in object && !this.radius) {
      // Points stand for a surface, so each is about as wide as the gaps between them.
      const share = Math.min(LARGEST_POINT, (part.end - part.first) ** -0.5);
      const size = share * box.min.distanceTo(box.max) * matrix.getMaxScaleOnAxis();
      this.#enter(matrix, size);
      if (this.entry(box) <= this.nearest) this.#scan(part, size);
    }
  }

  /** Tests the triangles of a mesh whose box the segment meets. */
  protected search(part: Part): void {
    this.#scan(part, 0);
  }

  /** The fraction at which the segment enters a box of the present part, or Infinity. NaN leaves an axis untested. */
  protected entry({ min, max }: Box3): number {
    const local = this.#local;
    let enters = 0;
    let leaves = 1;
    for (let axis = 0; axis < 3; axis++) {
      const low = axis ? (axis > 1 ? min.z : min.y) : min.x;
      const high = axis ? (axis > 1 ? max.z : max.y) : max.x;
      const from = (low - local[axis + 6]! - local[axis]!) * local[axis + 3]!;
      const to = (high + local[axis + 6]! - local[axis]!) * local[axis + 3]!;
      const rising = local[axis + 3]! > 0;
      if ((rising ? from : to) > enters) enters = rising ? from : to;
      if ((rising ? to : from) < leaves) leaves = rising ? to : from;
    }
    return enters <= leaves ? enters : Infinity;
  }

  /** Tests the triangle that begins at a corner. */
  protected testCorner({ object, matrix }: Part, at: number): void {
    readCorner(triangle.a, object, at).applyMatrix4(matrix);
    readCorner(triangle.b, object, at + 1).applyMatrix4(matrix);
    readCorner(triangle.c, object, at + 2).applyMatrix4(matrix);
    this.test(triangle);
  }

  /** Tests a triangle in the world. */
  protected test(triangle: Triangle): void {
    if (!this.ray.intersectTriangle(triangle.a, triangle.b, triangle.c, false, spot)) return;
    const fraction = this.#fractionOf(spot);
    if (fraction <= this.nearest && triangle.getNormal(spot).lengthSq()) this.#accept(fraction, spot);
  }

  #enter(matrix: Matrix4, radius: number): void {
    const m = inverse.copy(matrix).invert().elements;
    const { origin, direction } = this.ray;
    const local = this.#local;
    const reach = radius + SLACK * (origin.manhattanLength() + direction.manhattanLength());
    for (let axis = 0; axis < 3; axis++) {
      spot.set(m[axis]!, m[axis + 4]!, m[axis + 8]!);
      // A matrix that flattens has no inverse, and three.js then gives zeros.
      local[axis] = m[15] ? spot.dot(origin) + m[axis + 12]! : NaN;
      local[axis + 3] = 1 / spot.dot(direction);
      local[axis + 6] = reach * spot.length();
    }
  }

  #scan(part: Part, pointSize: number): void {
    const { blocks, first } = part.shape;
    const stride = part.object.isMesh ? 3 : 1;
    for (let at = part.first; at + stride <= part.end;) {
      const block = Math.floor((at - first) / BLOCK);
      const end = Math.min(first + (block + 1) * BLOCK, part.end);
      // In a batch, a triangle may begin in one block and end in the next.
      const skips = (at - first) % stride === 0 && this.entry(blocks[block]!) > this.nearest;
      if (skips) at = end;
      for (; at < end && at + stride <= part.end; at += stride) {
        if (stride > 1) this.testCorner(part, at);
        else this.#testPoint(readCorner(triangle.a, part.object, at).applyMatrix4(part.matrix), pointSize);
      }
    }
  }

  #testPoint(point: Vector3, size: number): void {
    const fraction = this.#fractionOf(point);
    if (fraction > 0 && fraction <= this.nearest && this.ray.at(fraction, spot).distanceTo(point) <= size) {
      this.#accept(fraction, spot.copy(this.ray.direction).negate().normalize());
    }
  }

  #fractionOf({ x, y, z }: Vector3): number {
    const { origin: o, direction: d } = this.ray;
    return ((x - o.x) * d.x + (y - o.y) * d.y + (z - o.z) * d.z) / d.lengthSq();
  }

  #accept(fraction: number, normal: Vector3): void {
    this.found = true;
    this.ray.at((this.nearest = fraction), this.point);
    this.normal.copy(normal);
  }
}
