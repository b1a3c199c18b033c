import { findBinding, type Binding, type Chord, type Modifiers, type Trigger } from '../model/bindings.js';
import { check, checkOneOf } from '../model/checks.js';
import type { CameraManipulator } from '../view/View.js';
import { liveBindings } from './liveBindings.js';
import { capitalised, inWords, nameAction } from './nameAction.js';

/** A kind of input. `mouse` takes in the pen and the trackpad. */
export type ControlKind = 'mouse' | 'touch' | 'keyboard' | 'gamepad' | '3d-mouse';

/** One row of help, such as `{ action: 'Pan', inputs: ['Right drag', 'Shift+Arrow keys'] }`. */
export interface ControlHelp {
  action: string;
  inputs: string[];
}

const KINDS: readonly ControlKind[] = ['mouse', 'touch', 'keyboard', 'gamepad', '3d-mouse'];
const BUTTONS = ['left', 'right', 'middle', 'back', 'forward'];
const FINGERS = ['one', 'two', 'three', 'four', 'five'];

/** What each trigger is called with a mouse, then with fingers. */
const GESTURES: Record<Trigger, [string, string]> = {
  drag: ['drag', 'drag'],
  steer: ['hold and point', 'hold and point'],
  wheel: ['wheel', ''],
  pinch: ['trackpad pinch', 'pinch'],
  twist: ['trackpad twist', 'twist'],
  tap: ['click', 'tap'],
  doubletap: ['double click', 'double tap'],
  press: ['press', 'touch'],
  release: ['release', 'lift'],
  hold: ['hold', 'hold'],
};

/** Keys are named as on a US keyboard. */
// prettier-ignore
const SYMBOLS: Record<string, string> = {
  Equal: '+', NumpadAdd: '+', Minus: '−', NumpadSubtract: '−', BracketLeft: '[', BracketRight: ']', Comma: ',',
  Period: '.', Slash: '/', Backslash: '\\', Semicolon: ';', Quote: "'", Backquote: '`', NumpadDecimal: 'Numpad .',
  Home: 'Home key', End: 'End key',
};

/** Inputs that read better as one. */
const GROUPS: [string, string[]][] = [
  ['right or middle drag', ['right drag', 'middle drag']],
  ['Arrow keys', ['Arrow left', 'Arrow right', 'Arrow up', 'Arrow down']],
  ['Left/right arrows', ['Arrow left', 'Arrow right']],
  ['Up/down arrows', ['Arrow up', 'Arrow down']],
  ['Page up/down', ['Page up', 'Page down']],
  ['+/−', ['+', '−']],
  ['WASD', ['W', 'A', 'S', 'D']],
  ['Numpad arrows', ['Numpad 4', 'Numpad 6', 'Numpad 8', 'Numpad 2']],
  ['Left stick', ['Left stick X', 'Left stick Y']],
  ['Right stick', ['Right stick X', 'Right stick Y']],
  ['Triggers', ['Left trigger', 'Right trigger']],
  ['Bumpers', ['Left bumper', 'Right bumper']],
];

function prefixOf({ ctrl, alt, shift, meta }: Modifiers = {}): string {
  return [ctrl && 'Ctrl+', alt && 'Alt+', shift && 'Shift+', meta && 'Meta+'].filter(Boolean).join('');
}

function keyName(code: string): string {
  if (/^(Left|Right)Stick$/.test(code)) return `${inWords(code)} press`;
  if (code.startsWith('Gamepad')) return `${code.slice('Gamepad'.length)} button`;
  return SYMBOLS[code] ?? inWords(code.replace(/^(Key|Digit)/, '')).replace(/ [xyz]$/, (axis) => axis.toUpperCase());
}

function kindOfCode(code: string): ControlKind {
  if (/^(Translate|Rotate)[XYZ]$/.test(code)) return '3d-mouse';
  return /^Gamepad|Stick|Trigger|Bumper/.test(code) ? 'gamepad' : 'keyboard';
}

/** The plainest input of a kind that a binding could match, and its name. */
function exampleInput(binding: Binding, kind: ControlKind): [Chord, string] | undefined {
  const { on, code, device, buttons, touches, modifiers = {} } = binding;
  const held = { shiftKey: modifiers.shift, ctrlKey: modifiers.ctrl, altKey: modifiers.alt, metaKey: modifiers.meta };
  const [withMouse, withFingers] = GESTURES[on];
  const needsTwo = on === 'pinch' || on === 'twist';
  const isTap = on === 'tap' || on === 'doubletap';
  if (code) return kind === kindOfCode(code) ? [{ ...held, code }, keyName(code)] : undefined;

  if (kind === 'touch' && withFingers && !prefixOf(modifiers)) {
    const count = touches ?? (buttons === undefined ? (needsTwo ? 2 : 1) : Math.log2(buttons) + 1);
    // Three fingers count as the middle button, but few would try them unless a binding asks for them.
    if (!FINGERS[count - 1] || count > (isTap ? 1 : (touches ?? 2))) return;
    const plain = needsTwo || isTap;
    const name = plain ? withFingers : `${FINGERS[count - 1]}-finger ${withFingers}`;
    return [{ device: 'touch', touches: count, buttons: 1 << (count - 1) }, name];
  }
  if (kind !== 'mouse' || device === 'touch') return;
  if (needsTwo) return [{ device: 'trackpad' }, withMouse];
  const chord = { ...held, device: device ?? 'mouse', buttons };
  if (on === 'wheel') return [chord, device === 'trackpad' ? 'two-finger scroll' : withMouse];
  if (device === 'lock' || buttons === 0 || (on === 'steer' && buttons === undefined))
    return [chord, 'move the pointer'];
  const which = isTap && buttons === 1 ? [] : BUTTONS.filter((_, i) => (buttons ?? 0) & (1 << i));
  return [chord, [device === 'pen' && device, which.join('+'), withMouse].filter(Boolean).join(' ')];
}

function merged(names: string[]): string[] {
  for (const [group, parts] of GROUPS) {
    if (parts.every((part) => names.includes(part))) names = names.map((name) => (parts.includes(name) ? group : name));
  }
  const digits = names.filter((name) => /^\d$/.test(name));
  if (digits.length > 2 && '123456789'.includes(digits.join(''))) {
    names = names.map((name) => (digits.includes(name) ? `${digits[0]}–${digits.at(-1)}` : name));
  }
  return [...new Set(names)];
}

/**
 * Help in plain words, from the bindings that a manipulator has now: a row for each thing that they do. Bindings
 * that earlier ones hide are left out. By default it covers the mouse, touch and the keyboard.
 */
export function describeControls(
  manipulator: CameraManipulator,
  kinds: readonly ControlKind[] = ['mouse', 'touch', 'keyboard'],
): ControlHelp[] {
  check(typeof manipulator?.handle === 'function', 'manipulator', 'a CameraManipulator');
  for (const kind of kinds) checkOneOf(kind, KINDS, 'kinds');
  const bindings = liveBindings(manipulator) ?? [];
  const nameOf = (binding: Binding): string => nameAction(binding, bindings, manipulator.turnsAbout);

  const inputsOf = (action: string, kind: ControlKind): string[] => {
    const byPrefix = new Map<string, string[]>([['', []]]);
    for (const binding of bindings) {
      const [chord, name] = (nameOf(binding) === action && exampleInput(binding, kind)) || [];
      if (!chord || findBinding(bindings, binding.on, chord) !== binding) continue;
      const prefix = prefixOf(binding.modifiers);
      byPrefix.set(prefix, [...(byPrefix.get(prefix) ?? []), name!]);
    }
    return [...byPrefix].flatMap(([prefix, names]) => merged(names).map((name) => capitalised(prefix + name)));
  };
  // Tables put their special cases first; help should not.
  const plainFirst = [...bindings.filter(({ modifiers }) => !prefixOf(modifiers)), ...bindings];
  return [...new Set(plainFirst.map(nameOf))]
    .map((action) => ({ action, inputs: kinds.flatMap((kind) => inputsOf(action, kind)) }))
    .filter(({ inputs }) => inputs.length);
}
