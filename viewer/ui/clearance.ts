import { byId } from './dom.js';

/** In CSS pixels. */
export type Padding = Record<'left' | 'right' | 'top' | 'bottom', number>;

/** What the controls leave of the page. */
export interface Clearance {
  /** Above the bars at the bottom, with a margin that grows with the page: beside the heading, or else below it. */
  paddings: Padding[];
  /** The inner corner of each card at the top, as a screen position: -1..1, with y up. */
  corners: [x: number, y: number][];
}

/** In CSS pixels, between the model and a card. */
const gap = 8;

/** Measures the controls as they are now. Messages come and go, so they do not count. */
export function measureClearance(): Clearance {
  const { clientWidth: width, clientHeight: height } = byId('canvas');
  const margin = 0.04 * Math.min(width, height);
  const bars = Array.from(document.querySelectorAll('#dock .bar:not([hidden])'), (bar) => bar.getBoundingClientRect());
  const bottom = Math.min(height / 3, height - Math.min(...bars.map(({ top }) => top)));
  const boxOf = (selector: string) => document.querySelector(selector)!.getBoundingClientRect();
  const corner = (x: number, y: number): [number, number] => [(2 * x) / width - 1, 1 - (2 * y) / height];
  const heading = boxOf('#heading');
  return {
    paddings: [margin + bottom / 2, heading.bottom + gap].map((top) => ({
      left: margin,
      right: margin,
      top,
      bottom: margin + bottom,
    })),
    corners: [
      // A heading that reaches past the middle is a bar across the top.
      corner(Math.min(heading.right + gap, 0.49 * width), heading.bottom + gap),
      ...['.plumbcam-view-cube', '#attitude'].map(boxOf).map(({ left, bottom }) => corner(left - gap, bottom + gap)),
    ],
  };
}
