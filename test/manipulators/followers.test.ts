import { describe, expect, test, vi } from 'vitest';
import * as plumbcam from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { expectNear, forward, roll } from '../core/support.js';
import { plane } from '../support/scenes.js';

const { AnimationPathManipulator, KeySwitchManipulator, NodeTrackerManipulator, flatFrame, lookAt, matrixOf } =
  plumbcam;

describe('NodeTracker', () => {
  /** An object at x, turned about Y and then banked about its own Z, in a Y-up world. */
  const object = { x: 0, yaw: 0, bank: 0 };
  const trackNode = {
    getMatrix(out) {
      const [sy, cy, sb, cb] = [object.yaw, object.bank].flatMap((angle) => [Math.sin(angle / 2), Math.cos(angle / 2)]);
      return matrixOf(out, { eye: [object.x, 0, 0], rotation: [sy * sb, sy * cb, cy * sb, cy * cb], distance: 1 });
    },
    getSphere: () => ({ center: [0, 0, 0], radius: 1 }),
  };

  test.each([
    ['center', 0, false],
    ['centerAndAzimuth', 1, false],
    ['centerAndRotation', 1, true],
  ])('%s takes just that from its object', (trackerMode, heading, banks) => {
    Object.assign(object, { x: 0, yaw: 0, bank: 0 });
    const tracker = new NodeTrackerManipulator({ trackNode, trackerMode });
    const driver = new Driver(tracker, { coordinateFrame: flatFrame([0, 1, 0]) });
    const { distance, elevation } = tracker;
    Object.assign(object, { x: 30, yaw: 1, bank: 0.4 });
    driver.frame();
    const { pose } = driver.view;
    expectNear([...plumbcam.centerOf([], pose), pose.distance, tracker.heading], [30, 0, 0, distance, heading]);
    expectNear(roll(pose, [0, 1, 0]), banks ? Math.sin(0.4) : 0);
    if (!banks) expectNear(tracker.elevation, elevation);
  });

  test('keeps its object in the middle through any input, and its pose through a bad matrix', () => {
    Object.assign(object, { x: 3, yaw: 0, bank: 0 });
    const driver = new Driver(new NodeTrackerManipulator({ trackNode }), { scene: plane() });
    driver.drag([100, 100], [300, 200], { thrown: true });
    driver.wheel(-3, [700, 100]);
    driver.push({ type: 'command', action: 'pan', dx: 1, dy: 1 });
    driver.rest();
    object.x = NaN;
    driver.frame();
    expectNear(plumbcam.centerOf([], driver.view.pose), [3, 0, 0]);
  });
});

test("CameraViewSwitch steps through the scene's cameras by key and by tap, wrapping round", () => {
  const poses = [1, 2, 3].map((x) => lookAt([x, -5, 1], [0, 0, 0], [0, 0, 1]));
  const getViewpoints = () => poses.map((pose) => ({ getMatrix: (out) => matrixOf(out, pose) }));
  const driver = new Driver(new plumbcam.CameraViewSwitchManipulator(), { scene: { ...plane(), getViewpoints } });
  const moves = [() => driver.key('BracketLeft'), () => driver.key('BracketRight'), () => driver.tap([9, 9])];
  expectNear(
    moves.map((move) => (move(), driver.view.pose.eye[0])),
    [3, 1, 2],
  );
  poses[1].eye[2] = 8;
  driver.frame();
  expectNear(driver.view.pose.eye, [2, -5, 8]);
  expect(() => (driver.view.cameraManipulator.index = 3)).toThrow(/^index/);
});

describe('AnimationPath', () => {
  const path = plumbcam.readPath('1 0 0 0 0 0 0 1\n3 2 0 0 0 0 0 1');

  test.each([
    ['loop', 1, 0.5, 3],
    ['swing', 1, 1.5, 3],
    ['once', 1, 2, 1],
    ['loop', -1, 1.5, 3],
  ])('%s at speed %d plays to x = %d in 6.5 s, with %d laps', (loop, timeScale, x, laps) => {
    const onLap = vi.fn();
    const driver = new Driver(new AnimationPathManipulator({ path, loop, timeScale, onLap }));
    driver.advance(6.5);
    expectNear(driver.view.pose.eye[0], x);
    expect(onLap).toHaveBeenCalledTimes(laps);
    expect(driver.view.busy).toBe(loop !== 'once');
  });

  test('pauses by key, seeks, and draws nothing while paused', () => {
    const player = new AnimationPathManipulator({ path });
    const driver = new Driver(player);
    driver.advance(0.5);
    driver.key('KeyP');
    driver.advance(5);
    expect(driver.view.busy).toBe(false);
    expectNear(driver.view.pose.eye[0], 0.5);
    player.time = 2.25;
    driver.key('KeyP');
    driver.advance(0.25);
    expectNear([driver.view.pose.eye[0], player.pathTime], [1.5, 2.5]);
  });
});

describe('KeySwitch', () => {
  test("axis views and limits go by the up of a Globe that is active, not by the View's", () => {
    const globe = new plumbcam.GlobeManipulator();
    const driver = new Driver(new KeySwitchManipulator({ members: [{ manipulator: globe }] }));
    const { view } = driver;
    view.setPose(globe.poseAt({ longitude: 0.2, latitude: 0.3, height: 5000, pitch: -0.8 }));
    view.constraints.push(plumbcam.limits({ minElevation: 0.5 }));
    driver.rest();
    expect(globe.pitch).toBeCloseTo(-0.8, 9);
    view.setPose(plumbcam.axisView(view, 'top'));
    expect(globe.pitch).toBeCloseTo(-Math.PI / 2, 6);
  });

  test('switches by key and from code, says so, and sends input to the active member only', () => {
    const seen = [];
    const keySwitch = new KeySwitchManipulator({ onSwitch: ({ active }) => seen.push(active.constructor.name) });
    const driver = new Driver(keySwitch, { scene: plane() });
    for (const digit of [1, 2, 3, 4, 5, 6, 7, 8]) driver.key(`Digit${digit}`);
    expect(driver.keyDown('Digit1', { ctrlKey: true })).toBe(false);
    keySwitch.select(4);
    expect(seen.join(' ').replaceAll('Manipulator', '')).toBe('Flight Drive Terrain Orbit FirstPerson Spherical Orbit');
    const idle = keySwitch.members[6].manipulator.getMatrix();
    const before = forward(driver.view.pose);
    driver.drag([100, 100], [200, 100]);
    expect(forward(driver.view.pose)).not.toEqual(before);
    expect(keySwitch.members[6].manipulator.getMatrix()).toEqual(idle);
    expect(() => keySwitch.select(7)).toThrow(/^index/);
  });
});
