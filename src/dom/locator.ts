import type { Host } from './host.js';

type ClientPoint = Pick<MouseEvent, 'clientX' | 'clientY'>;

/** Writes the screen position (-1..1, y up) of a point in client pixels. It reads no layout. */
export type Locator = (out: { x: number; y: number }, point: ClientPoint) => void;

const PROBE = 'plumbcam-probe';
/** In pixels: long enough that a browser's rounding does not matter. */
const REACH = 1000;

/**
 * Measures where an element lies now, around a point. Only an event's `offsetX` and `offsetY` see through every
 * CSS transform, and they read the layout, so three private events sample them once.
 */
export function createLocator({ window, element, box }: Host, near: ClientPoint): Locator {
  // Offsets are not undone by the `zoom` property, as they are by transforms.
  const zoom = element.currentCSSZoom || 1;
  const samples: number[] = [];
  const sample = (event: Event): void => {
    const { offsetX, offsetY } = event as PointerEvent;
    samples.push((2 * (offsetX / zoom - box.x)) / box.width - 1, 1 - (2 * (offsetY / zoom - box.y)) / box.height);
  };
  const probe = (clientX: number, clientY: number): void => {
    element.addEventListener(PROBE, sample);
    element.dispatchEvent(new window.PointerEvent(PROBE, { view: window, clientX, clientY }));
    element.removeEventListener(PROBE, sample);
  };
  // Some browsers round a made-up event's position.
  const left = Math.round(near.clientX) || 0;
  const top = Math.round(near.clientY) || 0;
  probe(left, top);
  probe(left + REACH, top);
  probe(left, top + REACH);
  return (out, point) => {
    const across = (point.clientX - left) / REACH;
    const down = (point.clientY - top) / REACH;
    const rest = 1 - across - down;
    out.x = rest * samples[0]! + across * samples[2]! + down * samples[4]!;
    out.y = rest * samples[1]! + across * samples[3]! + down * samples[5]!;
  };
}
