import { clamp } from '../math/algebra.js';
import type { Binding, Chord } from '../model/bindings.js';
import type { PinchInput, WheelInput } from '../model/events.js';
import type { GestureSink } from './sink.js';

/** Of one event. A page-sized scroll or a driver's spike must not fling the camera away. */
export const MOST_NOTCHES = 5;
/** How many notches a pinch by a factor of e is worth, where only the wheel is bound. */
const NOTCHES_PER_LOG_SCALE = 5;

/** The binding for a pinch, or else the wheel's, with what -ln scale must be multiplied by for it. */
export function pinchBinding(sink: GestureSink, chord: Chord): [Binding | undefined, number] {
  const binding = sink.find('pinch', chord);
  return binding ? [binding, 1] : [sink.find('wheel', {}), NOTCHES_PER_LOG_SCALE];
}

function nudge(
  sink: GestureSink,
  binding: Binding | undefined,
  { x, y }: WheelInput | PinchInput,
  dx: number,
  dy: number,
): boolean {
  const [gainX, gainY] = binding?.gain ?? [1, 1];
  if (!binding || !(dx * gainX || dy * gainY)) return false;
  const gesture = sink.aim(binding, x, y);
  sink.motion.nudge(gesture, gainX ? dx : 0, gainY ? dy : 0);
  return true;
}

/** Turns a wheel event into a nudge, and says whether it was bound. */
export function handleWheel(sink: GestureSink, event: WheelInput): boolean {
  const dx = clamp(event.dx, -MOST_NOTCHES, MOST_NOTCHES);
  const dy = clamp(event.dy, -MOST_NOTCHES, MOST_NOTCHES);
  return nudge(sink, sink.find('wheel', event), event, dx, dy);
}

/** Turns a trackpad's pinch into nudges, and says whether it was bound. */
export function handlePinch(sink: GestureSink, event: PinchInput): boolean {
  const chord: Chord = { device: 'trackpad' };
  const [binding, perLogScale] = pinchBinding(sink, chord);
  const zoomed = nudge(sink, binding, event, 0, -Math.log(event.scale) * perLogScale);
  return nudge(sink, sink.find('twist', chord), event, event.rotation ?? 0, 0) || zoomed;
}
