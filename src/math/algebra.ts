import { quat, vec3 } from 'gl-matrix';
import type { Quat, Vec3 } from '../model/types.js';

type Unary<T> = (out: T, a: Readonly<T>) => T;
type Binary<T> = (out: T, a: Readonly<T>, b: Readonly<T>) => T;
type Scalar<T> = (out: T, a: Readonly<T>, amount: number) => T;
type Weighted<T> = (out: T, a: Readonly<T>, b: Readonly<T>, weight: number) => T;
type Measure<T> = (a: Readonly<T>, b: Readonly<T>) => number;
type Rotate = (out: Vec3, vector: Readonly<Vec3>, rotation: Readonly<Quat>) => Vec3;
type Assign = (out: Vec3, x: number, y: number, z: number) => Vec3;
type FromMatrix = (out: Quat, matrix3: readonly number[]) => Quat;
type FromAxis = (out: Quat, unitAxis: Readonly<Vec3>, angle: number) => Quat;

// The part of gl-matrix that is safe in float64, typed for tuples.
export const set = vec3.set as Assign;
export const copy = vec3.copy as Unary<Vec3>;
export const normalize = vec3.normalize as Unary<Vec3>;
export const add = vec3.add as Binary<Vec3>;
export const subtract = vec3.subtract as Binary<Vec3>;
export const cross = vec3.cross as Binary<Vec3>;
export const scale = vec3.scale as Scalar<Vec3>;
export const scaleAndAdd = vec3.scaleAndAdd as Weighted<Vec3>;
export const lerp = vec3.lerp as Weighted<Vec3>;
export const dot: Measure<Vec3> = vec3.dot;
export const distance: Measure<Vec3> = vec3.distance;
export const length: (a: Readonly<Vec3>) => number = vec3.length;
export const rotate = vec3.transformQuat as Rotate;

export const copyQuat = quat.copy as Unary<Quat>;
export const normalizeQuat = quat.normalize as Unary<Quat>;
export const conjugate = quat.conjugate as Unary<Quat>;
export const multiply = quat.multiply as Binary<Quat>;
export const scaleQuat = quat.scale as Scalar<Quat>;
export const rotateX = quat.rotateX as Scalar<Quat>;
export const rotateY = quat.rotateY as Scalar<Quat>;
export const rotateZ = quat.rotateZ as Scalar<Quat>;
export const slerp = quat.slerp as Weighted<Quat>;
export const dotQuat: Measure<Quat> = quat.dot;
export const fromMatrix3 = quat.fromMat3 as FromMatrix;
export const fromAxisAngle = quat.setAxisAngle as FromAxis;

export const ORIGIN: Readonly<Vec3> = [0, 0, 0];
export const X_AXIS: Readonly<Vec3> = [1, 0, 0];
export const Y_AXIS: Readonly<Vec3> = [0, 1, 0];
export const Z_AXIS: Readonly<Vec3> = [0, 0, 1];

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** The same angle, in -π..π. */
export function wrapAngle(angle: number): number {
  return angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
}

/** The part of `vector` at right angles to the unit vector `normal`. */
export function flatten(out: Vec3, vector: Readonly<Vec3>, normal: Readonly<Vec3>): Vec3 {
  return scaleAndAdd(out, vector, normal, -dot(vector, normal));
}
