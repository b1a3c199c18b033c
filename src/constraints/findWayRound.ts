import { copy, cross, distance, lerp, normalize, scaleAndAdd, subtract } from '../math/algebra.js';
import { centerOf } from '../math/pose.js';
import type { Pose, Vec3 } from '../model/types.js';
import type { Collider } from './Collider.js';

/** Shares of the way from the eye's place in to the subject. */
const ALONG_THE_BOOM = [0.25, 0.5, 0.75, 1];
/** In distances from the eye to the center: how far to the side a way past a wall is looked for, and how far ahead. */
const SIDESTEPS = [0.05, 0.1, 0.2, 0.4, 0.8];
const STEPS_AHEAD = [1, 0.75, 0.5, 0.25, 0];

const center: Vec3 = [0, 0, 0];
const nearSide: Vec3 = [0, 0, 0];
const side: Vec3 = [0, 0, 0];

/** Whether a point has an open line to the subject, which is a sphere about `middle`. */
function seesSubject(
  collider: Collider,
  point: Readonly<Vec3>,
  middle: Readonly<Vec3>,
  subjectRadius: number,
): boolean {
  const range = distance(point, middle);
  return range > subjectRadius && collider.isOpen(point, lerp(nearSide, middle, point, subjectRadius / range));
}

/** For an eye that cannot go straight to its `place`, finds a point that it can reach, and that leads on there. */
export function findWayRound(
  out: Vec3,
  collider: Collider,
  eye: Readonly<Vec3>,
  place: Pose,
  subjectRadius: number,
  lastWaypoint: Readonly<Vec3>,
): boolean {
  centerOf(center, place);
  for (const share of ALONG_THE_BOOM) {
    const range = place.distance + share * (Math.min(subjectRadius, place.distance) - place.distance);
    if (collider.isOpen(eye, lerp(out, center, place.eye, range / place.distance))) return true;
  }
  const range = distance(eye, center);
  const isNear = range < 2 * subjectRadius;
  if (!isNear && seesSubject(collider, eye, center, subjectRadius)) {
    lerp(out, center, eye, subjectRadius / range);
    return true;
  }

  normalize(side, cross(side, subtract(side, center, eye), collider.up));
  for (const sidestep of SIDESTEPS) {
    for (const ahead of STEPS_AHEAD) {
      for (let sign = -1; sign <= 1; sign += 2) {
        lerp(out, eye, center, ahead * (1 - subjectRadius / range));
        scaleAndAdd(out, out, side, sign * sidestep * range);
        if (!collider.isOpen(eye, out)) continue;
        if (isNear ? collider.isOpen(out, place.eye) : seesSubject(collider, out, center, subjectRadius)) return true;
      }
    }
  }
  copy(out, lastWaypoint);
  return distance(eye, out) > collider.clearance && collider.isOpen(eye, out);
}
