import { Vector3, type Box3, type Matrix4 } from 'three';
import { Segment } from './Segment.js';

const x = /* @__PURE__ */ new Vector3();
const y = /* @__PURE__ */ new Vector3();
const z = /* @__PURE__ */ new Vector3();

/**
 * A Segment that is round, where the plain one is square. On a floor, a square one meets every box beneath it, which
 * are the more the finer the mesh; a round one meets those at the contact.
 */
export class Capsule extends Segment {
  /** The radius, with each axis measured in its own reach: 1, or more under a shear. */
  #size = 1;

  override enter(matrix: Matrix4): void {
    super.enter(matrix);
    const m = this.inverse.elements;
    x.set(m[0], m[4], m[8]).normalize();
    y.set(m[1], m[5], m[9]).normalize();
    z.set(m[2], m[6], m[10]).normalize();
    this.#size = Math.sqrt(1 + Math.abs(x.dot(y)) + Math.abs(y.dot(z)) + Math.abs(z.dot(x)));
  }

  override meets(box: Box3): boolean {
    if (!super.meets(box)) return false;
    const { min, max } = box;
    // The distance to a box is convex along a line, so Newton's steps never pass the first touch.
    for (let step = 0; step < 2; step++) {
      let square = 0;
      let closing = 0;
      for (let axis = 0; axis < 3; axis++) {
        const at = this.start[axis]! + this.enters * this.run[axis]!;
        const low = axis ? (axis > 1 ? min.z : min.y) : min.x;
        const high = axis ? (axis > 1 ? max.z : max.y) : max.x;
        const gap = (Math.min(Math.max(at, low), high) - at) / this.reach[axis]!;
        square += gap * gap;
        closing += (gap * this.run[axis]!) / this.reach[axis]!;
      }
      const distance = Math.sqrt(square);
      if (!(distance > this.#size)) break;
      this.enters += ((distance - this.#size) * distance) / closing;
      if (closing <= 0 || this.enters > this.limit) return false;
    }
    return true;
  }
}
