import {
  AnimationPath,
  centerOf,
  clonePose,
  flatFrame,
  forwardOf,
  lookAt,
  OrbitManipulator,
  readPath,
  recordPath,
  rightOf,
  tour,
  View,
  writePath,
  type CameraPath,
  type PathKey,
  type Pose,
  type Vec3,
} from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { describe, expect, test } from 'vitest';
import { distance, dot, normalize } from '../../src/math/algebra.js';
import { box, placed } from '../support/scenes.js';

function poseAt(path: CameraPath, time: number): Pose {
  const pose: Pose = { eye: [0, 0, 0], rotation: [0, 0, 0, 1], distance: 7 };
  path.sample(pose, time);
  return pose;
}

const near = (values: readonly number[], digits = 9) => values.map((value) => expect.closeTo(value, digits));
const forward = (pose: Pose) => forwardOf([0, 0, 0], pose.rotation);
const Z: Vec3 = [0, 0, 1];

describe('AnimationPath', () => {
  const first: PathKey = { time: 1, eye: [0, 0, 0], rotation: [0, 0, 0, 2] };
  const second: PathKey = { time: 5, eye: [4, 8, -4], rotation: [0, 0, -1, -1] };
  const path = new AnimationPath([second, first]);

  test('moves in a line and turns evenly the short way, whatever the length of the quaternions', () => {
    const { eye, rotation } = poseAt(path, 2);
    expect(eye).toEqual([1, 2, -1]);
    expect(rotation).toEqual(near([0, 0, Math.sin(Math.PI / 16), Math.cos(Math.PI / 16)]));
  });

  test('holds its ends', () => {
    expect([path.startTime, path.endTime, poseAt(path, -9).eye, poseAt(path, 9).eye]).toEqual([
      1,
      5,
      first.eye,
      second.eye,
    ]);
    expect(poseAt(new AnimationPath([second]), 0).eye).toEqual(second.eye);
  });

  test('leaves alone what it does not know', () => {
    expect(poseAt(path, 2).distance).toBe(7);
    expect(poseAt(new AnimationPath([]), 2).eye).toEqual([0, 0, 0]);
    const zoom = new AnimationPath([first, second].map((key) => ({ ...key, distance: 2 * key.time })));
    expect(poseAt(zoom, 2).distance).toBe(4);
  });

  test('shares no arrays, and names a bad key', () => {
    path.keys[0]!.eye[0] = 9;
    expect(path.keys).toEqual([first, second]);
    expect(() => new AnimationPath([{ ...first, time: NaN }])).toThrow('key.time');
    expect(() => new AnimationPath([{ ...first, rotation: [0, 0, 0, 0] }])).toThrow('key.rotation');
  });
});

describe('recordPath', () => {
  test('plays back every frame that was shown, and keeps two keys for a rest', () => {
    const driver = new Driver(new OrbitManipulator(), { scene: box() });
    const recorder = recordPath(driver.view);
    const shown = new Map<number, Pose>();
    driver.view.on('frame', () => void shown.set(driver.time / 1000, clonePose(driver.view.pose)));
    driver.frame();
    driver.advance(5);
    driver.drag([400, 300], [500, 350], { thrown: true });
    driver.wheel(-2);
    driver.advance(10);
    const path = recorder.stop();

    expect(path.endTime).toBeCloseTo(15.25, 9);
    expect(path.keys.length).toBeLessThan(shown.size / 5);
    for (const [time, pose] of shown) {
      const played = poseAt(path, time);
      expect([...played.eye, played.distance]).toEqual(near([...pose.eye, pose.distance]));
    }
    driver.drag([400, 300], [0, 0]);
    expect(recorder.stop()).toBe(path);
  });

  test('stands still through rests that drew no frames', () => {
    const view = new View({ scene: box() });
    view.setCameraManipulator(new OrbitManipulator());
    let wanted = false;
    view.on('redraw', () => (wanted = true));
    const drawFrom = (time: number) => {
      for (; wanted; time += 16) {
        wanted = false;
        view.frame(time);
      }
    };
    drawFrom(0);
    const home = clonePose(view.pose);
    const recorder = recordPath(view);
    drawFrom(60_000);
    view.push({ type: 'wheel', time: 65_000, x: 0, y: 0, dx: 0, dy: 3 });
    drawFrom(65_010);
    const zoomed = clonePose(view.pose);
    void view.setPose(home);
    drawFrom(70_000);
    const path = recorder.stop(72_000);

    expect([path.startTime, path.endTime]).toEqual(near([0, 12]));
    expect(poseAt(path, 4.98).eye).toEqual(near(home.eye));
    expect(poseAt(path, 9.98).eye).toEqual(near(zoomed.eye));
    expect(poseAt(path, 10).eye).toEqual(near(home.eye));
  });

  test('with no frame, it holds the one pose', () => {
    const view = new View();
    expect(recordPath(view).stop().keys).toEqual([{ ...view.pose, time: 0 }]);
  });
});

describe.each<[Vec3, number]>([
  [Z, 1],
  [[0, 1, 0], 1e-4],
  [[1, 2, -3], 1e5],
])('a tour with up %j at scale %d', (up, scale) => {
  const world = placed(box(), { up, scale });
  const pose = (eye: Vec3, center: Vec3) => lookAt(world.toWorld(eye), world.toWorld(center), up);
  const poses = [
    pose([9, 0, 2], [0, 0, 0]),
    pose([0, 5, 6], [1, 0, 0]),
    pose([-20, 1, 1], [0, 0, 3]),
    pose([0, -7, 0], [0, 2, 0]),
  ];
  const speedAt = (path: CameraPath, time: number) =>
    distance(poseAt(path, time).eye, poseAt(path, time + 1e-4).eye) / 1e-4 / scale;

  test.each([false, true])('passes each pose without stopping or rolling (closed: %s)', (closed) => {
    const path = tour(world, poses, { closed, duration: 10 });
    expect([path.startTime, path.endTime]).toEqual([0, 10]);
    const times = poses.map((wanted) => {
      const key = path.keys.find(({ eye }) => distance(eye, wanted.eye) < 1e-9 * scale)!;
      expect(forward(poseAt(path, key.time))).toEqual(near(forward(wanted)));
      return key.time;
    });
    for (const time of closed ? times : times.slice(1, -1)) {
      const arriving = speedAt(path, (time || 10) - 1e-4);
      expect(arriving).toBeGreaterThan(1);
      expect(speedAt(path, time) / arriving).toBeCloseTo(1, 1);
    }
    for (let time = 0; time < 10; time += 0.013) {
      expect(Math.abs(dot(rightOf([0, 0, 0], poseAt(path, time).rotation), normalize([0, 0, 0], up)))).toBeLessThan(
        1e-4,
      );
    }
    expect(poseAt(readPath(writePath(path)), 3).eye.map((x) => x / scale)).toEqual(
      near(poseAt(path, 3).eye.map((x) => x / scale)),
    );
  });

  test('circles a model that all the poses look at, and turns on the spot when they share an eye', () => {
    const around = tour(world, [pose([9, 0, 2], [0, 0, 0]), pose([-9, 0, 2], [0, 0, 0])]);
    expect(world.toLocal(centerOf([0, 0, 0], poseAt(around, 2)))).toEqual(near([0, 0, 0], 3));
    const panorama = tour(world, [pose([1, 1, 1], [9, 0, 0]), pose([1, 1, 1], [0, 30, 0])]);
    expect(world.toLocal(poseAt(panorama, 2).eye)).toEqual(near([1, 1, 1]));
  });
});

test('a tour takes repeated poses, one pose and views straight down, and names a bad argument', () => {
  const view = { coordinateFrame: flatFrame(Z) };
  const [top, side] = [lookAt([0, 0, 5], [0, 0, 0], [0, 1, 0]), lookAt([5, 0, 0], [0, 0, 0], Z)];
  expect(tour(view, [top, top, side, top], { closed: true }).endTime).toBe(8);
  expect(poseAt(tour(view, [top], { closed: true }), 1).eye).toEqual(near(top.eye));
  expect(() => tour(view, [])).toThrow('poses');
  expect(() => tour(view, [top, side], { duration: 0 })).toThrow('duration');
});
