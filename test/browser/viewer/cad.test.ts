// Reading a part: edges, holes, sections and viewpoints.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { forwardOf, type Hit, project, type Vec3 } from 'plumbcam';
import { readViewpoint, type Viewpoint, writeViewpoint } from 'plumbcam/bcf';
import { describe, expect, test } from 'vitest';
import { fingersOf } from '../../support/fingers.js';
import { folderWith } from '../../support/model-files.js';
import { blockWithHole } from './parts.js';
import { gap, type Point, swing, useViewer, type Visit } from './visit.js';

const open = useViewer();
const models = process.env.PLUMBCAM_MODELS;
const reducedMotion = 'reduce';
const block = () => join(folderWith({ 'block.stl': blockWithHole() }), 'block.stl');
const near = (values: number[]) => values.map((value) => expect.closeTo(value, 6));
const lookFrom = ({ page }: Visit, name: string) =>
  page.getByRole('button', { name, exact: true }).dispatchEvent('click');

/** Where a point shows, in pixels, and its depth. */
async function placeOf(visit: Visit, point: Vec3) {
  const { pose, lens, width, height } = await visit.page.evaluate(() => {
    const { pose, lens, width, height } = view;
    return { pose, lens, width, height };
  });
  const [x, y, depth] = project([0, 0, 0], pose, lens, point);
  return {
    at: [(width * (1 + x)) / 2, (height * (1 - y)) / 2] as Point,
    reach: Math.max(Math.abs(x), Math.abs(y)),
    depth,
  };
}

test('from the top in orthographic, the edges of a boss show', async () => {
  const visit = await open({ args: [block()], hash: '#orthographic=true', pixels: true, reducedMotion });
  await lookFrom(visit, 'Top');
  const [[left, row], [right]] = [(await placeOf(visit, [-2.3, 0, 1])).at, (await placeOf(visit, [2.3, 0, 1])).at];
  async function darkLines() {
    const { width, data } = await visit.pixels();
    const greys = Array.from({ length: width }, (_, x) => data[4 * (Math.round(row) * width + x)]);
    return greys.flatMap((grey, x) => (x > left && x < right && grey < 0.75 * greys[Math.ceil(left)] ? [x] : []));
  }
  const sides = [(await placeOf(visit, [-1, 0, 1])).at[0], (await placeOf(visit, [1, 0, 1])).at[0]];
  expect(await darkLines()).toEqual(
    sides.map((side) => expect.toSatisfy((x: number) => Math.abs(x + 0.5 - side) <= 1)),
  );
  await visit.fromMenu('Draw edges');
  expect(await darkLines()).toEqual([]);
});

test.each(['light', 'dark'] as const)('points with no colour stand out on a %s page', async (colorScheme) => {
  const cloud = `${Array.from({ length: 99 }, (_, i) => `v ${i % 10} ${i % 7} ${i % 3}\n`).join('')}`;
  const visit = await open({ args: [join(folderWith({ 'a.obj': cloud }), 'a.obj')], colorScheme, pixels: true });
  const { data } = await visit.pixels();
  expect(data.filter((value, at) => at % 4 === 1 && Math.abs(value - data[1]) > 60).length).toBeGreaterThan(50);
});

describe('a turn after zooming into a through hole keeps the hole in the picture', () => {
  /** The middle of the hole's mouth in the front face, from the lines that pass right through below the top face. */
  const findMouth = () => {
    const { min, max } = view.bound!;
    const hit: Hit = { point: [0, 0, 0], normal: [0, 0, 1] };
    const passes = [];
    for (let x = -1.5; x < 1.5; x += 0.02) {
      for (let z = min[2] + 0.1; z < min[2] + 0.9; z += 0.02) {
        if (!view.sceneData!.pick!(hit, [x, min[1] - 1, z], [x, max[1] + 1, z], -1)) passes.push([x, min[1], z]);
      }
    }
    return [0, 1, 2].map((axis) => passes.reduce((sum, point) => sum + point[axis] / passes.length, 0)) as Vec3;
  };

  const ways = {
    async mouse(visit: Visit, [x, y]: Point) {
      await visit.page.mouse.move(x, y);
      for (let notch = 0; notch < 10; notch++) await visit.page.mouse.wheel(0, -120);
      await visit.rest();
      return () => visit.drag([x, y], [x + 60, y]);
    },
    async touch(visit: Visit, [x, y]: Point) {
      const { send } = await fingersOf(visit.page);
      async function slide(fingersAt: (share: number) => Point[]) {
        await send('touchStart', fingersAt(0));
        for (const share of [0.25, 0.5, 0.75, 1]) await send('touchMove', fingersAt(share));
        await visit.wait(0.3);
        await send('touchEnd', []);
        await visit.rest();
      }
      await slide((share) => [-1, 1].map((side) => [x + side * (20 + 80 * share), y]));
      return () => slide((share) => [[x + 60 * share, y]]);
    },
    // Keys zoom to the middle of the picture, where a double click brings the hole.
    async keys(visit: Visit, at: Point) {
      await visit.page.mouse.dblclick(...at);
      await visit.rest();
      await visit.hold('=', 0.9);
      await visit.rest();
      return () => visit.hold('ArrowRight', 0.4);
    },
  };

  test.each([false, true])('by mouse, touch and keys, with orthographic %s', async (orthographic) => {
    const file = models ? join(models, 'featuretype.STL') : block();
    const viewport = { width: 720, height: 480 };
    const visit = await open({ args: [file], hash: `#orthographic=${orthographic}`, viewport, hasTouch: true });
    const mouth = await visit.page.evaluate(findMouth);
    const beside: Vec3 = [mouth[0] + 0.1, mouth[1], mouth[2]];
    const scale = async () => (await placeOf(visit, beside)).at[0] - (await placeOf(visit, mouth)).at[0];

    for (const [way, zoom] of Object.entries(ways)) {
      await lookFrom(visit, 'Front');
      await visit.rest();
      const fitted = await scale();
      const turn = await zoom(visit, (await placeOf(visit, mouth)).at);
      const zoomed = await visit.rest();
      expect((await scale()) / fitted, `${way}: the zoom`).toBeGreaterThan(3);
      await turn();
      const turned = await visit.rest();
      await visit.illustrate(`hole by ${way}, orthographic ${orthographic}`);
      const { reach, depth } = await placeOf(visit, mouth);
      expect(swing(zoomed, turned), `${way}: the turn`).toBeGreaterThan(0.3);
      expect(reach, `${way}: the hole`).toBeLessThan(0.9);
      if (orthographic) continue;
      expect(depth, `${way}: the hole is ahead`).toBeGreaterThan(0);
      expect(turned.eye[1], `${way}: the eye is outside the metal`).toBeLessThan(mouth[1]);
    }
  });
});

test('a section takes away the nearer half, moves without moving the camera, and lets the pointer through', async () => {
  const visit = await open({ args: [block()], pixels: true, reducedMotion });
  const { page } = visit;
  const home = await visit.rest();
  const depths = () => page.evaluate(() => [view.bound!.min[1], view.bound!.max[1]]);
  const [x, y] = (await placeOf(visit, [2, -1.25, 0.1])).at.map(Math.round);
  const isDrawn = async () => {
    const { width, data } = await visit.pixels();
    return data[4 * (y * width + x)] !== data[0];
  };
  expect(await isDrawn()).toBe(true);
  await page.keyboard.press('c');
  expect([await page.inputValue('#cut-axis'), await isDrawn()]).toEqual(['Y', false]);
  expect(await depths()).toEqual(near([0, 1.25]));
  await page.fill('#cut', '80');
  expect(await depths()).toEqual(near([0.75, 1.25]));
  await visit.press('Keep the other side');
  expect(await depths()).toEqual(near([-1.25, 0.75]));
  await visit.press('Keep the other side');
  expect(await visit.rest()).toEqual(home);

  await lookFrom(visit, 'Front');
  await page.mouse.move(...(await placeOf(visit, [1, 1.25, 0.5])).at);
  await page.mouse.down({ button: 'right' });
  await page.mouse.move(240, 150, { steps: 2 });
  await visit.wait(0.1);
  expect(await page.evaluate(() => view.anchor![1])).toBeGreaterThan(0.7);
});

describe('a BCF viewpoint', () => {
  const rolled: Viewpoint = {
    orthographic: false,
    eye: [0, -6, 0.5],
    direction: [0, 1, 0],
    up: [0.6, 0, 0.8],
    fieldOfView: 30,
    aspectRatio: 4 / 3,
    clippingPlanes: [{ location: [1, 0, 0], direction: [1, 0, 0] }],
  };

  test('opens from the command with its planes, outlasts a reload and a resize, and is saved as it came', async () => {
    const file = join(folderWith({ 'a.BCFV': writeViewpoint(rolled) }), 'a.BCFV');
    const visit = await open({ args: [block(), file] });
    expect(await visit.page.evaluate(() => view.bound!.max[0])).toBeCloseTo(1, 6);
    await visit.page.setViewportSize({ width: 300, height: 600 });
    await visit.wait(0.2);
    await visit.page.setViewportSize({ width: 480, height: 360 });
    await visit.reload();
    const { name, path } = await visit.saved(() => visit.fromMenu('Save a BCF viewpoint'));
    expect(name).toBe('block.bcfv');
    expect(readViewpoint(readFileSync(path, 'utf8'))).toMatchObject({
      eye: near(rolled.eye),
      direction: near(rolled.direction),
      up: near(rolled.up),
      fieldOfView: expect.closeTo(30, 6),
      clippingPlanes: [
        { location: [expect.closeTo(1, 6), expect.anything(), expect.anything()], direction: near([1, 0, 0]) },
      ],
    });
  });

  test('opens when it is picked, in its projection, and a damaged one is named', async () => {
    const visit = await open({ hash: '#manipulator=Walk&stayAbove=true', reducedMotion });
    const folder = models && join(models, 'viewpoints');
    const real = folder ? readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8')) : [];
    const fromBelow = writeViewpoint({ ...rolled, direction: [0, 0.8, 0.6], orthographic: true, viewToWorldScale: 9 });
    for (const text of [fromBelow, ...real]) {
      const { eye, direction, orthographic, clippingPlanes } = readViewpoint(text);
      expect(await visit.pick({ 'a.bcfv': text })).toBe('ready');
      const pose = await visit.rest();
      expect(forwardOf([0, 0, 0], pose.rotation)).toEqual(near(direction.map((x) => x / Math.hypot(...direction))));
      expect(gap(pose.eye, eye)).toBeLessThan(1e-6);
      expect(await visit.page.evaluate(() => view.lens.orthographic)).toBe(orthographic);
      expect(await visit.page.isVisible('#section-bar')).toBe(clippingPlanes.length > 0);
    }
    expect(await visit.pick({ 'b.bcfv': '<VisualizationInfo/>' })).toBe('error');
    expect(await visit.messages()).toEqual([expect.stringMatching(/b\.bcfv.*camera/)]);
  });
});
