import { clamp } from '../math/algebra.js';
import { check } from '../model/checks.js';
import type { InputTarget } from './host.js';

/** What is needed of WebHID's `HIDDevice`, for which TypeScript has no types of its own. */
export interface SpaceMouseDevice extends EventTarget {
  readonly opened: boolean;
  readonly vendorId: number;
  readonly productId: number;
  /** Starts the device's reports. */
  open(): Promise<void>;
  /** Stops them. */
  close(): Promise<void>;
}

interface InputReportEvent extends Event {
  readonly reportId: number;
  readonly data: DataView;
}

/** For `navigator.hid.requestDevice`: the multi-axis controllers of 3Dconnexion, and its older ones under Logitech's id. */
export const spaceMouseFilters: { vendorId: number; usagePage: number; usage: number }[] = [
  { vendorId: 0x256f, usagePage: 1, usage: 8 },
  { vendorId: 0x046d, usagePage: 1, usage: 8 },
];

/** The device's six numbers in order. Its y is towards the user and its z is down, where a camera's are up and back. */
const AXES = ['TranslateX', 'TranslateZ', 'TranslateY', 'RotateX', 'RotateZ', 'RotateY'];
const SIGNS = [1, 1, -1, 1, 1, -1];
/** In the device's counts. */
const FULL_SCALE = 350;
const DEAD_ZONE = 7;
/** In milliseconds. A held cap reports about 60 times a second, so a longer silence is a radio link that has failed. */
const LONGEST_SILENCE = 500;

/**
 * Feeds a View with a SpaceMouse's six axes, and opens the device if it is not open. Unplugging it stops the camera,
 * and plugging it in again resumes. It ends when the View is disposed of, or by the function that it returns.
 */
export function attachSpaceMouse(view: InputTarget, device: SpaceMouseDevice): () => void {
  check(typeof view?.push === 'function', 'view', 'a View');
  check(typeof device?.open === 'function', 'device', 'an HIDDevice');
  const hid = (globalThis.navigator as { hid?: EventTarget } | undefined)?.hid;
  const values = AXES.map(() => 0);
  let connected: SpaceMouseDevice | null = null;
  /** Set if the device was opened here, and so is to be closed here. */
  let opening: Promise<void> | null = null;
  let watchdog: ReturnType<typeof setTimeout> | undefined;

  function send(axis: number, value: number, time: number): void {
    // An axis that stands still is sent again, since the View forgets it on a blur or a handover.
    if (value || values[axis]) view.push({ type: 'axis', time, code: AXES[axis]!, value });
    values[axis] = value;
  }

  function rest(): void {
    clearTimeout(watchdog);
    for (let axis = 0; axis < AXES.length; axis++) send(axis, 0, view.time);
  }

  /** Report 1 starts with the translation. The rotation either follows it there, or comes as report 2. */
  function read(event: Event): void {
    const { reportId, data, timeStamp } = event as InputReportEvent;
    if ((reportId !== 1 && reportId !== 2) || data.byteLength < 6) return;
    // Reports also reach a hidden tab, while the user is steering another program.
    if (globalThis.document?.hidden) return rest();
    const first = reportId === 1 ? 0 : 3;
    const count = reportId === 1 && data.byteLength >= 12 ? 6 : 3;
    for (let i = 0; i < count; i++) {
      const counts = SIGNS[first + i]! * data.getInt16(2 * i, true);
      send(first + i, Math.abs(counts) > DEAD_ZONE ? clamp(counts / FULL_SCALE, -1, 1) : 0, timeStamp);
    }
    clearTimeout(watchdog);
    if (values.some(Boolean)) watchdog = setTimeout(rest, LONGEST_SILENCE);
  }

  function connect(next: SpaceMouseDevice): void {
    connected = next;
    next.addEventListener('inputreport', read);
    opening = next.opened ? null : next.open();
  }

  function disconnect(): void {
    connected?.removeEventListener('inputreport', read);
    connected = opening = null;
    rest();
  }

  /** A device that is plugged in again is a new object. */
  function followPlug(event: Event): void {
    const plugged = (event as Event & { device: SpaceMouseDevice }).device;
    const isSameKind = plugged.vendorId === device.vendorId && plugged.productId === device.productId;
    if (event.type === 'disconnect' && plugged === connected) disconnect();
    if (event.type === 'connect' && !connected && isSameKind) connect(plugged);
  }

  function detach(): void {
    const last = connected;
    // A device that would not open has already said so, and one that will not close is gone.
    opening?.then(() => last?.close()).catch(() => {});
    disconnect();
    stopWatching();
    for (const type of ['connect', 'disconnect']) hid?.removeEventListener(type, followPlug);
  }

  const stopWatching = view.on('dispose', detach);
  for (const type of ['connect', 'disconnect']) hid?.addEventListener(type, followPlug);
  connect(device);
  return detach;
}
