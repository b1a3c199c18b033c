import { Raycaster, Vector2, Vector3, type PerspectiveCamera, type Plane, type Ray } from 'three';
import { copy, cross, dot, flatten, scale, scaleAndAdd, subtract } from '../../../math/algebra.js';
import { aspectOf, createRay, rayThrough } from '../../../math/lens.js';
import { forwardOf, rightOf, upOf } from '../../../math/rotation.js';
import type { Action, Step } from '../../../model/step.js';
import type { Pose, Quat, Vec3 } from '../../../model/types.js';
import { TURN_RATE } from '../../../view/actions.js';
import { freshMatrix } from '../freshMatrix.js';
import type { Orbiter } from './moves.js';

/** What the actions need of the preset. */
export interface Steered extends Orbiter {
  readonly view: { readonly width: number; readonly height: number } | null;
  /** The level plane through the target when the pointer went down, and the point of it that the pointer holds, or NaN. */
  readonly ground: Plane;
  readonly grip: Vector3;
}

/** What 100 pixels of wheel, or of a zooming drag, scale the distance by. */
export const ZOOM_STEP = 0.95;
/** The sine of the shallowest angle at which a surface is slid along the ground. Nearer the horizon a pixel is too far. */
const SHALLOWEST_GRIP = 0.03;

const raycaster = /* @__PURE__ */ new Raycaster();
const pointer = /* @__PURE__ */ new Vector2();
const point = /* @__PURE__ */ new Vector3();
const ray = /* @__PURE__ */ createRay();
const localRotation: Quat = [0, 0, 0, 1];
const normal: Vec3 = [0, 0, 0];
const right: Vec3 = [0, 0, 0];
const upward: Vec3 = [0, 0, 0];
const offset: Vec3 = [0, 0, 0];

const pixelsAcross = (dx: number, { view }: Steered): number => (dx * view!.width) / 2;
const pixelsUp = (dy: number, { view }: Steered): number => (dy * view!.height) / 2;
// Rates go by the element's layout, which under a CSS transform is not its size on screen.
const widthOf = ({ settings, view }: Steered): number => settings.domElement?.clientWidth || view!.width;
const heightOf = ({ settings, view }: Steered): number => settings.domElement?.clientHeight || view!.height;

/** The ray through a screen position in the picture that the user sees, whichever way the app has turned the camera. */
function pointerRay(x: number, y: number, { port: { camera } }: Steered): Ray {
  freshMatrix(camera);
  raycaster.setFromCamera(pointer.set(x, y), camera);
  return raycaster.ray;
}

/** Takes hold of the ground at a screen position. */
export function gripGround(x: number, y: number, preset: Steered): void {
  const { settings, ground, grip } = preset;
  ground.setFromNormalAndCoplanarPoint(settings.object.up, settings.target);
  if (!pointerRay(x, y, preset).intersectPlane(ground, grip)) grip.setScalar(NaN);
}

function turnAction(_: Pose, { on, dx, dy, lens }: Step, preset: Steered): void {
  const { settings, damping } = preset;
  if (on !== 'drag') return damping.turn(-dx * TURN_RATE * aspectOf(lens), -dy * TURN_RATE);
  const perPixel = (2 * Math.PI * settings.rotateSpeed) / heightOf(preset);
  const across = settings.reverseOrbit || settings.reverseHorizontalOrbit ? perPixel : -perPixel;
  const upAndDown = settings.reverseOrbit || settings.reverseVerticalOrbit ? perPixel : -perPixel;
  damping.turn(across * pixelsAcross(dx, preset), upAndDown * pixelsUp(dy, preset));
}

/** Pans so that the surface which the drag began on comes under the pointer. False if it cannot be held. */
function holdSurface(pose: Pose, { x, y, lens, anchor, up }: Step, preset: Steered): boolean {
  const { origin, direction } = rayThrough(ray, pose, lens, x, y);
  if (preset.settings.screenSpacePanning) forwardOf(normal, pose.rotation);
  else copy(normal, up);
  const rise = dot(direction, normal);
  const depth = dot(subtract(offset, anchor, origin), normal) / rise;
  if (Math.abs(rise) < SHALLOWEST_GRIP || !(depth > 0 || lens.orthographic)) return false;
  preset.shiftsWorld = true;
  preset.damping.shift(scaleAndAdd(offset, offset, direction, -depth), true);
  return true;
}

function panAction(pose: Pose, step: Step, preset: Steered): void {
  if (step.hit && holdSurface(pose, step, preset)) return;
  const { settings, damping } = preset;
  const { camera, orthographic } = preset.port;
  let perPixelAcross: number;
  let perPixelUp: number;
  if (orthographic) {
    perPixelAcross = (orthographic.right - orthographic.left) / orthographic.zoom / widthOf(preset);
    perPixelUp = (orthographic.top - orthographic.bottom) / orthographic.zoom / heightOf(preset);
  } else {
    const range = camera.position.distanceTo(settings.target) || 1;
    perPixelUp = (2 * range * Math.tan(((camera as PerspectiveCamera).fov * Math.PI) / 360)) / heightOf(preset);
    perPixelAcross = perPixelUp;
  }
  camera.quaternion.toArray(localRotation);
  rightOf(right, localRotation);
  if (settings.screenSpacePanning) upOf(upward, localRotation);
  else cross(upward, camera.up.toArray(normal), right);
  const speed = step.on === 'drag' ? settings.panSpeed : 1;
  scale(offset, right, -speed * perPixelAcross * pixelsAcross(step.dx, preset));
  scaleAndAdd(offset, offset, upward, -speed * perPixelUp * pixelsUp(step.dy, preset));
  preset.shiftsWorld = false;
  damping.shift(offset, false);
}

/** A map's pan, which holds the ground under the pointer. Over the sky it waits for the pointer to come down. */
function slideAction(pose: Pose, step: Step, preset: Steered): void {
  const { settings, ground, grip } = preset;
  const { x, y } = step;
  if (step.on !== 'drag' || step.hit || settings.screenSpacePanning) return panAction(pose, step, preset);
  if (Number.isNaN(grip.x)) return gripGround(x, y, preset);
  if (!pointerRay(x, y, preset).intersectPlane(ground, point)) return;
  preset.shiftsWorld = false;
  preset.damping.shift(point.subVectors(grip, point).toArray(offset), true);
}

/** Sends the next zoom towards a screen position. */
export function aimZoom(x: number, y: number, preset: Steered): void {
  const out = preset.zoom.point;
  preset.zoom.toward = 'pointer';
  const { orthographic } = preset.port;
  const { origin, direction } = pointerRay(x, y, preset);
  direction.toArray(out);
  if (!orthographic) return;
  const { left, right, bottom, top, matrixWorld } = orthographic;
  point.set((left + right) / 2, (bottom + top) / 2, 0).applyMatrix4(matrixWorld);
  flatten(out, point.subVectors(origin, point).toArray(offset), out);
}

function zoomFactor({ on, dx, dy }: Step, preset: Steered): number {
  const { zoomSpeed } = preset.settings;
  if (on === 'wheel') return ZOOM_STEP ** (-zoomSpeed * dy);
  if (on === 'drag') return ZOOM_STEP ** ((zoomSpeed * pixelsUp(dy, preset)) / 100);
  return Math.exp(on === 'pinch' ? zoomSpeed * dy : dx + dy);
}

function zoomAction(_: Pose, step: Step, preset: Steered): void {
  const { zoom, damping, settings } = preset;
  const { on } = step;
  const factor = zoomFactor(step, preset);
  // A pinch with no binding of its own comes by the wheel's.
  if (!(factor > 0 && factor < Infinity) || (on === 'wheel' && !settings.enableZoom)) return;
  zoom.factor *= factor;
  damping.hasInput = true;
  if (on === 'press' || !settings.zoomToCursor) {
    zoom.toward = 'target';
  } else if (step.hit) {
    zoom.toward = 'surface';
    copy(zoom.point, step.anchor);
  } else if (on === 'drag') {
    aimZoom(step.startX, step.startY, preset);
  } else {
    aimZoom(step.x, step.y, preset);
  }
}

/** The actions, at three.js's rates. They move nothing themselves: the next frame spends what they ask for. */
export const presetActions: Record<'turn' | 'pan' | 'slide' | 'zoom', Action<Steered>> = {
  turn: turnAction,
  pan: panAction,
  slide: slideAction,
  zoom: zoomAction,
};
