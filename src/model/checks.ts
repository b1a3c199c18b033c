import type { Pose, Quat, Vec3 } from './types.js';

/** A number this large counts as not finite: its cube would overflow. */
export const HUGE = 1e90;

const isUsable = (value: unknown): boolean => typeof value === 'number' && Math.abs(value) < HUGE;

/** Throws a RangeError that names the argument, unless `valid`. */
export function check(valid: unknown, name: string, expected: string): asserts valid {
  if (!valid) throw new RangeError(`${name} must be ${expected}`);
}

export function checkFinite(value: number, name: string): number {
  check(isUsable(value), name, 'a finite number');
  return value;
}

export function checkPositive(value: number, name: string): number {
  check(isUsable(value) && value > 0, name, 'a finite number above 0');
  return value;
}

export function checkNonNegative(value: number, name: string): number {
  check(isUsable(value) && value >= 0, name, 'a finite number, 0 or more');
  return value;
}

export function checkNumbers(values: ArrayLike<number>, count: number, name: string): void {
  let valid = values?.length === count;
  for (let i = 0; valid && i < count; i++) valid = isUsable(values[i]);
  // This runs on every frame, so the message is put together only when it is needed.
  if (!valid) check(false, name, `${count} finite numbers`);
}

export function checkDirection(direction: Readonly<Vec3>, name: string): void {
  checkNumbers(direction, 3, name);
  check(direction[0] ** 2 + direction[1] ** 2 + direction[2] ** 2 > 0, name, 'a direction, not zero');
}

export function checkOneOf<T extends string>(value: T, choices: readonly T[], name: string): T {
  check(choices.includes(value), name, `one of ${choices.join(', ')}`);
  return value;
}

export function checkFov(fov: number | undefined, name: string): void {
  check(fov === undefined || (isUsable(fov) && fov > 0 && fov < Math.PI), name, 'in radians, above 0 and below π');
}

export function checkRotation(rotation: Readonly<Quat>, name: string): void {
  checkNumbers(rotation, 4, name);
  const { 0: x, 1: y, 2: z, 3: w } = rotation;
  check(x * x + y * y + z * z + w * w > 1 / HUGE, name, 'a quaternion, not zero');
}

export function checkPose(pose: Pose, name: string): void {
  checkNumbers(pose?.eye, 3, `${name}.eye`);
  checkRotation(pose.rotation, `${name}.rotation`);
  checkPositive(pose.distance, `${name}.distance`);
  checkFov(pose.fov, `${name}.fov`);
}

export function checkFunction(value: unknown, name: string): void {
  check(typeof value === 'function', name, 'a function');
}
