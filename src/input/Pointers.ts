import { wrapAngle } from '../math/algebra.js';
import type { Binding, Chord } from '../model/bindings.js';
import type { PointerInput } from '../model/events.js';
import { load, type Gesture } from '../model/step.js';
import type { Stepper } from '../view/Stepper.js';
import { pixelsBetween, slopOf, Taps } from './Taps.js';
import { pinchBinding } from './Wheel.js';

/** In milliseconds. Fingers never lift quite together, so one that lingers is ignored for this long. */
const LIFT_GRACE = 80;
/** In pixels. Closer fingers give no usable scale or angle. */
const NARROWEST_PINCH = 8;

interface Contact {
  readonly id: number;
  x: number;
  y: number;
  /** Whether it has moved since the last step. */
  moved: boolean;
}

/** Turns pointer events into drags, pinches, twists, steering, held buttons and taps. */
export class Pointers {
  /** The `hold` gesture of the buttons that are down. */
  holding: Gesture | undefined;

  readonly #stepper: Stepper;
  readonly #onHoldChange: () => void;
  readonly #taps: Taps;
  #contacts: Contact[] = [];
  /** Pointers that were down when their gesture was dropped. Their jitter must not undo what dropped it. */
  #dropped: Contact[] = [];
  #chord: Chord = { buttons: 0 };
  #drag: Gesture | undefined;
  #pinch: Gesture | undefined;
  #twist: Gesture | undefined;
  #bound = false;
  /** The midpoint, and the gap and angle in pixels of the first two fingers, as of the last step. */
  #x = 0;
  #y = 0;
  #gap = 0;
  #angle = 0;
  /** The time of finger moves that wait for their fellows, or NaN. */
  #pendingTime = NaN;
  /** Until when to ignore the fingers left after one lifted, or NaN. */
  #deafUntil = NaN;

  constructor(stepper: Stepper, onHoldChange: () => void) {
    this.#stepper = stepper;
    this.#onHoldChange = onHoldChange;
    this.#taps = new Taps(stepper);
  }

  get engaged(): boolean {
    return this.#bound;
  }

  /** Whether some fingers have moved, and wait for the others. */
  get waiting(): boolean {
    return !Number.isNaN(this.#pendingTime);
  }

  handle(event: PointerInput): boolean {
    if (event.device === 'lock') return this.#look(event);
    const contact = this.#contactOf(event.id);
    if (this.#dropped.length && this.#lingers(event)) return false;
    // A mouse that hovers, say, has no part in another pointer's gesture.
    if (!contact && !event.buttons && this.#contacts.length) return false;
    if (this.#contacts.length < 2) this.#point(event);

    const isTouch = event.device === 'touch';
    if (!event.buttons) return contact ? this.#lift(contact, event) : false;
    if (!contact || (!isTouch && event.buttons !== this.#chord.buttons)) return this.#press(event);

    // Fingers that moved together arrive as separate events, and must form one step.
    if (contact.moved || event.time !== this.#pendingTime) this.flush();
    contact.x = event.x;
    contact.y = event.y;
    contact.moved = true;
    this.#pendingTime = event.time;
    this.#taps.move(event);
    if (this.#allMoved()) this.flush();
    return this.#bound;
  }

  /** Steps by any finger moves that are waiting. */
  flush(): void {
    if (!this.waiting) return;
    const time = this.#pendingTime;
    this.#pendingTime = NaN;
    const { motion } = this.#stepper;
    const x = this.#x;
    const y = this.#y;
    const gap = this.#gap;
    const angle = this.#angle;
    this.#measure();
    if (time < this.#deafUntil) return;
    if (!Number.isNaN(this.#deafUntil)) return void this.#regroup(time);

    // Pan first: the shared anchor is then under the new midpoint for the other two.
    if (this.#drag) motion.drag(load(this.#follow(this.#drag), this.#x - x, this.#y - y, 0), time);
    if (Math.min(gap, this.#gap) < NARROWEST_PINCH) return;
    if (this.#pinch)
      motion.drag(load(this.#follow(this.#pinch), 0, this.#pinch.value * Math.log(gap / this.#gap), 0), time);
    if (this.#twist) motion.drag(load(this.#follow(this.#twist), wrapAngle(this.#angle - angle), 0, 0), time);
  }

  /** Forgets one pointer, with no throw or, without `id`, all that were dropped. */
  cancel(id: number | undefined, time: number): void {
    this.#dropped = this.#dropped.filter((contact) => id !== undefined && contact.id !== id);
    if (id === undefined || !this.#contactOf(id)) return;
    this.#taps.clear();
    this.#remove(id, time);
  }

  /** Drops every gesture. A pointer that is still down counts as pressed anew once it has clearly moved. */
  clear(): void {
    this.#dropped.push(...this.#contacts);
    this.#contacts = [];
    this.#chord = { buttons: 0 };
    this.#pendingTime = NaN;
    this.#taps.clear();
    this.#unbind();
  }

  #contactOf(id: number): Contact | undefined {
    const contacts = this.#contacts;
    for (let i = 0; i < contacts.length; i++) if (contacts[i]!.id === id) return contacts[i];
  }

  #lingers(event: PointerInput): boolean {
    const dropped = this.#dropped.find(({ id }) => id === event.id);
    if (dropped && event.buttons && pixelsBetween(dropped, event, this.#stepper) <= slopOf(event.device)) return true;
    this.#dropped = this.#dropped.filter((contact) => contact !== dropped);
    return false;
  }

  #allMoved(): boolean {
    const contacts = this.#contacts;
    for (let i = 0; i < contacts.length; i++) if (!contacts[i]!.moved) return false;
    return true;
  }

  #point({ x, y }: PointerInput): void {
    const { steering, motion } = this.#stepper;
    if (steering) {
      steering.x = x;
      steering.y = y;
    }
    motion.point?.();
    if (this.#contacts.length) return;
    this.#x = x;
    this.#y = y;
  }

  /** Under pointer lock, a mouse with no button down drags as the left button does. It is never thrown. */
  #look(event: PointerInput): boolean {
    const stepper = this.#stepper;
    const { dx = 0, dy = 0 } = event;
    const binding = stepper.find('drag', event.buttons ? event : { ...event, buttons: 1 });
    if (binding && (dx || dy)) stepper.step(load(stepper.aim(stepper.gestureOf(binding), 0, 0), dx, dy, 0));
    return !!binding;
  }

  #press(event: PointerInput): boolean {
    this.flush();
    const { id, x, y, device, buttons, time, shiftKey, ctrlKey, altKey, metaKey } = event;
    const wasBound = this.#bound;
    const joins = device === 'touch' && this.#chord.device === 'touch';
    if (this.#contacts.length) this.#taps.clear();
    else this.#taps.press(event);
    this.#contacts = [...(joins ? this.#contacts : []), { id, x, y, moved: false }];
    this.#chord = { device, buttons, shiftKey, ctrlKey, altKey, metaKey };
    this.#regroup(time);
    const bound = this.#bound;
    return this.#stepper.fire('press', this.#chord, x, y) || bound || wasBound;
  }

  #lift({ id }: Contact, event: PointerInput): boolean {
    this.flush();
    const wasBound = this.#bound;
    const chord = this.#chord;
    const drag = this.#drag;
    this.#remove(id, event.time);
    if (drag) this.#stepper.motion.release(drag, event.time);
    return this.#taps.release(event, chord) || wasBound;
  }

  #remove(id: number, time: number): void {
    const wasBound = this.#bound;
    this.#contacts = this.#contacts.filter((contact) => contact.id !== id);
    this.#pendingTime = NaN;
    this.#unbind();
    if (!this.#contacts.length) return void (this.#chord = { buttons: 0 });
    this.#bound = wasBound;
    this.#deafUntil = time + LIFT_GRACE;
  }

  #unbind(): void {
    this.#drag = this.#pinch = this.#twist = this.holding = undefined;
    this.#bound = false;
    this.#deafUntil = NaN;
    this.#steer(this.#stepper.find('steer', { buttons: 0 }));
    this.#onHoldChange();
  }

  /** Starts the gestures of the pointers that are down now, from where they are, so that nothing jumps. */
  #regroup(time: number): void {
    const stepper = this.#stepper;
    const chord = this.#chord;
    const count = this.#contacts.length;
    if (chord.device === 'touch') {
      chord.touches = count;
      chord.buttons = 1 << (count - 1);
    }
    this.#deafUntil = NaN;
    this.#measure();
    stepper.motion.press(time);

    const begin = (binding: Binding | undefined, shared?: Gesture): Gesture | undefined =>
      binding && stepper.begin(binding, this.#x, this.#y, shared);
    const [pinch, perLogScale] = count > 1 ? pinchBinding(stepper, chord) : [];
    const steer = stepper.find('steer', chord);
    this.#drag = begin(stepper.find('drag', chord));
    this.#pinch = begin(pinch, this.#drag);
    if (this.#pinch) this.#pinch.value = perLogScale!;
    this.#twist = begin(count > 1 ? stepper.find('twist', chord) : undefined, this.#pinch);
    this.holding = begin(stepper.find('hold', chord));
    if (steer) stepper.manipulator.view?.interrupt();
    this.#steer(steer);
    this.#bound = !!(this.#drag ?? this.#pinch ?? this.#twist ?? this.holding ?? steer);
    this.#onHoldChange();
  }

  #steer(binding: Binding | undefined): void {
    this.#stepper.steering = binding ? this.#follow(this.#stepper.gestureOf(binding)) : null;
  }

  #follow(gesture: Gesture): Gesture {
    gesture.x = this.#x;
    gesture.y = this.#y;
    return gesture;
  }

  #measure(): void {
    const contacts = this.#contacts;
    for (let i = 0; i < contacts.length; i++) contacts[i]!.moved = false;
    const first = contacts[0]!;
    const second = contacts.length > 1 ? contacts[1]! : first;
    this.#x = (first.x + second.x) / 2;
    this.#y = (first.y + second.y) / 2;
    this.#gap = 0;
    if (second === first) return;
    const { view } = this.#stepper.manipulator;
    const across = ((second.x - first.x) * (view?.width ?? 800)) / 2;
    const upward = ((second.y - first.y) * (view?.height ?? 600)) / 2;
    this.#gap = Math.hypot(across, upward);
    this.#angle = Math.atan2(upward, across);
  }
}
