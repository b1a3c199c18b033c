import { checkPose } from './checks.js';
import type { Pose, Vec3 } from './types.js';

/** What moved a pointer or a wheel. `lock` is a mouse under pointer lock; `trackpad` is a two-finger scroll. */
export type Device = 'mouse' | 'touch' | 'pen' | 'lock' | 'trackpad';

/** The modifier keys that were down, in the DOM's words. */
export interface ModifierState {
  shiftKey?: boolean;
  ctrlKey?: boolean;
  altKey?: boolean;
  metaKey?: boolean;
}

/** The state of a pointer after it moved, or after its buttons changed. Positions run -1..1, y up. */
export interface PointerInput extends ModifierState {
  type: 'pointer';
  time: number;
  /** Tells one pointer from another, as `PointerEvent.pointerId` does. */
  id: number;
  device: Device;
  x: number;
  y: number;
  /** 1 left or touching, 2 right, 4 middle. */
  buttons: number;
  /** The movement under pointer lock, where the position stands still. */
  dx?: number;
  dy?: number;
}

/** A turn of the wheel at a screen position, in notches of 100 px, with the DOM's signs: `dy` above 0 scrolls down. */
export interface WheelInput extends ModifierState {
  type: 'wheel';
  time: number;
  device?: Device;
  x: number;
  y: number;
  dx: number;
  dy: number;
}

/** A trackpad's pinch since its last event: `scale` above 1 spreads, and `rotation` is anticlockwise. */
export interface PinchInput {
  type: 'pinch';
  time: number;
  x: number;
  y: number;
  scale: number;
  rotation?: number;
}

/** A physical key going down or up. */
export interface KeyInput extends ModifierState {
  type: 'key';
  time: number;
  code: string;
  down: boolean;
}

/** An analogue key, such as a stick's axis. It counts as held, by `value` (-1..1), until an event sets it to 0. */
export interface AxisInput {
  type: 'axis';
  time: number;
  code: string;
  value: number;
}

/** A call from code, which runs one of the manipulator's actions as input would. */
export interface CommandInput {
  type: 'command';
  time: number;
  /** The name of the action, which gets `dx` and `dy`. */
  action: string;
  dx: number;
  dy: number;
  /** Motion that nobody asked for, such as auto-rotation: it acts at once, and only while the view is otherwise idle. */
  ambient?: boolean;
}

/** The size of the viewport, in CSS pixels. The View answers by asking for a frame, even if the size is the same. */
export interface ResizeInput {
  type: 'resize';
  time: number;
  width: number;
  height: number;
  /** Device pixels to a CSS pixel, for a worker, which cannot read that itself. */
  pixelRatio?: number;
}

/** Ends one pointer's gesture with no throw or, without `id`, all input and motion. */
export interface CancelInput {
  type: 'cancel';
  time: number;
  id?: number;
}

/** The user's wish for less motion, which turns off inertia, auto-rotation and glides. */
export interface PreferenceInput {
  type: 'preference';
  time: number;
  reducedMotion: boolean;
}

/** A pose from outside, which the camera takes with no break in any gesture: the app's own write, or a linked view's. */
export interface CarryInput {
  type: 'carry';
  time: number;
  pose: Pose;
}

/** What a depth buffer has shown at a screen position. It may come some frames after it was asked for. */
export interface DepthInput {
  type: 'depth';
  time: number;
  x: number;
  y: number;
  /** The surface there, in the world, or null if nothing was drawn. */
  point: Vec3 | null;
  /** Where the line of sight to it began. */
  origin: Vec3;
}

/** Every kind of event, by its `type`. Add to it by declaration merging. */
export interface ViewEventMap {
  pointer: PointerInput;
  wheel: WheelInput;
  pinch: PinchInput;
  key: KeyInput;
  axis: AxisInput;
  command: CommandInput;
  resize: ResizeInput;
  cancel: CancelInput;
  preference: PreferenceInput;
  carry: CarryInput;
  depth: DepthInput;
}

/** Input, as plain data. `time` is in milliseconds, on the same clock as frames. */
export type ViewEvent = ViewEventMap[keyof ViewEventMap];

/** In half viewports. A real pointer gets no farther than this, even from a viewport the size of a thumbnail. */
const FARTHEST_POSITION = 200;
/** Of one event: its notches or a command's amount, and the log of a pinch's scale. */
const LARGEST_DELTA = 1000;
const LARGEST_LOG_SCALE = 5;

const within = (value: unknown, limit: number): boolean => typeof value === 'number' && Math.abs(value) <= limit;
const absentOrWithin = (value: unknown, limit: number): boolean => value === undefined || within(value, limit);
const hasPosition = (event: { x: number; y: number }): boolean =>
  within(event.x, FARTHEST_POSITION) && within(event.y, FARTHEST_POSITION);

function isPose(pose: Pose): boolean {
  try {
    checkPose(pose, 'pose');
    return true;
  } catch {
    return false;
  }
}

export const isTimeStamp = (time: unknown): boolean => within(time, Number.MAX_SAFE_INTEGER);

/** Whether an event is the user's doing, rather than the app's or the page's. */
export function comesFromDevice({ type }: ViewEvent): boolean {
  return (
    type !== 'command' &&
    type !== 'resize' &&
    type !== 'cancel' &&
    type !== 'preference' &&
    type !== 'carry' &&
    type !== 'depth'
  );
}

/** Whether an event's fields are such as a device could give. Unknown types need only a time. */
export function isPlausible(event: ViewEvent): boolean {
  if (!isTimeStamp(event?.time)) return false;
  switch (event.type) {
    case 'pointer':
      return (
        hasPosition(event) &&
        Number.isFinite(event.id) &&
        (event.buttons & 0xffff) === event.buttons &&
        absentOrWithin(event.dx, FARTHEST_POSITION) &&
        absentOrWithin(event.dy, FARTHEST_POSITION)
      );
    case 'wheel':
      return hasPosition(event) && within(event.dx, LARGEST_DELTA) && within(event.dy, LARGEST_DELTA);
    case 'pinch':
      return (
        hasPosition(event) &&
        within(Math.log(event.scale), LARGEST_LOG_SCALE) &&
        absentOrWithin(event.rotation, 2 * Math.PI)
      );
    case 'key':
      return typeof event.code === 'string';
    case 'axis':
      return typeof event.code === 'string' && within(event.value, 1);
    case 'command':
      return within(event.dx, LARGEST_DELTA) && within(event.dy, LARGEST_DELTA);
    case 'resize':
      return within(event.width, 1e6) && within(event.height, 1e6) && event.width >= 1 && event.height >= 1;
    case 'carry':
      return isPose(event.pose);
    default:
      return true;
  }
}
