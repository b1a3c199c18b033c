// Run with PLUMBCAM_FIGURES=1 to print what was measured.
import { clonePose, OrbitManipulator, TrackballManipulator, type Pose, type Vec3, type ViewEvent } from 'plumbcam';
import { describe, expect, test } from 'vitest';
import { scaled } from '../support/depth.js';
import { plane } from '../support/scenes.js';
import { angleBetween, DEGREE, distance, gap, named, setups, stage, type StageOptions } from './stage.js';

function expectBelow(figure: number, limit: number) {
  if (process.env.PLUMBCAM_FIGURES) console.log(`${expect.getState().currentTestName}: ${figure.toPrecision(2)}`);
  expect(figure).toBeLessThan(limit);
}

/** Frame intervals in milliseconds, used in turn. */
const CADENCES = [[1000 / 30], [1000 / 60], [1000 / 144], [1000 / 240], [1000 / 300], [4, 41, 17, 9, 63, 16, 28]];
/** In milliseconds: twice during the stroke, three times during the throw, and at rest. */
const CHECKPOINTS = [100, 200, 300, 500, 800, 5000];

const pointer = (time: number, x: number, y: number, buttons: number): ViewEvent => ({
  type: 'pointer',
  time,
  id: 1,
  device: 'mouse',
  x: x / 400 - 1,
  y: 1 - y / 300,
  buttons,
});

/** A steady stroke of 0.25 s that lets go while moving. */
function flick(events: number, buttons = 1): ViewEvent[] {
  const at = (share: number, held: number) => pointer(250 * share, 350 + 90 * share, 280 + 30 * share, held);
  return [...Array.from({ length: events + 1 }, (_, i) => at(i / events, buttons)), at(1, 0)];
}

/** The start, then the poses at the checkpoints. */
function play(events: ViewEvent[], cadence: number[], options: StageOptions): Pose[] {
  const { view } = stage(options);
  const queue = events.toSorted((a, b) => a.time - b.time);
  const poses = [clonePose(view.pose)];
  const frame = (time: number) => {
    while (queue[0] && queue[0].time <= time + 1e-9) view.push(queue.shift()!);
    view.frame(time);
  };
  let [next, count] = [0, 0];
  for (const checkpoint of CHECKPOINTS) {
    for (; next < checkpoint; next += cadence[count++ % cadence.length]!) frame(next);
    frame(checkpoint);
    poses.push(clonePose(view.pose));
  }
  expect(view.busy).toBe(false);
  return poses;
}

/** The widest gap between two runs at any checkpoint, as a percentage of the whole sweep. */
function spread(runs: Pose[][], measure = gap): number {
  const first = runs[0]!;
  const sweep = measure(first[0]!, first.at(-1)!);
  expect(sweep).toBeGreaterThan(0.1);
  expect(measure(first[3]!, first.at(-1)!), 'the throw').toBeGreaterThan(0.1 * sweep);
  const gaps = runs.flatMap((a) => runs.flatMap((b) => a.map((pose, i) => measure(pose, b[i]!))));
  return (100 * Math.max(...gaps)) / sweep;
}

const atEveryCadence = (events: ViewEvent[], options: () => StageOptions) =>
  CADENCES.map((cadence) => play(events, cadence, options()));

describe.each(setups)('$name', (setup) => {
  test.each([
    ['turn', 1],
    ['pan', 2],
  ])('a flicked %s is the same at any frame rate, in percent of the sweep', (_, buttons) => {
    expectBelow(spread(atEveryCadence(flick(30, buttons), () => setup)), 1e-6);
  });

  test.each([
    ['turn', 1],
    ['pan', 2],
  ])('a flicked %s is the same in 10 events as in 1,000, in percent of the sweep', (_, buttons) => {
    expectBelow(spread([10, 1000].map((events) => play(flick(events, buttons), CADENCES[1]!, setup))), 1e-6);
  });

  const ground = { ...setup, model: plane(100), eye: [3, -10, 5] as Vec3 };

  test('a pan of 300 px over slanted ground holds the grabbed point, in pixels', () => {
    const { driver, surfaceAt, slip } = stage(ground);
    const grabbed = surfaceAt([250, 450]);
    driver.down([250, 450], { buttons: 2 });
    const slips = [];
    for (let i = 1; i <= 30; i++) {
      driver.move([250 + 8 * i, 450 - 6 * i]);
      driver.advance(1 / 60);
      slips.push(slip(grabbed, [250 + 8 * i, 450 - 6 * i]));
    }
    driver.advance(0.2);
    driver.up();
    driver.rest();
    expectBelow(Math.max(...slips, slip(grabbed, [490, 270])), 1e-6);
  });

  test('a smoothed zoom holds the point under the pointer, in pixels', () => {
    const { driver, surfaceAt, slip, trace, distance } = stage(ground);
    const grabbed = surfaceAt([620, 410]);
    const before = distance();
    const slips = trace(
      () => slip(grabbed, [620, 410]),
      () => {
        for (const notches of [-1, -1, -1, -1, -1, -1, -1, 1, 1]) {
          driver.wheel(notches, [620, 410]);
          driver.advance(0.04);
        }
      },
    );
    expect(distance()).toBeLessThan(before / 2);
    expectBelow(Math.max(...slips), 1e-6);
  });

  test('a flick and a wheel notch look the same as in any other world', () => {
    const [here, plain] = [setup, { orthographic: setup.orthographic }].map((options) => {
      const { driver, pixelOf, toWorld, trace } = stage(options);
      return trace(
        () => pixelOf(toWorld([1, 2, -1])),
        () => {
          driver.drag([400, 300], [470, 330], { thrown: true });
          driver.rest();
          driver.drag([400, 300], [430, 280], { thrown: true, buttons: 2 });
          driver.rest();
          driver.wheel(-2, [450, 280]);
        },
      ).flat();
    });
    expect(here).toEqual(plain!.map((value) => expect.closeTo(value, 6)));
  });
});

const DRAGS = scaled(20_000, 1_000_000);

test(`${DRAGS} drags leave no roll, in degrees`, () => {
  const { driver, view, roll } = stage();
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  let worst = 0;
  for (let time = 1; time <= DRAGS; time++) {
    const [x, y] = [300 + 200 * random(), 200 + 200 * random()];
    view.push(pointer(20 * time, 400, 300, 1));
    view.push(pointer(20 * time + 5, x, y, 1));
    view.push(pointer(20 * time + 10, x, y, 0));
    if (time % 100) continue;
    view.frame(20 * time + 15);
    worst = Math.max(worst, Math.abs(roll()));
  }
  view.frame(view.time + 10_000);
  driver.frame();
  expect(view.busy).toBe(false);
  expectBelow(Math.max(worst, Math.abs(roll())), 1e-12);
});

test('orbiting at 1 m, 6,400 km from the origin, does not jitter, in pixels', () => {
  const points: Vec3[] = [
    [0, 0, 0],
    [0.25, 0.125, -0.125],
  ];
  const [far, near] = [6.4e6 / Math.sqrt(3), 0].map((offset) => {
    const { driver, pixelOf, toWorld, trace } = stage({ offset: [offset, -offset, offset], eye: [0, -1, 0] });
    return trace(
      () => points.flatMap((point) => pixelOf(toWorld(point))),
      () => driver.drag([100, 300], [700, 340], { events: 3600, duration: 4, thrown: true }),
    ).flat();
  });
  expectBelow(Math.max(...far!.map((value, i) => Math.abs(value - near![i]!))), 1e-4);
});

test('a throw agrees within 0.1° between 30 and 300 Hz', () => {
  const [first, ...others] = atEveryCadence(flick(30), () => ({}));
  for (const poses of others) {
    poses.forEach((pose, i) => expect(angleBetween(pose, first![i]!)).toBeLessThan(0.1 * DEGREE));
  }
  expect(distance(first![4]!.eye, first![3]!.eye)).toBeGreaterThan(1);
});

describe('within 2% at any frame rate', () => {
  const wheel = (time: number): ViewEvent => ({ type: 'wheel', time, x: 0.1, y: 0.1, dx: 0, dy: -1 });
  const key = (code: string, from: number, to: number, shiftKey = false): ViewEvent[] =>
    [from, to].map((time) => ({ type: 'key', time, code, down: time === from, shiftKey }));
  const overlaps: [string, ViewEvent[]][] = [
    ['a flick', []],
    ['a flick with the wheel turning', [40, 90, 140, 190, 240].map(wheel)],
    ['a flick, then a key that zooms', key('Equal', 270, 620)],
    ['a flick with a key that pans', key('ArrowLeft', 30, 530, true)],
    ['a flick with a key that turns', key('ArrowUp', 130, 430)],
  ];
  describe.each(named(OrbitManipulator, TrackballManipulator))('%s', (_, Manipulator) => {
    test.each(overlaps)('%s', (_, others) => {
      expectBelow(spread(atEveryCadence([...flick(30), ...others], () => ({ manipulator: new Manipulator() }))), 2);
    });
  });

  test('a trackball flick in 10 events or in 1,000', () => {
    const run = (events: number) => play(flick(events), CADENCES[1]!, { manipulator: new TrackballManipulator() });
    expectBelow(spread([run(10), run(1000)]), 2);
  });
});
