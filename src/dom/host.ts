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
  /** The element's content box, from its padding edge. */
  box: Pick<DOMRect, 'x' | 'y' | 'width' | 'height'>;
  /** What turns this window's time stamps into the frames', in milliseconds. */
  skew: number;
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
  const gap = window.performance.timeOrigin - performance.timeOrigin;
  const host: Host = {
    view,
    element,
    window,
    box: { x: 0, y: 0, width: 0, height: 0 },
    skew: gap,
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
  // An element in another window has its own clock, and the app may take its frames from either one.
  if (gap) {
    undo.push(
      view.on('input', (event, time) => {
        if (!event) host.skew = (time - window.performance.now()) / gap > 0.5 ? gap : 0;
      }),
    );
  }
  return host;
}

/** Keeps `host.box` up to date, and reports the size now and whenever it changes. */
export function watchSize(host: Host, report?: (box: Host['box']) => void): void {
  const { element } = host;
  const update = (box: Host['box']): void => {
    const changed = box.width !== host.box.width || box.height !== host.box.height;
    host.box = box;
    if (changed) report?.(box);
  };
  const observer = new host.window.ResizeObserver(([entry]) => update(entry!.contentRect));
  observer.observe(element);
  host.undo.push(() => observer.disconnect());
  update({ x: 0, y: 0, width: element.clientWidth, height: element.clientHeight });
}

export function copyModifiers<T extends ModifierState>(out: T, event: ModifierState): T {
  out.shiftKey = event.shiftKey;
  out.ctrlKey = event.ctrlKey;
  out.altKey = event.altKey;
  out.metaKey = event.metaKey;
  return out;
}
