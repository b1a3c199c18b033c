import {
  ellipsoidFrame,
  fromGeodetic,
  GlobeManipulator,
  toGeodetic,
  upAt,
  WalkManipulator,
  withEllipsoid,
  type Ellipsoid,
} from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { pixelOf, start } from './support.js';

const mars = { equatorialRadius: 3_396_190, polarRadius: 3_376_200 };
const turn = new Quaternion().setFromEuler(new Euler(0.4, -1.1, 2));
const matrix = new Matrix4().compose(new Vector3(300, -6000, 900), turn, new Vector3(0.001, 0.001, 0.001));

describe('a planet with a matrix', () => {
  /** The poses after each of a run of moves. */
  function explore(ellipsoid: Ellipsoid) {
    const globe = new GlobeManipulator({ ellipsoid });
    const driver = new Driver(globe);
    const moves = [
      () => {},
      () => driver.drag([400, 300], [500, 250], { thrown: true }),
      () => void globe.flyTo({ longitude: 1, latitude: -0.4, size: 5000, pitch: -0.8, heading: 1 }),
      () => driver.drag([400, 400], [450, 350], { buttons: 2 }),
      () => driver.wheel(-4, [200, 400]),
      () => driver.key('ArrowUp', 0.5),
      () => void globe.northUp(),
      () => driver.wheel(-60),
      () => driver.wheel(60),
    ];
    return moves.map((move) => {
      move();
      driver.rest();
      const { eye, rotation } = driver.view.pose;
      return {
        eye: new Vector3(...eye),
        rotation: new Quaternion(...rotation),
        height: globe.height,
        heading: globe.heading,
      };
    });
  }

  test('is explored as the same planet at the origin is', () => {
    const placed = explore({ ...mars, matrix });
    explore(mars).forEach(({ eye, rotation, height, heading }, i) => {
      expect(placed[i].eye.distanceTo(eye.applyMatrix4(matrix)) / (0.001 * height)).toBeLessThan(1e-5);
      expect(placed[i].rotation.angleTo(rotation.premultiply(turn))).toBeLessThan(1e-5);
      expect(placed[i].height / height).toBeCloseTo(1, 5);
      expect(placed[i].heading).toBeCloseTo(heading, 5);
    });
  });

  test('gives places, a frame and ground in the world', () => {
    const ellipsoid = { ...mars, matrix };
    const place = { longitude: 2, latitude: 0.5, height: 700 };
    const position = fromGeodetic(place, ellipsoid);
    expect(
      new Vector3(...fromGeodetic(place, mars)).applyMatrix4(matrix).distanceTo(new Vector3(...position)),
    ).toBeLessThan(1e-9);
    for (const [name, value] of Object.entries(toGeodetic(position, ellipsoid)))
      expect(value).toBeCloseTo(place[name], 6);

    const below = fromGeodetic({ ...place, height: -300 }, ellipsoid);
    const up = upAt([0, 0, 0], ellipsoidFrame(ellipsoid), position);
    up.forEach((value, i) => expect(value).toBeCloseTo(position[i] - below[i], 8));
    const hit = { point: [0, 0, 0], normal: [0, 0, 0] } as never as { point: typeof up; normal: typeof up };
    expect(withEllipsoid(null, ellipsoid).intersect!(hit, position, below, 1)).toBe(true);
    expect(toGeodetic(hit.point, ellipsoid).height).toBeCloseTo(0, 5);
  });

  test.each([
    ['a stretch', new Matrix4().makeScale(1, 2, 1)],
    ['a mirror', new Matrix4().makeScale(-1, 1, 1)],
    ['no size', new Matrix4().makeScale(0, 0, 0)],
    ['too few numbers', [1, 0, 0]],
  ])('refuses %s', (_, matrix) => {
    expect(() => new GlobeManipulator({ ellipsoid: { ...mars, matrix } })).toThrow(/ellipsoid\.matrix/);
  });
});

describe('zooming out after a walk', () => {
  test.each([
    ['the horizon', 0, [400, 300]],
    ['the sky', 0.1, [300, 150]],
    ['far ground', -0.005, [400, 300]],
  ] as const)('climbs, and keeps the place in sight, with the pointer on %s', (_, pitch, at) => {
    const { globe, driver, view } = start(
      { height: 1.7, pitch },
      { scene: withEllipsoid(null), coordinateFrame: ellipsoidFrame() },
    );
    view.setCameraManipulator(new WalkManipulator(), false);
    driver.key('KeyW', 1);
    driver.rest();
    const place = fromGeodetic({ ...toGeodetic(view.pose.eye), height: 0 });
    view.setCameraManipulator(globe, false);
    let { height } = globe;
    for (let notch = 1; height < 1e7; notch++) {
      driver.wheel(1, at);
      driver.rest();
      expect(globe.height).toBeGreaterThan(1.1 * height);
      height = globe.height;
      if (notch < 10) continue;
      const [x, y] = pixelOf(view, place);
      expect(Math.max(Math.abs(x / 400 - 1), Math.abs(y / 300 - 1)), `at ${height} m`).toBeLessThan(1);
    }
  });
});
