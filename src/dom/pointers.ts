import { slopOf } from '../input/Taps.js';
import type { Device, PointerInput } from '../model/events.js';
import { capturePointer, copyModifiers, type Host, type InputOptions } from './host.js';
import type { Locator } from './locator.js';
import type { PictureArea } from './PictureArea.js';

/** In milliseconds. Touch moves this close together come from one scan of the screen. */
const SAME_SCAN = 2;

/** Forwards mouse, pen and touch, and keeps the clicks and menus that end a drag from the page. */
export function listenToPointers(host: Host, area: PictureArea, options: InputOptions): void {
  const { view, element, window, listen } = host;
  /** The press of each pointer that went down on the element. */
  const presses = new Map<number, PointerEvent>();
  const input: PointerInput = { type: 'pointer', time: 0, id: 0, device: 'mouse', x: 0, y: 0, buttons: 0 };
  let locate: Locator;
  // These describe the latest gesture, and outlast it, because its click or menu comes after the release.
  let used = false;
  let dragged = false;
  let heldMenu: MouseEvent | undefined;

  function send(event: PointerEvent, buttons: number): boolean {
    const time = event.timeStamp + host.skew;
    const isTouch = event.pointerType === 'touch';
    if (!isTouch || Math.abs(time - input.time) > SAME_SCAN) input.time = time;
    input.id = event.pointerId ?? 0;
    input.device = (event.pointerType || 'mouse') as Device;
    input.buttons = buttons;
    locate(input, event);
    return view.push(copyModifiers(input, event));
  }

  const focus = (): void => element.focus({ preventScroll: true, focusVisible: false });

  /** Takes the focus and the pointer for a gesture that the View has a use for. */
  function claim(event: PointerEvent): void {
    used = true;
    focus();
    capturePointer(event);
  }

  function drop({ pointerId }: PointerEvent): void {
    if (presses.delete(pointerId)) host.cancel(pointerId);
  }

  // Babylon.js focuses its canvas from code at each press, which shows a focus ring unless the canvas has the focus already.
  const focusFirst = (event: Event): void => {
    if (view.enabled && event.composedPath()[0] === element) focus();
  };
  listen(element, 'pointerdown', focusFirst, true);

  listen(element, 'pointerdown', (event: PointerEvent) => {
    // A primary pointer is the first of its kind, so it takes over from any others, which may have lost their release.
    if (event.isPrimary) presses.forEach(drop);
    const target = event.composedPath?.()[0] as Element | undefined;
    const inField = target !== element && target?.matches('input,select,:read-write');
    if (!view.enabled || inField || window.document.pointerLockElement) return;
    dragged = presses.size > 0;
    if (!dragged) {
      used = false;
      heldMenu = undefined;
      locate = area.locatorAt(event, true);
    }
    presses.set(event.pointerId, event);
    if (send(event, event.buttons)) claim(event);
  });

  listen(element, 'pointermove', (event: PointerEvent) => {
    const press = presses.get(event.pointerId);
    const isTouch = event.pointerType === 'touch';
    if (press && event.buttons && view.enabled) {
      if (!dragged) {
        const across = Math.abs(event.clientX - press.clientX);
        const down = Math.abs(event.clientY - press.clientY);
        // Until a finger is plainly going sideways, the browser may yet take it to scroll the page.
        const mayScroll = isTouch && options.cooperative;
        const slop = slopOf(event.pointerType);
        dragged = mayScroll ? across > Math.max(down, slop) : Math.hypot(across, down) > slop;
        if (mayScroll && !dragged) return;
      }
      // A press that the View did not use may become a gesture when another button joins it.
      if (send(event, event.buttons) && !used) claim(event);
      return;
    }
    drop(event);
    if (isTouch || presses.size || !view.enabled) return;
    locate = area.locatorAt(event);
    send(event, 0);
  });

  listen(element, 'pointerup', (event: PointerEvent) => {
    if (!presses.delete(event.pointerId)) return;
    send(event, 0);
    if (heldMenu && !dragged) event.target!.dispatchEvent(new window.PointerEvent('contextmenu', heldMenu));
  });

  listen(element, 'pointercancel pointerleave', (event: PointerEvent) => {
    const scrolls = options.cooperative && event.pointerType === 'touch' && presses.has(event.pointerId);
    drop(event);
    if (scrolls) options.onHint?.('touch');
  });
  // For an element that has been removed, this goes to the document.
  listen(window, 'lostpointercapture', drop, true);

  // Cancelling these stops text selection and autoscroll. Cancelling `pointerdown` would hide mouse events from the app.
  listen(element, 'mousedown touchmove', (event) => {
    if (used && presses.size && view.enabled && event.cancelable && (dragged || event.type === 'mousedown')) {
      event.preventDefault();
    }
  });

  // Windows asks for a menu after the release. Linux and macOS ask at the press, when it is too early to tell a click
  // from a drag, so that request is held back, and repeated for the app if no drag follows.
  const swallowAfterDrag = (event: MouseEvent): void => {
    const isMenu = event.type === 'contextmenu';
    // A click from the keyboard or from code has no `detail`.
    if (!used || !view.enabled || !(isMenu ? dragged || presses.size : dragged && event.detail)) return;
    if (isMenu) heldMenu = event;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  listen(window, 'click auxclick dblclick contextmenu', swallowAfterDrag, true);
  // New input starts afresh. A drag that is still under way is claimed again when it next moves.
  const startAfresh = (event: Event): void => {
    used &&= event.type === 'keydown' && presses.size > 0;
  };
  listen(window, 'pointerdown keydown', startAfresh, true);
}
