import { expect, test } from 'vitest';
import { CameraManipulator, View } from 'plumbcam';

/** The milliseconds that pass at each stamp. A stamp in an array is an event's, and any other a frame's. */
function intervals(stamps, { moving = true } = {}) {
  const passed = [];
  class Timer extends CameraManipulator {
    get moving() {
      return moving;
    }
    advance(dt) {
      passed.push(Math.round(dt * 1000));
    }
  }
  const view = new View();
  view.setCameraManipulator(new Timer());
  for (const stamp of stamps) {
    if (Array.isArray(stamp)) view.push({ type: 'key', time: stamp[0], code: 'KeyW', down: true });
    else view.frame(stamp);
  }
  return passed;
}

test.each([
  ['time begins at the first stamp', [5000, 5020], [0, 20]],
  ['events and frames share one clock', [0, [5], [12], 20], [0, 5, 7, 8]],
  ['a long frame counts in full while something moves', [0, 2000], [0, 2000]],
  ['and so does a long wait after an event', [0, [10], 2000], [0, 10, 1990]],
  ['frames that trail an event wait for it', [0, [250], 10, 20, 260], [0, 250, 0, 0, 10]],
  ['frames from far behind are the true clock', [0, [9000], 10, 20], [0, 9000, 10, 10]],
  ['one frame from far behind is not', [1000, 10, 1020], [0, 0, 20]],
  ['nor is the same frame twice', [0, [9000], 0, [9010]], [0, 9000, 0, 10]],
  ['nor are events', [0, [9000], [10], [20], [9010]], [0, 9000, 0, 0, 10]],
  ['a frame with no time takes none', [0, NaN, undefined, 20], [0, 0, 0, 20]],
])('%s', (_, stamps, expected) => {
  expect(intervals(stamps)).toEqual(expected);
});

test('at rest, a gap of over a tenth of a second counts as one frame', () => {
  expect(intervals([0, 100, 201, [5000]], { moving: false })).toEqual([0, 100, 17, 17]);
});

test.each([
  ['starts below 0', [-3000]],
  ['has been set back', [9000, 10, 20]],
])('after a sleep, an event on a clock that %s keeps its time', (_, stamps) => {
  const view = new View();
  view.push({ type: 'resize', time: view.time, width: 300, height: 200 });
  for (const stamp of stamps) view.frame(stamp);
  const time = stamps.at(-1) + 1000;
  view.push({ type: 'key', time, code: 'KeyW', down: true });
  expect(view.time).toBe(time);
});
