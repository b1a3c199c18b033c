import { lookAt, OrbitManipulator, TrackballManipulator, type ViewEvent } from 'plumbcam';
import { describe, expect, test } from 'vitest';
import { angleBetween, depthOf, gap, stage, TowerManipulator, type Stage } from './stage.js';

const mouse = { type: 'pointer', id: 1, device: 'mouse', x: 0, y: 0, buttons: 1 } as const;

/** A drag with one bad move in it, released with that value too. */
const badDrag =
  (value: number, buttons = 1) =>
  ({ driver }: Stage) => {
    driver.down([400, 300], { buttons });
    driver.move([405, 300]);
    driver.advance(0.1);
    driver.push({ ...mouse, x: value, y: value, buttons });
    driver.advance(0.02);
    driver.push({ ...mouse, x: value, y: value, buttons: 0 });
  };
const badWheel =
  (change: Partial<ViewEvent & { type: 'wheel' }>) =>
  ({ driver }: Stage) =>
    driver.push({ type: 'wheel', x: 0, y: 0, dx: 0, dy: -1, ...change });
const badSize =
  (width: number, height: number) =>
  ({ driver }: Stage) => {
    driver.push({ type: 'resize', width, height });
    driver.down([400, 300]);
    driver.push({ ...mouse, x: 5 / width, y: 5 / height });
    driver.push({ ...mouse, x: 5 / width, y: 5 / height, buttons: 0 });
    driver.frame();
    driver.resize(800, 600);
  };
/** A frame that comes some milliseconds after the last, three times, in the middle of a throw. */
const badGap =
  (milliseconds: number) =>
  ({ driver, view }: Stage) => {
    driver.drag([400, 300], [460, 310], { thrown: true });
    for (let i = 1; i <= 3; i++) view.frame(driver.time + i * milliseconds);
  };
const alongUp =
  (side: number) =>
  ({ view, poseAt }: Stage) =>
    view.setPose(poseAt([0, 0, 10 * side]));

const badInputs: [string, (stage: Stage) => unknown][] = [
  ['a canvas of no size', badSize(0, 0)],
  ['a canvas of no height', badSize(800, 0)],
  ['a pointer at NaN', badDrag(NaN)],
  ['a pointer at infinity', badDrag(Infinity)],
  ['a turn to a huge position', badDrag(1e300)],
  ['a pan to a huge position', badDrag(1e9, 2)],
  ['a wheel of NaN', badWheel({ dy: NaN })],
  ['a wheel of infinity', badWheel({ dy: -Infinity })],
  ['a huge wheel', (stage) => [1e300, 999].forEach((dy) => badWheel({ dy })(stage))],
  ['a wheel at NaN', badWheel({ x: NaN })],
  [
    'ten thousand notches in and then out',
    ({ driver }) => {
      for (const notches of [-1, 1]) {
        for (let i = 0; i < 10_000; i++) {
          driver.wheel(notches);
          driver.advance(1 / 60);
        }
        driver.rest();
      }
    },
  ],
  [
    'the eye on the center',
    ({ view, manipulator }) => {
      expect(() => view.setPose(lookAt([0, 0, 0], [0, 0, 0], [0, 0, 1]))).toThrow('center');
      expect(() => view.setPose({ ...view.pose, distance: 0 })).toThrow('distance');
      expect(() => (manipulator.distance = 0)).toThrow('distance');
      void view.setPose({ ...view.pose, distance: 1e-30 });
    },
  ],
  ['looking straight down', alongUp(1)],
  ['looking straight up', alongUp(-1)],
  ['a frame gap of zero', badGap(0)],
  ['a negative frame gap', badGap(-1000)],
  ['a frame gap of ten seconds', badGap(10_000)],
  ['a frame at NaN', badGap(NaN)],
  [
    'a lost pointer-up',
    ({ driver }) => {
      driver.down([400, 300]);
      driver.move([440, 300]);
      driver.advance(0.5);
      driver.move([100, 100], { buttons: 0 });
    },
  ],
];

describe.each([
  { name: 'Orbit', Manipulator: OrbitManipulator },
  { name: 'Orbit, orthographic, Y up', Manipulator: OrbitManipulator, orthographic: true, up: [0, 1, 0] as const },
  { name: 'Trackball, tiny', Manipulator: TrackballManipulator, scale: 1e-4 },
  { name: 'a custom manipulator', Manipulator: TowerManipulator },
])('$name', ({ Manipulator, ...setup }) => {
  // Where its own zoom ends is the custom manipulator's affair.
  const inputs = badInputs.filter(([name]) => Manipulator !== TowerManipulator || !name.includes('thousand'));

  test.each(inputs)('survives %s', (_, abuse) => {
    const scene = stage({ ...setup, manipulator: new Manipulator() });
    const { driver, view, snapshot, trace, toWorld, pixelOf } = scene;
    const isRigid = ({ eye, rotation, distance } = view.pose) =>
      [...eye, distance].every(Number.isFinite) && Math.abs(Math.hypot(...rotation) - 1) < 1e-12;
    expect(
      trace(isRigid, () => abuse(scene)),
      'finite',
    ).not.toContain(false);

    const rested = snapshot();
    driver.move([700, 500]);
    driver.advance(0.5);
    expect(gap(rested, view.pose), 'not dragging').toBe(0);

    const [x, y] = pixelOf(toWorld([0, 0, 0]));
    expect(Math.max(Math.abs(x - 400) / 400, Math.abs(y - 300) / 300), 'the model is on screen').toBeLessThan(1);
    expect(depthOf(view.pose, toWorld([0, 0, 0])), 'the model is ahead').toBeGreaterThan(0);
    expect(Math.hypot(...scene.eye()), 'the model is within reach').toBeLessThan(1e4);

    driver.drag([400, 300], [450, 300]);
    expect(angleBetween(rested, view.pose), 'turns').toBeGreaterThan(0.1);
    const turned = snapshot();
    driver.wheel(rested.distance < scene.scale ? 1 : -1);
    expect(driver.rest()).toBe(true);
    expect(gap(turned, view.pose), 'zooms').toBeGreaterThan(0.05);
  });
});

test('there are nineteen kinds', () => expect(badInputs).toHaveLength(19));
