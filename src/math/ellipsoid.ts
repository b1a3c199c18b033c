import { numbersOf, type Mat4Like, type Vec3Like } from '../model/arguments.js';
import { check, checkFinite, checkNumbers, checkPositive } from '../model/checks.js';
import type { CoordinateFrame, Quat, Vec3 } from '../model/types.js';
import {
  add,
  conjugate,
  dot,
  normalize,
  rotate,
  rotateX,
  rotateZ,
  set,
  subtract,
  X_AXIS,
  Y_AXIS,
  Z_AXIS,
} from './algebra.js';
import { readMatrix } from './matrix.js';
import { createPose } from './pose.js';

/** A planet's shape. In its own space it is centred on the origin, with its axis along +Z and longitude 0 along +X. */
export interface Ellipsoid {
  readonly equatorialRadius: number;
  readonly polarRadius: number;
  /** From its own space to the world: a turn, a move and a uniform scale. Radii and heights are in its own units. */
  readonly matrix?: Mat4Like;
}

/** A place on a planet: radians east and north, and the height above the ellipsoid. */
export interface Geodetic {
  longitude: number;
  latitude: number;
  height: number;
}

/** An ellipsoid where it stands in the world. The functions that take one work in the world's space and units. */
export interface Planet {
  readonly equatorialRadius: number;
  readonly polarRadius: number;
  readonly center: Readonly<Vec3>;
  /** From its own axes to the world's, and back. */
  readonly rotation: Readonly<Quat>;
  readonly inverseRotation: Readonly<Quat>;
  /** The length in the world of one of its own units. */
  readonly unit: number;
}

/** The Earth, in metres. */
export const wgs84: Ellipsoid = { equatorialRadius: 6378137, polarRadius: 6356752.314245179 };

/** As a share of its scale: how far a matrix may be from a turn and a uniform scale. Float32 is closer than this. */
const MOST_DISTORTION = 1e-5;

// In a planet's own axes:
const ownPosition: Vec3 = [0, 0, 0];
const ownNormal: Vec3 = [0, 0, 0];

function checkPlacement(given: Mat4Like): number[] {
  const numbers = numbersOf(given, 'ellipsoid.matrix');
  checkNumbers(numbers, 16, 'ellipsoid.matrix');
  const matrix = Array.from(numbers);
  const { rotation, unit } = planetOf({ ...wgs84, matrix });
  const isUndistorted = (axis: Readonly<Vec3>, column: number): boolean =>
    rotate([0, 0, 0], axis, rotation).every(
      (value, row) => Math.abs(matrix[4 * column + row]! / unit - value) < MOST_DISTORTION,
    );
  check([X_AXIS, Y_AXIS, Z_AXIS].every(isUndistorted), 'ellipsoid.matrix', 'a turn, a move and a uniform scale');
  return matrix;
}

/** Checks a caller's ellipsoid, and copies it. */
export function checkEllipsoid(ellipsoid: Ellipsoid): Ellipsoid {
  return {
    equatorialRadius: checkPositive(ellipsoid?.equatorialRadius, 'ellipsoid.equatorialRadius'),
    polarRadius: checkPositive(ellipsoid.polarRadius, 'ellipsoid.polarRadius'),
    ...(ellipsoid.matrix !== undefined && { matrix: checkPlacement(ellipsoid.matrix) }),
  };
}

/** Puts a checked ellipsoid in the world. */
export function planetOf({ equatorialRadius, polarRadius, matrix }: Ellipsoid): Planet {
  const m = matrix as readonly number[] | undefined;
  const { eye: center, rotation } = m ? readMatrix(createPose(), m) : createPose();
  const unit = m ? Math.hypot(m[0]!, m[1]!, m[2]!) : 1;
  return {
    equatorialRadius: unit * equatorialRadius,
    polarRadius: unit * polarRadius,
    center,
    rotation,
    inverseRotation: conjugate([0, 0, 0, 1], rotation),
    unit,
  };
}

/** A position's offset from a planet's center, in the planet's own axes. */
export function toOwnAxes(out: Vec3, { center, inverseRotation }: Planet, position: Readonly<Vec3>): Vec3 {
  return rotate(out, subtract(out, position, center), inverseRotation);
}

/** In a planet's own axes: the normal of the surface below a position, by Bowring's iteration. At the center it is +Z. */
function ownNormalAt(out: Vec3, { equatorialRadius: a, polarRadius: b }: Planet, position: Readonly<Vec3>): Vec3 {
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

/** How far from the planet's center the tangent plane lies, for a normal in its own axes. */
function reachAlong({ equatorialRadius: a, polarRadius: b }: Planet, normal: Readonly<Vec3>): number {
  return Math.sqrt(a * a + (b * b - a * a) * normal[2] * normal[2]);
}

/** A position's height above the ellipsoid. It also writes the unit normal of the surface below. */
export function heightAt(normal: Vec3, planet: Planet, position: Readonly<Vec3>): number {
  ownNormalAt(ownNormal, planet, toOwnAxes(ownPosition, planet, position));
  rotate(normal, ownNormal, planet.rotation);
  return dot(ownNormal, ownPosition) - reachAlong(planet, ownNormal);
}

/** The unit normal of the surface below a position. */
export function normalAt(out: Vec3, planet: Planet, position: Readonly<Vec3>): Vec3 {
  heightAt(out, planet, position);
  return out;
}

/** The position at a height above the place that has this normal. */
export function positionAt(out: Vec3, planet: Planet, normal: Readonly<Vec3>, height: number): Vec3 {
  const reach = reachAlong(planet, rotate(ownNormal, normal, planet.inverseRotation));
  const across = planet.equatorialRadius ** 2 / reach + height;
  const along = planet.polarRadius ** 2 / reach + height;
  set(ownPosition, ownNormal[0] * across, ownNormal[1] * across, ownNormal[2] * along);
  return add(out, planet.center, rotate(out, ownPosition, planet.rotation));
}

function latitudeOf({ 0: x, 1: y, 2: z }: Readonly<Vec3>): number {
  return Math.atan2(z, Math.sqrt(x * x + y * y));
}

/** Writes the rotation whose axes are east, north and up at a position. */
export function frameAt(out: Quat, planet: Planet, position: Readonly<Vec3>): void {
  toOwnAxes(ownPosition, planet, position);
  rotateZ(out, planet.rotation, Math.atan2(ownPosition[1], ownPosition[0]) + Math.PI / 2);
  rotateX(out, out, Math.PI / 2 - latitudeOf(ownNormalAt(ownNormal, planet, ownPosition)));
}

/** As `fromGeodetic`, for a planet. The height is in its own units. */
export function positionOfPlace(planet: Planet, longitude: number, latitude: number, height: number): Vec3 {
  checkFinite(longitude, 'longitude');
  check(Math.abs(checkFinite(latitude, 'latitude')) <= Math.PI / 2, 'latitude', 'within ±π/2, in radians');
  const across = Math.cos(latitude);
  const normal: Vec3 = [across * Math.cos(longitude), across * Math.sin(longitude), Math.sin(latitude)];
  rotate(normal, normal, planet.rotation);
  return positionAt([0, 0, 0], planet, normal, planet.unit * checkFinite(height, 'height'));
}

/** As `toGeodetic`, for a planet. The height is in its own units. */
export function placeOfPosition(planet: Planet, position: Readonly<Vec3>): Geodetic {
  const normal: Vec3 = [0, 0, 0];
  const height = heightAt(normal, planet, position) / planet.unit;
  const [x, y] = toOwnAxes([0, 0, 0], planet, position);
  return { longitude: Math.atan2(y, x), latitude: latitudeOf(rotate(normal, normal, planet.inverseRotation)), height };
}

/** The position of a place in the world. Its height is 0 unless given. */
export function fromGeodetic(
  { longitude, latitude, height = 0 }: Omit<Geodetic, 'height'> & { height?: number },
  ellipsoid: Ellipsoid = wgs84,
): Vec3 {
  return positionOfPlace(planetOf(checkEllipsoid(ellipsoid)), longitude, latitude, height);
}

/** The longitude, latitude and height of a position in the world. */
export function toGeodetic(position: Vec3Like, ellipsoid: Ellipsoid = wgs84): Geodetic {
  position = numbersOf(position, 'position');
  checkNumbers(position, 3, 'position');
  return placeOfPosition(planetOf(checkEllipsoid(ellipsoid)), position);
}

/** The frame of a planet: east, north and up at every position. */
export function ellipsoidFrame(ellipsoid: Ellipsoid = wgs84): CoordinateFrame {
  const planet = planetOf(checkEllipsoid(ellipsoid));
  return (out, position) => frameAt(out, planet, position);
}
