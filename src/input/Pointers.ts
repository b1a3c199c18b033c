import { wrapAngle } from '../math/algebra.js';
import type { Binding, Chord } from '../model/bindings.js';
import type { PointerInput } from '../model/events.js';
import type { Gesture } from '../model/step.js';
import type { GestureSink } from './sink.js';
import { pixelsBetween, slopOf, Taps } from './Taps.js';
import { pinchBinding } from './wheel.js';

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
  held: Gesture | undefined;

  readonly #sink: GestureSink;
  readonly #taps: Taps;
  #contacts: Contact[] = [];
  /** Pointers that were down when a move from code dropped their gesture. Their jitter must not interrupt that move. */
  #dropped: Contact[] = [];
  #chord: Chord = { buttons: 0 };
  #drag: Gesture | undefined;
  #pinch: Gesture | undefined;
  #twist: Gesture | undefined;
  /** What the pinch's binding gets for a change of scale by a factor of e. */
  #pinchRate = 1;
  #engaged = false;
  /** The midpoint, and the gap and angle in pixels of the first two fingers, as of the last step. */
  #x = 0;
  #y = 0;
  #gap = 0;
  #angle = 0;
  /** The time of finger moves that wait for the other fingers' moves, or NaN. */
  #pendingTime = NaN;
  /** Until when to ignore the fingers left after one lifted, or NaN. */
  #ignoreUntil = NaN;

  constructor(sink: GestureSink) {
    this.#sink = sink;
    this.#taps = new Taps(sink);
  }

  get engaged(): boolean {
    return this.#engaged;
  }

  handle(event: PointerInput): boolean {
    if (event.device === 'lock') return this.#dragUnderLock(event);
    const contact = this.#contactOf(event.id);
    if (this.#dropped.length && this.#staysDropped(event)) return false;
    // A mouse that hovers, say, has no part in another pointer's gesture.
    if (!contact && !event.buttons && this.#contacts.length) return false;
    if (this.#contacts.length < 2) this.#trackPointer(event);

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
    return this.#engaged;
  }

  /** Steps by any finger moves that are waiting. */
  flush(): void {
    if (Number.isNaN(this.#pendingTime)) return;
    const time = this.#pendingTime;
    this.#pendingTime = NaN;
    const { motion } = this.#sink;
    const x = this.#x;
    const y = this.#y;
    const gap = this.#gap;
    const angle = this.#angle;
    this.#locateFingers();
    if (time < this.#ignoreUntil) return;
    if (!Number.isNaN(this.#ignoreUntil)) return this.#beginGestures(time);

    // Pan first: the shared anchor is then under the new midpoint for the other two.
    if (this.#drag) motion.drag(this.#atPointer(this.#drag), this.#x - x, this.#y - y, time);
    if (Math.min(gap, this.#gap) < NARROWEST_PINCH) return;
    if (this.#pinch) motion.drag(this.#atPointer(this.#pinch), 0, this.#pinchRate * Math.log(gap / this.#gap), time);
    if (this.#twist) motion.drag(this.#atPointer(this.#twist), wrapAngle(this.#angle - angle), 0, time);
  }

  /** Ends one pointer's gesture with no throw. Without `id`, it forgets the pointers that `clear` has dropped. */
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
    this.#endGestures();
  }

  #contactOf(id: number): Contact | undefined {
    const contacts = this.#contacts;
    for (let i = 0; i < contacts.length; i++) if (contacts[i]!.id === id) return contacts[i];
  }

  /** Whether a dropped pointer is still down, and has not clearly moved. */
  #staysDropped(event: PointerInput): boolean {
    const dropped = this.#dropped.find(({ id }) => id === event.id);
    if (dropped && event.buttons && pixelsBetween(dropped, event, this.#sink.viewport) <= slopOf(event.device))
      return true;
    this.#dropped = this.#dropped.filter((contact) => contact !== dropped);
    return false;
  }

  #allMoved(): boolean {
    const contacts = this.#contacts;
    for (let i = 0; i < contacts.length; i++) if (!contacts[i]!.moved) return false;
    return true;
  }

  #trackPointer({ x, y }: PointerInput): void {
    const { steering, motion } = this.#sink;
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
  #dragUnderLock(event: PointerInput): boolean {
    const sink = this.#sink;
    const { dx = 0, dy = 0 } = event;
    const binding = sink.find('drag', event.buttons ? event : { ...event, buttons: 1 });
    if (binding && (dx || dy)) sink.step(sink.aim(binding, 0, 0), dx, dy, 0);
    return !!binding;
  }

  #press(event: PointerInput): boolean {
    this.flush();
    const { id, x, y, device, buttons, time, shiftKey, ctrlKey, altKey, metaKey } = event;
    const wasEngaged = this.#engaged;
    const joins = device === 'touch' && this.#chord.device === 'touch';
    if (this.#contacts.length) this.#taps.clear();
    else this.#taps.press(event);
    this.#contacts = [...(joins ? this.#contacts : []), { id, x, y, moved: false }];
    this.#chord = { device, buttons, shiftKey, ctrlKey, altKey, metaKey };
    this.#beginGestures(time);
    const engaged = this.#engaged;
    return this.#sink.fire('press', this.#chord, x, y) || engaged || wasEngaged;
  }

  #lift({ id }: Contact, event: PointerInput): boolean {
    this.flush();
    const wasEngaged = this.#engaged;
    const chord = this.#chord;
    const drag = this.#drag;
    this.#drag = undefined;
    this.#remove(id, event.time);
    if (drag) {
      this.#sink.motion.release(drag, event.time);
      this.#sink.end(drag, true);
    }
    return this.#taps.release(event, chord) || wasEngaged;
  }

  #remove(id: number, time: number): void {
    const wasEngaged = this.#engaged;
    this.#contacts = this.#contacts.filter((contact) => contact.id !== id);
    this.#pendingTime = NaN;
    this.#endGestures();
    if (this.#contacts.length) {
      this.#engaged = wasEngaged;
      this.#ignoreUntil = time + LIFT_GRACE;
    } else {
      this.#chord = { buttons: 0 };
    }
  }

  #endGestures(): void {
    if (this.#drag) this.#sink.end(this.#drag, false);
    this.#drag = this.#pinch = this.#twist = this.held = undefined;
    this.#engaged = false;
    this.#ignoreUntil = NaN;
    this.#steer(this.#sink.find('steer', { buttons: 0 }));
    this.#sink.heldChanged();
  }

  /** Starts the gestures of the pointers that are down now, from where they are, so that nothing jumps. */
  #beginGestures(time: number): void {
    const sink = this.#sink;
    const chord = this.#chord;
    const count = this.#contacts.length;
    if (chord.device === 'touch') {
      chord.touches = count;
      chord.buttons = 1 << (count - 1);
    }
    this.#ignoreUntil = NaN;
    this.#locateFingers();
    sink.motion.press(time);

    const begin = (binding: Binding | undefined, shared?: Gesture): Gesture | undefined =>
      binding && sink.begin(binding, this.#x, this.#y, shared);
    const [pinch, perLogScale = 1] = count > 1 ? pinchBinding(sink, chord) : [];
    const steer = sink.find('steer', chord);
    if (this.#drag) sink.end(this.#drag, false);
    this.#drag = begin(sink.find('drag', chord));
    this.#pinch = begin(pinch, this.#drag);
    this.#pinchRate = perLogScale;
    this.#twist = begin(count > 1 ? sink.find('twist', chord) : undefined, this.#pinch);
    this.held = begin(sink.find('hold', chord));
    if (steer) sink.interrupt();
    this.#steer(steer);
    this.#engaged = !!(this.#drag ?? this.#pinch ?? this.#twist ?? this.held ?? steer);
    this.#sink.heldChanged();
  }

  #steer(binding: Binding | undefined): void {
    this.#sink.steering = binding ? this.#atPointer(this.#sink.gestureOf(binding)) : null;
  }

  #atPointer(gesture: Gesture): Gesture {
    gesture.x = this.#x;
    gesture.y = this.#y;
    return gesture;
  }

  #locateFingers(): void {
    const contacts = this.#contacts;
    for (let i = 0; i < contacts.length; i++) contacts[i]!.moved = false;
    const first = contacts[0]!;
    const second = contacts.length > 1 ? contacts[1]! : first;
    this.#x = (first.x + second.x) / 2;
    this.#y = (first.y + second.y) / 2;
    this.#gap = 0;
    if (second === first) return;
    const { width, height } = this.#sink.viewport;
    const across = ((second.x - first.x) * width) / 2;
    const upward = ((second.y - first.y) * height) / 2;
    this.#gap = Math.hypot(across, upward);
    this.#angle = Math.atan2(upward, across);
  }
}
