import { CameraManipulator, OrbitManipulator, View, type ViewEvent } from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { expect, test } from 'vitest';
import { box } from '../support/scenes.js';

function watched(options = {}) {
  const driver = new Driver(new CameraManipulator(), options);
  const events: ViewEvent[] = [];
  const frames: number[] = [];
  driver.view.on('input', (event, time) => void (event ? events.push(event) : frames.push(time)));
  return { driver, events, frames };
}

test('pixels count from the top left, and a drag keeps its buttons and modifiers', () => {
  const { driver, events } = watched({ width: 400, height: 200 });
  driver.drag([0, 0], [400, 200], { buttons: 2, shiftKey: true, events: 2, duration: 1, thrown: true });
  const mouse = { type: 'pointer', id: 1, device: 'mouse', shiftKey: true };
  expect(events).toEqual([
    { ...mouse, time: 0, x: -1, y: 1, buttons: 2 },
    { ...mouse, time: 500, x: 0, y: 0, buttons: 2 },
    { ...mouse, time: 1000, x: 1, y: -1, buttons: 2 },
    { ...mouse, time: 1000, x: 1, y: -1, buttons: 0 },
  ]);
});

test.each([30, 60, 144])('a second has %i frames at that rate, however many events fall in it', (frameRate) => {
  const { driver, frames } = watched({ frameRate });
  driver.drag([0, 0], [9, 9], { events: 37, duration: 1, thrown: true });
  expect(frames).toHaveLength(frameRate);
  frames.forEach((time, i) => expect(time).toBeCloseTo((1000 * (i + 1)) / frameRate, 6));
});

test('a drag goes on only if it is thrown', () => {
  const headingAfter = (thrown: boolean) => {
    const orbit = new OrbitManipulator();
    const driver = new Driver(orbit, { scene: box() });
    driver.drag([400, 300], [475, 300], { thrown });
    expect(driver.rest()).toBe(true);
    return orbit.heading;
  };
  expect(headingAfter(false)).toBeCloseTo(-Math.PI / 4, 9);
  expect(headingAfter(true)).toBeLessThan(-1);
});

test('fingers that spread to twice their gap halve the distance', () => {
  const driver = new Driver(new OrbitManipulator(), { scene: box() });
  const before = driver.view.pose.distance;
  const pair = (gap: number) => [[400 - gap, 300] as const, [400 + gap, 300] as const];
  driver.fingers(pair(50), pair(100));
  expect(driver.view.pose.distance / before).toBeCloseTo(0.5, 9);
});

test('a key is held for its time, and rest gives up while one stays down', () => {
  const { driver, events } = watched();
  driver.key('KeyW', 2, { shiftKey: true });
  expect(events.map(({ time }) => time)).toEqual([0, 2000]);

  const orbit = new Driver(new OrbitManipulator());
  expect(orbit.keyDown('ArrowLeft')).toBe(true);
  expect(orbit.rest(1)).toBe(false);
  orbit.keyUp('ArrowLeft');
  expect(orbit.rest()).toBe(true);
});

test("it takes up a View's own clock and size", () => {
  const view = new View();
  view.push({ type: 'resize', time: 5000, width: 300, height: 100 });
  const driver = new Driver(view);
  expect([driver.time, driver.middle]).toEqual([5000, [150, 50]]);
});

test('a bad argument is named, and sends nothing', () => {
  const { driver, events } = watched();
  expect(() => driver.drag([0, 0], [NaN, 0])).toThrow('position');
  expect(() => driver.drag([0, 0], [1, 1], { events: 0 })).toThrow('events');
  expect(() => driver.advance(Infinity)).toThrow('seconds');
  expect(events).toEqual([]);
});
