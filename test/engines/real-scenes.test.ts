// Real scenes through `createView`, with no options, on every engine. Each is set against the same scene made plain.
import { fit, lookAt, OrbitManipulator, WalkManipulator } from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { describe, expect, test, vi } from 'vitest';
import { expectCollected } from '../support/garbage.js';
import { warm } from '../support/trees.js';
import { KITS, near, scan, threeKit, volume } from './kits.js';

const later = () => new Promise((resolve) => setTimeout(resolve, 5));

function open(kit, manipulator, home = false) {
  const view = kit.createView(kit.camera, null, { scene: kit.scene });
  view.setCameraManipulator(manipulator, home);
  const driver = new Driver(view, { width: 800, height: 600 });
  driver.rest();
  return { view, driver };
}

describe.each(KITS)('%s', (_, createKit) => {
  /** The eye after each of a pan, a zoom at the cube, a zoom over nothing, a double click, a fit and four homes. */
  function orbit(furnish) {
    const kit = createKit();
    kit.box();
    furnish(kit);
    const { view, driver } = open(kit, new OrbitManipulator());
    const acts = [
      () => driver.drag([400, 300], [440, 300], { buttons: 2 }),
      () => driver.wheel(-3, [450, 310]),
      () => driver.wheel(1, [30, 30]),
      () => [driver.tap([450, 310]), driver.tap([450, 310])],
      () => fit(view, view.sceneData),
      ...Array(4).fill(() => view.home()),
    ];
    return acts.flatMap((act) => {
      act();
      driver.rest();
      return [...view.pose.eye];
    });
  }

  /** Where a walker is after holding W, having set off along -z. */
  function walk(furnish, x = 0, seconds = 3) {
    const kit = createKit();
    kit.ground(100);
    furnish(kit);
    const { view, driver } = open(kit, new WalkManipulator());
    void view.setPose(lookAt([x, 1.7, 2], [x, 1.7, 0], [0, 1, 0]), null);
    driver.key('KeyW', seconds);
    driver.rest();
    return view.pose.eye;
  }

  const wall = (kit) => kit.box([6, 6, 0.2], [0, 0, 0]);
  const nearWall = (kit) => kit.box([6, 6, 0.2], [0, 0, 2]);
  const tool = (kit) => kit.attach(kit.box([0.4, 0.4, 0.4], [0, 0, -0.4]), kit.camera);
  const ways = Object.keys(createKit().unsee);

  test.each([
    ['a sky', (kit) => kit.sky()],
    ['a dome', (kit) => kit.dome()],
    ['a wall that is cut away', (kit) => kit.cut(nearWall(kit), [0, 0, 1], 1)],
    ['a tool on the camera', tool],
    ['dust', (kit) => kit.cloud(volume(5000, [9, 9, 9]))],
    ...ways.map((way) => [`a wall with ${way}`, (kit) => kit.unsee[way](nearWall(kit))]),
  ])('Orbit acts the same with %s', (_, furnish) => {
    expect(orbit(furnish)).toEqual(near(orbit(() => {})));
  });

  test('Orbit does not act the same with a wall that is seen', () => {
    expect(orbit(nearWall)).not.toEqual(near(orbit(() => {})));
  });

  test('home frames a cube, not the 10 km of ground under it', () => {
    expect(orbit((kit) => kit.ground(10_000, -0.5)).slice(-3)).toEqual(near(orbit(() => {}).slice(-3)));
  });

  test.each([
    ['a dome', (kit) => kit.dome()],
    ['a tool on the camera', tool],
    ['snow', (kit) => kit.cloud(volume(5000, [100, 8, 100]))],
  ])('a walker goes as far with %s', (_, furnish) => {
    const free = walk(() => {});
    expect(free[2]).toBeLessThan(-2);
    expect(walk(furnish)).toEqual(near(free));
  });

  test.each([
    ['a wall that is cut away', (kit) => kit.cut(wall(kit), [0, 0, 1], -1)],
    ['a scanned wall', (kit) => kit.move(kit.cloud(scan(20_000, [8, 4, 8])), [0, 1.5, 4])],
    ...ways.map((way) => [`a wall with ${way}`, (kit) => kit.unsee[way](wall(kit))]),
  ])('a walker is stopped by %s', (_, furnish) => {
    expect(Math.abs(walk(furnish)[2] - 0.4)).toBeLessThan(0.2);
  });

  test('a walker passes a door 0.8 wide from 15 places in its opening', () => {
    const door = (kit) => [-1, 1].map((side) => kit.box([5, 6, 0.2], [2.9 * side, 0, 0]));
    for (let i = -7; i <= 7; i++) expect(walk(door, 0.05 * i)[2], `from ${i}`).toBeLessThan(-0.5);
  });

  test('a late model wakes a View that sleeps, and is framed', async () => {
    const kit = createKit();
    kit.sky();
    await later();
    const { view, driver } = open(kit, new OrbitManipulator(), true);
    const redraw = vi.fn();
    view.on('redraw', redraw);
    driver.advance(1);
    expect(redraw).not.toHaveBeenCalled();
    kit.box([200, 200, 200], [500, 0, 0]);
    await later();
    expect(redraw).toHaveBeenCalled();
    expect(driver.rest()).toBe(true);
    expect(view.pose.eye[0]).toBeCloseTo(500);
    expect(view.pose.distance).toBeGreaterThan(200);
  });

  test('an object on the move does not keep a View awake, and disposal leaves no listener', () => {
    const kit = createKit();
    const cube = kit.box();
    const { view, driver } = open(kit, new OrbitManipulator(), true);
    const redraw = vi.fn();
    view.on('redraw', redraw);
    for (let i = 1; i <= 20; i++) {
      kit.move(cube, [i / 100, 0, 0]);
      driver.frame();
    }
    expect([view.bound.center[0], redraw.mock.calls.length]).toEqual([expect.closeTo(0.2), 0]);
    view.dispose();
    expect(kit.hasListeners()).toBe(false);
  });
});

test.each(['built', 'half built'])("a disposed View's scene is collected, with its trees %s", async (state) => {
  async function use() {
    const kit = threeKit();
    const cloud = kit.cloud(scan(state === 'built' ? 20_000 : 400_000, [10, 3, 10]));
    const many = kit.instances(1, volume(20_000, [500, 1, 500]));
    const { view, driver } = open(kit, new WalkManipulator(), true);
    driver.key('KeyW', 0.05);
    await (state === 'built' ? warm() : new Promise((resolve) => setTimeout(resolve, 80)));
    driver.key('KeyW', 0.05);
    view.dispose();
    return {
      scene: new WeakRef(kit.scene),
      points: new WeakRef(cloud.geometry.attributes.position.array),
      matrices: new WeakRef(many.instanceMatrix.array),
    };
  }
  await expectCollected(await use());
});
