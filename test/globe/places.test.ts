import {
  clonePose,
  ellipsoidFrame,
  flatFrame,
  fromGeodetic,
  glide,
  GlobeManipulator,
  limits,
  lookAt,
  OrbitManipulator,
  rightOf,
  TerrainManipulator,
  toGeodetic,
  turnBy,
  viewMatrixOf,
  wgs84,
  withEllipsoid,
  type Place,
  type Pose,
  type StandardManipulator,
  type Vec3,
} from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { describe, expect, it } from 'vitest';
import { distance, dot, dotQuat, subtract } from '../../src/math/algebra.js';
import { box, placed } from '../support/scenes.js';
import { DEGREE, earth, HEIGHTS, patch, pixelOf, pointAt, slip, start, tiles, worst } from './support.js';

const at = (longitude: number, latitude: number, rest: Partial<Place> = {}) => ({
  longitude: longitude * DEGREE,
  latitude: latitude * DEGREE,
  ...rest,
});
const turned = (a: Pose, b: Pose) => 2 * Math.acos(Math.min(1, Math.abs(dotQuat(a.rotation, b.rotation))));

describe('geodetic coordinates', () => {
  it('match known positions', () => {
    expect(distance(fromGeodetic(at(90, 0, { height: 10 })), [0, 6378147, 0])).toBeLessThan(1e-8);
    expect(fromGeodetic(at(0, -90))[2]).toBeCloseTo(-6356752.314245, 5);
    const n = 6378137 / Math.sqrt(1 - 0.00669437999014 / 2);
    expect(
      distance(fromGeodetic(at(0, 45)), [n * Math.SQRT1_2, 0, n * (1 - 0.00669437999014) * Math.SQRT1_2]),
    ).toBeLessThan(1e-6);
  });

  it.each([wgs84, { equatorialRadius: 2, polarRadius: 1 }, { equatorialRadius: 1, polarRadius: 1.5 }])(
    'round-trip on %o',
    (shape) => {
      for (const latitude of [-90, -89.999999, -45, 0, 1e-9, 30, 80, 90]) {
        for (const share of [-0.01, 0, 1e-7, 0.5, 7]) {
          const place = at(-120, latitude, { height: share * shape.equatorialRadius });
          const back = toGeodetic(fromGeodetic(place, shape), shape);
          expect(back.latitude).toBeCloseTo(place.latitude, 13);
          expect(back.longitude).toBeCloseTo(place.longitude, 13);
          expect(back.height / shape.equatorialRadius).toBeCloseTo(share, 13);
        }
      }
    },
  );

  it('refuse degrees for a latitude', () => {
    expect(() => fromGeodetic({ longitude: 10, latitude: 45 })).toThrow(/latitude.*radians/);
  });
});

describe('a globe', () => {
  it.each<Vec3>([
    [0, 0, 1],
    [0, 1, 0],
  ])('starts with the whole planet, north up, when the View is up along %d, %d, %d', (...up) => {
    const globe = new GlobeManipulator();
    const { view } = new Driver(globe, { coordinateFrame: flatFrame(up) });
    expect(slip(view, [0, 0, 0], [400, 300])).toBeLessThan(1e-6);
    const [x, y] = pixelOf(view, fromGeodetic(at(0, 65)));
    expect(x).toBeCloseTo(400);
    expect(y).toBeGreaterThan(10);
    expect(y).toBeLessThan(60);
    expect(globe.heading).toBeCloseTo(0, 12);
    expect(globe.elevation).toBeCloseTo(Math.PI / 2, 12);
    globe.height = 5e5;
    globe.heading = 1;
    globe.elevation = 0.5;
    expect(globe.elevation).toBeCloseTo(0.5, 12);
    expect(globe.heading).toBeCloseTo(1, 1);
  });

  it('goes home above a scene on its surface', () => {
    const globe = new GlobeManipulator();
    new Driver(globe, { scene: patch(() => 0, 500).scene });
    expect(globe.latitude).toBeCloseTo(45 * DEGREE, 6);
  });

  it('sets each coordinate and keeps the others', () => {
    const { globe } = start();
    const place = { height: 2e6, pitch: -1.2, heading: -2, latitude: -1, longitude: 3 };
    Object.assign(globe, place);
    for (const [name, value] of Object.entries(place))
      expect(globe[name as keyof typeof place] / value).toBeCloseTo(1, 11);
  });

  it('keeps its longitude and heading at a pole', () => {
    const { globe } = start({ heading: 0.3 });
    globe.latitude = Math.PI / 2;
    expect(globe.longitude).toBeCloseTo(10 * DEGREE, 9);
    expect(globe.heading).toBeCloseTo(0.3, 9);
  });

  it('refuses a bad argument by name, and stays', () => {
    const { globe } = start();
    const before = clonePose(globe.pose);
    for (const name of ['longitude', 'latitude', 'height', 'heading', 'pitch', 'clearance']) {
      expect(() => Object.assign(globe, { [name]: NaN })).toThrow(name);
    }
    for (const height of [NaN, -Infinity]) expect(() => globe.flyTo(at(0, 0, { height }))).toThrow('height');
    expect(() => globe.flyTo(at(0, 0, { size: 0 }))).toThrow('size');
    expect(() => globe.flyTo(at(0, 0), { duration: -1 })).toThrow('duration');
    expect(() => new GlobeManipulator({ ellipsoid: { equatorialRadius: 1, polarRadius: 0 } })).toThrow('polarRadius');
    expect(globe.pose).toEqual(before);
  });

  it('adopts a level pose exactly', () => {
    const { globe } = start();
    const center = fromGeodetic(at(30, 50));
    const eye = fromGeodetic(at(10, 45, { height: 2e6 }));
    const poses = [
      lookAt(eye, center, globe.getUp([0, 0, 0], center)),
      lookAt(eye, center, globe.getUp([0, 0, 0], eye)),
      lookAt(eye, [0, 0, 0], [0, 0, 1]),
      lookAt(eye, [0, 0, 0], [0, 0, -1]),
    ];
    for (const pose of poses) {
      globe.setPose(pose);
      expect(globe.pose.eye).toEqual(pose.eye);
      expect(globe.distance).toBe(pose.distance);
      expect(distance(rightOf([0, 0, 0], globe.rotation), rightOf([0, 0, 0], pose.rotation))).toBeLessThan(1e-15);
    }
  });

  it('makes a view of the planet from a pose beside a small model', () => {
    const driver = new Driver(new OrbitManipulator(), { scene: box() });
    const globe = new GlobeManipulator();
    driver.view.setCameraManipulator(globe, false);
    driver.rest();
    expect(slip(driver.view, [0, 0, 0], [400, 300])).toBeLessThan(1e-6);
    expect(globe.height).toBeGreaterThan(5e6);
    for (let notch = 0; notch < 30; notch++) driver.wheel(-5);
    driver.rest();
    expect(globe.height).toBeCloseTo(1, 5);
  });

  it('keeps the center on the ground ahead, so that limits on distance hold', () => {
    const { globe, driver, view } = start({ height: 1000, pitch: -0.5 });
    view.constraints.push(limits({ maxDistance: 5000 }));
    driver.drag([300, 400], [500, 300], { buttons: 2 });
    driver.wheel(5, [200, 450]);
    driver.rest();
    expect(globe.distance).toBeCloseTo(5000, 1);
    expect(distance(globe.center, pointAt(view, [400, 300]))).toBeLessThan(0.1);
  });

  it('puts north up about the middle of the picture', async () => {
    const { globe, driver, view } = start({ heading: 3, pitch: -0.6, height: 1e5 }, { transition: glide() });
    const point = pointAt(view, [400, 300]);
    const arrival = globe.northUp();
    expect(
      worst(
        view,
        () => slip(view, point, [400, 300]),
        () => driver.rest(),
      ),
    ).toBeLessThan(1e-4);
    expect(await arrival).toBe(true);
    expect(globe.heading).toBeCloseTo(0, 4);
    globe.heading = 1;
    driver.key('KeyN');
    driver.rest();
    expect(globe.heading).toBeCloseTo(0, 4);
  });

  it.each(HEIGHTS)('clips nothing from the ground below to the horizon, at %d m', (height) => {
    const { near, far } = start({ height, pitch: -1 }).view.clipRange!;
    expect(near / height).toBeCloseTo(0.1, 6);
    const horizon = Math.sqrt(height * (2 * wgs84.equatorialRadius + height));
    expect(far).toBeGreaterThan(horizon);
    expect(far).toBeLessThan(2 * horizon + 4e5);
  });
});

describe('terrain', () => {
  it('lifts the eye when it arrives late, with no input', () => {
    const { state, scene } = tiles(null);
    const { globe, driver, view } = start({ latitude: 0, height: 100 }, { scene, globe: { clearance: 2 } });
    let redraws = 0;
    view.on('redraw', () => redraws++);
    for (const [ground, height] of [
      [null, 100],
      [0, 100],
      [500, 502],
    ] as const) {
      driver.rest();
      state.height = ground;
      redraws = 0;
      view.requestRedraw();
      expect(redraws).toBe(1);
      driver.advance(1 / 60);
      expect(toGeodetic(view.pose.eye).height).toBeCloseTo(height, 6);
    }
    expect(globe.distance).toBeCloseTo(2, 6);
    expect(view.clipRange!.near).toBeCloseTo(0.2, 6);
  });

  it('may lie below the ellipsoid', () => {
    const { globe, driver } = start({ latitude: 0, height: 100 }, { scene: tiles(-430).scene });
    for (let notch = 0; notch < 10; notch++) driver.wheel(-5);
    driver.rest();
    expect(globe.height).toBeCloseTo(-429, 5);
  });

  it('is not looked for through the planet', () => {
    const { globe, driver } = start(at(-170, -45), {
      scene: placed(box(), { scale: 1e5, offset: fromGeodetic(at(10, 45)) }).scene,
    });
    driver.wheel(-1);
    driver.rest();
    expect(globe.height / 1e6).toBeCloseTo(Math.exp(-0.3), 6);
  });

  it.each(['Globe', 'Terrain'])('makes no jump when %s lets go of a pan towards a ridge', (name) => {
    const { scene, placeOf } = patch((_, y) => 300 * Math.exp(-(y * y) / 1e5), 5000);
    for (const to of [
      [600, 300],
      [400, 500],
      [400, 100],
    ] as const) {
      const { driver, view } = start(
        { ...placeOf([0, -1500, 450]), pitch: -10 * DEGREE },
        { scene, coordinateFrame: ellipsoidFrame() },
      );
      if (name === 'Terrain') view.setCameraManipulator(new TerrainManipulator(), false);
      const { eye } = clonePose(view.pose);
      const { buttons } = (view.cameraManipulator as StandardManipulator).bindings.find(
        ({ on, action, modifiers }) => on === 'drag' && !modifiers && ['pan', 'slide'].includes(action),
      )!;
      driver.down([400, 300], { buttons });
      driver.move(to);
      driver.advance(0.2);
      const held = clonePose(view.pose);
      expect(distance(eye, held.eye)).toBeGreaterThan(100);
      driver.up();
      driver.rest();
      expect(view.pose).toEqual(held);
    }
  });

  it('can be given the ellipsoid, for other manipulators to stand on', () => {
    const town = patch(() => -20, 500).scene;
    const scene = withEllipsoid({ ...town, sweep: () => false });
    const hit = { point: [0, 0, 0] as Vec3, normal: [0, 0, 0] as Vec3 };
    const drop = (longitude: number, to: number) =>
      [fromGeodetic(at(longitude, 45, { height: 5 })), fromGeodetic(at(longitude, 45, { height: to }))] as const;
    expect(scene.intersect!(hit, ...drop(11, -5), 1) && toGeodetic(hit.point).height).toBeCloseTo(0, 6);
    expect(scene.intersect!(hit, ...drop(10, -5), 1)).toBe(false);
    expect(scene.intersect!(hit, ...drop(10, -50), 1) && toGeodetic(hit.point).height).toBeCloseTo(-20, 6);
    expect(scene.sweep!(hit, ...drop(11, 0.2), 0.3, 1)).toBe(true);
    expect(scene.sweep!(hit, ...drop(11, 0.4), 0.3, 1)).toBe(false);
    expect(scene.sweep!(hit, ...drop(10, 0.2), 0.3, 1)).toBe(false);
  });
});

describe('a flight', () => {
  const low = { height: 200, pitch: -0.3 };
  const trips: Record<string, [Place, Place]> = {
    'across town': [at(10, 45, low), at(10.01, 45, { ...low, heading: 3 })],
    'to the antipodes': [at(10, 45, low), at(-170, -45, low)],
    'from pole to pole': [at(0, 90, low), at(0, -90, low)],
    'across the antimeridian': [at(179, 0, low), at(-179, 0, low)],
    'down from space': [at(0, 0, { height: 4e7 }), at(100, 30, { ...low, heading: 2 })],
    'straight up': [at(10, 45, low), at(10, 45, { height: 1e7 })],
    'round on the spot': [at(10, 45, low), at(10, 45, { ...low, heading: 2 })],
  };
  it.each(Object.keys(trips))('%s is smooth, level and above the ground, and arrives', async (name) => {
    const [from, to] = trips[name]!;
    const { globe, driver, view } = start(from);
    let last = clonePose(view.pose);
    const arrival = globe.flyTo(to);
    view.on('change', () => {
      const { pose } = view;
      const { height } = toGeodetic(pose.eye);
      expect(height).toBeGreaterThan(199.99);
      expect(distance(last.eye, pose.eye) / height).toBeLessThan(0.25);
      expect(turned(last, pose)).toBeLessThan(12 * DEGREE);
      expect(Math.abs(dot(rightOf([0, 0, 0], pose.rotation), globe.getUp([0, 0, 0], pose.eye)))).toBeLessThan(1e-7);
      last = clonePose(pose);
    });
    expect(driver.rest(6.1)).toBe(true);
    expect(await arrival).toBe(true);
    expect(distance(view.pose.eye, fromGeodetic(to))).toBeLessThan(1e-6);
    expect(globe.pitch).toBeCloseTo(to.pitch ?? -Math.PI / 2, 9);
  });

  it.each(['there', 'late'])('to a square in high country shows the square, with terrain that is %s', (when) => {
    const { state, scene } = tiles(when === 'there' ? 4000 : null);
    const { globe, driver, view } = start({ height: 4100 }, { scene });
    void globe.flyTo(at(12, 46, { size: 500 }));
    const depth = worst(
      view,
      () => -toGeodetic(view.pose.eye).height,
      () => {
        driver.advance(1.2);
        state.height = 4000;
        view.requestRedraw();
        driver.rest();
      },
    );
    expect(-depth).toBeGreaterThan(4050);
    const side = 250 / wgs84.equatorialRadius;
    for (const [east, north] of [
      [1, 1],
      [-1, -1],
    ] as const) {
      const corner = {
        longitude: 12 * DEGREE + (east * side) / Math.cos(46 * DEGREE),
        latitude: 46 * DEGREE + north * side,
        height: 4000,
      };
      const [x, y] = pixelOf(view, fromGeodetic(corner));
      expect(Math.max(Math.abs(x - 400), Math.abs(y - 300))).toBeGreaterThan(150);
      expect(Math.max(Math.abs(x - 400), Math.abs(y - 300))).toBeLessThan(300);
    }
  });

  it('climbs over a ridge that is higher than the way is long', () => {
    const { scene, placeOf, altitude } = patch((_, y) => 3000 * Math.exp(-(y * y) / 5e4), 5000);
    const { globe, driver, view } = start(placeOf([0, -700, 100]), { scene });
    void globe.flyTo(placeOf([0, 700, 100]));
    expect(
      -worst(
        view,
        () => -altitude(view.pose.eye),
        () => driver.rest(),
      ),
    ).toBeGreaterThan(99);
  });

  it('ends where it is when the user takes hold', async () => {
    const { globe, driver, view } = start();
    const arrival = globe.flyTo(at(100, 0, { height: 100 }));
    driver.advance(1.5);
    const shown = clonePose(view.pose);
    driver.down([400, 300]);
    driver.advance(1);
    expect(await arrival).toBe(false);
    expect(distance(view.pose.eye, shown.eye)).toBeLessThan(1e-6);
  });

  it('is how the View goes home from the far side', () => {
    const { driver, view } = start(at(180, 0, low), { scene: earth, transition: glide() });
    void view.home();
    expect(
      -worst(
        view,
        () => -toGeodetic(view.pose.eye).height,
        () => driver.rest(),
      ),
    ).toBeGreaterThan(199.99);
  });
});

describe('far from the origin', () => {
  it('an orbit at 2 m is as steady as at the origin, in an origin-relative view matrix', () => {
    const run = (target: Vec3) => {
      const driver = new Driver(new OrbitManipulator({ motion: null }));
      void driver.view.setPose(lookAt([target[0], target[1] - 2, target[2]], target, [0, 0, 1]));
      return Array.from({ length: 3600 }, () => {
        turnBy(driver.view, 0.1 * DEGREE);
        driver.frame();
        return [
          ...subtract([0, 0, 0], driver.view.pose.eye, target),
          ...new Float32Array(viewMatrixOf([], driver.view.pose, target)),
        ];
      }).flat();
    };
    const near = run([0, 0, 0]);
    expect(
      run([1.7e6, 8.2e6, 17]).reduce((most, value, i) => Math.max(most, Math.abs(value - near[i]!)), 0),
    ).toBeLessThan(1e-6);
  });

  it('the globe circles a point at 2 m without swimming in float32', () => {
    const { driver, view } = start(
      { height: 1.2, pitch: -0.6 },
      { globe: { motion: null }, coordinateFrame: ellipsoidFrame() },
    );
    const point = pointAt(view, [400, 300]);
    const eye: Vec3 = [...view.pose.eye];
    for (let step = 0; step < 3600; step++) {
      turnBy(view, 0.1 * DEGREE);
      driver.frame();
      const matrix = new Float32Array(viewMatrixOf([], view.pose, point));
      expect(Math.hypot(matrix[12]!, matrix[13]!)).toBeLessThan(1e-6);
    }
    expect(distance(eye, view.pose.eye)).toBeLessThan(1e-6);
  });
});
