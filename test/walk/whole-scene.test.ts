import { lookAt, OrbitManipulator, project, WalkManipulator } from 'plumbcam';
import { DoubleSide, Mesh, MeshBasicMaterial, PlaneGeometry } from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import { describe, expect, test } from 'vitest';
import { scaled } from '../support/depth.js';
import { KITS, near, scan, threeKit, volume } from '../engines/kits.js';
import { warm } from '../support/trees.js';
import { stroll, UP } from './stroll.js';

const setPlanes = ({ camera }, near, far) =>
  Object.assign(camera, 'minZ' in camera ? { minZ: near, maxZ: far } : { near, far });

/** How far north a walker gets in some seconds. */
async function march(kit, seconds) {
  const { standAt, driver, eye } = stroll(kit);
  standAt([0, 1.7, 0]);
  await warm();
  driver.key('KeyW', seconds);
  driver.rest();
  return -eye()[2];
}

describe.each(scaled(KITS.slice(0, 2), KITS))('%s', (_, createKit) => {
  /** A kit with what `build` puts in it. */
  const built = (build) => {
    const kit = createKit();
    build(kit);
    return kit;
  };
  const homeIn = (build) => stroll(built(build)).eye();

  describe('home', () => {
    test.each(['sky', 'dome'])('is the same under a %s', (sky) => {
      expect(homeIn((kit) => [kit.box(), kit[sky]()])).toEqual(near(homeIn((kit) => kit.box())));
    });

    test('is inside a room whose walls face inward, however wide, and on a vast floor too', () => {
      expect(homeIn((kit) => kit.room([60, 3, 60], [0, 1.5, 0]))).toEqual(near([0, 1.7, 0]));
      const [x, y, z] = homeIn((kit) => [kit.room([8, 3, 8], [0, 1.51, 0]), kit.ground(10_000), kit.sky()]);
      expect([Math.hypot(x, z) < 3, y]).toEqual([true, expect.closeTo(1.71)]);
    });

    test.each([
      [100, 2],
      [100, 10],
      [12, 10],
      [10_000, 10],
    ])('is on top of a ground box %i wide and %i thick, with or without things on it', (width, thickness) => {
      const ground = (kit) => kit.box([width, thickness, width], [0, 5 - thickness / 2, 0]);
      expect(homeIn(ground)[1]).toBeCloseTo(6.7, 3);
      expect(homeIn((kit) => [ground(kit), kit.box([1, 1, 1], [1, 5.5, 0])])[1]).toBeCloseTo(6.7, 3);
      expect(homeIn((kit) => [ground(kit), kit.box([4, 3, 4], [0, 6.5, 0])])[1]).toBeCloseTo(6.7, 3);
    });

    test.each([
      [[20, 0.3, 20], 30],
      [[20, 0.3, 20], 200],
      [[6, 0.2, 6], 10_000],
      [[3, 0.2, 40], 10_000],
      [[40, 3, 40], 10_000],
    ])('is on a deck of %j, 3 above water %i wide', (size, width) => {
      const deck = (kit) => [kit.box(size, [0, 3 - size[1] / 2, 0]), kit.ground(width)];
      const furnished = (kit) => [deck(kit), kit.box([0.3, 4, 0.3], [1, 1, 1]), kit.box([1, 1, 1], [0, 3.5, -2])];
      expect([homeIn(deck)[1], homeIn(furnished)[1]]).toEqual(near([4.7, 4.7], 3));
    });

    test.each([0.05, 1, 3, 12, 60])('is near a model of %f on 10 km of floor under a sky, and faces it', (size) => {
      const middle = [40, size / 2, -25];
      const { view, eye, planes } = stroll(
        built((kit) => [kit.sky(), kit.ground(10_000), kit.box([size, size, size], middle)]),
      );
      const [x, y, depth] = project([0, 0, 0], view.pose, view.lens, middle);
      expect([x, y, eye()[1]]).toEqual(near([0, 0, 1.7], 3));
      expect(depth).toBeGreaterThan(size);
      expect(depth).toBeLessThan(3 + 2.5 * size);
      expect(planes()[1]).toBe(1000);
    });

    test('is not in the nook between the wings of a house on a vast floor', () => {
      const wings = (kit) => [kit.box([12, 6, 4], [0, 3, -4]), kit.box([4, 6, 12], [-4, 3, 0])];
      expect(homeIn((kit) => [kit.ground(10_000), wings(kit)])[2]).toBeGreaterThan(15);
    });

    test('is in the square of a town on a vast floor', () => {
      const [x, y, z] = homeIn((kit) => {
        kit.ground(10_000);
        for (const i of [-1, 0, 1]) for (const k of [-1, 0, 1]) if (i || k) kit.box([14, 9, 14], [20 * i, 4.5, 20 * k]);
      });
      expect([x, y, z]).toEqual(near([0, 1.7, 0], 3));
    });
  });

  describe('the walker', () => {
    test.each(Object.keys(createKit().unsee))('is stopped by a wall with %s', async (way) => {
      const kit = built((kit) => kit.ground(40));
      kit.unsee[way](kit.box([10, 3, 0.2], [0, 1.5, -2.1]));
      expect(await march(kit, 1.5)).toBeCloseTo(1.75, 3);
    });

    test('is not stopped by a tool that it holds, and its home does not creep', () => {
      const kit = built((kit) => [kit.ground(40), kit.box([2, 2, 2], [5, 1, 0])]);
      const bare = stroll(built((kit) => [kit.ground(40), kit.box([2, 2, 2], [5, 1, 0])])).eye();
      kit.attach(kit.box([0.6, 0.6, 0.6], [0, -0.3, -0.5]), kit.camera);
      const { driver, eye, standAt } = stroll(kit);
      for (let press = 0; press < 4; press++) {
        driver.key('Home');
        driver.rest();
        expect(eye()).toEqual(near(bare));
      }
      standAt([0, 1.7, 0]);
      driver.key('KeyW', 2);
      driver.rest();
      expect(eye()).toEqual(near([0, 1.7, -4], 3));
    });

    test.each(['points', 'instances'])('walks through snow made of %s', async (kind) => {
      const flakes = volume(5000, [100, 20, 100]).map(([x, y, z]) => [x, y + 10, z]);
      // Some are sure to be in the way.
      for (let i = 1; i < 10; i++) flakes.push([0, 0.2 * i, -2 * i]);
      const kit = built((kit) => [
        kit.ground(100),
        kind === 'points' ? kit.cloud(flakes) : kit.instances(0.02, flakes),
      ]);
      expect(await march(kit, scaled(4, 10))).toBeCloseTo(scaled(8, 20), 3);
    });

    test('is stopped by the wall of a scanned room', async () => {
      const kit = built((kit) => kit.cloud(scan(20_000, [6, 3, 6]).map(([x, y, z]) => [x, y + 1.5, z])));
      const covered = await march(kit, 2);
      expect(covered).toBeGreaterThan(2.3);
      expect(covered).toBeLessThan(2.8);
    });

    test('passes a door 0.8 wide from 15 places in its opening', () => {
      const kit = built((kit) => [
        kit.ground(40),
        kit.box([5, 3, 0.2], [-2.9, 1.5, -1]),
        kit.box([5, 3, 0.2], [2.9, 1.5, -1]),
      ]);
      const { standAt, driver, eye } = stroll(kit);
      for (let place = -7; place <= 7; place++) {
        standAt([0.055 * place, 1.7, 0]);
        driver.key('KeyW', 1.5);
        expect(eye()[2], `from ${place}`).toBeLessThan(-1.8);
      }
    });
  });

  describe('the planes', () => {
    test.each([
      [0.1, 1.7],
      [1, 1.7],
      [0.1, 0.05],
    ])('a near plane of %f does not cut a wall or a beam that a walker of %f stands against', (near, eyeHeight) => {
      const unit = eyeHeight / 1.7;
      const inUnits = (numbers) => numbers.map((value) => value * unit);
      for (const bottom of [0, 1.65]) {
        const kit = built((kit) => [
          kit.ground(40 * unit),
          kit.box(inUnits([9, 3, 2]), inUnits([0, bottom + 1.5, -2])),
        ]);
        setPlanes(kit, near, 1000);
        const { view, walker, driver, standAt, eye, planes } = stroll(kit, new WalkManipulator({ eyeHeight }));
        standAt(inUnits([0, 1.7, 0]));
        driver.key('KeyW', 1);
        driver.rest();
        const corner = planes()[0] * Math.hypot(1, view.lens.top, view.lens.right);
        expect(eye()[2] + unit).toBeLessThan(walker.body.radius * 1.01);
        expect(corner).toBeLessThan(eye()[2] + unit);
        expect(planes()[0]).toBeGreaterThan(0.05 * unit);
      }
    });

    test.each([
      [1000, 1700],
      [1000, 1.7],
      [100, 170],
    ])('a hall in units of 1/%i m is not cut, for an eye height of %f', (unit, eyeHeight) => {
      const kit = built((kit) => kit.room([20 * unit, 4 * unit, 60 * unit], [0, 2 * unit, 0]));
      const { view, standAt, planes } = stroll(kit, new WalkManipulator({ eyeHeight }));
      standAt([0, eyeHeight, 29 * unit]);
      expect(planes()[1]).toBeGreaterThan(59 * unit);
      view.dispose();
      expect(planes()).toEqual([0.1, 1000]);
    });

    test.each([200, 50])('a far plane of %i stays on 10 km of ground, bare or built on', (far) => {
      const towers = (kit) => [-4000, -900, 300, 4000].map((z) => kit.box([30, 60, 30], [z / 2, 30, z]));
      for (const furnish of [() => {}, (kit) => kit.box([1, 1, 1], [0, 0.5, 0]), towers]) {
        const kit = built((kit) => [kit.ground(10_000), furnish(kit)]);
        setPlanes(kit, 0.1, far);
        const { view, driver, planes } = stroll(kit);
        view.on('frame', () => expect(planes()[1]).toBe(far));
        driver.keyDown('KeyW', { shiftKey: true });
        driver.key('ArrowLeft', 2);
      }
    });
  });

  describe('after an overview', () => {
    function overview() {
      const walk = stroll(built((kit) => [kit.ground(60), kit.box([3, 3, 3], [0, 1.5, 0])]));
      walk.standAt([6, 1.7, -5], [7, 1.5, -4]);
      const place = structuredClone(walk.view.pose);
      const comeBackFrom = (eye, center) => {
        walk.view.setCameraManipulator(new OrbitManipulator(), false);
        void walk.view.setPose(lookAt(eye, center, UP));
        walk.driver.rest();
        walk.view.setCameraManipulator(walk.walker, false);
        walk.driver.rest();
        return walk.view.pose;
      };
      return { place, comeBackFrom };
    }

    test('the walker is back where it stood, facing as it did', () => {
      const { place, comeBackFrom } = overview();
      for (const eye of [
        [9, 16, 15],
        [-30, 60, 5],
      ]) {
        const pose = comeBackFrom(eye, [0, 0, 0]);
        expect([...pose.eye, ...pose.rotation]).toEqual(near([...place.eye, ...place.rotation]));
      }
    });

    test('unless the camera has chosen another place', () => {
      expect(overview().comeBackFrom([-15, 8, 20], [-15, 0, 15]).eye).toEqual(near([-15, 1.7, 20]));
      expect(overview().comeBackFrom([6, 3, 9], [6, 0, -5]).eye).toEqual(near([6, 1.7, 9]));
    });
  });
});

describe('on three.js', () => {
  test('a gizmo does not stop the walker', async () => {
    const kit = threeKit();
    kit.ground(40);
    const gizmo = new TransformControls(kit.camera).attach(kit.box([0.1, 0.1, 0.1], [0.6, 1, -2]));
    kit.scene.add(gizmo.getHelper()).updateMatrixWorld();
    expect(await march(kit, 2)).toBeCloseTo(4, 3);
  });

  test('the back of a wall that is drawn on one side stops the walker', async () => {
    const kit = threeKit();
    kit.ground(40);
    kit.add(new Mesh(new PlaneGeometry(9, 9).rotateY(Math.PI), new MeshBasicMaterial()), [0, 0, -2]);
    expect(await march(kit, 2)).toBeCloseTo(1.75, 3);
  });

  test.each([
    ['a wide slab is ground', [100, 10, 100], 5, 11.7],
    ['a box whose top is at zero is ground', [20, 10, 20], -5, 1.7],
    ['any other is a room', [20, 3, 20], 1.5, 1.7],
  ])('of boxes that are drawn on both sides, %s', (_, size, y, level) => {
    const kit = threeKit();
    kit.box(size, [0, y, 0]).material.side = DoubleSide;
    expect(stroll(kit).eye()[1]).toBeCloseTo(level, 3);
  });

  test('a wide storey with partitions is no slab', () => {
    const kit = threeKit();
    for (const width of [80, 10]) kit.box([width, 3, width], [0, 1.5, 0]).material.side = DoubleSide;
    expect(stroll(kit).eye()[1]).toBeCloseTo(1.7, 3);
  });
});
