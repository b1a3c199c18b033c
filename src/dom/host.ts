import { check } from '../model/checks.js';
import type { ModifierState } from '../model/events.js';
import type { View } from '../view/View.js';

/** What input needs of a View. `remoteView` gives one that stands for a View in a worker. */
export type InputTarget = Pick<View, 'push' | 'on' | 'enabled' | 'time'> & Partial<Pick<View, 'now'>>;

/** How an element shares input with its page. */
export interface InputOptions {
  /** Leaves the plain wheel and a vertical swipe to scroll the page. Zooming then takes Ctrl, Meta or a pinch. */
  cooperative?: boolean;
  /** Called when cooperative mode has left input to the page: the moment to show how to move the view. */
  onHint?: (input: 'wheel' | 'touch') => void;
}

/** A source of input's ties to a window and a View, which all end together. */
export interface Host {
  readonly view: InputTarget;
  readonly element: HTMLElement;
  readonly window: typeof window;
  /** What turns this window's time stamps into the frames', in milliseconds. */
  readonly skew: number;
  /** Adds a listener that may cancel, for types separated by spaces. */
  readonly listen: <E extends Event>(
    target: EventTarget,
    types: string,
    listener: (event: E) => void,
    capture?: boolean,
  ) => void;
  /** Ends one pointer's gesture, or all input. */
  readonly cancel: (id?: number) => void;
  /** What `detach` runs. */
  readonly undo: (() => void)[];
  readonly detach: () => void;
}

/** The element that takes each View's input, while one does. */
export const inputElements: WeakMap<InputTarget, HTMLElement> = /* @__PURE__ */ new WeakMap();

/** In milliseconds: how far a frame's stamp may stray from the window's own idea of that frame. */
const CLOCK_SLACK = 20;

/** In milliseconds. Reading the window's clocks costs more than the rest of a frame, so at rest it is done this often. */
const CLOCK_INTERVAL = 1000;

/** How far each View's frames are ahead of `performance.now()`. */
const clockOffsets = /* @__PURE__ */ new WeakMap<InputTarget, number>();

/**
 * Frames may be stamped by another window's clock, or by one of the app's. A View's Clock can tell so only once an
 * event is far out, which spoils that gesture. Here the two clocks can be read side by side, at a frame.
 */
function learnClock({ view, window, skew }: Host, stamp: number, gap: number): void {
  const now = window.performance.now();
  const frameStart = (window.document.timeline?.currentTime as number | null) ?? now;
  if (isWithin(stamp - gap, frameStart, now)) clockOffsets.delete(view);
  else if (!isWithin(stamp - skew, frameStart, now)) clockOffsets.set(view, stamp - now - gap);
}

const isWithin = (time: number, start: number, end: number): boolean =>
  time > start - CLOCK_SLACK && time < end + CLOCK_SLACK;

/** Keeps the offset between the clocks up to date, except during a drag, whose speed a change would distort. */
function watchClock(host: Host, gap: number): () => void {
  let learnedAt = NaN;
  let dragging = false;
  return host.view.on('input', (event, time) => {
    if (event?.type === 'pointer') dragging = event.buttons !== 0;
    if (event?.type === 'cancel') dragging = false;
    if (event) learnedAt = NaN;
    if (event || dragging || (time > learnedAt && time < learnedAt + CLOCK_INTERVAL)) return;
    learnClock(host, time, gap);
    learnedAt = time;
  });
}

export function createHost(view: InputTarget, element: HTMLElement): Host {
  const window = element?.ownerDocument?.defaultView;
  check(typeof view?.push === 'function', 'view', 'a View');
  check(window, 'element', 'an element of a page');
  const undo: (() => void)[] = [];
  const gap = window.performance.timeOrigin - performance.timeOrigin;
  const host: Host = {
    view,
    element,
    window,
    get skew() {
      return gap + (clockOffsets.get(view) ?? 0);
    },
    undo,
    listen(target, types, listener, capture = false) {
      for (const type of types.split(' ')) {
        target.addEventListener(type, listener as EventListener, { capture, passive: false });
        undo.push(() => target.removeEventListener(type, listener as EventListener, capture));
      }
    },
    cancel(id) {
      view.push({ type: 'cancel', time: view.time, id });
    },
    detach: () => undo.splice(0).forEach((step) => step()),
  };
  undo.push(view.on('dispose', host.detach));
  undo.push(watchClock(host, gap));
  return host;
}

/** A media query. A simulated DOM may have none, or a stand-in that cannot be listened to. */
export function mediaQuery({ window }: Pick<Host, 'window'>, query: string): MediaQueryList | null {
  const list = window.matchMedia?.(query);
  return typeof list?.addEventListener === 'function' ? list : null;
}

export function copyModifiers<T extends ModifierState>(out: T, event: ModifierState): T {
  out.shiftKey = event.shiftKey;
  out.ctrlKey = event.ctrlKey;
  out.altKey = event.altKey;
  out.metaKey = event.metaKey;
  return out;
}
