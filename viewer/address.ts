// A State as the fragment of a URL. People keep these, so a name never changes its meaning or its default.
import { inputPresets } from './inputPresets.js';
import { type KindName, kinds, numbered } from './kinds.js';
import { type Cut, defaultSettings, mostCuts, type State } from './state.js';

/** Gives undefined for text that makes no sense. */
type Reader<Value> = (text: string) => Value | undefined;

const oneOf =
  <Value extends string>(choices: readonly Value[]): Reader<Value> =>
  (text) =>
    choices.find((choice) => choice === text);

const numberIn =
  (least: number, most: number): Reader<number> =>
  (text) =>
    text && Number(text) >= least && Number(text) <= most ? Number(text) : undefined;

const indexBelow =
  (count: number): Reader<number> =>
  (text) =>
    /^\d+$/.test(text) && Number(text) < count ? Number(text) : undefined;

const flag: Reader<boolean> = (text) => (/^(true|false)$/.test(text) ? text === 'true' : undefined);

function readSection(text: string): Cut[] | undefined {
  const numbers = text.split(',').map(Number);
  const cuts: Cut[] = [];
  while (numbers.length && cuts.length < mostCuts) {
    const [x = NaN, y = NaN, z = NaN, constant = NaN] = numbers.splice(0, 4);
    if (!(Math.abs(Math.hypot(x, y, z) - 1) < 1e-6 && Number.isFinite(constant))) return undefined;
    cuts.push([x, y, z, constant]);
  }
  return cuts;
}

const readers: { [Name in keyof State]: Reader<State[Name]> } = {
  // Version 0.1 gave the town this name while it stood in for a file.
  scene: (text) => (text === 'Sample town' ? 'The town' : text || undefined),
  manipulator: oneOf(Object.keys(kinds) as KindName[]),
  up: oneOf(['y', 'z']),
  orthographic: flag,
  locked: flag,
  input: oneOf(Object.keys(inputPresets)),
  turnAboutPointer: flag,
  stayAbove: flag,
  collide: flag,
  autoRotate: flag,
  stereo: flag,
  edges: flag,
  section: readSection,
  eyeHeight: numberIn(1e-9, 1e9),
  camera: indexBelow(Infinity),
  mover: indexBelow(Infinity),
  member: indexBelow(numbered.length),
  clip: indexBelow(Infinity),
  clipTime: numberIn(0, 1e9),
  animating: flag,
  path: (text) => text || undefined,
  pathTime: numberIn(0, Number.MAX_VALUE),
  pathSpeed: numberIn(1e-3, 1e3),
  pathPaused: flag,
  view: (text) => text || undefined,
};

const names = Object.keys(readers) as (keyof State)[];

/** A scene or the command may have its own default for these, so they are always written. */
const contested: readonly (keyof State)[] = ['manipulator', 'up', 'input', 'edges', 'eyeHeight'];

/** The fragment that holds a state, with its `#`. */
export function addressOf(state: State): string {
  const defaults: Partial<State> = defaultSettings;
  const written = names.filter((name) => contested.includes(name) || String(state[name]) !== String(defaults[name]));
  return `#${new URLSearchParams(written.map((name) => [name, String(state[name])])).toString()}`;
}

/** As much of a state as a fragment holds. What makes no sense is left out. */
export function readAddress(fragment: string): Partial<State> {
  const parameters = new URLSearchParams(fragment.slice(1));
  const entries = names.map((name) => [name, readers[name](parameters.get(name) ?? '')] as const);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
