import { distance, lerp, subtract } from '../../../math/algebra.js';
import type { Vec3 } from '../../../model/types.js';
import type { OrbitSettings } from './OrbitSettings.js';

/** In radians. The camera stops this far short of the poles, where its position would no longer give its heading. */
export const POLE_GAP = 1e-6;
/** Of the size of the target's coordinates. Any nearer, and rounding would lose the camera's direction from it. */
const NEAREST = 1e-9;

const cursor: Vec3 = [0, 0, 0];

/** A limit that is no number does not apply. Where two disagree, the least wins. */
function within(value: number, least: number, most: number): number {
  const capped = value > most ? most : value;
  return capped < least ? least : capped;
}

const wrapOnce = (angle: number): number =>
  Math.abs(angle) > Math.PI ? angle - Math.sign(angle) * 2 * Math.PI : angle;

export function allowedHeading(heading: number, { minAzimuthAngle, maxAzimuthAngle }: OrbitSettings): number {
  if (!Number.isFinite(minAzimuthAngle) || !Number.isFinite(maxAzimuthAngle)) return heading;
  const least = wrapOnce(minAzimuthAngle);
  const most = wrapOnce(maxAzimuthAngle);
  if (least <= most) return within(heading, least, most);
  // The range runs through ±π, so what is barred lies between its ends.
  if (heading <= most || heading >= least) return heading;
  return heading - most > least - heading ? least : most;
}

export function allowedElevation(elevation: number, { minPolarAngle, maxPolarAngle }: OrbitSettings): number {
  const polarAngle = within(Math.PI / 2 - elevation, minPolarAngle, maxPolarAngle);
  return Math.PI / 2 - within(polarAngle, POLE_GAP, Math.PI - POLE_GAP);
}

/** `magnitude` is that of the target's coordinates. */
export function allowedDistance(range: number, magnitude: number, { minDistance, maxDistance }: OrbitSettings): number {
  return Math.max(within(range, minDistance, maxDistance), NEAREST * magnitude, NEAREST ** 2);
}

export function allowedZoom(zoom: number, { minZoom, maxZoom }: OrbitSettings): number {
  return within(within(zoom, minZoom, maxZoom), NEAREST ** 2, NEAREST ** -2);
}

/** The shift that brings a target within its distances from the cursor. */
export function targetCorrection(out: Vec3, target: Readonly<Vec3>, settings: OrbitSettings): Vec3 {
  settings.cursor.toArray(cursor);
  const radius = distance(cursor, target);
  const allowed = within(radius, settings.minTargetRadius, settings.maxTargetRadius);
  const corrects = radius > 0 && allowed !== radius;
  return subtract(out, corrects ? lerp(out, cursor, target, allowed / radius) : target, target);
}
