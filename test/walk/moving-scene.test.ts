import { OrbitManipulator, project } from 'plumbcam';
import { Group } from 'three';
import { describe, expect, test } from 'vitest';
import { KITS, near, threeKit } from '../engines/kits.js';
import { stroll } from './stroll.js';

/** Turns an object anticlockwise, as seen from above in the View's world. */
function yaw(kit, object, angle) {
  object.rotation.y = kit.scene.useRightHandedSystem === false ? -angle : angle;
}

describe.each(KITS)('%s', (_, createKit) => {
  function onPlatform() {
    const kit = createKit();
    kit.ground(200, -30);
    const platform = kit.box([8, 0.4, 8], [0, -0.2, 0]);
    const walk = stroll(kit);
    walk.standAt([2, 1.7, 0]);
    return { kit, platform, ...walk };
  }

  function byWall() {
    const kit = createKit();
    kit.ground(200);
    const wall = kit.box([0.05, 3, 10], [-2, 1.5, 0]);
    const walk = stroll(kit);
    walk.standAt([0, 1.7, 0]);
    return { kit, wall, ...walk };
  }

  test.each([
    ['a lift that rises', [0, 1, 0]],
    ['a lift that drops faster than a fall', [0, -12, 0]],
    ['a platform that goes sideways', [1.5, 0, -0.5]],
    ['a train', [0, 0, 80]],
  ])('the walker rides %s, with no lag and no notice', (_, [x, y, z]) => {
    const { kit, platform, animate, eye } = onPlatform();
    animate(
      1,
      (t) => kit.move(platform, [x * t, y * t - 0.2, z * t]),
      (t) => expect(eye()).toEqual(near([2 + x * t, 1.7 + y * t, z * t], 4)),
    );
  });

  test('it goes round with a platform that turns, and turns with it', () => {
    const { kit, platform, animate, eye, walker } = onPlatform();
    animate(1, (t) => yaw(kit, platform, (t * Math.PI) / 2));
    expect(eye()).toEqual(near([0, 1.7, -2], 4));
    expect(walker.heading).toBeCloseTo(Math.PI / 2, 4);
    expect(walker.elevation).toBeCloseTo(0, 6);
  });

  test('it walks on a moving platform, and is left behind when it steps off', () => {
    const { kit, platform, animate, eye, driver } = onPlatform();
    const slide = (start) => (t) => kit.move(platform, [start + t, -0.2, 0]);
    driver.keyDown('KeyW');
    animate(1, slide(0));
    expect(eye()).toEqual([expect.closeTo(3, 4), expect.closeTo(1.7, 4), expect.closeTo(-1.88, 2)]);
    animate(2, slide(1));
    driver.keyUp('KeyW');
    animate(3, slide(3));
    expect(eye()[0]).toBeLessThan(4.5);
    expect(eye()[1]).toBeCloseTo(-28.3, 3);
  });

  test('a tapped place moves with the platform', () => {
    const { kit, platform, animate, eye, driver, view } = onPlatform();
    const [x, y] = project([0, 0, 0], view.pose, view.lens, [1, 0, -3.8]);
    driver.tap([400 * (1 + x), 300 * (1 - y)]);
    animate(3, (t) => kit.move(platform, [3 * t, -0.2, 0]));
    expect(eye()).toEqual(near([10, 1.7, -3.8], 2));
  });

  test('a fixed wall wipes the walker along its platform', () => {
    const { kit, platform, animate, eye } = onPlatform();
    kit.box([0.05, 3, 10], [3, 1.6, 0]);
    animate(2, (t) => kit.move(platform, [2 * t, -0.2, 0]));
    expect(eye()).toEqual(near([2.725, 1.7, 0], 3));
  });

  test.each([
    [1, 60],
    [6, 10],
    [50, 60],
  ])('a thin wall at %i m/s and %i Hz pushes the walker ahead of it', (speed, frameRate) => {
    const { kit, wall, animate, eye, driver } = byWall();
    driver.frameRate = frameRate;
    animate(
      6 / speed,
      (t) => kit.move(wall, [speed * t - 2, 1.5, 0]),
      (t) => expect(eye()).toEqual(near([Math.max(0, speed * t - 1.725), 1.7, 0], 3)),
    );
  });

  test('a crate and a post push too', () => {
    for (const [size, z] of [
      [[1, 0.9, 1], 0],
      [[0.04, 3, 0.04], 0.1],
    ] as const) {
      const { kit, animate, eye } = byWall();
      const pusher = kit.box([...size], [1.5, size[1] / 2, z]);
      const gapAt = (t) => Math.hypot(Math.max(0, Math.abs(eye()[0] - 1.5 + t) - size[0] / 2), eye()[2] - z);
      animate(
        2,
        (t) => kit.move(pusher, [1.5 - t, size[1] / 2, z]),
        (t) => expect(gapAt(t)).toBeGreaterThan(0.24),
      );
      expect(eye()[1]).toBeCloseTo(1.7, 4);
    }
  });

  test('a wall that closes on another does not push the walker through it', () => {
    const { kit, wall, animate, eye } = byWall();
    kit.box([0.05, 3, 10], [1, 1.5, 0]);
    animate(
      2,
      (t) => kit.move(wall, [2 * t - 2, 1.5, 0]),
      () => expect(eye()[0]).toBeLessThan(0.975),
    );
  });

  test('a View that draws on demand sleeps, and catches up when it is told', () => {
    const { kit, platform, view, driver, eye, animate } = onPlatform();
    let requests = 0;
    view.on('redraw', () => requests++);
    animate(0.5, () => {});
    animate(0.5, (t) => kit.move(platform, [t, t - 0.2, 0]));
    expect([requests, view.busy]).toEqual([0, false]);
    kit.move(platform, [20, 6.8, 0]);
    view.requestRedraw();
    driver.frame();
    expect(eye()).toEqual(near([22, 8.7, 0], 4));
    expect([requests, view.busy]).toEqual([1, false]);
  });

  test('a walker that was put beside a wall stays there while something else moves', () => {
    const { kit, standAt, animate, eye } = byWall();
    const fan = kit.box([1, 1, 1], [5, 2, 5]);
    standAt([-1.8, 1.7, 0]);
    animate(0.3, (t) => yaw(kit, fan, t));
    expect(eye()).toEqual(near([-1.8, 1.7, 0], 9));
  });

  test('a floor that the app keeps under the camera is no platform', () => {
    const kit = createKit();
    const floor = kit.ground(100);
    const { view, driver, standAt, animate, eye } = stroll(kit);
    const follow = () => kit.move(floor, [view.pose.eye[0], 0, view.pose.eye[2]]);
    standAt([0, 1.7, 0]);
    driver.keyDown('KeyW');
    animate(1, follow);
    driver.keyUp('KeyW');
    animate(1, follow);
    expect(eye()).toEqual(near([0, 1.7, -2], 3));
  });

  test('it rides one instance among several', () => {
    const kit = createKit();
    const cubes = kit.instances(4, [
      [0, -2, 0],
      [9, -2, 0],
    ]);
    const { standAt, animate, eye } = stroll(kit);
    standAt([1, 1.7, 1]);
    animate(0.5, (t) => kit.moveInstance(cubes, 1, [9 + t, -2, 0]));
    animate(0.5, (t) => kit.moveInstance(cubes, 0, [0, 2 * t - 2, 4 * t]));
    expect(eye()).toEqual(near([1, 2.7, 3], 4));
  });
});

describe('on three.js', () => {
  test('a cabin of several meshes, at any speed, holds the walker where it stands in it', () => {
    const kit = threeKit();
    const cabin = kit.add(new Group());
    cabin.add(kit.box([2, 0.1, 2], [0, -0.05, 0]), kit.ground(2), kit.room([2, 2.4, 2], [0, 1.1, 0]));
    const { standAt, animate, eye } = stroll(kit);
    standAt([0.7, 1.7, 0]);
    animate(1, (t) => {
      kit.move(cabin, [-90 * t, 5 * t, 0]);
      yaw(kit, cabin, Math.PI * t);
    });
    expect(eye()).toEqual(near([-90.7, 6.7, 0], 4));
  });

  test('a floor that leaves its group and the scene does not take the walker along', () => {
    const kit = threeKit();
    kit.ground(100, -2);
    const floor = kit.box([4, 0.2, 4], [0, -0.1, 0]);
    kit.add(new Group(), [20, 0, 0]).add(floor);
    const { standAt, driver, eye } = stroll(kit);
    standAt([21, 1.7, 0]);
    floor.removeFromParent();
    driver.rest();
    expect(eye()).toEqual(near([21, -0.3, 0], 3));
  });

  test('among thousands of meshes a wall is noticed at once', () => {
    const kit = threeKit();
    kit.ground(200);
    const crate = kit.box([0.5, 0.5, 0.5], [30, 0.25, 30]);
    for (let i = 0; i < 3000; i++) kit.add(crate.clone(), [30 + (i % 50), 0.25, 30 + i / 50]);
    const wall = kit.box([0.05, 3, 10], [-0.5, 1.5, 0]);
    const { standAt, animate, eye } = stroll(kit);
    standAt([0, 1.7, 0]);
    animate(
      0.2,
      (t) => kit.move(wall, [10 * t - 0.5, 1.5, 0]),
      (t) => expect(eye()[0]).toBeCloseTo(Math.max(0, 10 * t - 0.225), 3),
    );
  });

  test('a walker at rest in a still scene casts no rays, and one that has left the View reads nothing', () => {
    const kit = threeKit();
    kit.room([8, 3, 8], [0, 1.5, 0]);
    const data = kit.sceneDataOf(kit.scene);
    let queries = 0;
    let reads = 0;
    const counted = {
      ...data,
      intersect(out, start, end, mask) {
        queries++;
        const found = data.intersect(out, start, end, mask);
        const { part } = out;
        out.part = part && { getMatrix: (matrix) => ++reads && part.getMatrix(matrix) };
        return found;
      },
    };
    const { view, driver, walker } = stroll({ ...kit, scene: counted });
    queries = reads = 0;
    driver.advance(0.5);
    expect([queries, reads > 0]).toEqual([0, true]);
    view.setCameraManipulator(new OrbitManipulator());
    reads = 0;
    walker.follow();
    expect(reads).toBe(0);
  });
});
