import { copy, distance, dot, length, normalize, scale, scaleAndAdd, subtract } from '../../math/algebra.js';
import { heightAt, type Planet } from '../../math/ellipsoid.js';
import { createLens, fittingDistance } from '../../math/lens.js';
import { copyPose, translate } from '../../math/pose.js';
import { forwardOf } from '../../math/rotation.js';
import { isLevel, rollUpright } from '../../math/verticalLock.js';
import type { Lens, Pose, Vec3 } from '../../model/types.js';
import { isStreamed } from '../../scene/pending.js';
import { createHit } from '../../scene/rays.js';
import { nearestIn } from '../../scene/volume.js';
import { keepLevel } from '../../view/levelling.js';
import type { PoseSource } from '../../view/options.js';
import type { Clipping } from '../../view/View.js';
import type { Globe } from './Globe.js';
import { DEEPEST, horizonDistance } from './surface.js';

/** In radii: from how far beyond the horizon the highest mountains show. */
const BEYOND_HORIZON = 0.06;
/** Of the distance to the nearest that anything can be: where the near plane lies. */
const NEAR_SHARE = 0.1;
/** The sine of the shallowest line of sight along which the eye backs out of the ground. */
const SHALLOWEST_RETREAT = 0.1;
/** Each retreat ends over other ground, which may be higher still. */
const MOST_RETREATS = 8;

const up: Vec3 = [0, 0, 0];
const forward: Vec3 = [0, 0, 0];
const backward: Vec3 = [0, 0, 0];
const nearest: Vec3 = [0, 0, 0];
const hit = createHit();
const straightAhead = createLens(1);

/** Whether a pose is too far inside the planet to be a view of it. */
export function isBuried({ eye }: Pose, { planet }: Globe): boolean {
  return distance(eye, planet.center) < (1 - DEEPEST) * planet.polarRadius;
}

/** The height from which the whole planet shows, with a margin. */
export function overviewHeight({ planet, view }: Globe, lens: Lens | undefined = view?.lens): number {
  const radius = Math.max(planet.equatorialRadius, planet.polarRadius);
  return fittingDistance(1.1 * radius, lens) - (lens?.orthographic ? 0 : radius);
}

/** How closely a height can be known. */
function roundingOf({ equatorialRadius, center }: Planet): number {
  return 1e-15 * (equatorialRadius + length(center));
}

/** How far the eye must rise now, or 0. It also writes the normal there. */
export function lackOf(normal: Vec3, { eye }: Pose, { leastAltitude, lift, ground, planet }: Globe): number {
  const lack = leastAltitude - lift.depth - ground.altitudeAt(normal, eye);
  return lack > roundingOf(planet) ? lack : 0;
}

/** Rises along the line of sight to the point that a gesture holds, which therefore keeps its place on screen. */
function retreatFrom(held: Readonly<Vec3>, pose: Pose, globe: Globe): void {
  if (globe.view?.lens.orthographic) scale(backward, forwardOf(forward, pose.rotation), -1);
  else normalize(backward, subtract(backward, pose.eye, held));
  for (let count = 0; count < MOST_RETREATS; count++) {
    const lack = lackOf(up, pose, globe);
    const slope = dot(backward, up);
    if (!lack || slope < SHALLOWEST_RETREAT) return;
    translate(pose, backward, lack / slope);
  }
}

/** Lifts the eye to its clearance above the ground, and says whether it had to. */
export function keepAbove(pose: Pose, globe: Globe): boolean {
  if (!lackOf(up, pose, globe)) return false;
  const held = globe.lift.active && globe.engaged && globe.lookedAt;
  if (held) retreatFrom(held, pose, globe);
  const lack = lackOf(up, pose, globe);
  translate(pose, up, lack);
  return true;
}

/** Lifts a pose that is only planned, and so has no part in a lift that is under way, to its clearance. */
export function standAbove(pose: Pose, { leastAltitude, ground, planet }: Globe): void {
  const lack = leastAltitude - ground.altitudeAt(up, pose.eye);
  if (lack > roundingOf(planet)) translate(pose, up, lack);
}

/** Puts the center on the ground ahead, else as far off as the horizon. An orthographic picture keeps its size. */
export function findRange(pose: Pose, { view, ground, planet, leastAltitude }: Globe): void {
  if (view?.lens.orthographic) return;
  const range = ground.pick(hit, pose, straightAhead, 0, 0)
    ? distance(pose.eye, hit.point)
    : horizonDistance(planet, Math.abs(heightAt(up, planet, pose.eye)));
  pose.distance = Math.max(range, leastAltitude);
}

/** On a flattened planet the verticals at the eye and at the center lie in no one plane, so level is a narrow band. */
function isAskew(pose: Pose, globe: Globe): boolean {
  const flattening = Math.abs(1 - globe.planet.polarRadius / globe.planet.equatorialRadius);
  return globe.verticalAxisFixed && !isLevel(pose.rotation, globe.getUp(up, pose.eye), 1e-6 + 2 * flattening);
}

function rollLevel(pose: Pose, globe: Globe): void {
  if (isAskew(pose, globe)) rollUpright(pose.rotation, globe.getUp(up, pose.eye));
}

export function settle(pose: Pose, globe: Globe): void {
  if (isAskew(pose, globe)) keepLevel(pose, globe);
  // Lifting the eye carries the center to where up is another way.
  if (keepAbove(pose, globe)) rollLevel(pose, globe);
  findRange(pose, globe);
}

export function adopt(pose: Pose, given: Pose, globe: Globe, source: PoseSource): void {
  const { planet } = globe;
  globe.ground.forget();
  globe.lift.clear();
  copyPose(pose, given);
  if (isBuried(pose, globe)) {
    // Back away, as from a model, until the whole planet shows.
    pose.distance = overviewHeight(globe);
    scaleAndAdd(pose.eye, planet.center, forwardOf(forward, pose.rotation), -pose.distance - planet.equatorialRadius);
  }
  rollLevel(pose, globe);
  if (keepAbove(pose, globe) || source === 'matrix') findRange(pose, globe);
}

/** How near to an eye anything may be, or may turn out to be once it has loaded. */
function roomAround(eye: Readonly<Vec3>, { planet, ground, node, bound }: Globe): number {
  const eyeHeight = heightAt(up, planet, eye);
  const { highest, isKnown } = ground.columnAt(up);
  if (isKnown || !bound || !isStreamed(node)) return eyeHeight - highest;
  // Only tiles beyond the near plane load, and they may lie far above the ellipsoid.
  return Math.min(eyeHeight - highest, distance(eye, nearestIn(nearest, bound, eye)));
}

/** Near and far planes that follow the height. They cost a ray only when the eye or the scene has changed. */
export function clipToHeight(globe: Globe): Clipping {
  const last = { eye: [NaN, 0, 0] as Vec3, revision: 0, near: 0, far: 0 };
  return (out, { pose, lens, world: { revision } }) => {
    if (revision !== last.revision || distance(pose.eye, last.eye) !== 0) {
      const { planet, leastAltitude } = globe;
      const height = Math.abs(heightAt(up, planet, copy(last.eye, pose.eye)));
      last.revision = revision;
      last.near = NEAR_SHARE * Math.max(roomAround(pose.eye, globe), leastAltitude);
      last.far = horizonDistance(planet, height) + BEYOND_HORIZON * planet.equatorialRadius + height;
    }
    out.far = last.far;
    out.near = lens.orthographic ? -last.far : Math.min(last.near, 0.5 * pose.distance);
    return true;
  };
}
