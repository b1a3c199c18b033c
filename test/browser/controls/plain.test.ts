// plumbcam/three/controls in an app with no loop, with real input.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useSite } from '../../support/site.js';
import { drag, frames, gapBetween } from './hands.js';

const open = useSite(join(import.meta.dirname, 'site'));
const cameraOf = (page) => page.evaluate('[...camera.position, ...controls.target, ...camera.matrixWorld.elements]');

test("mouse, wheel, keys, fingers and three-viewport-gizmo do what they do with three.js's class", async () => {
  const runs = [];
  for (const query of ['three', 'ours']) {
    const page = await open(`plain.html?${query}`, { hasTouch: true });
    const session = await page.context().newCDPSession(page);
    const touch = async (type, ...points) => {
      await session.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
      await frames(page, 2);
    };
    const track = [await cameraOf(page)];
    for (const act of [
      async () => {
        const head = await page.evaluate(() => {
          const { x, y } = new THREE.Vector3(1, 0, 0).applyQuaternion(camera.quaternion.clone().invert());
          return [50 + 36 * x, 50 - 36 * y];
        });
        await page.mouse.click(...head);
        await page.evaluate('gizmo.render()');
        await page.waitForFunction('!gizmo.animating');
      },
      () => drag(page, [50, 80], [25, -10]),
      () => drag(page, [200, 150], [300, 40]),
      () => drag(page, [200, 150], [-30, 20], { button: 'right' }),
      () => drag(page, [200, 150], [0, 60], { button: 'middle' }),
      () => page.mouse.wheel(0, -120),
      () => page.keyboard.press('ArrowUp'),
      async () => {
        await touch('touchStart', [200, 200]);
        await touch('touchMove', [240, 200]);
        await touch('touchStart', [240, 200], [300, 250]);
        await touch('touchMove', [240, 200], [360, 280]);
        await touch('touchEnd');
      },
    ]) {
      await act();
      await frames(page, 3);
      track.push(await cameraOf(page));
      expect(gapBetween(track.at(-1), track.at(-2)), `${query} ${track.length}`).toBeGreaterThan(0.05);
    }
    runs.push({ track, events: await page.evaluate('events.filter((type) => type !== "change")') });
  }
  runs[0].track.forEach((state, i) => expect(gapBetween(state, runs[1].track[i]), `step ${i}`).toBeLessThan(1e-6));
  expect(runs[1].events).toEqual(runs[0].events);
});

test('the View fits, glides and takes another manipulator, and the app draws it all on change', async () => {
  const page = await open('plain.html?scene');
  const isIdle = async () => {
    await page.waitForFunction('!controls.view.busy');
    await frames(page, 4);
    const drawn = await page.evaluate('drawn');
    await frames(page, 4);
    return drawn === (await page.evaluate('drawn'));
  };
  await page.evaluate('window.saved = saveView(controls.view); window.drawn = 0');
  const start = await cameraOf(page);
  expect(await page.evaluate('controls.view.setPose(fit(controls.view, controls.view.sceneData))')).toBe(true);
  expect(await page.evaluate('drawn')).toBeGreaterThan(2);
  expect(gapBetween(await page.evaluate('[...controls.target]'), [2, 0, 1])).toBeLessThan(1e-9);
  expect(await isIdle()).toBe(true);

  await page.evaluate('window.preset = controls.view.cameraManipulator; events.length = 0');
  await page.evaluate('controls.view.setCameraManipulator(new FirstPersonManipulator(), false)');
  const eye = await page.evaluate('[...camera.position]');
  await drag(page, [200, 150], [40, 0]);
  expect(await isIdle()).toBe(true);
  expect(gapBetween(await page.evaluate('[...camera.position]'), eye)).toBeLessThan(1e-9);
  expect(gapBetween(await page.evaluate('[...controls.target]'), [2, 0, 1])).toBeGreaterThan(0.1);
  expect(await page.evaluate('events.join()')).toMatch(/start,(change,)+end/);

  await page.evaluate('controls.view.setCameraManipulator(preset, false); restoreView(controls.view, saved)');
  expect(gapBetween(await cameraOf(page), start)).toBeLessThan(1e-9);
  await drag(page, [200, 150], [90, 0]);
  expect(await page.evaluate('controls.getAzimuthalAngle()')).toBeCloseTo(Math.atan2(2.5, 10) - Math.PI / 2, 6);
  expect(await isIdle()).toBe(true);
});
