import { fileURLToPath } from 'node:url';
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import type { Lab, Setup } from './site/lab.js';

declare global {
  const lab: Lab;
}

type Point = [x: number, y: number];
type Button = 'left' | 'right' | 'middle';

export const siteRoot = fileURLToPath(new URL('site', import.meta.url));

/** What Playwright's and Puppeteer's pages have in common, and the wheel, where they differ. */
export interface Desk {
  page: Pick<Page, 'evaluate' | 'mouse' | 'keyboard' | 'click'>;
  wheel(deltaY: number): Promise<void>;
}

export const poseOf = (page: Desk['page']) => page.evaluate(() => lab.pose());
export const heardBy = (page: Desk['page'], pattern: RegExp) =>
  page.evaluate(() => lab.heard.splice(0)).then((heard) => heard.filter((type) => pattern.test(type)));

export async function drag({ mouse }: Desk['page'], from: Point, to: Point, button: Button = 'left') {
  await mouse.move(...from);
  await mouse.down({ button });
  await mouse.move(...to, { steps: 4 });
  await mouse.up({ button });
}

export async function expectOriginAt(page: Desk['page'], [x, y]: Point, tolerance = 0.5) {
  const [across, down] = await page.evaluate(() => lab.pixelOf([0, 0, 0]));
  expect(Math.hypot(across - x, down - y), `the origin is at ${across}, ${down}`).toBeLessThan(tolerance);
}

export const eventually = <T>(read: () => Promise<T>) => expect.poll(read, { timeout: 60_000 });

/** The mouse, wheel and key tests that every browser must pass. `open` gives a fresh page. */
export function deskTests(open: (setup?: Setup) => Promise<Desk>) {
  describe('mouse', () => {
    test('a left drag turns by half a turn for half the height', async () => {
      const { page } = await open();
      await drag(page, [400, 300], [550, 300]);
      const { eye } = await poseOf(page);
      [-10, 0, 0].forEach((value, i) => expect(eye[i]).toBeCloseTo(value, 3));
    });

    test.each(['page', 'open', 'closed', 'iframe'] as const)('a pan and a key work in: %s', async (host) => {
      const { page } = await open({ host });
      await drag(page, [400, 300], [500, 350], 'middle');
      await expectOriginAt(page, [500, 350]);
      const before = await poseOf(page);
      await page.keyboard.press('ArrowLeft');
      expect((await poseOf(page)).eye[0]).toBeGreaterThan(before.eye[0] + 1);
    });

    test.each([
      ['scaled', { css: 'transform: scale(0.5)' }, [400, 300], [450, 300], [500, 300]],
      ['turned by its parent', { parentCss: 'rotate: 90deg; scale: 0.5' }, [400, 300], [400, 350], [500, 300]],
      ['mirrored', { css: 'transform: scaleX(-1)' }, [400, 300], [450, 320], [350, 320]],
      ['zoomed', { parentCss: 'zoom: 0.5' }, [200, 150], [250, 150], [500, 300]],
      ['framed', { css: 'padding: 10px 0 0 30px; border: 5px solid' }, [435, 315], [485, 315], [450, 300]],
    ])('an element that is %s follows the pointer', async (_, setup, from, to, expected) => {
      const { page } = await open(setup);
      await drag(page, from as Point, to as Point, 'middle');
      await expectOriginAt(page, expected as Point);
      const press = await page.evaluate(() => lab.sent('pointer').find(({ buttons }) => buttons)!);
      expect(Math.hypot(press.x, press.y)).toBeLessThan(0.004);
    });

    test.each([
      { css: 'transform: perspective(1000px) rotateY(15deg)' },
      { css: 'transform: rotateY(50deg) rotateX(20deg) rotate(10deg)', parentCss: 'perspective: 700px' },
    ])('nothing slips under CSS perspective: $css', async (setup) => {
      const { page, wheel } = await open(setup);
      const offsets = () => page.evaluate(() => lab.offsets) as Promise<Point>;
      await page.mouse.move(300, 250);
      const from = await offsets();
      await drag(page, [300, 250], [480, 330], 'middle');
      const to = await offsets();
      expect(Math.abs(to[0] - from[0] - 180)).toBeGreaterThan(3);
      const origin: Point = [400 + to[0] - from[0], 300 + to[1] - from[1]];
      await expectOriginAt(page, origin, 0.1);
      await wheel(-100);
      await eventually(async () => (await poseOf(page)).distance).toBeLessThan(9);
      const zoomed = (axis: number) => to[axis] + (origin[axis] - to[axis]) * Math.exp(0.16);
      await expectOriginAt(page, [zoomed(0), zoomed(1)], 0.1);
    });

    test.each([
      ['a canvas in its shadow root', { inside: 'shadow' }],
      ['a block canvas', { inside: 'child', innerCss: 'display: block' }],
      ['a canvas that comes later', { inside: 'late' }],
      ['no box at all', { inside: 'child', css: 'display: contents' }],
      ['no canvas', { inside: 'child', innerTag: 'div' }],
    ] as const)('an inline element takes input, with %s', async (_, setup) => {
      const { page } = await open({ tag: 'model-stage', css: 'display: inline', ...setup });
      await drag(page, [400, 300], [500, 350], 'middle');
      expect(await page.evaluate(() => [lab.view.width, lab.view.height])).toEqual([600, 400]);
      await expectOriginAt(page, [400, 250]);
      const press = await page.evaluate(() => lab.sent('pointer').find(({ buttons }) => buttons)!);
      expect([press.x, press.y]).toEqual([expect.closeTo(1 / 3, 3), expect.closeTo(-0.5, 3)]);
      await page.evaluate(() => (lab.inner.style.height = '500px'));
      await drag(page, [400, 300], [400, 300], 'middle');
      expect(await page.evaluate(() => lab.view.height)).toBe(500);
    });

    test('a scrolled page does not shift the pointer', async () => {
      const { page } = await open();
      await page.evaluate(() => scrollTo(0, 100));
      await drag(page, [400, 200], [450, 200], 'middle');
      const last = await page.evaluate(() => lab.sent('pointer').at(-1)!);
      expect([last.x, last.y]).toEqual([expect.closeTo(0.125, 3), expect.closeTo(0, 3)]);
    });

    test('a chord arrives as the buttons that are down, with its modifiers', async () => {
      const { page } = await open();
      await page.mouse.move(400, 300);
      await page.keyboard.down('Shift');
      await page.mouse.down();
      await page.mouse.down({ button: 'middle' });
      await page.mouse.up();
      await page.mouse.up({ button: 'middle' });
      await page.keyboard.up('Shift');
      const shifted = await page.evaluate(() => lab.sent('pointer').filter(({ shiftKey }) => shiftKey));
      const chords = shifted.map(({ buttons }) => buttons).filter((buttons, i, all) => buttons !== (all[i - 1] ?? 0));
      expect(chords).toEqual([1, 5, 4, 0]);
    });

    test.each(['page', 'iframe'] as const)('a drag goes on outside the element, and ends there: %s', async (host) => {
      const { page } = await open({ host });
      await drag(page, [400, 300], [900, 300], 'middle');
      await page.mouse.move(500, 300);
      await expectOriginAt(page, [900, 300]);
    });

    test.each(['page', 'iframe'] as const)('a lost release ends the drag once: %s', async (host) => {
      const { page } = await open({ host });
      await page.evaluate(() => {
        lab.fake('pointerdown', { pointerId: 7, buttons: 4 });
        lab.fake('pointermove', { pointerId: 7, buttons: 4, clientX: 900 });
        lab.fake('pointermove', { pointerId: 7, buttons: 0, clientX: 500 });
        lab.fake('pointermove', { pointerId: 7, buttons: 0, clientX: 450 });
      });
      await expectOriginAt(page, [900, 300]);
      expect(await page.evaluate(() => lab.sent('cancel').filter(({ id }) => id === 7).length)).toBe(1);
      await drag(page, [500, 300], [400, 300], 'middle');
      await expectOriginAt(page, [800, 300]);
    });

    test('a drag that began elsewhere does nothing', async () => {
      const { page } = await open();
      const before = await poseOf(page);
      await drag(page, [900, 400], [400, 300]);
      expect(await poseOf(page)).toEqual(before);
    });

    test('the page hears a click, but not the one that ends a drag', async () => {
      const { page } = await open();
      await drag(page, [400, 300], [500, 300]);
      expect(await heardBy(page, /click/)).toEqual([]);
      await page.evaluate(() => document.body.click());
      await drag(page, [200, 300], [202, 300]);
      expect(await heardBy(page, /click/)).toEqual(['click', 'click']);
    });

    test("a right click reaches the app's menu, and a right drag does not", async () => {
      const { page } = await open();
      await drag(page, [400, 300], [500, 300], 'right');
      expect(await heardBy(page, /contextmenu/)).toEqual([]);
      await expectOriginAt(page, [500, 300]);
      await drag(page, [200, 300], [201, 300], 'right');
      expect(await heardBy(page, /contextmenu/)).toEqual(['contextmenu']);
    });

    test('a button that is not bound is left to the app', async () => {
      const { page } = await open({ preset: 'revitBindings' });
      const before = await poseOf(page);
      await drag(page, [400, 300], [500, 300]);
      expect(await poseOf(page)).toEqual(before);
      expect(await heardBy(page, /mousedown|click/)).toEqual(['mousedown', 'click']);
      await drag(page, [400, 300], [500, 300], 'middle');
      expect(await heardBy(page, /mousedown|click/)).toEqual(['mousedown!']);
    });
  });

  describe('wheel', () => {
    test('a notch zooms to the pointer, and the page stays put', async () => {
      const { page, wheel } = await open();
      const [x, y] = await page.evaluate(() => lab.pixelOf([2, 0, 1]));
      await page.mouse.move(Math.round(x), Math.round(y));
      await wheel(-100);
      await eventually(async () => (await poseOf(page)).distance).toBeCloseTo(10 * Math.exp(-0.16), 6);
      const [across, down] = await page.evaluate(() => lab.pixelOf([2, 0, 1]));
      expect(Math.hypot(across - x, down - y)).toBeLessThan(0.5);
      expect(await heardBy(page, /wheel/)).toEqual(['wheel!']);
    });

    test('lines count as pixels do, fractions count, and pages are bounded', async () => {
      const { page } = await open();
      const zoomOf = (deltaY: number, deltaMode: number) =>
        page.evaluate(
          async (init) => {
            const before = await lab.pose();
            lab.fake('wheel', init);
            return Math.log((await lab.pose()).distance / before.distance);
          },
          { deltaY, deltaMode },
        );
      expect(await zoomOf(-100, 0)).toBeCloseTo(-0.16, 9);
      expect(await zoomOf(-3, 1)).toBeCloseTo(-0.16, 9);
      expect(await zoomOf(0.5, 0)).toBeCloseTo(0.0008, 9);
      expect(await zoomOf(1, 2)).toBeCloseTo(0.16, 9);
      expect(await zoomOf(5000, 2)).toBeCloseTo(0.8, 9);
    });

    test('cooperative mode scrolls the page with a hint, and zooms with Control', async () => {
      const { page, wheel } = await open({ cooperative: true });
      await page.mouse.move(400, 300);
      await page.keyboard.down('Control');
      await wheel(-100);
      await page.keyboard.up('Control');
      await eventually(async () => (await poseOf(page)).distance).toBeCloseTo(10 * Math.exp(-0.16), 6);
      expect(await page.evaluate(() => lab.hints)).toEqual([]);
      const zoomed = await poseOf(page);
      await wheel(100);
      await eventually(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
      expect(await page.evaluate(() => lab.hints)).toEqual(['wheel']);
      expect(await poseOf(page)).toEqual(zoomed);
    });

    test('a disabled View leaves everything to the page', async () => {
      const { page, wheel } = await open();
      const before = await poseOf(page);
      await page.evaluate(() => (lab.view.enabled = false));
      await drag(page, [400, 300], [500, 300]);
      await wheel(100);
      await eventually(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
      expect(await heardBy(page, /./)).toEqual(['mousedown', 'click', 'wheel']);
      expect(await poseOf(page)).toEqual(before);
    });
  });

  describe('keys', () => {
    test('Tab reaches the view, whose keys turn, pan, zoom and go home', async () => {
      const { page } = await open();
      await page.click('textarea');
      await page.keyboard.press('Tab');
      await page.keyboard.press('ArrowDown');
      const turned = await poseOf(page);
      expect(turned.eye[2]).toBeGreaterThan(1);
      await page.keyboard.down('Shift');
      await page.keyboard.press('ArrowRight');
      await page.keyboard.up('Shift');
      expect((await poseOf(page)).eye[0]).toBeGreaterThan(0.3);
      await page.keyboard.press('Equal');
      expect((await poseOf(page)).distance).toBeLessThan(9);
      await page.keyboard.press('Home');
      expect((await poseOf(page)).eye[2]).toBeCloseTo(0, 9);
      await page.keyboard.press('KeyJ');
      const [used, left] = ['keydown!', 'keydown'];
      expect(await heardBy(page, /key/)).toEqual([left, used, left, used, used, used, left]);
    });

    test.each(['beside', 'inside'])('a text field %s the element keeps its keys', async (place) => {
      const { page } = await open({ manipulator: 'FirstPerson', tag: 'div' });
      if (place === 'inside') await page.evaluate(() => lab.element.append(document.querySelector('textarea')!));
      const before = await poseOf(page);
      await page.click('textarea');
      for (const code of ['KeyW', 'KeyA', 'KeyS', 'KeyD', 'ArrowLeft', 'ArrowUp']) await page.keyboard.press(code);
      expect(await page.evaluate(() => document.querySelector('textarea')!.value)).toBe('wasd');
      expect(await heardBy(page, /!/)).toEqual([]);
      expect(await poseOf(page)).toEqual(before);
    });

    test.each(['focus moves', 'the window blurs', 'it is hidden', 'it is removed'])(
      'a held key stops when %s',
      async (cause) => {
        const { page } = await open({ manipulator: 'FirstPerson', inertia: true });
        await page.evaluate(() => lab.element.focus());
        await page.keyboard.down('KeyS');
        await eventually(async () => (await poseOf(page)).eye[1]).toBeLessThan(-10.01);
        await page.evaluate((cause) => {
          if (cause === 'focus moves') document.querySelector('textarea')!.focus();
          if (cause === 'the window blurs') dispatchEvent(new Event('blur'));
          if (cause === 'it is hidden') lab.element.style.display = 'none';
          if (cause === 'it is removed') lab.element.remove();
        }, cause);
        await poseOf(page);
        expect(await poseOf(page)).toEqual(await poseOf(page));
        expect(await page.evaluate(() => lab.view.busy)).toBe(false);
        await page.keyboard.up('KeyS');
      },
    );

    test.each([
      ['Meta', 'KeyS'],
      ['KeyS', 'Meta'],
    ])('%s then %s does not stick when only Meta comes up', async (first, second) => {
      const { page } = await open({ manipulator: 'FirstPerson' });
      await page.evaluate(() => lab.element.focus());
      await page.keyboard.down(first);
      await page.keyboard.down(second);
      await page.keyboard.up('Meta');
      expect(await poseOf(page)).toEqual(await poseOf(page));
      expect(await heardBy(page, /key/)).toEqual([first === 'Meta' ? 'keydown' : 'keydown!', 'keydown']);
      await page.keyboard.up('KeyS');
    });

    test('a key counts by its place, and its repeats are cancelled but not sent', async () => {
      const { page } = await open({ manipulator: 'FirstPerson' });
      const cancelled = await page.evaluate(() => [
        lab.fake('keydown', { code: 'KeyW', key: 'z' }),
        lab.fake('keydown', { code: 'KeyW', key: 'z', repeat: true }),
        lab.fake('keyup', { code: 'KeyW', key: 'z' }),
      ]);
      expect(cancelled).toEqual([true, true, true]);
      expect(await page.evaluate(() => lab.sent('key').length)).toBe(2);
      expect((await poseOf(page)).eye[1]).toBeGreaterThan(-9.99);
    });
  });
}
