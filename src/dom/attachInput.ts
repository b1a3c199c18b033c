import { check } from '../model/checks.js';
import type { KeyInput } from '../model/events.js';
import {
  copyModifiers,
  createHost,
  inputElements,
  mediaQuery,
  type Host,
  type InputOptions,
  type InputTarget,
} from './host.js';
import { listenToPointers } from './pointers.js';
import { reportPicture } from './reportPicture.js';
import { listenToWheel } from './wheel.js';

/**
 * Feeds a View with an element's pointers, wheel, keys and size, and the user's wish for reduced motion.
 * It ends when the View is disposed of, or when the function that it returns is called.
 */
export function attachInput(view: InputTarget, element: HTMLElement, options: InputOptions = {}): () => void {
  check(!options.onHint || typeof options.onHint === 'function', 'onHint', 'a function');
  const host = createHost(view, element);
  try {
    listenToAll(host, options);
  } catch (error) {
    host.detach();
    throw error;
  }
  if (view.now === null) view.now = () => performance.now();
  inputElements.set(view, element);
  host.undo.push(() => inputElements.get(view) === element && inputElements.delete(view));
  return host.detach;
}

function listenToAll(host: Host, options: InputOptions): void {
  const { view, element, window, listen } = host;
  const area = reportPicture(host);
  listenToPointers(host, area, options);
  listenToWheel(host, area, options);
  listenToKeys(host);
  claimTouchAndFocus(host, options.cooperative ? 'pan-y' : 'none');

  const cancel = (): void => host.cancel();
  listen(element, 'blur', cancel);
  listen(window, 'blur pagehide', cancel);
  listen(window.document, 'visibilitychange', cancel);
  host.undo.push(cancel);

  const reducedMotion = mediaQuery(host, '(prefers-reduced-motion: reduce)');
  if (!reducedMotion) return;
  const prefer = (): boolean =>
    view.push({ type: 'preference', time: view.time, reducedMotion: reducedMotion.matches });
  listen(reducedMotion, 'change', prefer);
  prefer();
}

function listenToKeys(host: Host): void {
  const { view, element } = host;
  /** Whether each key's press was used. Its repeats are then cancelled too, but not sent. */
  const used = new Map<string, boolean>();
  host.listen(element, 'keydown keyup', (event: KeyboardEvent) => {
    const { code } = event;
    if (event.composedPath()[0] !== element || !view.enabled) return;
    const input: KeyInput = { type: 'key', time: event.timeStamp + host.skew, code, down: event.type === 'keydown' };
    if (!event.repeat) used.set(code, view.push(copyModifiers(input, event)));
    if (used.get(code)) event.preventDefault();
  });
}

/** Makes the element focusable, and claims its touches for as long as the View is enabled. */
function claimTouchAndFocus({ view, element, undo }: Host, touchAction: string): void {
  const { style } = element;
  const original = style.touchAction;
  const hadStyle = element.hasAttribute('style');
  let claimed = false;
  const claim = (wanted: boolean): void => {
    if (wanted === claimed) return;
    claimed = wanted;
    style.touchAction = wanted ? touchAction : original;
    if (!hadStyle && !element.getAttribute('style')) element.removeAttribute('style');
  };
  claim(view.enabled);
  undo.push(
    view.on('input', () => claim(view.enabled)),
    () => claim(false),
  );
  if (element.hasAttribute('tabindex')) return;
  element.tabIndex = 0;
  undo.push(() => element.removeAttribute('tabindex'));
}
