// The camera is shared with the app, and with other Views.
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import * as plumbcam from 'plumbcam';
import * as babylon from 'plumbcam/babylon';
import { box, Driver } from 'plumbcam/testing';
import { createView } from 'plumbcam/three';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { poseGap } from '../../src/testing/measures.js';
import { expectNear, forward, gap } from './support.js';

const { clonePose, glide, linkViews, lookAt, OrbitManipulator, project, View } = plumbcam;
const Y = [0, 1, 0];
const unit = (vector) => vector.map((value) => value / Math.hypot(...vector));

function onThree(camera, parent?) {
  parent?.add(camera);
  camera.position.set(0, 0, 10);
  const world = () => (camera.updateWorldMatrix(true, false), camera);
  return {
    camera,
    view: createView(camera, null, { scene: box() }),
    moveTo: (point) => camera.position.fromArray(point),
    lookAt: (point) => camera.lookAt(...point),
    position: () => camera.position.toArray(),
    direction: () => world().getWorldDirection(new THREE.Vector3()).toArray(),
    tolerance: 1e-9,
  };
}

function onBabylon(rightHanded) {
  const scene = new Scene(new NullEngine({ renderWidth: 800, renderHeight: 600 }));
  scene.useRightHandedSystem = rightHanded;
  const camera = new FreeCamera('camera', new Vector3(0, 0, 10), scene);
  camera.setTarget(Vector3.Zero());
  return {
    camera,
    view: babylon.createView(camera, null, { scene: box() }),
    moveTo: (point) => camera.position.fromArray(point),
    lookAt: (point) => camera.setTarget(Vector3.FromArray(point)),
    position: () => camera.position.asArray(),
    direction: () => (
      camera.getViewMatrix(true),
      camera.getDirection(new Vector3(0, 0, rightHanded ? -1 : 1)).asArray()
    ),
    // Babylon.js aims through float32 matrices.
    tolerance: 1e-3,
  };
}

const perspective = () => new THREE.PerspectiveCamera(50, 4 / 3, 0.1, 1000);
const orthographic = () => new THREE.OrthographicCamera(-4, 4, 3, -3, 0.1, 1000);

describe.each([
  ['three.js', () => onThree(perspective())],
  ['three.js, orthographic', () => onThree(orthographic())],
  ['three.js, under a parent', () => onThree(perspective(), new THREE.Group())],
  ['Babylon.js', () => onBabylon(false)],
  ['Babylon.js, right-handed', () => onBabylon(true)],
])("the app's write on %s", (_, make) => {
  function start() {
    const app = make();
    app.view.setCameraManipulator(new OrbitManipulator(), false);
    return { ...app, driver: new Driver(app.view) };
  }
  const states = {
    'at rest': () => {},
    'with the View disabled': ({ view }) => (view.enabled = false),
    'in mid-drag': ({ driver }) => (driver.down([400, 300]), driver.move([430, 300])),
    'in a throw': ({ driver }) => driver.drag([300, 300], [500, 300], { thrown: true }),
    'in a glide': ({ view, driver }) => (view.setPose(lookAt([9, 2, 0], [0, 0, 0], Y)), driver.advance(0.2)),
  };

  test.each(Object.keys(states))('holds %s', (state) => {
    const app = start();
    states[state](app);
    app.moveTo([6, 3, 7]);
    app.driver.frame();
    expectNear(app.position(), [6, 3, 7]);
    app.lookAt([1, 0, 0]);
    app.driver.frame();
    expectNear(app.position(), [6, 3, 7]);
    expectNear(app.direction(), unit([-5, -3, -7]), app.tolerance);
    expect(app.view.busy).toBe(state === 'in mid-drag' || state === 'in a throw');
  });

  test('is where the next gesture starts, even with no frame between, and keeps a center that it looks at', () => {
    const { driver, view, position, moveTo, lookAt: aim } = start();
    void view.setPose(lookAt([0, 0, 10], [0, 0, 0], Y), null);
    moveTo([20, 0, 0]);
    aim([0, 0, 0]);
    driver.drag([400, 300], [550, 300]);
    expectNear([position()[0], Math.abs(position()[2])], [0, 20], 0.02);
  });

  test('that is not finite is dropped', () => {
    const { driver, position, moveTo } = start();
    const before = position();
    moveTo([NaN, 0, 0]);
    driver.frame();
    expectNear(position(), before);
  });
});

describe('a write', () => {
  function start(camera = perspective()) {
    const { view } = onThree(camera);
    const orbit = new OrbitManipulator();
    view.setCameraManipulator(orbit, false);
    return { camera, view, orbit, driver: new Driver(view) };
  }

  test('on every frame, relative to where the camera is, adds to a drag', () => {
    const { camera, orbit, driver } = start();
    driver.down([400, 300]);
    for (let i = 1; i <= 30; i++) {
      camera.position.y += 0.1;
      driver.advance(1 / 60);
      driver.move([400 - 5 * i, 300]);
    }
    driver.frame();
    expectNear([orbit.heading, ...orbit.center], [Math.PI / 2, 0, 3, 1]);
  });

  test("carries a pan's anchor, which stays under the pointer", () => {
    const { camera, view, driver } = start();
    driver.down([420, 280], { buttons: 2 });
    driver.move([440, 280]);
    camera.position.set(3, 1, 20);
    driver.frame();
    driver.move([500, 330]);
    driver.frame();
    expectNear(project([0, 0, 0], view.pose, view.lens, view.anchor).slice(0, 2), [0.25, -0.1]);
  });

  test('of an orthographic zoom holds', () => {
    const { camera, driver } = start(orthographic());
    camera.zoom = 3;
    driver.advance(0.1);
    expectNear(camera.zoom, 3);
  });

  test('is kept within limits, whose cause is a carry, and is recorded', () => {
    const { camera, view, driver } = start();
    const causes = new Set();
    view.constraints.push(plumbcam.limits({ maxDistance: 15 }), (_, __, ___, cause) => causes.add(cause));
    const recorder = plumbcam.recordInput(view);
    camera.position.z = 40;
    driver.drag([400, 300], [450, 300]);
    expectNear(view.pose.distance, 15);
    expect(causes).toEqual(new Set(['jump', 'step', 'carry']));

    const again = new View({ scene: box(), coordinateFrame: view.coordinateFrame });
    again.setCameraManipulator(new OrbitManipulator());
    again.constraints.push(plumbcam.limits({ maxDistance: 15 }));
    const recording = plumbcam.readRecording(JSON.stringify(recorder.stop()));
    expect([recording.version, plumbcam.replay(recording, again).deviation]).toEqual([2, 0]);
  });
});

test("a stranger's port in float32 starts where its camera is, is left alone, and has its planes borrowed", () => {
  const camera = { eye: Float32Array.of(0.1, -9.3, 0), rotation: Float32Array.of(Math.SQRT1_2, 0, 0, Math.SQRT1_2) };
  const planes = Float32Array.of(0.1, 5);
  const port = {
    readLens: (out) => Object.assign(out, { near: planes[0], far: planes[1] }),
    readPose: (out) => Object.assign(out, { eye: [...camera.eye], rotation: [...camera.rotation] }),
    write({ rendered }) {
      camera.eye.set(rendered.eye);
      camera.rotation.set(rendered.rotation);
      planes.set([rendered.near, rendered.far]);
    },
  };
  const view = new View({ camera: port, scene: box() });
  view.setCameraManipulator(new OrbitManipulator(), false);
  expectNear(view.pose.distance, 8.3, 1e-5);
  const types = new Set();
  view.on('input', (event) => types.add(event?.type));
  const driver = new Driver(view);
  driver.drag([400, 300], [470, 320]);
  expect([types.has('carry'), planes[1] > 10]).toEqual([false, true]);
  camera.eye.set([0, -3, 4]);
  driver.frame();
  expectNear(view.pose.eye, [0, -3, 4]);
  view.dispose();
  expect([...planes]).toEqual([Math.fround(0.1), 5]);
});

test('a port whose every read differs a little is taken as an app that writes, and the frame ends', () => {
  let reads = 0;
  const port = {
    readLens() {},
    readPose: (out) => Object.assign(out, lookAt([++reads * 1e-3, -9, 0], [0, 0, 0], [0, 0, 1])),
    write() {},
  };
  const view = new View({ camera: port, scene: box() });
  view.setCameraManipulator(new OrbitManipulator(), false);
  const driver = new Driver(view);
  const before = reads;
  driver.frame();
  expect(reads - before).toBeLessThan(10);
  expectNear(view.pose.eye, [reads * 1e-3, -9, 0], 0.01);
});

describe('linked views', () => {
  function make(camera = perspective(), width = 800, height = 600) {
    const { view } = onThree(camera);
    view.setCameraManipulator(new OrbitManipulator(), false);
    return new Driver(view, { width, height });
  }
  /** Draws the other views on each of one driver's frames, before it or after it. */
  const drawWith = (leader, others, when = 'frame') =>
    leader.view.on(when, () => others.forEach(({ view }) => view.frame(leader.time)));
  const flick = (driver) => (driver.drag([300, 300], [420, 330], { thrown: true }), driver.wheel(-2, [420, 310]));

  test.each([
    [0, 'frame'],
    [1, 'beforeFrame'],
    [2, 'frame'],
  ])('all move as view %i alone would, drawn on its %s, and come to rest', (index, when) => {
    const alone = make(index === 2 ? orthographic() : perspective());
    const drivers = [make(), make(), make(orthographic())];
    const [leader] = drivers.splice(index, 1);
    linkViews(leader.view, ...drivers.map(({ view }) => view));
    drawWith(leader, drivers, when);
    for (const driver of [alone, leader]) {
      driver.drag([300, 300], [420, 330], { thrown: true });
      expect(driver.rest()).toBe(true);
      flick(driver);
      driver.rest();
    }
    leader.advance(0.1);
    let asked = 0;
    for (const { view } of [leader, ...drivers]) {
      expect(
        poseGap(view.pose, alone.view.pose, 1) + Math.abs(view.pose.distance - alone.view.pose.distance),
      ).toBeLessThan(1e-9);
      view.on('redraw', () => asked++);
    }
    expect(asked).toBe(0);
  });

  test('of another size and projection show things at the center at the same height', () => {
    const [a, b] = [make(new THREE.PerspectiveCamera(30, 4 / 3)), make(orthographic(), 200, 500)];
    linkViews(a.view, b.view);
    drawWith(b, [a]);
    b.wheel(-3);
    b.rest();
    const heightOf = ({ view: { lens, pose } }) => (lens.top - lens.bottom) * pose.distance;
    expectNear(heightOf(b), heightOf(a));
    expectNear(a.view.pose.eye, b.view.pose.eye);
  });

  test("a press in one ends the other's throw, and unlinking or disposing parts them", () => {
    const [a, b, c] = [make(), make(), make()];
    const unlink = linkViews(a.view, b.view, c.view);
    c.view.dispose();
    a.drag([300, 300], [420, 330], { thrown: true });
    b.down([400, 300]);
    expect(a.view.busy).toBe(false);
    b.up();
    unlink();
    const before = clonePose(b.view.pose);
    flick(a);
    b.frame();
    expect(b.view.pose).toEqual(before);
    expect(gap(forward(a.view.pose), forward(before))).toBeGreaterThan(0.1);
  });

  test('are named when they are bad', () => {
    const { view } = make();
    expect(() => linkViews(view)).toThrow(/^views must/);
    expect(() => linkViews(view, view)).toThrow(/^views\[1\] must/);
  });
});

describe('a field of view', () => {
  const near = { ...lookAt([0, 0, 4], [0, 0, 0], Y), fov: 2 * Math.atan(0.5) };
  const far = { ...lookAt([0, 0, 20], [0, 0, 0], Y), fov: 2 * Math.atan(0.1) };
  function start(camera = perspective()) {
    const { view } = onThree(camera);
    view.setCameraManipulator(new OrbitManipulator(), false);
    return { camera, view, driver: new Driver(view) };
  }

  test.each([perspective, orthographic])('glides with the distance, so that a dolly zoom holds its subject', (make) => {
    const { camera, view, driver } = start(make());
    void view.setPose(near, null);
    void view.setPose(far);
    const heights = [];
    view.on('frame', () => heights.push(new THREE.Vector3(0, 1, 0).project(camera).y));
    driver.rest();
    expect(heights.length).toBeGreaterThan(30);
    for (const height of heights) expectNear(height, 0.5);
  });

  test("outlasts input, and is the app's again after a pose with none, a write or disposal", () => {
    const { camera, view, driver } = start();
    void view.setPose(far, null);
    driver.drag([400, 300], [450, 300]);
    expectNear(camera.fov, THREE.MathUtils.radToDeg(far.fov));
    void view.home();
    driver.rest();
    expect([camera.fov, 'fov' in view.pose]).toEqual([50, false]);
    expectNear(view.pose.distance, Math.sqrt(3) / Math.sin(THREE.MathUtils.degToRad(25)));

    void view.setPose(far, null);
    camera.fov = 70;
    camera.updateProjectionMatrix();
    driver.advance(0.1);
    expect([camera.fov, view.pose.fov]).toEqual([70, undefined]);
    void view.setPose(far, null);
    view.dispose();
    expect(camera.fov).toBe(70);
  });

  test('reaches Babylon.js, and a View with no camera', () => {
    const { camera, view } = onBabylon(false);
    const bare = new View();
    for (const each of [view, bare]) void each.setPose(far, null);
    expectNear([camera.fov, bare.lens.top], [far.fov, 0.1]);
  });

  test("is the app's again on a camera that has been switched to orthographic and back", () => {
    const { camera, view } = onBabylon(false);
    const ownFov = camera.fov;
    const driver = new Driver(view);
    void view.setPose(far, null);
    camera.mode = FreeCamera.ORTHOGRAPHIC_CAMERA;
    driver.frame();
    void view.setPose(lookAt([0, 0, 9], [0, 0, 0], Y), null);
    camera.mode = FreeCamera.PERSPECTIVE_CAMERA;
    driver.frame();
    expectNear(camera.fov, ownFov);
  });

  test('is carried by saved views, in every form, and by recordings', () => {
    const { view, driver } = start();
    void view.setPose(far, null);
    const saved = plumbcam.saveView(view);
    expect([saved.version, plumbcam.encodeView(saved).length]).toEqual([2, 117]);
    for (const form of [JSON.stringify(saved), plumbcam.encodeView(saved)]) {
      const other = start().view;
      void plumbcam.restoreView(other, form, null);
      expect(other.pose.fov).toBe(far.fov);
      expectNear([...other.pose.eye, other.lens.top], [0, 0, 20, 0.1]);
    }
    const recorder = plumbcam.recordInput(view);
    flickOnce(driver);
    const again = new View({ scene: box(), coordinateFrame: view.coordinateFrame, transition: glide() });
    again.setCameraManipulator(new OrbitManipulator());
    expect(plumbcam.replay(JSON.parse(JSON.stringify(recorder.stop())), again).divergedAt).toBe(null);
    expect(again.pose.fov).toBe(far.fov);
  });

  test.each([0, Math.PI, NaN, null])('of %s is refused by name', (fov) => {
    expect(() => new View().setPose({ ...far, fov })).toThrow(/^pose.fov must/);
  });
});

function flickOnce(driver) {
  driver.drag([420, 300], [520, 330], { buttons: 2, thrown: true });
  driver.rest();
}
