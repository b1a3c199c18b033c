import {
  CameraManipulator,
  clonePose,
  FirstPersonManipulator,
  glide,
  NodeTrackerManipulator,
  OrbitManipulator,
  type Pose,
  type Vec3,
} from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { nodeOf } from 'plumbcam/three';
import { Object3D } from 'three';
import { describe, expect, test } from 'vitest';
import { manipulators, type Subject } from '../support/manipulators.js';
import { box } from '../support/scenes.js';
import { angleBetween, cameraOf, DEGREE, distance, gap, stage, worlds } from './stage.js';

/** The poses at each 60 Hz frame of a handover, from the last before it until it has long ended. */
function handOver(from: Subject, to: Subject, drags: boolean, orthographic: boolean): Pose[] {
  const { world } = [from, to].find(({ name }) => name === 'Globe') ?? from;
  const driver = new Driver(from.create(), { ...world, camera: cameraOf(orthographic), transition: glide() });
  const { view } = driver;
  driver.drag([400, 300], [470, 280]);
  driver.rest(3);

  const poses = [clonePose(view.pose)];
  view.setCameraManipulator(to.create(), false);
  driver.frame();
  for (let frame = 0; frame < 60; frame++) {
    poses.push(clonePose(view.pose));
    if (drags && frame === 18) driver.down([400, 300]);
    if (drags && frame > 18 && frame <= 48) driver.move([400 + (frame - 18), 300]);
    driver.advance(1 / 60);
  }
  return poses;
}

describe.each(manipulators)('from $name', (from) => {
  describe.each([
    ['at rest', false, false],
    ['with a drag from midway', true, false],
    ['orthographic', false, true],
  ])('%s', (_, drags, orthographic) => {
    test.each(manipulators)('to $name, the picture never jumps', (to) => {
      const poses = handOver(from, to, drags, orthographic);
      const [before, first] = poses as [Pose, Pose];
      const shift = (a: Pose, b: Pose) => distance(a.eye, b.eye);
      // Only an orthographic picture shows its distance.
      const zoom = (a: Pose, b: Pose) => (orthographic ? Math.abs(a.distance - b.distance) : 0);
      const size = Math.max(...poses.map((pose) => pose.distance + Math.hypot(...pose.eye)));
      for (const [measure, rounding] of [
        [angleBetween, 1e-12],
        [shift, 1e-12 * size],
        [zoom, 1e-12 * size],
      ] as const) {
        expect(measure(before, first), 'at the start').toBeLessThan(rounding);
        const whole = Math.max(...poses.map((pose) => measure(before, pose)));
        const largest = Math.max(...poses.slice(1).map((pose, i) => measure(poses[i]!, pose)));
        if (process.env.PLUMBCAM_FIGURES && whole > rounding) console.log(`share ${largest / whole}`);
        expect(largest, measure.name).toBeLessThan(whole / 10 + rounding);
      }
    });
  });
});

test('all fifteen take part', () => expect(manipulators).toHaveLength(15));

test('a manipulator with only a pose takes the picture and gives it back', () => {
  const scene = stage({ eye: [3, -9, 4], transition: glide() });
  const before = scene.snapshot();
  for (const next of [new CameraManipulator(), new OrbitManipulator()]) {
    const gaps = scene.trace(
      () => gap(before, scene.view.pose),
      () => scene.view.setCameraManipulator(next, false),
    );
    expect(Math.max(...gaps)).toBeLessThan(1e-12);
  }
});

test.each(worlds)('after a walk towards a wall, Orbit turns about the wall and pans at its pace: $name', (world) => {
  const scene = stage({ ...world, model: box([-20, 0, -20], [20, 1, 20]), transition: glide() });
  const { view, driver } = scene;
  const switchTo = (next: CameraManipulator) => {
    const [before, eye] = [scene.snapshot(), scene.eye()];
    const moves = scene.trace(
      () => angleBetween(before, view.pose) + distance(eye, scene.eye()),
      () => view.setCameraManipulator(next, false),
    );
    expect(Math.max(...moves)).toBeLessThan(1e-9);
  };
  switchTo(new FirstPersonManipulator({ motion: null }));
  driver.keyDown('KeyW');
  while (scene.eye()[1] < -7) driver.advance(0.002);
  driver.keyUp('KeyW');
  driver.rest();
  const ahead = -scene.eye()[1];
  expect(ahead).toBeCloseTo(7, 0);

  switchTo(new OrbitManipulator());
  expect(scene.distance()).toBeCloseTo(ahead, 9);
  driver.drag([400, 300], [500, 300], { buttons: 2 });
  expect(scene.eye()[0]).toBeCloseTo((-ahead * Math.tan(25 * DEGREE)) / 3, 9);
});

test('an object whose parent moves and turns stays centred, at its distance, while it is orbited', () => {
  const [parent, child] = [new Object3D(), new Object3D()];
  parent.add(child);
  const scene = stage({
    manipulator: new NodeTrackerManipulator({
      positionTime: 0,
      heightTime: 0,
      headingTime: 0,
      trackNode: nodeOf(child),
    }),
  });
  const { view, driver } = scene;
  view.on('beforeFrame', (time) => {
    parent.position.x = time / 1000;
    parent.rotation.z = (30 * DEGREE * time) / 1000;
  });
  const errors = scene.trace(
    () => {
      const origin: Vec3 = parent.position.toArray();
      return scene.slip(origin, [400, 300]) + Math.abs(distance(origin, view.pose.eye) - 10);
    },
    () => {
      driver.advance(2);
      driver.drag([400, 300], [325, 300]);
    },
  );
  expect(Math.max(...errors)).toBeLessThan(1e-9);
  expect(scene.heading()).toBeCloseTo(45 + (30 * view.time) / 1000, 6);
});

test('leaving a banked object, the roll eases out while input works at once', () => {
  const aircraft = new Object3D();
  const tracker = new NodeTrackerManipulator({
    positionTime: 0,
    heightTime: 0,
    headingTime: 0,
    trackNode: nodeOf(aircraft),
    trackerMode: 'centerAndRotation',
  });
  const scene = stage({ manipulator: tracker, transition: glide() });
  const { view, driver } = scene;
  aircraft.rotation.y = 40 * DEGREE;
  driver.rest();
  const before = scene.snapshot();
  expect(Math.abs(scene.roll())).toBeCloseTo(40, 9);

  view.setCameraManipulator(new OrbitManipulator(), false);
  driver.frame();
  expect(gap(before, view.pose)).toBeLessThan(1e-12);
  driver.down([400, 300]);
  driver.move([350, 300]);
  driver.frame();
  expect(scene.heading()).toBeCloseTo(30, 9);

  const rolls = scene.trace(
    () => Math.abs(scene.roll()),
    () => {
      driver.advance(0.3);
      driver.up();
    },
  );
  const steps = rolls.map((roll, i) => (rolls[i - 1] ?? 40) - roll);
  expect(Math.min(...steps)).toBeGreaterThan(-1e-9);
  expect(Math.max(...steps)).toBeLessThan(4);
  expect(rolls.at(-1)).toBeLessThan(1e-12);
});
