import { DriveManipulator, ellipsoidFrame, lookAt, TerrainManipulator } from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { describe, expect, test } from 'vitest';
import { ellipsoid } from '../support/scenes.js';

const RADIUS = 6378137;
const planet = ellipsoid(RADIUS);
const world = { scene: planet, coordinateFrame: ellipsoidFrame({ equatorialRadius: RADIUS, polarRadius: RADIUS }) };
const northAt = (height: number) => lookAt([RADIUS + height, 0, 0], [RADIUS + height, 0, 100], [1, 0, 0]);
const heightOf = ({ view }: Driver) => view.pose.eye[0] - RADIUS;

describe("a planet's far side is not the ground", () => {
  test.each([
    ['Drive', () => new DriveManipulator({ height: 2 })],
    ['Terrain', () => new TerrainManipulator({ clearance: 2 })],
  ])('%s, put under the surface, comes up where it is', (_, create) => {
    const driver = new Driver(create(), world);
    void driver.view.setPose(northAt(-50));
    expect(heightOf(driver)).toBeCloseTo(2, 3);
  });

  test('Drive does not fall through a missing tile', () => {
    const driver = new Driver(new DriveManipulator({ height: 2 }), world);
    void driver.view.setPose(northAt(2));
    const farSide = (out, start, end, mask) => {
      const inside = [Math.min(start[0], 0), start[1], start[2]];
      return end[0] < 0 && planet.intersect(out, inside, end, mask);
    };
    driver.view.setSceneData({ ...planet, intersect: farSide }, false);
    driver.key('KeyW', 1);
    expect(driver.rest(30)).toBe(true);
    expect(driver.view.pose.eye[2]).toBeGreaterThan(10);
    expect(heightOf(driver)).toBeCloseTo(2, 2);
  });
});
