// What counts as seen and as solid, and how change is noticed, on every engine.
import { sweep } from 'plumbcam';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { scaled } from '../support/depth.js';
import { warm } from '../support/trees.js';
import { KITS, near, randoms, scan, volume, watch } from './kits.js';

const CUBE = near([-0.5, -0.5, -0.5, 0.5, 0.5, 0.5]);
const depth = (hit) => hit && Number(hit.point[2].toFixed(5));

describe.each(KITS)('%s', (_, createKit) => {
  let kit, cube;
  beforeEach(() => {
    kit = createKit();
    cube = kit.box();
  });
  const wall = () => kit.box([6, 6, 0.2], [0, 0, 2]);

  describe('seen and solid', () => {
    test.each(Object.keys(createKit().unsee))('a wall with %s is solid, but not seen', (way) => {
      const object = wall();
      const { seen, solid, bound } = watch(kit);
      expect(depth(seen())).toBe(2.1);
      kit.unsee[way](object);
      expect([depth(seen()), depth(solid()), bound()]).toEqual([0.5, 2.1, CUBE]);
    });

    test('what is solid gives the bound if nothing is seen', () => {
      kit.unsee['no opacity'](cube);
      expect(watch(kit).bound()).toEqual(CUBE);
    });

    test('a hidden object is neither, and nor is one scaled to nothing', () => {
      kit.show(wall(), false);
      const shrunk = wall();
      (shrunk.scaling ?? shrunk.scale).set(0, 0, 0);
      const { seen, solid, bound } = watch(kit);
      expect([depth(seen()), depth(solid()), bound()]).toEqual([0.5, 0.5, CUBE]);
    });

    test.each([1, -1])('culled faces are not seen, at a scale of %i', (mirror) => {
      const room = kit.room([8, 8, 8]);
      (room.scaling ?? room.scale).x = mirror;
      const { seen, solid } = watch(kit);
      expect([depth(seen()), depth(solid()), depth(seen([2, 0, 9]))]).toEqual([0.5, 4, -4]);
    });

    test('glass is a surface', () => {
      kit.glaze(kit.box([3, 3, 3]));
      const { seen, solid } = watch(kit);
      expect([depth(seen()), depth(solid())]).toEqual([1.5, 1.5]);
    });

    test('a section plane leaves the pointer and the bound what is on its other side', () => {
      const object = wall();
      const { seen, solid, bound } = watch(kit);
      kit.cut(object, [0, 0, 1], 1);
      expect([depth(seen()), depth(solid()), bound()]).toEqual([0.5, 2.1, CUBE]);
      kit.cut(object, [-1, 0, 0], -1);
      expect([depth(seen()), depth(seen([2, 0, 9])), bound()]).toEqual([0.5, 2.1, near([-0.5, -3, -0.5, 3, 3, 2.1])]);
    });

    test.each(['sky', 'dome'])('a %s is neither', (sky) => {
      kit[sky]();
      const { seen, solid, bound } = watch(kit);
      expect([seen([2, 0, 9], [2, 0, -1e6]), solid([2, 0, 9], [2, 0, -1e6]), bound()]).toEqual([null, null, CUBE]);
    });

    test('what rides on the camera is neither, and its moves are not reported', () => {
      const tool = kit.box([9, 9, 1]);
      kit.attach(tool, kit.camera);
      const { seen, solid, bound, frame, heard } = watch(kit);
      kit.camera.position.x += 1;
      frame();
      expect([depth(seen()), depth(solid()), bound(), heard()]).toEqual([0.5, 0.5, CUBE, []]);
    });

    test.each([
      ['snow', () => kit.cloud(volume(5000, [100, 20, 100]))],
      ['thick dust', () => kit.cloud(volume(60_000, [8, 8, 8]))],
      ['a few sparks', () => kit.cloud(volume(60, [8, 8, 8]))],
      ['instanced snow', () => kit.instances(0.02, volume(5000, [100, 30, 100]))],
    ])('%s is neither, unless there is nothing else to see', (_, create) => {
      create();
      const { seen, solid, bound } = watch(kit);
      for (const [x, y] of volume(50, [0.9, 0.9]))
        expect([seen([x, y, 90]), solid([x, y, 90])].map(depth)).toEqual([0.5, 0.5]);
      expect(bound()).toEqual(CUBE);
      kit.remove(cube);
      expect(bound()[3]).toBeGreaterThan(3);
    });

    test.each([2000, 20_000, 150_000])('a room scanned in %i points is seen, and stops a sphere', (count) => {
      kit.cloud(scan(count, [10, 3, 10]));
      const { data, seen, bound } = watch(kit);
      expect(bound()).toEqual(near([-5, -1.5, -5, 5, 1.5, 5]));
      const hit = { point: [0, 0, 0], normal: [0, 0, 0] };
      for (const [x, y] of volume(20, [8, 1])) {
        expect(seen([x, y, -1]).point[2]).toBeCloseTo(-5, 4);
        expect(sweep(hit, data, [x, y, -1], [x, y, -9], 0.25, 1)).toBe(true);
        expect(Math.abs(hit.point[2] + 5)).toBeLessThan(0.31);
      }
    });

    test('a filter overrules the defaults, for an object and what is under it', () => {
      const [object, dome, child] = [wall(), kit.dome(), kit.box([1, 1, 1], [5, 0, 0])];
      kit.attach(child, object);
      const verdicts = new Map();
      const { seen, solid, bound } = watch(kit, { filter: (one) => verdicts.get(one) });
      const depths = (verdict) => {
        verdicts.set(object, verdict);
        return [depth(seen()), depth(solid()), bound()[3]];
      };
      expect([false, 'seen', 'solid', true].map(depths)).toEqual([
        [0.5, 0.5, 0.5],
        [2.1, 0.5, 5.5],
        [0.5, 2.1, 0.5],
        [2.1, 2.1, 5.5],
      ]);
      kit.show(object, false);
      expect([true, 'solid'].map((verdict) => depths(verdict)[1])).toEqual([0.5, 2.1]);
      verdicts.set(dome, true);
      expect(bound()[3]).toBeCloseTo(500, 0);
      expect(() => kit.sceneDataOf(kit.scene, { filter: 3 })).toThrow(/filter/);
    });

    test('a hit names the size and the part, for instances too', () => {
      const many = kit.instances(2, [
        [5, 0, 0],
        [9, 0, 1],
      ]);
      const { solid } = watch(kit);
      const [plain, first, second] = [0, 5, 9].map((x) => solid([x, 0, 9]));
      expect([plain.size, second.size]).toEqual(near([Math.sqrt(3) / 2, Math.sqrt(3)]));
      expect(first.part).not.toBe(second.part);
      kit.move(cube, [0, 0.1, 2]);
      kit.moveInstance(many, 1, [9, 0.5, 3]);
      expect(plain.part.getMatrix([]).slice(12)).toEqual(near([0, 0.1, 2, 1]));
      expect(second.part.getMatrix([]).slice(12)).toEqual(near([9, 0.5, 3, 1]));
      expect(solid([0, 0, 9]).part).toBe(plain.part);
      expect(solid([9, 0, 9]).part).toBe(second.part);
    });
  });

  describe('the subject', () => {
    test.each([
      ['a plane', () => kit.ground(10_000, -0.5)],
      ['a slab', () => kit.box([100, 10, 100], [0, -5.5, 0])],
      ['a backdrop', () => kit.box([50, 50, 0.1], [0, 0, -3])],
      ['a floor over water', () => [kit.ground(30, -0.5), kit.ground(10_000, -3)]],
    ])('leaves out %s that is vast', (_, create) => {
      create();
      const { subject, bound } = watch(kit);
      expect(subject()).toEqual(CUBE);
      expect(bound()[3]).toBeGreaterThan(20);
    });

    test('leaves out a sheet of a few times its size', () => {
      kit.ground(4, -0.5);
      const { subject, bound } = watch(kit);
      expect(subject()).toEqual(CUBE);
      expect(bound()).toEqual(near([-2, -0.5, -2, 2, 0.5, 2]));
    });

    test('keeps a board, which is thicker than a sheet', () => {
      kit.box([9, 0.2, 9], [0, -0.6, 0]);
      expect(watch(kit).subject()).toEqual(near([-4.5, -0.7, -4.5, 4.5, 0.5, 4.5]));
    });

    test('keeps a floor that is not vast, and a flat thing that is alone or on a vast floor', () => {
      kit.ground(2, -0.5);
      const { subject } = watch(kit);
      expect(subject()).toEqual(near([-1, -0.5, -1, 1, 0.5, 1]));
      kit.remove(cube);
      const map = near([-1, -0.5, -1, 1, -0.5, 1]);
      expect(subject()).toEqual(map);
      kit.ground(10_000, -0.6);
      expect(subject()).toEqual(map);
    });
  });

  describe('change', () => {
    test('a scene at rest reports nothing', async () => {
      kit.sky();
      kit.cut(wall(), [1, 0, 0], 0);
      kit.instances(1, volume(100, [9, 9, 9]));
      await new Promise((resolve) => setTimeout(resolve, 5));
      const { frame, seen, bound, heard } = watch(kit);
      for (let i = 0; i < 30; i++) expect([frame(), !!seen(), !!bound()]).toEqual([undefined, true, true]);
      expect(heard()).toEqual([]);
    });

    test('what comes and goes is reported with no poll, unless it does not count', async () => {
      const { heard, stop } = watch(kit);
      const later = () => new Promise((resolve) => setTimeout(resolve, 5));
      const object = wall();
      await later();
      expect(heard()).toEqual(['contents']);
      kit.remove(object);
      await later();
      expect(heard()).toEqual(['contents']);
      kit.dome();
      await later();
      expect(heard()).toEqual([]);
      expect(kit.hasListeners()).toBe(true);
      stop();
      expect(kit.hasListeners()).toBe(false);
    });

    test('a poll tells moves from new contents', () => {
      const object = wall();
      const { frame, heard, seen } = watch(kit);
      const after = (change) => {
        change();
        return [frame()?.[5], ...heard()];
      };
      expect(after(() => kit.move(object, [0, 0, 5]))).toEqual([expect.closeTo(5.1), 'moved']);
      expect(after(() => kit.move(object, [0, 0, 3]))).toEqual([expect.closeTo(3.1), 'moved']);
      expect(after(() => kit.cut(object, [0, 0, 1], 3))).toEqual([expect.closeTo(3), 'moved']);
      expect(after(() => kit.show(object, false))).toEqual([0.5, 'contents']);
      expect(after(() => kit.show(object, true))).toEqual([expect.closeTo(3), 'contents']);
      expect(after(() => kit.unsee['no opacity'](object))).toEqual([0.5, 'contents']);
      expect(after(() => {})).toEqual([undefined]);
      kit.move(cube, [0, 0, -1]);
      expect([depth(seen()), heard()]).toEqual([-0.5, ['moved']]);
    });

    test('an object is read once in a batch, however many rays reach it, and again in the next', () => {
      const filter = vi.fn(() => undefined);
      const { data, solid } = watch(kit, { filter });
      const looksFor = (rays) => {
        filter.mockClear();
        data.batch({ changed() {} });
        for (let i = 0; i < rays; i++) solid();
        data.batch(null);
        return filter.mock.calls.length;
      };
      expect(looksFor(1)).toBeGreaterThan(0);
      expect(looksFor(20)).toBe(looksFor(1));
    });

    test('in a large scene, a frame looks at few objects, whether at rest or with one on the move', () => {
      const boxes = volume(3000, [100, 100, 100]).map((at) => kit.box([1, 1, 1], at));
      const filter = vi.fn(() => undefined);
      const { frame, heard, bound } = watch(kit, { filter });
      bound();
      const looks = (count, act) =>
        Array.from({ length: count }, (_, i) => {
          filter.mockClear();
          act(i, frame());
          return new Set(filter.mock.calls.flat()).size;
        });
      expect(Math.max(...looks(30, () => {}))).toBeLessThan(300);
      expect(heard()).toEqual([]);

      let last;
      const moving = looks(60, (i, measured) => {
        if (i > 20) expect(measured[3]).toBeCloseTo(100 + i - 1 + 0.5);
        kit.move(boxes[2000], [100 + i, 0, 0]);
      });
      kit.move(boxes[2000], [0, 0, 0]);
      const settling = looks(30, (_, measured) => (last = measured ?? last));
      expect(Math.max(...moving, ...settling)).toBeLessThan(300);
      expect(last).toEqual(bound());
      frame();
      expect(heard()).toEqual(['moved']);
    });

    test('answers are the same before and after the trees are built, and follow what moves', async () => {
      const random = randoms(5);
      const boxes = volume(600, [30, 30, 30], random).map((at) => kit.box([1, 1, 1], at));
      const many = kit.instances(0.5, volume(20_000, [30, 30, 30], random));
      kit.cloud(scan(30_000, [40, 40, 40]));
      const { seen, data } = watch(kit);
      const rays = scaled(30, 100);
      const answers = () =>
        volume(rays, [30, 30, 30]).map((start) => {
          const hit = { point: [0, 0, 0], normal: [0, 0, 0] };
          const end = [start[1] * 9, start[2] * 9, start[0] * 9];
          return [seen(start, end), sweep(hit, data, start, end, 0.01, 1) && hit];
        });
      const before = answers();
      expect(before.flat().filter(Boolean).length).toBeGreaterThan(1.8 * rays);
      await warm();
      expect(answers()).toEqual(before);
      kit.move(boxes[300], [0, 0, 100]);
      kit.moveInstance(many, 777, [50, 0, 100]);
      expect([seen([0, 0, 200]), seen([50, 0, 200])].map(depth)).toEqual([100.5, 100.25]);
    });
  });
});
