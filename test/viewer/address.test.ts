import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addressOf, readAddress } from '../../viewer/address.js';
import { inputPresets } from '../../viewer/inputPresets.js';
import { type KindName, kinds } from '../../viewer/kinds.js';
import { type Cut, defaultSettings, type State } from '../../viewer/state.js';
import { settings } from '../properties/settings.js';

const between = (min: number, max: number) => fc.double({ min, max, noNaN: true }).map((value) => value + 0);
const cut = fc
  .tuple(between(0, 7), between(-1e7, 1e7))
  .map(([angle, constant]): Cut => [Math.cos(angle), 0, Math.sin(angle), constant]);
const text = fc.string({ unit: 'grapheme', minLength: 1 });

const states = fc.record<State>({
  scene: text,
  path: text,
  view: text,
  manipulator: fc.constantFrom(...(Object.keys(kinds) as KindName[])),
  input: fc.constantFrom(...Object.keys(inputPresets)),
  up: fc.constantFrom('y', 'z'),
  locked: fc.option(fc.boolean()),
  section: fc.array(cut),
  eyeHeight: between(1e-6, 1e6),
  camera: fc.nat(),
  mover: fc.nat(),
  member: fc.nat(6),
  clip: fc.nat(),
  clipTime: between(0, 1e6),
  pathTime: between(0, 1e6),
  pathSpeed: between(1e-3, 1e3),
  ...Object.fromEntries(
    Object.entries(defaultSettings).flatMap(([name, value]) => (value === false ? [[name, fc.boolean()]] : [])),
  ),
} as never);

test('an address holds every field of a state, to the last digit', () => {
  fc.assert(
    fc.property(states, (state) => {
      expect(Object.keys(state)).toEqual(expect.arrayContaining(Object.keys(defaultSettings)));
      const { hash } = new URL(addressOf(state), 'http://localhost/');
      expect({ ...defaultSettings, ...readAddress(hash) }).toEqual({ ...state });
    }),
    settings(400),
  );
});

test.each([
  'manipulator=constructor&input=toString&up=w&constructor=1',
  'eyeHeight=-1&camera=1.5&mover=-1&member=7&clip=x&clipTime=NaN&pathTime=Infinity&pathSpeed=0',
  'section=1,0,0&stereo=yes&locked=null',
  'section=0,0,0,1',
  'section=1,0,0,Infinity',
  '',
])('what makes no sense is left out: %s', (fragment) => expect(readAddress(`#${fragment}`)).toEqual({}));
