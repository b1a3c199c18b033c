import { join } from 'node:path';
import axe from 'axe-core';
import { describe, expect, test } from 'vitest';
import { fingersOf } from '../../support/fingers.js';
import { folderWith } from '../../support/model-files.js';
import { blockWithHole } from './parts.js';
import { gap, useViewer, type Visit } from './visit.js';

const open = useViewer();
const reducedMotion = 'reduce';
const longName = 'gearbox housing, left half, revision 12.stl';

/** What is wrong with the controls that show: off the page, with words cut short, or too small for a finger. */
function findFlaws(leastTarget: number) {
  const shown = (selector: string) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const nameOf = (element: Element) => element.id || element.textContent || element.ariaLabel;
  const outside = shown('.card, .bar button').filter((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  });
  const cut = shown('h1, #size, button, button span').filter((each) => each.scrollWidth > each.clientWidth + 1);
  const small = shown('button, select, input').filter((element) => {
    const { width, height } = (element.closest('label') ?? element).getBoundingClientRect();
    return Math.min(width, height) < leastTarget;
  });
  return { outside: outside.map(nameOf), cut: cut.map(nameOf), small: small.map(nameOf) };
}

/** How many pixels of the model lie under a control. */
async function covered(visit: Visit) {
  const { width, data } = await visit.pixels();
  let count = 0;
  for (const control of await visit.page.locator('#heading, #cube, #attitude, #dock .bar:visible').all()) {
    const box = (await control.boundingBox())!;
    for (let y = Math.ceil(box.y); y < box.y + box.height; y++) {
      for (let x = Math.ceil(box.x); x < box.x + box.width; x++) if (data[4 * (y * width + x)] !== data[0]) count++;
    }
  }
  return count;
}

describe.each([
  { colorScheme: 'dark', width: 360, height: 740 },
  { colorScheme: 'light', width: 640, height: 480 },
  { colorScheme: 'light', width: 1280, height: 720 },
] as const)('in $colorScheme at $width by $height', ({ colorScheme, ...viewport }) => {
  test('the model is fitted clear of the controls, which are whole, and axe-core finds no violation', async () => {
    const hasTouch = viewport.width < 500;
    const args = [join(folderWith({ [longName]: blockWithHole() }), longName)];
    const visit = await open({ args, colorScheme, viewport, hasTouch, reducedMotion, pixels: true });
    const { page } = visit;
    expect(await covered(visit), 'at home').toBe(0);
    await page.getByRole('button', { name: 'Top', exact: true }).dispatchEvent('click');
    expect(await covered(visit), 'from the top').toBe(0);

    await page.evaluate(axe.source);
    async function check(state: string) {
      const { violations } = await page.evaluate<axe.AxeResults>('axe.run()');
      const found = violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`);
      const flaws = await page.evaluate(findFlaws, hasTouch ? 44 : 24);
      expect({ found, ...flaws }, state).toEqual({ found: [], outside: [], cut: [], small: [] });
    }
    await visit.press('Section');
    await visit.choose('AnimationPath');
    await visit.pick({ 'notes.txt': 'hello' });
    await check('a path, a section and a message');
    await visit.choose('Walk');
    await check('Walk');
    await visit.choose('KeySwitch');
    await page.keyboard.press('6');
    for (const menu of ['open-menu', 'manipulator-menu', 'more-menu', 'help']) {
      await page.click(`[popovertarget=${menu}]`);
      await check(menu);
      await page.keyboard.press('Escape');
    }
  });
});

test('a change of pixel density alone gives a picture of that density', async () => {
  const visit = await open();
  const session = await visit.page.context().newCDPSession(visit.page);
  const before = await visit.rest();
  const draws = await visit.page.evaluate(() => probe.draws);
  const metrics = { width: 480, height: 360, deviceScaleFactor: 2, mobile: false };
  await session.send('Emulation.setDeviceMetricsOverride', metrics);
  // Under emulation, media queries are looked at again only when some medium changes.
  await visit.page.emulateMedia({ contrast: 'more' });
  await visit.page.waitForFunction(() => document.querySelector('canvas')!.width === 960);
  expect(await visit.page.evaluate(() => probe.draws)).toBeGreaterThan(draws);
  expect(await visit.rest()).toEqual(before);
});

test('on a touch screen Walk has a stick, and a tap finds a way', async () => {
  const visit = await open({ hash: '#manipulator=Walk', hasTouch: true, viewport: { width: 360, height: 640 } });
  const before = await visit.rest();
  const { x, y, width } = (await visit.page.locator('.plumbcam-touch-stick').boundingBox())!;
  const { send } = await fingersOf(visit.page);
  await send('touchStart', [[x + width / 2, y + 10]]);
  await visit.wait(0.5);
  await send('touchEnd', []);
  expect((await visit.rest()).eye[1] - before.eye[1]).toBeGreaterThan(0.5);

  // The hall stands in the straight way to the place behind it.
  await visit.page.waitForFunction('view.cameraManipulator.pathfinder');
  expect(await visit.page.evaluate('view.cameraManipulator.walkTo([0, 30, 0.1])')).toBe(true);
  expect(gap((await visit.rest()).eye, [0, 30, 1.7])).toBeLessThan(0.5);
});
