import { Plane, Vector3, type Object3D, type Triangle } from 'three';
import type { Hit } from '../../core/scene.js';
import type { Vec3 } from '../../math/algebra.js';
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
  sweep(out: Hit, root: Object3D, start: Readonly<Vec3>, end: Readonly<Vec3>, radius: number, mask: number): boolean {
    this.radius = radius;
    this.#skin = 1e-9 * radius + 4 * Number.EPSILON * offset.fromArray(start).manhattanLength();
    this.#restCount = 0;
    this.#gap = Infinity;
    if (!this.cast(out, root, start, end, mask)) return false;
    // The hit may be a seam in a surface that was only later found to hold the sphere.
    this.#gap = Infinity;
    return !this.#restCount || this.cast(out, root, start, end, mask);
  }

  protected override test(triangle: Triangle): void {
    const { origin, direction } = this.ray;
    const { a, b, c } = triangle;
    face.crossVectors(edge.subVectors(b, a), across.subVectors(c, a));
    if (!(face.lengthSq() > THINNEST * edge.lengthSq() * across.lengthSq())) return;
    a.sub(origin);
    b.sub(origin);
    c.sub(origin);
    // From here on `face` points to the sphere's side.
    face.multiplyScalar((face.dot(a) > 0 ? -1 : 1) / face.length());
    const height = -face.dot(a);
    if (height + Math.min(0, face.dot(direction) * this.nearest) > this.radius || this.#isRestedOn(triangle)) return;
    if (height <= this.radius && triangle.closestPointToPoint(CENTER, contact).length() <= this.radius) {
      return this.#testOverlap(a);
    }

    this.#size = this.radius - this.#skin;
    this.#findTouch(triangle);
    if (this.#touch > 1) return;
    this.#size = this.radius;
    this.#findTouch(triangle);
    if (this.#touch > this.nearest || this.#gap < Infinity) return;
    triangle.closestPointToPoint(center.copy(direction).multiplyScalar(this.#touch), contact);
    this.nearest = this.#touch;
    this.#stopAt(center);
  }

  /** The distance to a triangle is convex along a line: if it does not fall at the start, it never does. */
  #testOverlap(corner: Vector3): void {
    const { direction } = this.ray;
    const gap = contact.length();
    const approach = contact.dot(direction) / gap;
    if (approach > this.#skin * (1 + direction.length() / this.radius)) {
      if (gap >= this.#gap) return;
      this.#gap = gap;
      this.nearest = 0;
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
    this.point.addVectors(contact, this.ray.origin);
    this.normal.subVectors(center, contact).normalize();
  }

  /** The sphere is known to start clear, so a touch just before the start is rounding, and counts as 0. */
  #findTouch({ a, b, c }: Triangle): void {
    const { direction } = this.ray;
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

  /** Tests an edge, and the corner that it starts from. */
  #touchEdge(from: Vector3, to: Vector3): void {
    const { direction } = this.ray;
    this.#touch = Math.min(this.#touch, this.#reach(offset.copy(from), direction));

    // Seen along the edge, it is a point too.
    const square = edge.subVectors(to, from).lengthSq();
    offset.copy(from).addScaledVector(edge, -from.dot(edge) / square);
    across.copy(direction).addScaledVector(edge, -direction.dot(edge) / square);
    const fraction = this.#reach(offset, across);
    const along = fraction * direction.dot(edge) - from.dot(edge);
    if (along >= 0 && along <= square) this.#touch = Math.min(this.#touch, fraction);
  }

  /** The fraction of `run` at which the sphere touches `point`, which is overwritten. */
  #reach(point: Vector3, run: Vector3): number {
    const square = run.lengthSq();
    const closest = point.dot(run) / square;
    // Taken from the closest approach, which keeps its digits however long the run.
    const room = this.#size * this.#size - point.addScaledVector(run, -closest).lengthSq();
    return closest > 0 && room >= 0 ? Math.max(0, closest - Math.sqrt(room / square)) : Infinity;
  }
}

/** Which side of an edge `center` lies on, seen along `face`. */
function isLeftOf(from: Vector3, to: Vector3): boolean {
  return edge.subVectors(to, from).cross(offset.subVectors(center, from)).dot(face) >= 0;
}
