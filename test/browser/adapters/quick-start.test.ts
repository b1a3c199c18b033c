import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { useBrowser } from '../../support/browser.js';
import { serveSite } from '../../support/site.js';

const openPage = useBrowser();
const repo = join(import.meta.dirname, '../../..');

const context = `
import * as THREE from 'three';
const renderer = new THREE.WebGLRenderer();
renderer.setSize(400, 300);
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(50, 4 / 3);
const model = new THREE.Mesh(new THREE.BoxGeometry(8, 4, 6).translate(30, 20, -10), new THREE.MeshNormalMaterial());
const scene = new THREE.Scene().add(model);
const seen = (...point) => new THREE.Vector3(...point).project(camera).toArray();
Object.assign(window, { camera, renderer, seen });
`;

test("the README's quick start, as written, frames the model, and turns, zooms and pans it with a level horizon", async () => {
  const [, quickStart] = /```ts\r?\n(.*?)```/s.exec(readFileSync(join(repo, 'README.md'), 'utf8'));
  // Inside the checkout, so that three.js is found.
  mkdirSync(join(repo, 'node_modules/.cache'), { recursive: true });
  const root = mkdtempSync(join(repo, 'node_modules/.cache/quick-start-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  writeFileSync(join(root, 'main.ts'), context + quickStart);
  writeFileSync(join(root, 'index.html'), '<body style="margin: 0"><script type="module" src="main.ts"></script>');
  const site = await serveSite(root);
  onTestFinished(site.close);
  const page = await openPage(site.url, { viewport: { width: 400, height: 300 } });

  await page.waitForFunction('window.renderer?.info.render.triangles === 12');
  const [x, y] = await page.evaluate('seen(34, 22, -7)');
  expect(Math.max(x, y)).toBeGreaterThan(0.4);
  expect(Math.max(x, y)).toBeLessThan(1);

  const range = 'camera.position.distanceTo({ x: 30, y: 20, z: -10 })';
  const start = await page.evaluate(range);
  await page.mouse.move(200, 150);
  await page.mouse.wheel(0, -100);
  await page.waitForFunction(`${range} < ${0.95 * start}`);
  await page.mouse.down();
  await page.mouse.move(240, 170, { steps: 3 });
  await page.waitForFunction('camera.position.x < 28 && camera.position.y > 22');
  await page.mouse.up();
  await page.mouse.down({ button: 'right' });
  await page.mouse.move(340, 170, { steps: 3 });
  await page.waitForFunction('seen(30, 20, -10)[0] > 0.2');
  expect(await page.evaluate('camera.matrixWorld.elements[1]')).toBeCloseTo(0, 12);
});
