import { attachInput } from '../dom/attachInput.js';
import { inputElements, type InputOptions, type InputTarget } from '../dom/host.js';
import type { View } from '../view/View.js';

/** How input reaches a View whose frames are not on the page's clock. */
export interface Restamping extends InputOptions {
  /** The present, on the frames' clock. */
  now: () => number;
  /** May turn input off, as `view.enabled` does. */
  isEnabled?: () => boolean;
}

/** As `attachInput`, but each event is stamped by `now` as it arrives. */
export function attachRestamped(view: View, element: HTMLElement, options: Restamping): () => void {
  const { now, isEnabled } = options;
  const target: InputTarget = {
    push: (event) => view.push({ ...event, time: now() }),
    on: (name, listener) => view.on(name, listener),
    get enabled() {
      return view.enabled && (isEnabled?.() ?? true);
    },
    get time() {
      return view.time;
    },
  };
  const detach = attachInput(target, element, options);
  inputElements.set(view, element);
  return () => {
    inputElements.delete(view);
    detach();
  };
}
