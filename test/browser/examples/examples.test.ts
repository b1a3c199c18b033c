import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../../scripts/find-browser.js';
import { serveSite } from '../../support/site.js';

const root = join(import.meta.dirname, '../../../examples');
const names = readdirSync(root).filter((name) => !name.includes('.') && name !== 'common');
let site, browser;

beforeAll(async () => {
  [site, browser] = await Promise.all([serveSite(root), launchChromium()]);
});
afterAll(() => Promise.all([site?.close(), browser?.close()]));

/** With less motion nothing turns by itself, so any change in the picture comes from input. */
async function open(path) {
  const page = await browser.newPage({ viewport: { width: 640, height: 400 }, reducedMotion: 'reduce' });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  await page.goto(site.url + path);
  return page;
}

/** The middle of the canvas, once it has stopped changing and, unless told otherwise, shows more than a flat colour. */
async function stillPicture(page, fewestBytes = 3000) {
  let [last, next] = ['', ''];
  const settled = async () => {
    [last, next] = [
      next,
      (await page.screenshot({ clip: { x: 290, y: 130, width: 240, height: 220 } })).toString('base64'),
    ];
    return next.length > fewestBytes && next === last;
  };
  await expect.poll(settled, { timeout: 60_000, interval: 100 }).toBe(true);
  return next;
}

test('the index leads to all ten', async () => {
  const page = await open('');
  const links = await page.locator('a').evaluateAll((all) => all.map((link) => link.getAttribute('href')));
  expect(links).toHaveLength(10);
  expect(links.sort()).toEqual(names.map((name) => `${name}/`).sort());
});

test.each(names)('%s draws, and moves with a drag and with each button', async (name) => {
  const page = await open(`${name}/`);
  let before = await stillPicture(page);
  async function expectChange(fewestBytes) {
    const last = before;
    await expect
      .poll(async () => (before = await stillPicture(page, fewestBytes)) !== last, { timeout: 60_000 })
      .toBe(true);
  }
  await page.mouse.move(360, 220);
  await page.mouse.down();
  await page.mouse.move(400, 240, { steps: 3 });
  await page.mouse.up();
  await expectChange();
  for (const button of await page.locator('button:not(#north, #lock, [value=""])').all()) {
    await button.click();
    await expectChange(0);
  }
});

test('the wheel scrolls the product page, with a hint', async () => {
  const page = await open('product/');
  await stillPicture(page);
  await page.mouse.move(320, 220);
  await page.mouse.wheel(0, 100);
  await page.waitForFunction(() => scrollY > 0);
  expect(await page.locator('figcaption').textContent()).toMatch(/Ctrl/);
});
