import { describe, expect, test } from 'vitest';
import * as plumbcam from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { expectNear, forward, gap, roll } from '../core/support.js';
import { box, group, hillHeight, hills, placed, plane } from '../support/scenes.js';

const { DriveManipulator, FlightManipulator, TerrainManipulator, UFOManipulator, lookAt } = plumbcam;
const VEHICLES = ['Flight', 'Drive', 'FirstPerson', 'UFO'];

/** Ten seconds of keys and pointer. */
function journey(driver: Driver) {
  const script = [
    [0.013, () => driver.keyDown('KeyW')],
    [1.107, () => driver.keyDown('ArrowRight')],
    [2.303, () => driver.keyUp('ArrowRight')],
    [0.411, () => driver.keyUp('KeyW')],
    [0.509, () => driver.down([330, 280])],
    [0.701, () => driver.move([250, 310])],
    [1.903, () => driver.up()],
    [0.207, () => driver.keyDown('KeyW')],
    [0.809, () => driver.keyDown('ArrowLeft')],
    [2.037, () => {}],
  ];
  let travelled = 0;
  let last = [...driver.view.pose.eye];
  driver.view.on('change', () => {
    travelled += gap(last, driver.view.pose.eye);
    last = [...driver.view.pose.eye];
  });
  for (const [wait, act] of script) {
    driver.advance(wait);
    act();
  }
  return { eye: driver.view.pose.eye, travelled };
}

describe.each(VEHICLES)('%s', (name) => {
  const create = () => new plumbcam[`${name}Manipulator`]();

  test('ends ten seconds of input within 0.1% of the distance travelled, at any frame rate', ({ annotate }) => {
    const runs = [30, 60, 144, 240].map((frameRate) => journey(new Driver(create(), { scene: hills(), frameRate })));
    const spread = Math.max(...runs.flatMap((a) => runs.map((b) => gap(a.eye, b.eye)))) / runs[0].travelled;
    expect(runs[0].travelled).toBeGreaterThan(50);
    expect(spread).toBeLessThan(0.001);
    return annotate(`spread ${(100 * spread).toPrecision(2)}%`);
  });

  test('does not move until asked, and comes to rest afterwards', () => {
    const driver = new Driver(create(), { scene: hills() });
    const start = plumbcam.clonePose(driver.view.pose);
    driver.move([700, 100]);
    driver.advance(2);
    expect(driver.view.pose).toEqual(start);
    driver.keyDown('KeyW');
    driver.key('KeyD', 1);
    driver.keyUp('KeyW');
    expect(driver.rest(10)).toBe(true);
    expectNear(roll(driver.view.pose), 0, name === 'Drive' ? 0.3 : 1e-7);
  });

  test.each([
    [[0, 1, 0], 1e-3],
    [[1, 2, 3], 1e5],
  ])('does the same with up %j at scale %d', (up, scale) => {
    const run = (options) => {
      const driver = new Driver(create(), options);
      const start = [...driver.view.pose.eye];
      driver.keyDown('KeyW');
      driver.key('ArrowLeft', 1.5);
      return [
        gap(start, driver.view.pose.eye) / driver.view.cameraManipulator.modelSize,
        driver.view.cameraManipulator.heading,
      ];
    };
    const reference = run({ scene: plane() });
    expect(reference[1]).toBeGreaterThan(0.3);
    expectNear(run(placed(plane(), { up, scale })), reference, 1e-6);
  });

  test('turns right when the pointer is dragged right and held', () => {
    const driver = new Driver(create(), { scene: plane() });
    driver.down([400, 300]);
    driver.move([600, 300]);
    driver.advance(1);
    expect(driver.view.cameraManipulator.heading).toBeLessThan(-0.1);
  });
});

test('Flight banks into a turn, and climbs with the pointer up', () => {
  const driver = new Driver(new FlightManipulator(), { scene: plane() });
  driver.down([600, 200]);
  driver.advance(1);
  expect(roll(driver.view.pose)).toBeLessThan(-0.2);
  expect(forward(driver.view.pose)[2]).toBeGreaterThan(0.1);
});

describe('Drive', () => {
  test('stops a buffer short of a wall, and can back away', () => {
    const driver = new Driver(new DriveManipulator({ height: 2 }), {
      scene: group(plane(), box([-100, 40, 0], [100, 41, 20])),
    });
    driver.key('KeyW', 6);
    expectNear(driver.view.pose.eye, [0, 35, 2], 1e-6);
    driver.key('KeyS', 1);
    expect(driver.view.pose.eye[1]).toBeLessThan(30);
  });

  test('falls off an edge under gravity, and lands at its height', () => {
    const car = new DriveManipulator({ height: 2 });
    const driver = new Driver(car, { scene: group(plane(), box([-10, -10, 0], [10, 10, 26])) });
    const heights = [];
    driver.view.on('change', () => heights.push(driver.view.pose.eye[2]));
    driver.key('KeyW', 1.5);
    driver.rest();
    const airborne = heights.filter((height) => height < 28 - 1e-6 && height > 2 + 1e-6).length / 60;
    expectNear(airborne, Math.sqrt((2 * 26) / (6.5 * 2)), 0.05);
    expectNear(heights.at(-1), 2);
  });

  test('drops to the ground when handed a pose in the air', () => {
    const { view } = new Driver(new DriveManipulator({ height: 2 }), { scene: plane() });
    void view.setPose(lookAt([5, -30, 20], [5, 0, 0], [0, 0, 1]));
    expectNear([...view.pose.eye, ...forward(view.pose)], [5, -30, 2, 0, 1, 0]);
  });
});

test('UFO stays above the ground and short of a wall', () => {
  const ufo = new UFOManipulator({ minHeight: 2, minDistanceInFront: 5 });
  const driver = new Driver(ufo, { scene: group(plane(), box([-100, 40, 0], [100, 41, 20])) });
  void driver.view.setPose(lookAt([0, 0, 10], [0, 1, 10], [0, 0, 1]));
  driver.key('KeyQ', 2);
  driver.key('KeyW', 4);
  expectNear(driver.view.pose.eye, [0, 35, 2]);
});

describe('Terrain', () => {
  const start = () => {
    const terrain = new TerrainManipulator();
    const driver = new Driver(terrain, { scene: hills() });
    void driver.view.setPose(lookAt([0, -25, 15], [0, 0, 0], [0, 0, 1]));
    const over = ([x, y, z]) => z - hillHeight(x, y);
    return { terrain, driver, over };
  };

  test('keeps its center on the ground through pans and zooms', () => {
    const { terrain, driver, over } = start();
    driver.view.on('change', () => expectNear(over(terrain.center), 0, 1e-6));
    driver.drag([300, 300], [500, 450], { buttons: 2, thrown: true });
    driver.rest();
    driver.wheel(-3, [600, 400]);
    driver.rest();
    expect(gap(terrain.center, [0, 0, 0])).toBeGreaterThan(5);
  });

  test('keeps its eye above the ground when turned into it or zoomed at it', () => {
    const { terrain, driver, over } = start();
    const { center } = terrain;
    driver.view.on('change', () => expect(over(driver.view.pose.eye)).toBeGreaterThan(0.999 * terrain.clearance));
    driver.drag([400, 500], [700, 100]);
    expectNear(terrain.center, center, 1e-6);
    driver.drag([400, 100], [400, 200]);
    for (let i = 0; i < 100; i++) driver.wheel(-1);
    driver.rest();
    expect(terrain.distance).toBeLessThan(2);
  });
});
