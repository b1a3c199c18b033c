import { copy, distance, length, scale } from '../../math/algebra.js';
import { heightAt } from '../../math/ellipsoid.js';
import { createLens, fittingDistance } from '../../math/lens.js';
import { copyPose, translate } from '../../math/pose.js';
import { forwardOf } from '../../math/rotation.js';
import { isLevel, rollUpright } from '../../math/verticalLock.js';
import type { Lens, Pose, Vec3 } from '../../model/types.js';
import { createHit } from '../../scene/rays.js';
import { keepLevel } from '../../view/levelling.js';
import type { PoseSource } from '../../view/options.js';
import type { Clipping } from '../../view/View.js';
import { altitudeAt, DEEPEST, horizonDistance, pickGround, type Globe } from './surface.js';

/** In radii: from how far beyond the horizon the highest mountains show. */
const BEYOND_HORIZON = 0.06;

const up: Vec3 = [0, 0, 0];
const hit = createHit();
const straightAhead = createLens(1);

/** Whether a pose is too far inside the planet to be a view of it. */
export function isBuried({ eye }: Pose, { ellipsoid }: Globe): boolean {
  return length(eye) < (1 - DEEPEST) * ellipsoid.polarRadius;
}

/** The height from which the whole planet shows, with a margin. */
export function overviewHeight({ ellipsoid, view }: Globe, lens: Lens | undefined = view?.lens): number {
  const radius = Math.max(ellipsoid.equatorialRadius, ellipsoid.polarRadius);
  return fittingDistance(1.1 * radius, lens) - (lens?.orthographic ? 0 : radius);
}

/** Lifts the eye to its clearance above the ground, and says whether it had to. */
export function keepAbove(pose: Pose, globe: Globe): boolean {
  const lack = globe.clearance - altitudeAt(up, globe, pose.eye);
  const low = lack > 1e-15 * globe.ellipsoid.equatorialRadius;
  if (low) translate(pose, up, lack);
  return low;
}

/** Puts the center on the ground ahead, else as far off as the horizon. An orthographic picture keeps its size. */
export function findRange(pose: Pose, globe: Globe): void {
  if (globe.view?.lens.orthographic) return;
  const range = pickGround(hit, globe, pose, straightAhead, 0, 0)
    ? distance(pose.eye, hit.point)
    : horizonDistance(globe.ellipsoid, Math.abs(heightAt(up, globe.ellipsoid, pose.eye)));
  pose.distance = Math.max(range, globe.clearance);
}

/** On a flattened planet the verticals at the eye and at the center lie in no one plane, so level is a narrow band. */
function isAskew(pose: Pose, globe: Globe): boolean {
  const flattening = Math.abs(1 - globe.ellipsoid.polarRadius / globe.ellipsoid.equatorialRadius);
  return globe.verticalAxisFixed && !isLevel(pose.rotation, globe.getUp(up, pose.eye), 1e-6 + 2 * flattening);
}

export function settle(pose: Pose, globe: Globe): void {
  if (isAskew(pose, globe)) keepLevel(pose, globe);
  // Lifting the eye carries the center to where up is another way.
  if (keepAbove(pose, globe) && isAskew(pose, globe)) rollUpright(pose.rotation, up);
  findRange(pose, globe);
}

export function adopt(pose: Pose, given: Pose, globe: Globe, source: PoseSource): void {
  copyPose(pose, given);
  if (isBuried(pose, globe)) {
    // Back away, as from a model, until the whole planet shows.
    pose.distance = overviewHeight(globe);
    scale(pose.eye, forwardOf(up, pose.rotation), -pose.distance - globe.ellipsoid.equatorialRadius);
  }
  if (isAskew(pose, globe)) rollUpright(pose.rotation, up);
  if (keepAbove(pose, globe) || source === 'matrix') findRange(pose, globe);
}

/** Near and far planes that follow the height. They cost a ray only when the eye or the scene has changed. */
export function clipToHeight(globe: Globe): Clipping {
  const last = { eye: [NaN, 0, 0] as Vec3, revision: 0, near: 0, far: 0 };
  return (out, { pose, lens, world: { revision } }) => {
    if (revision !== last.revision || distance(pose.eye, last.eye) !== 0) {
      const { ellipsoid, clearance } = globe;
      const height = Math.abs(heightAt(up, ellipsoid, copy(last.eye, pose.eye)));
      last.revision = revision;
      last.near = 0.1 * Math.max(altitudeAt(up, globe, pose.eye), clearance);
      last.far = horizonDistance(ellipsoid, height) + BEYOND_HORIZON * ellipsoid.equatorialRadius + height;
    }
    out.far = last.far;
    out.near = lens.orthographic ? -last.far : Math.min(last.near, 0.5 * pose.distance);
    return true;
  };
}
