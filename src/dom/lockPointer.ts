import type { PointerInput } from '../model/events.js';
import { copyModifiers, createHost, type Host, type InputTarget } from './host.js';
import { PictureArea } from './PictureArea.js';

/** A move is suspect if it is longer than this many pixels, and this many times longer than the one before. */
const SPIKE_PIXELS = 100;
const SPIKE_RATIO = 8;

/** Under the lock a browser freezes the position of every pointer, so a finger could neither tap nor drag. */
function isByFinger(event: Event | undefined): boolean {
  return !!event && ((event as PointerEvent).pointerType === 'touch' || 'touches' in event);
}

/** The lock that each element has, or is waiting for. */
const locks = new WeakMap<Element, Promise<boolean>>();

function forwardMoves(host: Host): void {
  const { view, element } = host;
  const input: PointerInput = { type: 'pointer', time: 0, id: 0, device: 'lock', x: 0, y: 0, buttons: 0, dx: 0, dy: 0 };
  const area = new PictureArea(host);

  const last = { x: 0, y: 0, suspect: false };
  host.listen(element, 'pointermove', (event: PointerEvent) => {
    let { movementX: x, movementY: y } = event;
    const length = Math.hypot(x, y);
    const lastLength = Math.hypot(last.x, last.y);
    // A suspect move waits for the next. A hand carries on the same way, while a spike stands alone.
    const confirms = last.suspect && (x * last.x + y * last.y) * SPIKE_RATIO > lastLength ** 2;
    last.suspect = !confirms && length > Math.max(SPIKE_PIXELS, last.suspect ? 0 : SPIKE_RATIO * lastLength);
    if (confirms) {
      x += last.x;
      y += last.y;
    }
    last.x = event.movementX;
    last.y = event.movementY;
    if (last.suspect) return;
    input.time = event.timeStamp + host.skew;
    input.buttons = event.buttons;
    input.dx = (2 * x) / area.box.width;
    input.dy = (-2 * y) / area.box.height;
    view.push(copyModifiers(input, event));
  });
}

/**
 * Hides the pointer and makes its movement a drag without end, until Escape, a touch or `document.exitPointerLock()`.
 * Call it from a click or a key press. The promise says whether there is a lock: a finger's tap gets none.
 */
export function lockPointer(view: InputTarget, element: HTMLElement): Promise<boolean> {
  const existing = locks.get(element);
  if (existing) return existing;
  const host = createHost(view, element);
  if (isByFinger(host.window.event)) {
    host.detach();
    return Promise.resolve(false);
  }
  const { document } = host.window;
  const isLocked = (): boolean => (element.getRootNode() as Document | ShadowRoot).pointerLockElement === element;
  const release = (): void => {
    if (isLocked()) document.exitPointerLock();
  };

  const lock = new Promise<boolean>((resolve) => {
    let forwarding = false;
    const update = (): void => {
      if (!isLocked()) return host.detach();
      if (!forwarding) forwardMoves(host);
      forwarding = true;
      element.focus({ preventScroll: true });
      resolve(true);
    };
    host.listen(document, 'pointerlockchange pointerlockerror', update);
    host.listen(host.window, 'pointerdown', (event) => isByFinger(event) && release(), true);
    host.undo.push(release, () => {
      locks.delete(element);
      resolve(false);
    });
    // Older browsers answer by those events alone, and iOS has no lock at all.
    const request = async (): Promise<void> => {
      await element.requestPointerLock();
      // The View may have been disposed of while the browser made up its mind.
      if (!host.undo.length) release();
      else if (isLocked()) update();
    };
    request().catch(host.detach);
  });
  locks.set(element, lock);
  return lock;
}
