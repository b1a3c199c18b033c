import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scaled } from '../../support/depth.js';
import { useSite } from '../../support/site.js';

const { PLUMBCAM_MODELS: folder, PLUMBCAM_SHOTS: shots } = process.env;
const all = [
  ...['featuretype.STL', 'OrientationTest.glb', 'chess-board.glb', 'house-meshopt.glb', 'vr-gallery.glb'],
  ...['simple-instancing.glb', 'fox/Fox.gltf', 'interpolation/InterpolationTest.gltf', 'cameras/Cameras.gltf'],
  ...['building/building_H.obj', 'dungeon.obj', 'nav_test.obj', 'plate_holes.STL', '1002_tray_bottom.STL'],
  ...['cycloidal.ply', 'autzen-points.ply'],
];
const cases = scaled(all.slice(0, 1), all).flatMap((file) => [0.001, 1, 1000].map((scale) => [file, scale]));
const open = folder && useSite(join(import.meta.dirname, 'site'));

test.runIf(folder).each(cases)('the quick start shows and navigates %s at %d times its size', async (file, scale) => {
  const serve = (route) => route.fulfill({ path: join(folder, route.request().url().split('/models/')[1]) });
  const page = await open('', {
    viewport: { width: 320, height: 240 },
    prepare: (page) => page.route('**/models/**', serve),
  });
  async function look(name) {
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    await page.waitForFunction(() => !globalThis.view.busy);
    if (shots) await page.screenshot({ path: join(shots, `${file.replaceAll('/', '-')}-${scale}-${name}.png`) });
    return page.evaluate(() => ({ ...globalThis.coverage(), ...globalThis.view.pose }));
  }
  await page.waitForFunction(() => globalThis.show);
  await page.evaluate(([file, scale]) => globalThis.show(`/models/${file}`, scale), [file, scale]);
  const home = await look('home');
  expect(home.span).toBeGreaterThan(0.08);

  await page.mouse.move(160, 120);
  await page.mouse.down();
  await page.mouse.move(175, 135, { steps: 3 });
  await page.waitForTimeout(100);
  await page.mouse.up();
  await page.mouse.move(160, 120);
  const turned = await look('turned');
  expect(turned.rotation).not.toEqual(home.rotation);
  expect(turned.span).toBeGreaterThan(0.08);

  await page.mouse.wheel(0, -300);
  await page.waitForFunction((before) => globalThis.view.pose.distance < before, turned.distance);
  const zoomed = await look('zoomed');
  expect(zoomed.distance / turned.distance).toBeCloseTo(Math.exp(-0.48), 1);
  expect(zoomed.area).toBeGreaterThan(turned.area);
});
