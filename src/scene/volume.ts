import { clamp, copy, distance, dot, length, lerp, scaleAndAdd, subtract } from '../math/algebra.js';
import { acceptPoint, numbersOf, type Vec3Like } from '../model/arguments.js';
import { check, checkNonNegative, checkNumbers } from '../model/checks.js';
import type { Vec3 } from '../model/types.js';

/** A box along the world's axes. */
export interface Box {
  min: Readonly<Vec3>;
  max: Readonly<Vec3>;
}

/** A solid ball. */
export interface Sphere {
  center: Readonly<Vec3>;
  radius: number;
}

/** A box or a sphere. Something that is both counts as the box. */
export type Volume = Box | Sphere;

/** A box or a sphere as an argument, such as three.js's Box3 or Sphere. */
export type VolumeLike = { min: Vec3Like; max: Vec3Like } | { center: Vec3Like; radius: number };

const offset: Vec3 = [0, 0, 0];

/** Checks a caller's volume and copies it. An `open` box may have sides at infinity. */
export function acceptVolume(volume: VolumeLike, name: string, open = false): Volume {
  check(typeof volume === 'object' && volume, name, 'a box or a sphere');
  if (!('min' in volume)) {
    const center = acceptPoint(volume.center, `${name}.center`);
    return { center, radius: checkNonNegative(volume.radius, `${name}.radius`) };
  }
  const corner = (key: keyof Box, unbounded: number): Vec3 => {
    const given = numbersOf(volume[key], `${name}.${key}`);
    const values = Array.from(given ?? [], (value) => (open && value === unbounded ? 0 : value));
    checkNumbers(values, 3, `${name}.${key}`);
    return [...given];
  };
  const min = corner('min', -Infinity);
  const max = corner('max', Infinity);
  check(min[0] <= max[0] && min[1] <= max[1] && min[2] <= max[2], `${name}.min`, 'no greater than max');
  return { min, max };
}

/** The middle of a volume. */
export function middleOf(out: Vec3, volume: Volume): Vec3 {
  return 'min' in volume ? lerp(out, volume.min, volume.max, 0.5) : copy(out, volume.center);
}

/** The largest dot product of `direction` with an offset from a volume's middle to one of its points. */
export function extentAlong(volume: Volume, direction: Readonly<Vec3>): number {
  if (!('min' in volume)) return volume.radius * length(direction);
  let sum = 0;
  for (let i = 0; i < 3; i++) sum += Math.abs(direction[i]!) * (volume.max[i]! - volume.min[i]!);
  return sum / 2;
}

/** The point of a volume that is nearest to `point`. */
export function nearestIn(out: Vec3, volume: Volume, point: Readonly<Vec3>): Vec3 {
  if ('min' in volume) {
    for (let i = 0; i < 3; i++) out[i] = clamp(point[i]!, volume.min[i]!, volume.max[i]!);
    return out;
  }
  const away = distance(point, volume.center);
  return away > volume.radius ? lerp(out, volume.center, point, volume.radius / away) : copy(out, point);
}

/** Moves a point along a unit direction, either way, as little as brings it into a volume. Gives how far, or NaN. */
export function slideInto(point: Vec3, direction: Readonly<Vec3>, volume: Volume): number {
  let first = -Infinity;
  let last = Infinity;
  if ('min' in volume) {
    for (let i = 0; i < 3; i++) {
      // A line that runs in the plane of a side gives 0 / 0, and is not held back by that side.
      const low = (volume.min[i]! - point[i]!) / direction[i]!;
      const high = (volume.max[i]! - point[i]!) / direction[i]!;
      if (Math.min(low, high) > first) first = Math.min(low, high);
      if (Math.max(low, high) < last) last = Math.max(low, high);
    }
  } else {
    const along = dot(subtract(offset, volume.center, point), direction);
    const halfChord = Math.sqrt(volume.radius ** 2 - dot(offset, offset) + along * along);
    first = along - halfChord;
    last = along + halfChord;
  }
  const shift = clamp(0, first, last);
  if (!(first <= last && Math.abs(shift) < Infinity)) return NaN;
  scaleAndAdd(point, point, direction, shift);
  return shift;
}
