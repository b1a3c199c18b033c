import { clamp } from '../math/algebra.js';
import { checkNonNegative } from '../model/checks.js';
import type { Gesture } from '../model/step.js';
import type { Motion, MotionState, MotionTarget } from './motion.js';
import { Stroke } from './Stroke.js';

/** Time constants, in seconds: what is unspent shrinks by a factor of e in that time. 0 turns each off. */
export interface SmoothMotionOptions {
  /** Of a throw. The default is 0.2. */
  throwTime?: number;
  /** Of wheel notches, keys and commands. The default is 0.06. */
  smoothTime?: number;
}

/** In half viewports per second. A slower release is a hand putting the model down. */
const SLOWEST_THROW = 0.25;
/** In lengths of its drag. A short flick of a pan must not carry off what the pointer took hold of. */
const LONGEST_THROW = 3;
/** In half viewports: about a tenth of a pixel. A tail this small is paid out whole, and ends. */
const SMALLEST_TAIL = 2e-4;
/** In half viewports. A wider step is cut into parts, as a limit cannot tell which way round a long turn went. */
const WIDEST_STEP = 0.25;
const MOST_PARTS = 64;
/** In seconds. Moving while turning does not commute, so it is done in steps no longer than this. */
const SUB_STEP = 1 / 240;
/** In seconds. Of a longer gap, such as a hidden tab's, held keys and vehicles see only this much. */
const LONGEST_GAP = 0.25;

/** Input that has not been spent yet. */
interface Tail {
  readonly gesture: Gesture;
  readonly timeConstant: number;
  dx: number;
  dy: number;
  /** What a held key adds per second. */
  inflow: number;
  /** Whether its last step moved nothing, as at a limit. */
  blocked: boolean;
}

class SmoothMotion implements MotionState {
  readonly #target: MotionTarget;
  readonly #throwTime: number;
  readonly #smoothTime: number;
  readonly #stroke = new Stroke();
  #tails: Tail[] = [];

  constructor(target: MotionTarget, throwTime: number, smoothTime: number) {
    this.#target = target;
    this.#throwTime = throwTime;
    this.#smoothTime = smoothTime;
  }

  get moving(): boolean {
    return this.#tails.length > 0 || this.#target.ticking;
  }

  press(time: number): void {
    this.#tails = this.#tails.filter(({ gesture }) => gesture.binding.on === 'hold');
    this.#stroke.begin(time);
  }

  drag(gesture: Gesture, dx: number, dy: number, time: number): void {
    if (gesture.binding.on === 'drag') this.#stroke.add(time, dx, dy);
    if (dx || dy) this.#step(gesture, dx, dy, 0);
  }

  release(gesture: Gesture, time: number): void {
    const [vx, vy] = this.#stroke.velocity(time);
    this.#stroke.clear();
    const speed = Math.hypot(vx, vy);
    if (!this.#throwTime || this.#reducedMotion || speed < SLOWEST_THROW) return;
    const longest = gesture.binding.about === 'pointer' ? LONGEST_THROW * this.#stroke.length : Infinity;
    const seconds = Math.min(this.#throwTime, longest / speed);
    gesture.thrown = true;
    const tail = this.#tailOf(gesture, this.#throwTime);
    tail.dx = vx * seconds;
    tail.dy = vy * seconds;
    // A release that arrives after a later frame has already been in flight for a while.
    const late = clamp((this.#target.viewport.time - time) / 1000, 0, LONGEST_GAP);
    if (late) this.#spend(tail, late);
  }

  nudge(gesture: Gesture, dx: number, dy: number): void {
    if (!this.#smoothTime || this.#reducedMotion) {
      this.#step(gesture, dx, dy, 0);
      return;
    }
    // A throw would carry off the point that the pointer has just chosen.
    if (gesture.binding.about === 'pointer') this.#tails = this.#tails.filter((tail) => !tail.gesture.thrown);
    const tail = this.#tailOf(gesture, this.#smoothTime);
    // Input that has piled up against a limit must not delay a turn back.
    if (tail.blocked && tail.dx * dx + tail.dy * dy < 0) tail.dx = tail.dy = 0;
    tail.dx += dx;
    tail.dy += dy;
  }

  advance(dt: number): void {
    if (dt && this.moving) this.#integrate(dt);
  }

  stop(): void {
    this.#tails = [];
    this.#stroke.clear();
  }

  get #reducedMotion(): boolean {
    return this.#target.viewport.reducedMotion;
  }

  #integrate(dt: number): void {
    const target = this.#target;
    if (!target.ticking && this.#tails.length === 1) return this.#spendAll(dt);

    const span = Math.min(dt, LONGEST_GAP);
    const count = Math.max(1, Math.ceil(span / SUB_STEP - 1e-6));
    const step = span / count;
    for (let i = 0; i < count; i++) {
      for (let k = 0; k < target.held.length; k++) this.#hold(target.held[k]!, step);
      this.#spendAll(step);
      if (target.ticking) target.tick(step);
    }
    if (dt > span && !target.held.length) this.#spendAll(dt - span);
  }

  #step(gesture: Gesture, dx: number, dy: number, dt: number): boolean {
    if (Math.abs(dx) <= WIDEST_STEP) return this.#target.step(gesture, dx, dy, dt);
    const { x, y } = gesture;
    const count = Math.min(Math.ceil(Math.abs(dx) / WIDEST_STEP), MOST_PARTS);
    const followsPointer = gesture.binding.on === 'drag' && !gesture.thrown;
    let moved = false;
    for (let toCome = count - 1; toCome >= 0; toCome--) {
      gesture.x = followsPointer ? x - (dx * toCome) / count : x;
      gesture.y = followsPointer ? y - (dy * toCome) / count : y;
      moved = this.#target.step(gesture, dx / count, dy / count, dt / count) || moved;
    }
    return moved;
  }

  #tailOf(gesture: Gesture, timeConstant: number): Tail {
    const tails = this.#tails;
    for (let i = 0; i < tails.length; i++) if (tails[i]!.gesture === gesture) return tails[i]!;
    const tail = { gesture, timeConstant, dx: 0, dy: 0, inflow: 0, blocked: false };
    tails.push(tail);
    return tail;
  }

  #hold(gesture: Gesture, dt: number): void {
    if (this.#smoothTime && !this.#reducedMotion) this.#tailOf(gesture, this.#smoothTime).inflow = gesture.value;
    else this.#target.step(gesture, gesture.value * dt, gesture.value * dt, dt);
  }

  #spendAll(dt: number): void {
    // An action may stop the motion, which replaces the list.
    const tails = this.#tails;
    for (let i = tails.length - 1; i >= 0 && tails === this.#tails; i--) {
      const tail = tails[i]!;
      const held = tail.inflow !== 0;
      this.#spend(tail, dt);
      if (!held && !tail.dx && !tail.dy) tails.splice(i, 1);
    }
  }

  /** Releases the exact integral over `dt`, so that the sum is the same however time is cut. */
  #spend(tail: Tail, dt: number): void {
    const { gesture, timeConstant, inflow, dx, dy } = tail;
    const kept = Math.exp(-dt / timeConstant);
    const gained = inflow * timeConstant * (1 - kept);
    tail.dx = dx * kept + gained;
    tail.dy = dy * kept + gained;
    tail.inflow = 0;
    if (!inflow && Math.abs(tail.dx) + Math.abs(tail.dy) < SMALLEST_TAIL) tail.dx = tail.dy = 0;
    tail.blocked = !this.#step(gesture, dx + inflow * dt - tail.dx, dy + inflow * dt - tail.dy, dt);
  }
}

/** The default motion. Drags act at once and are thrown on release; other input is eased in. Frame rate has no effect. */
export function smoothMotion({ throwTime = 0.2, smoothTime = 0.06 }: SmoothMotionOptions = {}): Motion {
  checkNonNegative(throwTime, 'throwTime');
  checkNonNegative(smoothTime, 'smoothTime');
  return { name: 'smooth', start: (target) => new SmoothMotion(target, throwTime, smoothTime) };
}
