import { copy, dot, flatten, length, lerp, scale, scaleAndAdd, subtract } from '../../../math/algebra.js';
import { elevationOf, headingOf, orient, upAt } from '../../../math/coordinateFrame.js';
import { dolly, placeCenter, turn } from '../../../math/pose.js';
import { forwardOf } from '../../../math/rotation.js';
import type { CoordinateFrame, Pose, Vec3 } from '../../../model/types.js';
import type { Damping } from './Damping.js';
import { allowedDistance, allowedElevation, allowedHeading, allowedZoom, targetCorrection } from './limits.js';
import type { OrbitSettings } from './OrbitSettings.js';
import { aim, createTargetPose, samePoint, shift, type TargetPose } from './targetPose.js';
import type { TargetCamera } from './TargetCamera.js';

/** A zoom that waits for the next frame. Zooms are not damped. */
export interface Zoom {
  /** What scales the distance, or an orthographic picture's height. */
  factor: number;
  toward: 'target' | 'surface' | 'pointer';
  /** The surface's point, or the pointer's direction, or under an orthographic lens its offset from the middle. */
  readonly point: Vec3;
}

/** What the moves need of the preset. */
export interface Orbiter {
  readonly settings: OrbitSettings;
  readonly port: TargetCamera;
  readonly damping: Damping;
  readonly zoom: Zoom;
  readonly coordinateFrame: CoordinateFrame;
  /** Whether the shift holds a surface, and so is in the world's space rather than the parent's. */
  shiftsWorld: boolean;
}

/** The sine of 20°. Nearer to the horizon, the point of the ground in the middle of the picture is too far off. */
const SHALLOWEST_GROUND = 0.3420201433256687;

const orbit = /* @__PURE__ */ createTargetPose();
const eyeBefore: Vec3 = [0, 0, 0];
const targetBefore: Vec3 = [0, 0, 0];
const groundPoint: Vec3 = [0, 0, 0];
const up: Vec3 = [0, 0, 0];
const forward: Vec3 = [0, 0, 0];
const offset: Vec3 = [0, 0, 0];

function turnWithinLimits(orbit: TargetPose, { damping, settings, coordinateFrame }: Orbiter): void {
  const { rotation, target } = orbit;
  const heading = headingOf(rotation, coordinateFrame, target);
  const elevation = elevationOf(rotation, upAt(up, coordinateFrame, target));
  const yaw = allowedHeading(heading + damping.due.heading, settings) - heading;
  turn(orbit, target, up, yaw, elevation - allowedElevation(elevation + damping.due.elevation, settings));
}

/** Slides the target along the line of sight, back to the level plane through `ground`. */
function returnToGround(orbit: TargetPose, ground: Readonly<Vec3>, { port }: Orbiter): void {
  const { eye, rotation, target } = orbit;
  port.camera.up.toArray(up);
  const rise = dot(forwardOf(forward, rotation), up);
  const depth = dot(subtract(offset, ground, eye), up) / rise;
  if (Math.abs(rise) >= SHALLOWEST_GROUND && depth > 0) scaleAndAdd(target, eye, forward, depth);
  else copy(target, ground);
  aim(orbit, up);
}

function zoomToPointer(orbit: TargetPose, factor: number, orbiter: Orbiter): void {
  const { port, zoom, settings } = orbiter;
  copy(groundPoint, orbit.target);
  if (port.orthographic) {
    shift(orbit, scale(offset, zoom.point, 1 - factor));
  } else {
    scaleAndAdd(orbit.eye, orbit.eye, zoom.point, (orbit.distance * (1 - factor)) / length(zoom.point));
    scaleAndAdd(orbit.target, orbit.eye, forwardOf(forward, orbit.rotation), orbit.distance * factor);
    orbit.distance *= factor;
  }
  if (!settings.screenSpacePanning) returnToGround(orbit, groundPoint, orbiter);
}

function zoomToSurface(orbit: TargetPose, factor: number, { port, zoom }: Orbiter): void {
  if (port.orthographic) {
    // An orthographic camera comes no nearer. It only moves across the line of sight.
    flatten(offset, subtract(offset, zoom.point, orbit.target), forwardOf(forward, orbit.rotation));
    shift(orbit, scale(offset, offset, 1 - factor));
  } else {
    dolly(orbit, zoom.point, factor);
    lerp(orbit.target, zoom.point, orbit.target, factor);
  }
}

/** Turns, pans and zooms a pose by what is due, within the limits. Says whether its size changed. */
export function applyMoves(pose: Pose, orbiter: Orbiter): boolean {
  const { settings, port, damping, zoom, coordinateFrame } = orbiter;
  const { orthographic } = port;
  // An app sets limits, and may run its loop, before it places a new camera.
  const leavesTarget = port.onTarget && settings.minDistance > 0;
  if (port.onTarget && !leavesTarget && !damping.hasInput) return false;

  port.targetPoseOf(orbit, pose);
  copy(eyeBefore, orbit.eye);
  copy(targetBefore, orbit.target);
  if (orbiter.shiftsWorld) shift(orbit, damping.due.shift);
  port.toParent(orbit, coordinateFrame);
  if (leavesTarget) orient(orbit.rotation, coordinateFrame, orbit.target, 0, Math.PI / 2);
  if (!orbiter.shiftsWorld) shift(orbit, damping.due.shift);
  shift(orbit, targetCorrection(offset, orbit.target, settings));
  turnWithinLimits(orbit, orbiter);

  const magnitude = length(orbit.target);
  const range = leavesTarget ? 0 : orbit.distance;
  const dollies = zoom.toward === 'target' && !orthographic;
  const allowed = allowedDistance(dollies ? range * zoom.factor : range, magnitude, settings);
  let factor = dollies ? 1 : allowedDistance(allowed * zoom.factor, magnitude, settings) / allowed;
  if (orthographic) factor = orthographic.zoom / allowedZoom(orthographic.zoom / zoom.factor, settings);
  orbit.distance = allowed;
  placeCenter(orbit, orbit.target);
  port.toWorld(orbit);
  if (zoom.toward === 'surface') zoomToSurface(orbit, factor, orbiter);
  if (zoom.toward === 'pointer') zoomToPointer(orbit, factor, orbiter);
  // What is left of a pan that holds a surface stays as many pixels as it was.
  if (orbiter.shiftsWorld) scale(damping.unspent.shift, damping.unspent.shift, factor);

  const resized = Math.abs((orthographic ? factor : (factor * allowed) / range) - 1) > 1e-12;
  if (!resized && samePoint(orbit.eye, eyeBefore, orbit) && samePoint(orbit.target, targetBefore, orbit)) return false;
  if (orthographic) pose.distance *= factor;
  port.show(pose, orbit);
  return resized;
}
