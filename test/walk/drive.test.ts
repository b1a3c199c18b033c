import { DriveManipulator, forwardOf } from 'plumbcam';
import { osgDrive } from 'plumbcam/osg';
import { describe, expect, test } from 'vitest';
import { KITS } from '../engines/kits.js';
import { stroll } from './stroll.js';

describe.each(KITS)('Drive on %s', (_, createKit) => {
  const built = (build) => {
    const kit = createKit();
    build(kit);
    return kit;
  };
  const town = () => built((kit) => [kit.ground(100), kit.box([8, 10, 8], [20, 5, 0]), kit.sky()]);

  test.each([
    ['forwards', 'KeyW', -1],
    ['backwards', 'KeyS', 1],
  ])('stops %s at the rim of a town, and can leave it again', (_, key, side) => {
    const { driver, walker: car, standAt, eye } = stroll(town(), new DriveManipulator({ height: 1 }));
    standAt([0, 1, 0]);
    driver.key(key, 8);
    expect(driver.rest(1)).toBe(true);
    expect(eye()).toEqual([expect.closeTo(0), expect.closeTo(car.height), expect.closeTo(47.5 * side, 1)]);
    driver.push({ type: 'command', action: 'zoom', dx: 0, dy: 50 * side });
    driver.rest();
    expect(Math.abs(eye()[2])).toBeLessThanOrEqual(47.5);
    driver.key(side < 0 ? 'KeyS' : 'KeyW', 1);
    expect(Math.abs(eye()[2])).toBeLessThan(45);
  });

  test('with its defaults, never leaves the town however it is steered', () => {
    const { driver, view } = stroll(town(), new DriveManipulator());
    view.on('frame', () => expect(Math.max(...view.pose.eye.map(Math.abs))).toBeLessThan(50));
    driver.keyDown('KeyW');
    driver.key('KeyA', 0.4);
    driver.advance(8);
    driver.key('KeyA', 3);
    expect(forwardOf([0, 0, 0], view.pose.rotation)[1]).toBeCloseTo(0);
  });

  test('crosses a gap between two tiles', () => {
    const kit = built((kit) => [kit.ground(20), kit.box([20, 1, 20], [0, -0.5, -24])]);
    const { driver, standAt, eye } = stroll(kit, new DriveManipulator({ height: 1 }));
    standAt([0, 1, 0]);
    driver.key('KeyW', 6);
    expect(eye()[2]).toBeCloseTo(-31.5, 1);
  });

  test("drives on through the air with OpenSceneGraph's preset", () => {
    const { driver, walker: car, eye } = stroll(town(), new DriveManipulator(osgDrive));
    car.velocity = 50;
    driver.advance(3);
    expect(Math.hypot(...eye())).toBeGreaterThan(120);
  });
});
