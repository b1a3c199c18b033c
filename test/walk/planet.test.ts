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
