import type { Vec3 } from 'plumbcam';
import { describe, expect, test } from 'vitest';
import { scaled } from '../support/depth.js';
import { block, enter, floor, quad, SETTINGS, stairs, TRIED_SETTINGS, wall, type Triangles } from './rooms.js';
import { seeded, wander, witness } from './wander.js';

const ROUNDS = scaled(2, 4);

/** A closed hall with stairs, and with crates, thin walls, ramps and beams strewn about it. */
function hall(random: () => number): Triangles[] {
  const between = (low: number, high: number) => low + (high - low) * random();
  const clutter = Array.from({ length: 28 }, (_, i) => {
    const [x, y] = [between(-7, 5), between(-7, 5)];
    const [x1, y1] = [x + between(0.05, 3), y + between(0.05, 3)];
    const corner = (): Vec3 => [x + between(-2, 2), y + between(-2, 2), between(0, 4)];
    const height = between(0.1, 2.5);
    if (i % 5 === 0) return block([x, y, 0], [x1, y1, height / 2]);
    if (i % 5 === 1) return wall(x, y, x + between(-3, 3), y1, between(0.2, 5));
    if (i % 5 === 2) return quad([x, y, 0], [x1, y, 0], [x1, y1, height], [x, y1, height]);
    if (i % 5 === 3) return block([x, y, height + 1], [x1, y1, height + 1.1]);
    return [corner(), corner(), corner()].flat();
  });
  return [block([-8, -8, 0], [8, 8, 5]), stairs(12, 0.2, 0.3, 1), ...clutter];
}

describe.each(TRIED_SETTINGS)('$name', (setting) => {
  test.each([
    ['smoothed', {}],
    ['instant', { motion: null }],
    ['very fast', { speed: 60 * (setting.unit ?? 1) }],
  ])('a %s random walk in a cluttered hall crosses nothing, and comes to rest', (name, options) => {
    const random = seeded(1000 * SETTINGS.indexOf(setting) + name.length);
    const parts = hall(random);
    const room = enter(setting, parts, options);
    const { constraint, judge } = witness(parts.flat().map(Math.fround), room.toLocal);
    void room.view.home();
    room.view.constraints.push(constraint);
    room.driver.frame();
    for (let round = 0; round < ROUNDS; round++) {
      wander(room.driver, random, 12);
      expect(room.driver.rest(10)).toBe(true);
    }
    expect(judge().crossings).toEqual([]);
    expect(judge().travelled).toBeGreaterThan((15 * ROUNDS) / 4);
  });
});

test('the witness sees the walker pass through a wall that the scene does not tell of', () => {
  const room = enter(SETTINGS[0]!, [floor()]);
  const { constraint, judge } = witness(wall(-5, 1, 4, 1));
  room.view.constraints.push(constraint);
  room.driver.frame();
  room.driver.key('KeyW', 1);
  expect(judge().crossings).toHaveLength(1);
  expect(judge().steps).toBeGreaterThanOrEqual(240);
});
