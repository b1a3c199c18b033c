import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { launch } from 'puppeteer-core';
import { expect, onTestFinished, test } from 'vitest';
import { findOnPath } from '../../../scripts/find-browser.js';
import { isDeep } from '../../support/depth.js';
import { folderWith } from '../../support/model-files.js';
import { startViewer } from '../../support/viewer.js';
import { blockWithHole } from './parts.js';
import { gap, lean, swing } from './visit.js';

const executablePath = findOnPath(['firefox-esr']);
const canRun = !!(executablePath && findOnPath(['Xvfb'])) || process.env.CI === 'true';

/** Firefox has WebGL only in a window, so it gets a screen of its own. */
async function startScreen() {
  const screen = spawn('Xvfb', ['-displayfd', '3', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
  });
  onTestFinished(() => {
    screen.kill();
  });
  const [number] = await once(screen.stdio[3] as Readable, 'data');
  return `:${String(number).trim()}`;
}

test.runIf(isDeep && canRun)(
  'in Firefox, a file opens and is drawn, the mouse and the keys move it, and a reload brings the view back',
  async () => {
    const command = await startViewer([join(folderWith({ 'block.stl': blockWithHole() }), 'block.stl')]);
    onTestFinished(command.close);
    const env = { ...process.env, DISPLAY: await startScreen() };
    const browser = await launch({ browser: 'firefox', executablePath, headless: false, env, timeout: 240_000 });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const errors: unknown[] = [];
    page.on('pageerror', (error) => errors.push(error));
    page.setDefaultTimeout(120_000);
    await page.setViewport({ width: 640, height: 480 });
    await page.goto(command.url);
    await page.waitForSelector('body[data-state=ready]');

    const rest = () =>
      page.evaluate(async () => {
        do await new Promise(requestAnimationFrame);
        while (view.busy);
        return structuredClone(view.pose);
      });
    const drawnShare = () =>
      page.evaluate(async () => {
        view.requestFrame();
        await new Promise(requestAnimationFrame);
        const context = new OffscreenCanvas(64, 48).getContext('2d')!;
        context.drawImage(document.querySelector('canvas')!, 0, 0, 64, 48);
        const { data } = context.getImageData(0, 0, 64, 48);
        return data.filter((value, at) => at % 4 === 0 && Math.abs(value - data[0]) > 8).length / (64 * 48);
      });
    expect(await drawnShare()).toSatisfy((share: number) => share > 0.1 && share < 0.6);

    const home = await rest();
    await page.mouse.move(300, 240);
    await page.mouse.down();
    await page.mouse.move(350, 250, { steps: 4 });
    await page.mouse.up();
    const turned = await rest();
    expect(swing(home, turned)).toBeGreaterThan(0.2);
    expect(lean(turned)).toBeLessThan(1e-9);
    await page.mouse.wheel({ deltaY: -240 });
    await page.waitForFunction((distance) => view.pose.distance < 0.9 * distance, {}, turned.distance);

    await page.click('#section');
    await page.click('#orthographic');
    const zoomed = await rest();
    await page.keyboard.down('ArrowLeft');
    await page.waitForFunction((x) => view.pose.eye[0] !== x, {}, zoomed.eye[0]);
    await page.keyboard.up('ArrowLeft');
    const [left, share] = [await rest(), await drawnShare()];
    if (process.env.PLUMBCAM_SCREENSHOTS)
      await page.screenshot({ path: `${process.env.PLUMBCAM_SCREENSHOTS}/Firefox.png` });

    await page.reload();
    await page.waitForSelector('body[data-state=ready]');
    expect(gap((await rest()).eye, left.eye)).toBeLessThan(1e-9);
    expect(await drawnShare()).toBeCloseTo(share, 2);
    expect(errors).toEqual([]);
  },
  400_000,
);
