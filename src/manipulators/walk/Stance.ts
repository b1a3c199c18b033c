import { copy, dot, flatten, rotate, scale, scaleAndAdd, Z_AXIS } from '../../math/algebra.js';
import type { Quat, Vec3 } from '../../model/types.js';
import { dropTo, riseTo } from '../../scene/ground.js';
import { createHit } from '../../scene/rays.js';
import { bearing, isSteep, type Walker } from './body.js';

/** In radii: how far past an edge the ground still bears the body. */
const FOOT = 0.7;

const ground = createHit();
const up: Vec3 = [0, 0, 0];
const footEdge: Vec3 = [0, 0, 0];

/** Where an eye is, and what lies under it. */
export class Stance {
  readonly eye: Vec3 = [NaN, NaN, NaN];
  /** From the eye to the ground, or Infinity. */
  drop: number = Infinity;
  /** The point of the ground that bears the body, if `drop` is finite. */
  readonly foothold: Vec3 = [0, 0, 0];
  /** With no ground beneath, from the eye up to whatever is overhead. Else Infinity. */
  burial: number = Infinity;
  /** The level way up the ground if it is too steep, else zero. */
  readonly uphill: Vec3 = [0, 0, 0];

  /** Finds the ground. Where it is further down than `expectedDrop`, as in a crack, the edge of a foot may still find it. */
  findGround(walker: Walker, axes: Readonly<Quat>, expectedDrop: number): void {
    const { body } = walker;
    const { eye, uphill } = this;
    rotate(up, Z_AXIS, axes);
    this.drop = dropTo(ground, walker, eye, up);
    copy(this.foothold, ground.point);
    if (this.drop < Infinity && isSteep(ground, up, body)) {
      scale(uphill, flatten(uphill, ground.normal, up), -dot(ground.normal, up));
    } else {
      uphill.fill(0);
    }

    const slack = body.radius / 8;
    for (let side = 0; side < 4 && this.drop > expectedDrop + slack; side++) {
      scaleAndAdd(footEdge, eye, bearing(footEdge, axes, (side * Math.PI) / 2), FOOT * body.radius);
      const drop = dropTo(ground, walker, footEdge, up);
      const bears = drop < expectedDrop + slack || drop < this.drop - body.stepHeight;
      if (!bears || drop <= expectedDrop - slack || isSteep(ground, up, body)) continue;
      this.drop = drop;
      copy(this.foothold, ground.point);
    }
    this.burial = this.drop < Infinity ? Infinity : riseTo(ground, walker, eye, up);
  }

  copy(other: Stance): void {
    copy(this.eye, other.eye);
    copy(this.foothold, other.foothold);
    copy(this.uphill, other.uphill);
    this.drop = other.drop;
    this.burial = other.burial;
  }
}
