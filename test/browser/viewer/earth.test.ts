import { type Pose, toGeodetic } from 'plumbcam';
import { expect, test } from 'vitest';
import { hall } from '../../../viewer/scenes/town/hall.js';
import { frameTime, gap, swing, useViewer } from './visit.js';

const open = useViewer();
const heightOf = ({ eye }: Pose) => toGeodetic(eye).height;

test('from the whole Earth down to the town, then on foot up its stairs, with no jump', async () => {
  const visit = await open({ hash: '#scene=The+Earth', pixels: true });
  const { page } = visit;
  let last = await visit.rest();
  expect(heightOf(last)).toBeGreaterThan(1e7);

  const shown = await page.evaluateHandle(() => {
    const poses: Pose[] = [];
    view.on('change', () => poses.push(structuredClone(view.pose)));
    return poses;
  });
  /** Does something, and gives each pair of frames that followed, from the last one before it. */
  async function framesOf(name: string, act: () => Promise<unknown>) {
    await act();
    await visit.rest();
    const poses = [last, ...(await shown.evaluate((poses) => poses.splice(0)))];
    last = poses.at(-1)!;
    await visit.illustrate(`Earth after ${name}`);
    return poses.slice(1).map((to, index) => ({ from: poses[index], to, moved: gap(poses[index].eye, to.eye) }));
  }

  const descent = [
    ...(await framesOf('a drag', () => visit.drag([240, 150], [210, 160]))),
    ...(await framesOf('the wheel', () => page.mouse.wheel(0, -360))),
    ...(await framesOf('the flight', () => visit.press('Fly to the town'))),
  ];
  expect(heightOf(last)).toSatisfy((height: number) => height > 50 && height < 300);
  for (const { from, to, moved } of descent) {
    // At a height, a step is as large as it looks.
    expect(moved).toBeLessThan(0.5 * Math.max(heightOf(from), heightOf(to)));
    expect(swing(from, to)).toBeLessThan(0.2);
  }

  const landing = await framesOf('the landing', () => visit.choose('Walk'));
  const way = gap(landing[0].from.eye, last.eye);
  expect(heightOf(last)).toBeCloseTo(0.08 + 1.7, 2);
  for (const { from, to, moved } of landing) {
    expect(moved).toBeLessThan(0.25 * way);
    expect(swing(from, to)).toBeLessThan(0.2);
  }

  const walk = [
    ...(await framesOf('the door', () => visit.hold('w', 6))),
    ...(await framesOf('the stairs', () => visit.hold('w', 6.5))),
  ];
  expect(heightOf(last)).toBeCloseTo(hall.floor + hall.steps * hall.rise + 1.7, 2);
  for (const { from, to, moved } of walk) {
    expect(moved).toBeLessThan(3 * frameTime);
    expect(Math.abs(heightOf(to) - heightOf(from)), 'a steady eye').toBeLessThan(hall.rise / 2);
  }
});

test('picking Globe opens the Earth', async () => {
  const visit = await open();
  await visit.choose('Globe');
  expect(await visit.loaded()).toBe('ready');
  expect(await visit.page.textContent('#name')).toBe('The Earth');
  expect(heightOf(await visit.rest())).toBeGreaterThan(1e7);
});

test('in orthographic the ground has no speckles, and goes to the foot of the picture', async () => {
  const visit = await open({ hash: '#scene=The+Earth&orthographic=true', pixels: true, reducedMotion: 'reduce' });
  await visit.press('Fly to the town');
  await visit.rest();
  const { data } = await visit.pixels();
  const lastRows = data.subarray(-4 * 480 * 30);
  const isSky = (_: number, at: number) => at % 4 === 2 && lastRows[at] > lastRows[at - 1];
  expect(lastRows.filter(isSky)).toHaveLength(0);
});
