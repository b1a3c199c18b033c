import { Matrix4, Ray, type Box3 } from 'three';

/** The fraction by which box tests err on the side of a hit, so that rounding never hides one. */
const SLACK = 1e-12;

/** A thick segment of the world, as seen from an object's own space, where boxes are tested against it. */
export class Segment {
  /** Its direction runs the whole segment, so places on it are fractions. */
  readonly ray: Ray = new Ray();
  /** In the world. */
  radius = 0;
  /** The fraction beyond which nothing counts. */
  limit = 1;
  /** The fraction at which it enters the last box that it met. */
  enters = 0;

  protected readonly inverse: Matrix4 = new Matrix4();
  // For each axis of the object's space:
  protected readonly start: Float64Array = new Float64Array(3);
  protected readonly run: Float64Array = new Float64Array(3);
  /** How far the radius reaches along it. */
  protected readonly reach: Float64Array = new Float64Array(3);

  /** Goes to the space that `matrix` leads from. */
  enter(matrix: Matrix4): void {
    const m = this.inverse.copy(matrix).invert().elements;
    const { origin, direction } = this.ray;
    const farthest = Math.abs(origin.x) + Math.abs(origin.y) + Math.abs(origin.z);
    const longest = Math.abs(direction.x) + Math.abs(direction.y) + Math.abs(direction.z);
    const radius = this.radius + SLACK * (farthest + longest);
    for (let axis = 0; axis < 3; axis++) {
      const x = m[axis]!;
      const y = m[axis + 4]!;
      const z = m[axis + 8]!;
      // A matrix that flattens has no inverse, and three.js gives zeros: this is then NaN, which rules nothing out.
      this.start[axis] = (x * origin.x + y * origin.y + z * origin.z + m[axis + 12]!) / m[15];
      this.run[axis] = x * direction.x + y * direction.y + z * direction.z;
      this.reach[axis] = radius * Math.sqrt(x * x + y * y + z * z);
    }
  }

  /** False only if it surely misses a box of that space. */
  meets({ min, max }: Box3): boolean {
    let enters = 0;
    let leaves = this.limit;
    for (let axis = 0; axis < 3; axis++) {
      const pace = 1 / this.run[axis]!;
      const low = (axis ? (axis > 1 ? min.z : min.y) : min.x) - this.reach[axis]! - this.start[axis]!;
      const high = (axis ? (axis > 1 ? max.z : max.y) : max.x) + this.reach[axis]! - this.start[axis]!;
      const from = (pace > 0 ? low : high) * pace;
      const to = (pace > 0 ? high : low) * pace;
      if (from > enters) enters = from;
      if (to < leaves) leaves = to;
    }
    this.enters = enters;
    return enters <= leaves;
  }
}
