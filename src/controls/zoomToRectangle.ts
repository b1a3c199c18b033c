import { pixelsBetween, slopOf } from '../input/Taps.js';
import { clamp, scaleAndAdd, subtract } from '../math/algebra.js';
import { createRay, rayThrough } from '../math/lens.js';
import { clonePose, depthOf, translate } from '../math/pose.js';
import type { Action, Step } from '../model/step.js';
import type { Lens, Pose, Vec3 } from '../model/types.js';
import { createHit, pick } from '../scene/rays.js';
import type { StandardManipulator } from '../view/StandardManipulator.js';
import type { View } from '../view/View.js';

/** A part of the picture, by its edges (-1..1, y up). */
export interface Rectangle {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

interface Drag {
  readonly rectangle: Rectangle;
  abandoned: boolean;
  readonly stopListening: () => void;
}

/** Where a rectangle is searched for its nearest surface, as shares of each side. */
const SAMPLES = [0, 0.25, 0.5, 0.75, 1];

const drags = new WeakMap<View, Drag>();

/** The rectangle that is being dragged out in a View, or null. It changes in place. `rubberBand` draws it. */
export function draggedRectangle(view: View): Readonly<Rectangle> | null {
  const drag = drags.get(view);
  return drag && !drag.abandoned ? drag.rectangle : null;
}

function beginDrag(view: View): Drag {
  const drag: Drag = {
    rectangle: { left: 0, right: 0, bottom: 0, top: 0 },
    abandoned: false,
    stopListening: view.on('input', (event) => {
      if (event?.type === 'key' && event.code === 'Escape') drag.abandoned = true;
    }),
  };
  drags.set(view, drag);
  return drag;
}

function stretch(_: Pose, step: Step, { view }: StandardManipulator): void {
  const { x, y, startX, startY } = step;
  if (!view || step.on !== 'drag' || step.thrown) return;
  const drag = drags.get(view);
  if (!drag && x === startX && y === startY) return;
  const { rectangle } = drag ?? beginDrag(view);
  rectangle.left = clamp(Math.min(startX, x), -1, 1);
  rectangle.right = clamp(Math.max(startX, x), -1, 1);
  rectangle.bottom = clamp(Math.min(startY, y), -1, 1);
  rectangle.top = clamp(Math.max(startY, y), -1, 1);
}

/** The depth of the nearest surface that shows in a rectangle, or Infinity. */
function nearestDepth(manipulator: StandardManipulator, lens: Lens, { left, right, bottom, top }: Rectangle): number {
  const { pose } = manipulator;
  const hit = createHit();
  let nearest = Infinity;
  for (const across of SAMPLES) {
    for (const upward of SAMPLES) {
      const x = left + across * (right - left);
      const y = bottom + upward * (top - bottom);
      if (pick(hit, manipulator, pose, lens, x, y)) nearest = Math.min(nearest, depthOf(pose, hit.point));
    }
  }
  return nearest;
}

function pointAt(pose: Pose, lens: Lens, x: number, y: number, depth: number): Vec3 {
  const { origin, direction } = rayThrough(createRay(), pose, lens, x, y);
  return scaleAndAdd(origin, origin, direction, depth);
}

/**
 * The pose in which a rectangle fills the picture. In perspective that can hold at one depth only. It holds at the
 * nearest surface, so that all that showed in the rectangle still shows, and the eye passes through none of it.
 */
function poseShowing(rectangle: Rectangle, manipulator: StandardManipulator, lens: Lens): Pose {
  const { left, right, bottom, top } = rectangle;
  const { pose, minimumDistance } = manipulator;
  const x = (left + right) / 2;
  const y = (bottom + top) / 2;
  const hit = createHit();
  const middle = manipulator.pick(hit, lens, x, y) ? depthOf(pose, hit.point) : Infinity;
  const nearest = Math.min(middle, nearestDepth(manipulator, lens, rectangle));
  const surface = nearest < Infinity ? nearest : pose.distance;
  const centerDepth = middle < Infinity ? middle : surface;

  // An orthographic picture is as large at every depth, and the distance alone gives its size.
  const depth = lens.orthographic ? centerDepth : surface;
  const range = lens.orthographic ? pose.distance : surface;
  const share = Math.max(right - left, top - bottom) / 2;
  const target = clonePose(pose);
  target.distance = Math.max(share * range, Math.min(minimumDistance, range));
  const wanted = pointAt(pose, lens, x, y, depth);
  translate(target, subtract(wanted, wanted, pointAt(target, lens, 0, 0, target.distance)), 1);
  target.distance += centerDepth - depth;
  return target;
}

function finish(manipulator: StandardManipulator, released: boolean): void {
  const { view } = manipulator;
  const drag = view && drags.get(view);
  if (!drag) return;
  drags.delete(view);
  drag.stopListening();
  const { left, right, bottom, top } = drag.rectangle;
  // A rectangle this small is a click or a tap that wandered.
  const isDrawn = pixelsBetween({ x: left, y: bottom }, { x: right, y: top }, view) > slopOf('touch');
  if (released && isDrawn && !drag.abandoned) void view.setPose(poseShowing(drag.rectangle, manipulator, view.lens));
}

/**
 * An action for a `drag` binding. It draws out a rectangle and, on release, goes to where that fills the picture.
 * Escape, another button or another finger calls it off.
 */
export const zoomToRectangle: Action<StandardManipulator> = /* @__PURE__ */ Object.assign(stretch, { end: finish });
