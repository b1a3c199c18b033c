import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { isDeep, scaled } from '../../support/depth.js';
import { useSite } from '../../support/site.js';

/** With these, Chromium runs WebGPU in software. */
const WEBGPU = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  ...['vulkan', 'webgpu-adapter', 'angle'].map((part) => `--use-${part}=swiftshader`),
];
const open = useSite(join(import.meta.dirname, 'site'), { args: scaled([], WEBGPU) });
const call = (page: Page, name: string, argument?: unknown) =>
  page.evaluate(([name, argument]) => window[name as string](argument), [name, argument]);
const note = (name: string, figure: number) => process.env.PLUMBCAM_FIGURES && console.log(name, figure.toPrecision(3));

async function slipOf(page: Page, point: number[], [x, y]: number[]) {
  await call(page, 'rest');
  const [shownX, shownY] = await call(page, 'pixelOf', point);
  return Math.hypot(shownX - x, shownY - y);
}

/** Pans 100 px from where the mouse is, and gives the slip of a point. `midway` runs after the first 4. */
async function pan(page: Page, point: number[], [x, y]: number[], midway?: () => Promise<unknown>) {
  await page.mouse.down({ button: 'right' });
  await page.mouse.move(x + 4, y);
  await midway?.();
  await page.mouse.move(x + 100, y, { steps: 4 });
  const slip = await slipOf(page, point, [x + 100, y]);
  await page.mouse.up({ button: 'right' });
  await call(page, 'rest');
  return slip;
}

const city = join(process.env.PLUMBCAM_MODELS ?? '', 'city-tiles');

describe.runIf(existsSync(city)).each(scaled([-90], [0, -90]))('a real tileset, turned by %d° about X', (degrees) => {
  const visit = (start: string) =>
    open(`city.html?start=${start}&turn=${(degrees * Math.PI) / 180}`, {
      reducedMotion: scaled('reduce', 'no-preference'),
      prepare: (page) =>
        page.route('**/city-tiles/*', (route) => route.fulfill({ path: join(city, basename(route.request().url())) })),
    });

  test("Orbit's home frames it from a cold start", async () => {
    const page = await visit('orbit');
    await call(page, 'rest');
    expect(await page.evaluate('tiles.visibleTiles.size')).toBe(4);
    const corners: number[][] = await call(page, 'corners');
    const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
    expect([Math.min(...xs) > 0, Math.max(...xs) < 480, Math.min(...ys) > 0, Math.max(...ys) < 360]).not.toContain(
      false,
    );
    expect(Math.max(...xs) - Math.min(...xs)).toBeGreaterThan(200);
    // It is 20 m high and 400 m wide, so it is this low only if it is level.
    expect(Math.max(...ys) - Math.min(...ys)).toBeLessThan(25);
  });

  test('Globe flies to it and stops above a roof, where a walker then stands', async () => {
    const page = await visit('globe');
    const place = { longitude: -1.31968, latitude: 0.698874, height: 500 };
    expect(await page.evaluate(`globe.flyTo(${JSON.stringify(place)}, { duration: 1 })`)).toBe(true);
    await call(page, 'rest');
    note('flyTo misses by', await call(page, 'missOf', place));
    expect(await call(page, 'missOf', place)).toBeLessThan(0.001);

    const roof = await call(page, 'findRoof');
    await page.evaluate(`globe.flyTo(${JSON.stringify({ ...roof, height: 100 })}, { duration: 0.2 })`);
    await page.mouse.move(240, 180);
    for (let i = 0; i < 12; i++) await page.mouse.wheel(0, -300);
    await call(page, 'rest');
    note('zoom stops at', await call(page, 'altitude'));
    expect(await call(page, 'altitude')).toBeCloseTo(1, 2);

    await page.evaluate(`globe.flyTo(${JSON.stringify({ ...roof, height: 50_000 })}, { duration: 0.2 })`);
    await page.evaluate('view.setCameraManipulator(walk, false)');
    await call(page, 'rest');
    note('a walker stands at', await call(page, 'altitude'));
    expect(await call(page, 'altitude')).toBeCloseTo(1.7, 2);
    expect(await call(page, 'missOf', { ...roof, height: roof.height + 1.7 })).toBeLessThan(0.1);
  });

  test.runIf(isDeep)('a walker finds a roof from a cold start', async () => {
    const page = await visit('walk');
    await call(page, 'rest');
    expect(await call(page, 'altitude')).toBeCloseTo(1.7, 2);
  });
});

test('a splat is framed without the quad that draws it, and is held by a pan and a zoom', async () => {
  const page = await open('splats.html');
  await call(page, 'rest');
  const { min, max } = await call(page, 'box');
  const bound = await page.evaluate<{ min: number[]; max: number[]; center: number[] }>('view.bound');
  [...bound.min, ...bound.max].forEach((value, i) => expect(value).toBeCloseTo((i < 3 ? min : max)['xyz'[i % 3]], 6));
  expect(await slipOf(page, bound.center, [240, 180])).toBeLessThan(0.01);
  expect(await page.evaluate('fitKnot().distance / view.pose.distance')).toBeLessThanOrEqual(1);
  expect(await page.evaluate('fitKnot().distance / view.pose.distance')).toBeGreaterThan(0.5);

  const { x, y, point } = await call(page, 'findNearest');
  await page.mouse.move(x, y);
  const slip = await pan(page, point, [x, y]);
  note('splat', slip);
  expect(slip).toBeLessThan(1);
  const rangeOf = async () =>
    Math.hypot(...(await page.evaluate<number[]>('view.pose.eye')).map((value, i) => value - point[i]));
  const before = await rangeOf();
  await page.mouse.wheel(0, -300);
  await expect.poll(rangeOf).toBeLessThan(0.8 * before);
  expect(await slipOf(page, point, [x + 100, y])).toBeLessThan(1);
});

describe('pickByDepth', () => {
  const depths = ['plain', 'reversed', 'logarithmic'];
  const modes = ['WebGL', 'WebGPURenderer on WebGL', 'WebGPU'].flatMap((renderer) =>
    depths.map((depth) => [renderer, depth]),
  );
  const GRAB = [200, 150];
  const answered = (page: Page) => page.waitForFunction('answers.length > 0', null, { timeout: 30_000 });

  async function visit(query: string, options = {}) {
    const page = await open(`depth.html?${query}`, options);
    await page.waitForFunction('window.rest');
    return page;
  }

  async function begin(page: Page, projection: string) {
    await call(page, 'begin', projection);
    await call(page, 'rest');
    return call(page, 'drawnAt', GRAB);
  }

  test.for(scaled([modes[2]], modes))('holds displaced terrain: %s, %s depth', async ([renderer, depth], { skip }) => {
    const page = await visit(`renderer=${renderer}&depth=${depth}`);
    if (String(await call(page, 'mode')) !== String([renderer, depth])) skip('This browser cannot run that');
    for (const projection of ['perspective', 'orthographic']) {
      const point = await begin(page, projection);
      await page.mouse.move(GRAB[0], GRAB[1]);
      await answered(page);
      // An orthographic pan would hold at any depth, so the answer itself is checked too.
      const [found] = await page.evaluate<number[][]>('answers');
      expect(Math.hypot(...found.map((value, i) => value - point[i]))).toBeLessThan(0.02);
      const slip = await pan(page, point, GRAB);
      note(`${renderer} ${depth} ${projection}`, slip);
      expect(slip).toBeLessThan(1);
      expect(await page.evaluate('counts.waits')).toBe(0);
      expect(await call(page, 'replayed')).toEqual({ version: 2, divergedAt: null });
    }
  });

  test.each(scaled(['WebGL'], ['WebGL', 'WebGPURenderer on WebGL', 'WebGPU']))(
    'holds it with no hover beforehand: %s',
    async (renderer) => {
      const page = await visit(`renderer=${renderer}&points`, { deviceScaleFactor: 1.5 });
      await page.mouse.move(GRAB[0], GRAB[1]);
      await answered(page);
      const point = await begin(page, 'perspective');
      expect(await pan(page, point, GRAB, () => answered(page))).toBeLessThan(1);
      expect(await call(page, 'replayed')).toEqual({ version: 2, divergedAt: null });
    },
  );

  test('finds the edge of a shader point, passes over a sky, and stops', async () => {
    const page = await visit('renderer=WebGL&points');
    await begin(page, 'perspective');
    await page.mouse.move(10, 10);
    await answered(page);
    expect(await page.evaluate('answers.pop()')).toBeNull();

    const [x, y] = (await call(page, 'pixelOf', [-3, 12, 9])).map((value: number) => Math.round(value + 16));
    await page.mouse.move(x, y);
    await answered(page);
    const [shownX, shownY] = await call(page, 'pixelOf', [-3, 12, 9]);
    expect(await pan(page, [-3, 12, 9], [x, y])).toBeCloseTo(Math.hypot(x - shownX, y - shownY), 1);

    await call(page, 'stop');
    const point = await begin(page, 'perspective');
    await page.mouse.move(GRAB[0], GRAB[1]);
    expect(await pan(page, point, GRAB)).toBeGreaterThan(10);
    expect(await page.evaluate('answers')).toEqual([]);
  });
});
