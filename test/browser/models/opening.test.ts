// Opens each model that the README in PLUMBCAM_MODELS lists. PLUMBCAM_SCREENSHOTS names a folder for pictures of them.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../../scripts/find-browser.js';
import { drawnBox, startViewer } from '../../support/viewer.js';

const { PLUMBCAM_MODELS: folder, PLUMBCAM_SCREENSHOTS: screenshots } = process.env;

/** The rows of the README's table, whose columns are the file, its source, its licence, its up axis and its count. */
function listedModels() {
  const rows = readFileSync(join(folder!, 'README.md'), 'utf8').matchAll(
    /^\| `(.+?)` \|.*\| ([YZ]) \| ([\d,]+)( points)? \|/gm,
  );
  return Array.from(rows, ([, file, up, count, points]) => ({
    file,
    up,
    triangles: points ? '0' : count.replaceAll(',', ''),
  }));
}

describe.skipIf(!folder)('real models', () => {
  const models = folder ? listedModels() : [];
  let browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser?.close());

  test('are listed', () => expect(models.length).toBeGreaterThan(0));

  test.each(models)('$file opens framed, with $triangles triangles', async ({ file, up, triangles }) => {
    const viewer = await startViewer(['--up', up, join(folder!, file)]);
    onTestFinished(viewer.close);
    const page = await browser.newPage({ viewport: { width: 480, height: 360 } });
    onTestFinished(() => page.close());
    page.setDefaultTimeout(150_000);
    const problems: string[] = [];
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));

    await page.goto(viewer.url);
    await page.waitForSelector('body[data-state=ready], body[data-state=error]', { state: 'attached' });
    expect(await page.evaluate(() => ({ ...document.body.dataset }))).toMatchObject({ state: 'ready', triangles });
    if (screenshots) await page.screenshot({ path: join(screenshots, `${basename(file)}.png`) });

    const { left, right, top, bottom } = await drawnBox(page);
    expect(Math.min(left, top, 1 - right, 1 - bottom), 'the margin').toBeGreaterThan(0);
    expect(Math.max(right - left, bottom - top), 'the size').toBeGreaterThan(0.3);
    expect(Math.hypot(left + right - 1, top + bottom - 1) / 2, 'the offset').toBeLessThan(0.2);
    expect(problems).toEqual([]);
  });
});
