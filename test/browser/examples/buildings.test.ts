import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import axe from 'axe-core';
import { readViewpoint } from 'plumbcam/bcf';
import { expect, test } from 'vitest';
import { fingersOf } from '../../support/fingers.js';
import { useSite } from '../../support/site.js';

const examples = join(import.meta.dirname, '../../../examples');
const sites = { cad: useSite(join(examples, 'cad')), walk: useSite(join(examples, 'walk')) };

/** The examples export nothing, so what they render is caught by three.js's hook for its developer tools. */
const watchRenders = `window.__THREE_DEVTOOLS__ = new EventTarget();
  window.renders = 0;
  __THREE_DEVTOOLS__.addEventListener('observe', ({ detail: renderer }) => {
    if (!renderer.isWebGLRenderer) return;
    renderer.render = (scene, camera) => Object.assign(window, { renderer, scene, camera, renders: renders + 1 });
  });`;

async function open(name, options = {}) {
  const prepare = (page) => page.addInitScript(watchRenders);
  const page = await sites[name]('', {
    viewport: { width: 640, height: 480 },
    reducedMotion: 'reduce',
    prepare,
    ...options,
  });
  await page.waitForFunction('renders');
  return page;
}

/** The camera's matrices, once no more frames are asked for. */
const picture = (page) =>
  page.evaluate(`(async () => {
    for (let last, still = 0; still < 3; last = renders, await new Promise(requestAnimationFrame)) still = last === renders ? still + 1 : 0;
    const { elements } = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse);
    return elements.filter((_, i) => i % 4 !== 2);
  })()`);
const same = (numbers) => numbers.map((value) => expect.closeTo(value, 7));
const button = (page, name) => page.getByRole('button', { name, exact: true });
const ring = (page) => page.evaluate("document.querySelector('canvas').matches(':focus-visible')");

async function expectKeyMoves(page, key) {
  const before = await picture(page);
  await page.keyboard.press(key);
  expect(await picture(page), key).not.toEqual(same(before));
}

test.each(['cad', 'walk'])('%s has a named canvas with no ring, and Home is its opening view', async (name) => {
  const page = await open(name);
  const opening = await picture(page);
  expect(await ring(page)).toBe(false);
  expect(await page.getByRole('application', { name: /\w+/ }).count()).toBe(1);
  await page.evaluate(axe.source);
  expect((await page.evaluate('axe.run()')).violations).toEqual([]);

  await page.mouse.move(450, 300);
  await page.mouse.down();
  await page.mouse.move(400, 330, { steps: 2 });
  await page.mouse.up();
  await expectKeyMoves(page, 'ArrowUp');
  await page.keyboard.press('Home');
  expect(await picture(page)).toEqual(same(opening));
});

test('after any control of the CAD page the arrows move the camera, and Tab goes round with a ring', async () => {
  const page = await open('cad');
  const controls = ['Front', 'Home', 'Perspective', 'Fit', 'Save BCF'].map((name) => button(page, name));
  for (const control of [...controls, page.getByLabel('Section')]) {
    await control.click();
    await expectKeyMoves(page, 'ArrowLeft');
  }
  await button(page, 'Fit').press('Enter');
  await expectKeyMoves(page, 'ArrowLeft');

  await page.locator('canvas').focus();
  const stops = [];
  for (let stop = 0; stop < 8; stop++) {
    await page.keyboard.press('Tab');
    stops.push(await page.locator(':focus-visible').evaluate((node) => node.id || node.localName));
  }
  expect(stops).toEqual(['button', 'g', 'perspective', 'fit', 'section', 'open', 'save', 'a']);
});

test.each([
  { width: 640, height: 480 },
  { width: 360, height: 640 },
])('Fit soon after Top ends on top, clear of the panel and the cube, at $width px', async (viewport) => {
  const page = await open('cad', { viewport, reducedMotion: 'no-preference' });
  // Fit is pressed from the page, since on a busy machine a second click could come after the glide.
  await page.evaluate(
    `addEventListener('click', () => setTimeout(() => document.querySelector('#fit').click(), 200), { capture: true, once: true })`,
  );
  await button(page, 'Top').click();
  await page.waitForTimeout(200);
  await picture(page);
  expect(await page.evaluate('camera.matrixWorld.elements.slice(8, 11)')).toEqual(same([0, 0, 1]));
  const [[left, top], [right, bottom]] = await page.evaluate(`[[-60, 35], [60, -35]].map(([x, y]) => {
    const point = camera.position.clone().set(x, y, 0).project(camera);
    return [((1 + point.x) * innerWidth) / 2, ((1 - point.y) * innerHeight) / 2];
  })`);
  expect([left > 0, right < viewport.width, right - left > 250]).toEqual([true, true, true]);
  for (const selector of ['.panel', '.plumbcam-view-cube']) {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    expect(left > x + width || top > y + height || bottom < y, selector).toBe(true);
  }
});

test('the CAD page saves a zoomed section as BCF, and opens it again', async () => {
  const page = await open('cad');
  const opening = await picture(page);
  await page.getByLabel('Section').fill('40');
  await page.keyboard.down('Control');
  await page.mouse.move(420, 260);
  await page.mouse.down();
  await page.mouse.move(500, 320, { steps: 2 });
  await page.mouse.up();
  await page.keyboard.up('Control');
  const zoomed = await picture(page);
  expect(zoomed[0] / opening[0]).toBeCloseTo(8, 5);
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save BCF').click()]);
  const buffer = readFileSync(await download.path());
  expect(readViewpoint(String(buffer)).clippingPlanes[0].location[2]).toBeCloseTo(0.04, 9);

  await page.reload();
  await button(page, 'Perspective').click();
  const pick = (buffer) => page.locator('#file').setInputFiles({ name: 'a.bcfv', mimeType: 'text/xml', buffer });
  await pick(buffer.subarray(0, 300));
  await expect.poll(() => page.getByRole('status').textContent()).toMatch(/damaged/);
  await pick(buffer);
  await expect.poll(() => picture(page)).toEqual(same(zoomed));
  expect(await page.evaluate('renderer.clippingPlanes[0].constant')).toBeCloseTo(40, 9);
});

test("Walk's keys work on load and after Overview, which gives the walker's place back", async () => {
  const page = await open('walk');
  for (const key of ['KeyW', 'ArrowLeft']) await expectKeyMoves(page, key);
  expect(await ring(page)).toBe(false);
  const place = await picture(page);
  await button(page, 'Overview').click();
  await expectKeyMoves(page, 'ArrowLeft');
  await button(page, 'Overview').click();
  expect(await picture(page)).toEqual(same(place));
  await expectKeyMoves(page, 'KeyW');
  expect(await ring(page)).toBe(false);
  await page.keyboard.press('Tab');
  await expectKeyMoves(page, 'KeyS');
  await page.keyboard.press('Shift+Tab');
  expect(await ring(page)).toBe(true);
  expect(await page.locator('.plumbcam-touch-stick').isVisible()).toBe(false);
});

test('on a phone, Walk has a stick in place of mouse look', async () => {
  const page = await open('walk', { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
  expect(await button(page, 'Mouse look').isVisible()).toBe(false);
  const { x, y, width } = await page.locator('.plumbcam-touch-stick').boundingBox();
  await (await fingersOf(page)).send('touchStart', [[x + width / 2, y + 10]]);
  await page.waitForFunction('camera.position.z < 5.5');
  expect(await page.evaluate('camera.position.x')).toBeCloseTo(0, 6);
});

test('Walk takes the visitor up to the gallery, and from the overview round to the back yard', async () => {
  const page = await open('walk');
  // Frames that are stamped 150 ms further apart make the walks short.
  await page.evaluate(`{
    const request = requestAnimationFrame;
    let lead = 0;
    window.requestAnimationFrame = (callback) => request((time) => callback(time + (lead += 150)));
  }`);
  const arrival = (eye) => page.waitForFunction(`camera.position.distanceTo(camera.up.clone().set(${eye})) < 0.05`);
  await button(page, 'Gallery').click();
  await arrival([3, 2.52 + 1.7, -5.6]);
  await button(page, 'Overview').click();
  await button(page, 'Back yard').click();
  await arrival([-4, 1.7, -9]);
});
