import { attachInput } from '../dom/attachInput.js';
import { inputElements, type InputOptions, type InputTarget } from '../dom/host.js';
import type { ViewEvent } from '../model/events.js';
import type { View } from '../view/View.js';

/** How input reaches a View that stands in for three.js's controls. */
export interface RelayOptions extends InputOptions {
  /** Stamps each event as it arrives, where the frames are not on the page's clock. */
  now?: () => number;
  /** May turn input off, as `view.enabled` does. */
  isEnabled?: () => boolean;
}

/**
 * As `attachInput`, but a drag's move waits until the page has heard of it. Gizmos count on that order: one that starts
 * on a move disables the controls then, and the camera must not have turned.
 */
export function relayInput(view: View, element: HTMLElement, options: RelayOptions): () => void {
  const { now, isEnabled } = options;
  let waiting: ViewEvent | null = null;
  const deliver = (): void => {
    const event = waiting;
    waiting = null;
    if (event && target.enabled) view.push(event);
  };
  const target: InputTarget = {
    push(input) {
      deliver();
      const event = { ...input, time: now?.() ?? input.time };
      const drags = event.type === 'pointer' && event.buttons && view.cameraManipulator?.engaged;
      if (!drags) return view.push(event);
      waiting = event;
      // The frame delivers it, should a listener keep the event from the page.
      view.requestFrame();
      return true;
    },
    on: (name, listener) => view.on(name, listener),
    get enabled() {
      return view.enabled && (isEnabled?.() ?? true);
    },
    get time() {
      return view.time;
    },
  };

  const page = element.ownerDocument;
  const detach = attachInput(target, element, options);
  const stopWatchingFrames = view.on('beforeFrame', deliver);
  page.addEventListener('pointermove', deliver);
  inputElements.set(view, element);
  if (!now) view.now ??= () => performance.now();
  return () => {
    inputElements.delete(view);
    page.removeEventListener('pointermove', deliver);
    stopWatchingFrames();
    detach();
  };
}
