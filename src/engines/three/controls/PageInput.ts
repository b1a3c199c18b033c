import { capturePointer, inputElements, mediaQuery, type Host } from '../../../dom/host.js';
import { MOST_NOTCHES } from '../../../input/wheel.js';
import { clamp } from '../../../math/algebra.js';
import { findBinding, type Chord } from '../../../model/bindings.js';
import type { View } from '../../../view/View.js';
import { allows, IDLE, stateOf } from './bindings.js';
import type { OrbitPreset } from './OrbitPreset.js';
import type { Pacer } from './Pacer.js';

/** The bit in an event's `buttons` for each value of its `button`. */
const BUTTONS = [1, 4, 2];
/** The pixels in one unit of a wheel's delta, by `deltaMode`. */
const WHEEL_UNITS = [1, 16, 100];
/** A trackpad's pinch comes as the wheel with Ctrl, in steps that are this many times smaller. */
const PINCH_GAIN = 10;
/** In notches: the most that counts of one event. The View takes fewer at once, so a large one is sent in parts. */
const WILDEST_WHEEL = 100;

type Position = Pick<MouseEvent, 'clientX' | 'clientY'>;

interface Contact {
  clientX: number;
  clientY: number;
  readonly press: PointerEvent;
}

/**
 * Feeds the preset with an element's pointers and wheel by three.js's conventions, which are not `attachInput`'s: the
 * first button decides a drag, each finger's move acts by itself, and the element's clicks and focus are left alone.
 */
export class PageInput {
  /** Called when `pressed` may have changed. */
  onPressed: (() => void) | undefined;

  readonly #element: HTMLElement;
  readonly #view: View;
  readonly #preset: OrbitPreset;
  readonly #pacer: Pacer;
  readonly #undo: (() => void)[] = [];
  readonly #contacts = new Map<number, Contact>();
  #box = { left: 0, top: 0, width: 0, height: 0 };
  #chord: Chord = {};
  /** Which actions the settings allowed when the gesture began. */
  #allowed = '';
  #controlKeyDown = false;

  constructor(element: HTMLElement, view: View, preset: OrbitPreset, pacer: Pacer) {
    this.#element = element;
    this.#view = view;
    this.#preset = preset;
    this.#pacer = pacer;
    const page = element.ownerDocument ?? element;
    this.#listen(element, 'pointerdown', (event: PointerEvent) => this.#press(event));
    this.#listen(element, 'wheel', (event: WheelEvent) => this.#wheel(event));
    this.#listen(element, 'contextmenu', (event) => {
      if (this.#enabled) event.preventDefault();
    });
    this.#listen(page, 'pointermove', (event: PointerEvent) => this.#move(event));
    // The element's own listeners may keep a release from the page. Whichever hears of it first ends the drag.
    for (const source of [element, page]) {
      this.#listen(source, 'pointerup', (event: PointerEvent) => this.#release(event.pointerId));
    }
    this.#listen(element, 'pointercancel', (event: PointerEvent) => {
      if (this.pressed) this.#release(event.pointerId);
      else preset.settings.dispatchEvent({ type: 'end' });
    });
    const watchControlKey = (event: KeyboardEvent): void => {
      if (event.key === 'Control') this.#controlKeyDown = event.type === 'keydown';
    };
    this.#listen(page, 'keydown keyup', watchControlKey, true);

    const { style } = element;
    const { touchAction } = style;
    style.touchAction = 'none';
    this.#undo.push(() => {
      style.touchAction = touchAction ?? '';
      inputElements.delete(view);
    });
    inputElements.set(view, element);
    this.#watchWindow(element.ownerDocument?.defaultView);
  }

  /** Whether a pointer is down. */
  get pressed(): boolean {
    return this.#contacts.size > 0;
  }

  /** Ends the gesture under way. Its `end` still comes with the release. */
  halt(): void {
    this.#preset.settings.state = IDLE;
    this.#pacer.give(() => {
      for (const id of this.#contacts.keys()) this.#view.push({ type: 'cancel', time: this.#view.time, id });
    });
  }

  detach(): void {
    if (this.pressed) this.halt();
    this.#contacts.clear();
    for (const step of this.#undo.splice(0)) step();
  }

  get #enabled(): boolean {
    return this.#preset.settings.enabled && this.#view.enabled;
  }

  get #allowedNow(): string {
    const { enableRotate, enablePan, enableZoom } = this.#preset.settings;
    return `${enableRotate} ${enablePan} ${enableZoom}`;
  }

  #listen<E extends Event>(source: EventTarget, types: string, listener: (event: E) => void, capture = false): void {
    for (const type of types.split(' ')) {
      source.addEventListener(type, listener as EventListener, { capture, passive: false });
      this.#undo.push(() => source.removeEventListener(type, listener as EventListener, { capture }));
    }
  }

  /** Keeps the View's size and its wish for reduced motion true, for the sake of `fit` and transitions. */
  #watchWindow(window: Host['window'] | null | undefined): void {
    const view = this.#view;
    this.#measure();
    if (window?.ResizeObserver) {
      const observer = new window.ResizeObserver(() => this.#measure());
      observer.observe(this.#element);
      this.#undo.push(() => observer.disconnect());
    }
    const query = window && mediaQuery({ window }, '(prefers-reduced-motion: reduce)');
    if (!query) return;
    const prefer = (): void =>
      this.#pacer.give(() => view.push({ type: 'preference', time: view.time, reducedMotion: query.matches }));
    this.#listen(query, 'change', prefer);
    prefer();
  }

  /** Finds where the element is. One with no size takes no input. */
  #measure(): void {
    const view = this.#view;
    const element = this.#element;
    const rect = element.getBoundingClientRect?.();
    const width = rect?.width || element.clientWidth;
    const height = rect?.height || element.clientHeight;
    this.#box = { left: rect?.left ?? 0, top: rect?.top ?? 0, width, height };
    if (width === view.width && height === view.height) return;
    this.#pacer.give(() => view.push({ type: 'resize', time: view.time, width, height }));
  }

  #locate({ clientX, clientY }: Position): { time: number; x: number; y: number } {
    const { left, top, width, height } = this.#box;
    return { time: this.#view.time, x: (2 * (clientX - left)) / width - 1, y: 1 - (2 * (clientY - top)) / height };
  }

  #sendAll(): void {
    const { device = 'mouse', buttons = 0, shiftKey } = this.#chord;
    this.#pacer.give(() => {
      for (const [id, contact] of this.#contacts) {
        this.#view.push({ type: 'pointer', ...this.#locate(contact), id, device, buttons, shiftKey });
      }
    });
  }

  /** Begins the gesture of the pointers that are down, from where they are. Says whether there is one. */
  #beginGesture(): boolean {
    const preset = this.#preset;
    const contacts = this.#contacts;
    this.halt();
    preset.rebind();
    this.#allowed = this.#allowedNow;
    if (this.#chord.device === 'touch') this.#chord.touches = contacts.size;
    preset.settings.state = stateOf(preset.bindings, this.#chord, preset.settings);
    if (preset.settings.state === IDLE) return false;
    this.#sendAll();
    return true;
  }

  #press(event: PointerEvent): void {
    const contacts = this.#contacts;
    const { pointerId, clientX, clientY } = event;
    const isTouch = event.pointerType === 'touch';
    // A primary pointer is the first of its kind, so any others have lost their release.
    if (event.isPrimary || contacts.has(pointerId)) for (const id of [...contacts.keys()]) this.#release(id);
    if (!this.#enabled || (this.pressed && !(isTouch && this.#chord.device === 'touch'))) return;
    if (!this.pressed) {
      const shiftKey = event.shiftKey || event.ctrlKey || event.metaKey;
      this.#chord = isTouch
        ? { device: 'touch', buttons: 1 }
        : { device: 'mouse', buttons: BUTTONS[event.button] ?? 0, shiftKey };
      this.#measure();
      capturePointer(event);
    }
    contacts.set(pointerId, { clientX, clientY, press: event });
    const begun = this.#beginGesture();
    this.onPressed?.();
    if (begun) this.#preset.settings.dispatchEvent({ type: 'start' });
  }

  #move(event: PointerEvent): void {
    const { pointerId, clientX, clientY } = event;
    const contact = this.#contacts.get(pointerId);
    if (!contact) return;
    if (contact.press.buttons && event.buttons === 0) return this.#release(pointerId);
    const { settings, damping } = this.#preset;
    if (!this.#enabled || !Number.isFinite(clientX + clientY)) return;
    const twoFingers = this.#contacts.size === 2 && settings.state !== IDLE;
    if (twoFingers && this.#allowed !== this.#allowedNow) this.#beginGesture();
    contact.clientX = clientX;
    contact.clientY = clientY;
    if (settings.state === IDLE) return;
    if (!twoFingers && !allows(settings, findBinding(this.#preset.bindings, 'drag', this.#chord)?.action ?? '')) return;
    // The View waits for an event from every finger, whereas three.js moves on each one's.
    this.#sendAll();
    if (damping.hasInput) this.#pacer.spend();
  }

  #release(id: number): void {
    const contacts = this.#contacts;
    if (!contacts.has(id)) return;
    const { settings } = this.#preset;
    this.halt();
    contacts.delete(id);
    if (contacts.size === 1 && this.#beginGesture()) settings.dispatchEvent({ type: 'start' });
    if (contacts.size) return;
    this.onPressed?.();
    settings.dispatchEvent({ type: 'end' });
  }

  #wheel(event: WheelEvent): void {
    const view = this.#view;
    const { settings } = this.#preset;
    if (!this.#enabled || !settings.enableZoom || settings.state !== IDLE) return;
    event.preventDefault();
    settings.dispatchEvent({ type: 'start' });
    // Firefox gives pixels, as the others do, only if the delta is read before the mode.
    const pixels = event.deltaY * (WHEEL_UNITS[event.deltaMode] ?? 1);
    const gain = event.ctrlKey && !this.#controlKeyDown ? PINCH_GAIN : 1;
    // A sideways scroll is a zoom of nothing, which the View would not pass on.
    const notches = clamp((gain * pixels) / 100, -WILDEST_WHEEL, WILDEST_WHEEL) || Number.EPSILON;
    const parts = Math.ceil(Math.abs(notches) / MOST_NOTCHES);
    if (!this.pressed) this.#measure();
    // Where the pointer is matters only to a zoom that goes there, and a made-up event may not say.
    const place = settings.zoomToCursor ? this.#locate(event) : { time: view.time, x: 0, y: 0 };
    this.#pacer.give(() => {
      for (let i = 0; i < parts; i++) view.push({ type: 'wheel', ...place, dx: 0, dy: notches / parts });
    });
    this.#pacer.spend();
    settings.dispatchEvent({ type: 'end' });
  }
}
