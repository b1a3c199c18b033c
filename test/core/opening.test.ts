import {
  clonePose,
  FirstPersonManipulator,
  flatFrame,
  lookAt,
  OrbitManipulator,
  View,
  WalkManipulator,
} from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { expect, test } from 'vitest';
import { gap, named } from '../navigation/stage.js';
import { box } from '../support/scenes.js';

const yard = box([-10, -10, -1], [10, 10, 0]);
const entrance = lookAt([4, -6, 1.7], [0, 0, 1], [0, 0, 1]);

function open(manipulator, keepsPose = true) {
  const view = new View({ scene: yard, pose: entrance });
  view.setCameraManipulator(manipulator, !keepsPose);
  return new Driver(view);
}

function homeOf(driver) {
  driver.drag([400, 300], [300, 320]);
  driver.key('Home');
  driver.rest();
  return clonePose(driver.view.pose);
}

test.each(named(OrbitManipulator, FirstPersonManipulator, WalkManipulator))(
  "%s's home is the view that the app opened with, also after a turn with another manipulator",
  (_, Manipulator) => {
    const first = new Manipulator();
    const driver = open(first);
    expect(first.getHomePosition().eye).toEqual(entrance.eye.map((value) => expect.closeTo(value, 9)));
    expect(gap(homeOf(driver), entrance)).toBeLessThan(1e-9);
    driver.view.setCameraManipulator(new OrbitManipulator(), false);
    expect(gap(homeOf(driver), entrance)).toBeGreaterThan(0.1);
    driver.view.setCameraManipulator(first, false);
    expect(gap(homeOf(driver), entrance)).toBeLessThan(1e-9);
  },
);

test.each(
  Object.entries({
    'another model': (view) => view.setSceneData(box([0, 0, 0], [1, 1, 1])),
    'another up': (view) => view.setCoordinateFrame(flatFrame([0, 1, 0])),
    "a home of the app's own": (view) => view.cameraManipulator.setHomePosition([9, 0, 0], [0, 0, 0], [0, 0, 1]),
  }),
)('after %s, the opening view is forgotten', (_, change) => {
  const homes = [true, false].map((keepsPose) => {
    const driver = open(new OrbitManipulator(), keepsPose);
    change(driver.view);
    return homeOf(driver);
  });
  expect(gap(...homes)).toBeLessThan(1e-9);
});
