import {
  clamp,
  conjugate,
  copy,
  distance,
  flatten,
  fromAxisAngle,
  length,
  normalize,
  rotate,
  scale,
  scaleAndAdd,
  set,
  subtract,
} from '../../math/algebra.js';
import { heightAt } from '../../math/ellipsoid.js';
import { aspectOf } from '../../math/lens.js';
import { clonePose, dolly, placeCenter, revolve } from '../../math/pose.js';
import { arc, forwardOf, rightOf, rotateAbout } from '../../math/rotation.js';
import { pitchOf } from '../../math/verticalLock.js';
import type { Action, Step } from '../../model/step.js';
import type { Pose, Quat, Vec3 } from '../../model/types.js';
import { createHit } from '../../scene/rays.js';
import { TURN_RATE, type OrbitAction } from '../../view/actions.js';
import { pan } from './pan.js';
import { overviewHeight } from './settle.js';
import { altitudeAt, pickGround, type Globe } from './surface.js';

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

const up: Vec3 = [0, 0, 0];
const a: Vec3 = [0, 0, 0];
const b: Vec3 = [0, 0, 0];
const sight: Vec3 = [0, 0, 0];
/** The vertical at the eye, in the camera's own axes: its tilt and roll, and nothing else. */
const stance: Vec3 = [0, 0, 0];
const spin: Quat = [0, 0, 0, 1];
const hit = createHit();

/** Reads `stance`, and gives its tilt from straight down. */
function readStance(pose: Pose, globe: Globe): number {
  rotate(stance, globe.getUp(stance, pose.eye), conjugate(spin, pose.rotation));
  return Math.atan2(stance[1], stance[2]);
}

function setTilt(tilt: number, roll: number): void {
  const upright = Math.sqrt(1 - roll * roll);
  set(stance, roll, upright * Math.sin(tilt), upright * Math.cos(tilt));
}

/** Turns a vertical at the eye into the one that a sphere would then have at the end of `sight`. */
function verticalAtAnchor(vertical: Vec3, radius: number): Vec3 {
  const aside = length(flatten(up, sight, vertical)) / radius;
  scale(vertical, vertical, Math.sqrt(Math.max(1 - aside * aside, 0.01)));
  return normalize(vertical, scaleAndAdd(vertical, vertical, up, 1 / radius));
}

/** Swings a pose about the anchor, which keeps its place on screen, until it has `stance`. */
function stand(pose: Pose, anchor: Readonly<Vec3>, globe: Globe): void {
  const radius = length(anchor);
  for (let round = 0, last = Infinity; ; round++) {
    const error = distance(rotate(a, stance, pose.rotation), globe.getUp(b, pose.eye));
    if (error < 1e-14) return;
    // At the very limb no swing will do, and a level picture matters more than the anchor.
    if (error > last || round > 15) return revolve(pose, copy(sight, pose.eye), arc(spin, a, b));
    last = error;
    subtract(sight, anchor, pose.eye);
    revolve(pose, anchor, arc(spin, verticalAtAnchor(a, radius), verticalAtAnchor(b, radius)));
  }
}

/** Finds the ground in the middle of the picture or, when that shows sky, below the eye. */
function groundAhead(out: Vec3, pose: Pose, globe: Globe, { lens }: Step): Vec3 {
  const x = (lens.left + lens.right) / (lens.left - lens.right);
  const y = (lens.bottom + lens.top) / (lens.bottom - lens.top);
  if (pickGround(hit, globe, pose, lens, x, y)) return copy(out, hit.point);
  return scaleAndAdd(out, pose.eye, up, -altitudeAt(up, globe, pose.eye));
}

function swing(pose: Pose, step: Step, globe: Globe, yaw: number, pitch: number): void {
  const { anchor } = step;
  if (!step.hit) copy(anchor, globe.pivot ?? groundAhead(anchor, pose, globe, step));
  const tilt = readStance(pose, globe);
  // Roll that came with an adopted pose is too slight to see from above, and wears off while tilting.
  const roll = stance[0] * (globe.verticalAxisFixed ? Math.exp(-10 * Math.abs(pitch)) : 1);

  // Tilting up ends at the horizon, or just before the eye comes down to the anchor's level.
  rotate(sight, subtract(sight, anchor, pose.eye), conjugate(spin, pose.rotation));
  const arm = Math.sqrt(sight[1] * sight[1] + sight[2] * sight[2]);
  const dip = Math.asin(clamp(globe.clearance / arm, LOWEST_SLOPE, 1));
  const room = -pitchOf(pose.rotation, globe.getUp(a, anchor)) - Math.max(0, dip + Math.atan2(sight[1], -sight[2]));
  // Tilting down may overshoot a little: `stand` brings it back.
  const slack = (1.5 * Math.max(tilt, 0) * length(pose.eye)) / length(anchor);
  fromAxisAngle(spin, rightOf(b, pose.rotation), clamp(pitch, -slack, Math.max(room, 0)));
  revolve(pose, anchor, rotateAbout(spin, a, yaw));

  setTilt(pitch ? Math.max(readStance(pose, globe), Math.min(tilt, 0)) : tilt, roll);
  stand(pose, anchor, globe);
}

/** Scales the distance to the anchor, as if along the line of sight, so that the globe stays where it is on screen. */
function approach(pose: Pose, anchor: Readonly<Vec3>, globe: Globe, factor: number, unspent = 1): void {
  const { ellipsoid } = globe;
  const radius = ellipsoid.equatorialRadius;
  const tilt = readStance(pose, globe);
  const level = heightAt(up, ellipsoid, anchor);
  const before = 1 + Math.max(0, heightAt(up, ellipsoid, pose.eye) - level) / radius;
  dolly(pose, anchor, factor);
  const after = 1 + Math.max(0, heightAt(up, ellipsoid, pose.eye) - level) / radius;

  // The ground in the middle, or else the horizon, is still seen at the same angle.
  const sine = Math.min(before * Math.sin(Math.min(tilt, Math.PI / 2)), 1);
  const kept = tilt + Math.asin(Math.max(sine / after, -1)) - Math.asin(sine / before);
  // On the way out the tilt fades too, which brings the globe back to the middle.
  const fade = Math.min(1, before / (after * unspent)) ** 3;
  setTilt(kept * fade, stance[0] * fade);
  stand(pose, anchor, globe);
}

function zoom(pose: Pose, step: Step, globe: Globe): void {
  const { anchor, lens } = step;
  const radius = globe.ellipsoid.equatorialRadius;
  if (!step.hit) groundAhead(anchor, pose, globe, step);
  const range = lens.orthographic ? pose.distance : distance(pose.eye, anchor);
  const wanted = Math.exp(clamp(step.dx + step.dy, -50, 50));

  if (wanted < 1) {
    let factor = Math.max(wanted, Math.min(1, globe.minimumDistance / range));
    subtract(sight, anchor, pose.eye);
    const then = altitudeAt(up, globe, scaleAndAdd(a, pose.eye, sight, 1 - factor)) - globe.clearance;
    if (then < 0 && !lens.orthographic) {
      // Stop on the line of sight, where the clearance runs out, rather than slide along the ground.
      const now = Math.max(0, altitudeAt(up, globe, pose.eye) - globe.clearance);
      factor = 1 - ((1 - factor) * now) / (now - then);
    }
    return approach(pose, anchor, globe, factor);
  }

  const farthest = Math.max(FARTHEST * radius, 2 * overviewHeight(globe, lens));
  const aside = length(flatten(a, subtract(a, anchor, pose.eye), forwardOf(b, pose.rotation)));
  const held = clamp(Math.min((WIDEST_HOLD * radius) / aside, farthest / range), 1, wanted);
  approach(pose, anchor, globe, held);
  if (held === wanted) return;
  groundAhead(anchor, pose, globe, step);
  const rest = clamp(farthest / (lens.orthographic ? pose.distance : distance(pose.eye, anchor)), 1, wanted / held);
  approach(pose, anchor, globe, rest, wanted / held / rest);
}

function focus(pose: Pose, { anchor, hit, lens }: Step, globe: Globe): void {
  if (!hit) return;
  const target = clonePose(pose);
  readStance(pose, globe);
  arc(spin, globe.getUp(a, pose.eye), globe.getUp(b, anchor));
  revolve(target, anchor, spin);
  const range = lens.orthographic ? pose.distance : distance(pose.eye, anchor);
  target.distance = Math.max(FOCUS * range, globe.minimumDistance);
  placeCenter(target, anchor);
  stand(target, anchor, globe);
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
