import {
  OrbitManipulator,
  TerrainManipulator,
  TrackballManipulator,
  type Binding,
  type OrbitAction,
  type Vec3,
} from 'plumbcam';
import { createView } from 'plumbcam/three';
import { Driver } from 'plumbcam/testing';
import { BoxGeometry, Mesh, OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { box, plane } from '../support/scenes.js';
import {
  angleBetween,
  cameraOf,
  cornersOf,
  DEGREE,
  distance,
  emptiness,
  gap,
  named,
  setups,
  stage,
  worlds,
  type Stage,
} from './stage.js';

const wall = box([-20, 0, -20], [20, 1, 20]);

/** How far each notch moves the eye. */
function notches({ driver, eye }: Stage, count: number, at?: [number, number]): number[] {
  return Array.from({ length: Math.abs(count) }, () => {
    const before = eye();
    driver.wheel(Math.sign(count), at);
    driver.rest();
    return distance(before, eye());
  });
}

describe.each(worlds)('$name', (world) => {
  test('zoom and pan never crawl in empty space', () => {
    const scene = stage({ ...world, model: emptiness(5) });
    expect(Math.min(...notches(scene, -200))).toBeGreaterThan(0.005 * 5);
    expect(scene.eye()[1]).toBeGreaterThan(0);
    const before = scene.eye();
    scene.driver.drag([400, 300], [500, 300], { buttons: 2 });
    expect(distance(before, scene.eye())).toBeGreaterThan(0.005 * 5);
  });

  test('zoom goes on through a surface, and can be undone at a useful pace', () => {
    const scene = stage({ ...world, model: box([-20, 0, -20], [20, 0, 20]) });
    notches(scene, -60, [500, 250]);
    expect(scene.eye()[1]).toBeGreaterThan(0);
    expect(Math.min(...notches(scene, 3))).toBeGreaterThan(0.1);
  });

  test('or it stops short, with the point still under the pointer, and backs away at once', () => {
    const scene = stage({ ...world, model: wall, manipulator: new OrbitManipulator({ pushThrough: false }) });
    const point = scene.surfaceAt([500, 250]);
    expect(notches(scene, -200, [500, 250]).at(-1)).toBeLessThan(1e-12);
    const nearest = scene.manipulator.minimumDistance / scene.scale;
    expect(scene.eye()[1]).toBeCloseTo(-nearest, 9);
    expect(scene.slip(point, [500, 250])).toBeLessThan(1e-6);
    expect(notches(scene, 1)[0]).toBeGreaterThan(0.1 * nearest);
  });

  test('a free vertical axis goes right round in even steps', () => {
    const scene = stage({ ...world, manipulator: new OrbitManipulator({ verticalAxisFixed: false, motion: null }) });
    const { driver, view } = scene;
    const start = scene.snapshot();
    // One degree of the ball, across its middle, made too slowly to count as a tap.
    const half = 0.8 * 300 * Math.sin(DEGREE / 2);
    for (let i = 0; i < 360; i++) {
      const before = scene.snapshot();
      driver.drag([400, 300 - half], [400, 300 + half], { events: 1, duration: 0.4 });
      expect(angleBetween(before, view.pose) / DEGREE).toBeCloseTo(1, 9);
    }
    expect(gap(start, view.pose)).toBeLessThan(1e-9);
  });

  test.each([1, -1])('a fixed vertical axis halts at pole %d with its heading, and comes straight back', (sign) => {
    const scene = stage({ ...world, eye: [6, -8, 0] });
    const { driver, manipulator } = scene;
    const { right } = scene.axes();
    driver.down([400, 300]);
    for (let i = 1; i <= 360; i++) {
      driver.move([400, 300 + (sign * i * 300) / 180]);
      driver.advance(1 / 60);
      expect(manipulator.elevation / DEGREE).toBeCloseTo(sign * Math.min(i, 90), 9);
      expect(distance(scene.axes().right, right)).toBeLessThan(1e-12);
    }
    driver.move([400, 300 + sign * 590]);
    expect(manipulator.elevation / DEGREE).toBeCloseTo(sign * 84, 9);
  });
});

describe.each(setups)('$name', (setup) => {
  test('choosing a pivot moves nothing, and zoom still follows the pointer afterwards', () => {
    const scene = stage({ ...setup, model: wall });
    const before = scene.snapshot();
    const pivot = (scene.manipulator.pivot = scene.toWorld([3, 0, 1]));
    scene.driver.advance(0.1);
    expect(scene.view.pose).toEqual(before);

    const at = scene.pixelOf(pivot);
    scene.driver.drag([400, 300], [400 + (40 * 300) / 180, 300]);
    expect(scene.heading()).toBeCloseTo(-40, 9);
    expect(scene.slip(pivot, at)).toBeLessThan(1e-6);

    const point = scene.surfaceAt([600, 200]);
    notches(scene, -5, [600, 200]);
    expect(scene.distance()).toBeLessThan(5);
    expect(scene.slip(point, [600, 200])).toBeLessThan(1e-6);
  });

  describe.each(named(OrbitManipulator, TrackballManipulator, TerrainManipulator))('%s', (_, Manipulator) => {
    const ground = () => stage({ ...setup, model: plane(100), eye: [2, -10, 6], manipulator: new Manipulator() });

    test('a turn about the pointer holds its point, which the app can read until rest', () => {
      const scene = ground();
      const { driver, view } = scene;
      const aboutPointer: Binding<OrbitAction> = { on: 'drag', action: 'turn', about: 'pointer' };
      scene.manipulator.bindings = [aboutPointer];
      const [point, before] = [scene.surfaceAt([550, 400]), scene.snapshot()];
      driver.drag([550, 400], [600, 420], { thrown: true });
      expect(distance(view.anchor!, point) / scene.scale).toBeLessThan(1e-9);
      expect(Math.max(...scene.trace(() => scene.slip(point, [550, 400])))).toBeLessThan(1e-6);
      expect(angleBetween(before, view.pose)).toBeGreaterThan(0.2);
      expect(view.anchor).toBe(null);
    });

    test('two fingers pan and zoom with the point between them held', () => {
      const scene = ground();
      const [point, before] = [scene.surfaceAt([350, 400]), scene.distance()];
      const row = (x: number, y: number, half: number) => [[x - half, y] as const, [x + half, y] as const];
      scene.driver.fingers(row(350, 400, 50), row(480, 330, 100));
      scene.driver.rest();
      expect(scene.slip(point, [480, 330])).toBeLessThan(1e-6);
      expect(scene.distance()).toBeLessThan(0.6 * before);
    });
  });

  test("over empty space, pan and zoom work at the center's depth", () => {
    const scene = stage(setup);
    const point = scene.toWorld([4, 0, 3]);
    const [x, y] = scene.pixelOf(point);
    scene.driver.drag([x, y], [x - 30, y + 20], { buttons: 2 });
    notches(scene, -2, [x - 30, y + 20]);
    expect(scene.slip(point, [x - 30, y + 20])).toBeLessThan(1e-6);
    expect(scene.distance()).toBeCloseTo(10 * Math.exp(-0.32), 9);
  });

  test('a double click makes the point under it the center', () => {
    const scene = stage(setup);
    const point = scene.surfaceAt([460, 250]);
    for (let i = 0; i < 2; i++) scene.driver.tap([460, 250]);
    scene.driver.rest();
    expect(distance(scene.manipulator.center, point) / scene.scale).toBeLessThan(1e-9);
  });
});

describe('orthographic', () => {
  test('it picks what lies behind the eye', () => {
    const scene = stage({ camera: cameraOf(true), eye: [0, -0.5, 0] });
    scene.driver.down([500, 300], { buttons: 2 });
    scene.driver.move([510, 300]);
    expect(scene.view.anchor![1]).toBeCloseTo(-2, 9);
  });

  test('a switch keeps the size at the center, and a pinch doubles it with nothing clipped', () => {
    const [perspective, flat] = [new PerspectiveCamera(35, 4 / 3, 0.1, 100), new OrthographicCamera(-4, 4, 3, -3)];
    const view = createView(perspective, null, { scene: new Mesh(new BoxGeometry(12, 12, 12)), transition: null });
    const driver = new Driver(view);
    const orbit = new OrbitManipulator();
    view.setCameraManipulator(orbit);
    orbit.heading = orbit.elevation = 0;
    orbit.distance = 10;
    const shown = (camera: PerspectiveCamera | OrthographicCamera, point: Vec3) => {
      driver.frame();
      camera.updateMatrixWorld();
      return new Vector3(...point).project(camera);
    };
    const size = shown(perspective, [1, 1, 0]);
    const expectSize = ({ x, y }: Vector3, factor: number) =>
      expect([x / size.x, y / size.y]).toEqual([expect.closeTo(factor, 9), expect.closeTo(factor, 9)]);

    view.setCamera(flat);
    expectSize(shown(flat, [1, 1, 0]), 1);
    const row = (half: number) => [[400 - half, 300] as const, [400 + half, 300] as const];
    driver.fingers(row(50), row(100));
    expectSize(shown(flat, [1, 1, 0]), 2);
    for (const corner of cornersOf(view.bound!)) expect(Math.abs(shown(flat, corner).z)).toBeLessThan(1);

    const center = orbit.center;
    view.setCamera(perspective);
    expectSize(shown(perspective, [1, 1, center[2]]), 2);
  });
});
