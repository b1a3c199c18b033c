import { expect, test } from 'vitest';
import { CameraManipulator, View } from 'plumbcam';

const good = {
  pointer: { id: 1, device: 'mouse', x: 0, y: 0, buttons: 1 },
  wheel: { x: 0, y: 0, dx: 0, dy: 1 },
  pinch: { x: 0, y: 0, scale: 1.1 },
  key: { code: 'KeyW', down: true },
  axis: { code: 'LeftX', value: 0.5 },
  command: { action: 'turn', dx: 1, dy: 0 },
  resize: { width: 300, height: 200 },
  cancel: {},
  preference: { reducedMotion: false },
  custom: {},
};

/** The events that reach a manipulator when one is pushed. */
function heard(type, fields = {}, enabled = true) {
  const view = new View();
  const manipulator = new CameraManipulator();
  view.setCameraManipulator(manipulator);
  view.enabled = enabled;
  const events = [];
  manipulator.handle = (event) => !!events.push(event);
  const event = { type, time: 5, ...good[type], ...fields };
  expect(view.push(event)).toBe(events.includes(event));
  return events;
}

test.each([
  ['pointer', 'x', [-200, 200], [-201, 201, NaN, '0', undefined]],
  ['pointer', 'y', [-200, 200], [201, Infinity]],
  ['pointer', 'dx', [200, undefined], [201, NaN, null]],
  ['pointer', 'dy', [200, undefined], [201, NaN, null]],
  ['pointer', 'id', [0, -1], [NaN, undefined]],
  ['pointer', 'buttons', [0, 7, 32], [-1, 1.5, 0x10000]],
  ['wheel', 'x', [200], [201]],
  ['wheel', 'dx', [-1000, 1000], [1001, NaN]],
  ['wheel', 'dy', [-1000, 1000], [-1001, NaN]],
  ['pinch', 'y', [200], [201]],
  ['pinch', 'scale', [0.01, 100], [0, -1, 200, NaN]],
  ['pinch', 'rotation', [-6, 6, undefined], [7, NaN, null]],
  ['key', 'code', [''], [87, undefined]],
  ['axis', 'code', ['RightY'], [0]],
  ['axis', 'value', [-1, 0, 1], [1.01, NaN]],
  ['command', 'dx', [1000], [1001]],
  ['command', 'dy', [1000], [NaN]],
  ['resize', 'width', [1, 1e6], [0.5, -3, 2e6]],
  ['resize', 'height', [1, 1e6], [0, NaN, 2e6]],
  ['custom', 'time', [0, -5, 1.8e12], [NaN, Infinity, 1e300, '5', undefined]],
])('a %s event counts or is dropped by its %s', (type, field, taken, dropped) => {
  for (const value of taken) expect(heard(type, { [field]: value }), `${value}`).toHaveLength(1);
  for (const value of dropped) expect(heard(type, { [field]: value }), `${value}`).toEqual([]);
});

test('a release at no position still ends its own pointer, and nothing else does', () => {
  expect(heard('pointer', { id: 3, x: NaN, buttons: 0 })).toMatchObject([{ type: 'cancel', id: 3 }]);
  expect(new View().push(null)).toBe(false);
});

test('a View that is not enabled hears the app and the page, and no device', () => {
  const types = Object.keys(good).filter((type) => heard(type, {}, false).length);
  expect(types).toEqual(['command', 'resize', 'cancel', 'preference']);
});
