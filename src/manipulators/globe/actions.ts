import {
  clamp,
  conjugate,
  copy,
  distance,
  flatten,
  fromAxisAngle,
  length,
  rotate,
  rotateX,
  scaleAndAdd,
  subtract,
} from '../../math/algebra.js';
import { heightAt, type Planet } from '../../math/ellipsoid.js';
import { aspectOf, createLens } from '../../math/lens.js';
import { clonePose, copyPose, createPose, dolly, placeCenter, revolve } from '../../math/pose.js';
import { arc, forwardOf, rightOf, rotateAbout } from '../../math/rotation.js';
import { pitchOf } from '../../math/verticalLock.js';
import type { Action, Step } from '../../model/step.js';
import type { Pose, Quat, Vec3 } from '../../model/types.js';
import { createHit } from '../../scene/rays.js';
import { TURN_RATE, type OrbitAction } from '../../view/actions.js';
import type { Globe } from './Globe.js';
import { pan } from './pan.js';
import { overviewHeight } from './settle.js';
import { stanceAt, stanceOf, takeStance, tiltOf } from './stance.js';
import { horizonDistance } from './surface.js';

/** The actions of `OrbitAction`, made for a planet, where `pan` and `slide` are one; and `north`, which puts north up. */
export type GlobeAction = OrbitAction | 'north';

/** Tilting ends where the anchor is seen at this slope. */
const LOWEST_SLOPE = 0.05;
/** In radii, to the side of the eye. On the way out an anchor is held only this far, or it would end at the limb. */
const WIDEST_HOLD = 0.5;
/** In radii: as far as zooming goes. */
const FARTHEST = 10;
/** A double tap leaves this share of the distance. */
const FOCUS = 0.35;
/** A line of sight with less than this slope grazes the ground. */
const GRAZING = 0.03;
/** In radians below the horizon: the ground that zooming out backs away from, when the anchor would never let it climb. */
const CLIMB_ANGLE = 0.25;

const up: Vec3 = [0, 0, 0];
const anchorUp: Vec3 = [0, 0, 0];
const right: Vec3 = [0, 0, 0];
const forward: Vec3 = [0, 0, 0];
const sight: Vec3 = [0, 0, 0];
const stance: Vec3 = [0, 0, 0];
const spin: Quat = [0, 0, 0, 1];
const hit = createHit();
const beforeZoom = createPose();
const lookingDown = createPose();
const straightAhead = createLens(1);

/** Finds the ground in the middle of the picture or, when that shows sky, below the eye. */
function groundAhead(out: Vec3, pose: Pose, { ground }: Globe, { lens }: Step): Vec3 {
  const x = (lens.left + lens.right) / (lens.left - lens.right);
  const y = (lens.bottom + lens.top) / (lens.bottom - lens.top);
  if (ground.pick(hit, pose, lens, x, y)) return copy(out, hit.point);
  return scaleAndAdd(out, pose.eye, up, -ground.altitudeAt(up, pose.eye));
}

function swing(pose: Pose, step: Step, globe: Globe, yaw: number, pitch: number): void {
  const { anchor } = step;
  const { planet } = globe;
  if (!step.hit) copy(anchor, globe.pivot ?? groundAhead(anchor, pose, globe, step));
  const tilt = tiltOf(stanceOf(stance, pose, planet));
  // Roll that came with an adopted pose is too slight to see from above, and wears off while tilting.
  const roll = stance[0] * (globe.verticalAxisFixed ? Math.exp(-10 * Math.abs(pitch)) : 1);

  // Tilting up ends at the horizon, or just before the eye comes down to the anchor's level.
  rotate(sight, subtract(sight, anchor, pose.eye), conjugate(spin, pose.rotation));
  const arm = Math.sqrt(sight[1] * sight[1] + sight[2] * sight[2]);
  const dip = Math.asin(clamp(globe.leastAltitude / arm, LOWEST_SLOPE, 1));
  globe.getUp(anchorUp, anchor);
  const room = -pitchOf(pose.rotation, anchorUp) - Math.max(0, dip + Math.atan2(sight[1], -sight[2]));
  // Tilting down may overshoot a little: `takeStance` brings it back.
  const slack = (1.5 * Math.max(tilt, 0) * distance(pose.eye, planet.center)) / distance(anchor, planet.center);
  fromAxisAngle(spin, rightOf(right, pose.rotation), clamp(pitch, -slack, Math.max(room, 0)));
  revolve(pose, anchor, rotateAbout(spin, anchorUp, yaw));

  const newTilt = pitch ? Math.max(tiltOf(stanceOf(stance, pose, planet)), Math.min(tilt, 0)) : tilt;
  takeStance(pose, stanceAt(stance, newTilt, roll), anchor, planet);
}

/** Scales the distance to the anchor, as if along the line of sight, so that the globe stays where it is on screen. */
function approach(pose: Pose, anchor: Readonly<Vec3>, planet: Planet, factor: number, unspent = 1): void {
  const radius = planet.equatorialRadius;
  const tilt = tiltOf(stanceOf(stance, pose, planet));
  const level = heightAt(up, planet, anchor);
  const before = 1 + Math.max(0, heightAt(up, planet, pose.eye) - level) / radius;
  dolly(pose, anchor, factor);
  const after = 1 + Math.max(0, heightAt(up, planet, pose.eye) - level) / radius;

  // The ground in the middle, or else the horizon, is still seen at the same angle.
  const sine = Math.min(before * Math.sin(Math.min(tilt, Math.PI / 2)), 1);
  const kept = tilt + Math.asin(Math.max(sine / after, -1)) - Math.asin(sine / before);
  // On the way out the tilt fades too, which brings the globe back to the middle.
  const fade = Math.min(1, before / (after * unspent)) ** 3;
  takeStance(pose, stanceAt(stance, kept * fade, stance[0] * fade), anchor, planet);
}

/** The length that a zoom scales. */
function rangeOf(pose: Pose, { lens, anchor }: Step): number {
  return lens.orthographic ? pose.distance : distance(pose.eye, anchor);
}

/** How far the eye may come down. Over a tile that has yet to load, that is to the highest that its ground can be. */
function roomBelow({ eye }: Pose, { planet, ground, leastAltitude }: Globe): number {
  return heightAt(up, planet, eye) - ground.columnAt(up).highest - leastAltitude;
}

function zoomIn(pose: Pose, step: Step, globe: Globe, wanted: number): void {
  const { anchor, lens } = step;
  let factor = Math.max(wanted, Math.min(1, globe.minimumDistance / rangeOf(pose, step)));
  copyPose(beforeZoom, pose);
  approach(pose, anchor, globe.planet, factor);
  // Stop on the line of sight, where the clearance runs out, rather than slide along the ground. The ground is not a
  // plane, so that place is estimated twice.
  for (let round = 0; round < 2 && !lens.orthographic; round++) {
    const roomAfter = roomBelow(pose, globe);
    if (roomAfter >= 0) return;
    const roomBefore = Math.max(0, roomBelow(copyPose(pose, beforeZoom), globe));
    if (!roomBefore) return;
    factor = 1 - ((1 - factor) * roomBefore) / (roomBefore - roomAfter);
    approach(pose, anchor, globe.planet, factor);
  }
}

/**
 * From near the ground, as after a walk, the pointer is at the sky or at something far off and level with the eye. To
 * back away from that is to slide along the ground, so the anchor is moved to the ground a little way ahead.
 */
function lowerAnchor(pose: Pose, { anchor, lens, hit: isOnSurface }: Step, { ground, planet }: Globe): void {
  const range = distance(pose.eye, anchor);
  const height = heightAt(up, planet, pose.eye);
  const horizonDip = Math.atan2(horizonDistance(planet, Math.max(height, 0)), planet.equatorialRadius);
  const aboveHorizon = pitchOf(pose.rotation, up) + horizonDip;
  const isFarAndLevel = height - heightAt(anchorUp, planet, anchor) < GRAZING * range;
  const slides = isFarAndLevel && ground.altitudeAt(up, pose.eye) < GRAZING * range;
  // With sky in the middle the anchor is under the eye, and to rise from that would lose the ground that is in sight.
  const showsGround = aboveHorizon + CLIMB_ANGLE < Math.atan(-lens.bottom);
  const losesSight = !isOnSurface && aboveHorizon >= 0 && showsGround && horizonDip < CLIMB_ANGLE;
  if (!slides && !losesSight) return;
  rotateX(copyPose(lookingDown, pose).rotation, pose.rotation, -Math.max(aboveHorizon + CLIMB_ANGLE, 0));
  if (ground.pick(hit, lookingDown, straightAhead, 0, 0)) copy(anchor, hit.point);
}

function zoomOut(pose: Pose, step: Step, globe: Globe, wanted: number): void {
  const { anchor, lens } = step;
  const { planet } = globe;
  if (!lens.orthographic) lowerAnchor(pose, step, globe);
  const radius = planet.equatorialRadius;
  const farthest = Math.max(FARTHEST * radius, 2 * overviewHeight(globe, lens));
  const aside = length(flatten(sight, subtract(sight, anchor, pose.eye), forwardOf(forward, pose.rotation)));
  const held = clamp(Math.min((WIDEST_HOLD * radius) / aside, farthest / rangeOf(pose, step)), 1, wanted);
  approach(pose, anchor, planet, held);
  if (held === wanted) return;
  groundAhead(anchor, pose, globe, step);
  const rest = clamp(farthest / rangeOf(pose, step), 1, wanted / held);
  approach(pose, anchor, planet, rest, wanted / held / rest);
}

function zoom(pose: Pose, step: Step, globe: Globe): void {
  if (!step.hit) groundAhead(step.anchor, pose, globe, step);
  const wanted = Math.exp(clamp(step.dx + step.dy, -50, 50));
  if (wanted < 1) zoomIn(pose, step, globe, wanted);
  else zoomOut(pose, step, globe, wanted);
}

function focus(pose: Pose, step: Step, globe: Globe): void {
  const { anchor } = step;
  const { planet } = globe;
  if (!step.hit) return;
  const target = clonePose(pose);
  revolve(target, anchor, arc(spin, globe.getUp(up, pose.eye), globe.getUp(anchorUp, anchor)));
  target.distance = Math.max(FOCUS * rangeOf(pose, step), globe.minimumDistance);
  placeCenter(target, anchor);
  takeStance(target, stanceOf(stance, pose, planet), anchor, planet);
  void globe.view?.setPose(target);
}

export const globeActions: Readonly<Record<GlobeAction, Action<Globe>>> = {
  turn: (pose, step, globe) =>
    swing(pose, step, globe, -step.dx * aspectOf(step.lens) * TURN_RATE, step.dy * TURN_RATE),
  twist: (pose, step, globe) => swing(pose, step, globe, -step.dx, 0),
  pan,
  slide: pan,
  zoom,
  focus,
  north(_pose, _step, globe) {
    void globe.northUp();
  },
};
