import { copy, dot, flatten, length, lerp, scale, scaleAndAdd, subtract } from '../../../math/algebra.js';
import { elevationOf, headingOf, orient, upAt } from '../../../math/coordinateFrame.js';
import { dolly, placeCenter, turn } from '../../../math/pose.js';
import { forwardOf } from '../../../math/rotation.js';
import type { CoordinateFrame, Pose, Vec3 } from '../../../model/types.js';
import type { Damping } from './Damping.js';
import { allowedDistance, allowedElevation, allowedHeading, allowedZoom, targetCorrection } from './limits.js';
import type { OrbitSettings } from './OrbitSettings.js';
import { aim, createSight, samePoint, shift, type Sight } from './sight.js';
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

const sight = /* @__PURE__ */ createSight();
const eyeBefore: Vec3 = [0, 0, 0];
const targetBefore: Vec3 = [0, 0, 0];
const groundPoint: Vec3 = [0, 0, 0];
const up: Vec3 = [0, 0, 0];
const forward: Vec3 = [0, 0, 0];
const offset: Vec3 = [0, 0, 0];

function turnWithinLimits(sight: Sight, { damping, settings, coordinateFrame }: Orbiter): void {
  const { rotation, target } = sight;
  const heading = headingOf(rotation, coordinateFrame, target);
  const elevation = elevationOf(rotation, upAt(up, coordinateFrame, target));
  const yaw = allowedHeading(heading + damping.due.heading, settings) - heading;
  turn(sight, target, up, yaw, elevation - allowedElevation(elevation + damping.due.elevation, settings));
}

/** Slides the target along the line of sight, back to the level plane through `ground`. */
function returnToGround(sight: Sight, ground: Readonly<Vec3>, { port }: Orbiter): void {
  const { eye, rotation, target } = sight;
  port.camera.up.toArray(up);
  const rise = dot(forwardOf(forward, rotation), up);
  const depth = dot(subtract(offset, ground, eye), up) / rise;
  if (Math.abs(rise) >= SHALLOWEST_GROUND && depth > 0) scaleAndAdd(target, eye, forward, depth);
  else copy(target, ground);
  aim(sight, up);
}

function zoomToPointer(sight: Sight, factor: number, orbiter: Orbiter): void {
  const { port, zoom, settings } = orbiter;
  copy(groundPoint, sight.target);
  if (port.orthographic) {
    shift(sight, scale(offset, zoom.point, 1 - factor));
  } else {
    scaleAndAdd(sight.eye, sight.eye, zoom.point, (sight.distance * (1 - factor)) / length(zoom.point));
    scaleAndAdd(sight.target, sight.eye, forwardOf(forward, sight.rotation), sight.distance * factor);
    sight.distance *= factor;
  }
  if (!settings.screenSpacePanning) returnToGround(sight, groundPoint, orbiter);
}

function zoomToSurface(sight: Sight, factor: number, { port, zoom }: Orbiter): void {
  if (port.orthographic) {
    // An orthographic camera comes no nearer. It only moves across the line of sight.
    flatten(offset, subtract(offset, zoom.point, sight.target), forwardOf(forward, sight.rotation));
    shift(sight, scale(offset, offset, 1 - factor));
  } else {
    dolly(sight, zoom.point, factor);
    lerp(sight.target, zoom.point, sight.target, factor);
  }
}

/** Turns, pans and zooms a pose by what is due, within the limits. Says whether its size changed. */
export function applyMoves(pose: Pose, orbiter: Orbiter): boolean {
  const { settings, port, damping, zoom, coordinateFrame } = orbiter;
  const { orthographic } = port;
  // An app sets limits, and may run its loop, before it places a new camera.
  const leavesTarget = port.onTarget && settings.minDistance > 0;
  if (port.onTarget && !leavesTarget && !damping.hasInput) return false;

  port.sightOf(sight, pose);
  copy(eyeBefore, sight.eye);
  copy(targetBefore, sight.target);
  if (orbiter.shiftsWorld) shift(sight, damping.due.shift);
  port.toParent(sight, coordinateFrame);
  if (leavesTarget) orient(sight.rotation, coordinateFrame, sight.target, 0, Math.PI / 2);
  if (!orbiter.shiftsWorld) shift(sight, damping.due.shift);
  shift(sight, targetCorrection(offset, sight.target, settings));
  turnWithinLimits(sight, orbiter);

  const size = length(sight.target);
  const range = leavesTarget ? 0 : sight.distance;
  const dollies = zoom.toward === 'target' && !orthographic;
  const allowed = allowedDistance(dollies ? range * zoom.factor : range, size, settings);
  let factor = dollies ? 1 : allowedDistance(allowed * zoom.factor, size, settings) / allowed;
  if (orthographic) factor = orthographic.zoom / allowedZoom(orthographic.zoom / zoom.factor, settings);
  sight.distance = allowed;
  placeCenter(sight, sight.target);
  port.toWorld(sight);
  if (zoom.toward === 'surface') zoomToSurface(sight, factor, orbiter);
  if (zoom.toward === 'pointer') zoomToPointer(sight, factor, orbiter);
  // What is left of a pan that holds a surface stays as many pixels as it was.
  if (orbiter.shiftsWorld) scale(damping.left.shift, damping.left.shift, factor);

  const resized = Math.abs((orthographic ? factor : (factor * allowed) / range) - 1) > 1e-12;
  if (!resized && samePoint(sight.eye, eyeBefore, sight) && samePoint(sight.target, targetBefore, sight)) return false;
  if (orthographic) pose.distance *= factor;
  port.show(pose, sight);
  return resized;
}
