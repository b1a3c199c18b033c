import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { blocksOf, root as repo } from '../../docs/pages.js';
import { useBrowser } from '../../support/browser.js';
import { glb } from '../../support/model-files.js';
import { serveSite } from '../../support/site.js';

const openPage = useBrowser();

test('the program of "Getting started" frames its model, follows a resize, and draws nothing at rest', async () => {
  // Inside the checkout, so that three.js is found.
  mkdirSync(join(repo, 'node_modules/.cache'), { recursive: true });
  const root = mkdtempSync(join(repo, 'node_modules/.cache/getting-started-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const { code } = blocksOf('docs/getting-started.md')[0]!;
  writeFileSync(join(root, 'main.ts'), `${code}Object.assign(window, { renderer, camera, view });`);
  writeFileSync(
    join(root, 'index.html'),
    '<canvas style="position: fixed; inset: 0; width: 100%; height: 100%"></canvas><script type="module" src="main.ts"></script>',
  );
  const site = await serveSite(root);
  onTestFinished(site.close);
  const page = await openPage(site.url, {
    prepare: (page) => page.route('**/model.glb', (route) => route.fulfill({ body: Buffer.from(glb()) })),
  });

  await page.waitForFunction('window.renderer?.info.render.triangles === 2 && !view.busy');
  const radiiAway = await page.evaluate('view.pose.distance / view.bound.radius');
  expect(radiiAway).toBeCloseTo(1 / Math.sin((25 * Math.PI) / 180), 1);

  await page.setViewportSize({ width: 300, height: 400 });
  await page.waitForFunction('renderer.domElement.width === 300 && view.lens.right < view.lens.top');
  const framesDrawnAtRest = `(async () => {
    const wait = async () => { for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame); };
    await wait();
    const before = renderer.info.render.frame;
    await wait();
    return renderer.info.render.frame - before;
  })()`;
  expect(await page.evaluate(framesDrawnAtRest)).toBe(0);
});
