import { clamp } from '../math/algebra.js';
import type { Device, PinchInput, WheelInput } from '../model/events.js';
import { copyModifiers, type Host, type InputOptions } from './host.js';
import type { PictureArea } from './PictureArea.js';

/** Safari's pinch. Both numbers count from the gesture's start; `rotation` is in degrees, clockwise. */
interface GestureEvent extends MouseEvent {
  scale: number;
  rotation: number;
}

/** One notch in pixels, lines and pages, by `deltaMode`. */
const NOTCH = [100, 3, 1];
/** In pixels. On macOS, a wheel's deltas are multiples of this, and a slow notch is just one. */
const MAC_NOTCH = 4.000244140625;
/** In notches. A trackpad's first scroll event, and each of its pinch events, is smaller. */
const SMALLEST_NOTCH = 0.4;
/** What a real notch with Ctrl is worth as a pinch: the same as a plain one in the default bindings. */
const LOG_SCALE_PER_NOTCH = 0.16;
/** In milliseconds. Events closer together than this come from one device. */
const STREAM_GAP = 200;

/** Forwards the wheel, and a trackpad's scrolls and pinches. */
export function listenToWheel(host: Host, area: PictureArea, options: InputOptions): void {
  const { view, element, listen } = host;
  let device: Device = 'mouse';
  let scrolledAt = -Infinity;
  let safariPinch: GestureEvent | undefined;
  let safariPinchUsed = false;
  let fingersDown = 0;

  function send(event: MouseEvent, input: Partial<WheelInput | PinchInput>): boolean {
    const placed = { ...input, time: event.timeStamp + host.skew, x: 0, y: 0 };
    if (!host.window.document.pointerLockElement) area.locatorAt(event)(placed, event);
    const used = view.push(placed as WheelInput | PinchInput);
    if (used) event.preventDefault();
    return used;
  }

  listen(element, 'wheel', (event: WheelEvent) => {
    // Firefox gives pixels, as the others do, only if the deltas are read before the mode.
    const { deltaX, deltaY, deltaMode, ctrlKey, timeStamp } = event;
    if (!view.enabled) return;
    if (options.cooperative && !ctrlKey && !event.metaKey) return options.onHint?.('wheel');
    const size = Math.hypot(deltaX, deltaY);
    const notch = size && size % MAC_NOTCH === 0 ? Math.min(100, size) : NOTCH[deltaMode]!;
    let dx = clamp(deltaX / notch, -100, 100);
    let dy = clamp(deltaY / notch, -100, 100);
    const isFine = !deltaMode && size / notch < SMALLEST_NOTCH;

    if (ctrlKey) {
      const scale = Math.exp(isFine ? -dy : -clamp(dy, -5, 5) * LOG_SCALE_PER_NOTCH);
      // Should Safari report a pinch in both ways, it counts once.
      if (!safariPinch || timeStamp - safariPinch.timeStamp > STREAM_GAP) send(event, { type: 'pinch', scale });
      else if (safariPinchUsed) event.preventDefault();
      return;
    }
    if (dx && dy) device = 'trackpad';
    else if (timeStamp - scrolledAt > STREAM_GAP) device = isFine ? 'trackpad' : 'mouse';
    scrolledAt = timeStamp;
    // With Shift, macOS turns a wheel sideways.
    if (event.shiftKey && device === 'mouse' && !dy) [dx, dy] = [0, dx];
    send(event, copyModifiers<Partial<WheelInput>>({ type: 'wheel', device, dx, dy }, event));
  });

  // On iOS the same fingers also come as pointers.
  listen(element, 'touchstart touchend touchcancel', (event: TouchEvent) => {
    fingersDown = event.touches.length;
  });
  listen(element, 'gesturestart gesturechange', (event: GestureEvent) => {
    if (safariPinch && event.type === 'gesturechange' && !fingersDown) {
      const rotation = ((safariPinch.rotation - event.rotation) * Math.PI) / 180;
      safariPinchUsed = send(event, { type: 'pinch', scale: event.scale / safariPinch.scale, rotation });
    }
    safariPinch = event;
  });
}
