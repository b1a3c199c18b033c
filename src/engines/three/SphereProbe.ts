import { Plane, Vector3, type Triangle } from 'three';
import type { Hit } from '../../model/scene.js';
import type { Vec3 } from '../../model/types.js';
import { TreeProbe } from './TreeProbe.js';

/** The squared sine of the sharpest corner that still gives a triangle a plane. */
const THINNEST = 1e-14;

const CENTER = /* @__PURE__ */ new Vector3();
const face = /* @__PURE__ */ new Vector3();
const edge = /* @__PURE__ */ new Vector3();
const offset = /* @__PURE__ */ new Vector3();
const across = /* @__PURE__ */ new Vector3();
const center = /* @__PURE__ */ new Vector3();
const contact = /* @__PURE__ */ new Vector3();

/**
 * Finds the first contact of a moving sphere, exactly: with a face, an edge or a corner. Each triangle is first moved
 * so that the sphere starts at the origin.
 */
export class SphereProbe extends TreeProbe {
  /** Going no deeper than this is rounding, so a sphere at rest slides freely over seams. */
  #skin = 0;
  /** The radius that the touch tests use. */
  #size = 0;
  /** The first touch with the present triangle, as a fraction. */
  #touch = 0;
  /** From the center to the deepest surface that stops the sphere at its start. */
  #gap = 0;
  /** The planes of the faces that the sphere starts in and does not go further into. */
  readonly #rests: Plane[] = [];
  #restCount = 0;

  /** Answers `SceneData.sweep`. */
  sweep(out: Hit, start: Readonly<Vec3>, end: Readonly<Vec3>, radius: number, mask: number): boolean {
    this.segment.radius = radius;
    this.#skin = 1e-9 * radius + 4 * Number.EPSILON * offset.fromArray(start).manhattanLength();
    this.#restCount = 0;
    this.#gap = Infinity;
    if (!this.cast(out, start, end, mask)) return false;
    // The hit may be a seam in a surface that was only later found to hold the sphere.
    this.#gap = Infinity;
    return !this.#restCount || this.cast(out, start, end, mask);
  }

  protected override test(triangle: Triangle): void {
    const { origin, direction } = this.segment.ray;
    const { a, b, c } = triangle;
    face.crossVectors(edge.subVectors(b, a), across.subVectors(c, a));
    if (!(face.lengthSq() > THINNEST * edge.lengthSq() * across.lengthSq())) return;
    a.sub(origin);
    b.sub(origin);
    c.sub(origin);
    // From here on `face` points to the sphere's side.
    face.multiplyScalar((face.dot(a) > 0 ? -1 : 1) / face.length());
    const height = -face.dot(a);
    if (
      height + Math.min(0, face.dot(direction) * this.segment.limit) > this.segment.radius ||
      this.#isRestedOn(triangle)
    )
      return;
    if (
      height <= this.segment.radius &&
      triangle.closestPointToPoint(CENTER, contact).length() <= this.segment.radius
    ) {
      return this.#testOverlap(a);
    }

    this.#size = this.segment.radius;
    this.#findTouch(triangle);
    const fraction = this.#touch;
    if (fraction > this.segment.limit || this.#gap < Infinity) return;
    this.#size -= this.#skin;
    this.#findTouch(triangle);
    if (this.#touch > 1) return;
    triangle.closestPointToPoint(center.copy(direction).multiplyScalar(fraction), contact);
    this.segment.limit = fraction;
    this.#stopAt(center);
  }

  /** The distance to a triangle is convex along a line: if it does not fall at the start, it never does. */
  #testOverlap(corner: Vector3): void {
    const { direction } = this.segment.ray;
    const gap = contact.length();
    const approach = contact.dot(direction) / gap;
    if (approach > this.#skin * (1 + direction.length() / this.segment.radius)) {
      if (gap >= this.#gap) return;
      this.#gap = gap;
      this.segment.limit = 0;
      this.#stopAt(CENTER);
    } else if (gap + face.dot(corner) <= this.#skin) {
      const plane = (this.#rests[this.#restCount++] ??= new Plane());
      plane.setFromNormalAndCoplanarPoint(face, corner);
    }
  }

  #isRestedOn({ a, b, c }: Triangle): boolean {
    for (let i = 0; i < this.#restCount; i++) {
      const plane = this.#rests[i]!;
      const away = Math.abs(plane.distanceToPoint(a)) + Math.abs(plane.distanceToPoint(b));
      if (away + Math.abs(plane.distanceToPoint(c)) <= this.#skin) return true;
    }
    return false;
  }

  #stopAt(center: Vector3): void {
    this.found = true;
    this.point.addVectors(contact, this.segment.ray.origin);
    this.normal.subVectors(center, contact).normalize();
  }

  /** The sphere is known to start clear, so a touch just before the start is rounding, and counts as 0. */
  #findTouch({ a, b, c }: Triangle): void {
    const { direction } = this.segment.ray;
    this.#touch = Infinity;
    const fall = -face.dot(direction);
    if (fall > 0) {
      const fraction = Math.max(0, (-face.dot(a) - this.#size) / fall);
      center.copy(direction).multiplyScalar(fraction);
      const side = isLeftOf(a, b);
      if (side === isLeftOf(b, c) && side === isLeftOf(c, a)) return void (this.#touch = fraction);
    }
    this.#touchEdge(a, b);
    this.#touchEdge(b, c);
    this.#touchEdge(c, a);
  }

  /** Tests an edge, and the corner that it starts from. Written out, as numbers that calls return get boxed. */
  #touchEdge(from: Vector3, to: Vector3): void {
    const { x: runX, y: runY, z: runZ } = this.segment.ray.direction;
    const { x, y, z } = edge.subVectors(to, from);
    const edgeSquare = x * x + y * y + z * z;
    // First the corner. Then the edge, which is a point too when seen along itself.
    for (let isEdge = 0; isEdge < 2; isEdge++) {
      const fromAlong = (isEdge * (from.x * x + from.y * y + from.z * z)) / edgeSquare;
      const runAlong = (isEdge * (runX * x + runY * y + runZ * z)) / edgeSquare;
      const pointX = from.x - fromAlong * x;
      const pointY = from.y - fromAlong * y;
      const pointZ = from.z - fromAlong * z;
      const wayX = runX - runAlong * x;
      const wayY = runY - runAlong * y;
      const wayZ = runZ - runAlong * z;
      const waySquare = wayX * wayX + wayY * wayY + wayZ * wayZ;
      // Taken back from the closest approach, which keeps its digits however long the run.
      const closest = (pointX * wayX + pointY * wayY + pointZ * wayZ) / waySquare;
      const miss = (pointX - closest * wayX) ** 2 + (pointY - closest * wayY) ** 2 + (pointZ - closest * wayZ) ** 2;
      const fraction = Math.max(0, closest - Math.sqrt((this.#size * this.#size - miss) / waySquare));
      const along = fraction * runAlong - fromAlong;
      if (closest > 0 && along >= 0 && along <= 1 && fraction < this.#touch) this.#touch = fraction;
    }
  }
}

/** Which side of an edge `center` lies on, seen along `face`. */
function isLeftOf(from: Vector3, to: Vector3): boolean {
  return edge.subVectors(to, from).cross(offset.subVectors(center, from)).dot(face) >= 0;
}
