import type { Vec3 } from './types.js';

/** Beyond this, squares overflow or sums lose every digit. */
const HUGE = 1e100;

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
