import { readFileSync } from 'node:fs';
import {
  CameraManipulator,
  describeControls,
  FirstPersonManipulator,
  FlightManipulator,
  KeySwitchManipulator,
  OrbitManipulator,
  SphericalManipulator,
  UFOManipulator,
  WalkManipulator,
  forwardOf,
  rightOf,
  upOf,
  type ControlKind,
} from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { expect, test } from 'vitest';
import { page, withTables } from '../../scripts/input-tables.js';

const lines = (manipulator: CameraManipulator, kinds?: ControlKind[]) =>
  describeControls(manipulator, kinds).map(({ action, inputs }) => `${action}: ${inputs.join(', ')}`);

test('the defaults are five short rows', () => {
  expect(lines(new OrbitManipulator())).toEqual([
    'Turn: Left drag, One-finger drag, Arrow keys',
    'Pan: Right or middle drag, Shift+left drag, Two-finger drag, Shift+Arrow keys',
    'Zoom: Wheel, Trackpad pinch, Pinch, +/−',
    'Center on a point: Double click, Double tap',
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

test('each key of a moving eye has a row that says which way it goes', () => {
  expect(lines(new FlightManipulator(), ['keyboard'])).toEqual([
    'Speed up: W, Arrow up',
    'Slow down or reverse: S, Arrow down',
    'Stop: X',
    'Steer left: A, Arrow left',
    'Steer right: D, Arrow right',
    'Home: Home key',
    'Nose up: R, Page up',
    'Nose down: F, Page down',
  ]);
  expect(lines(new UFOManipulator())).toContain('Speed up: Arrow up, W');
  expect(lines(new FirstPersonManipulator())).toEqual(expect.arrayContaining(['Faster: +', 'Change the speed: Wheel']));
  expect(lines(new WalkManipulator())).toEqual(
    expect.arrayContaining(['Walk to a point: Click, Tap', 'Move quickly: Shift+WASD, Shift+Up/down arrows']),
  );
});

test.each([FirstPersonManipulator, FlightManipulator, UFOManipulator])('the letters of %o go where it says', (Kind) => {
  const ways = {
    right: [rightOf, 1],
    left: [rightOf, -1],
    up: [upOf, 1],
    down: [upOf, -1],
    forward: [forwardOf, 1],
    back: [forwardOf, -1],
  } as const;
  const rows = lines(new Kind(), ['keyboard']).flatMap((line) => {
    const [, verb, way, letter] = /^(Move|Look|Steer|Nose) (\w+): ([A-Z])\b/.exec(line) ?? [];
    return letter ? [{ line, verb, way: way as keyof typeof ways, letter }] : [];
  });
  expect(rows.length).toBeGreaterThanOrEqual(4);
  for (const { line, verb, way, letter } of rows) {
    const driver = new Driver(new Kind());
    const before = structuredClone(driver.view.pose);
    driver.key(`Key${letter}`, 0.5);
    const { eye, rotation } = driver.view.pose;
    const change = verb === 'Move' ? eye.map((x, i) => x - before.eye[i]) : forwardOf([0, 0, 0], rotation);
    const [axisOf, sign] = ways[way];
    const along = axisOf([0, 0, 0], before.rotation).reduce((sum, x, i) => sum + x * change[i], 0);
    expect(sign * along, line).toBeGreaterThan(0.001);
  }
});

test('a drag that turns one way only says which', () => {
  expect(lines(new SphericalManipulator()).slice(-2)).toEqual([
    'Turn left or right only: Alt+left drag',
    'Turn up or down only: Ctrl+left drag',
  ]);
});

test('bad arguments are named', () => {
  expect(() => describeControls(null!)).toThrow(/^manipulator/);
  expect(() => describeControls(new OrbitManipulator(), ['tongue' as never])).toThrow(/^kinds/);
});

test('the lists in docs/bindings.md are fresh: run `npx tsx scripts/input-tables.ts`', async () => {
  const text = readFileSync(page, 'utf8');
  expect(text).toContain('`blenderBindings`');
  expect(text).toBe(await withTables(text));
});
