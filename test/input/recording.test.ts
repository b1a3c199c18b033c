import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import * as plumbcam from 'plumbcam';
import { glide, lookAt, OrbitManipulator, readRecording, recordInput, replay, View, type Recording } from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { describe, expect, test } from 'vitest';
import { manipulators } from '../support/manipulators.js';
import { box, hills } from '../support/scenes.js';

const sample = readFileSync(new URL('../samples/recording-v1.json', import.meta.url), 'utf8');
const viaText = (recording: Recording) => readRecording(JSON.stringify(recording));

function stage() {
  const view = new View({ scene: hills(), transition: glide() });
  view.setCameraManipulator(new OrbitManipulator());
  return view;
}

const pixel = fc.tuple(fc.integer({ min: 0, max: 800 }), fc.integer({ min: 0, max: 600 }));
const codes = ['ArrowLeft', 'ArrowUp', 'KeyW', 'Equal', 'Home', 'Digit2', 'Digit5', 'Digit6'];
const act = fc.oneof(
  fc.tuple(pixel, pixel, fc.constantFrom(1, 2, 4), fc.boolean()).map(
    ([from, to, buttons, thrown]) =>
      (driver: Driver) =>
        driver.drag(from, to, { buttons, thrown, events: 3 }),
  ),
  fc.tuple(pixel, pixel, pixel).map(
    ([a, b, c]) =>
      (driver: Driver) =>
        driver.fingers([a, b], [a, c], { events: 3 }),
  ),
  fc.tuple(fc.integer({ min: -3, max: 3 }), pixel).map(
    ([notches, at]) =>
      (driver: Driver) =>
        driver.wheel(notches, at),
  ),
  fc.constantFrom(...codes).map((code) => (driver: Driver) => driver.key(code, 0.15)),
  pixel.map((at) => (driver: Driver) => [0, 1].forEach(() => driver.tap(at))),
  pixel.map(
    ([width, height]) =>
      (driver: Driver) =>
        driver.resize(width + 200, height + 200),
  ),
  fc.boolean().map((reducedMotion) => (driver: Driver) => driver.push({ type: 'preference', reducedMotion })),
  fc.constant((driver: Driver) => driver.view.requestRedraw()),
  fc.constant((driver: Driver) => plumbcam.zoomBy(driver.view, 1.3)),
  fc.constant((driver: Driver) => driver.advance(0.1)),
);

/** Their pose is not all of their state: they have a pace, or a place in a list or on a path. */
const STATEFUL = ['FirstPerson', 'CameraViewSwitch', 'AnimationPath', 'KeySwitch'];

describe.each(manipulators)('$name', ({ name, create, world }) => {
  function createView() {
    const view = new View({ ...world, transition: glide() });
    view.setCameraManipulator(create());
    return view;
  }

  test('any session replays bit for bit', () => {
    const earlierActs = fc.array(act, { maxLength: STATEFUL.includes(name) ? 0 : 4 });
    const session = fc.property(earlierActs, fc.array(act, { minLength: 3 }), (earlier, recorded) => {
      const driver = new Driver(createView());
      for (const run of earlier) run(driver);
      if (name === 'Walk') driver.rest();
      const recorder = recordInput(driver.view);
      for (const run of recorded) run(driver);
      driver.advance(0.1);
      const twin = createView();
      expect(replay(viaText(recorder.stop()), twin)).toEqual({ deviation: 0, divergedAt: null });
      expect(JSON.stringify(twin.pose)).toBe(JSON.stringify(driver.view.pose));
    });
    fc.assert(session, { seed: 5, numRuns: 15 });
  });

  test('starting a recording moves nothing', () => {
    const [plain, recorded] = [false, true].map((records) => {
      const driver = new Driver(createView());
      driver.key('ArrowRight', 0.3);
      driver.rest(3);
      if (records) recordInput(driver.view);
      driver.advance(0.5);
      return driver.view.pose;
    });
    expect(recorded.eye).toEqual(plain.eye.map((value) => expect.closeTo(value, 6)));
  });
});

test('a recording begun in a glide starts where the picture is', async () => {
  const driver = new Driver(stage());
  const arrival = driver.view.setPose(lookAt([50, 50, 50], [0, 0, 0], [0, 0, 1]));
  driver.advance(0.3);
  const { eye } = plumbcam.clonePose(driver.view.pose);
  const recorder = recordInput(driver.view);
  driver.advance(0.5);
  expect(driver.view.pose.eye).toEqual(eye);
  expect(await arrival).toBe(false);
  driver.drag([400, 300], [450, 320]);
  expect(replay(recorder.stop(), stage()).deviation).toBe(0);
});

test("the camera's lens and its changes are replayed", () => {
  const driver = new Driver(stage());
  const lens = { orthographic: false, left: -0.2, right: 0.3, bottom: -0.1, top: 0.2 };
  driver.view.setCamera({ readLens: (out) => void Object.assign(out, lens), write() {} });
  const recorder = recordInput(driver.view);
  driver.drag([400, 300], [450, 320], { buttons: 2 });
  Object.assign(lens, { orthographic: true, right: 0.6 });
  driver.drag([400, 300], [450, 320], { buttons: 2 });
  const recording = viaText(recorder.stop());
  expect(replay(recording, stage()).deviation).toBe(0);
  for (const step of recording.steps) delete step.lens;
  expect(replay(recording, stage()).deviation).toBeGreaterThan(0.01);
});

test('auto-rotation is recorded as input', () => {
  const driver = new Driver(stage());
  plumbcam.autoRotate(driver.view, { delay: 0 });
  const recorder = recordInput(driver.view);
  driver.advance(1);
  const twin = stage();
  expect(replay(recorder.stop(), twin).deviation).toBe(0);
  expect(Math.abs(twin.pose.eye[0])).toBeGreaterThan(1);
});

test('a direct call is reported where it parts from the replay, and one made from an event is replayed', () => {
  const withHomeEvent = (view: View) => {
    view.on('input', (event) => (event?.type as string) === 'goHome' && void view.home());
    return view;
  };
  function session(goHome: (driver: Driver) => void) {
    const driver = new Driver(withHomeEvent(stage()));
    const recorder = recordInput(driver.view);
    driver.drag([400, 300], [450, 320]);
    const calledAt = driver.time;
    goHome(driver);
    driver.rest();
    return { calledAt, ...replay(viaText(recorder.stop()), withHomeEvent(stage())) };
  }
  const direct = session(({ view }) => view.home());
  expect(direct.divergedAt).toBeCloseTo(direct.calledAt + 1000 / 60);
  expect(session((driver) => driver.push({ type: 'goHome' } as never)).deviation).toBe(0);
});

test('a reused event is copied, and nothing is added after stop', () => {
  const view = stage();
  const recorder = recordInput(view);
  const event = { type: 'pointer', time: 1, id: 1, device: 'mouse', x: 0, y: 0, buttons: 0 } as const;
  view.push(event);
  view.push(Object.assign(event, { x: 0.5 }));
  const { steps } = recorder.stop();
  view.frame(2);
  expect(steps).toMatchObject([{ event: { x: 0 } }, { event: { x: 0.5 } }]);
});

test('a recorder stops at the limit, so what it writes can be read', () => {
  const view = new View();
  const recorder = recordInput(view);
  for (let frame = 0; frame < 200_010; frame++) view.frame(frame);
  expect(viaText(recorder.stop()).steps).toHaveLength(200_000);
});

test('the stored sample of version 1 opens and replays, however it was saved', () => {
  for (const text of [sample, `\uFEFF${sample.replaceAll('\n', '\r\n')}`]) {
    const view = new View({ scene: box([-1, -1, -1], [1, 1, 1]) });
    view.setCameraManipulator(new OrbitManipulator({ motion: null }));
    const recording = readRecording(text);
    expect(replay(recording, view).divergedAt).toBe(null);
    expect(view.pose.distance).toBeLessThan(0.9 * recording.start.pose.distance);
  }
});

describe('a bad recording is refused with the reason', () => {
  test.each(
    [
      ['', /must be JSON/],
      [sample.slice(0, 200), /must be JSON/],
      ['null', /recording.format/],
      ['{"version":1}', /recording.format/],
      [' '.repeat(100_000_001), /at most 100000000 characters/],
    ].map(([text, reason]) => ({ text, reason })),
  )('as text: $reason', ({ text, reason }) => {
    expect(() => readRecording(text as string)).toThrow(reason);
  });

  test.each<[RegExp, (recording: Recording) => unknown]>([
    [/version must be 1 or 2, not 3/, (recording) => Object.assign(recording, { version: 3 })],
    [/start.time/, (recording) => Object.assign(recording, { start: null })],
    [/start.width/, ({ start }) => (start.width = 0)],
    [/start.pose/, ({ start }) => (start.pose.rotation = [0, 0, 0, 0])],
    [/start.lens/, ({ start }) => (start.lens.top = start.lens.bottom)],
    [/steps must be a list/, (recording) => (recording.steps = Array(200_001).fill({ frame: 0 }))],
    [/steps\[1\] must be either/, ({ steps }) => (steps[1] = null!)],
    [/steps\[1\].frame/, ({ steps }) => (steps[1] = { frame: NaN })],
    [/steps\[1\].event/, ({ steps }) => (steps[1] = { event: { type: 'wheel', time: 0 } as never })],
    [/steps\[1\].pose/, ({ steps }) => (steps[1] = { frame: 0, pose: {} as never })],
  ])('%s', (reason, damage) => {
    const recording = readRecording(sample);
    damage(recording);
    expect(() => viaText(recording)).toThrow(reason);
    const view = stage();
    const before = plumbcam.clonePose(view.pose);
    expect(() => replay(recording, view)).toThrow(reason);
    expect(view.pose).toEqual(before);
  });

  test('whatever value stands in any place', () => {
    const places = (value: unknown, path: string[] = []): string[][] =>
      typeof value === 'object' && value
        ? Object.entries(value).flatMap(([key, inner]) => [[...path, key], ...places(inner, [...path, key])])
        : [];
    const damaged = fc.property(fc.constantFrom(...places(JSON.parse(sample))), fc.jsonValue(), (path, value) => {
      const data = JSON.parse(sample);
      path.slice(0, -1).reduce((inner, key) => inner[key], data)[path.at(-1)!] = value;
      const view = stage();
      try {
        replay(viaText(data), view);
      } catch (error) {
        expect(String(error)).toMatch(/^RangeError: recording/);
      }
      expect(view.pose.eye.every(Number.isFinite)).toBe(true);
    });
    fc.assert(damaged, { seed: 5, numRuns: 500 });
  });

  test('and so is a View that has been used', () => {
    const view = stage();
    view.frame(1e6);
    expect(() => replay(readRecording(sample), view)).toThrow(/^view must be new/);
  });
});

test("the stored sample of version 2, with a field of view and the app's own write, replays to its poses", () => {
  const recording = readRecording(readFileSync(new URL('../samples/recording-v2.json', import.meta.url), 'utf8'));
  const view = new View({ scene: box([-1, -1, -1], [1, 1, 1]), coordinateFrame: plumbcam.flatFrame([0, 1, 0]) });
  view.setCameraManipulator(new OrbitManipulator());
  expect([recording.version, recording.steps.some(({ event }) => event?.type === 'carry')]).toEqual([2, true]);
  expect(replay(recording, view)).toEqual({ deviation: expect.closeTo(0, 9), divergedAt: null });
  expect(view.pose.fov).toBe(0.6);
});
