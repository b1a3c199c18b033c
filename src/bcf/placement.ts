import { add, conjugate, distance, dot, length, normalize, ORIGIN, rotate, scale, subtract } from '../math/algebra.js';
import { checkMatrix, createMatrix, matrixOf, readMatrix } from '../math/matrix.js';
import { createPose } from '../math/pose.js';
import { numbersOf, type Mat4Like } from '../model/arguments.js';
import { check } from '../model/checks.js';
import type { CoordinateFrame, Quat, Vec3 } from '../model/types.js';
import type { ClippingPlane } from './viewpoint.js';

/** A section plane in the world, as three.js has it: points with `dot(normal, point) + constant` below 0 are removed. */
export interface Plane {
  normal: Vec3;
  constant: number;
}

/** Of its scale: how far a matrix may be from a rigid one, as after rounding to float32. */
const MOST_SHEAR = 1e-5;

/** Where a model, in whose coordinates a viewpoint is, stands in the world. */
export class Placement {
  /** Scene units to the metre. */
  readonly scale: number = 1;
  readonly #rotation: Quat = [0, 0, 0, 1];
  readonly #origin: Readonly<Vec3> = ORIGIN;

  /** Without a matrix, the model's x, y and z are the frame's east, north and up. */
  constructor(frame: CoordinateFrame, modelMatrix: Mat4Like | undefined) {
    if (modelMatrix === undefined) {
      frame(this.#rotation, ORIGIN);
      return;
    }
    const matrix = numbersOf(modelMatrix, 'modelMatrix');
    checkMatrix(matrix, 'modelMatrix');
    const place = readMatrix(createPose(), matrix);
    const rigid = matrixOf(createMatrix(), place);
    const axisOf = (m: ArrayLike<number>, first: number): Vec3 => [m[first]!, m[first + 1]!, m[first + 2]!];
    const size = length(axisOf(matrix, 0));
    const isRigid = (first: number): boolean =>
      distance(scale([0, 0, 0], axisOf(matrix, first), 1 / size), axisOf(rigid, first)) < MOST_SHEAR;
    check([0, 4, 8].every(isRigid), 'modelMatrix', 'a turn, a shift and an even scale, with no mirroring');
    this.scale = size;
    this.#rotation = place.rotation;
    this.#origin = place.eye;
  }

  directionToWorld(direction: Readonly<Vec3>): Vec3 {
    return rotate([0, 0, 0], direction, this.#rotation);
  }

  directionToModel(direction: Readonly<Vec3>): Vec3 {
    return rotate([0, 0, 0], direction, conjugate([0, 0, 0, 1], this.#rotation));
  }

  pointToWorld(point: Readonly<Vec3>): Vec3 {
    const offset = this.directionToWorld(point);
    return add(offset, this.#origin, scale(offset, offset, this.scale));
  }

  pointToModel(point: Readonly<Vec3>): Vec3 {
    const offset = this.directionToModel(subtract([0, 0, 0], point, this.#origin));
    return scale(offset, offset, 1 / this.scale);
  }

  planeToWorld({ location, direction }: ClippingPlane): Plane {
    const normal = this.directionToWorld(subtract([0, 0, 0], ORIGIN, direction));
    normalize(normal, normal);
    return { normal, constant: -dot(normal, this.pointToWorld(location)) };
  }

  /** Some tools draw a handle at a plane's location, so the location is its nearest point to the world point `near`. */
  planeToModel({ normal, constant }: Plane, near: Readonly<Vec3>): ClippingPlane {
    const offset = scale([0, 0, 0], normal, (dot(normal, near) + constant) / dot(normal, normal));
    const direction = this.directionToModel(subtract([0, 0, 0], ORIGIN, normal));
    return { location: this.pointToModel(subtract(offset, near, offset)), direction: normalize(direction, direction) };
  }
}
