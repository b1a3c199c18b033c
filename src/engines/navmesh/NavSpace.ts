import { headRadiusOf, type WalkBody } from '../../manipulators/walk/body.js';
import { clamp, conjugate, dot, rotate, scale, scaleAndAdd, subtract, Y_AXIS } from '../../math/algebra.js';
import { arc } from '../../math/rotation.js';
import type { Quat, Vec3 } from '../../model/types.js';

/** In radii of the body. At this width a door that is three radii wide stays open, at any angle to the grid. */
const CELL = 1 / 3;
/** In eye heights. Narrower cells would take too long, and wider ones would not follow a stair's treads. */
const NARROWEST_CELL = 1 / 34;
const WIDEST_CELL = 1 / 14;
/** The cosine of the angle within which two ups count as one. On the Earth that is about 100 km. */
const SAME_UP = Math.cos(0.015);

/** The space of a navmesh: Y is up, and the unit is the width of a cell. It holds the body's measures in those terms. */
export class NavSpace {
  /** In scene units. */
  readonly cell: number;
  readonly radius: number;
  /** To the top of the head. */
  readonly height: number;
  readonly stepHeight: number;
  readonly maxSlope: number;

  readonly #body: Readonly<WalkBody>;
  readonly #up: Vec3;
  readonly #origin: Vec3;
  readonly #toNav: Quat;
  readonly #toWorld: Quat;

  constructor(body: Readonly<WalkBody>, up: Readonly<Vec3>, origin: Readonly<Vec3>) {
    const { eyeHeight, radius, stepHeight, maxSlope } = body;
    this.cell = clamp(CELL * radius, NARROWEST_CELL * eyeHeight, WIDEST_CELL * eyeHeight);
    this.radius = radius / this.cell;
    this.height = (eyeHeight + headRadiusOf(body)) / this.cell;
    this.stepHeight = stepHeight / this.cell;
    this.maxSlope = maxSlope;
    this.#body = body;
    this.#up = [...up];
    this.#origin = [...origin];
    this.#toNav = arc([0, 0, 0, 1], up, Y_AXIS);
    this.#toWorld = conjugate([0, 0, 0, 1], this.#toNav);
  }

  /** Whether a navmesh in this space serves a walker. */
  suits(body: Readonly<WalkBody>, up: Readonly<Vec3>): boolean {
    const measures = ['eyeHeight', 'radius', 'stepHeight', 'maxSlope'] as const;
    return dot(up, this.#up) > SAME_UP && measures.every((name) => body[name] === this.#body[name]);
  }

  fromWorld(out: Vec3, point: Readonly<Vec3>): Vec3 {
    return scale(out, rotate(out, subtract(out, point, this.#origin), this.#toNav), 1 / this.cell);
  }

  toWorld(out: Vec3, point: Readonly<Vec3>): Vec3 {
    return scaleAndAdd(out, this.#origin, rotate(out, point, this.#toWorld), this.cell);
  }
}
