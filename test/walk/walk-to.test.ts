import { OrbitManipulator, project, WalkManipulator, type Pathfinder, type Vec3 } from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { describe, expect, test } from 'vitest';
import { block, enter, expectAt, floor, SETTINGS, stairs, track, TRIED_SETTINGS, wall } from './rooms.js';

type Room = ReturnType<typeof enter>;

function walkTo({ manipulator, driver, toWorld }: Room, point: Vec3) {
  const arrival = manipulator.walkTo(toWorld(point));
  expect(driver.rest(60)).toBe(true);
  return arrival;
}

describe.each(TRIED_SETTINGS)('$name', (setting) => {
  test('it turns round, walks there looking ahead, and says so', async () => {
    const room = enter(setting, [floor()]);
    room.jump([0, 0, 1.7], [0, 1, 1]);
    const headings: number[] = [];
    room.view.on('change', () => headings.push(room.manipulator.heading));
    let arrival;
    const eyes = track(room, () => (arrival = walkTo(room, [4, -4, 0])));
    expect(await arrival).toBe(true);
    expectAt(room, [4, -4, 1.7]);
    expect([room.manipulator.heading, room.manipulator.elevation]).toEqual([
      expect.closeTo(-0.75 * Math.PI, 2),
      expect.closeTo(0, 2),
    ]);
    const underWay = eyes.findIndex(([x]) => x > 0.5);
    expect(Math.abs(headings[underWay]! + 0.75 * Math.PI)).toBeLessThan(0.4);
    headings.slice(1).forEach((heading, i) => expect(Math.abs(heading - headings[i]!)).toBeLessThan(0.05));
  });

  test('the point may be above its floor, up stairs, or against a wall', async () => {
    const room = enter(setting, [floor(), stairs(5, 0.18, 0.28), wall(-9, 6, 9, 6, 5)]);
    expect(await walkTo(room, [1, 4, 2.4])).toBe(true);
    expectAt(room, [1, 4, 2.6]);
    expect(await walkTo(room, [1, 5.95, 0.9])).toBe(true);
    expectAt(room, [1, 5.75, 2.6]);
  });

  test('coming down stairs, it ends on the tread that was asked for, even close to the one above', async () => {
    const room = enter(setting, [floor(), stairs(5, 0.18, 0.28)]);
    room.jump([0, 4, 2.6], [0, 0, 2.6]);
    let arrival;
    const eyes = track(room, () => (arrival = walkTo(room, [0, 1.5, 0.36])));
    expect(await arrival).toBe(true);
    expectAt(room, [0, 1.5, 2.06]);
    eyes.slice(1).forEach(([, , z], i) => expect(Math.abs(z - eyes[i]![2])).toBeLessThan(0.03));
  });

  test.each<[string, Vec3]>([
    ['behind a wall', [0, 6, 0]],
    ['just behind a thin wall', [0, 2.05, 0]],
    ['on the storey above', [0, -5, 3]],
    ['off the floor', [0, -40, 0]],
    ['high in the air', [1, 0, 50]],
  ])('a point %s is not reached', async (_, point) => {
    const room = enter(setting, [floor(), wall(-9, 2, 9, 2), block([-2, -7, 2.8], [2, -3, 3])]);
    expect(await walkTo(room, point)).toBe(false);
    expect(room.eye()[1]).toBeLessThan(1.76);
    expect(room.eye()[1]).toBeGreaterThan(-5.01);
  });
});

describe('walkTo', () => {
  const plain = (options = {}) => enter(SETTINGS[0]!, [floor()], options);

  test.each<[string, (room: Room) => unknown]>([
    ['a key', ({ driver }) => driver.key('ArrowLeft')],
    ['a press', ({ driver }) => driver.down([400, 300])],
    ['the wheel', ({ driver }) => driver.wheel(0.01)],
    ['setPose', (room) => room.jump([0, 3, 1.7])],
    ["the walker's own setPose", (room) => room.manipulator.setPose(room.poseAt([0, 3, 1.7], [1, 3, 1.7]))],
    ['home', ({ view }) => view.home()],
    ['another walk', ({ manipulator }) => manipulator.walkTo([0, 3, 0])],
    ['a handover', ({ view }) => view.setCameraManipulator(new OrbitManipulator(), false)],
    ['dispose', ({ view }) => view.dispose()],
  ])('is ended by %s', async (_, interrupt) => {
    const room = plain();
    const arrival = room.manipulator.walkTo([0, 20, 0]);
    room.driver.advance(1);
    interrupt(room);
    expect(await arrival).toBe(false);
    room.driver.advance(3);
    expect(room.eye()[1]).toBeLessThan(3.1);
  });

  test('goes on while the pointer only hovers, and wakes a View that draws on demand', async () => {
    const { manipulator, driver, view } = plain();
    let requests = 0;
    view.on('redraw', () => requests++);
    const arrival = manipulator.walkTo([0, 3, 0]);
    expect(requests).toBe(1);
    driver.advance(0.5);
    driver.move([100, 100]);
    driver.rest();
    expect(await arrival).toBe(true);
  });

  test('settles where the walker already is, with no scene, and with no View', async () => {
    expect(await walkTo(plain(), [0, 0, 0])).toBe(true);
    const walker = new WalkManipulator();
    expect(await walker.walkTo([1, 2, 0])).toBe(false);
    const driver = new Driver(walker);
    const arrival = walker.walkTo({ x: 1, y: 2, z: 0 });
    driver.rest();
    expect([await arrival, ...driver.view.pose.eye]).toEqual([true, expect.closeTo(1), expect.closeTo(2), 0]);
  });

  test('refuses a bad point or pathfinder by name, and the walk under way goes on', async () => {
    const { manipulator, driver } = plain();
    const arrival = manipulator.walkTo([0, 3, 0]);
    expect(() => manipulator.walkTo([0, NaN, 0])).toThrow('point');
    expect(() => Object.assign(manipulator, { pathfinder: Promise.resolve() })).toThrow('pathfinder');
    driver.rest();
    expect(await arrival).toBe(true);
    manipulator.pathfinder = () => [[0, NaN, 0]];
    expect(() => manipulator.walkTo([0, 0, 0])).toThrow('pathfinder');
  });

  test("follows an app's own pathfinder, for a tap too, and stays put if that finds no way", async () => {
    const detour: Pathfinder = (_, to) => (to[0] ? null : [[3, 3, 0], to]);
    const room = plain({ pathfinder: detour });
    expect(await walkTo(room, [5, 5, 0])).toBe(false);
    expectAt(room, [0, 0, 1.7]);
    const [, y] = project([0, 0, 0], room.view.pose, room.view.lens, [0, 6, 0]);
    room.manipulator.pathfinder = (from, to) => [from, [3, 3, 0], to];
    room.driver.tap([400, 300 * (1 - y)]);
    const eyes = track(room, () => room.driver.rest());
    expect(Math.max(...eyes.map(([x]) => x))).toBeGreaterThan(2.8);
    expectAt(room, [0, 6, 1.7]);
    expect(room.manipulator.heading).toBeCloseTo(Math.PI / 4, 1);
  });

  test('asks again at the end of a part of the way', async () => {
    const starts: number[] = [];
    const inStages: Pathfinder = ([, y], to) => {
      starts.push(Math.round(y));
      return to[1] - y > 5 ? [[0, y + 4, 0]] : [to];
    };
    expect(await walkTo(plain({ pathfinder: inStages }), [0, 12, 0])).toBe(true);
    expect(starts).toEqual([0, 4, 8]);
  });
});
