import {
  clonePose,
  fromGeodetic,
  lookAt,
  mapBindings,
  panBy,
  rightOf,
  toGeodetic,
  turnBy,
  View,
  zoomBy,
  GlobeManipulator,
} from 'plumbcam';
import type { Pose, Vec3 } from 'plumbcam';
import { Driver, type Pixel } from 'plumbcam/testing';
import { describe, expect, it } from 'vitest';
import { distance, dot } from '../../src/math/algebra.js';
import { ellipsoid } from '../support/scenes.js';
import { DEGREE, dragSlip, HEIGHTS, patch, pixelOf, pointAt, slip, start, tiles, worst } from './support.js';

const DOWN = -Math.PI / 2;
const angleBetween = (a: Pose, b: Pose) =>
  2 * Math.acos(Math.min(1, Math.abs(a.rotation.reduce((sum, value, i) => sum + value * b.rotation[i]!, 0))));
const rollOf = (globe: GlobeManipulator) =>
  Math.abs(dot(rightOf([0, 0, 0], globe.pose.rotation), globe.getUp([0, 0, 0], globe.pose.eye)));
/** A loop about the middle, which stays on the globe even from 40,000 km. */
const loop = (height: number): Pixel[] => {
  const r = height > 2e7 ? 55 : 170;
  return [
    [400 - r, 300 - r],
    [400 + r, 300 - r / 2],
    [400 + r / 2, 300 + r],
    [400 - r, 300 + r],
  ];
};

describe('a drag', () => {
  const places = {
    'mid latitudes': [10, 45],
    'the north pole': [0, 90],
    'the south pole': [77, -89.99999],
    'the antimeridian': [180, -20],
  };
  for (const [name, [longitude, latitude]] of Object.entries(places)) {
    it.each(HEIGHTS)(`holds its point over ${name}, at a constant %d m`, (height) => {
      for (const pitch of height <= 1e5 ? [DOWN, -30 * DEGREE] : [DOWN]) {
        const { globe, driver } = start({
          longitude: longitude! * DEGREE,
          latitude: latitude! * DEGREE,
          height,
          pitch,
          heading: 1,
        });
        const slip = dragSlip(driver, loop(height));
        if (process.env.PLUMBCAM_FIGURES) console.log(`slip ${slip}`);
        expect(slip).toBeLessThan(0.01);
        expect(Math.abs(globe.height - height)).toBeLessThan(1e-6);
        expect(globe.pitch).toBeCloseTo(pitch, 9);
      }
    });
  }

  it('follows the pointer beside and across a pole that faces the viewer', () => {
    const { globe, driver } = start({ latitude: 89.9 * DEGREE, height: 1e7 });
    expect(
      dragSlip(driver, [
        [330, 300],
        [330, 380],
      ]),
    ).toBeLessThan(0.01);
    expect(
      dragSlip(driver, [
        [400, 200],
        [400, 450],
        [250, 300],
        [550, 300],
      ]),
    ).toBeLessThan(0.01);
    expect(globe.height).toBeCloseTo(1e7, 5);
  });

  it.each([
    [1, 1],
    [5, 4.5],
    [1737400, 1737400],
    [60268e3, 54364e3],
    [100, 70],
    [100, 120],
  ])('holds on a planet of radii %d and %d', (a, b) => {
    for (const height of [0.002 * a, 0.3 * a, 1.5 * a]) {
      const { globe, driver } = start({ height }, { globe: { ellipsoid: { equatorialRadius: a, polarRadius: b } } });
      expect(dragSlip(driver, loop(height > a ? 4e7 : 0), ellipsoid(a, b))).toBeLessThan(0.01);
      expect(globe.height / height).toBeCloseTo(1, 9);
    }
  });

  it.each([-400, 4000])('holds ground that lies at %d m', (ground) => {
    const { scene } = tiles(ground);
    const { globe, driver } = start({ height: ground + 20, pitch: -0.7 }, { scene });
    expect(dragSlip(driver, loop(0), scene)).toBeLessThan(0.01);
    expect(globe.height).toBeCloseTo(ground + 20, 6);
  });

  it('holds a slope above the eye', () => {
    const { scene, placeOf } = patch((x, y) => 900 * Math.exp(-(x * x + y * y) / 1e6), 5000);
    const { globe, driver, view } = start({ ...placeOf([0, -2500, 200]), pitch: 0 }, { scene });
    view.setPose(lookAt(view.pose.eye, fromGeodetic(placeOf([0, 0, 200])), globe.getUp([0, 0, 0], view.pose.eye)));
    const { height } = globe;
    expect(toGeodetic(pointAt(view, [400, 190], scene)).height).toBeGreaterThan(height + 100);
    expect(
      dragSlip(
        driver,
        [
          [400, 190],
          [520, 170],
          [300, 210],
        ],
        scene,
      ),
    ).toBeLessThan(0.01);
    expect(globe.height).toBeCloseTo(height, 6);
  });

  it('rises over a hill in its way, and still holds its point', () => {
    const { scene, placeOf, altitude } = patch((_, y) => 0.3 * y, 5000);
    const { globe, driver, view } = start(placeOf([0, 0, 2]), { scene });
    expect(
      dragSlip(
        driver,
        [
          [400, 50],
          [400, 550],
        ],
        scene,
      ),
    ).toBeLessThan(0.01);
    driver.key('ArrowUp', 5);
    driver.rest();
    expect(
      dragSlip(
        driver,
        [
          [400, 50],
          [400, 550],
        ],
        scene,
      ),
    ).toBeLessThan(0.01);
    expect(altitude(view.pose.eye)).toBeCloseTo(1, 3);
    expect(globe.height).toBeGreaterThan(2.2);
  });

  it.each([
    [1e7, DOWN],
    [4e7, DOWN],
    [100, -0.2],
  ])('is calm off the limb from %d m, and holds again on its return', (height, pitch) => {
    const { globe, driver, view } = start({ height, pitch });
    const point = pointAt(view, [410, 310]);
    driver.down([410, 310]);
    let last = clonePose(view.pose);
    for (let step = 1; step <= 800; step++) {
      const out = 400 - Math.abs(400 - step);
      driver.move([410 + out / 2, 310 - out]);
      driver.advance(1 / 60);
      expect(angleBetween(last, view.pose)).toBeLessThan(5 * DEGREE);
      expect(distance(last.eye, view.pose.eye)).toBeLessThan(2 * height);
      last = clonePose(view.pose);
    }
    expect(slip(view, point, [410, 310])).toBeLessThan(0.01);
    expect(globe.height).toBeCloseTo(height, 5);
  });

  it('spins the globe the same way when it starts in space', () => {
    const { globe, driver } = start({ longitude: 0, latitude: 0, height: 2e7 });
    driver.drag([20, 20], [70, 20]);
    expect(globe.longitude / DEGREE).toBeCloseTo(-14, 0);
    expect(globe.latitude).toBeCloseTo(0, 9);
  });

  it.each([10, 1e7, 4e7])('throws the globe on from %d m, also when let go off the limb', (height) => {
    const { globe, driver } = start({ longitude: 0, latitude: 0, height });
    driver.drag([400, 300], [500, 300], { thrown: true });
    const released = globe.longitude;
    expect(driver.rest()).toBe(true);
    expect(globe.longitude / released).toBeGreaterThan(1.4);
    expect(globe.longitude / released).toBeLessThan(2.2);
    expect(globe.height).toBeCloseTo(height, 5);
  });
});

describe('zooming', () => {
  it('holds the point under the pointer from 40,000 km to 1 m, with the globe in the middle', () => {
    const { globe, driver, view } = start({ height: 4e7 });
    const point = pointAt(view, [450, 260]);
    const most = worst(
      view,
      () => slip(view, point, [450, 260]),
      () => {
        for (let notch = 0; notch < 80; notch++) {
          driver.wheel(-1, [450, 260]);
          driver.advance(0.05);
        }
        expect(driver.rest()).toBe(true);
      },
    );
    expect(most).toBeLessThan(0.01);
    expect(globe.height).toBeCloseTo(1, 5);
    expect(globe.pitch).toBeCloseTo(DOWN, 6);
  });

  it('stops short of terrain seen at a slant, without sliding', () => {
    const { scene } = tiles(4000);
    const { globe, driver, view } = start({ height: 5000, pitch: -0.4 }, { scene, globe: { clearance: 2 } });
    const point = pointAt(view, [600, 200], scene);
    for (let notch = 0; notch < 30; notch++) driver.wheel(-5, [600, 200]);
    driver.rest();
    expect(globe.height).toBeCloseTo(toGeodetic(point).height + 2, 3);
    expect(slip(view, point, [600, 200])).toBeLessThan(0.01);
  });

  it('holds the point on the way out while it can', () => {
    const { driver, view } = start({ height: 100, pitch: -0.8 });
    const point = pointAt(view, [650, 400]);
    for (let notch = 0; notch < 25; notch++) driver.wheel(1, [650, 400]);
    expect(
      worst(
        view,
        () => slip(view, point, [650, 400]),
        () => driver.rest(),
      ),
    ).toBeLessThan(0.01);
  });

  it.each<[number, Pixel]>([
    [-0.3, [700, 500]],
    [DOWN, [50, 50]],
    [0.4, [400, 100]],
    [-0.1, [100, 250]],
  ])('brings the globe back to the middle from a pitch of %d', (pitch, at) => {
    const { globe, driver, view } = start({ height: 50, pitch });
    let last = clonePose(view.pose);
    const jerk = worst(
      view,
      () => angleBetween(last, (last = clonePose(view.pose))),
      () => {
        for (let notch = 0; notch < 70; notch++) {
          driver.wheel(1, at);
          driver.advance(0.1);
        }
      },
    );
    expect(driver.rest()).toBe(true);
    expect(jerk).toBeLessThan((pitch + Math.PI / 2) / 30 + 3 * DEGREE);
    expect(slip(view, [0, 0, 0], [400, 300])).toBeLessThan(0.5);
    expect(globe.height).toBeGreaterThan(4e7);
    expect(globe.height).toBeLessThan(7e7);
  });

  it('goes to the middle when the pointer is over space', () => {
    const { globe, driver } = start({ height: 3e7 });
    driver.wheel(-3, [5, 5]);
    driver.rest();
    expect(globe.height / 3e7).toBeCloseTo(Math.exp(-0.9), 6);
    expect(globe.latitude).toBeCloseTo(45 * DEGREE, 9);
  });

  it('follows a pinch and a twist', () => {
    const { globe, driver, view } = start({ height: 1000 });
    const points = [pointAt(view, [450, 200]), pointAt(view, [550, 200])];
    driver.fingers(
      [
        [450, 200],
        [550, 200],
      ],
      [
        [500, 300],
        [500, 100],
      ],
    );
    expect(slip(view, points[0]!, [500, 300])).toBeLessThan(0.05);
    expect(slip(view, points[1]!, [500, 100])).toBeLessThan(0.05);
    expect(globe.height).toBeCloseTo(500, 0);
  });

  it('brings a double-tapped point to the middle, and nearer', () => {
    const { globe, driver, view } = start({ height: 1e7 });
    const point = pointAt(view, [550, 200]);
    driver.tap([550, 200]);
    driver.tap([550, 200]);
    driver.rest();
    expect(slip(view, point, [400, 300])).toBeLessThan(0.01);
    expect(globe.height).toBeLessThan(5e6);
    expect(globe.pitch).toBeCloseTo(DOWN, 6);
  });
});

describe('tilting and turning', () => {
  const ways = { right: { buttons: 2 }, middle: { buttons: 4 }, shift: { shiftKey: true }, ctrl: { ctrlKey: true } };
  for (const [name, options] of Object.entries(ways)) {
    it.each([5, 1e4, 1e7])(`goes about the point under the pointer with a ${name} drag, from %d m`, (height) => {
      const { globe, driver, view } = start({ height });
      const point = pointAt(view, [500, 380]);
      const most = worst(
        view,
        () => slip(view, point, [500, 380]),
        () => driver.drag([500, 380], [600, 230], options),
      );
      expect(most).toBeLessThan(0.01);
      expect(globe.pitch).toBeGreaterThan(DOWN + 0.1);
      expect(globe.heading).toBeLessThan(-0.1);
      expect(rollOf(globe)).toBeLessThan(1e-10);
    });
  }

  it('works with two fingers', () => {
    const { globe, driver, view } = start({ height: 1000 });
    const point = pointAt(view, [400, 400]);
    driver.fingers(
      [
        [350, 400],
        [450, 400],
      ],
      [
        [350, 250],
        [450, 250],
      ],
    );
    expect(globe.pitch).toBeGreaterThan(DOWN + 0.4);
    expect(slip(view, point, [400, 400])).toBeLessThan(0.01);
  });

  it.each([3, 1e4, 1e7])('halts above the ground and at straight down, from %d m', (height) => {
    for (const at of [
      [400, 300],
      [300, 180],
      [480, 450],
    ] as Pixel[]) {
      const { globe, driver, view } = start({ height });
      const point = pointAt(view, at);
      driver.drag(at, [at[0], -2000], { buttons: 2 });
      expect(slip(view, point, at)).toBeLessThan(0.01);
      expect(globe.height).toBeGreaterThan(0.999);
      expect(globe.pitch).toBeLessThanOrEqual(1e-6);
      driver.drag(at, [at[0], 2000], { buttons: 2 });
      expect(slip(view, point, at)).toBeLessThan(0.01);
      expect(globe.pitch).toBeCloseTo(DOWN, 6);
    }
  });
});

describe('keys, sticks and commands', () => {
  it('pan, turn and zoom', () => {
    const { globe, driver } = start({ height: 1000 });
    driver.key('ArrowUp', 0.5);
    driver.key('ArrowRight', 0.5);
    driver.rest();
    expect(globe.latitude).toBeGreaterThan(45.002 * DEGREE);
    expect(globe.longitude).toBeGreaterThan(10.002 * DEGREE);
    expect(globe.height).toBeCloseTo(1000, 5);
    driver.key('Equal', 0.5);
    driver.rest();
    expect(globe.height).toBeCloseTo(1000 / Math.E, 3);
    driver.key('ArrowUp', 0.5, { shiftKey: true });
    driver.rest();
    expect(globe.pitch).toBeCloseTo(DOWN + 0.15 * Math.PI, 3);
    const { latitude } = globe;
    driver.push({ type: 'axis', code: 'LeftStickY', value: 1 });
    driver.advance(0.5);
    expect(globe.latitude).toBeGreaterThan(latitude + 1e-5);
  });

  it('take the map preset', () => {
    const { globe, driver } = start({ height: 1000 }, { globe: { bindings: mapBindings } });
    expect(dragSlip(driver, loop(0))).toBeLessThan(0.01);
    driver.drag([400, 300], [400, 250], { buttons: 2 });
    expect(globe.pitch).toBeGreaterThan(DOWN + 0.1);
  });

  it('answer a toolbar in its own units', () => {
    const { globe, driver, view } = start({ height: 1000 });
    const point = pointAt(view, [400, 300]);
    zoomBy(view, 2);
    driver.rest();
    expect(globe.height).toBeCloseTo(500, 5);
    panBy(view, 100);
    driver.rest();
    expect(pixelOf(view, point)[0]).toBeCloseTo(300, 0);
    turnBy(view, 0.5, -0.25);
    driver.rest();
    expect(globe.heading).toBeCloseTo(0.5, 3);
    expect(globe.elevation).toBeCloseTo(Math.PI / 2 - 0.25, 5);
  });
});

describe('any frame rate', () => {
  const acts: Record<string, (driver: Driver) => void> = {
    throw: (driver) => driver.drag([350, 350], [450, 280], { thrown: true }),
    tilt: (driver) => driver.drag([450, 350], [500, 280], { thrown: true, buttons: 2 }),
    in: (driver) => driver.wheel(-5, [500, 380]),
    out: (driver) => driver.wheel(5, [500, 380]),
    key: (driver) => driver.key('ArrowLeft', 0.4),
  };
  it.each(Object.keys(acts))('gives the same end to %s', (name) => {
    for (const place of [
      { height: 100, pitch: -0.7 },
      { height: 5e6, pitch: -1.4 },
    ]) {
      const [slow, fast] = [30, 240].map((frameRate) => {
        const { driver, view } = start(place, { frameRate });
        const from: Vec3 = [...view.pose.eye];
        acts[name]!(driver);
        expect(driver.rest()).toBe(true);
        return { eye: view.pose.eye, way: distance(from, view.pose.eye) };
      });
      expect(distance(slow!.eye, fast!.eye) / fast!.way).toBeLessThan(0.005);
    }
  });
});

describe('an orthographic lens', () => {
  it.each([100, 1e7])('holds the point in a drag, a zoom and a tilt, from %d m', (height) => {
    const view = new View({ camera: { readLens: (lens) => void (lens.orthographic = true), write() {} } });
    const globe = new GlobeManipulator();
    view.setCameraManipulator(globe);
    const driver = new Driver(view);
    void view.setPose(globe.poseAt({ longitude: 1, latitude: 0.7, height }));
    expect(dragSlip(driver, loop(0))).toBeLessThan(0.01);
    const point = pointAt(view, [500, 350]);
    driver.wheel(-2, [500, 350]);
    driver.rest();
    expect(view.pose.distance / height).toBeCloseTo(Math.exp(-0.6), 6);
    driver.drag([500, 350], [540, 250], { buttons: 2 });
    expect(slip(view, point, [500, 350])).toBeLessThan(0.01);
    expect(view.clipRange!.near).toBeLessThan(0);
    const size = globe.distance;
    globe.longitude = 2;
    expect(globe.distance).toBe(size);
  });
});
