import type { View } from '../view/View.js';

/** A window whose events go to a View. Adding `skew` to the window's time stamps gives the frames'. */
interface Source {
  readonly view: Pick<View, 'on'>;
  readonly window: typeof window;
  readonly skew: number;
}

/** In milliseconds: how far a frame's stamp may stray from the window's own idea of that frame. */
const CLOCK_SLACK = 20;

/** In milliseconds. Reading the window's clocks costs more than the rest of a frame, so at rest it is done this often. */
const CLOCK_INTERVAL = 1000;

/** How far each View's frames are ahead of `performance.now()`. */
export const clockOffsets: WeakMap<object, number> = /* @__PURE__ */ new WeakMap();

/**
 * Frames may be stamped by another window's clock, or by one of the app's. A View's Clock can tell so only once an
 * event is far out, which spoils that gesture. Here the two clocks can be read side by side, at a frame.
 */
function learnClock({ view, window, skew }: Source, stamp: number, originGap: number): void {
  const now = window.performance.now();
  const frameStart = (window.document.timeline?.currentTime as number | null) ?? now;
  if (isWithin(stamp - originGap, frameStart, now)) clockOffsets.delete(view);
  else if (!isWithin(stamp - skew, frameStart, now)) clockOffsets.set(view, stamp - now - originGap);
}

const isWithin = (time: number, start: number, end: number): boolean =>
  time > start - CLOCK_SLACK && time < end + CLOCK_SLACK;

/** Keeps the offset between the clocks up to date, except during a drag, whose speed a change would distort. */
export function watchClock(host: Source, originGap: number): () => void {
  let learnedAt = NaN;
  let dragging = false;
  return host.view.on('input', (event, time) => {
    if (event?.type === 'pointer') dragging = event.buttons !== 0;
    if (event?.type === 'cancel') dragging = false;
    if (event) learnedAt = NaN;
    if (event || dragging || (time > learnedAt && time < learnedAt + CLOCK_INTERVAL)) return;
    learnClock(host, time, originGap);
    learnedAt = time;
  });
}
