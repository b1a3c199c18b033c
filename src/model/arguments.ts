import { check, checkNumbers } from './checks.js';
import type { Pose, Quat, Vec3 } from './types.js';

/** A point or a direction as an argument: three numbers, or an object such as three.js's Vector3, but not Babylon's. */
export type Vec3Like = Readonly<Vec3> | { readonly x: number; readonly y: number; readonly z: number; asArray?: never };

/** A rotation as an argument: four numbers, or an object such as three.js's Quaternion, but not Babylon's. */
export type QuatLike =
  Readonly<Quat> | { readonly x: number; readonly y: number; readonly z: number; readonly w: number; asArray?: never };

/** A matrix as an argument: sixteen numbers, column-major, or three.js's Matrix4. */
export type Mat4Like = ArrayLike<number> | { readonly elements: ArrayLike<number> };

/** A pose as an argument. */
export interface PoseLike extends Omit<Pose, 'eye' | 'rotation'> {
  eye: Vec3Like;
  rotation: QuatLike;
}

/** A three.js Object3D, or a Babylon.js Node or Scene. A View from that engine's `createView` can take one. */
export type EngineObject = { readonly isObject3D: true } | { readonly getEngine: unknown };

type Components = Partial<Record<'x' | 'y' | 'z' | 'w' | 'elements' | 'asArray', unknown>>;

/** The numbers of a vector, a quaternion or a matrix. An array comes back as it is, and the caller checks either. */
export function numbersOf(value: Vec3Like, name: string): Readonly<Vec3>;
export function numbersOf(value: QuatLike, name: string): Readonly<Quat>;
export function numbersOf(value: Mat4Like, name: string): ArrayLike<number>;
export function numbersOf(value: unknown, name: string): unknown {
  const { x, y, z, w, elements, asArray } = (value ?? 0) as Components;
  // Babylon's vectors do not know their scene's handedness, so taking one would mirror the result in most scenes.
  check(!asArray, name, 'an array, with z mirrored if it comes from a left-handed Babylon.js scene');
  if (x === undefined) return elements ?? value;
  return w === undefined ? [x, y, z] : [x, y, z, w];
}

/** Checks a caller's point and copies it. */
export function acceptPoint(point: Vec3Like, name: string): Vec3 {
  const numbers = numbersOf(point, name);
  checkNumbers(numbers, 3, name);
  return [numbers[0], numbers[1], numbers[2]];
}

/** A pose made of arrays, for the caller to check. One that already is comes back as it is. */
export function plainPose(pose: PoseLike, name: string): Pose {
  const eye = numbersOf(pose?.eye, name);
  const rotation = numbersOf(pose?.rotation, name);
  return (eye === pose?.eye && rotation === pose?.rotation ? pose : { ...pose, eye, rotation }) as Pose;
}

export function isEngineObject(value: unknown): value is EngineObject {
  return 'isObject3D' in Object(value) || 'getEngine' in Object(value);
}
