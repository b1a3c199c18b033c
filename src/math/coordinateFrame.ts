import { numbersOf, type Vec3Like } from '../model/arguments.js';
import { checkDirection } from '../model/checks.js';
import type { CoordinateFrame, Quat, Vec3 } from '../model/types.js';
import { copyQuat, dot, normalize, rotate, rotateX, rotateZ, Z_AXIS } from './algebra.js';
import { arc, forwardOf, rightOf, upOf } from './rotation.js';

const axes: Quat = [0, 0, 0, 1];
const cameraAxis: Vec3 = [0, 0, 0];
const frameAxis: Vec3 = [0, 0, 0];

/** The frame of a flat world with this up. With +Z or +Y up, east is +X. */
export function flatFrame(up: Vec3Like): CoordinateFrame {
  up = numbersOf(up, 'up');
  checkDirection(up, 'up');
  const rotation = arc([0, 0, 0, 1], Z_AXIS, normalize([0, 0, 0], up));
  return (out) => {
    copyQuat(out, rotation);
  };
}

/** The unit vector that points up at a position. */
export function upAt(out: Vec3, frame: CoordinateFrame, position: Readonly<Vec3>): Vec3 {
  frame(axes, position);
  return rotate(out, Z_AXIS, axes);
}

/**
 * Which way a camera faces in a frame: 0 looking north, growing anticlockwise seen from above.
 * It is read from the right axis, so it holds when looking straight down too.
 */
export function headingOf(rotation: Readonly<Quat>, frame: CoordinateFrame, position: Readonly<Vec3>): number {
  frame(axes, position);
  rightOf(cameraAxis, rotation);
  return Math.atan2(dot(cameraAxis, upOf(frameAxis, axes)), dot(cameraAxis, rightOf(frameAxis, axes)));
}

/** How far the eye stands above the center, as an angle in -π/2..π/2. */
export function elevationOf(rotation: Readonly<Quat>, up: Readonly<Vec3>): number {
  const cosine = Math.hypot(dot(rightOf(cameraAxis, rotation), up), dot(upOf(cameraAxis, rotation), up));
  return Math.atan2(-dot(forwardOf(cameraAxis, rotation), up), cosine);
}

/** The level camera rotation with this heading and elevation, for a center at `position`. */
export function orient(
  out: Quat,
  frame: CoordinateFrame,
  position: Readonly<Vec3>,
  heading: number,
  elevation: number,
): Quat {
  frame(out, position);
  return rotateX(out, rotateZ(out, out, heading), Math.PI / 2 - elevation);
}
