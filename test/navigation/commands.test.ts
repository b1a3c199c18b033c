import {
  autoRotate,
  CameraManipulator,
  FirstPersonManipulator,
  glide,
  OrbitManipulator,
  panBy,
  TrackballManipulator,
  turnBy,
  zoomBy,
} from 'plumbcam';
import { describe, expect, test } from 'vitest';
import { angleBetween, DEGREE, gap, named, setups, stage, TowerManipulator, type Stage } from './stage.js';

function signalsOf({ view }: Stage): string[] {
  const heard: string[] = [];
  for (const name of ['start', 'change', 'rest'] as const) {
    view.on(name, () => void ((name === 'change' && heard.at(-1) === name) || heard.push(name)));
  }
  return heard;
}

describe.each(setups)('$name', (setup) => {
  describe.each(named(OrbitManipulator, TowerManipulator))('%s', (_, Manipulator) => {
    test('calls turn by radians, pan by pixels and zoom by a factor, and add up', () => {
      const scene = stage({ ...setup, manipulator: new Manipulator() });
      const { view, driver } = scene;
      expect([turnBy(view, 20 * DEGREE, 25 * DEGREE), turnBy(view, 10 * DEGREE)]).toEqual([true, true]);
      const headings = scene.trace(scene.heading);
      expect(headings[0], 'eased in').toBeLessThan(15);
      expect([scene.heading(), scene.elevation()]).toEqual([30, 25].map((n) => expect.closeTo(n, 9)));

      zoomBy(view, 2);
      driver.rest();
      expect(scene.distance()).toBeCloseTo(5, 9);

      panBy(view, 120, 40);
      driver.rest();
      expect(scene.slip(scene.toWorld([0, 0, 0]), [280, 260])).toBeLessThan(1e-6);
    });
  });
});

test.each(named(TrackballManipulator, FirstPersonManipulator))('turnBy has the same sense for %s', (_, Manipulator) => {
  const scene = stage({ manipulator: new Manipulator() });
  turnBy(scene.view, 0.5);
  scene.driver.rest();
  turnBy(scene.view, 0, 0.25);
  scene.driver.rest();
  expect([scene.heading(), scene.elevation()]).toEqual([0.5, 0.25].map((n) => expect.closeTo(n / DEGREE, 6)));
});

test('a manipulator without the action says so, and bad amounts are refused', () => {
  const { view } = stage({ manipulator: new CameraManipulator() });
  expect([turnBy(view, 1), panBy(view, 1), zoomBy(view, 2)]).toEqual([false, false, false]);
  expect(() => turnBy(view, NaN)).toThrow('heading');
  expect(() => panBy(view, 0, Infinity)).toThrow('down');
  expect(() => zoomBy(view, 0)).toThrow('factor');
});

const motions: [string, (scene: Stage) => unknown][] = [
  ['a throw', ({ driver }) => driver.drag([400, 300], [450, 300], { thrown: true })],
  ['a drag that pauses', ({ driver }) => driver.drag([400, 300], [450, 300])],
  ['a notch', ({ driver }) => driver.wheel(-1)],
  ['a key', ({ driver }) => driver.key('ArrowLeft', 0.3)],
  ['a call', ({ view }) => zoomBy(view, 2)],
  ['a glide', ({ view, poseAt }) => view.setPose(poseAt([5, 5, 5]), glide())],
];

test.each(motions)('%s signals start, change and rest, and then needs no frames', (_, act) => {
  const scene = stage();
  const heard = signalsOf(scene);
  expect(scene.onDemand(1)).toBe(0);
  act(scene);
  expect(scene.onDemand(5)).toBeLessThan(120);
  expect(heard).toEqual(['start', 'change', 'rest']);
  expect(scene.view.anchor).toBe(null);
  expect(scene.onDemand(5)).toBe(0);
});

test('hovering, and holding a button still, need no frames', () => {
  const scene = stage();
  const heard = signalsOf(scene);
  scene.driver.move([100, 100]);
  expect(scene.onDemand(1)).toBe(0);
  scene.driver.down([100, 100]);
  expect(scene.onDemand(1)).toBe(1);
  expect(heard).toEqual(['start']);
});

describe('disabling', () => {
  test.each<[string, (scene: Stage) => unknown]>([
    ['a drag', ({ driver }) => [driver.down([400, 300]), driver.move([420, 300])]],
    ['a throw', motions[0]![1]],
    ['a notch', motions[2]![1]],
    ['a held key', ({ driver }) => driver.keyDown('ArrowLeft')],
  ])('ends %s where it is, and enabling does not resume it', (_, act) => {
    const scene = stage();
    const { view, driver } = scene;
    const heard = signalsOf(scene);
    act(scene);
    driver.advance(0.05);
    const before = scene.snapshot();
    view.enabled = false;
    expect([driver.move([500, 300]), driver.wheel(1), driver.keyDown('Equal')]).toEqual([false, false, false]);
    driver.advance(1);
    view.enabled = true;
    driver.move([600, 300]);
    driver.up();
    driver.advance(1);
    expect(gap(before, view.pose)).toBe(0);
    expect(heard.slice(0, 3)).toEqual(['start', 'change', 'rest']);
    driver.drag([400, 300], [450, 300]);
    expect(angleBetween(before, view.pose)).toBeCloseTo(30 * DEGREE, 9);
  });

  test('leaves calls from code working', () => {
    const scene = stage();
    scene.view.enabled = false;
    zoomBy(scene.view, 2);
    scene.driver.rest();
    expect(scene.distance()).toBeCloseTo(5, 9);
  });
});

describe('autoRotate', () => {
  test.each([30, 60, 144, 240])('turns at its speed at %d Hz, with no start or rest', (frameRate) => {
    const scene = stage({ frameRate, up: [0, 1, 0], eye: [0, -10, 3] });
    const heard = signalsOf(scene);
    autoRotate(scene.view, { speed: 0.5 });
    scene.driver.frame();
    scene.driver.advance(2);
    expect(scene.heading() * DEGREE).toBeCloseTo(1, 9);
    expect(heard).toEqual(['change']);
    expect(scene.view.anchor).toBe(null);
  });

  test.each(motions)('yields to %s, and resumes after the delay though frames are drawn on demand', (_, act) => {
    const [scene, control] = [stage(), stage()];
    autoRotate(scene.view, { speed: 1, delay: 2 });
    for (const each of [scene, control]) {
      act(each);
      while (each.view.busy) each.driver.rest();
    }
    scene.onDemand(1.9);
    expect(gap(scene.view.pose, control.view.pose)).toBeLessThan(1e-12);
    scene.onDemand(0.6);
    expect(angleBetween(scene.view.pose, control.view.pose)).toBeCloseTo(0.5, 6);
  });

  test('waits for as long as a button is held', () => {
    const scene = stage();
    scene.driver.down([400, 300]);
    autoRotate(scene.view, { delay: 0 });
    scene.driver.advance(5);
    expect(scene.heading()).toBeCloseTo(0, 9);
    scene.driver.up();
    scene.driver.advance(1);
    expect(scene.heading()).toBeGreaterThan(10);
  });

  test('draws no frames under reduced motion, and goes on afterwards with no jump', () => {
    const scene = stage();
    autoRotate(scene.view, { speed: 1 });
    scene.driver.push({ type: 'preference', reducedMotion: true });
    expect(scene.onDemand(10)).toBe(1);
    expect(scene.heading()).toBeCloseTo(0, 9);
    scene.view.push({ type: 'preference', reducedMotion: false, time: 60_000 });
    expect(scene.onDemand(1)).toBe(60);
    expect(scene.heading() * DEGREE).toBeCloseTo(59 / 60, 6);
  });

  test('does not make up for a hidden tab', () => {
    const scene = stage();
    autoRotate(scene.view, { speed: 1 });
    for (const time of [0, 60_000]) scene.view.frame(time);
    expect(scene.heading() * DEGREE).toBeCloseTo(0.25, 9);
  });

  test('draws no more frames once stopped, or for a manipulator that cannot turn', () => {
    const scene = stage();
    const stop = autoRotate(scene.view);
    expect(scene.onDemand(1)).toBe(60);
    stop();
    expect(scene.onDemand(1)).toBeLessThanOrEqual(1);

    const still = stage({ manipulator: new CameraManipulator() });
    autoRotate(still.view);
    expect(still.onDemand(1)).toBeLessThanOrEqual(2);
  });

  test('refuses bad options', () => {
    expect(() => autoRotate(stage().view, { speed: NaN })).toThrow('speed');
    expect(() => autoRotate(stage().view, { delay: -1 })).toThrow('delay');
  });
});
