import {
  AnimationPath,
  AnimationPathManipulator,
  CameraViewSwitchManipulator,
  OrbitManipulator,
  lookAt,
  project,
  readPath,
  recordPath,
  tour,
  View,
  writePath,
} from 'plumbcam';
import { box, Driver } from 'plumbcam/testing';
import { createView } from 'plumbcam/three';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { expectNear, gap } from '../core/support.js';

const Z = [0, 0, 1];
const near = { ...lookAt([0, -4, 0], [0, 0, 0], Z), fov: 2 * Math.atan(0.5) };
const far = { ...lookAt([0, -20, 0], [0, 0, 0], Z), fov: 2 * Math.atan(0.1) };
const sides = [
  [0, -9, 2],
  [9, 0, 2],
  [0, 9, 2],
].map((eye) => lookAt(eye, [0, 0, 0], Z));
const poseAt = (path, time) => {
  const pose = lookAt([0, -1, 0], [0, 0, 0], Z);
  path.sample(pose, time);
  return pose;
};

test.for([
  ['a tour', () => tour(new View(), [near, far], { duration: 2 })],
  [
    'two keys',
    () =>
      new AnimationPath([
        { time: 0, ...near },
        { time: 2, ...far },
      ]),
  ],
])("a dolly zoom by %s keeps its subject's height, and is recorded", ([, make], { annotate }) => {
  const driver = new Driver(new AnimationPathManipulator({ path: make(), loop: 'once' }));
  const { view } = driver;
  const recorder = recordPath(view);
  let worst = 0;
  view.on(
    'frame',
    () => (worst = Math.max(worst, Math.abs(project([], view.pose, view.lens, [0, 0, 1])[1] / 0.5 - 1))),
  );
  driver.rest();
  expect(worst).toBeLessThan(0.01);
  expectNear([view.pose.fov, recorder.stop().keys.at(-1).fov], [far.fov, far.fov]);
  return annotate(`height within ${(100 * worst).toPrecision(2)}%`);
});

test('a path with a field of view is written as eight numbers a key, as OpenSceneGraph reads it', () => {
  const text = writePath(tour(new View(), [near, far]));
  expect(
    new Set(
      text
        .trim()
        .split('\n')
        .map((line) => line.split(' ').length),
    ),
  ).toEqual(new Set([8]));
  expectNear(poseAt(readPath(text), 4).eye, far.eye);
});

describe('a tour', () => {
  test.each([false, true])('says when it reaches each stop, closed: %s', (closed) => {
    const poses = [sides[0], sides[1], sides[1], sides[2]];
    const path = tour(new View(), poses, { closed, duration: 10 });
    expect(path.stopTimes).toHaveLength(4);
    path.stopTimes.forEach((time, i) => expectNear(poseAt(path, time).eye, poses[i].eye));
  });

  test('holds at a stop, and eases into it', () => {
    const path = tour(new View(), sides, { hold: [0, 3, 1] });
    expect([...path.stopTimes, path.endTime].map(Math.round)).toEqual([0, 4, 11, 12]);
    for (const time of [4, 5.5, 7]) expectNear(poseAt(path, time).eye, sides[1].eye);
    expect(gap(poseAt(path, 3.95).eye, sides[1].eye)).toBeLessThan(0.02);
    expect(() => tour(new View(), sides, { hold: 4, duration: 12 })).toThrow(/^duration/);
    expect(() => tour(new View(), sides, { hold: -1 })).toThrow(/^hold/);
  });

  test('that is scrubbed to its very end stays there', () => {
    const player = new AnimationPathManipulator({ path: tour(new View(), sides, { duration: 0.7 }), paused: true });
    const driver = new Driver(player);
    player.time = 7 * 0.1;
    driver.advance(1);
    expectNear(driver.view.pose.eye, sides[2].eye);
  });
});

test.each([false, true])(
  'a path with no distances has its center on what it looks at, orthographic: %s',
  (orthographic) => {
    const path = readPath(
      writePath(
        tour(
          new View(),
          sides.map(({ eye }) =>
            lookAt(
              eye.map((value) => 100 * value),
              [0, 0, 0],
              Z,
            ),
          ),
        ),
      ),
    );
    const camera = { readLens: (out) => void (out.orthographic = orthographic), write() {} };
    const driver = new Driver(new AnimationPathManipulator({ path }), {
      camera,
      scene: box([-100, -100, -100], [100, 100, 100]),
    });
    driver.advance(4);
    expectNear(driver.view.pose.distance, Math.hypot(900, 200) * (orthographic ? 1 : 8 / 9), 1e-3);
  },
);

test("CameraViewSwitch takes each camera's field of view, and home in another manipulator gives the app's back", () => {
  const [own, ...others] = [50, 20, 80].map((fov) => new THREE.PerspectiveCamera(fov).translateZ(fov));
  const view = createView(own, null, { scene: new THREE.Scene().add(own, ...others) });
  view.setCameraManipulator(new CameraViewSwitchManipulator());
  const driver = new Driver(view);
  const moves = [() => {}, () => driver.key('BracketRight'), () => view.setCameraManipulator(new OrbitManipulator())];
  expect(moves.map((move) => (move(), driver.rest(), own.fov))).toEqual([20, 80, 50]);
});
