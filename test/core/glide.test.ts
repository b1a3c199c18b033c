import { describe, expect, test } from 'vitest';
import { CameraManipulator, centerOf, clonePose, glide, limits, lookAt, OrbitManipulator, upOf, View } from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { dot, expectNear, forward, roll } from './support.js';

const ORIGIN = [0, 0, 0];
const Z = [0, 0, 1];
const south = lookAt([0, -8, 0], ORIGIN, Z);
const linear = glide({ duration: 1, easing: (time) => time });
/** Looks at the origin from a heading and an elevation, in degrees. */
function facing(heading, elevation = 0) {
  const [h, e] = [heading, elevation].map((degrees) => (degrees * Math.PI) / 180);
  const eye = [8 * Math.sin(h) * Math.cos(e), -8 * Math.cos(h) * Math.cos(e), 8 * Math.sin(e)];
  return lookAt(eye, ORIGIN, [-Math.sin(h) * Math.sin(e), Math.cos(h) * Math.sin(e), Math.cos(e)]);
}

/** The pose that shows part of the way through a second's change. */
function partWay(from, change, seconds, manipulator = new CameraManipulator()) {
  const driver = new Driver(manipulator, { transition: linear });
  void driver.view.setPose(from, null);
  driver.frame();
  change(driver.view);
  driver.advance(seconds);
  return driver.view.pose;
}
const between = (from, to, seconds) => partWay(from, (view) => view.setPose(to), seconds);

function expectPose(pose, expected) {
  const parts = (of) => [...of.eye, ...forward(of), ...upOf([0, 0, 0], of.rotation), of.distance];
  expectNear(parts(pose), parts(expected), 1e-7);
}

test('the default eases in and out over 0.6 s', () => {
  const { duration, easing } = glide();
  expect([duration, ...[0, 0.25, 0.5, 1].map(easing)]).toEqual([0.6, 0, 0.15625, 0.5, 1]);
});

describe('a move', () => {
  test.each([
    [
      [0, 0],
      [120, 60],
      [30, 15],
    ],
    [
      [170, -20],
      [-150, 20],
      [180, -10],
    ],
    [
      [0, 90],
      [80, -90],
      [20, 45],
    ],
    [
      [40, -90],
      [-40, 90],
      [20, -45],
    ],
  ])('from %j to %j changes heading and elevation evenly', (from, to, quarter) => {
    expectPose(between(facing(...from), facing(...to), 0.25), facing(...quarter));
  });

  test('to a rolled pose rolls evenly', () => {
    expectNear(Math.abs(roll(between(south, lookAt(south.eye, ORIGIN, [1, 0, 0]), 0.5))), Math.SQRT1_2);
  });

  test('between a level pose and a rolled one turns about one axis', () => {
    const rolled = lookAt([8, 0, 0], ORIGIN, [0, 1, 0]);
    const sign = Math.sign(dot(south.rotation, rolled.rotation));
    const sum = south.rotation.map((part, i) => part + sign * rolled.rotation[i]);
    for (const { rotation } of [between(south, rolled, 0.5), between(rolled, south, 0.5)]) {
      expectNear(Math.abs(dot(rotation, sum)), Math.hypot(...sum));
    }
  });

  test('of the distance alone takes its time', () => {
    expectNear(between(south, { ...south, distance: 2 }, 0.5).distance, 4);
  });

  test('zooms at an even rate, and its center keeps pace with the distance', () => {
    const pose = between(south, lookAt([6, -2, 0], [6, 0, 0], Z), 0.5);
    expectNear([pose.distance, ...centerOf([0, 0, 0], pose)], [4, 4, 0, 0]);
  });

  test('goes the long way round when a limit bars the short one', () => {
    const pose = partWay(
      facing(150),
      (view) => {
        view.constraints.push(limits({ minHeading: -2.8, maxHeading: 2.8 }));
        void view.setPose(facing(-150));
      },
      0.5,
      new OrbitManipulator(),
    );
    expectPose(pose, south);
  });

  test('shows its end while its path gives no pose', () => {
    const broken = glide({ path: (out) => void (out.eye[0] = NaN) });
    expectPose(
      partWay(south, (view) => view.setPose(facing(90), broken), 0.1),
      facing(90),
    );
  });

  test('jumps before the first frame', async () => {
    const view = new View({ transition: linear });
    expect(await view.setPose(south)).toBe(true);
    expectPose(view.pose, south);
  });
});

describe('a smoothed change', () => {
  const smoothTo = (pose) => (view) => view.smooth(() => view.cameraManipulator.setPose(pose));

  test('fades out its shift, its turn and its zoom together', () => {
    const pose = partWay(south, smoothTo(lookAt([4, -8, 0], [0, -8, 0], Z)), 0.25);
    const turned = Math.PI / 8;
    expectNear([...pose.eye, pose.distance], [1, -8, 0, 7]);
    expectNear(forward(pose), [-Math.sin(turned), Math.cos(turned), 0]);
  });

  test('of the distance alone has nothing to hide', () => {
    expect(partWay(south, smoothTo({ ...clonePose(south), distance: 2 }), 0.25).distance).toBe(2);
  });

  test('is not ended by input', () => {
    const change = (view) => (smoothTo(lookAt([4, -8, 0], [4, 0, 0], Z))(view), view.interrupt());
    expectNear(partWay(south, change, 0.5).eye, [2, -8, 0]);
  });
});

test('a constraint sees where the pose came from, except after a jump, and a pose that it spoils is dropped', () => {
  const manipulator = new CameraManipulator();
  const { view } = new Driver(manipulator);
  void view.setPose(south);
  let moved;
  view.constraints.push((pose, previous) => void (moved = pose.eye[0] - previous.eye[0]));
  manipulator.setPose(lookAt([3, -8, 0], [3, 0, 0], Z));
  expect(moved).toBe(3);
  void view.setPose(south);
  expect(moved).toBe(0);

  view.constraints.push((pose) => void (pose.eye[0] && (pose.distance = NaN)));
  manipulator.setPose(facing(90));
  view.refresh();
  expectPose(view.pose, south);
  expectPose(manipulator.pose, south);
});

test('a manipulator can have its own steps constrained, each from the one before', () => {
  const view = new View({ pose: south });
  view.constraints.push((pose, previous) => void (pose.eye[0] = Math.min(pose.eye[0], previous.eye[0] + 1)));
  const xs = [undefined, undefined, true].map((jumped) => {
    const pose = facing(90);
    view.constrain(pose, jumped);
    return pose.eye[0];
  });
  expect(xs).toEqual([1, 2, 8]);
});
