import type { InputTarget } from '../dom/host.js';
import type { View } from '../view/View.js';

/** Stands for a View whose frames are not on the page's clock, and stamps the events that it gets by `now`. */
export function restamped(view: View, now: () => number, isEnabled: () => boolean = () => true): InputTarget {
  return {
    push: (event) => view.push({ ...event, time: now() }),
    on: (name, listener) => view.on(name, listener),
    get enabled() {
      return view.enabled && isEnabled();
    },
    get time() {
      return view.time;
    },
  };
}
