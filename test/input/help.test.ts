import { readFileSync } from 'node:fs';
import {
  CameraManipulator,
  describeControls,
  FirstPersonManipulator,
  KeySwitchManipulator,
  OrbitManipulator,
  type ControlKind,
} from 'plumbcam';
import { expect, test } from 'vitest';
import { page, withTables } from '../../scripts/input-tables.js';

const lines = (manipulator: CameraManipulator, kinds?: ControlKind[]) =>
  describeControls(manipulator, kinds).map(({ action, inputs }) => `${action}: ${inputs.join(', ')}`);

test('the defaults are five short rows', () => {
  expect(lines(new OrbitManipulator())).toEqual([
    'Turn: Left drag, One-finger drag, Arrow keys',
    'Pan: Right or middle drag, Shift+left drag, Two-finger drag, Shift+Arrow keys',
    'Zoom: Wheel, Trackpad pinch, Pinch, +/−',
    'Focus: Double click, Double tap',
    'Home: Home key',
  ]);
  expect(lines(new OrbitManipulator(), ['gamepad'])).toEqual([
    'Turn: Right stick',
    'Pan: Left stick',
    'Zoom: Triggers',
  ]);
});

test('help follows the live bindings, and leaves out those that are hidden', () => {
  const manipulator = new OrbitManipulator();
  manipulator.bindings = [
    { on: 'drag', buttons: 3, action: 'zoom' },
    { on: 'drag', device: 'pen', buttons: 1, action: 'pan' },
    { on: 'drag', device: 'mouse', buttons: 1, action: 'turn' },
    { on: 'drag', device: 'mouse', buttons: 1, modifiers: { shift: true }, action: 'twist' },
    { on: 'press', touches: 3, action: 'home' },
    { on: 'press', code: 'F2', modifiers: { ctrl: true }, action: 'home' },
  ];
  expect(lines(manipulator)).toEqual([
    'Zoom: Left+right drag',
    'Pan: Pen left drag',
    'Turn: Left drag',
    'Home: Three-finger touch, Ctrl+F2',
  ]);
});

test("a KeySwitch gives its keys, then its active member's", () => {
  const members = [new OrbitManipulator(), new FirstPersonManipulator(), new CameraManipulator()];
  const keySwitch = new KeySwitchManipulator({ members: members.map((manipulator) => ({ manipulator })) });
  members.forEach((member, i) => {
    keySwitch.select(i);
    expect(lines(keySwitch)).toEqual(['Switch camera: 1–3', ...lines(member)]);
  });
  expect(lines(members[1]).join()).toContain('WASD');
});

test('bad arguments are named', () => {
  expect(() => describeControls(null!)).toThrow(/^manipulator/);
  expect(() => describeControls(new OrbitManipulator(), ['tongue' as never])).toThrow(/^kinds/);
});

test('the tables in docs/input.md are fresh: run `npx tsx scripts/input-tables.ts`', async () => {
  const text = readFileSync(page, 'utf8');
  expect(text).toContain('`blenderBindings`');
  expect(text).toBe(await withTables(text));
});
