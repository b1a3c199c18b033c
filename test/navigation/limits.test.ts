import {
  CameraManipulator,
  centerOf,
  clonePose,
  ellipsoidFrame,
  FirstPersonManipulator,
  glide,
  GlobeManipulator,
  limits,
  lookAt,
  OrbitManipulator,
  project,
  TerrainManipulator,
  TrackballManipulator,
  toGeodetic,
  turnBy,
  upAt,
  zoomBy,
  type Limits,
  type Vec3,
} from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { describe, expect, test } from 'vitest';
import { elevationOf } from '../../src/math/coordinateFrame.js';
import { isLevel } from '../../src/math/verticalLock.js';
import { earth, manipulators } from '../support/manipulators.js';
import { box, group, heightField, plane } from '../support/scenes.js';
import {
  DEGREE,
  distance,
  emptiness,
  gap,
  named,
  setups,
  stage,
  TowerManipulator,
  type Stage,
  type StageOptions,
} from './stage.js';

function limited(options: StageOptions, bounds: Limits | ((stage: Stage) => Limits)): Stage {
  const scene = stage(options);
  scene.view.constraints.push(limits(typeof bounds === 'function' ? bounds(scene) : bounds));
  scene.driver.frame();
  return scene;
}
const degrees = (angles: Record<string, number>): Limits =>
  Object.fromEntries(Object.entries(angles).map(([name, value]) => [name, value * DEGREE]));

/** How far the picture ever gets from where it is. */
function drift({ view, snapshot, trace }: Stage, act: () => unknown): number {
  const start = snapshot();
  return Math.max(...trace(() => gap(start, view.pose), act));
}
function roll({ driver }: Stage, notches: number, at: [number, number]) {
  for (let i = 0; i < Math.abs(notches); i++) {
    driver.wheel(Math.sign(notches), at);
    driver.advance(0.03);
  }
}

describe.each(setups)('$name', (setup) => {
  describe.each(named(OrbitManipulator, TrackballManipulator, TowerManipulator))('%s', (_, Manipulator) => {
    test.each([
      [-1, 5],
      [1, 12],
    ])('a zoom of sign %d ends at distance %d, holds its point, and comes straight back', (sign, limit) => {
      const scene = limited({ ...setup, manipulator: new Manipulator() }, ({ scale }) => ({
        minDistance: 5 * scale,
        maxDistance: 12 * scale,
      }));
      const point = scene.surfaceAt([480, 240]);
      const slips = scene.trace(
        () => scene.slip(point, [480, 240]),
        () => roll(scene, 10 * sign, [480, 240]),
      );
      expect(Math.max(...slips)).toBeLessThan(1e-6);
      expect(scene.distance()).toBeCloseTo(limit, 9);
      expect(drift(scene, () => roll(scene, 20 * sign, [700, 80]))).toBeLessThan(1e-10);

      roll(scene, 20 * sign, [480, 240]);
      roll(scene, -sign, [480, 240]);
      scene.driver.rest();
      expect(-sign * Math.log(scene.distance() / limit)).toBeGreaterThan(0.15);
    });

    test('a drag and its throw stay within the headings', () => {
      const scene = limited(
        { ...setup, manipulator: new Manipulator(), eye: [0, -10, 4] },
        degrees({ minHeading: -20, maxHeading: 30 }),
      );
      const headings = scene.trace(scene.heading, () => scene.driver.drag([300, 300], [500, 300], { thrown: true }));
      expect(Math.min(...headings)).toBeCloseTo(-20, 8);
      expect(drift(scene, () => scene.driver.drag([300, 300], [500, 300]))).toBeLessThan(
        // A ball that is rolled across a tilted view has some motion along the limit too.
        Manipulator === TrackballManipulator ? 0.2 : 1e-10,
      );
      scene.driver.drag([400, 300], [390, 300]);
      expect(scene.heading()).toBeGreaterThan(-19);
    });
  });

  test('turning about a pivot holds it on screen, up to and at the limits', () => {
    const scene = limited(setup, degrees({ minHeading: -30, maxHeading: 30, minElevation: -5, maxElevation: 40 }));
    const pivot = (scene.manipulator.pivot = scene.toWorld([3, 0, 1]));
    const at = scene.pixelOf(pivot);
    const push = () => scene.driver.drag([300, 200], [500, 400], { thrown: true });
    expect(Math.max(...scene.trace(() => scene.slip(pivot, at), push))).toBeLessThan(1e-6);
    expect([scene.heading(), scene.elevation(), scene.roll()]).toEqual([-30, 40, 0].map((n) => expect.closeTo(n, 8)));
    expect(drift(scene, push)).toBeLessThan(1e-10);
  });

  test('a trackball halts at an elevation without rolling, even if one step would clear the pole', () => {
    const manipulator = new TrackballManipulator();
    const scene = limited({ ...setup, manipulator, eye: [0, -5, 9] }, degrees({ maxElevation: 80 }));
    manipulator.motion = null;
    turnBy(scene.view, 0, 50 * DEGREE);
    scene.driver.frame();
    expect([scene.heading(), scene.elevation(), scene.roll()]).toEqual([0, 80, 0].map((n) => expect.closeTo(n, 8)));
    expect(drift(scene, () => scene.driver.drag([400, 200], [400, 400]))).toBeLessThan(1e-10);
  });

  const ball = ({ toWorld, scale }: Stage) => ({ region: { center: toWorld([0, 0, 0]), radius: scale } });

  test('a pan ends at the edge of the region, and comes straight back', () => {
    const scene = limited(setup, ball);
    const { driver } = scene;
    driver.down([400, 300], { buttons: 2 });
    driver.move([100, 300]);
    driver.frame();
    expect(distance(scene.center(), [1, 0, 0])).toBeLessThan(1e-9);
    driver.move([110, 300]);
    driver.frame();
    expect(scene.center()[0]).toBeLessThan(0.9);
  });

  test('at the edge of the region, zooms and turns go on about a center that stays put', () => {
    const scene = limited({ ...setup, eye: [1, -10, 0], center: [1, 0, 0] }, ball);
    const away = () => distance(scene.center(), [1, 0, 0]);
    expect(Math.max(...scene.trace(away, () => roll(scene, -3, [700, 100])))).toBeLessThan(1e-6);
    expect(scene.distance()).toBeCloseTo(10 * Math.exp(-0.48), 5);
    expect(Math.max(...scene.trace(away, () => roll(scene, 3, [100, 100])))).toBeLessThan(1e-6);
    expect(scene.distance()).toBeCloseTo(10, 5);

    scene.manipulator.pivot = scene.toWorld([4, 0, 0]);
    expect(Math.max(...scene.trace(away, () => scene.driver.drag([400, 300], [402, 300])))).toBeLessThan(0.07);
    expect(scene.heading()).toBeCloseTo(-1.2, 6);
  });

  test('with the center fixed, the wheel still zooms', () => {
    const scene = limited(setup, ({ toWorld }) => ({ region: { center: toWorld([0, 0, 0]), radius: 0 } }));
    const offsets = scene.trace(
      () => Math.hypot(...scene.center()),
      () => roll(scene, -3, [450, 250]),
    );
    expect(Math.max(...offsets)).toBeLessThan(1e-9);
    expect(scene.distance()).toBeCloseTo(10 * Math.exp(-0.48), 6);
  });
});

describe.each([false, true])('orthographic: %s', (orthographic) => {
  test('with the center bound to the ground, zooming to a roof and turning about it hold the roof', () => {
    const model = group(plane(50), box([1, 1, 0], [4, 4, 3]));
    const region = { min: [-Infinity, -50, 0], max: [Infinity, 50, 0] } as const;
    const scene = limited({ model, eye: [0, -10, 10], orthographic }, { region });
    const roof: Vec3 = (scene.manipulator.pivot = [2, 2, 3]);
    const at = scene.pixelOf(roof);
    const errors = scene.trace(
      () => Math.max(scene.slip(roof, at), Math.abs(scene.center()[2])),
      () => {
        roll(scene, -5, at);
        scene.driver.rest();
        scene.driver.drag([400, 300], [450, 330]);
      },
    );
    expect(Math.max(...errors)).toBeLessThan(1e-6);
    expect(scene.distance()).toBeLessThan(10);
  });
});

test.each([
  ['empty space', emptiness(100)],
  ['a surface at the eye', box([-100, -1.999, -100], [100, 100, 100])],
])('zoom does not push through %s at the least distance', (_, model) => {
  const scene = limited({ model, eye: [0, -2, 0] }, { minDistance: 2 });
  expect(drift(scene, () => roll(scene, -50, [500, 200]))).toBeLessThan(1e-10);
});

test('pushing through ends at the far side of the region, and does not creep along it', () => {
  const scene = limited({ model: emptiness(5), eye: [4, -10, 0] }, { region: { min: [-9, -1, -9], max: [9, 1, 9] } });
  roll(scene, -200, [400, 300]);
  scene.driver.rest();
  expect(distance(scene.center(), [-0.4, 1, 0])).toBeLessThan(1e-6);
});

test('at the least distance, Terrain still pans uphill', () => {
  const options = { manipulator: new TerrainManipulator(), model: heightField((x) => x / 4), eye: [0, -8, 6] as Vec3 };
  const scene = limited(options, { minDistance: 10 });
  scene.driver.drag([500, 300], [300, 300], { buttons: 2 });
  expect(scene.center()[0]).toBeGreaterThan(2);
  expect(scene.distance()).toBeCloseTo(10, 9);
});

describe('headings', () => {
  test.each([
    [170, -170],
    [170, 190],
    [-190, -170],
  ])('%d to %d is a narrow range across 180°', (minHeading, maxHeading) => {
    const scene = limited({ eye: [0, 10, 0] }, degrees({ minHeading, maxHeading }));
    expect(Math.abs(scene.heading())).toBeCloseTo(180, 9);
    scene.driver.drag([400, 300], [300, 300]);
    expect(scene.heading()).toBeCloseTo(-170, 9);
    scene.driver.drag([400, 300], [500, 300]);
    expect(scene.heading()).toBeCloseTo(170, 9);
  });

  test.each([100, 280, 400, 700])('one step of %d px does not leap the forbidden arc', (pixels) => {
    const scene = limited({ eye: [5, 10, 0] }, degrees({ minHeading: -170, maxHeading: 170 }));
    scene.driver.drag([750, 300], [750 - pixels, 300], { events: 1 });
    expect(scene.heading()).toBeCloseTo(170, 9);
  });

  test('they hold when looking straight down', () => {
    const scene = limited({ eye: [0, 0, 10] }, degrees({ minHeading: -30, maxHeading: 30 }));
    scene.driver.drag([400, 300], [200, 400]);
    expect(scene.manipulator.heading / DEGREE).toBeCloseTo(30, 9);
  });

  test('a trackball that is pushed at the pole stays on its side of it', () => {
    const scene = limited({ manipulator: new TrackballManipulator() }, degrees({ minHeading: -30, maxHeading: 30 }));
    for (let i = 0; i < 3; i++) scene.driver.drag([400, 100], [400, 500]);
    expect(scene.elevation()).toBeGreaterThan(89);
    expect(scene.axes().top[1]).toBeCloseTo(1, 3);
  });
});

test('a trackball may pass over a pole that is allowed', () => {
  const scene = limited({ manipulator: new TrackballManipulator() }, { minElevation: 0 });
  turnBy(scene.view, 0, 135 * DEGREE);
  scene.driver.rest();
  expect(scene.elevation()).toBeCloseTo(45, 6);
  expect(scene.eye()[1]).toBeGreaterThan(0);
});

test('a manipulator that turns about the eye keeps its eye, and has it bound by the region', () => {
  const scene = limited(
    { manipulator: new FirstPersonManipulator() },
    { ...degrees({ minHeading: -10, maxHeading: 10 }), region: { min: [-1, -11, -1], max: [1, -9, 1] } },
  );
  scene.driver.drag([400, 300], [200, 300]);
  expect(Math.abs(scene.heading())).toBeCloseTo(10, 9);
  expect(distance(scene.eye(), [0, -10, 0])).toBeLessThan(1e-12);
  scene.driver.key('KeyW', 5);
  expect(scene.eye()[1]).toBeCloseTo(-9, 9);
});

test('poses from code, glides and a bare CameraManipulator are limited too', () => {
  for (const manipulator of [new OrbitManipulator(), new CameraManipulator()]) {
    const scene = limited({ manipulator, transition: glide() }, { maxDistance: 12, maxElevation: 0.5 });
    const states = scene.trace(
      () => Math.max(scene.distance() / 12, (scene.elevation() * DEGREE) / 0.5),
      () => scene.view.setPose(scene.poseAt([0, -20, 30])),
    );
    expect(Math.max(...states)).toBeCloseTo(1, 9);
    expect(scene.distance()).toBeCloseTo(12, 9);
    expect(scene.onDemand(1)).toBe(0);
  }
});

describe.each(manipulators)('$name', ({ create, world }) => {
  test('stays within an elevation range under drags, notches and keys', () => {
    const driver = new Driver(create(), world);
    const { view } = driver;
    view.constraints.push(limits({ minElevation: 0.2, maxElevation: 0.6 }));
    const elevations: number[] = [];
    view.on('frame', () => {
      const hub = view.cameraManipulator!.turnsAbout === 'eye' ? view.pose.eye : centerOf([0, 0, 0], view.pose);
      elevations.push(elevationOf(view.pose.rotation, upAt([0, 0, 0], world.coordinateFrame, hub)));
    });
    for (const buttons of [1, 2]) {
      for (const y of [100, 500]) driver.drag([400, 300], [450, y], { buttons, thrown: true });
      driver.wheel(-2, [450, 350]);
      driver.key('ArrowUp', 0.5);
    }
    expect(Math.max(...elevations.map((elevation) => Math.abs(elevation - 0.4)))).toBeLessThan(0.2 + 1e-9);
  });

  if (create().turnsAbout === 'eye') return;
  test.each([-1, 1])('does not slide when zoomed by %d at a limit', (sign) => {
    const driver = new Driver(create(), world);
    const { view } = driver;
    driver.drag([400, 300], [420, 330]);
    driver.wheel(-3);
    driver.rest();
    const before = clonePose(view.pose);
    view.constraints.push(limits({ [sign < 0 ? 'minDistance' : 'maxDistance']: before.distance }));
    for (let i = 0; i < 10; i++) {
      driver.wheel(sign, [450, 350]);
      driver.advance(0.05);
    }
    expect(gap(before, view.pose)).toBeLessThan(1e-9);
  });
});

test('on a globe, the eye is within a distance limit after zooms, tilts and pans', () => {
  const globe = new GlobeManipulator();
  const driver = new Driver(globe, earth);
  const { view } = driver;
  view.constraints.push(limits({ minDistance: 5000, maxDistance: 2e6 }));
  for (const [notches, limit] of [
    [-1, 5000],
    [1, 2e6],
  ] as const) {
    for (let i = 0; i < 60; i++) {
      driver.wheel(notches, [500, 350]);
      driver.advance(0.05);
    }
    driver.rest();
    const before = clonePose(view.pose);
    driver.drag([400, 300], [400, 250], { buttons: 2 });
    driver.drag([400, 300], [450, 300]);
    expect(gap(before, view.pose)).toBeGreaterThan(0.1);
    const { height } = toGeodetic(centerOf([0, 0, 0], before));
    expect(Math.abs(height) / limit, 'the center is still on the ground').toBeLessThan(1e-3);
    expect(before.distance / limit).toBeCloseTo(1, 9);
    expect(Math.abs(view.pose.distance / limit - 1)).toBeLessThan(0.1);
  }
});

test('on a planet, angles are measured at the center', () => {
  const center: Vec3 = [3e6, 4e6, 3.97e6];
  const scene = limited({ coordinateFrame: ellipsoidFrame(), model: emptiness(6.4e6) }, {});
  const { view, manipulator, driver } = scene;
  void view.setPose(lookAt([3.3e6, 4.4e6, 3.97e6], center, center));
  view.constraints.push(limits({ maxElevation: 0.9, minHeading: -0.2, maxHeading: 0.2 }));
  manipulator.pivot = [3.1e6, 3.9e6, 4e6];
  driver.drag([300, 200], [400, 400]);
  zoomBy(view, 2);
  driver.rest();
  expect(manipulator.elevation).toBeLessThan(0.9 + 1e-9);
  expect(manipulator.elevation).toBeGreaterThan(0.85);
  expect(isLevel(view.pose.rotation, manipulator.getUp([0, 0, 0], manipulator.center), 1e-12)).toBe(true);
  expect(Math.abs(manipulator.heading)).toBeLessThan(0.2 + 1e-9);
});

test('any pose is brought within all the limits at once, and a second pass changes nothing', () => {
  let seed = 7;
  const random = () => (seed = (seed * 48271) % 2147483647) / 1073741823.5 - 1;
  const point = (size: number): Vec3 => [size * random(), size * random(), size * random()];
  const scene = stage({ manipulator: new TrackballManipulator() });
  const { view } = scene;
  const angles = degrees({ minHeading: 150, maxHeading: -120, minElevation: 10, maxElevation: 70 });
  for (let i = 0; i < 2000; i++) {
    const region = i % 3 ? { center: [0, 0, 0] as Vec3, radius: 2 } : { min: [-1, -1, 0] as Vec3, max: point(0) };
    const bounds = { ...angles, minDistance: 3, maxDistance: 8, region };
    const [pose, previous] = [0, 1].map(() => lookAt(point(10), point(4), i % 2 ? point(1) : [0, 0, 1]));
    view.anchor = i % 5 ? point(5) : null;
    limits(bounds)(pose!, previous!, view);
    const once = clonePose(pose!);
    limits(bounds)(pose!, once, view);
    expect(gap(once, pose!)).toBeLessThan(1e-12);

    void view.setPose(once);
    expect(Math.abs(scene.distance() - 5.5)).toBeLessThan(2.5 + 1e-9);
    expect(Math.abs(scene.elevation() - 40)).toBeLessThan(30 + 1e-9);
    expect(Math.abs(((scene.heading() + 360) % 360) - 195)).toBeLessThan(45 + 1e-9);
    expect(Math.hypot(...scene.center())).toBeLessThan(2 + 1e-9);
  }
});

test.each<[Limits, string]>([
  [{ minDistance: -1 }, 'minDistance'],
  [{ minDistance: 3, maxDistance: 2 }, 'minDistance'],
  [{ maxDistance: 0 }, 'maxDistance'],
  [{ maxDistance: NaN }, 'maxDistance'],
  [{ minElevation: 10, maxElevation: 80 }, 'radians'],
  [{ minElevation: 1, maxElevation: 0 }, 'minElevation'],
  [{ minHeading: NaN }, 'minHeading'],
  [{ minHeading: Infinity }, 'minHeading'],
  [{ region: { min: [1, 0, 0], max: [0, 0, 0] } }, 'region.min'],
  [{ region: { center: [0, 0, 0], radius: -1 } }, 'region.radius'],
  [{ keepInView: [0, NaN, 0] }, 'keepInView'],
])('%j is refused', (bounds, name) => expect(() => limits(bounds)).toThrow(name));

test('a glide goes the long way round when the short way is forbidden', () => {
  const scene = limited({ eye: [5, 10, 2], transition: glide() }, degrees({ minHeading: -160, maxHeading: 160 }));
  const headings = scene.trace(scene.heading, () => scene.view.setPose(scene.poseAt([-5, 10, 4])));
  expect(Math.max(...headings.slice(1).map((heading, i) => Math.abs(heading - headings[i]!)))).toBeLessThan(15);
  expect(headings.at(-1)).toBeLessThan(-150);
});

describe.each([false, true])('keepInView, with orthographic %s', (orthographic) => {
  const point: Vec3 = [0.2, 0, 0.1];
  const setUp = () => limited({ eye: [0, -4, 2], orthographic }, { minDistance: 0.5, keepInView: point });
  const reachOf = ({ view }: Stage) => {
    const [x, y, depth] = project([0, 0, 0], view.pose, view.lens, point);
    return orthographic || depth > 0 ? Math.max(Math.abs(x), Math.abs(y)) : Infinity;
  };

  test('holds the point in every frame of pans, zooms and turns', () => {
    const scene = setUp();
    const { driver } = scene;
    const reaches = scene.trace(
      () => reachOf(scene),
      () => {
        for (const corner of [[790, 10] as const, [10, 590] as const]) {
          driver.wheel(-12, corner);
          for (let pan = 0; pan < 3; pan++) driver.drag([400, 300], corner, { buttons: 2 });
          driver.drag([300, 300], [600, 350]);
        }
      },
    );
    expect(Math.max(...reaches)).toBeCloseTo(0.9, 6);
  });

  test('lets a pan back at once, and then rests', () => {
    const scene = setUp();
    for (let pan = 0; pan < 3; pan++) scene.driver.drag([400, 300], [790, 300], { buttons: 2 });
    expect(scene.driver.rest()).toBe(true);
    expect(reachOf(scene)).toBeCloseTo(0.9, 6);
    scene.driver.drag([400, 300], [360, 300], { buttons: 2 });
    expect(reachOf(scene)).toBeLessThan(0.87);
  });
});

test('keepInView holds its point when the picture gets narrower', () => {
  const { driver, view } = limited({ eye: [0, -4, 2] }, { keepInView: [0, 0, 0] });
  driver.drag([400, 300], [700, 300], { buttons: 2 });
  driver.rest();
  driver.resize(300, 600);
  driver.frame();
  expect(project([0, 0, 0], view.pose, view.lens, [0, 0, 0])[0]).toBeCloseTo(0.9, 6);
});
