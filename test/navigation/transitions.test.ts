import { glide, OrbitManipulator, TrackballManipulator, zoomBy, type Vec3 } from 'plumbcam';
import { describe, expect, test } from 'vitest';
import { angleBetween, DEGREE, distance, gap, named, setups, stage, TowerManipulator, type Stage } from './stage.js';

const around = (heading: number, height = 0): Vec3 => [
  10 * Math.sin(heading * DEGREE),
  -10 * Math.cos(heading * DEGREE),
  height,
];
const sumOfSteps = <T>(samples: T[], measure: (a: T, b: T) => number) =>
  samples.slice(1).reduce((sum, sample, i) => sum + measure(samples[i]!, sample), 0);

describe.each(setups)('$name', (setup) => {
  describe.each(named(OrbitManipulator, TrackballManipulator, TowerManipulator))('%s', (_, Manipulator) => {
    const glideFrom = (eye: Vec3) => stage({ ...setup, eye, manipulator: new Manipulator(), transition: glide() });

    test('from heading 179° to -179° sweeps 2°', () => {
      const scene = glideFrom(around(179));
      const start = scene.snapshot();
      const poses = scene.trace(scene.snapshot, () => scene.view.setPose(scene.poseAt(around(-179))));
      expect(poses.length).toBeGreaterThan(30);
      expect(sumOfSteps([start, ...poses], angleBetween) / DEGREE).toBeCloseTo(2, 9);
    });

    test.each<[Vec3, Vec3]>([
      [around(0), around(180)],
      [around(10, 7), around(170, -7)],
      [around(30, 9), around(210, 9)],
      [around(120, 2), [0, 0, 10]],
      [
        [0, 0, 10],
        [0, 0, -10],
      ],
    ])('from %j to %j circles the model, level all the way', (from, to) => {
      const scene = glideFrom(from);
      const target = scene.poseAt(to);
      const states = scene.trace(
        () => ({ range: Math.hypot(...scene.eye()), roll: scene.roll(), top: scene.axes().top, ...scene.snapshot() }),
        () => scene.view.setPose(target),
      );
      for (const [i, state] of states.entries()) {
        expect(state.range).toBeGreaterThan(10 - 1e-9);
        expect(Math.abs(state.roll)).toBeLessThan(1e-9);
        expect(state.top[2]).toBeGreaterThan(-1e-9);
        expect(angleBetween(state, states[i - 1] ?? state)).toBeLessThan(0.2);
      }
      expect(gap(target, scene.view.pose)).toBeLessThan(1e-12);
    });
  });

  test('a moving target is met, with no jump at the end', async () => {
    const scene = stage(setup);
    const { view, poseAt } = scene;
    const target = () => poseAt([view.time / 200 + 5, 5, 2], [view.time / 200, 0, 0]);
    const arrival = view.setPose(target, glide({ duration: 1 }));
    const eyes = scene.trace(scene.eye);
    expect(await arrival).toBe(true);
    expect(gap(target(), view.pose)).toBeLessThan(1e-12);
    expect(distance(eyes.at(-1)!, eyes.at(-2)!)).toBeLessThan(1.3 * (5 / 60));
  });
});

test.each([30, 60, 144])('duration and easing are kept at %d Hz', (frameRate) => {
  const scene = stage({ frameRate });
  void scene.view.setPose(scene.poseAt(around(80)), glide({ duration: 2, easing: (time) => time * time }));
  scene.driver.advance(1);
  expect(scene.heading()).toBeCloseTo(20, 9);
  scene.driver.advance(1.001);
  expect([scene.heading(), scene.view.busy]).toEqual([expect.closeTo(80, 9), false]);
});

test('a glide after a long rest with no frames starts at its beginning', () => {
  const scene = stage();
  scene.view.push({ type: 'pointer', time: 5000, id: 1, device: 'mouse', x: 0, y: 0, buttons: 0 });
  void scene.view.setPose(scene.poseAt(around(80)), glide());
  scene.view.frame(10_000);
  expect(scene.heading()).toBeLessThan(1);
});

describe('the promise', () => {
  function midway() {
    const scene = stage({ transition: glide() });
    const arrival = scene.view.setPose(scene.poseAt(around(90, 5)));
    scene.driver.advance(0.3);
    return { ...scene, arrival };
  }

  test.each<[string, (scene: Stage) => unknown]>([
    ['a press', ({ driver }) => driver.down([400, 300])],
    ['a notch', ({ driver }) => driver.wheel(-0.001)],
    ['a key', ({ driver }) => driver.keyDown('Equal')],
    ['a call', ({ view }) => zoomBy(view, 1.001)],
  ])('says false when %s interrupts the move where it is', async (_, act) => {
    const scene = midway();
    const before = scene.snapshot();
    act(scene);
    scene.driver.frame();
    expect(gap(before, scene.view.pose)).toBeLessThan(1e-12);
    scene.driver.advance(1);
    expect(angleBetween(before, scene.view.pose)).toBeLessThan(1e-12);
    expect(await scene.arrival).toBe(false);
  });

  test('says true in spite of a hover, an unbound key, or input while disabled', async () => {
    const { driver, view, arrival } = midway();
    driver.move([10, 10]);
    driver.key('KeyJ');
    view.enabled = false;
    driver.drag([400, 300], [500, 300]);
    driver.rest();
    expect(await arrival).toBe(true);
  });

  test('says true, with no frame drawn, when the camera is already there', async () => {
    const { view } = stage({ transition: glide() });
    expect(await view.setPose(view.pose)).toBe(true);
  });

  test('says false when the move is replaced, and the new one starts where the old one was', async () => {
    const scene = midway();
    const before = scene.snapshot();
    const second = scene.view.setPose(scene.poseAt(around(-40)));
    expect(gap(before, scene.view.pose)).toBeLessThan(1e-12);
    expect(await scene.arrival).toBe(false);
    scene.driver.rest();
    expect([await second, scene.heading()]).toEqual([true, expect.closeTo(-40, 9)]);
  });

  test('says false on a handover, on disposal and after it', async () => {
    const [swapped, disposed] = [midway(), midway()];
    swapped.view.setCameraManipulator(new TrackballManipulator(), false);
    disposed.view.dispose();
    const moves = [swapped.arrival, disposed.arrival, disposed.view.home()];
    expect(await Promise.all(moves)).toEqual([false, false, false]);
  });

  test('says true at once under reduced motion', async () => {
    const scene = stage({ transition: glide() });
    scene.driver.push({ type: 'preference', reducedMotion: true });
    expect(await scene.view.setPose(scene.poseAt(around(90)))).toBe(true);
    expect(scene.heading()).toBeCloseTo(90, 9);
  });
});
