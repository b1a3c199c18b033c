import { numbersOf, type Vec3Like } from '../model/arguments.js';
import { check, checkFinite, checkNumbers, checkPositive } from '../model/checks.js';
import type { CoordinateFrame, Vec3 } from '../model/types.js';
import { dot, normalize, rotateX, rotateZ, set } from './algebra.js';

/** A planet's shape, centred on the origin, with its axis along +Z and longitude 0 along +X. */
export interface Ellipsoid {
  readonly equatorialRadius: number;
  readonly polarRadius: number;
}

/** A place on a planet: radians east and north, and the height above the ellipsoid. */
export interface Geodetic {
  longitude: number;
  latitude: number;
  height: number;
}

/** The Earth, in metres. */
export const wgs84: Ellipsoid = { equatorialRadius: 6378137, polarRadius: 6356752.314245179 };

const vertical: Vec3 = [0, 0, 0];

export function checkEllipsoid(ellipsoid: Ellipsoid): Ellipsoid {
  return {
    equatorialRadius: checkPositive(ellipsoid?.equatorialRadius, 'ellipsoid.equatorialRadius'),
    polarRadius: checkPositive(ellipsoid.polarRadius, 'ellipsoid.polarRadius'),
  };
}

/** The unit normal of the surface below a position, by Bowring's iteration. At the planet's center it is +Z. */
export function normalAt(
  out: Vec3,
  { equatorialRadius: a, polarRadius: b }: Ellipsoid,
  position: Readonly<Vec3>,
): Vec3 {
  const { 0: x, 1: y, 2: z } = position;
  const radial = Math.sqrt(x * x + y * y);
  if (radial === 0) return set(out, 0, 0, z < 0 ? -1 : 1);
  let run = b * b * radial;
  let rise = a * a * z;
  for (let round = 0, change = 1; round < 12 && change > 1e-9; round++) {
    const size = Math.sqrt(a * a * run * run + b * b * rise * rise);
    const cosine = (a * run) / size;
    const sine = (b * rise) / size;
    run = Math.abs(radial - (a - (b * b) / a) * cosine * cosine * cosine);
    rise = z + ((a * a) / b - b) * sine * sine * sine;
    change = Math.abs(a * run * sine - b * rise * cosine) / (a * run + b * Math.abs(rise));
    if (!run && !rise) run = 1;
  }
  return normalize(out, set(out, (run * x) / radial, (run * y) / radial, rise));
}

/** How far from the planet's center the tangent plane with this normal lies. */
function reachAlong({ equatorialRadius: a, polarRadius: b }: Ellipsoid, normal: Readonly<Vec3>): number {
  return Math.sqrt(a * a + (b * b - a * a) * normal[2] * normal[2]);
}

/** A position's height above the ellipsoid. It also writes the normal there. */
export function heightAt(normal: Vec3, ellipsoid: Ellipsoid, position: Readonly<Vec3>): number {
  return dot(normalAt(normal, ellipsoid, position), position) - reachAlong(ellipsoid, normal);
}

/** The position at a height above the place that has this normal. */
export function positionAt(out: Vec3, ellipsoid: Ellipsoid, normal: Readonly<Vec3>, height: number): Vec3 {
  const reach = reachAlong(ellipsoid, normal);
  const across = ellipsoid.equatorialRadius ** 2 / reach + height;
  return set(out, normal[0] * across, normal[1] * across, normal[2] * (ellipsoid.polarRadius ** 2 / reach + height));
}

function latitudeOf({ 0: x, 1: y, 2: z }: Readonly<Vec3>): number {
  return Math.atan2(z, Math.sqrt(x * x + y * y));
}

/** The Earth-centred position of a place. Its height is 0 unless given. */
export function fromGeodetic(
  { longitude, latitude, height = 0 }: Omit<Geodetic, 'height'> & { height?: number },
  ellipsoid: Ellipsoid = wgs84,
): Vec3 {
  checkFinite(longitude, 'longitude');
  check(Math.abs(checkFinite(latitude, 'latitude')) <= Math.PI / 2, 'latitude', 'within ±π/2, in radians');
  set(vertical, Math.cos(latitude) * Math.cos(longitude), Math.cos(latitude) * Math.sin(longitude), Math.sin(latitude));
  return positionAt([0, 0, 0], checkEllipsoid(ellipsoid), vertical, checkFinite(height, 'height'));
}

/** The longitude, latitude and height of an Earth-centred position. */
export function toGeodetic(position: Vec3Like, ellipsoid: Ellipsoid = wgs84): Geodetic {
  position = numbersOf(position, 'position');
  checkNumbers(position, 3, 'position');
  const height = heightAt(vertical, checkEllipsoid(ellipsoid), position);
  return { longitude: Math.atan2(position[1], position[0]), latitude: latitudeOf(vertical), height };
}

/** The frame of a planet: east, north and up at every position. */
export function ellipsoidFrame(ellipsoid: Ellipsoid = wgs84): CoordinateFrame {
  const shape = checkEllipsoid(ellipsoid);
  return (out, position) => {
    out.fill(0)[3] = 1;
    rotateZ(out, out, Math.atan2(position[1], position[0]) + Math.PI / 2);
    rotateX(out, out, Math.PI / 2 - latitudeOf(normalAt(vertical, shape, position)));
  };
}
