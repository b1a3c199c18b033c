import { copy, cross, dot, length, normalize, scale, scaleAndAdd, set, subtract } from '../../math/algebra.js';
import { createMatrix } from '../../math/matrix.js';
import type { Hit, SurfaceVisitor } from '../../model/scene.js';
import type { Mat4, Vec3 } from '../../model/types.js';
import { radiusOf, type Box } from './boxes.js';
import { Instances, type Shape } from './Cluster.js';
import type { Part, Sight } from './Part.js';
import { sizeOf } from './policy.js';
import type { Search, Visit } from './search.js';

/** In lengths of the segment, and in its distance from the origin: the margin that keeps rounding from hiding a hit. */
const SLACK = 1e-13;
/** In areas of a triangle: enough that no ray slips between neighbours. */
const OVERLAP = 1e-9;

const a: Vec3 = [0, 0, 0];
const b: Vec3 = [0, 0, 0];
const c: Vec3 = [0, 0, 0];
const triangle = [a, b, c];
const faceNormal: Vec3 = [0, 0, 0];
const hitPoint: Vec3 = [0, 0, 0];
const partMatrix = createMatrix();

/** Multiplies an affine matrix by the one at `at` in `inner`. */
export function compose(out: Mat4, outer: Mat4, inner: ArrayLike<number>, at: number): Mat4 {
  for (let i = 0; i < 16; i += 4) {
    for (let row = 0; row < 3; row++) {
      const turned = outer[row]! * inner[at + i]! + outer[row + 4]! * inner[at + i + 1]!;
      out[i + row] = turned + outer[row + 8]! * inner[at + i + 2]! + (i > 8 ? outer[row + 12]! : 0);
    }
  }
  return out;
}

/** Where a vertex lies along the segment's x axis: 1 for left of its reach, 2 for right, and 3 for within it. */
function sidesOf(m: Mat4, positions: ArrayLike<number>, vertex: number, reach: number): number {
  const at = 3 * vertex;
  const x = m[0]! * positions[at]! + m[4]! * positions[at + 1]! + m[8]! * positions[at + 2]! + m[12]!;
  return Number(x <= reach) | (Number(x >= -reach) << 1);
}

/**
 * Follows a segment through parts. Everything is moved into the segment's space, in which it runs from the origin
 * along z. That takes no inverse matrix, so any scale works, even one that flattens.
 */
export class Probe implements Search, Sight {
  readonly start: Vec3 = [0, 0, 0];
  readonly direction: Vec3 = [0, 0, 0];
  limit = 0;
  radius = 0;
  visitor: SurfaceVisitor | undefined;

  readonly #xAxis: Vec3 = [0, 0, 0];
  readonly #yAxis: Vec3 = [0, 0, 0];
  // From each kind of space to the segment's, and the one of them that is being searched.
  readonly #fromWorld = createMatrix();
  readonly #fromPart = createMatrix();
  readonly #fromInstance = createMatrix();
  #matrix = this.#fromWorld;

  #length = 0;
  /** How far to the side of the segment things count: its radius, and that of the present part's points. */
  #reach = 0;
  #onlySeen = false;
  // What is being searched:
  #part!: Part;
  #shape!: Shape;
  #instance = -1;
  /** How many of the shape's items have been visited, and `sidesOf` each of its vertices once that is many. */
  #visited = 0;
  #sides: Uint8Array | undefined;
  // The nearest hit so far:
  #hitPart: Part | undefined;
  #hitInstance = -1;
  #hitSize = 0;
  #hitRank = 0;
  readonly #hitNormal: Vec3 = [0, 0, 0];
  readonly #instanceNodes = new WeakMap<Part, Hit['part'][]>();

  /** Begins a query, unless the segment has no finite length. A visitor gets the surfaces in place of a ray test. */
  aim(start: Readonly<Vec3>, end: Readonly<Vec3>, onlySeen: boolean, radius = 0, visitor?: SurfaceVisitor): boolean {
    const { direction } = this;
    const span = length(subtract(direction, end, copy(this.start, start)));
    normalize(direction, direction);
    // The x axis is square to the world axis that the segment follows least, which keeps a level segment's boxes tight.
    let least = Math.abs(direction[2]) < Math.abs(direction[1]) ? 2 : 1;
    if (Math.abs(direction[0]) < Math.abs(direction[least]!)) least = 0;
    set(a, 0, 0, 0)[least] = 1;
    cross(this.#yAxis, direction, normalize(this.#xAxis, cross(a, a, direction)));
    for (let row = 0; row < 3; row++) {
      const axis = row > 1 ? direction : row ? this.#yAxis : this.#xAxis;
      for (let i = 0; i < 4; i++) this.#fromWorld[4 * i + row] = i < 3 ? axis[i]! : -dot(axis, start);
    }
    this.limit = this.#length = span;
    this.#reach = this.radius = radius + SLACK * (span + length(start));
    this.#onlySeen = onlySeen;
    this.visitor = visitor;
    this.#hitPart = undefined;
    this.#hitRank = -Infinity;
    return span > 0 && span < Infinity;
  }

  /** Ends a query, and writes its hit if it has one. */
  finish(out?: Hit): boolean {
    const part = this.#hitPart;
    // A part that leaves the scene must not be kept alive from here.
    this.#hitPart = this.#part = this.#shape = this.visitor = undefined!;
    if (!part || !out) return false;
    scaleAndAdd(out.point, this.start, this.direction, this.limit);
    normalize(out.normal, this.#hitNormal);
    out.size = this.#hitSize || undefined;
    out.part = this.#nodeOf(part, this.#hitInstance);
    return true;
  }

  distanceTo(box: Box, margin = 0): number {
    const m = this.#matrix;
    for (let axis = 0; ; axis++) {
      let middle = m[axis + 12]!;
      let half = this.#reach + margin;
      for (let i = 0; i < 3; i++) {
        const factor = m[4 * i + axis]! / 2;
        middle += factor * (box[i + 3]! + box[i]!);
        half += Math.abs(factor) * (box[i + 3]! - box[i]!);
      }
      // An empty box gives NaN, which fails both tests.
      if (axis === 2) return middle >= -half && middle - half <= this.limit ? middle - half : Infinity;
      if (!(Math.abs(middle) <= half)) return Infinity;
    }
  }

  /** Tests the triangles or the points of a part. */
  search(part: Part): void {
    const body = part.body!;
    this.#part = part;
    this.#instance = -1;
    this.#reach = this.radius + part.thickness;
    this.#matrix = compose(this.#fromPart, this.#fromWorld, part.matrix, 0);
    if (body instanceof Instances) body.search(this, this.#searchInstances);
    else this.#searchShape(body);
    this.#reach = this.radius;
    this.#matrix = this.#fromWorld;
  }

  offer(part: Part, distance: number, normal: Readonly<Vec3> | undefined, corner: number): void {
    if (!this.#accept(part, distance, normal, corner, 0)) return;
    this.#hitInstance = -1;
    this.#hitSize = radiusOf(part.box);
  }

  readonly #searchInstances: Visit = (from, to, order) => {
    const { matrices, shapeAt } = this.#part.body as Instances;
    for (let at = from; at < to; at++) {
      this.#instance = order ? order[at]! : at;
      const shape = shapeAt(this.#instance);
      this.#matrix = compose(this.#fromInstance, this.#fromPart, matrices, 16 * this.#instance);
      if (shape) this.#searchShape(shape);
    }
    this.#matrix = this.#fromPart;
  };

  #searchShape(shape: Shape): void {
    this.#shape = shape;
    this.#visited = 0;
    shape.search(this, this.#searchItems);
    this.#sides = undefined;
  }

  readonly #searchItems: Visit = (from, to, order) => {
    const { positions, index, first, corners } = this.#shape;
    const m = this.#matrix;
    const reach = this.#reach;
    this.#visited += to - from;
    if (index && !this.#sides && this.#visited > 4096 + positions.length / 32) {
      // The blocks are of little help, as with a shuffled index. Reading each vertex once, in order, is then far faster.
      this.#sides = new Uint8Array(positions.length / 3);
      for (let i = 0; i < this.#sides.length; i++) this.#sides[i] = sidesOf(m, positions, i, reach);
    }
    const known = this.#sides;
    for (let at = from; at < to; at++) {
      const corner = first + corners * (order ? order[at]! : at);
      // Nearly every item lies wholly to one side of the segment.
      let sides = 0;
      for (let i = corner; i < corner + corners; i++) {
        const vertex = index ? index[i]! : i;
        sides |= known ? known[vertex]! : sidesOf(m, positions, vertex, reach);
      }
      if (sides === 3) this.#test(corner);
    }
  };

  #test(corner: number): void {
    const { positions, index, corners } = this.#shape;
    const m = this.#matrix;
    const reach = this.#reach;
    // A point is read as a triangle whose corners are all the same.
    const step = corners > 1 ? 1 : 0;
    for (let axis = 2; axis >= 0; axis--) {
      for (let i = 0; i < 3; i++) {
        const vertex = 3 * (index ? index[corner + step * i]! : corner + step * i);
        const turned = m[axis]! * positions[vertex]! + m[axis + 4]! * positions[vertex + 1]!;
        triangle[i]![axis] = turned + m[axis + 8]! * positions[vertex + 2]! + m[axis + 12]!;
      }
      if (Math.min(a[axis]!, b[axis]!, c[axis]!) > reach + (axis > 1 ? this.limit : 0)) return;
      if (!(Math.max(a[axis]!, b[axis]!, c[axis]!) >= -reach)) return;
    }
    if (this.visitor) this.#show(this.visitor);
    else if (step) this.#testTriangle(corner);
    else if (a[2] > 0 && Math.hypot(a[0], a[1]) <= reach) this.#take(a[2], undefined, corner, 0);
  }

  #show(visitor: SurfaceVisitor): void {
    const { start } = this;
    const { thickness } = this.#part;
    const share = visitor(this.#toWorld(a, start), this.#toWorld(b, start), this.#toWorld(c, start), thickness);
    this.limit = share * this.#length;
  }

  #testTriangle(corner: number): void {
    // Seen along the segment, these are twice the areas that it spans with each edge.
    const facingA = b[0] * c[1] - b[1] * c[0];
    const facingB = c[0] * a[1] - c[1] * a[0];
    const area = facingA + facingB + (a[0] * b[1] - a[1] * b[0]);
    const shareA = facingA / area;
    const shareB = facingB / area;
    if (!(Math.min(shareA, shareB, 1 - shareA - shareB) >= -OVERLAP)) return;
    const distance = c[2] + shareA * (a[2] - c[2]) + shareB * (b[2] - c[2]);
    cross(faceNormal, subtract(b, b, a), subtract(c, c, a));
    // The eye looks along z, so it sees a negative area as anticlockwise.
    this.#take(distance, this.#toWorld(faceNormal), corner, -area);
  }

  #take(distance: number, normal: Readonly<Vec3> | undefined, corner: number, winding: number): void {
    if (!this.#accept(this.#part, distance, normal, corner, winding)) return;
    this.#hitInstance = this.#instance;
    this.#hitSize = sizeOf(this.#shape.box, this.#matrix);
  }

  #accept(part: Part, distance: number, normal: Readonly<Vec3> | undefined, corner: number, winding: number): boolean {
    // Ranks settle ties, so that the answer does not depend on the order of the search.
    const rank = part.slot + this.#instance + corner;
    if (!(distance >= 0 && (distance < this.limit || (distance === this.limit && rank > this.#hitRank)))) return false;
    if (this.#onlySeen && !this.#isSeen(part, distance, corner, winding)) return false;
    this.limit = distance;
    this.#hitRank = rank;
    this.#hitPart = part;
    scale(this.#hitNormal, normal ?? this.direction, normal ? 1 : -1);
    return true;
  }

  #isSeen(part: Part, distance: number, corner: number, winding: number): boolean {
    const finish = part.finishAt(corner);
    if (!finish || finish.side * winding < 0) return false;
    const [x, y, z] = scaleAndAdd(hitPoint, this.start, this.direction, distance);
    return !finish.cuts.some((planes) =>
      planes.every(({ normal, constant }) => normal.x * x + normal.y * y + normal.z * z + constant < 0),
    );
  }

  /** Turns a vector of the segment's space into the world's, and adds `origin` to it. */
  #toWorld(vector: Vec3, origin?: Readonly<Vec3>): Vec3 {
    const [x, y, z] = vector;
    for (let i = 0; i < 3; i++) {
      vector[i] = x * this.#xAxis[i]! + y * this.#yAxis[i]! + z * this.direction[i]! + (origin?.[i] ?? 0);
    }
    return vector;
  }

  /** The same value each time for a part, or for one of its instances. */
  #nodeOf(part: Part, instance: number): Hit['part'] {
    if (instance < 0) return part;
    const nodes = this.#instanceNodes.get(part) ?? [];
    this.#instanceNodes.set(part, nodes);
    nodes[instance] ??= {
      getMatrix(out) {
        const { matrices } = (part.body ?? {}) as Partial<Instances>;
        part.getMatrix(out);
        if (!matrices || 16 * instance >= matrices.length) return out;
        return compose(out, part.getMatrix(partMatrix), matrices, 16 * instance);
      },
    };
    return nodes[instance];
  }
}
