import { OrbitManipulator, readRecording, recordInput, replay, View, type Vec3 } from 'plumbcam';
import { Driver, type Pixel } from 'plumbcam/testing';
import { pickByDepth } from 'plumbcam/three/depth';
import { Scene } from 'three';
import { describe, expect, test } from 'vitest';
import { DepthAnchors } from '../../src/view/DepthAnchors.js';
import { pointAt, slip } from '../globe/support.js';
import { box } from '../support/scenes.js';

const GRAB: Pixel = [420, 280];
/** What is drawn stands well in front of what rays find. */
const drawn = box([-3, -2.5, -3], [3, 1, 3]);

function start(scene = box([-1, -1, -1], [1, 1, 1]), at = GRAB) {
  const driver = new Driver(new OrbitManipulator(), { scene });
  const { view } = driver;
  const point = pointAt(view, at, drawn);
  const origin: Vec3 = [...view.pose.eye];
  const answer = () => driver.push({ type: 'depth', x: at[0] / 400 - 1, y: 1 - at[1] / 300, point, origin });
  new DepthAnchors(view);
  return { driver, view, point, answer, scene };
}

/** Pans 100 px in steps of 2, with the answer after one of them. */
function pan({ driver, answer }: ReturnType<typeof start>, late: number, each?: (at: Pixel) => void, [x, y] = GRAB) {
  if (late < 0) answer();
  driver.down([x, y], { buttons: 2 });
  for (let step = 1; step <= 50; step++) {
    driver.move([x + 2 * step, y]);
    driver.advance(1 / 60);
    if (step === late) answer();
    each?.([x + 2 * step, y]);
  }
}

describe('an answer from the depth buffer', () => {
  test('is the anchor of a gesture that begins after it', () => {
    const app = start();
    pan(app, -1, (at) => expect(slip(app.view, app.point, at)).toBeLessThan(1e-6));
  });

  test.each([
    ['over the scene', GRAB],
    ['beside it', [660, 100] as Pixel],
  ])('that is late makes up the slip as the drag goes on, with no jump: %s', (_, at) => {
    const app = start(undefined, at);
    const slips: number[] = [];
    pan(app, 10, (now) => slips.push(slip(app.view, app.point, now)), at);
    expect(slips[9]).toBeGreaterThan(10);
    slips.slice(10).forEach((value, i) => expect(slips[9 + i] - value).toBeLessThan(1.1));
    expect(slips.at(-1)).toBeLessThan(0.01);
  });

  test('moves nothing while the pointer is still, nor after the drag', () => {
    const app = start();
    pan(app, 50);
    const before = structuredClone(app.view.pose);
    app.driver.advance(0.5);
    app.driver.up();
    app.driver.rest();
    app.answer();
    app.driver.advance(0.5);
    expect(app.view.pose).toEqual(before);
  });

  test('is not used once the scene has changed, or from another side', () => {
    for (const outdate of [(app) => app.view.requestRedraw(), (app) => app.driver.drag(GRAB, [440, 280])]) {
      const app = start();
      app.answer();
      outdate(app);
      pan(app, Infinity);
      expect(slip(app.view, app.point, [520, 280])).toBeGreaterThan(10);
    }
  });

  test.each([{ point: [NaN, 0, 0] }, { point: [1, 2] }, { point: undefined }, { origin: null }, { x: NaN }])(
    'is dropped if it is %j',
    (fault) => {
      const [app, plain] = [start(), start()];
      const event = { type: 'depth', x: 0.05, y: 1 / 15, point: app.point, origin: [...app.view.pose.eye], ...fault };
      pan({ ...app, answer: () => app.driver.push(event as never) }, 5);
      pan(plain, Infinity);
      expect(app.view.pose).toEqual(plain.view.pose);
    },
  );

  test.each([-1, 10])('is recorded in version 2, and replays with no renderer: after step %d', (late) => {
    const app = start();
    const recorder = recordInput(app.view);
    pan(app, late);
    const recording = readRecording(JSON.stringify(recorder.stop()));
    expect(recording.version).toBe(2);
    const view = new View({ scene: app.scene });
    view.setCameraManipulator(new OrbitManipulator());
    expect(replay(recording, view)).toEqual({ deviation: 0, divergedAt: null });
    expect(slip(view, app.point, [520, 280])).toBeLessThan(0.01);
  });
});

test('pickByDepth names a bad argument', () => {
  const renderer = { readRenderTargetPixelsAsync() {} } as never;
  const view = new View();
  expect(() => pickByDepth({} as never, renderer, new Scene())).toThrow(/^view/);
  expect(() => pickByDepth(view, {} as never, new Scene())).toThrow(/^renderer/);
  expect(() => pickByDepth(view, renderer, null as never)).toThrow(/^scene/);
  const stop = pickByDepth(view, renderer, new Scene());
  expect(() => pickByDepth(view, renderer, new Scene())).toThrow(/^view/);
  stop();
  pickByDepth(view, renderer, new Scene())();
});
