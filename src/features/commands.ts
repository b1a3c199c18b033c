import type { View } from '../core/View.js';
import { TURN_RATE } from '../gestures/actions.js';
import { checkFinite, checkNonNegative, checkPositive } from '../math/checks.js';
import { aspectOf } from '../math/lens.js';

/** How `autoRotate` turns. */
export interface AutoRotateOptions {
  /** In radians per second, anticlockwise seen from above. The default is 0.2, a turn in about half a minute. */
  speed?: number;
  /** The seconds to wait after any other motion has ended. The default is 3. */
  delay?: number;
}

/** In milliseconds. Of a longer gap between frames, such as a hidden tab's, only this much is turned. */
const LONGEST_GAP = 250;

function command(view: View, action: string, dx: number, dy: number, ambient = false): boolean {
  return view.push({ type: 'command', time: view.time, action, dx, dy, ambient });
}

const dragForHeading = (view: View, heading: number): number => -heading / (TURN_RATE * aspectOf(view.lens));

/** Adds radians to the heading and the elevation, as input would. False if the manipulator cannot turn. */
export function turnBy(view: View, heading: number, elevation = 0): boolean {
  view.refresh();
  const dx = dragForHeading(view, checkFinite(heading, 'heading'));
  return command(view, 'turn', dx, -checkFinite(elevation, 'elevation') / TURN_RATE);
}

/** Moves the camera right and down, by CSS pixels at the center's depth. False if the manipulator cannot pan. */
export function panBy(view: View, right: number, down = 0): boolean {
  const dx = (-2 * checkFinite(right, 'right')) / view.width;
  return command(view, 'pan', dx, (2 * checkFinite(down, 'down')) / view.height);
}

/** Magnifies what is at the center by a factor: 2 halves the distance. False if the manipulator cannot zoom. */
export function zoomBy(view: View, factor: number): boolean {
  return command(view, 'zoom', 0, -Math.log(checkPositive(factor, 'factor')));
}

/** Turns the view while nothing else moves it, unless the user prefers reduced motion. Returns the way to stop it. */
export function autoRotate(view: View, { speed = 0.2, delay = 3 }: AutoRotateOptions = {}): () => void {
  checkFinite(speed, 'speed');
  checkNonNegative(delay, 'delay');
  /** The time stamp from which turning is due, or NaN to begin at the next frame. */
  let since = view.busy ? Infinity : NaN;
  const wake = (): void => {
    // The core sets no timer, so the delay is counted in frames too.
    if (!view.reducedMotion) view.requestFrame();
  };
  const listeners = [
    view.on('start', () => (since = Infinity)),
    view.on('rest', () => {
      since = view.time + 1000 * delay;
      wake();
    }),
    view.on('frame', () => {
      if (since === Infinity) return;
      const due = Math.min(view.time - since, LONGEST_GAP);
      since = view.reducedMotion ? NaN : due < 0 ? since : view.time;
      if (due > 0) command(view, 'turn', dragForHeading(view, (speed * due) / 1000), 0, true);
      else wake();
    }),
  ];
  wake();
  return () => listeners.forEach((stop) => stop());
}
