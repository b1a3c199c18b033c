import { rotateX, rotateZ, type Vec3 } from './algebra.js';
import { checkPositive } from './checks.js';
import type { CoordinateFrame } from './coordinateFrame.js';

/** A planet's shape, centred on the origin, with its axis along +Z and longitude 0 along +X. */
export interface Ellipsoid {
  readonly equatorialRadius: number;
  readonly polarRadius: number;
}

/** The Earth, in metres. */
export const wgs84: Ellipsoid = { equatorialRadius: 6378137, polarRadius: 6356752.314245179 };

export function checkEllipsoid(ellipsoid: Ellipsoid): Ellipsoid {
  return {
    equatorialRadius: checkPositive(ellipsoid?.equatorialRadius, 'ellipsoid.equatorialRadius'),
    polarRadius: checkPositive(ellipsoid.polarRadius, 'ellipsoid.polarRadius'),
  };
}

/** Geodetic latitude, by Bowring's iteration. At the planet's center it is that of the north pole. */
export function latitudeOf({ equatorialRadius: a, polarRadius: b }: Ellipsoid, position: Readonly<Vec3>): number {
  const radial = Math.hypot(position[0], position[1]);
  const z = position[2];
  if (radial === 0) return z < 0 ? -Math.PI / 2 : Math.PI / 2;
  let reduced = Math.atan2(a * z, b * radial);
  let latitude = reduced;
  for (let round = 0; round < 4; round++) {
    const rise = z + ((a * a - b * b) / b) * Math.sin(reduced) ** 3;
    const run = radial - ((a * a - b * b) / a) * Math.cos(reduced) ** 3;
    latitude = Math.atan2(rise, Math.abs(run));
    reduced = Math.atan2(b * Math.sin(latitude), a * Math.cos(latitude));
  }
  return latitude;
}

/** The frame of a planet: east, north and up at every position. */
export function ellipsoidFrame(ellipsoid: Ellipsoid = wgs84): CoordinateFrame {
  const shape = checkEllipsoid(ellipsoid);
  return (out, position) => {
    out.fill(0)[3] = 1;
    rotateZ(out, out, Math.atan2(position[1], position[0]) + Math.PI / 2);
    rotateX(out, out, Math.PI / 2 - latitudeOf(shape, position));
  };
}
