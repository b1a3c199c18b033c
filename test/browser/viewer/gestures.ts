import { centerOf, type Pose, type Vec3 } from 'plumbcam';
import { expect } from 'vitest';
import { fingersOf } from '../../support/fingers.js';
import { drawnBox } from '../../support/viewer.js';
import { gap, lean, type Point, swing, type Visit } from './visit.js';

const centerShift = (a: Pose, b: Pose) => gap(centerOf([0, 0, 0], a), centerOf([0, 0, 0], b)) / a.distance;

/** Checks that a model opens framed, and that mouse and fingers turn, pan and zoom it with a level horizon. */
export async function checkGestures(visit: Visit, up: Vec3, name: string) {
  const { page } = visit;
  const { left, right, top, bottom } = await visit.painted(() => drawnBox(page));
  expect(Math.min(left, top, 1 - right, 1 - bottom), 'the margin').toBeGreaterThan(0);
  expect(Math.max(right - left, bottom - top), 'the size').toBeGreaterThan(0.5);

  const { send } = await fingersOf(page);
  async function slide(from: Point[], to: Point[]) {
    await send('touchStart', from);
    for (const share of [0.25, 0.5, 0.75, 1]) {
      await send(
        'touchMove',
        from.map(([x, y], i): Point => [x + share * (to[i][0] - x), y + share * (to[i][1] - y)]),
      );
    }
    await visit.wait(0.3);
    await send('touchEnd', []);
  }
  async function outcomeOf(gesture: string, act: () => Promise<unknown>) {
    const before = await visit.rest();
    await act();
    const after = await visit.rest();
    expect(lean(after, up), `the horizon after ${gesture}`).toBeLessThan(1e-9);
    await visit.illustrate(`${name} after ${gesture}`);
    return { turn: swing(before, after), pan: centerShift(before, after), zoom: before.distance / after.distance };
  }
  const still = { turn: expect.closeTo(0, 6), pan: expect.closeTo(0, 6), zoom: expect.closeTo(1, 6) };
  const above = (least: number) => expect.toSatisfy((value: number) => value > least);

  expect(await outcomeOf('a drag', () => visit.drag([240, 180], [290, 200]))).toEqual({ ...still, turn: above(0.3) });
  expect(await outcomeOf('a right drag', () => visit.drag([240, 180], [200, 170], 'right'))).toEqual({
    ...still,
    pan: above(0.04),
  });
  expect(await outcomeOf('the wheel', () => page.mouse.wheel(0, -240))).toMatchObject({
    turn: still.turn,
    zoom: above(1.1),
  });
  expect(await outcomeOf('one finger', () => slide([[240, 180]], [[190, 190]]))).toEqual({
    ...still,
    turn: above(0.3),
  });

  const pair = (middle: number, spread: number): Point[] => [-spread, spread].map((offset) => [middle + offset, 180]);
  expect(await outcomeOf('two fingers', () => slide(pair(200, 30), pair(240, 30)))).toEqual({
    ...still,
    pan: above(0.04),
  });
  expect(await outcomeOf('a pinch', () => slide(pair(240, 30), pair(240, 45)))).toMatchObject({
    turn: still.turn,
    zoom: above(1.3),
  });
}
