// createView with no options, in scenes that were not made for it.
import * as plumbcam from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { createView } from 'plumbcam/three';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { expectNear, forward, gap } from '../core/support.js';
import { expectCollected } from '../support/garbage.js';
import { box, group, plane } from '../support/scenes.js';

const { clonePose, FirstPersonManipulator, lookAt, OrbitManipulator, View } = plumbcam;
const Z = [0, 0, 1];
const cube = (size) => new THREE.Mesh(new THREE.BoxGeometry(size, size, size));
const ground = (size, y = -0.5) =>
  new THREE.Mesh(new THREE.PlaneGeometry(size, size).rotateX(-Math.PI / 2)).translateY(y);
const cameras = {
  perspective: () => new THREE.PerspectiveCamera(50, 4 / 3, 0.1, 1000),
  orthographic: () => new THREE.OrthographicCamera(-2, 2, 1.5, -1.5, 0.1, 1000),
};

/** The quick start or, with `from`, a camera that the app has placed. */
function start(objects, { kind = 'perspective', from = null, manipulator = new OrbitManipulator() } = {}) {
  const scene = new THREE.Scene();
  for (const object of objects) scene.add(object);
  const camera = cameras[kind]();
  if (from) camera.position.fromArray(from);
  camera.lookAt(0, 0, -1e-9);
  const view = createView(camera, null, { scene });
  view.setCameraManipulator(manipulator, !from);
  const driver = new Driver(view);
  const notches = (count, at?) => {
    for (let i = 0; i < Math.abs(count); i++) {
      driver.wheel(Math.sign(count), at);
      driver.advance(0.2);
    }
    driver.rest();
  };
  const pixelOf = (point) => {
    const { x, y } = new THREE.Vector3(...point).project(camera);
    return [400 * (x + 1), 300 * (1 - y)];
  };
  const isCut = (point) => Math.abs(new THREE.Vector3(...point).project(camera).z) >= 1;
  return { scene, camera, view, driver, manipulator, notches, pixelOf, isCut };
}

describe.each(Object.keys(cameras))('%s', (kind) => {
  test.each([
    [0.03, 0],
    [1e-5, 0],
    [2000, 0],
    [5000, -10],
    [50, 16],
    [0.2, -8],
    [1, -25],
  ])("a cube of %d is not cut after %i notches, and the planes are no narrower than the app's", (size, count) => {
    const { camera, view, notches, isCut } = start([cube(size)], { kind });
    notches(count);
    expect([isCut([0, 0, size / 2]), isCut([0, 0, -size / 2])]).toEqual([false, false]);
    expect(camera.near <= 0.1 && camera.far >= 1000).toBe(true);
    view.dispose();
    expect([camera.near, camera.far]).toEqual([0.1, 1000]);
  });

  test('planes that cut nothing stay put, and so do those that the app keeps for itself', () => {
    const { camera, notches } = start([cube(1), ground(10_000)], { kind, from: [0, 1, 4] });
    camera.far = 200;
    notches(3);
    expect([camera.near, camera.far]).toEqual([0.1, 200]);
    const large = start([cube(5000)], { kind });
    large.view.clipping = plumbcam.ownPlanes;
    large.driver.frame();
    expect(large.camera.far).toBe(1000);
  });

  test.each([
    ['a notch over the horizon', ({ notches }) => notches(-1, [400, 20])],
    ['a pan over the horizon', ({ driver }) => driver.drag([400, 20], [440, 20], { buttons: 2 })],
    ['sixty notches at the cube', ({ notches }) => notches(-60)],
  ])('%s is the same on ground of any width', (_, act) => {
    const [small, large] = [10, 10_000].map((width) => start([cube(1), ground(width)], { kind, from: [0, 0, 4] }));
    for (const each of [small, large]) act(each);
    expectNear(
      [...large.view.pose.eye, large.view.pose.distance],
      [...small.view.pose.eye, small.view.pose.distance],
      1e-3,
    );
  });

  describe('a plate with a hole through it', () => {
    function plate() {
      const shape = new THREE.Shape().moveTo(-3, -2).lineTo(3, -2).lineTo(3, 2).lineTo(-3, 2);
      shape.holes.push(new THREE.Path().absarc(-1, 0, 0.5, 0, 2 * Math.PI));
      return new THREE.Mesh(new THREE.ExtrudeGeometry(shape, { depth: 3, bevelEnabled: false }).translate(0, 0, -1.5));
    }
    const mouth = [-1, 0, 1.5];
    const zooms = {
      wheel: ({ notches }, at) => notches(-10, at),
      pinch({ driver }, [x, y]) {
        for (let i = 0; i < 2; i++)
          driver.fingers(
            [
              [x - 30, y],
              [x + 30, y],
            ],
            [
              [x - 67, y],
              [x + 67, y],
            ],
          );
      },
      keys({ driver, view, pixelOf }) {
        driver.drag(pixelOf(mouth), [400, 300], { buttons: 2 });
        driver.key('Equal', 1);
        driver.rest();
        expect(view.pose.distance).toBeLessThan(3);
      },
    };

    test.each(Object.keys(zooms))('keeps the hole in the picture when zoomed to by %s and turned', (how) => {
      const scene = start([plate()], { kind });
      const { driver, view, pixelOf } = scene;
      zooms[how](scene, pixelOf(mouth));
      const [x, y] = pixelOf(mouth);
      driver.drag([x, y], [x + 60, y]);
      expect(Math.abs(pixelOf(mouth)[0] - 400)).toBeLessThan(300);
      if (kind === 'perspective') expect(view.pose.eye[2]).toBeGreaterThan(1.5);
    });

    test('is centred by a double click in the hole', () => {
      const { driver, pixelOf, manipulator } = start([plate()], { kind });
      const at = pixelOf([-0.9, 0, 1.5]);
      driver.tap(at);
      driver.tap(at);
      driver.rest();
      expectNear(manipulator.center, [-0.9, 0, 1.5], 0.3);
    });
  });

  test.each([
    ['level', (mesh) => mesh.rotateX(-Math.PI / 2), [0, -1, 0]],
    ['facing the back', (mesh) => mesh.rotateY(Math.PI), [0, 0, 1]],
    ['facing sideways', (mesh) => mesh.rotateY(Math.PI / 2), [-1, 0, 0]],
    ['facing the other way', (mesh) => mesh.rotateY(-Math.PI / 2), [1, 0, 0]],
  ])('a flat map, %s, is seen from its open side at home', (_, turn, direction) => {
    const { view } = start([turn(new THREE.Mesh(new THREE.PlaneGeometry(4, 3)))], { kind });
    expectNear(forward(view.pose), direction, 1e-6);
  });
});

test('a tap of W is the same on ground of any width, and a pan beside a thin rod holds the rod', () => {
  const taps = [10, 10_000].map((width) => {
    const { driver, view } = start([cube(1), ground(width)], {
      from: [0, 0, 4],
      manipulator: new FirstPersonManipulator(),
    });
    driver.key('KeyW');
    driver.rest();
    return 4 - view.pose.eye[2];
  });
  expectNear(taps[1], taps[0], 1e-6);

  const rod = new THREE.Mesh(new THREE.BoxGeometry(0.05, 2, 0.05)).translateX(1).translateZ(2);
  const { driver, pixelOf } = start([cube(1), rod], { from: [0, 0, 6] });
  const [x, y] = pixelOf([1, 0, 2.025]);
  driver.drag([x + 8, y], [x - 92, y], { buttons: 2 });
  expectNear(pixelOf([1, 0, 2.025]), [x - 100, y], 1.5);
});

test('a scene that knows no floor from its model still takes its scale from what is looked at', () => {
  const driver = new Driver(new OrbitManipulator(), { scene: group(plane(5000), box([-0.5, -0.5, 0], [0.5, 0.5, 1])) });
  const { view } = driver;
  void view.setPose(lookAt([0, -4, 0.5], [0, 0, 0.5], Z));
  driver.wheel(-1, [400, 20]);
  driver.rest();
  expect(gap(view.pose.eye, [0, -4, 0.5])).toBeLessThan(1);
  view.setCameraManipulator(new FirstPersonManipulator(), false);
  expect(view.cameraManipulator.speed).toBeLessThan(4);
});

describe('a model that arrives with no notice', () => {
  const framed = (Math.sqrt(3) * 100) / Math.sin(THREE.MathUtils.degToRad(25));

  test.each([[[]], [[0.1]]])('after %j is framed, and wakes a View that draws on demand', (sizes) => {
    const { scene, view, driver } = start(sizes.map(cube));
    let asked = 0;
    driver.advance(0.1);
    view.on('redraw', () => asked++);
    expect(asked).toBe(0);
    scene.add(cube(200));
    expect(asked).toBe(1);
    driver.rest();
    expectNear(view.pose.distance, framed, 1e-6);
  });

  test.each([5, 10, 50])('that comes to stand on a floor of %d is framed as if it had been there first', (size) => {
    const low = () => new THREE.Mesh(new THREE.BoxGeometry(3, 0.6, 3)).translateY(-0.2);
    const late = start([ground(size)]);
    late.driver.advance(0.1);
    late.scene.add(low());
    late.driver.rest();
    const { pose } = start([ground(size), low()]).view;
    expectNear([...late.view.pose.eye, late.view.pose.distance], [...pose.eye, pose.distance], 1e-6);
  });

  test('is framed under limits and auto-rotation too', () => {
    const { scene, view, driver } = start([cube(0.1)]);
    view.constraints.push(plumbcam.limits({ minElevation: 0.2 }));
    const stop = plumbcam.autoRotate(view);
    driver.advance(0.5);
    scene.add(cube(200));
    driver.advance(1);
    stop();
    expectNear(view.pose.distance, framed, 1e-6);
  });

  test.each([
    ['the user', ({ driver }) => driver.drag([400, 300], [420, 300])],
    ['the app', ({ camera, driver }) => (camera.translateZ(0.1), driver.frame())],
  ])('leaves a camera that %s has moved, and zoom reaches all of it', (_, move) => {
    const stage = start([cube(0.1)]);
    const { scene, view, driver, notches } = stage;
    move(stage);
    const before = clonePose(view.pose);
    scene.add(cube(200));
    driver.advance(1);
    expect(view.pose).toEqual(before);
    notches(80);
    expect(Math.hypot(...view.pose.eye)).toBeGreaterThan(framed);
  });
});

test('a KeySwitch with framesLateModels off stays where it is', () => {
  const manipulator = new plumbcam.KeySwitchManipulator();
  manipulator.framesLateModels = false;
  const { scene, view, driver } = start([cube(0.1)], { manipulator });
  const before = clonePose(view.pose);
  scene.add(cube(200));
  driver.advance(1);
  expect(view.pose).toEqual(before);
});

test('a change of the scene is measured once, for the View and every member of a KeySwitch', () => {
  let size = 1;
  let measured = 0;
  const view = new View({
    scene: { getBound: (out) => !!++measured && box([-size, -size, -size], [size, size, size]).getBound(out) },
  });
  const keySwitch = new plumbcam.KeySwitchManipulator();
  view.setCameraManipulator(keySwitch);
  const driver = new Driver(view);
  driver.drag([400, 300], [450, 300]);
  expect(measured).toBe(1);
  size = 1000;
  view.requestRedraw();
  driver.advance(0.5);
  expect([measured, ...keySwitch.members.map(({ manipulator }) => manipulator.modelSize / view.bound.radius)]).toEqual([
    2, 1, 1, 1, 1, 1, 1, 1,
  ]);
});

test('a burst of wheel events with a drifting pointer picks once a frame', () => {
  let rays = 0;
  const solid = box();
  const driver = new Driver(new OrbitManipulator(), {
    scene: { ...solid, intersect: (...query) => !!++rays && solid.intersect(...query) },
  });
  for (let frame = 0; frame < 5; frame++) {
    for (let i = 0; i < 20; i++) driver.wheel(-0.02, [380 + i + frame, 300 - i]);
    driver.advance(1 / 60);
  }
  expect(rays).toBe(5);
});

describe('a throw', () => {
  test.each([0.03, 0.1, 0.3])(
    'of a slide towards the horizon, in %d s, goes no more than three times the drag',
    (duration) => {
      const driver = new Driver(new plumbcam.TerrainManipulator(), { scene: plane(5000) });
      const { pose } = driver.view;
      void driver.view.setPose(lookAt([0, 0, 10], [0, 30, 0], Z));
      driver.drag([400, 500], [400, 130], { buttons: 2, thrown: true, duration });
      const [dragged, released] = [gap(pose.eye, [0, 0, 10]), [...pose.eye]];
      driver.rest();
      expect(gap(pose.eye, released) / dragged).toBeGreaterThan(0.3);
      expect(gap(pose.eye, released) / dragged).toBeLessThan(3.01);
    },
  );

  test('is the same at 6,000 events a second', () => {
    const headings = [60, 6000].map((rate) => {
      const driver = new Driver(new OrbitManipulator());
      driver.down([100, 300]);
      const pixelAt = (time) => 100 + (time < 1 / 6 ? 300 * time : 50 + 1500 * (time - 1 / 6));
      for (let i = 1; i <= rate / 5; i++) {
        driver.advance(1 / rate);
        driver.move([pixelAt(i / rate), 300]);
      }
      driver.up();
      driver.rest();
      return driver.view.cameraManipulator.heading;
    });
    expectNear(headings[1], headings[0]);
  });
});

test('notches stay useful past the middle of a scene with nothing to hit', () => {
  const driver = new Driver(new OrbitManipulator(), { scene: { getBound: box([-3, -3, -3], [3, 3, 3]).getBound } });
  const { pose } = driver.view;
  while (pose.eye[1] < 0.1) {
    driver.wheel(-1);
    driver.rest();
  }
  const before = pose.eye[1];
  driver.wheel(-1);
  driver.rest();
  expect(pose.eye[1] - before).toBeGreaterThan(0.2);
});

describe('the clock', () => {
  /** Holds W for two seconds while the mouse moves. Devices stamp from 10 s on, and frames by `stampOf`. */
  function walk(stampOf) {
    const view = new View({ scene: plane(500) });
    view.setCameraManipulator(new plumbcam.WalkManipulator());
    const from = [...view.pose.eye];
    for (let i = 0; i <= 240; i++) {
      const time = 10_000 + (i * 1000) / 60;
      if (i === 10 || i === 130) view.push({ type: 'key', time: time - 3, code: 'KeyW', down: i === 10 });
      if (i > 3) view.push({ type: 'pointer', time: time - 2, id: 1, device: 'mouse', x: i / 500, y: 0, buttons: 0 });
      view.frame(stampOf(time));
    }
    return gap(from, view.pose.eye);
  }

  test.each([0, -4000, -200, 4000, 1.7e12])('may be %d ms off that of the events', (offset) => {
    expectNear(
      walk((time) => time + offset),
      4,
      0.05,
    );
  });

  test.each([
    ['seconds', (i) => i / 60],
    ['intervals in seconds', (i) => 0.016 + (i % 3) / 1000],
    ['intervals in milliseconds', (i) => 16 + (i % 3)],
    ['a fixed interval', () => 1 / 60],
  ])('in %s gets one clear error', (_, stampOf) => {
    const view = new View();
    view.setCameraManipulator(new OrbitManipulator());
    const errors = [];
    for (let i = 0; i < 2000; i++) {
      if (i === 5) plumbcam.zoomBy(view, 2);
      try {
        view.frame(stampOf(i));
      } catch (error) {
        errors.push(error.message);
      }
    }
    expect(errors).toEqual([expect.stringContaining('milliseconds')]);
  });
});

test.each([
  ['disables the View', (view) => (view.enabled = false)],
  ['turns it on and off', (view) => (view.enabled = !view.enabled)],
  ['zooms', (view) => plumbcam.zoomBy(view, 1.01)],
])('an input listener that always %s does not overflow the stack', (_, act) => {
  const driver = new Driver(new OrbitManipulator());
  let calls = 0;
  driver.view.on('input', () => (calls++, act(driver.view)));
  driver.wheel(1);
  expect(calls).toBe(1);
});

test('a disposed View lets its scene be collected, though the app keeps the View and its manipulators', async () => {
  const kept = [];
  const references = {};
  function use(name) {
    const manipulator = new plumbcam[`${name}Manipulator`]();
    const mesh = cube(1);
    const { view, driver, scene, notches } = start([mesh, ground(10)], { manipulator });
    view.constraints.push(plumbcam.collision());
    notches(-2);
    driver.key('KeyW', 0.2);
    view.dispose();
    kept.push(view, manipulator);
    for (const object of [scene, mesh, mesh.geometry]) references[`${name}'s ${object.type}`] = new WeakRef(object);
  }
  ['Orbit', 'Walk', 'KeySwitch', 'CameraViewSwitch', 'Drive'].forEach(use);
  await expectCollected(references);
  expect(kept).toHaveLength(10);
});

describe('a camera that is still at home', () => {
  function atHome() {
    const parts = [cube(2), cube(2).translateX(2)];
    const scene = start(parts);
    scene.driver.rest();
    return { ...scene, parts, home: clonePose(scene.view.pose) };
  }

  test('stays while a section plane cuts the model, and while a part is hidden and shown', () => {
    const { view, driver, parts, home } = atHome();
    const section = new THREE.Plane(new THREE.Vector3(0, -1, 0), 0);
    const edits = [
      () => parts.forEach((part) => (part.material.clippingPlanes = [section])),
      () => (section.constant = -0.9),
      () => (section.constant = 2),
      () => (parts[1].visible = false),
      () => (parts[1].visible = true),
    ];
    for (const edit of edits) {
      edit();
      view.requestRedraw();
      driver.rest();
      expect(view.pose).toEqual(home);
    }
  });

  test.each([0.01, 10])('frames a model %d times the size that takes the place of the first', (size) => {
    const { scene, view, driver, parts } = atHome();
    scene.remove(...parts).add(cube(size));
    driver.rest();
    const framed = clonePose(view.pose);
    void view.home(null);
    expectNear(view.pose.eye, framed.eye);
  });
});
