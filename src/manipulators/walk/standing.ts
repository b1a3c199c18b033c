import { copy, distance, scaleAndAdd } from '../../math/algebra.js';
import { upAt } from '../../math/coordinateFrame.js';
import { centerOf } from '../../math/pose.js';
import { forwardOf } from '../../math/rotation.js';
import type { Lens, Pose, Vec3 } from '../../model/types.js';
import { dropTo, riseTo } from '../../scene/ground.js';
import { cast, createHit, reachFrom } from '../../scene/rays.js';
import { CLEAR_OF_SURFACE, headRadiusOf, isSteep, LARGEST_BUILDING, type Walker } from './body.js';

// Where a camera that is given to a walker comes to stand.

/** In eye heights. From higher up, what a camera looks at matters more than what lies under it. */
const LONGEST_DESCENT = 10;
/** In eye heights. A camera this near to where it would land has chosen that place. */
const SHORT_DESCENT = 2;
/** Of the surfaces that one plumb line passes through. */
const MOST_LAYERS = 200;

const hit = createHit();

/** Where the eye would be on each floor under a point that has room to stand, from the top down. */
export function standingsUnder(walker: Walker, point: Readonly<Vec3>): Vec3[] {
  const { body } = walker;
  const up = upAt([0, 0, 0], walker.coordinateFrame, point);
  const from = copy([0, 0, 0], point);
  const eyes: Vec3[] = [];
  const justBelow = CLEAR_OF_SURFACE * body.eyeHeight;
  let rise = riseTo(hit, walker, from, up);
  for (let layer = 0; layer < MOST_LAYERS; layer++) {
    const drop = dropTo(hit, walker, from, up);
    if (drop === Infinity) break;
    if (rise + drop > body.eyeHeight + headRadiusOf(body) && !isSteep(hit, up, body)) {
      eyes.push(scaleAndAdd([0, 0, 0], hit.point, up, body.eyeHeight));
    }
    scaleAndAdd(from, hit.point, up, -justBelow);
    rise = justBelow;
  }
  return eyes;
}

/** Where a camera that arrives should stand: on the floor under it, or else just short of what it looks at. */
export function findLanding(walker: Walker, { eye, rotation }: Pose): Vec3 | undefined {
  const { eyeHeight } = walker.body;
  const [under] = standingsUnder(walker, eye);
  if (under && distance(under, eye) < LONGEST_DESCENT * eyeHeight) return under;
  const forward = forwardOf([0, 0, 0], rotation);
  if (!cast(hit, walker, eye, forward, reachFrom(walker, eye))) return under;
  const justShort = scaleAndAdd([0, 0, 0], hit.point, forward, -Math.min(eyeHeight, distance(eye, hit.point)));
  return standingsUnder(walker, justShort)[0] ?? under;
}

/**
 * Whether a camera only looks over the place where a walker stood, and that place still has its floor. The camera has
 * chosen another place if it has come down near a floor, or if its picture has moved off the old one.
 */
export function isOverviewOf(walker: Walker, place: Readonly<Vec3>, camera: Pose, lens: Lens): boolean {
  const { eyeHeight } = walker.body;
  const hasFloorWithin = (eye: Readonly<Vec3>, reach: number): boolean => {
    const [standing] = standingsUnder(walker, eye);
    return !!standing && distance(standing, eye) <= reach;
  };
  const pictureRadius = (camera.distance * Math.hypot(lens.right - lens.left, lens.top - lens.bottom)) / 2;
  return (
    pictureRadius < 4 * LARGEST_BUILDING * eyeHeight &&
    distance(place, centerOf([0, 0, 0], camera)) < pictureRadius &&
    hasFloorWithin(place, eyeHeight) &&
    !hasFloorWithin(camera.eye, SHORT_DESCENT * eyeHeight)
  );
}
