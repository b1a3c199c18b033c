import { describe, expect, test, vi } from 'vitest';
import {
  CameraManipulator,
  FirstPersonManipulator,
  flatFrame,
  glide,
  lookAt,
  OrbitManipulator,
  project,
  StandardManipulator,
  View,
  viewMatrixOf,
  matrixOf,
} from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { expectNear, forward, roll } from './support.js';

const ball = (radius: number, center = [0, 0, 0]) => ({
  getBound(out) {
    Object.assign(out, { center, radius, min: center.map((c) => c - radius), max: center.map((c) => c + radius) });
    return true;
  },
});
const somewhere = lookAt([3, -7, 4], [1, 2, 0], [0, 0, 1]);

/** Keeps its own state, and overrides only the four. */
class Classic extends CameraManipulator {
  calls = [];
  own = lookAt([9, 9, 9], [0, 0, 0], [0, 0, 1]);
  setNode(scene) {
    this.calls.push(['setNode', scene, this.coordinateFrame]);
  }
  home() {
    this.calls.push(['home']);
    this.own = lookAt([0, -5, 0], [0, 0, 0], [0, 0, 1]);
  }
  getMatrix() {
    return matrixOf([], this.own);
  }
  getInverseMatrix() {
    return viewMatrixOf([], this.own);
  }
}

describe('attaching', () => {
  test('gives the frame and the scene, then goes home', () => {
    const [scene, coordinateFrame, classic] = [ball(2), flatFrame([0, 1, 0]), new Classic()];
    new View({ scene, coordinateFrame }).setCameraManipulator(classic);
    expect(classic.calls).toEqual([['setNode', scene, coordinateFrame], ['home']]);
  });

  test('a bare View leaves its first manipulator as it is, when told not to go home', () => {
    const view = new View({ scene: ball(2) });
    view.setCameraManipulator(new OrbitManipulator({ pose: somewhere }), false);
    expectNear(view.pose.eye, somewhere.eye);
  });

  test('a new scene goes home again, unless told not to', () => {
    const view = new View();
    const orbit = new OrbitManipulator();
    view.setCameraManipulator(orbit);
    view.setSceneData(ball(2, [1, 1, 1]));
    expectNear(view.pose.eye, [1, -6, 1]);
    view.setSceneData(ball(4), false);
    expectNear(view.pose.eye, [1, -6, 1]);
    expect(orbit.modelSize).toBe(4);
  });

  test('each frame takes the camera from getInverseMatrix, and the fusion distance', () => {
    const seen = [];
    const write = (view) => seen.push([[...view.pose.eye], view.fusionDistanceMode, view.fusionDistanceValue]);
    const view = new View({ camera: { readLens() {}, write } });
    const classic = new Classic();
    view.setCameraManipulator(classic);
    classic.own = somewhere;
    view.frame(0);
    expectNear(seen.at(-1)[0], somewhere.eye);
    expect(seen.at(-1).slice(1)).toEqual(['proportional', 1]);
    view.setCameraManipulator(new OrbitManipulator());
    void view.setPose(somewhere);
    view.frame(16);
    expect(seen.at(-1).slice(1)).toEqual(['absolute', somewhere.distance]);
  });

  test('one that overrides only the four goes home on handover, and is constrained for display', () => {
    const { view } = new Driver(new OrbitManipulator(), { scene: ball(2) });
    const classic = new Classic();
    view.setCameraManipulator(classic, false);
    view.constraints.push((pose) => void (pose.eye[2] = 1));
    view.frame(16);
    expectNear(view.pose.eye, [0, -5, 1]);
    expect(classic.own.eye).toEqual([0, -5, 0]);
  });

  test('one manipulator cannot drive two Views', () => {
    const orbit = new OrbitManipulator();
    const first = new View();
    first.setCameraManipulator(orbit);
    expect(() => new View().setCameraManipulator(orbit)).toThrow(/manipulator/);
    first.dispose();
    new View().setCameraManipulator(orbit);
  });
});

describe.each([CameraManipulator, OrbitManipulator, FirstPersonManipulator])('%o', (Manipulator) => {
  test('has the defaults', () => {
    const manipulator = new Manipulator();
    expect(manipulator.getHomePosition()).toEqual({ eye: [0, -1, 0], center: [0, 0, 0], up: [0, 0, 1] });
    expect(manipulator).toMatchObject({
      autoComputeHomePosition: true,
      intersectionMask: 0xffffffff,
      minimumDistance: 0.001,
    });
    manipulator.setNode(ball(50));
    expect(manipulator).toMatchObject({ modelSize: 50, minimumDistance: 0.05 });
    expectNear(manipulator.getHomePosition().eye, [0, -175, 0]);
  });

  test('has matrices that are inverses, and setters that undo them', () => {
    const [a, b, c] = [new Manipulator(), new Manipulator(), new Manipulator()];
    a.setPose(somewhere);
    const [m, v] = [a.getMatrix(), a.getInverseMatrix()];
    const product = m.map((_, i) => [0, 1, 2, 3].reduce((sum, k) => sum + m[4 * k + (i % 4)] * v[i - (i % 4) + k], 0));
    expectNear(product, [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], 1e-14);
    b.setByMatrix(m);
    c.setByInverseMatrix(v);
    expectNear(b.getMatrix(), m, 1e-14);
    expectNear(c.getMatrix(), m, 1e-13);
  });

  test('keeps an explicit home through a new scene, until the flag is set again', () => {
    const manipulator = new Manipulator();
    manipulator.setHomePosition([5, 0, 0], [0, 0, 0], [0, 0, 1]);
    manipulator.setNode(ball(2));
    manipulator.home();
    expectNear(manipulator.pose.eye, [5, 0, 0]);
    manipulator.autoComputeHomePosition = true;
    manipulator.home();
    expectNear(manipulator.pose.eye, [0, -7, 0]);
  });

  test('takes a mask with or without a sign', () => {
    const manipulator = new Manipulator();
    const masks = [-1, 0xfffffffe, 0].map(
      (mask) => Object.assign(manipulator, { intersectionMask: mask }).intersectionMask,
    );
    expect(masks).toEqual([0xffffffff, 0xfffffffe, 0]);
  });

  test('keeps its center when its distance is set', () => {
    const manipulator = new Manipulator();
    manipulator.distance = 4;
    expectNear([...manipulator.pose.eye, manipulator.distance], [0, -4, 0, 4]);
  });

  test.each([
    ['pose.eye', (m) => m.setPose({ ...somewhere, eye: [NaN, 0, 0] })],
    ['pose.rotation', (m) => m.setPose({ ...somewhere, rotation: [0, 0, 0, 0] })],
    ['pose.distance', (m) => m.setPose({ ...somewhere, distance: 0 })],
    ['matrix', (m) => m.setByMatrix(Array(16).fill(0))],
    ['matrix', (m) => m.setByInverseMatrix([1, 2, 3])],
    ['center', (m) => m.setHomePosition([1, 1, 1], [1, 1, 1], [0, 0, 1])],
    ['up', (m) => m.setHomePosition([1, 1, 1], [0, 0, 0], [0, 0, 0])],
    ['distance', (m) => (m.distance = -1)],
    ['intersectionMask', (m) => (m.intersectionMask = 0.5)],
    ['minimumDistance', (m) => (m.minimumDistance = NaN)],
  ])('refuses a bad %s by name, and changes nothing', (name, call) => {
    const manipulator = new Manipulator();
    const state = () => [manipulator.getMatrix(), manipulator.getHomePosition(), manipulator.autoComputeHomePosition];
    const before = state();
    expect(() => call(manipulator)).toThrow(new RegExp(`^${name} must`));
    expect(state()).toEqual(before);
  });
});

describe('the automatic home', () => {
  test.each([[[0, 0, 1]], [[0, 1, 0]], [[1, 0, 0]], [[0, 0, -1]], [[0, -1, 0]], [[1, 2, 3]]])(
    'is level with up %j',
    (up) => {
      for (const scene of [null, ball(3, [4, 5, 6])]) {
        const { view } = new Driver(new OrbitManipulator(), { scene, coordinateFrame: flatFrame(up) });
        const above = view.pose.eye.map((value, i) => value + forward(view.pose)[i] + 0.1 * up[i]);
        const [x, y, depth] = project([0, 0, 0], view.pose, view.lens, above);
        expectNear([x, depth, roll(view.pose, up)], [0, 1, 0]);
        expect(y).toBeGreaterThan(0);
      }
    },
  );

  test.each([
    [800, 600, 2 / Math.sin((25 * Math.PI) / 180)],
    [300, 600, 2 / Math.sin(Math.atan(Math.tan((25 * Math.PI) / 180) / 2))],
  ])('fits the narrower side of a %i by %i lens', (width, height, distance) => {
    expectNear(new Driver(new OrbitManipulator(), { scene: ball(2), width, height }).view.pose.distance, distance);
  });

  test('is where the View began, while there is no scene', () => {
    const view = new View({ pose: somewhere });
    view.setCameraManipulator(new CameraManipulator());
    expectNear(view.cameraManipulator.getMatrix(), matrixOf([], somewhere));
  });

  test('finds a model that was added after attaching', () => {
    let scene = { getBound: () => false };
    const { view } = new Driver(new OrbitManipulator(), { scene: { getBound: (out) => scene.getBound(out) } });
    scene = ball(2, [7, 0, 0]);
    void view.home();
    expectNear(view.cameraManipulator.center, [7, 0, 0]);
  });

  test('ends a throw', () => {
    const driver = new Driver(new OrbitManipulator(), { scene: ball(2) });
    const home = [...driver.view.pose.eye];
    driver.drag([100, 300], [500, 300], { thrown: true });
    expect(driver.view.busy).toBe(true);
    driver.view.cameraManipulator.home(driver.view.lens);
    driver.advance(1);
    expectNear(driver.view.pose.eye, home);
  });
});

describe('time', () => {
  const gliding = () => {
    const driver = new Driver(new OrbitManipulator(), { scene: ball(2), transition: glide({ duration: 1 }) });
    return { driver, view: driver.view };
  };

  test('a glide begun after a long rest starts at its beginning', () => {
    const { driver, view } = gliding();
    driver.push({ type: 'pointer', id: 1, device: 'mouse', x: 0, y: 0, buttons: 0 });
    void view.setPose(somewhere);
    view.frame(60_000);
    view.frame(60_900);
    expect(view.busy).toBe(true);
    view.frame(61_000);
    expect(view.busy).toBe(false);
  });

  test('one wild stamp does not stop the clock', () => {
    const { view } = gliding();
    view.frame(1e15);
    void view.setPose(somewhere);
    for (let time = 100; time <= 1200; time += 100) view.frame(time);
    expectNear(view.pose.eye, somewhere.eye);
  });

  test('a frame from the past moves nothing, and costs no time', () => {
    const [a, b] = [gliding().view, gliding().view];
    for (const view of [a, b]) void view.setPose(somewhere);
    for (const time of [50, 400, 500]) a.frame(time);
    for (const time of [50, 400, -2000, NaN, 500]) b.frame(time);
    expect(b.pose).toEqual(a.pose);
  });
});

describe('faults in the app', () => {
  test('a listener that throws does not keep the others from hearing, or the View from going on', () => {
    const driver = new Driver(new OrbitManipulator());
    const heard = vi.fn();
    const off = driver.view.on('change', () => {
      throw new Error('mine');
    });
    driver.view.on('change', heard);
    void driver.view.setPose(somewhere);
    expect(() => driver.frame()).toThrow('mine');
    off();
    driver.drag([100, 100], [200, 100], { events: 1 });
    expect(heard).toHaveBeenCalledTimes(2);
  });

  test.each([
    ['an action', { act: (pose) => void (pose.eye[0] = NaN) }, []],
    ['a constraint', { act: (pose) => void (pose.eye[0] += 1) }, [(pose) => void (pose.distance = Infinity)]],
  ])('a step that %s makes non-finite never happened', (_, actions, constraints) => {
    const driver = new Driver(new StandardManipulator({ actions, bindings: [{ on: 'drag', action: 'act' }] }));
    driver.view.constraints.push(...constraints);
    driver.drag([100, 100], [200, 100]);
    expectNear(driver.view.cameraManipulator.pose.eye, [0, -1, 0]);
  });

  test('a binding to an unknown action is refused by name', () => {
    expect(() => new OrbitManipulator({ bindings: [{ on: 'drag', action: 'spin' }] })).toThrow(/bindings\[0\]\.action/);
  });
});
