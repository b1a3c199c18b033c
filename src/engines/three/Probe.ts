import { Triangle, Vector3 } from 'three';
import type { Hit } from '../../model/scene.js';
import type { Vec3 } from '../../model/types.js';
import type { Part, PartVisitor } from './parts.js';
import { Segment } from './Segment.js';
import { BLOCK, readCorner } from './Shape.js';

/** Shows a probe the parts that it may hit, among those on the layers in `mask`. */
export type PartSource = (probe: Probe, mask: number) => void;

/** In diagonals of its cloud. A point counts as no larger than this, however few there are. */
const LARGEST_POINT = 0.02;

const triangle = /* @__PURE__ */ new Triangle();
const spot = /* @__PURE__ */ new Vector3();

/** In the world. Points stand for a surface, so each is about as wide as the gaps between them. */
export function pointRadiusOf({ box, matrix, first, end }: Part): number {
  return Math.min(LARGEST_POINT, (end - first) ** -0.5) * box.min.distanceTo(box.max) * matrix.getMaxScaleOnAxis();
}

/**
 * Finds the first thing on a segment. Boxes are tested in a part's own space and triangles in the world's, so that
 * any scale works, even one that flattens. three.js's Raycaster obeys materials' sides and trusts stale bounds.
 */
export class Probe implements PartVisitor {
  /** Its limit is the nearest hit so far. */
  readonly segment: Segment;
  protected readonly point: Vector3 = new Vector3();
  protected readonly normal: Vector3 = new Vector3();
  protected found = false;
  readonly #source: PartSource;

  constructor(source: PartSource, segment: Segment = new Segment()) {
    this.#source = source;
    this.segment = segment;
  }

  /** Answers `SceneData.intersect`. */
  cast(out: Hit, start: Readonly<Vec3>, end: Readonly<Vec3>, mask: number): boolean {
    const { origin, direction } = this.segment.ray;
    const run = direction.fromArray(end).sub(origin.fromArray(start)).lengthSq();
    this.segment.limit = 1;
    this.found = false;
    if (run > 0 && run < Infinity) this.#source(this, mask);
    if (!this.found) return false;
    this.point.toArray(out.point);
    this.normal.toArray(out.normal);
    return true;
  }

  visit(part: Part): void {
    const { segment } = this;
    const isCloud = 'isPoints' in part.object && !segment.radius;
    if (!isCloud && !part.object.isMesh) return;
    if (isCloud) segment.radius = pointRadiusOf(part);
    segment.enter(part.matrix);
    if (segment.meets(part.box)) this.search(part);
    if (isCloud) segment.radius = 0;
  }

  /** Tests the triangles or the points of a part whose box the segment meets. */
  protected search(part: Part): void {
    const { blocks, first } = part.shape;
    const stride = part.object.isMesh ? 3 : 1;
    for (let at = part.first; at + stride <= part.end;) {
      const block = Math.floor((at - first) / BLOCK);
      const end = Math.min(first + (block + 1) * BLOCK, part.end);
      // In a batch, a triangle may begin in one block and end in the next.
      if ((at - first) % stride === 0 && !this.segment.meets(blocks[block]!)) at = end;
      for (; at < end && at + stride <= part.end; at += stride) {
        if (stride > 1) this.testCorner(part, at);
        else this.#testPoint(readCorner(triangle.a, part.object, at).applyMatrix4(part.matrix));
      }
    }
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
    if (!this.segment.ray.intersectTriangle(triangle.a, triangle.b, triangle.c, false, spot)) return;
    const fraction = this.#fractionOf(spot);
    if (fraction <= this.segment.limit && triangle.getNormal(spot).lengthSq()) this.#accept(fraction, spot);
  }

  #testPoint(point: Vector3): void {
    const { ray, limit, radius } = this.segment;
    const fraction = this.#fractionOf(point);
    if (fraction > 0 && fraction <= limit && ray.at(fraction, spot).distanceTo(point) <= radius) {
      this.#accept(fraction, spot.copy(ray.direction).negate().normalize());
    }
  }

  #fractionOf({ x, y, z }: Vector3): number {
    const { origin: o, direction: d } = this.segment.ray;
    return ((x - o.x) * d.x + (y - o.y) * d.y + (z - o.z) * d.z) / d.lengthSq();
  }

  #accept(fraction: number, normal: Vector3): void {
    this.found = true;
    this.segment.ray.at((this.segment.limit = fraction), this.point);
    this.normal.copy(normal);
  }
}
