import { check } from '../model/checks.js';
import type { ModifierState } from '../model/events.js';
import type { View } from '../view/View.js';
import { clockOffsets, watchClock } from './watchClock.js';

/** What input needs of a View. `remoteView` gives one that stands for a View in a worker. */
export type InputTarget = Pick<View, 'push' | 'on' | 'enabled' | 'time'> & Partial<Pick<View, 'now'>>;

/** How an element shares input with its page. */
export interface InputOptions {
  /** Leaves the plain wheel and a vertical swipe to scroll the page. Zooming then takes Ctrl, Meta or a pinch. */
  cooperative?: boolean;
  /** Called when cooperative mode has left input to the page: the moment to show how to move the view. */
  onHint?: (input: 'wheel' | 'touch') => void;
}

/** The ties of one source of input to its window and its View. They all end together. */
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

export function createHost(view: InputTarget, element: HTMLElement): Host {
  const window = element?.ownerDocument?.defaultView;
  check(typeof view?.push === 'function', 'view', 'a View');
  check(window, 'element', 'an element of a page');
  const undo: (() => void)[] = [];
  // An element may be in another window, whose clock began at another time.
  const originGap = window.performance.timeOrigin - performance.timeOrigin;
  const host: Host = {
    view,
    element,
    window,
    get skew() {
      return originGap + (clockOffsets.get(view) ?? 0);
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
  undo.push(watchClock(host, originGap));
  return host;
}

/** A media query. A simulated DOM may have none, or a stand-in that cannot be listened to. */
export function mediaQuery({ window }: Pick<Host, 'window'>, query: string): MediaQueryList | null {
  const list = window.matchMedia?.(query);
  return typeof list?.addEventListener === 'function' ? list : null;
}

/** Captures a pointer on the part that it pressed, so that the part still gets its click. Says whether it could. */
export function capturePointer({ target, pointerId }: PointerEvent): boolean {
  try {
    (target as Element).setPointerCapture(pointerId);
    return true;
  } catch {
    // The pointer is made up, or already gone, or the page has locked it.
    return false;
  }
}

export function copyModifiers<T extends ModifierState>(out: T, event: ModifierState): T {
  out.shiftKey = event.shiftKey;
  out.ctrlKey = event.ctrlKey;
  out.altKey = event.altKey;
  out.metaKey = event.metaKey;
  return out;
}
