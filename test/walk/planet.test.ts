import * as plumbcam from 'plumbcam';
import { collision, ellipsoidFrame, FirstPersonManipulator, lookAt, WalkManipulator } from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { expect, test } from 'vitest';
import { ellipsoid } from '../support/scenes.js';

const RADIUS = 6378137;
const world = {
  scene: ellipsoid(RADIUS),
  coordinateFrame: ellipsoidFrame({ equatorialRadius: RADIUS, polarRadius: RADIUS }),
};
const heightOf = ({ view }: Driver) => Math.hypot(...view.pose.eye) - RADIUS;

test('on a whole planet the walker starts on the surface, looking level, and stays on it', () => {
  const walker = new WalkManipulator();
  const driver = new Driver(walker, world);
  expect(heightOf(driver)).toBeCloseTo(1.7, 4);
  expect(walker.elevation).toBeCloseTo(0, 6);
  driver.key('KeyW', 3, { shiftKey: true });
  expect(driver.rest()).toBe(true);
  expect(heightOf(driver)).toBeCloseTo(1.7, 4);
});

test('collision lifts the eye out of a planet whose ground rises, and does not take the far side for a floor', () => {
  const driver = new Driver(new FirstPersonManipulator(), world);
  const { view } = driver;
  view.constraints.push(collision({ clearance: 2 }));
  void view.setPose(lookAt([RADIUS + 100, 0, 0], [RADIUS + 100, 0, 1], [1, 0, 0]));
  view.setSceneData(ellipsoid(RADIUS + 500), false);
  driver.frame();
  expect(heightOf(driver)).toBeCloseTo(502, 3);
});

test.each([
  ['Walk', 'Orbit'],
  ['Drive', 'Trackball'],
  ['Drive', 'Terrain'],
  ['Drive', 'Spherical'],
])('after %s has come down from space and looked at the sky, a drag in %s is a small turn', (onGround, orbiting) => {
  const driver = new Driver(new plumbcam.GlobeManipulator(), { ...world, transition: plumbcam.glide() });
  const { view } = driver;
  const switchTo = (name: string, options = {}) => {
    view.setCameraManipulator(new plumbcam[`${name}Manipulator`](options), false);
    expect(driver.rest()).toBe(true);
  };
  expect(view.pose.distance).toBeGreaterThan(RADIUS);
  switchTo(onGround, { height: 1.7 });
  expect(heightOf(driver)).toBeCloseTo(1.7, 3);
  expect(view.pose.distance).toBeLessThan(20);
  driver.key('KeyR', 0.6);
  driver.rest();
  const before = [...view.pose.eye];
  switchTo(orbiting);
  driver.drag([400, 300], [400, 320]);
  driver.rest();
  expect(Math.hypot(...view.pose.eye.map((value, i) => value - before[i]!))).toBeLessThan(5);
});
