import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { useSite } from '../../support/site.js';

const open = useSite(join(import.meta.dirname, 'site'));
const frames = (page, count) =>
  page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);

/** The canvas keeps its size in CSS pixels. The window's changes, or the emulator would not tell media queries. */
async function densitySetter(page) {
  const session = await page.context().newCDPSession(page);
  let width = 480;
  return (deviceScaleFactor) =>
    session.send('Emulation.setDeviceMetricsOverride', {
      width: ++width,
      height: 360,
      mobile: false,
      deviceScaleFactor,
    });
}

describe('a View that draws on demand asks for a frame', () => {
  test.each([false, true])('when its context is restored, and at each new density: wrapped is %s', async (wrapped) => {
    const page = await open('app.html');
    const setDensity = await densitySetter(page);
    await page.evaluate((wrapped) => start({ wrapped }), wrapped);
    const restore = () =>
      page.evaluate(() => {
        const { renderer } = app;
        renderer.domElement.addEventListener('webglcontextlost', () =>
          setTimeout(() => renderer.forceContextRestore()),
        );
        renderer.forceContextLoss();
      });
    for (const disturb of [restore, () => setDensity(2), () => setDensity(1.1), () => setDensity(1)]) {
      await frames(page, 4);
      await page.evaluate(() => (app.triangles = []));
      await disturb();
      await page.waitForFunction(() => app.triangles.length);
      await frames(page, 4);
      expect(await page.evaluate(() => app.triangles)).toEqual([1024]);
    }
  });

  test('in a worker, which is told the density', async () => {
    const page = await open('app.html');
    const setDensity = await densitySetter(page);
    await page.evaluate(() => startWorker());
    await page.waitForFunction(() => app.frames.at(-1)?.pixelRatio === 1);
    await setDensity(2);
    await page.waitForFunction(() => app.frames.at(-1).pixelRatio === 2);
    await page.evaluate(() => {
      app.frames = [];
      app.worker.postMessage({ lose: true });
    });
    await page.waitForFunction(() => app.frames.length);
    expect(await page.evaluate(() => app.frames)).toEqual([{ pixelRatio: 2, lost: false }]);
  });
});

test.each([
  ['no argument', '() => undefined', true],
  ['a clock 4 s behind', '(now) => now - 4000', true],
  ['a clock 4 s behind, on demand', '(now) => now - 4000', false],
  ["the frame's own time, 0.2 s behind", '(now, frame = now) => frame - 200', true],
  ['the date, on demand', '() => Date.now()', false],
])('with %s, W walks at its speed while the mouse moves', async (_, clock, loop) => {
  const page = await open('app.html');
  await page.evaluate(`startWalking(${clock}, ${loop})`);
  await page.waitForTimeout(400);
  await page.keyboard.down('KeyW');
  for (let step = 0; step < 20; step++) await page.mouse.move(100 + 10 * step, 100);
  await page.waitForTimeout(500);
  await page.keyboard.up('KeyW');
  await page.waitForFunction(() => !app.view.busy);
  const { walked, due, lead } = await page.evaluate(() => ({
    walked: -app.view.pose.eye[2],
    due: (app.walk.body.speed * app.held) / 1000,
    lead: Math.max(...app.leads),
  }));
  expect(walked / due).toBeCloseTo(1, 1);
  expect(lead).toBeLessThan(25);
});

test("GSAP's tween of camera.position and a drag both take effect", async () => {
  const folder = process.env.PLUMBCAM_MODELS;
  const page = await open('app.html');
  await page.evaluate((stl) => start({ stl }), folder && [...readFileSync(join(folder, 'featuretype.STL'))]);
  const before = await page.evaluate(() => ({ heading: app.orbit.heading, y: app.camera.position.y }));
  await page.mouse.move(240, 180);
  await page.mouse.down();
  await page.evaluate(() => {
    const onUpdate = () => app.view.requestFrame();
    app.tween = app.gsap.to(app.camera.position, { y: '+=1.5', duration: 1, ease: 'none', onUpdate });
    // The drag's steps pace the tween, so that they overlap however slow the machine is.
    app.gsap.ticker.add(() => app.tween.paused(app.tween.progress() >= app.allowed));
    app.allowed = 0;
  });
  for (let step = 1; step <= 6; step++) {
    await page.evaluate((allowed) => (app.allowed = allowed), step / 6);
    await page.mouse.move(240 + 10 * step, 180);
    await page.waitForFunction(() => app.tween.progress() >= app.allowed);
  }
  await page.mouse.up();
  await frames(page, 3);
  const after = await page.evaluate(() => ({
    heading: app.orbit.heading,
    y: app.camera.position.y,
    gap: app.camera.position.distanceTo({ x: app.view.pose.eye[0], y: app.view.pose.eye[1], z: app.view.pose.eye[2] }),
    triangles: app.triangles.at(-1),
  }));
  expect(after.y - before.y).toBeCloseTo(1.5, 5);
  expect(after.heading - before.heading).toBeCloseTo((-2 * Math.PI * 60) / 360, 5);
  expect(after.gap).toBeLessThan(1e-9);
  expect(after.triangles).toBeGreaterThan(1000);
});
