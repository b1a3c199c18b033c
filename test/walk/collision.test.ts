import { collision, FirstPersonManipulator, glide, NodeTrackerManipulator, OrbitManipulator } from 'plumbcam';
import type { CollisionOptions, SceneNode, StandardManipulator, Vec3 } from 'plumbcam';
import { describe, expect, test } from 'vitest';
import { block, expectAt, floor, track, TRIED_SETTINGS, visit, wall, type Triangles } from './rooms.js';
import { seeded, wander, witness } from './wander.js';

describe.each(TRIED_SETTINGS)('$name', (setting) => {
  const unit = setting.unit ?? 1;

  function start<M extends StandardManipulator<string, never>>(
    manipulator: M,
    parts: Triangles[],
    eye: Vec3,
    center?: Vec3,
    options: CollisionOptions = {},
  ) {
    const room = visit(manipulator, setting, parts);
    room.view.constraints.push(collision({ clearance: 0.2 * unit, ...options }));
    room.jump(eye, center);
    const command = (action: string, dx: number, dy: number) => {
      room.driver.push({ type: 'command', action, dx, dy });
      expect(room.driver.rest()).toBe(true);
    };
    return {
      ...room,
      command,
      /** Circles anticlockwise and rises, by degrees. */
      turn(across: number, upward = 0) {
        const count = Math.ceil(Math.abs(across) + Math.abs(upward));
        for (let i = 0; i < count; i++) {
          room.driver.push({ type: 'command', action: 'turn', dx: -across / 240 / count, dy: -upward / 180 / count });
          room.driver.advance(1 / 60);
        }
        expect(room.driver.rest()).toBe(true);
      },
      distance: () => room.view.pose.distance / unit,
      center: () => ({ eye: () => room.toLocal(manipulator.center) }),
    };
  }
  const flyer = (speed = 2) => new FirstPersonManipulator({ speed: speed * unit });

  describe('a free eye', () => {
    test.each([2, 1e5])('keeps its clearance from a thin wall at speed %f, and then rests', (speed) => {
      const room = start(flyer(speed), [wall(-30, 3, 30, 3)], [0, 0, 1]);
      room.driver.key('KeyW', 3);
      expect(room.driver.rest()).toBe(true);
      expect(room.eye()[1]).toBeCloseTo(2.8, 3);
      let signals = 0;
      room.view.on('redraw', () => signals++);
      room.view.on('change', () => signals++);
      room.driver.advance(1);
      expect(signals).toBe(0);
    });

    test('slides along a floor, then along a wall too, into the corner', () => {
      const parts = [floor(), wall(-30, 3, 30, 3), wall(9, -30, 9, 30)];
      const room = start(flyer(), parts, [0, 0, 1], [1, 1, 0]);
      room.driver.key('KeyW', 5);
      room.driver.rest();
      expectAt(room, [10 / Math.sqrt(3), 2.8, 0.2], 0.01);
      room.driver.key('KeyW', 5);
      room.driver.rest();
      expectAt(room, [8.8, 2.8, 0.2], 0.01);
    });

    test('never crosses a triangle in a random flight', () => {
      const parts = [
        block([-6, -6, 0], [6, 6, 4]),
        block([1, 1, 0], [2, 2, 3]),
        wall(-6, -6, -1, 2),
        wall(-6, -6, -3, 2),
      ];
      const room = start(flyer(6), parts, [0, 0, 1], [0, 1, 0.6]);
      const { constraint, judge } = witness(parts.flat(), room.toLocal);
      room.view.constraints.push(constraint);
      wander(room.driver, seeded(5), 40);
      expect(judge().crossings).toEqual([]);
      expect(judge().travelled).toBeGreaterThan(60);
    });

    test('jumps and glides go through walls', () => {
      const room = start(flyer(), [wall(-30, 3, 30, 3)], [0, 0, 1]);
      room.jump([0, 6, 1]);
      expectAt(room, [0, 6, 1]);
      void room.view.setPose(room.poseAt([1, 0, 1], [1, 1, 1]), glide());
      expect(room.driver.rest()).toBe(true);
      expectAt(room, [1, 0, 1]);
    });

    test('a jump to a gap that is too narrow ends in its middle, and stays there', () => {
      const room = start(flyer(), [floor(), floor(30, 0.3)], [0, 0, 0.05]);
      for (let i = 0; i < 3; i++) {
        expectAt(room, [0, 0, 0.15]);
        room.view.requestRedraw();
        room.driver.frame();
      }
    });

    test('may fly under a model that has no floor, while the scene keeps changing', () => {
      const room = start(flyer(), [block([-1, 2, 2], [1, 6, 3])], [0, 0, 0]);
      room.view.on('frame', () => room.view.requestRedraw());
      room.driver.key('KeyW', 2);
      room.driver.rest();
      expectAt(room, [0, 4, 0]);
    });
  });

  test.each([
    ['a free eye', flyer],
    ['an orbit', () => new OrbitManipulator()],
  ])('%s rises out of ground that arrives late', (_, create) => {
    const room = start(create(), [], [0, 0, 100], [0, 10, 100], { clearance: 2 * unit });
    let redraws = 0;
    room.view.on('redraw', () => redraws++);
    for (const [ground, height] of [
      [null, 100],
      [0, 100],
      [500, 502],
      [501, 503],
    ] as const) {
      redraws = 0;
      room.rebuild(ground === null ? [] : [floor(50, ground)]);
      expect(redraws).toBe(1);
      room.driver.advance(0.1);
      expectAt(room, [0, 0, height], 0.002);
      expect(room.eye()[2]).toBeGreaterThan(height - 1e-6);
      expect(redraws).toBe(1);
    }
  });

  describe('an orbit', () => {
    const orbit = (parts: Triangles[], center: Vec3 = [0, 0, 1], options?: CollisionOptions) =>
      start(new OrbitManipulator(), [floor(), ...parts], [center[0], center[1] - 10, center[2]], center, options);
    const statue = block([-0.5, -0.5, 0], [0.5, 0.5, 2]);
    const screen = wall(4, -2, 4, 2);

    test.each([
      ['in the open', []],
      ['inside a statue', [statue]],
    ])('with its center %s is drawn in ahead of a wall, and gets its distance back', (_, subject) => {
      const room = orbit([screen, ...subject]);
      room.turn(90);
      expectAt(room, [3.8, 0, 1]);
      room.turn(90);
      expectAt(room, [0, 10, 1]);
      expectAt(room.center(), [0, 0, 1]);
    });

    test('stays inside a room all the way round, at any distance', () => {
      const room = orbit([block([-3, -12, -0.1], [5, 4, 3])]);
      room.command('zoom', 0, 3);
      const eyes = track(room, () => room.turn(360));
      for (const [x, y] of eyes) expect(Math.min(x + 3, 5 - x, y + 12, 4 - y)).toBeGreaterThan(0.19);
      expectAt(room.center(), [0, 0, 1]);
      expect(room.distance()).toBeGreaterThan(10);
    });

    test('gets its distance back when the wall is taken away', () => {
      const room = orbit([screen]);
      room.turn(90);
      room.rebuild([floor()]);
      room.driver.frame();
      expect(room.distance()).toBeLessThan(5);
      expect(room.driver.rest()).toBe(true);
      expectAt(room, [10, 0, 1]);
    });

    test('zooms in at once from where it was drawn in to', () => {
      const room = orbit([screen]);
      room.turn(90);
      room.command('zoom', 0, 2);
      room.command('zoom', 0, -Math.LN2);
      room.turn(90);
      expect(room.distance()).toBeCloseTo(1.9, 3);
    });

    test.each<[string, Vec3]>([
      ['inside', [0, 0, 1]],
      ['on', [0, -0.5, 1]],
    ])('with its center %s a model circles it undisturbed', (_, center) => {
      const room = orbit([statue, block([-2, -0.5, 0], [2, 0.5, 0.5])], center);
      const distances = new Set<string>();
      room.view.on('change', () => distances.add(room.distance().toFixed(4)));
      room.turn(360);
      expect([...distances]).toEqual(['10.0000']);
    });

    test('about the whole of a model is not drawn in by its limbs', () => {
      const limbs = [block([-3, -3, -1], [-2, 3, 1]), block([2, -3, -1], [3, 3, 1])];
      const room = start(new OrbitManipulator(), limbs, [0, -10, 0], [0, 0, 0]);
      room.turn(90);
      expectAt(room, [10, 0, 0]);
    });

    test('about a point of a model, seen from outside, is not drawn in by the rest of it', () => {
      const part = [block([-3, -3, -1], [3, 3, 0]), block([2, -3, 0], [3, 3, 3])];
      const room = start(new OrbitManipulator(), part, [-2, -12, 5], [-2, 0, 0]);
      room.turn(90);
      expectAt(room, [10, 0, 5]);
    });

    test('can be told how large its subject is', () => {
      const room = orbit([screen], [0, 0, 1], { subjectRadius: 5 * unit });
      room.turn(90);
      expectAt(room, [10, 0, 1]);
    });

    test('about a point of the floor halts above the floor', () => {
      const room = start(new OrbitManipulator(), [floor()], [0, -8, 6], [0, 0, 0]);
      room.turn(0, -80);
      expect(room.eye()[2]).toBeCloseTo(0.2, 2);
      expect(room.distance()).toBeCloseTo(10, 2);
      expectAt(room.center(), [0, 0, 0]);
      room.turn(90);
      expectAt(room, [10, 0, 0.2], 0.01);
    });

    test('stops zooming short of its subject, and zooms out again at once', () => {
      const room = orbit([statue]);
      for (let i = 0; i < 4; i++) room.command('zoom', 0, -2);
      expectAt(room, [0, -0.7, 1]);
      room.command('zoom', 0, Math.LN2);
      expect(room.eye()[1]).toBeLessThan(-1.3);
    });

    test.each([true, false])('follows a figure round a corner, with redraws asked for: %s', (redraws) => {
      let place: Vec3 = [0, 0, 1];
      const tracker = new NodeTrackerManipulator({ trackerMode: 'center' });
      const room = start(tracker, [floor(), wall(2, -3, 12, -3)], [0, -8, 1], place);
      const figure: SceneNode = {
        getMatrix: (out) => Object.assign(out, [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...room.toWorld(place), 1]),
      };
      tracker.trackNode = figure;
      const goTo = (x: number) => {
        while (place[0] < x) {
          place = [place[0] + 0.125, 0, 1];
          if (redraws) room.view.requestRedraw();
          room.driver.advance(1 / 60);
        }
        expect(room.driver.rest()).toBe(true);
      };
      goTo(6);
      expectAt(room, [6, -2.8, 1]);
      goTo(15);
      expectAt(room, [15, -8, 1]);
    });
  });
});

test('bad options are refused by name', () => {
  expect(() => collision({ clearance: 0 })).toThrow('clearance');
  expect(() => collision({ subjectRadius: NaN })).toThrow('subjectRadius');
});
