import { check, checkNonNegative, checkNumbers, checkOneOf } from './checks.js';
import type { Device, ModifierState } from './events.js';

const TRIGGERS = ['drag', 'steer', 'wheel', 'pinch', 'twist', 'tap', 'doubletap', 'press', 'release', 'hold'] as const;

/**
 * What sets a binding off, and the (dx, dy) that its action gets, before the gain:
 *
 * - `drag`: the pointer's movement.
 * - `steer`: the pointer's position, per second.
 * - `wheel`: notches.
 * - `pinch`: (0, -ln scale), so spreading the fingers is negative, like a wheel rolled forward.
 * - `twist`: (radians anticlockwise, 0).
 * - `hold`: (1, 1) per second while a key or button is down, or an axis's value.
 * - `press`, `release`, `tap`, `doubletap`: (1, 1), smoothed if the binding has a gain, else at once.
 */
export type Trigger =
  'drag' | 'steer' | 'wheel' | 'pinch' | 'twist' | 'tap' | 'doubletap' | 'press' | 'release' | 'hold';

/** Modifier keys that must be down (true) or up (false). For keys, Ctrl, Alt and Meta must be up unless named. */
export interface Modifiers {
  shift?: boolean;
  ctrl?: boolean;
  alt?: boolean;
  meta?: boolean;
}

/** One row of a table that maps input to actions. Fields that are left out match anything; the first match wins. */
export interface Binding<A extends string = string> {
  /** The trigger. */
  readonly on: Trigger;
  /** The name of one of the manipulator's actions, or `home`. */
  readonly action: A | 'home';
  /** The kind of pointer or wheel. */
  readonly device?: Device;
  /** The exact chord: 1 left, 2 right, 4 middle. One, two and three fingers count as those, in that order. */
  readonly buttons?: number;
  /** The exact number of fingers. */
  readonly touches?: number;
  /** A physical key, as `KeyboardEvent.code`, or the name of an axis. */
  readonly code?: string;
  /** Which modifier keys must be down, and which up. */
  readonly modifiers?: Readonly<Modifiers>;
  /** Multiplies (dx, dy). */
  readonly gain?: readonly [number, number];
  /** What stays still: the manipulator's pivot (the default), or the surface point under the pointer. */
  readonly about?: 'center' | 'pointer';
}

/** The state of the input that a binding is matched against. */
export interface Chord extends ModifierState {
  device?: Device;
  buttons?: number;
  touches?: number;
  code?: string;
}

const agrees = (wanted: boolean | undefined, down: boolean | undefined): boolean =>
  wanted === undefined || wanted === !!down;

function matches({ device, buttons, touches, code, modifiers }: Binding, chord: Chord): boolean {
  // Unless a binding asks for them, keys with these modifiers are the browser's and the app's shortcuts.
  const byDefault = code ? false : undefined;
  return (
    code === chord.code &&
    (device === undefined || device === chord.device) &&
    (buttons === undefined || buttons === chord.buttons) &&
    (touches === undefined || touches === chord.touches) &&
    agrees(modifiers?.shift, chord.shiftKey) &&
    agrees(modifiers?.ctrl ?? byDefault, chord.ctrlKey) &&
    agrees(modifiers?.alt ?? byDefault, chord.altKey) &&
    agrees(modifiers?.meta ?? byDefault, chord.metaKey)
  );
}

export function findBinding(bindings: readonly Binding[], on: Trigger, chord: Chord): Binding | undefined {
  for (let i = 0; i < bindings.length; i++) {
    const binding = bindings[i]!;
    if (binding.on === on && matches(binding, chord)) return binding;
  }
}

export function checkBindings(bindings: readonly Binding[], actions: readonly string[]): void {
  check(Array.isArray(bindings), 'bindings', 'an array');
  bindings.forEach((binding: Binding, i) => {
    checkOneOf(binding?.on, TRIGGERS, `bindings[${i}].on`);
    checkOneOf(binding.action, [...actions, 'home'], `bindings[${i}].action`);
    if (binding.about) checkOneOf(binding.about, ['center', 'pointer'], `bindings[${i}].about`);
    if (binding.device)
      checkOneOf(binding.device, ['mouse', 'touch', 'pen', 'lock', 'trackpad'], `bindings[${i}].device`);
    checkNonNegative(binding.buttons ?? 0, `bindings[${i}].buttons`);
    checkNonNegative(binding.touches ?? 0, `bindings[${i}].touches`);
    for (const key of Object.keys(binding.modifiers ?? {})) {
      checkOneOf(key, ['shift', 'ctrl', 'alt', 'meta'], `bindings[${i}].modifiers' keys`);
    }
    if (binding.gain) checkNumbers(binding.gain, 2, `bindings[${i}].gain`);
  });
}

/** `hold` bindings for keys or axes, from a table of each code's gain. */
export function holdBindings<A extends string>(
  action: A,
  gains: Readonly<Record<string, readonly [number, number]>>,
  modifiers?: Modifiers,
): Binding<A>[] {
  return Object.entries(gains).map(([code, gain]) => ({
    on: 'hold',
    code,
    action,
    gain,
    ...(modifiers && { modifiers }),
  }));
}

/** The gains of the four arrow keys, for `holdBindings`: right and up are positive. */
export function arrows(x: number, y: number): Record<string, [number, number]> {
  return { ArrowLeft: [-x, 0], ArrowRight: [x, 0], ArrowUp: [0, y], ArrowDown: [0, -y] };
}
