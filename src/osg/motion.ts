import type { Motion, MotionTarget } from '../input/motion.js';
import type { Gesture } from '../model/step.js';

/** The options of `osgMotion`. */
export interface OsgMotionOptions {
  /** Whether a flick goes on as a throw, as it does by default. */
  allowThrow?: boolean;
  /** Spherical's rules: a step of over half a viewport is dropped, and the wheel ends a throw. */
  spherical?: boolean;
}

/** In milliseconds: a release later than this after the last move is no flick. */
const FLICK_TIME = 20;
/** In half viewports per second. */
const FLICK_SPEED = 0.1;

function stepHeld(target: MotionTarget, dt: number): void {
  for (const gesture of target.held) target.step(gesture, gesture.value * dt, gesture.value * dt, dt);
}

/** OpenSceneGraph's pointer handling: everything acts at once, and a throw repeats the last step on every frame for ever. */
export function osgMotion({ allowThrow = true, spherical = false }: OsgMotionOptions = {}): Motion {
  const start: Motion['start'] = (target) => {
    /** The last step of the drag: its size, its length in milliseconds (NaN if there is none) and when it ended. */
    const last = { dx: 0, dy: 0, span: NaN, time: 0 };
    const frame = { time: 0, span: 0 };
    let thrown: Gesture | null = null;

    const now = (): number => target.viewport.time;
    const isUsable = (dx: number, dy: number): boolean =>
      (dx !== 0 || dy !== 0) && !(spherical && Math.hypot(dx, dy) > 0.5);
    const throwScale = (span: number): number => (span > 0 ? frame.span / span : 0);
    const stop = (): void => {
      thrown = null;
      last.span = NaN;
    };

    return {
      get moving() {
        return thrown !== null || target.ticking;
      },
      stop,
      press(time) {
        stop();
        last.time = time;
      },
      drag(gesture, dx, dy, time) {
        if (isUsable(dx, dy)) target.step(gesture, dx, dy, 0);
        if (gesture.binding.on !== 'drag') return;
        last.dx = dx;
        last.dy = dy;
        last.span = Math.max(0, time - last.time);
        last.time = time;
      },
      release(gesture, time) {
        const { dx, dy, span } = last;
        const isFlick = time - last.time <= FLICK_TIME && Math.hypot(dx, dy) > (FLICK_SPEED * span) / 1000;
        if (!isFlick || !isUsable(dx, dy)) return;
        target.step(gesture, dx, dy, 0);
        if (allowThrow && !target.viewport.reducedMotion) thrown = gesture;
      },
      nudge(gesture, dx, dy) {
        if (gesture.binding.on !== 'wheel') {
          target.step(gesture, dx, dy, 0);
          return;
        }
        const scale = spherical && thrown ? throwScale(now() - last.time) : 1;
        if (spherical) thrown = null;
        target.step(gesture, Math.sign(dx) * scale, Math.sign(dy) * scale, 0);
      },
      advance(dt, isFrame) {
        stepHeld(target, dt);
        if (!isFrame) return;
        frame.span = now() - frame.time;
        frame.time = now();
        const scale = throwScale(last.span);
        if (thrown && scale > 0) target.step(thrown, last.dx * scale, last.dy * scale, frame.span / 1000);
      },
    };
  };
  return { name: 'osg', start };
}

/**
 * OpenSceneGraph's vehicles: one step per frame, of the time since the last. With `joystick`, each pointer event makes
 * a step too, and the first after a reset only starts the clock.
 */
export function vehicleMotion(joystick: boolean): Motion {
  const start: Motion['start'] = (target) => {
    let elapsed = 0;
    let started = false;
    const tick = (): void => {
      const dt = started ? elapsed : 0;
      const skipped = joystick && !started;
      elapsed = 0;
      started = true;
      if (skipped) return;
      stepHeld(target, dt);
      target.tick(dt);
    };
    const ignore = (): void => {};
    return {
      get moving() {
        return target.ticking;
      },
      press: ignore,
      release: ignore,
      drag: (gesture, dx, dy) => target.step(gesture, dx, dy, 0),
      nudge(gesture, dx, dy) {
        if (gesture.binding.on !== 'hold') target.step(gesture, dx, dy, 0);
      },
      point: joystick ? tick : ignore,
      advance(dt, isFrame) {
        elapsed += dt;
        if (isFrame) tick();
      },
      stop() {
        if (joystick) started = false;
      },
    };
  };
  return { name: 'osgVehicle', start };
}
