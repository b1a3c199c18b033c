import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import type { PageOptions } from '../../support/browser.js';
import { isDeep, scaled } from '../../support/depth.js';
import { fingersOf } from '../../support/fingers.js';
import { useSite } from '../../support/site.js';

const root = join(import.meta.dirname, '../../../examples');
const names = readdirSync(root).filter((name) => !name.includes('.') && name !== 'common');
/** These need many frames for one picture, so they are left to the deep run. */
const STREAMED = ['tiles', 'splats'];
/** Other tests drive these in the quick run. */
const DRIVEN_ELSEWHERE = ['cad', 'walk', 'follow', 'globe', 'product', 'react'];
const openPage = useSite(root);

/** A render loop would keep software GL busy, so a page gets a frame only when `drawFrame` is called. */
const holdFrames = `{
  const request = requestAnimationFrame;
  const waiting = new Map();
  let lastId = 0;
  window.requestAnimationFrame = (callback) => {
    waiting.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.drawFrame = async () => {
    const time = await new Promise(request);
    for (const [id, callback] of [...waiting]) if (waiting.delete(id)) callback(time);
  };
  window.drawUntilLoaded = async () => {
    do {
      while (waiting.size) await drawFrame();
      await new Promise((resolve) => setTimeout(resolve, 500));
    } while (waiting.size);
  };
}`;

/** Keeps the WebGL context that a page or a worker makes, which the worker's script would otherwise hide. */
const noteContext = `for (const { prototype } of [globalThis.HTMLCanvasElement, OffscreenCanvas].filter(Boolean)) {
  const { getContext } = prototype;
  prototype.getContext = function (type, options) {
    const context = getContext.call(this, type, options);
    if (type === 'webgl2') globalThis.gl = context;
    return context;
  };
}`;

const loseAndRestore = `(async () => {
  const extension = gl.getExtension('WEBGL_lose_context');
  const heard = (type) => new Promise((resolve) => gl.canvas.addEventListener(type, () => setTimeout(resolve)));
  extension.loseContext();
  await heard('webglcontextlost');
  extension.restoreContext();
  await heard('webglcontextrestored');
})()`;

/** With less motion nothing turns by itself, so any change in the picture comes from input. */
const open = (path: string, options?: PageOptions) =>
  openPage(path, {
    viewport: { width: 640, height: 400 },
    reducedMotion: 'reduce',
    ...options,
    async prepare(page) {
      await page.addInitScript(holdFrames + noteContext);
      await page.route('**/assets/worker-*.js', async (route) => {
        const response = await route.fetch();
        await route.fulfill({ response, body: `${noteContext}\n${await response.text()}` });
      });
    },
  });

/** A part of the page, by default the middle of the canvas clear of any panel, as one number of brightness for each pixel. */
async function picture(page: Page, clip = { x: 290, y: 130, width: 240, height: 220 }) {
  await page.evaluate(STREAMED.some((name) => page.url().includes(name)) ? 'drawUntilLoaded()' : 'drawFrame()');
  const png = await page.screenshot({ clip });
  return page.evaluate(async (base64) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
    const context = new OffscreenCanvas(60, 55).getContext('2d', { willReadFrequently: true })!;
    context.drawImage(image, 0, 0, 60, 55);
    const { data } = context.getImageData(0, 0, 60, 55);
    return Array.from({ length: 60 * 55 }, (_, i) => (data[4 * i] + data[4 * i + 1] + data[4 * i + 2]) / 3);
  }, png.toString('base64'));
}

/** The share of the pixels that differ plainly. */
const difference = (a: number[], b: number[]) => a.filter((value, i) => Math.abs(value - b[i]) > 8).length / a.length;

/** Whether a picture is more than one flat colour, as it would be with the model out of sight. */
const showsModel = (pixels: number[]) => difference(pixels, Array(pixels.length).fill(pixels[0])) > 0.05;

/** Waits until the picture is still, shows the model and meets a condition, and gives that picture. */
async function stillPicture(page: Page, wanted = 'the model', holds: (pixels: number[]) => boolean = () => true) {
  let last: number[] = [];
  const settled = async () => {
    const previous = last;
    last = await picture(page);
    return { still: String(last) === String(previous), showsModel: showsModel(last), holds: holds(last) };
  };
  await expect
    .poll(settled, { timeout: 60_000, message: wanted })
    .toEqual({ still: true, showsModel: true, holds: true });
  return last;
}

test('the index leads to every example', async () => {
  const page = await open('');
  const links = await page.locator('a').evaluateAll((all) => all.map((link) => link.getAttribute('href')));
  expect(links.sort()).toEqual(names.map((name) => `${name}/`).sort());
});

// The story takes no drags, and has a test of its own.
test.each(names.filter((name) => name !== 'story' && (isDeep || ![...STREAMED, ...DRIVEN_ELSEWHERE].includes(name))))(
  '%s shows its model, outlasts a lost context, follows a drag there and back, and moves with its buttons',
  async (name) => {
    const page = await open(`${name}/`);
    const start = await stillPicture(page);
    const canvas = page.locator('canvas');
    expect(await canvas.getAttribute('role')).toMatch(/^(application|img)$/);
    expect(await canvas.getAttribute('aria-label')).toMatch(/\w \w/);

    const owner = name === 'worker' ? page.workers()[0] : page;
    await (owner as Page).evaluate(loseAndRestore);
    await stillPicture(page, 'the picture in a restored context', (pixels) => difference(pixels, start) < 0.005);

    await page.mouse.move(360, 220);
    await page.mouse.down();
    await page.mouse.move(420, 220, { steps: 2 });
    await stillPicture(page, 'another side', (pixels) => difference(pixels, start) > 0.05);
    await page.mouse.move(360, 220, { steps: 2 });
    await stillPicture(page, 'the first picture again', (pixels) => difference(pixels, start) < 0.005);
    await page.mouse.up();
    expect(await canvas.evaluate((canvas) => canvas.matches(':focus-visible')), 'a focus ring').toBe(false);

    const buttons = await page.locator('.panel button:not(#north, #lock, #fit, #open, #save, #gallery, #yard)').all();
    let last = start;
    for (const button of scaled(buttons.slice(0, 1), buttons)) {
      await button.click();
      const before = last;
      last = await stillPicture(page, await button.innerText(), (pixels) => difference(pixels, before) > 0.05);
    }
  },
);

test('the wheel scrolls the product page, with a hint', async () => {
  const page = await open('product/');
  await stillPicture(page);
  await page.mouse.move(320, 220);
  await page.mouse.wheel(0, 100);
  await expect.poll(() => page.evaluate(() => scrollY), { timeout: 60_000 }).toBeGreaterThan(0);
  expect(await page.locator('figcaption').textContent()).toMatch(/Ctrl/);
});

test.each(['product', 'react'])('Home on the %s page is its opening view', async (name) => {
  const page = await open(`${name}/`);
  const opening = await stillPicture(page);
  await page.mouse.move(360, 220);
  await page.mouse.down();
  await page.mouse.move(420, 250, { steps: 2 });
  await page.mouse.up();
  await stillPicture(page, 'another side', (pixels) => difference(pixels, opening) > 0.05);
  await page.keyboard.press('Home');
  await stillPicture(page, 'the opening view', (pixels) => difference(pixels, opening) < 0.005);
});

test('the mug stays in the picture on a phone, however it is pinched and dragged', async () => {
  const page = await open('product/', { viewport: { width: 360, height: 640 }, hasTouch: true });
  const { slide } = await fingersOf(page);
  const pair = (x: number, y: number, spread = 20) => [-spread, spread].map((dx): [number, number] => [x + dx, y]);
  await page.evaluate('drawFrame()');
  await slide(pair(180, 320), pair(180, 320, 150), 3);
  for (const [x, y] of [
    [310, 480],
    [50, 160],
  ]) {
    for (let drag = 0; drag < 3; drag++) await slide(pair(360 - x, 640 - y), pair(x, y), 3);
    // The mug is the only dark thing on its canvas.
    const pixels = await picture(page, (await page.locator('canvas').boundingBox())!);
    expect(pixels.filter((brightness) => brightness < 150).length / pixels.length).toBeGreaterThan(0.1);
  }
});

test('the keys spin the globe after one of its buttons is pressed', async () => {
  const page = await open('globe/');
  await page.click('#north');
  const start = await stillPicture(page);
  await page.keyboard.down('ArrowLeft');
  await expect.poll(async () => difference(await picture(page), start), { timeout: 60_000 }).toBeGreaterThan(0.05);
});

test('the worker’s canvas stays sharp when the browser zooms to 200%', async () => {
  const page = await open('worker/');
  await stillPicture(page);
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setDeviceMetricsOverride', {
    width: 300,
    height: 200,
    deviceScaleFactor: 2,
    mobile: false,
  });
  await expect.poll(() => page.workers()[0].evaluate('gl.canvas.width'), { timeout: 60_000 }).toBe(600);
});
