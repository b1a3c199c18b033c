import { join } from 'node:path';
import { forwardOf, upOf } from 'plumbcam';
import { TorusKnotGeometry, Mesh } from 'three';
import { STLExporter } from 'three/addons/exporters/STLExporter.js';
import { describe, expect, test } from 'vitest';
import { folderWith, obj, textStl } from '../../support/model-files.js';
import { drawnBox } from '../../support/viewer.js';
import { checkGestures } from './gestures.js';
import { gap, lean, swing, useViewer, type Visit } from './visit.js';

const open = useViewer();
const knot = () =>
  join(folderWith({ 'knot.stl': new STLExporter().parse(new Mesh(new TorusKnotGeometry())) }), 'knot.stl');
const file = (name: string, text: string) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
const triangles = ({ page }: Visit) => page.getAttribute('body', 'data-triangles');
const near = (values: number[]) => values.map((value) => expect.closeTo(value, 9));

test('a model opens framed, and mouse and fingers turn, pan and zoom it', async () => {
  const visit = await open({ args: [knot()], hasTouch: true, pixels: true });
  expect(await triangles(visit)).toBe('1024');
  await checkGestures(visit, [0, 0, 1], 'knot');
});

test('the zoom buttons step in and out by one factor', async () => {
  const visit = await open({ args: [knot()], viewport: { width: 720, height: 400 } });
  const { distance } = await visit.rest();
  await visit.press('Zoom in');
  expect((await visit.rest()).distance).toBeCloseTo(distance / 1.5, 9);
  await visit.press('Zoom out');
  expect((await visit.rest()).distance).toBeCloseTo(distance, 9);
});

test('no frames are drawn at rest', async () => {
  const visit = await open();
  async function drawsInASecond() {
    await visit.rest();
    await visit.wait(0.2);
    const before = await visit.page.evaluate(() => probe.draws);
    await visit.page.mouse.move(100, 200, { steps: 3 });
    await visit.wait(1);
    return (await visit.page.evaluate(() => probe.draws)) - before;
  }
  expect(await drawsInASecond(), 'freshly opened').toBe(0);
  await visit.drag([200, 180], [260, 180]);
  expect(await drawsInASecond(), 'after a drag').toBe(0);
  await visit.press('Play the animation');
  expect(await drawsInASecond(), 'with the bus moving').toBeGreaterThan(0);
  await visit.press('Pause the animation');
  expect(await drawsInASecond(), 'paused').toBe(0);
  for (const name of ['Terrain', 'Flight', 'Drive', 'Walk', 'UFO', 'CameraViewSwitch']) {
    await visit.choose(name);
    expect(await drawsInASecond(), name).toBe(0);
  }
});

describe('opening files', () => {
  test('a name that looks like markup stays text', async () => {
    const visit = await open();
    const { page } = visit;
    const name = '<img src=x onerror=alert(1)>.stl';
    await page.setInputFiles('#files', file(name, textStl()));
    expect(await visit.loaded()).toBe('ready');
    expect(await page.textContent('h1')).toBe(name);
    await page.setInputFiles('#files', file(name, ''));
    expect(await visit.loaded()).toBe('error');
    expect(await page.getByRole('alert').textContent()).toContain(name);
    expect(await page.locator('img').count()).toBe(0);
  });

  test('a failed load names the file and the cause, and the present scene stays', async () => {
    const visit = await open({ args: [knot()], pixels: true });
    const { page } = visit;
    await visit.drag([200, 180], [260, 180]);
    const scene = async () => [await visit.rest(), await triangles(visit), await visit.painted(() => drawnBox(page))];
    const before = await scene();
    for (const [bad, message] of [
      [file('part.glb', ''), /part\.glb.*empty/],
      [file('flight.path', '0 0 0 0 0 0 0 1\n1 0 0 x 0 0 0 1\n'), /flight\.path.*Line 2/],
    ] as const) {
      await page.setInputFiles('#files', bad);
      expect(await visit.loaded()).toBe('error');
      expect(await page.getByRole('alert').textContent()).toMatch(message);
      expect(await scene()).toEqual(before);
    }
    await visit.press('Dismiss');
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  test('a dropped model shows, with a warning for what it lacks', async () => {
    const visit = await open();
    const files = [join(folderWith({ 'sign.obj': obj('lost.mtl') }), 'sign.obj')];
    const session = await visit.page.context().newCDPSession(visit.page);
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await session.send('Input.dispatchDragEvent', {
        type,
        x: 240,
        y: 180,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
    await visit.page.waitForSelector('body[data-state=ready][data-triangles="2"]');
    expect(await visit.page.getByRole('alert').textContent()).toContain('lost.mtl');
  });

  test('one click changes which axis is up', async () => {
    const visit = await open({ args: [knot()] });
    await visit.press('Z up');
    const pose = await visit.rest();
    expect(await visit.page.textContent('#up')).toBe('Y up');
    expect(lean(pose, [0, 1, 0])).toBeLessThan(1e-9);
    expect(upOf([0, 0, 0], pose.rotation)[1]).toBeGreaterThan(0.8);
  });
});

describe('the controls', () => {
  test('the view cube gives exact axis views, which the horizon reads', async () => {
    const visit = await open();
    const { page } = visit;
    const angles = () => page.locator('#attitude dd').allTextContents();
    await visit.press('Right');
    expect(forwardOf([0, 0, 0], (await visit.rest()).rotation)).toEqual(near([-1, 0, 0]));
    expect(await angles()).toEqual(['270°', '0°', '0°']);
    await page.getByRole('button', { name: 'Top', exact: true }).press('Enter');
    expect(forwardOf([0, 0, 0], (await visit.rest()).rotation)).toEqual(near([0, 0, -1]));
    expect(await angles()).toEqual(['0°', '-90°', '0°']);
    await page.getByRole('button', { name: /^(?=.*Top)(?=.*Front)(?=.*Right)/ }).click();
    expect(forwardOf([0, 0, 0], (await visit.rest()).rotation)).toEqual(near([-1, 1, -1].map((n) => n / Math.sqrt(3))));
  });

  test('the marker holds the grabbed point during a pan, and then goes', async () => {
    const visit = await open();
    const { mouse } = visit.page;
    await mouse.move(200, 200);
    await mouse.down({ button: 'right' });
    await mouse.move(260, 170, { steps: 3 });
    await visit.wait(0.3);
    const { x, y, width, height } = (await visit.page.locator('#pivot').boundingBox())!;
    expect(Math.hypot(x + width / 2 - 260, y + height / 2 - 170)).toBeLessThan(0.5);
    await mouse.up({ button: 'right' });
    await visit.rest();
    expect(await visit.page.isVisible('#pivot')).toBe(false);
  });

  test('fit frames the model from the present direction, in orthographic too', async () => {
    const visit = await open({ args: [knot()], pixels: true });
    await visit.press('Orthographic');
    await visit.drag([200, 180], [260, 200]);
    await visit.page.mouse.wheel(0, 600);
    const before = await visit.rest();
    await visit.press('Fit');
    expect(swing(before, await visit.rest())).toBeLessThan(1e-6);
    expect(await visit.page.evaluate(() => view.lens.orthographic)).toBe(true);
    const { top, bottom } = await visit.painted(() => drawnBox(visit.page));
    const [heading, toolbar] = await Promise.all(
      ['#heading', '#toolbar'].map((id) => visit.page.locator(id).boundingBox()),
    );
    const room = toolbar!.y - heading!.y - heading!.height;
    expect((360 * (bottom - top)) / room).toSatisfy((share: number) => share > 0.85 && share < 1);
  });

  test('the switches limit, turn and stop the camera', async () => {
    const visit = await open();
    await visit.fromMenu('Never look from below');
    await visit.drag([240, 250], [240, 60]);
    const level = await visit.rest();
    expect(forwardOf([0, 0, 0], level.rotation)[2]).toBeCloseTo(0, 9);

    await visit.fromMenu('Turn when idle');
    await visit.wait(1);
    expect(swing(level, await visit.pose())).toBeGreaterThan(0.1);
    await visit.fromMenu('Turn when idle');

    await visit.press('Home');
    await visit.rest();
    await visit.choose('FirstPerson');
    await visit.fromMenu('Stay clear of surfaces');
    await visit.page.focus('#canvas');
    // Unchecked, this would end below the ground.
    await visit.hold('w', 6);
    await visit.hold('q', 2);
    expect((await visit.rest()).eye[2]).toSatisfy((height: number) => height > 0 && height < 12);
  });

  test('the keyboard alone reaches the picker and steers the view', async () => {
    const visit = await open();
    const { keyboard } = visit.page;
    for (const key of ['m', 'Tab', 'Enter']) await keyboard.press(key);
    expect(await visit.page.textContent('#manipulator')).toBe('Trackball');
    const before = await visit.rest();
    await visit.hold('ArrowLeft', 0.5);
    expect(gap(before.eye, (await visit.rest()).eye)).toBeGreaterThan(10);
  });
});
