import { clamp } from '../math/algebra.js';
import { aspectOf } from '../math/lens.js';
import { checkFinite, checkNonNegative, checkPositive } from '../model/checks.js';
import { TURN_RATE } from '../view/actions.js';
import type { View } from '../view/View.js';

/** How `autoRotate` turns. */
export interface AutoRotateOptions {
  /** In radians per second, anticlockwise seen from above. The default is 0.2, a turn in about half a minute. */
  speed?: number;
  /** The seconds to wait after any other motion has ended. The default is 3. */
  delay?: number;
}

/** In seconds. Of a longer gap between frames, such as a hidden tab's, only this much counts. */
const LONGEST_GAP = 0.25;

function command(view: View, action: string, dx: number, dy: number): boolean {
  return view.push({ type: 'command', time: view.time, action, dx, dy });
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
  /** The seconds until turning is due. */
  let wait = view.busy ? Infinity : 0;
  /** The time of the last frame, or NaN if it asked for no other. */
  let lastTime = NaN;
  let refused = false;
  const listeners = [
    view.on('start', () => {
      wait = Infinity;
    }),
    view.on('rest', () => {
      wait = delay;
    }),
    view.on('beforeFrame', (time) => {
      const gap = clamp((time - lastTime) / 1000, 0, LONGEST_GAP) || 0;
      const dx = dragForHeading(view, speed * Math.max(0, gap - wait));
      wait = Math.max(0, wait - gap);
      lastTime = time;
      refused = !!dx && !view.push({ type: 'command', time, action: 'turn', dx, dy: 0, ambient: true });
    }),
    view.on('frame', () => {
      // The core sets no timer, so the delay is counted in frames too.
      if (refused || wait === Infinity || view.reducedMotion) lastTime = NaN;
      else view.requestFrame();
    }),
  ];
  view.requestFrame();
  return () => listeners.forEach((stop) => stop());
}
