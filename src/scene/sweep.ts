import {
  add,
  clamp,
  copy,
  cross,
  dot,
  length,
  normalize,
  ORIGIN,
  scale,
  scaleAndAdd,
  subtract,
} from '../math/algebra.js';
import type { Hit, SceneData, SurfaceVisitor } from '../model/scene.js';
import type { Vec3 } from '../model/types.js';

// The first contact of a moving sphere, exactly: with a face, an edge, a corner or a point of a cloud.

/** The squared sine of the sharpest corner that still gives a triangle a plane. */
const THINNEST = 1e-14;

const vector = (): Vec3 => [0, 0, 0];
const edge = vector();
const across = vector();
const offset = vector();
const way = vector();

/** One sweep at a time. Each triangle is first moved so that the sphere starts at the origin. */
class Sweep {
  readonly #start = vector();
  /** From the start to the end. */
  readonly #run = vector();
  #radius = 0;
  /** Going no deeper than this is rounding, so a sphere at rest slides freely over seams. */
  #skin = 0;
  /** The share of the run at which the sphere stops. */
  #limit = 1;
  /** From the center to the deepest surface that stops the sphere at its start, or Infinity if none does. */
  #gap = 0;
  #found = false;
  readonly #point = vector();
  readonly #normal = vector();
  /** The planes of the faces that the sphere starts in and does not go further into. */
  readonly #rests: { normal: Vec3; height: number }[] = [];
  #restCount = 0;
  // The present triangle, its unit normal on the sphere's side, and its nearest point to a center:
  readonly #corners = [vector(), vector(), vector()] as const;
  readonly #face = vector();
  readonly #center = vector();
  readonly #contact = vector();

  find(out: Hit, scene: SceneData, start: Readonly<Vec3>, end: Readonly<Vec3>, radius: number, mask: number): boolean {
    copy(this.#start, start);
    subtract(this.#run, end, start);
    this.#radius = radius;
    this.#skin = 1e-9 * radius + 16 * Number.EPSILON * length(start);
    this.#restCount = 0;
    // The first hit may be a seam in a surface that was only later found to hold the sphere, so that takes two passes.
    for (let pass = 0; pass < (this.#restCount ? 2 : 1); pass++) {
      this.#gap = Infinity;
      this.#limit = 1;
      this.#found = false;
      scene.surfacesNear!(start, end, radius, mask, this.#visit);
      if (!this.#found) return false;
    }
    copy(out.point, this.#point);
    copy(out.normal, this.#normal);
    return true;
  }

  readonly #visit: SurfaceVisitor = (a, b, c, thickness) => {
    const corners = this.#corners;
    subtract(corners[0], a, this.#start);
    subtract(corners[1], b, this.#start);
    subtract(corners[2], c, this.#start);
    if (thickness) this.#testBall(thickness);
    else this.#testTriangle();
    return this.#limit;
  };

  /** A point of a cloud is a ball, whose radius is `thickness`. */
  #testBall(thickness: number): void {
    const ball = copy(this.#contact, this.#corners[0]);
    const bothRadii = this.#radius + thickness;
    if (length(ball) <= bothRadii) {
      this.#stopIfDeeper(thickness);
    } else if (this.#gap === Infinity) {
      const share = this.#touchLine(ball, ORIGIN, bothRadii);
      if (share <= this.#limit) this.#stopAt(share, thickness);
    }
  }

  #testTriangle(): void {
    const corners = this.#corners;
    const face = this.#face;
    const radius = this.#radius;
    cross(face, subtract(edge, corners[1], corners[0]), subtract(across, corners[2], corners[0]));
    if (!(dot(face, face) > THINNEST * dot(edge, edge) * dot(across, across))) return;
    scale(face, face, (dot(face, corners[0]) > 0 ? -1 : 1) / length(face));
    const height = -dot(face, corners[0]);
    if (height + Math.min(0, dot(face, this.#run) * this.#limit) > radius || this.#isRestedOn()) return;

    if (height <= radius && length(this.#findContact(0)) <= radius) {
      if (this.#stopIfDeeper(0) || length(this.#contact) - height > this.#skin) return;
      this.#rests[this.#restCount] ??= { normal: vector(), height };
      const rest = this.#rests[this.#restCount++]!;
      copy(rest.normal, face);
      rest.height = height;
    } else if (this.#gap === Infinity) {
      const share = this.#touch(radius);
      if (share > this.#limit || this.#touch(radius - this.#skin) > 1) return;
      this.#findContact(share);
      this.#stopAt(share, 0);
    }
  }

  /**
   * For a surface that the sphere starts in, says whether it goes further in. The distance to a triangle is convex
   * along a line: if it does not fall at the start, it never does.
   */
  #stopIfDeeper(thickness: number): boolean {
    const distance = length(this.#contact);
    const approach = dot(this.#contact, this.#run) / distance;
    if (!(approach > this.#skin * (1 + length(this.#run) / this.#radius))) return false;
    if (distance - thickness < this.#gap) {
      this.#gap = distance - thickness;
      this.#stopAt(0, thickness);
    }
    return true;
  }

  /** Takes the present contact as the nearest so far. */
  #stopAt(share: number, thickness: number): void {
    scale(offset, this.#run, share);
    const normal = normalize(this.#normal, subtract(offset, offset, this.#contact));
    scaleAndAdd(this.#point, add(offset, this.#contact, this.#start), normal, thickness);
    this.#limit = share;
    this.#found = true;
  }

  /** Whether the present triangle lies in a plane that the sphere rests on, so that its edges are only seams. */
  #isRestedOn(): boolean {
    for (let i = 0; i < this.#restCount; i++) {
      const { normal, height } = this.#rests[i]!;
      let away = 0;
      for (const corner of this.#corners) away += Math.abs(dot(normal, corner) + height);
      if (away <= this.#skin) return true;
    }
    return false;
  }

  /** Whether a point lies over the triangle's face: on the same side of all three edges, whatever their winding. */
  #isOverFace(center: Readonly<Vec3>): boolean {
    let leftOf = 0;
    for (let i = 0; i < 3; i++) {
      const from = this.#corners[i]!;
      cross(across, subtract(edge, this.#corners[(i + 1) % 3]!, from), subtract(offset, center, from));
      if (dot(across, this.#face) >= 0) leftOf++;
    }
    return leftOf === 0 || leftOf === 3;
  }

  /** The triangle's nearest point to the center, after a share of the run. */
  #findContact(share: number): Vec3 {
    const corners = this.#corners;
    const center = scale(this.#center, this.#run, share);
    if (this.#isOverFace(center)) {
      return scaleAndAdd(this.#contact, center, this.#face, dot(subtract(offset, corners[0], center), this.#face));
    }
    let nearest = Infinity;
    for (let i = 0; i < 3; i++) {
      subtract(edge, corners[(i + 1) % 3]!, corners[i]!);
      const along = clamp(dot(subtract(offset, center, corners[i]!), edge) / dot(edge, edge), 0, 1);
      const distance = length(scaleAndAdd(offset, offset, edge, -along));
      if (distance >= nearest) continue;
      nearest = distance;
      scaleAndAdd(this.#contact, corners[i]!, edge, along);
    }
    return this.#contact;
  }

  /** The share of the run at which a sphere that starts clear first touches the triangle, or Infinity. */
  #touch(radius: number): number {
    const corners = this.#corners;
    const fall = -dot(this.#face, this.#run);
    // A touch just before the start is rounding, and counts as 0.
    const onPlane = Math.max(0, (-dot(this.#face, corners[0]) - radius) / fall);
    if (fall > 0 && this.#isOverFace(scale(this.#center, this.#run, onPlane))) return onPlane;
    let first = Infinity;
    for (let i = 0; i < 3; i++) {
      const from = corners[i]!;
      subtract(edge, corners[(i + 1) % 3]!, from);
      first = Math.min(first, this.#touchLine(from, ORIGIN, radius), this.#touchLine(from, edge, radius));
    }
    return first;
  }

  /** As `#touch`, for the edge that runs from a point by `span`, not counting its ends. With no span, for the point. */
  #touchLine(from: Readonly<Vec3>, span: Readonly<Vec3>, radius: number): number {
    // Seen along itself, an edge is a point too.
    const square = dot(span, span) || 1;
    const fromAlong = dot(from, span) / square;
    const runAlong = dot(this.#run, span) / square;
    scaleAndAdd(offset, from, span, -fromAlong);
    scaleAndAdd(way, this.#run, span, -runAlong);
    // The touch is taken back from the closest approach, which keeps its digits however long the run.
    const closest = dot(offset, way) / dot(way, way);
    scaleAndAdd(offset, offset, way, -closest);
    const share = Math.max(0, closest - Math.sqrt((radius * radius - dot(offset, offset)) / dot(way, way)));
    const along = share * runAlong - fromAlong;
    return closest > 0 && along >= 0 && along <= 1 ? share : Infinity;
  }
}

const sweeper = /* @__PURE__ */ new Sweep();

/** Whether `sweep` can be answered in a scene. */
export function canSweep(scene: SceneData | null): scene is SceneData {
  return !!(scene?.sweep ?? scene?.surfacesNear);
}

/** Answers as `SceneData.sweep` does: by the scene's own, or else exactly, from its `surfacesNear`. */
export function sweep(
  out: Hit,
  scene: SceneData,
  start: Readonly<Vec3>,
  end: Readonly<Vec3>,
  radius: number,
  mask: number,
): boolean {
  if (scene.sweep) return scene.sweep(out, start, end, radius, mask);
  if (radius > 0 && scene.surfacesNear) return sweeper.find(out, scene, start, end, radius, mask);
  if (!scene.intersect?.(out, start, end, mask)) return false;
  if (dot(out.normal, subtract(way, end, start)) > 0) scale(out.normal, out.normal, -1);
  return true;
}
