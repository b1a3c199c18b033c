import { project, WalkManipulator, type Vec3 } from 'plumbcam';
import { box } from 'plumbcam/testing';
import { pathfinderOf } from 'plumbcam/three/navmesh';
import { describe, expect, test } from 'vitest';
import { babylonKit, near, scan, threeKit, volume } from '../engines/kits.js';
import { scaled } from '../support/depth.js';
import { block, enter, expectAt, floor, quad, SETTINGS, wall } from './rooms.js';
import { stroll } from './stroll.js';
import { witness } from './wander.js';

/** Two rooms with a door 0.8 wide, a flight up to a gallery over the first, and a locked cell. */
const house = [
  floor(6),
  block([-6, 1, 0], [3.13, 1.2, 2.8]),
  block([3.93, 1, 0], [6, 1.2, 2.8]),
  ...Array.from({ length: 15 }, (_, i) => block([-5.5, 1.2, 0], [-4.3, 5.4 - 0.28 * i, 0.2 * (i + 1)])),
  block([-6, -6, 2.8], [6, 1.2, 3]),
  block([2, -5, 0], [5, -2, 2.8]),
];

const lengthOf = (way: readonly Readonly<Vec3>[]) =>
  way.slice(1).reduce((sum, [x, y, z], i) => sum + Math.hypot(x - way[i]![0], y - way[i]![1], z - way[i]![2]), 0);

const PERSON = { body: new WalkManipulator().body, up: [0, 1, 0] as Vec3, intersectionMask: 0xffffffff };

describe.each(SETTINGS.filter(({ sweeps }) => sweeps))('$name', (setting) => {
  test('with no options, it leads through a door and up stairs, and not into a locked cell', async () => {
    const room = enter(setting, house, {}, { frameRate: 30 });
    const { manipulator, driver, view, toWorld } = room;
    manipulator.pathfinder = await pathfinderOf(view.sceneData!);
    const { constraint, judge } = witness(house.flat(), room.toLocal);
    view.constraints.push(constraint);
    expect(await manipulator.walkTo(toWorld([3.5, -3.5, 0]))).toBe(false);
    const arrival = manipulator.walkTo(toWorld([0, 0, 3]));
    driver.rest(40);
    expect(await arrival).toBe(true);
    expectAt(room, [0, 0, 4.7]);
    expect(judge().crossings).toEqual([]);
    expect(judge().travelled).toBeLessThan(29);
  });
});

test('the way suits the body: a broad one takes the gate, and a short one the hatch', async () => {
  const parts = [floor(9), wall(-9, 2, -0.5, 2), wall(-0.5, 2, 0.5, 2, 3, 1.2), wall(0.5, 2, 3, 2), wall(3.9, 2, 6, 2)];
  const { view } = enter(SETTINGS[0]!, parts);
  const pathfinder = await pathfinderOf(view.sceneData!, { up: [0, 0, 1] });
  const detourOf = (options) => {
    const way = pathfinder([0, 0, 0], [0, 4, 0], { ...PERSON, body: new WalkManipulator(options).body, up: [0, 0, 1] });
    return Math.floor(Math.max(...way!.map(([x]) => x + 0.01)));
  };
  expect([{}, { radius: 0.6 }, { eyeHeight: 1 }].map(detourOf)).toEqual([3, expect.toSatisfy((x) => x >= 6), 0]);
});

test('a door 0.8 wide is found at any angle to the grid', async () => {
  for (let degrees = 0; degrees < 90; degrees += scaled(11, 1)) {
    const kit = threeKit();
    kit.ground(6);
    for (const x of [-2.9, 2.9]) kit.box([5, 3, 0.2], [x + 0.03, 1.5, 0]);
    kit.scene.rotation.y = (degrees * Math.PI) / 180;
    kit.scene.updateMatrixWorld();
    const at = (x, z) => kit.scene.localToWorld(kit.camera.position.set(x, 0, z)).toArray();
    expect((await pathfinderOf(kit.scene))(at(2, 2), at(2, -2), PERSON), `${degrees}°`).not.toBeNull();
  }
});

test('it climbs a spiral stair', async () => {
  const at = (radius: number, tread: number, z: number): Vec3 => [
    radius * Math.cos(tread / 3),
    radius * Math.sin(tread / 3),
    z,
  ];
  const treads = Array.from({ length: 30 }, (_, i) => {
    const z = 0.17 * (i + 1);
    return quad(at(0.5, i, z), at(2, i, z), at(2, i + 1.1, z), at(0.5, i + 1.1, z));
  });
  const room = enter(SETTINGS[0]!, [floor(5), ...treads], {}, { frameRate: 30 });
  room.jump([3, -3, 1.7]);
  room.manipulator.pathfinder = await pathfinderOf(room.view.sceneData!);
  const arrival = room.manipulator.walkTo(at(1.3, 28.5, 4.93));
  room.driver.rest();
  expect(await arrival).toBe(true);
  expectAt(room, at(1.3, 28.5, 6.63), 0.01);
});

describe.each([
  ['three.js', threeKit, (kit) => kit.scene],
  ['Babylon.js', babylonKit, (_, view) => view.sceneData],
])('in a whole scene on %s', (_, createKit, sourceOf) => {
  /** A fence across the way north, on 10 km of ground, under a sky and in snow. */
  async function yard() {
    const kit = createKit();
    kit.sky();
    kit.ground(10_000);
    kit.cloud(volume(3000, [40, 10, 40]).map(([x, y, z]) => [x, y + 5, z]));
    kit.box([8, 0.9, 0.2], [1, 0.45, -3]);
    const walk = stroll(kit);
    walk.driver.frameRate = 30;
    walk.standAt([0, 1.7, 0]);
    const pathfinder = await pathfinderOf(sourceOf(kit, walk.view));
    walk.walker.pathfinder = pathfinder;
    return { kit, pathfinder, ...walk };
  }

  test('a tap goes round the fence', async () => {
    const { view, driver, eye } = await yard();
    const [, y] = project([0, 0, 0], view.pose, view.lens, [0, 0, -9]);
    driver.tap([400, 300 * (1 - y)]);
    driver.rest();
    expect(eye()).toEqual(near([0, 1.7, -9], 2));
  });

  test('ways across open ground are straight, however far from the model', async () => {
    const { pathfinder } = await yard();
    expect(pathfinder([20, 0, 5], [47, 0, -31], PERSON)).toHaveLength(2);
    expect(lengthOf(pathfinder([-20, 0, 14], [17, 0, -17], PERSON)!)).toBeLessThan(1.04 * Math.hypot(37, 31));
  });

  test('a door that opens, and a wall that comes late, are noticed', async () => {
    const { kit, pathfinder, walker, driver, eye } = await yard();
    const cell = kit.room([3, 3, 3], [-12, 1.4, 0]);
    expect(pathfinder([0, 0, 0], [-12, 0, 0], PERSON)).toBeNull();
    kit.move(cell, [-12, 9, 0]);
    const arrival = walker.walkTo([-12, 0, 0]);
    driver.advance(1.5);
    kit.box([0.2, 3, 5], [-6, 1.5, 0]);
    driver.rest();
    expect(await arrival).toBe(true);
    expect(eye()).toEqual(near([-12, 1.7, 0], 3));
  });
});

test('a long way is given in parts', async () => {
  const kit = threeKit();
  kit.ground(10_000);
  const way = (await pathfinderOf(kit.scene))([0, 0, 0], [4000, 0, 0], PERSON)!;
  expect(way.at(-1)![0]).toBeGreaterThan(200);
  expect(way.at(-1)![0]).toBeLessThan(1000);
});

test('a model that comes after the pathfinder is found, and so are the walls of a scan', async () => {
  const kit = threeKit();
  const pathfinder = await pathfinderOf(kit.scene);
  expect(pathfinder([0, 0, 0], [2, 0, 0], PERSON)).toBeNull();
  kit.ground(12);
  kit.cloud(scan(8000, [2, 3, 2]).map(([x, y, z]) => [x, y + 1.5, z]));
  expect(lengthOf(pathfinder([-3, 0, 0], [3, 0, 0], PERSON)!)).toBeGreaterThan(6.7);
});

test('a walker passes what its mask leaves out', async () => {
  const kit = threeKit();
  kit.ground(8);
  kit.box([9, 3, 0.2]).layers.set(1);
  const pathfinder = await pathfinderOf(kit.scene);
  expect(pathfinder([0, 0, 2], [0, 0, -2], PERSON)).toBeNull();
  expect(pathfinder([0, 0, 2], [0, 0, -2], { ...PERSON, intersectionMask: 1 })).toHaveLength(2);
});

test('bad arguments are refused by name', async () => {
  const { scene } = threeKit();
  await expect(pathfinderOf(undefined as never)).rejects.toThrow('object');
  await expect(pathfinderOf(box())).rejects.toThrow('surfacesNear');
  await expect(pathfinderOf(scene, { up: [0, 0, 0] })).rejects.toThrow('up');
  await expect(pathfinderOf(scene, { eyeHeight: -1 })).rejects.toThrow('eyeHeight');
});
