import { describe, expect, test } from 'vitest';
import * as plumbcam from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { expectNear, forward, gap, roll } from '../core/support.js';
import { box, group, masked, placed, plane } from '../support/scenes.js';

const { lookAt, matrixOf, flatFrame, project, clonePose, glide } = plumbcam;
const Z = [0, 0, 1];
const slanted = lookAt([0, -30, 20], [0, 0, 0], Z);

function drive(name: string, options = {}, driverOptions = {}) {
  const manipulator = new plumbcam[`${name}Manipulator`](options);
  const driver = new Driver(manipulator, { scene: plane(), ...driverOptions });
  return { manipulator, driver, view: driver.view, pose: driver.view.pose };
}
const nodeAt = (matrix, center = [0, 0, 0], radius = 1) => ({
  getMatrix: () => matrix,
  getSphere: () => ({ center, radius }),
});

describe("the defaults have none of OpenSceneGraph's faults", () => {
  test.each(['Orbit', 'Terrain', 'NodeTracker', 'FirstPerson'])(
    '%s: a throw has the speed of the hand at any frame rate',
    (name) => {
      const headings = [30, 240].map((frameRate) => {
        const { driver, manipulator } = drive(name, {}, { frameRate });
        driver.drag([400, 300], [440, 300], { thrown: true, duration: 0.2 });
        const dragged = manipulator.heading;
        driver.advance(0.001);
        expectNear((manipulator.heading - dragged) / 0.001 / (dragged / 0.2), 1, 0.01);
        driver.advance(0.3);
        return manipulator.heading;
      });
      expectNear(headings[0], headings[1]);
    },
  );

  test.each([[Z], [[0, 1, 0]], [[1, 2, 3]]])('heading and elevation read back as written, with up %j', (up) => {
    for (const name of ['Orbit', 'Spherical']) {
      const { manipulator } = drive(name, {}, { scene: null, coordinateFrame: flatFrame(up) });
      Object.assign(manipulator, { elevation: 0.5, heading: -2 });
      expectNear([manipulator.elevation, manipulator.heading, roll(manipulator.pose, up)], [0.5, -2, 0]);
      expect(manipulator.pose.eye.reduce((sum, value, i) => sum + value * up[i], 0)).toBeGreaterThan(0);
    }
  });

  test('a look-at is levelled upright at any distance, looking upward too', () => {
    const rotations = [0.01, 100].map((length) => {
      const { manipulator } = drive('Orbit');
      manipulator.setPose(lookAt([0, 0, 0], [0, 0.3 * length, length], [1, 1, 0]));
      expect(plumbcam.upOf([], manipulator.rotation)[2]).toBeGreaterThan(0);
      return manipulator.getMatrix().slice(0, 12);
    });
    expectNear(rotations[0], rotations[1]);
  });

  test("Flight's throttle is symmetric, scaled to the model and capped", () => {
    const speed = (code, seconds, half) => {
      const { driver, manipulator } = drive('Flight', {}, { scene: plane(half) });
      driver.keyDown(code);
      driver.advance(seconds);
      return manipulator.velocity / manipulator.maxVelocity;
    };
    expectNear(speed('KeyW', 0.5, 1), -speed('KeyS', 0.5, 1e4));
    expect(speed('KeyW', 10, 1)).toBeLessThanOrEqual(1);
    expect(speed('KeyW', 10, 1)).toBeGreaterThan(0.99);
  });

  test("a millimetre counts at the Earth's radius", () => {
    const center = [6378137.001, 0, 0];
    const { manipulator } = drive('Orbit', {}, placed(plane(1), { offset: center }));
    expectNear(manipulator.center, center, 1e-8);
  });

  test('Terrain keeps a pose that sees the sky, is off the edge or has no scene, and keeps its settings', () => {
    for (const [scene, pose] of [
      [plane(), lookAt([0, 0, 10], [0, 10, 15], Z)],
      [plane(), lookAt([500, 0, 10], [600, 0, 0], Z)],
      [null, slanted],
    ]) {
      const { manipulator, view } = drive('Terrain', { minimumDistance: 7 }, { scene });
      manipulator.setByMatrix(matrixOf([], pose));
      expectNear(manipulator.getMatrix(), matrixOf([], pose));
      view.setSceneData(plane(5));
      expect(manipulator.minimumDistance).toBe(7);
    }
  });

  test.each(['Orbit', 'Trackball', 'Terrain', 'Spherical', 'FirstPerson', 'Flight', 'Drive', 'UFO'])(
    '%s: home follows the frame',
    (name) => {
      const upright = drive(name).pose;
      const { pose } = drive(name, {}, placed(plane(), { up: [0, 1, 0] }));
      const turned = ([x, y, z]) => [x, z, -y];
      expectNear([...pose.eye, ...forward(pose)], [...turned(upright.eye), ...turned(forward(upright))], 1e-8);
    },
  );

  test('the pivot survives a switch', () => {
    const { manipulator, driver, view } = drive('KeySwitch');
    const given = lookAt([0, -30, 20], [0, -15, 10], Z);
    void view.setPose(given);
    for (const code of ['Digit5', 'Digit6', 'Digit2', 'Digit7']) driver.key(code);
    expect(manipulator.activeIndex).toBe(6);
    expectNear(manipulator.active.center, [0, -15, 10]);
  });

  test('a pose on its side is levelled with its view direction kept', () => {
    for (const eye of [
      [0, -10, 0],
      [0, -3, 10],
    ]) {
      const { manipulator } = drive('Orbit');
      manipulator.setPose(lookAt(eye, [0, 0, 0], [1, 0, 0]));
      expectNear([...manipulator.pose.eye, ...manipulator.center, roll(manipulator.pose)], [...eye, 0, 0, 0, 0]);
    }
  });

  test('holding a drag at the pole of a planet, and panning there, does not spin the picture', () => {
    const { manipulator, driver, view } = drive(
      'Orbit',
      {},
      { scene: null, coordinateFrame: plumbcam.ellipsoidFrame() },
    );
    void view.setPose(lookAt([6378237, 0, -100], [6378137, 0, 0], [1, 0, 0]));
    for (let i = 0; i < 5; i++) {
      driver.drag([400, 100], [400, 500]);
      driver.drag([400, 300], [400, i % 2 ? 100 : 500], { buttons: 2 });
      expectNear([manipulator.heading, manipulator.elevation], [0, Math.PI / 2], 1e-4);
    }
  });

  test('a diagonal drag does not depend on how it is cut into events', () => {
    const [one, many] = [1, 50].map((events) => {
      const { driver, pose } = drive('Orbit');
      driver.drag([300, 200], [500, 300], { events });
      return pose.eye;
    });
    expectNear(one, many);
  });

  test('letting go of a flick makes no jump', () => {
    for (const options of [{}, { motion: null }]) {
      const { driver, manipulator } = drive('Orbit', options);
      driver.down([300, 300]);
      driver.advance(0.016);
      driver.move([400, 300]);
      const before = manipulator.getMatrix();
      driver.up();
      expect(manipulator.getMatrix()).toEqual(before);
    }
  });

  test('a glide of the center ends at its target, and home cancels it', () => {
    const { driver, view, manipulator } = drive('Orbit', {}, { transition: glide() });
    const doubleClick = () => [1, 2].forEach(() => driver.tap([500, 400]));
    void view.setPose(slanted, null);
    const hit = { point: [0, 0, 0], normal: [0, 0, 0] };
    plumbcam.pick(hit, manipulator, view.pose, view.lens, 0.25, -1 / 3);
    doubleClick();
    driver.rest();
    expectNear(plumbcam.centerOf([], view.pose), hit.point);
    doubleClick();
    void view.home();
    driver.rest();
    expectNear(plumbcam.centerOf([], view.pose), [0, 0, 0]);
  });

  test('zooming out from under the minimum distance backs off, and in and out cancel', () => {
    const { driver, manipulator } = drive('Orbit');
    const { distance } = manipulator;
    for (const notches of [-1, -1, 1, 1]) driver.wheel(notches);
    driver.rest();
    expectNear(manipulator.distance, distance);
    manipulator.distance = manipulator.minimumDistance / 100;
    driver.wheel(1);
    driver.rest();
    expectNear(manipulator.distance / (manipulator.minimumDistance / 100), Math.exp(0.16));
  });

  test('the scene follows two fingers, however slowly they spread', () => {
    const { driver, view } = drive('MultiTouchTrackball');
    void view.setPose(slanted);
    driver.fingers(
      [
        [350, 300],
        [450, 300],
      ],
      [
        [400, 270],
        [600, 270],
      ],
      { events: 500 },
    );
    expectNear(project([], view.pose, view.lens, [0, 0, 0]), [0.25, 0.1, slanted.distance / 2]);
  });

  test('Terrain removes roll when it is locked, and keeps it when it is free', () => {
    const rolled = lookAt([0, -30, 20], [0, 0, 0], [0.5, 0, 1]);
    for (const verticalAxisFixed of [true, false]) {
      const { manipulator } = drive('Terrain', { verticalAxisFixed });
      manipulator.setPose(rolled);
      expectNear(roll(manipulator.pose), verticalAxisFixed ? 0 : roll(rolled));
    }
  });

  test("FirstPerson's wheel works, and its drag heeds the lock", () => {
    const { driver, manipulator, pose } = drive('FirstPerson', { verticalAxisFixed: false });
    const { speed } = manipulator;
    driver.wheel(-1);
    driver.rest();
    expectNear(manipulator.speed / speed, Math.exp(0.2));
    driver.drag([400, 400], [400, 200]);
    driver.drag([400, 400], [600, 400]);
    expect(Math.abs(roll(pose))).toBeGreaterThan(0.1);
  });

  test("Drive's settings last, its home follows the scene, and neither a resize nor a missing scene stops it", () => {
    const { driver, manipulator, view, pose } = drive('Drive', { height: 3 });
    view.setSceneData(plane(50, 10));
    expectNear(pose.eye, [0, 0, 13]);
    driver.key('KeyW', 0.5);
    driver.resize(300, 300);
    expect(manipulator.velocity).toBeGreaterThan(1);
    manipulator.home();
    expectNear(manipulator.pose.eye, [0, 0, 13]);
    view.setSceneData(null, false);
    manipulator.init();
    driver.key('KeyW', 0.5);
    expect(pose.eye[1]).toBeGreaterThan(1);
  });

  test("UFO's and KeySwitch's homes follow the scene too, also when called directly", () => {
    for (const name of ['UFO', 'KeySwitch']) {
      const { manipulator, view } = drive(name);
      view.setSceneData(box([90, -1, -1], [110, 1, 1]), false);
      manipulator.home();
      expectNear(manipulator.pose.eye[0], 100);
    }
  });

  test('picking heeds the mask', () => {
    const scene = group(masked(plane(), 1), masked(plane(100, 10), 2));
    const { driver, view } = drive('Orbit', { intersectionMask: 1 }, { scene });
    void view.setPose(slanted);
    driver.wheel(-1);
    driver.advance(0.02);
    expectNear(view.anchor, [0, 0, 0]);
  });

  test('Spherical pushes ahead, takes an explicit home whole, keeps a map looking down, and survives a throw of no length', () => {
    const { driver, manipulator, view, pose } = drive('Spherical', {}, { scene: null });
    for (let i = 0; i < 100; i++) driver.wheel(-1);
    driver.rest();
    expect(pose.eye[1]).toBeGreaterThan(0);
    expectNear([pose.eye[0], pose.eye[2]], [0, 0]);
    manipulator.setHomePosition([5, 5, 5], [1, 0, 0], Z);
    void view.home();
    expectNear(pose.eye, [5, 5, 5]);
    manipulator.rotationMode = 'map';
    void view.home();
    driver.drag([500, 300], [500, 200], { duration: 0, thrown: true });
    expect(driver.rest()).toBe(true);
    expectNear(forward(pose), [0, 0, -1]);
  });

  test('UFO looks the way that its keys say, keeps its course meanwhile, and forgets it at home', () => {
    const { driver, manipulator, view, pose } = drive('UFO');
    const home = clonePose(pose);
    const press = (code, modifiers) => (driver.key(code, 0.2, modifiers), driver.rest());
    press('ArrowUp', { ctrlKey: true });
    expectNear([manipulator.heading, manipulator.elevation], [0, 0]);
    press('ArrowRight', { ctrlKey: true });
    expectNear(manipulator.heading, -0.2);
    press('ArrowUp');
    expectNear([pose.eye[0], pose.eye[2]], [home.eye[0], home.eye[2]]);
    press('Enter', { ctrlKey: true });
    expectNear(forward(pose), [0, 1, 0]);
    void view.home();
    expectNear(manipulator.getMatrix(), matrixOf([], home));
    manipulator.setByMatrix(matrixOf([], slanted));
    expectNear(manipulator.getMatrix(), matrixOf([], slanted));
  });

  test('NodeTracker centres and frames its object, stays rigid under uneven scale, and takes back its own matrix', () => {
    const trackNode = nodeAt([0, 2, 0, 0, -1, 0, 0, 0, 0, 0, 3, 0, 10, 0, 0, 1], [1, 0, 0]);
    const { manipulator, driver } = drive('NodeTracker', { trackNode, trackerMode: 'centerAndRotation' });
    expectNear(manipulator.center, [10, 2, 0]);
    expectNear(manipulator.distance, (1.5 * 3) / Math.sin((25 * Math.PI) / 180));
    const before = manipulator.getMatrix();
    expectNear(
      [0, 4, 8].map((i) => Math.hypot(...before.slice(i, i + 3))),
      [1, 1, 1],
    );
    driver.drag([300, 300], [400, 350]);
    manipulator.setByMatrix(before);
    expectNear(manipulator.getMatrix(), before);
  });

  test('CameraViewSwitch starts at the first viewpoint', () => {
    const viewpoints = [slanted, lookAt([1, 1, 1], [0, 0, 0], Z)].map((pose) => nodeAt(matrixOf([], pose)));
    expectNear(new plumbcam.CameraViewSwitchManipulator({ viewpoints }).getMatrix(), matrixOf([], slanted));
  });

  test('the path reader keeps a last key with no line end, and names a word', () => {
    expect(plumbcam.readPath('0 0 0 0 0 0 0 1\n1 1 1 1 0 0 0 1').keys).toHaveLength(2);
    expect(() => plumbcam.readPath('0 0 0 0 0 0 0 1\n1 1 oops 1 0 0 0 1\n')).toThrow(/line 2/i);
  });

  test("a path's home is its first key at any speed, and it keeps asking for frames", () => {
    const path = plumbcam.readPath('5 0 0 0 0 0 0 1\n15 10 0 0 0 0 0 1');
    const { driver, view, pose } = drive('AnimationPath', { path, timeScale: 2 });
    driver.advance(1);
    expect(gap(pose.eye, [2, 0, 0])).toBeLessThan(1e-9);
    void view.home();
    expectNear(pose.eye, [0, 0, 0]);
    let asked = 0;
    view.on('redraw', () => asked++);
    driver.advance(0.5);
    expect(asked).toBeGreaterThanOrEqual(30);
  });
});
