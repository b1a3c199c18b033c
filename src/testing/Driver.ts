import { check, checkNonNegative, checkNumbers, checkPositive } from '../model/checks.js';
import type { Device, ModifierState, PointerInput, ViewEvent } from '../model/events.js';
import { View, type CameraManipulator, type ViewOptions } from '../view/View.js';

/** A place in the viewport, in CSS pixels from its top left. */
export type Pixel = readonly [x: number, y: number];

/** An event that the driver has yet to stamp with its time. */
export type UnstampedEvent = ViewEvent extends infer E ? (E extends ViewEvent ? Omit<E, 'time'> : never) : never;

/** How a driver starts. The options of a View apply when it is given a manipulator, and so makes its own View. */
export interface DriverOptions extends ViewOptions {
  /** In CSS pixels. By default the View's own size, which starts at 800 by 600. */
  width?: number;
  height?: number;
  /** Frames per second: 60 by default. */
  frameRate?: number;
}

/** Which pointer it is, and what is held with it. */
export interface PointerOptions extends ModifierState {
  /** 1 left (the default), 2 right, 4 middle. */
  buttons?: number;
  /** A mouse by default. */
  device?: Device;
  /** 1 by default. */
  id?: number;
}

/** How a drag is made. */
export interface DragOptions extends PointerOptions {
  /** In seconds: 0.25 by default. */
  duration?: number;
  /** How many moves carry it: 10 by default. */
  events?: number;
  /** Whether it lets go while still moving. By default it stands still for 0.2 s first. */
  thrown?: boolean;
}

/** In seconds. A hand that has stood still for this long throws nothing. */
const PAUSE = 0.2;
/** In milliseconds. Times this close are one moment, reached by different sums. */
const ROUNDING = 1e-6;
const MODIFIERS = ['shiftKey', 'ctrlKey', 'altKey', 'metaKey'] as const;

/**
 * Plays a user's part, on a virtual clock. Calls that take time draw the frames that fall in it, and one at the end,
 * so `view.pose` is then up to date. The others send one event, draw nothing, and say whether it was used.
 */
export class Driver {
  /** The View that is driven. */
  readonly view: View;
  readonly #pointers = new Map<number, { at: Pixel; options: PointerOptions }>();
  #frameRate = 60;
  #time: number;
  #lastFrame = 0;

  /** Takes a View, or makes one for a manipulator and sends it home. Then it draws the first frame. */
  constructor(subject: View | CameraManipulator, options: DriverOptions = {}) {
    const view = subject instanceof View ? subject : new View(options);
    this.view = view;
    this.frameRate = options.frameRate ?? 60;
    this.#time = view.time;
    this.resize(options.width ?? view.width, options.height ?? view.height);
    if (!(subject instanceof View)) view.setCameraManipulator(subject);
    this.frame();
  }

  /** The virtual clock, in milliseconds. */
  get time(): number {
    return this.#time;
  }

  /** Frames per second. */
  get frameRate(): number {
    return this.#frameRate;
  }
  set frameRate(frameRate: number) {
    this.#frameRate = checkPositive(frameRate, 'frameRate');
  }

  /** The middle of the viewport. */
  get middle(): Pixel {
    return [this.view.width / 2, this.view.height / 2];
  }

  /** Sends any event, at the present time. */
  push(event: UnstampedEvent): boolean {
    return this.view.push({ ...event, time: this.#time });
  }

  /** Draws a frame, with no time passing. */
  frame(): void {
    this.#lastFrame = this.#time;
    this.view.frame(this.#time);
  }

  /** Lets some seconds pass. */
  advance(seconds: number): void {
    this.#pass(checkNonNegative(seconds, 'seconds'));
    this.frame();
  }

  /** Draws frames until the View is at rest. False if it is still busy after `limit` seconds. */
  rest(limit = 30): boolean {
    const end = this.#time + 1000 * checkNonNegative(limit, 'limit');
    do {
      this.#time += 1000 / this.#frameRate;
      this.frame();
    } while (this.view.busy && this.#time < end);
    return !this.view.busy;
  }

  /** Changes the size of the viewport. */
  resize(width: number, height: number): void {
    this.push({ type: 'resize', width: checkPositive(width, 'width'), height: checkPositive(height, 'height') });
  }

  /** Presses a button, or puts a finger down. */
  down(at: Pixel, options: PointerOptions = {}): boolean {
    return this.move(at, { ...options, buttons: options.buttons ?? 1 });
  }

  /** Moves a pointer, which keeps whatever it went down with unless told otherwise. One that is not down hovers. */
  move(at: Pixel, changes: PointerOptions = {}): boolean {
    const { x, y } = this.#position(at);
    const { id = 1 } = changes;
    const options = { ...this.#pointers.get(id)?.options, ...changes };
    const { device = 'mouse', buttons = 0 } = options;
    this.#pointers.set(id, { at: [at[0], at[1]], options: buttons ? options : {} });
    const event: PointerInput = { type: 'pointer', time: this.#time, id, device, buttons, x, y };
    for (const name of MODIFIERS) if (options[name]) event[name] = true;
    return this.view.push(event);
  }

  /** Lets a pointer go, where it is. */
  up(id = 1): boolean {
    return this.move(this.#pointers.get(id)?.at ?? this.middle, { id, buttons: 0 });
  }

  /** Clicks or taps, which takes 0.05 s. Call it twice for a double click. */
  tap(at: Pixel, options: PointerOptions = {}): void {
    this.down(at, options);
    this.#pass(0.05);
    this.up(options.id);
    this.frame();
  }

  /** Drags in a straight line, at an even speed. */
  drag(from: Pixel, to: Pixel, options: DragOptions = {}): void {
    this.#stroke([from], [to], options);
  }

  /** Drags several fingers at once, each from its place in `from` to its place in `to`: a pan, a pinch or a twist. */
  fingers(from: readonly Pixel[], to: readonly Pixel[], options: DragOptions = {}): void {
    check(from.length === to.length, 'to', 'as long as from');
    this.#stroke(from, to, { ...options, device: 'touch' });
  }

  /** Turns the wheel, with the DOM's sign: below 0 is forward, which zooms in. */
  wheel(notches: number, at: Pixel = this.middle, options: ModifierState & { device?: Device } = {}): boolean {
    return this.push({ ...options, type: 'wheel', ...this.#position(at), dx: 0, dy: notches });
  }

  /** Presses a key, named as in `KeyboardEvent.code`. */
  keyDown(code: string, modifiers: ModifierState = {}): boolean {
    return this.push({ ...modifiers, type: 'key', code, down: true });
  }

  /** Lets a key go. */
  keyUp(code: string, modifiers: ModifierState = {}): boolean {
    return this.push({ ...modifiers, type: 'key', code, down: false });
  }

  /** Presses a key, holds it for some seconds, and lets it go. */
  key(code: string, seconds = 0, modifiers: ModifierState = {}): void {
    checkNonNegative(seconds, 'seconds');
    this.keyDown(code, modifiers);
    this.#pass(seconds);
    this.keyUp(code, modifiers);
    this.frame();
  }

  #stroke(from: readonly Pixel[], to: readonly Pixel[], drag: DragOptions): void {
    const { duration = 0.25, events = 10, thrown = false, id = 1, ...options } = drag;
    checkNonNegative(duration, 'duration');
    check(Number.isInteger(events) && events > 0, 'events', 'a whole number above 0');
    for (const at of [...from, ...to]) this.#position(at);

    from.forEach((at, i) => this.down(at, { ...options, id: id + i }));
    for (let event = 1; event <= events; event++) {
      this.#pass(duration / events);
      const share = event / events;
      from.forEach(([x, y], i) => {
        const [endX, endY] = to[i]!;
        this.move([x + (endX - x) * share, y + (endY - y) * share], { id: id + i });
      });
    }
    if (!thrown) this.#pass(PAUSE);
    from.forEach((_, i) => this.up(id + i));
    this.frame();
  }

  /** Draws the frames that are due before the end. One that is due at the end comes after that moment's events. */
  #pass(seconds: number): void {
    const end = this.#time + 1000 * seconds;
    const interval = 1000 / this.#frameRate;
    while (this.#lastFrame + interval < end - ROUNDING) {
      this.#time = Math.max(this.#time, this.#lastFrame + interval);
      this.frame();
    }
    this.#time = end;
  }

  #position(at: Pixel): { x: number; y: number } {
    checkNumbers(at, 2, 'position');
    return { x: (2 * at[0]) / this.view.width - 1, y: 1 - (2 * at[1]) / this.view.height };
  }
}
