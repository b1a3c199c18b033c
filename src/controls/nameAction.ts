import type { Binding } from '../model/bindings.js';

/** What an action does with a dx below and above 0, then with a dy below and above 0. */
type Ways = readonly [left: string, right: string, down: string, up: string];

/** The stock actions whose names alone say too little. */
const PHRASES: Record<string, string> = {
  focus: 'Center on a point',
  slide: 'Pan along the ground',
  north: 'Put north up',
  go: 'Walk to a point',
  pace: 'Change the speed',
  look: 'Look about',
  drift: 'Move sideways, up or down',
  straighten: 'Look straight ahead',
  seek: 'Go along the path',
  pause: 'Pause or play',
  next: 'Next camera',
  previous: 'Previous camera',
};

const LOOKING: Ways = ['Look left', 'Look right', 'Look down', 'Look up'];

/** The stock actions of a moving eye, whose keys each go one way. */
const WAYS: Record<string, Ways> = {
  turn: LOOKING,
  look: LOOKING,
  move: ['Move left', 'Move right', 'Move back', 'Move forward'],
  drift: ['Move left', 'Move right', 'Move down', 'Move up'],
  rise: ['', '', 'Move down', 'Move up'],
  zoom: ['', '', 'Move forward', 'Move back'],
  steer: ['Steer left', 'Steer right', 'Nose down', 'Nose up'],
  throttle: ['', '', 'Slow down or reverse', 'Speed up'],
  pace: ['', '', 'Slower', 'Faster'],
  seek: ['Rewind', 'Fast forward', '', ''],
};

/** The axes that run both ways. */
const TWO_WAY = /Stick[XY]$|^(Translate|Rotate)[XYZ]$/;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A name in camel case, as words. */
export const inWords = (name: string): string => capitalised(name.replace(/(?<=[a-z])[A-Z\d]/g, ' $&').toLowerCase());

/** Whether a binding does what its key does alone, only more quickly. */
function hurries({ code, action, gain = [1, 1] }: Binding, bindings: readonly Binding[]): boolean {
  const plain = code && bindings.find((other) => other.code === code && !other.modifiers);
  return !!plain && plain.action === action && Math.hypot(...gain) > Math.hypot(...(plain.gain ?? [1, 1]));
}

/** The one way that a key or a held button moves an eye, if it has one. */
function wayOf({ on, code, action, gain = [1, 1] }: Binding, bindings: readonly Binding[]): string | undefined {
  const [x, y] = gain;
  if ((code ? TWO_WAY.test(code) : on !== 'hold') || !x === !y) return undefined;
  // A craft with no throttle takes its speed from the stick.
  const isThrottle = action === 'steer' && y && !bindings.some((other) => other.action === 'throttle');
  const ways = WAYS[isThrottle ? 'throttle' : action];
  if (x) return ways?.[x > 0 ? 1 : 0];
  return ways?.[y > 0 ? 3 : 2];
}

/** What one of a manipulator's bindings does, in words. */
export function nameAction(binding: Binding, bindings: readonly Binding[], turnsAbout: 'center' | 'eye'): string {
  const { on, action, gain: [x, y] = [1, 1] } = binding;
  if (turnsAbout === 'eye') {
    if (hurries(binding, bindings)) return 'Move quickly';
    const way = wayOf(binding, bindings);
    if (way) return way;
    if (action === 'turn') return PHRASES.look!;
    if (action === 'zoom') return 'Move forward or back';
  }
  if (on === 'drag' && action === 'turn' && !(x && y)) {
    return x ? 'Turn left or right only' : y ? 'Turn up or down only' : 'Hold still';
  }
  return Object.hasOwn(PHRASES, action) ? PHRASES[action]! : inWords(action);
}
