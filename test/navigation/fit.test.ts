import {
  axisView,
  centerOf,
  clipToScene,
  ellipsoidFrame,
  fit,
  forwardOf,
  lookAt,
  upOf,
  View,
  type FitOptions,
  type Side,
  type Vec3,
} from 'plumbcam';
import { createView, sceneDataOf } from 'plumbcam/three';
import { BoxGeometry, Mesh, OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { box, ellipsoid } from '../support/scenes.js';
import { angleBetween, cameraOf, cornersOf, depthOf, distance, gap, setups, stage, type Stage } from './stage.js';

const LONG = { min: [-10, -40, 0] as Vec3, max: [10, 40, 5] as Vec3 };
const PADDING = { left: 260, right: 20, top: 70, bottom: 0 };
const DIRECTIONS: Vec3[] = [
  [0, -10, 0],
  [0, 0, 10],
  [6, -7, 4],
  [-9, 1, -3],
];

/** The fewest pixels between any point and the padding: 0 when they all show and one touches. */
function slack({ view, pixelOf }: Stage, points: Vec3[], { left, right, top, bottom } = PADDING): number {
  if (!view.lens.orthographic) expect(Math.min(...points.map((p) => depthOf(view.pose, p)))).toBeGreaterThan(0);
  return Math.min(...points.map(pixelOf).flatMap(([x, y]) => [x - left, 800 - right - x, y - top, 600 - bottom - y]));
}

function pointsOnSphere(center: Vec3, radius: number, count = 50_000): Vec3[] {
  return Array.from({ length: count }, (_, i) => {
    const z = (2 * i + 1) / count - 1;
    const [ring, angle] = [Math.sqrt(1 - z * z), i * 2.399963229728653];
    return [ring * Math.cos(angle), ring * Math.sin(angle), z].map((v, k) => center[k]! + radius * v) as Vec3;
  });
}

describe.each(setups)('$name', (setup) => {
  const scaled = (point: Vec3) => point.map((value) => value * (setup.scale ?? 1)) as Vec3;
  const target = { min: scaled(LONG.min), max: scaled(LONG.max) };

  test.each(DIRECTIONS)('a long box fits tightly from (%d, %d, %d), through any lens', (...eye) => {
    for (const shift of [
      [0, 0],
      [0.3, -0.6],
    ]) {
      const scene = stage({ ...setup, eye, camera: cameraOf(setup.orthographic, 35, shift) });
      const before = scene.snapshot();
      void scene.view.setPose(fit(scene.view, target, { padding: PADDING }));
      expect(slack(scene, cornersOf(target))).toBeCloseTo(0, 6);
      expect(angleBetween(before, scene.view.pose)).toBeLessThan(1e-12);
      expect(scene.slip(scaled([0, 0, 2.5]), [520, 335])).toBeLessThan(1e-6);
    }
  });

  test('with no padding, the middle of the box becomes the center', () => {
    const scene = stage({ ...setup, eye: [6, -7, 4] });
    void scene.view.setPose(fit(scene.view, target));
    expect(slack(scene, cornersOf(target), { left: 0, right: 0, top: 0, bottom: 0 })).toBeCloseTo(0, 6);
    expect(distance(scene.manipulator.center, scaled([0, 0, 2.5])) / scene.scale).toBeLessThan(1e-9);
  });

  test('points fit by themselves, not by their box', () => {
    const scene = stage({ ...setup, eye: [6, -7, 4] });
    const points = [...DIRECTIONS, [1, 2, 3] as Vec3].map(scaled);
    void scene.view.setPose(fit(scene.view, { points: Float64Array.from(points.flat()) }, { padding: PADDING }));
    expect(slack(scene, points)).toBeCloseTo(0, 6);
  });

  test.each<[Side, Vec3, Vec3]>([
    ['front', [0, 1, 0], [0, 0, 1]],
    ['back', [0, -1, 0], [0, 0, 1]],
    ['left', [1, 0, 0], [0, 0, 1]],
    ['right', [-1, 0, 0], [0, 0, 1]],
    ['top', [0, 0, -1], [0, 1, 0]],
    ['bottom', [0, 0, 1], [0, -1, 0]],
  ])('the %s view is exact, alone and with a fit', (side, forward, top) => {
    const scene = stage({ ...setup, eye: [6, -7, 4], center: [1, 1, 1] });
    const { view, axes } = scene;
    const before = scene.distance();
    const error = () => distance(axes().forward, forward) + distance(axes().top, top);
    void view.setPose(axisView(view, side));
    scene.driver.advance(0.1);
    expect(error()).toBeLessThan(1e-14);
    expect(distance(scene.center(), [1, 1, 1]) + Math.abs(scene.distance() - before)).toBeLessThan(1e-12);

    scene.driver.drag([400, 300], [440, 280]);
    void view.setPose(fit(view, target, { from: side, padding: PADDING }));
    expect(error()).toBeLessThan(1e-14);
    expect(slack(scene, cornersOf(target))).toBeCloseTo(0, 6);
  });

  test('the clip range holds the whole scene closely, from outside', () => {
    const { view, driver } = stage({ ...setup, eye: [6, -7, 4] });
    view.clipping = clipToScene;
    driver.drag([400, 300], [470, 330]);
    const depths = cornersOf(view.bound!).map((corner) => depthOf(view.pose, corner));
    const margins = [Math.min(...depths) - view.clipRange!.near, view.clipRange!.far - Math.max(...depths)];
    expect(margins.map((margin) => margin / view.bound!.radius)).toEqual([0, 1].map(() => expect.closeTo(0.01, 6)));
  });

  test('a surface that zoom has stopped short of is not clipped', () => {
    const { view, driver, manipulator, toWorld } = stage(setup);
    view.clipping = clipToScene;
    manipulator.pushThrough = false;
    for (let i = 0; i < 40; i++) driver.wheel(-5);
    driver.rest();
    expect(view.clipRange!.near).toBeLessThan(depthOf(view.pose, toWorld([0, -2, 0])));
    if (!setup.orthographic) expect(view.clipRange!.near).toBeGreaterThan(1e-5 * view.clipRange!.far);
  });
});

describe.each([false, true])('orthographic: %s', (orthographic) => {
  test('a sphere touches the padding, and so does a round scene', () => {
    const scene = stage({ eye: [6, -7, 4], model: ellipsoid(3), camera: cameraOf(orthographic, 70, [0.2, 0.1]) });
    for (const target of [{ center: [0, 0, 0] as Vec3, radius: 3 }, scene.view.sceneData!]) {
      void scene.view.setPose(fit(scene.view, target, { padding: PADDING }));
      const pixels = slack(scene, pointsOnSphere([0, 0, 0], 3, 10_000));
      expect(pixels).toBeGreaterThan(-1e-9);
      expect(pixels).toBeLessThan(0.2);
    }
  });

  test('a point, and a line seen end on, are centred at the present distance', () => {
    for (const min of [[1, 2, 3] as Vec3, [1, 0, 3] as Vec3]) {
      const pose = fit(stage({ orthographic }).view, { min, max: [1, 2, 3] });
      expect(pose.distance).toBeCloseTo(10, 9);
      expect(distance(centerOf([0, 0, 0], pose), [1, (min[1] + 2) / 2, 3])).toBeLessThan(1e-12);
    }
  });

  test('a flat box fits face on and edge on', () => {
    const scene = stage({ orthographic });
    const flat = { min: [-3, -2, 0] as Vec3, max: [3, 2, 0] as Vec3 };
    for (const from of ['top', 'front'] as const) {
      void scene.view.setPose(fit(scene.view, flat, { from, padding: PADDING }));
      expect(slack(scene, cornersOf(flat))).toBeCloseTo(0, 6);
    }
  });

  test("a three.js object fits in three.js's own projection, unclipped", () => {
    const camera = orthographic ? new OrthographicCamera(-4, 4, 3, -3) : new PerspectiveCamera(40, 4 / 3);
    camera.position.set(3, 4, 5);
    camera.lookAt(0, 0, 0);
    const mesh = new Mesh(new BoxGeometry(9000, 2000, 500));
    mesh.position.set(7, 8, 9);
    const view = createView(camera, null, { scene: mesh });
    view.clipping = clipToScene;
    void view.setPose(fit(view, sceneDataOf(mesh), { padding: 30 }));
    view.frame(0);
    camera.updateMatrixWorld();
    const shown = cornersOf(view.bound!).map((corner) => new Vector3(...corner).project(camera));
    const reach = shown.map(({ x, y }) => Math.max(Math.abs(x) / (370 / 400), Math.abs(y) / (270 / 300)));
    expect(Math.max(...reach)).toBeCloseTo(1, 6);
    expect(Math.max(...shown.map(({ z }) => Math.abs(z)))).toBeLessThan(1);
  });
});

test('fit uses the lens as it is now, not as of the last frame', () => {
  const camera = cameraOf(false);
  const scene = stage({ camera });
  Object.assign(camera, cameraOf(false, 20));
  void scene.view.setPose(fit(scene.view, LONG, { padding: PADDING }));
  expect(slack(scene, cornersOf(LONG))).toBeCloseTo(0, 6);
});

test('fit takes a rotation', () => {
  const { view, poseAt } = stage();
  const wanted = poseAt([3, 4, 5]);
  expect(angleBetween(fit(view, LONG, { from: wanted.rotation }), wanted)).toBeLessThan(1e-15);
});

test("on a planet, the top view looks down the target's own vertical, with north up", () => {
  const view = new View({ coordinateFrame: ellipsoidFrame(), pose: lookAt([0, 0, 9e6], [0, 0, 7e6], [1, 0, 0]) });
  const { rotation } = fit(view, { center: [6378137, 0, 0], radius: 50 }, { from: 'top' });
  expect(distance(forwardOf([0, 0, 0], rotation), [-1, 0, 0])).toBeLessThan(1e-15);
  expect(distance(upOf([0, 0, 0], rotation), [0, 0, 1])).toBeLessThan(1e-15);
});

test('padding wider than the viewport still leaves the target in sight', () => {
  const scene = stage();
  void scene.view.setPose(fit(scene.view, LONG, { padding: { left: 5000 } }));
  expect(slack(scene, cornersOf(LONG), { left: 760, right: 0, top: 0, bottom: 0 })).toBeCloseTo(0, 6);
});

test('an empty scene leaves the pose and the planes alone', () => {
  const { view } = stage();
  const empty = { getBound: () => false };
  expect(gap(fit(view, empty), view.pose)).toBe(0);
  view.clipping = clipToScene;
  view.setSceneData(empty, false);
  view.frame(1);
  expect(view.clipRange).toBe(null);
});

test('the clip range follows a scene that grows, and spares the center of a vast one', () => {
  const { view, driver } = stage();
  view.clipping = clipToScene;
  Object.assign(view.sceneData!, box([-1e7, -1e7, -1], [1e7, 1e7, 1]));
  view.requestRedraw();
  driver.frame();
  expect(view.clipRange!.far).toBeGreaterThan(1e7);
  expect(view.clipRange!.near).toBeCloseTo(1, 9);
});

test.each<[unknown, unknown, string]>([
  [null, {}, 'target'],
  [{}, {}, 'target must be'],
  [{ min: [0, 0, NaN], max: [1, 1, 1] }, {}, 'target.min'],
  [{ min: [2, 0, 0], max: [1, 1, 1] }, {}, 'target.min'],
  [{ min: [0, 0, 0], max: [1, 1, Infinity] }, {}, 'target.max'],
  [{ points: [] }, {}, 'target.points'],
  [{ points: [1, 2, 3, 4] }, {}, 'target.points'],
  [LONG, { padding: -1 }, 'padding'],
  [LONG, { from: 'above' }, 'from'],
  [LONG, { from: [0, 0, 0, 0] }, 'from'],
])('fit(%j, %j) is refused, naming %s', (target, options, name) => {
  const call = () => fit(stage().view, target as typeof LONG, options as FitOptions);
  expect(call).toThrow(name);
});
