import { OrbitManipulator, readRecording, replay } from 'plumbcam';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { startBrowser, useBrowser } from '../../support/browser.js';
import { fingersOf } from '../../support/fingers.js';
import { serveSite } from '../../support/site.js';
import { deskTests, drag, eventually, expectOriginAt, heardBy, poseOf, siteRoot } from './desk.js';
import type { Setup } from './site/lab.js';
import { stage } from './site/stage.js';

let site: Awaited<ReturnType<typeof serveSite>>;
let browser: Browser;
const openPage = useBrowser();
const errors: Error[] = [];
const viewport = { width: 1000, height: 700 };

beforeAll(async () => {
  [site, browser] = await Promise.all([serveSite(siteRoot), startBrowser()]);
});
afterAll(() => Promise.all([browser?.close(), site?.close()]));
afterEach(() => expect(errors.splice(0)).toEqual([]));

/** With null, a page that has no View yet. */
async function open(setup: Setup | null = {}, options: BrowserContextOptions = {}) {
  const page = await openPage(site.url, { viewport, ...options });
  if (setup) await page.evaluate((setup) => lab.setUp(setup), setup);
  return page;
}

async function openTouch(setup: Setup = {}) {
  const page = await open(setup, { hasTouch: true });
  return { page, ...(await fingersOf(page)) };
}

const atRest = (page: Page) => page.waitForFunction(() => !lab.view.busy);

// These leave no key or button down, so they can share a tab, which is much quicker.
let desk: Page | undefined;
let visits = 0;
deskTests(async (setup) => {
  desk ??= (await browser.newPage({ viewport })).on('pageerror', (error) => errors.push(error));
  const page = desk;
  await page.goto(`${site.url}?${visits++}`);
  await page.evaluate((setup) => lab.setUp(setup), setup);
  return { page, wheel: (deltaY) => page.mouse.wheel(0, deltaY) };
});

describe('menus', () => {
  test.each([
    [0, false],
    [50, true],
  ])('asked for after the release, as on Windows, and a move of %i px: cancelled is %s', async (move, cancelled) => {
    const page = await open();
    await page.evaluate((move) => {
      lab.fake('pointerdown', { buttons: 2 });
      lab.fake('pointermove', { buttons: 2, clientX: 400 + move });
      lab.fake('pointerup', { buttons: 0, clientX: 400 + move });
      lab.fake('contextmenu');
    }, move);
    expect(await heardBy(page, /contextmenu/)).toEqual(cancelled ? [] : ['contextmenu']);
  });

  test('after a drag, the rest of the page and the menu key still have theirs', async () => {
    const page = await open();
    await drag(page, [400, 300], [500, 300], 'right');
    await page.mouse.click(900, 400, { button: 'right' });
    await drag(page, [400, 300], [500, 300], 'right');
    await page.keyboard.press('ContextMenu');
    await eventually(() => page.evaluate(() => lab.heard.filter((type) => type === 'contextmenu').length)).toBe(2);
  });

  test('an unbound right button opens the real one at once', async () => {
    const page = await open({ preset: 'revitBindings' });
    await page.evaluate(() => addEventListener('contextmenu', (event) => lab.heard.push(`real ${event.isTrusted}`)));
    await page.mouse.click(400, 300, { button: 'right' });
    expect(await heardBy(page, /real/)).toEqual(['real true']);
  });
});

describe('trackpad', () => {
  test('a pinch doubles the scale about the pointer, and the page does not zoom', async () => {
    const page = await open();
    const { session } = await fingersOf(page);
    const [x, y] = await page.evaluate(() => lab.pixelOf([2, 0, 1]));
    const pinch = { x, y, scaleFactor: 2, relativeSpeed: 100, gestureSourceType: 'mouse' } as const;
    await session.send('Input.synthesizePinchGesture', pinch);
    await expectOriginAt(page, [800 - x, 600 - y], 2);
    expect(await page.evaluate(() => visualViewport!.scale)).toBe(1);
  });

  test('twenty small steps with ctrlKey zoom, and each is cancelled', async () => {
    const page = await open();
    await page.evaluate(() => Array.from({ length: 20 }, () => lab.fake('wheel', { deltaY: -2, ctrlKey: true })));
    expect((await poseOf(page)).distance).toBeCloseTo(10 * Math.exp(-0.4), 6);
    expect(await heardBy(page, /wheel/)).toEqual(Array(20).fill('wheel!'));
  });

  test('a scroll is told from a wheel by how it starts', async () => {
    const page = await open();
    const sent = await page.evaluate(() => {
      const scrolls = [
        { timeStamp: 0, deltaY: 2 },
        { timeStamp: 16, deltaY: 120 },
        { timeStamp: 1000, deltaY: 120 },
        { timeStamp: 2000, deltaY: 4.000244140625 },
        { timeStamp: 3000, deltaX: 100, shiftKey: true },
        { timeStamp: 4000, deltaX: 5, shiftKey: true },
        { timeStamp: 5000, deltaX: 60, deltaY: -60 },
      ];
      for (const scroll of scrolls) lab.fake('wheel', scroll);
      return lab.sent('wheel').map(({ device, dx, dy }) => [device, dx, dy]);
    });
    expect(sent).toEqual([
      ['trackpad', 0, 0.02],
      ['trackpad', 0, 1.2],
      ['mouse', 0, 1.2],
      ['mouse', 0, 1],
      ['mouse', 0, 1],
      ['trackpad', 0.05, 0],
      ['trackpad', 0.6, -0.6],
    ]);
  });

  test("Safari's gesture events zoom and twist, and count once beside a wheel", async () => {
    const page = await open({ preset: 'mapBindings' });
    await page.evaluate(() => {
      const timeStamp = performance.now();
      lab.fake('gesturestart', { timeStamp, scale: 1, rotation: 0 });
      lab.fake('gesturechange', { timeStamp, scale: 1.5, rotation: 10 });
      lab.fake('wheel', { timeStamp, deltaY: -10, ctrlKey: true });
      lab.fake('gesturechange', { timeStamp, scale: 2, rotation: 30 });
    });
    const { eye } = await poseOf(page);
    // The scene turns clockwise, so the eye goes round the other way.
    [2.5, -5 * Math.cos(Math.PI / 6), 0].forEach((value, i) => expect(eye[i]).toBeCloseTo(value, 3));
    expect(await heardBy(page, /./)).toEqual(['gesturechange!', 'wheel!', 'gesturechange!']);
  });
});

// prettier-ignore
describe('touch and pen', () => {
  test('two fingers pan and pinch at once, in steps that share a time', async () => {
    const { page, slide } = await openTouch();
    await slide([[350, 300], [450, 300]], [[350, 350], [550, 350]]);
    await expectOriginAt(page, [450, 350]);
    expect((await poseOf(page)).distance).toBeCloseTo(5, 3);
    const times = await page.evaluate(() => lab.sent('pointer').slice(2, -2).map(({ time }) => time));
    expect(new Set(times).size).toBeLessThanOrEqual(times.length / 2);
  });

  test('two fingers twist', async () => {
    const { page, slide } = await openTouch({ manipulator: 'MultiTouchTrackball' });
    await slide([[300, 300], [500, 300]], [[400, 400], [400, 200]]);
    const [x, y] = await page.evaluate(() => lab.pixelOf([1, 0, 0]));
    expect(x).toBeCloseTo(400, 0);
    expect(y).toBeLessThan(250);
  });

  test('nothing jumps when fingers come and go', async () => {
    const { page, send } = await openTouch();
    await send('touchStart', [[300, 300]]);
    await send('touchMove', [[340, 300]]);
    const turned = await poseOf(page);
    expect(turned.eye[0]).toBeLessThan(-1);
    await send('touchStart', [[340, 300], [600, 100]]);
    expect(await poseOf(page)).toEqual(turned);
    await send('touchEnd', [[340, 300]]);
    expect(await poseOf(page)).toEqual(turned);
  });

  test('a new first finger ends those whose release was lost', async () => {
    const page = await open();
    await page.evaluate(() => {
      const finger = { pointerType: 'touch', buttons: 1, isPrimary: true };
      lab.fake('pointerdown', { ...finger, pointerId: 5, clientX: 100 });
      lab.fake('pointerdown', { ...finger, pointerId: 6 });
      lab.fake('pointermove', { ...finger, pointerId: 6, clientX: 550 });
    });
    expect((await poseOf(page)).eye[0]).toBeCloseTo(-10, 3);
  });

  test('a finger whose release was lost does not keep clicks from the page', async () => {
    const page = await open();
    await page.evaluate(() => {
      lab.fake('pointerdown', { pointerType: 'touch', pointerId: 5, buttons: 1 });
      lab.fake('pointermove', { pointerType: 'touch', pointerId: 5, buttons: 1, clientX: 500 });
    });
    await page.click('textarea');
    expect(await heardBy(page, /click/)).toEqual(['click']);
  });

  test('cooperative mode scrolls on a vertical swipe, turns on a sideways one, and pans with two', async () => {
    const { page, slide } = await openTouch({ cooperative: true });
    const start = await poseOf(page);
    await slide([[350, 400], [450, 400]], [[350, 300], [450, 300]]);
    await expectOriginAt(page, [400, 200]);
    await page.evaluate((start) => lab.view.setPose(start, null), start);
    await slide([[400, 300]], [[550, 300]]);
    const turned = await poseOf(page);
    expect(turned.eye[0]).toBeCloseTo(-10, 3);
    expect(await page.evaluate(() => [scrollY, lab.hints])).toEqual([0, []]);

    await slide([[400, 400]], [[405, 200]], 20);
    await eventually(() => page.evaluate(() => scrollY)).toBeGreaterThan(100);
    expect(await poseOf(page)).toEqual(turned);
    expect(await page.evaluate(() => lab.hints)).toEqual(['touch']);
  });

  test('a swipe scrolls the page only while the View is disabled', async () => {
    const { page, slide } = await openTouch();
    await page.evaluate(() => (lab.view.enabled = false));
    const before = await poseOf(page);
    await slide([[400, 400]], [[400, 300]]);
    await eventually(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
    expect(await poseOf(page)).toEqual(before);
    await page.evaluate(() => (lab.view.enabled = true));
    await poseOf(page);
    await slide([[400, 300]], [[400, 250]]);
    expect((await poseOf(page)).eye[2]).toBeCloseTo(-5, 3);
  });

  test('a swipe on an inline element, which has no touch-action, turns the view and not the page', async () => {
    const { page, slide } = await openTouch({ tag: 'model-stage', css: 'display: inline', inside: 'shadow' });
    await slide([[300, 300]], [[300, 250]]);
    expect((await poseOf(page)).eye[2]).toBeCloseTo(-10 * Math.SQRT1_2, 3);
    expect(await page.evaluate(() => scrollY)).toBe(0);
  });

  test('a tap is a click', async () => {
    const { page } = await openTouch();
    await page.touchscreen.tap(400, 300);
    await eventually(() => page.evaluate(() => lab.heard)).toContain('click');
  });

  test('a pen drags', async () => {
    const { page, session } = await openTouch();
    const pen = { pointerType: 'pen', button: 'left', y: 300, force: 0.5 } as const;
    await session.send('Input.dispatchMouseEvent', { ...pen, type: 'mousePressed', x: 400, buttons: 1 });
    await session.send('Input.dispatchMouseEvent', { ...pen, type: 'mouseMoved', x: 550, buttons: 1 });
    await session.send('Input.dispatchMouseEvent', { ...pen, type: 'mouseReleased', x: 550, buttons: 0 });
    expect((await poseOf(page)).eye[0]).toBeCloseTo(-10, 3);
    expect(await page.evaluate(() => lab.sent('pointer').at(-1)!.device)).toBe('pen');
  });
});

describe('hosts', () => {
  test('an element removed in a drag ends it', async () => {
    const page = await open();
    await page.mouse.move(400, 300);
    await page.mouse.down();
    await page.mouse.move(450, 300);
    await page.evaluate(() => lab.element.remove());
    await page.mouse.up();
    await atRest(page);
    expect(await page.evaluate(() => [lab.view.width, lab.view.height])).toEqual([800, 600]);
  });

  test('an element that starts hidden is measured when it shows, and when it is resized', async () => {
    const page = await open({ css: 'display: none; width: 400px; height: 200px' });
    await page.evaluate(() => (lab.element.style.display = 'block'));
    await eventually(() => page.evaluate(() => lab.view.height)).toBe(200);
    await page.evaluate(() => (lab.element.style.height = '400px'));
    await eventually(() => page.evaluate(() => lab.view.height)).toBe(400);
    await drag(page, [200, 200], [250, 250], 'middle');
    await expectOriginAt(page, [250, 250]);
  });

  test('of two views, only the one pressed gets drags and keys', async () => {
    const page = await open({ css: 'width: 400px', parentCss: 'left: 400px' });
    const other = await page.evaluateHandle(() => lab.view);
    const before = await poseOf(page);
    await page.evaluate(() => lab.element.focus());
    await page.evaluate(() => lab.setUp({ css: 'width: 400px' }));
    await drag(page, [200, 300], [600, 300], 'middle');
    await expectOriginAt(page, [600, 300]);
    await page.keyboard.press('Minus');
    expect((await poseOf(page)).distance).toBeGreaterThan(11);
    expect(await other.evaluate(({ pose }) => pose)).toEqual(before);
  });

  test('a button inside the element keeps its click', async () => {
    const page = await open({ tag: 'div' });
    await page.evaluate(() => (lab.element.innerHTML = '<button onclick="lab.heard.push(`pressed`)">Go</button>'));
    await page.click('button');
    expect(await heardBy(page, /pressed/)).toEqual(['pressed']);
  });

  test.each([
    ['iframe', 'own'],
    ['iframe', 'host'],
    ['popup', 'own'],
    ['popup', 'host'],
  ] as const)("stamps from the %s land on the clock of the frames (%s window's)", async (host, frames) => {
    const page = await open(null);
    await page.waitForFunction(() => performance.now() > 2000);
    await page.evaluate((setup) => lab.setUp(setup), { host, frames });
    const target = page.context().pages().at(-1)!;
    const lag = await page.evaluateHandle((frames) => {
      const { performance } = frames === 'own' ? window : lab.element.ownerDocument.defaultView!;
      const lag = { least: Infinity };
      lab.view.on('input', (event, time) => {
        if (event?.type === 'pointer') lag.least = Math.min(lag.least, performance.now() - time);
      });
      return lag;
    }, frames);
    await drag(target, [400, 300], [500, 300], 'middle');
    await expectOriginAt(page, [500, 300]);
    expect(Math.abs((await lag.jsonValue()).least)).toBeLessThan(1000);
  });

  test('reduced motion is followed live, and makes a notch and a glide instant', async () => {
    const page = await open({ inertia: true }, { reducedMotion: 'reduce' });
    const movesOn = () =>
      page.evaluate(() => {
        lab.fake('wheel', { deltaY: -100 });
        const eased = lab.view.busy;
        void lab.view.home(lab.plumbcam.glide());
        return [eased, lab.view.busy];
      });
    expect(await movesOn()).toEqual([false, false]);
    await page.emulateMedia({ reducedMotion: 'no-preference' });
    await page.waitForFunction(() => !lab.view.reducedMotion);
    await page.keyboard.press('Tab');
    await drag(page, [400, 300], [500, 300]);
    expect(await movesOn()).toEqual([true, true]);
  });

  test.each(['dispose', 'detach'])('%s leaves no listener, style or attribute', async (way) => {
    const page = await open(null);
    const { session } = await fingersOf(page);
    async function listeners() {
      const found = [];
      for (const expression of ['lab.element', 'lab.element.getRootNode()', 'document', 'window']) {
        const { result } = await session.send('Runtime.evaluate', { expression });
        const { listeners } = await session.send('DOMDebugger.getEventListeners', { objectId: result.objectId! });
        found.push(listeners.map(({ type }) => type).sort());
      }
      return found;
    }
    await page.evaluate(() => {
      lab.view = new lab.plumbcam.View();
      lab.element = document.body.appendChild(document.createElement('canvas'));
    });
    const before = await listeners();
    await page.evaluate(() => {
      const detachers = [lab.dom.attachInput(lab.view, lab.element), lab.dom.attachGamepad(lab.view, lab.element)];
      lab.detach = () => detachers.forEach((detach) => detach());
      lab.view.on('input', (event) => event && lab.events.push(event as never));
    });
    expect(await listeners()).not.toEqual(before);
    await page.mouse.click(100, 100);
    await page.keyboard.down('Control');
    await page.evaluate((way) => {
      lab.element.remove();
      if (way === 'dispose') lab.view.dispose();
      else lab.detach();
      document.body.append(lab.element);
      lab.events = [];
    }, way);
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await poseOf(page);
    expect(await listeners()).toEqual(before);
    expect(await page.evaluate(() => [lab.element.outerHTML, lab.events])).toEqual(['<canvas></canvas>', []]);
  });

  test("the app's own tabindex and touch-action come back", async () => {
    const page = await open(null);
    const html = '<canvas tabindex="-1" style="touch-action: pan-x;"></canvas>';
    const after = await page.evaluate((html) => {
      document.body.innerHTML = html;
      lab.dom.attachInput(new lab.plumbcam.View(), document.querySelector('canvas')!)();
      return document.body.innerHTML;
    }, html);
    expect(after).toBe(html);
  });

  test.each(['pointermove', 'wheel'])('a stream of events reads no layout: %s', async (type) => {
    const page = await open();
    const { session } = await fingersOf(page);
    await session.send('Performance.enable');
    const layouts = async () =>
      (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'LayoutCount')!.value;
    await page.evaluate(() => lab.fake('pointerdown', { buttons: 1 }));
    const before = await layouts();
    await page.evaluate((type) => {
      const timeStamp = performance.now();
      for (let i = 0; i < 100; i++) {
        document.body.style.paddingTop = `${i}px`;
        lab.fake(type, { buttons: 1, clientX: 400 + i, deltaY: -5, timeStamp: timeStamp + 2 * i });
      }
    }, type);
    expect((await layouts()) - before).toBeLessThan(5);
    expect((await poseOf(page)).eye[1]).toBeGreaterThan(-6);
  });
});

describe('pointer lock', () => {
  const openInWholeBrowser = useBrowser({ whole: true });
  async function openLocked(setup: Setup = {}) {
    const page = await openInWholeBrowser(site.url, { viewport });
    await page.evaluate((setup) => lab.setUp({ manipulator: 'FirstPerson', ...setup }), setup);
    await page.mouse.move(400, 300);
    expect(await page.evaluate(() => lab.dom.lockPointer(lab.view, lab.element))).toBe(true);
    return page;
  }
  const locked = (page: Page) => page.evaluate(() => lab.events.filter(({ device }) => device === 'lock'));

  test.each(['page', 'closed'] as const)('movement turns the view, until the lock ends: %s', async (host) => {
    const page = await openLocked({ host });
    const before = await poseOf(page);
    await page.mouse.move(440, 300, { steps: 4 });
    expect((await poseOf(page)).rotation).not.toEqual(before.rotation);
    await page.evaluate(() => document.exitPointerLock());
    await page.waitForFunction(() => !document.pointerLockElement);
    const released = await poseOf(page);
    await page.mouse.move(500, 300);
    expect(await poseOf(page)).toEqual(released);
  });

  test.each([
    ['a lone spike is dropped', [3, 2, 4, -400, 3], 12],
    ['so are two in a row, out and back', [3, 400, -400, 3], 6],
    ['a ramp is kept', [3, 10, 30, 70, 110, 150], 373],
    ['a sudden flick is kept', [2, 150, 140, 60], 352],
  ])('%s', async (_, moves, total) => {
    const page = await openLocked();
    await page.evaluate((moves) => {
      lab.events = [];
      for (const movementX of moves) lab.fake('pointermove', { movementX });
    }, moves);
    expect((await locked(page)).reduce((sum, { dx }) => sum + dx * 400, 0)).toBeCloseTo(total, 9);
  });

  test('a finger gets no lock and ends any, so that taps go on working', async () => {
    const page = await openInWholeBrowser(site.url, { viewport, hasTouch: true });
    await page.evaluate(async () => {
      await lab.setUp();
      const button = document.querySelector('textarea')!;
      button.onclick = async () => lab.hints.push(`${await lab.dom.lockPointer(lab.view, lab.element)}`);
    });
    async function expectTapToArrive() {
      await page.evaluate(() => (lab.events = []));
      await page.touchscreen.tap(600, 150);
      const tap = { device: 'touch', x: expect.closeTo(0.5), y: expect.closeTo(0.5) };
      await eventually(() => page.evaluate(() => lab.sent('pointer'))).toMatchObject([tap, tap]);
    }
    await page.tap('textarea');
    await eventually(() => page.evaluate(() => lab.hints)).toEqual(['false']);
    await expectTapToArrive();

    await page.click('textarea');
    await eventually(() => page.evaluate(() => lab.hints)).toEqual(['false', 'true']);
    await page.touchscreen.tap(100, 500);
    await page.waitForFunction(() => !document.pointerLockElement);
    await expectTapToArrive();
  });

  test('dispose lets the pointer go, and a refusal is false', async () => {
    const page = await openLocked();
    await page.evaluate(() => lab.view.dispose());
    await page.waitForFunction(() => !document.pointerLockElement);
    const loose = () => lab.dom.lockPointer(new lab.plumbcam.View(), document.createElement('canvas'));
    expect(await page.evaluate(loose)).toBe(false);
  });
});

describe('gamepad', () => {
  async function openPad() {
    const page = await open();
    const pad = await page.evaluateHandle(() => {
      const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
      const pad = { mapping: 'standard', axes: [0, 0, 0, 0], buttons, connected: false };
      navigator.getGamepads = () => [null, pad.connected ? pad : null] as never;
      lab.dom.attachGamepad(lab.view, lab.element, { deadZone: 0.2 });
      return pad;
    });
    await poseOf(page);
    await pad.evaluate((pad) => {
      pad.connected = true;
      dispatchEvent(new Event('gamepadconnected'));
    });
    return { page, pad };
  }

  test('sticks have a round dead zone, with up positive, and stop when it is unplugged', async () => {
    const { page, pad } = await openPad();
    const before = await poseOf(page);
    await pad.evaluate((pad) => (pad.axes = [0.1, -0.1, NaN, 0.19]));
    expect(await poseOf(page)).toEqual(before);
    await pad.evaluate((pad) => (pad.axes = [0, 0, 0.36, -0.48]));
    await eventually(async () => (await poseOf(page)).eye[0]).toBeLessThan(-0.1);
    expect(await page.evaluate(() => lab.sent('axis').slice(0, 2))).toMatchObject([
      { code: 'RightStickX', value: expect.closeTo(0.3) },
      { code: 'RightStickY', value: expect.closeTo(0.4) },
    ]);
    await pad.evaluate((pad) => (pad.connected = false));
    await atRest(page);
  });

  test('a trigger zooms, and a button is one key press', async () => {
    const { page, pad } = await openPad();
    await pad.evaluate(({ buttons }) => (buttons[7] = buttons[14] = { pressed: true, value: 1 }));
    await eventually(async () => (await poseOf(page)).distance).toBeLessThan(9);
    expect(await page.evaluate(() => lab.sent('key'))).toMatchObject([{ code: 'ArrowLeft', down: true }]);
  });
});

describe('a View in a worker', () => {
  async function openWorker() {
    const page = await open(null);
    await page.waitForFunction(() => performance.now() > 2000);
    await page.evaluate(() => lab.setUpWorker());
    await page.waitForFunction(() => lab.report);
    return page;
  }

  test('it gets the size, drags, the wheel and keys, on its own clock', async () => {
    const page = await openWorker();
    const report = () => page.evaluate(() => lab.report);
    await page.evaluate(() => (lab.element.style.width = '700px'));
    await eventually(async () => (await report()).width).toBe(700);
    await page.mouse.move(350, 300);
    await page.mouse.wheel(0, -100);
    await eventually(async () => (await report()).pose.distance).toBeCloseTo(10 * Math.exp(-0.16), 6);
    await page.mouse.down();
    await page.mouse.move(500, 300);
    await eventually(async () => (await report()).pose.eye[0]).toBeCloseTo(-10 * Math.exp(-0.16), 3);
    await page.mouse.up();
    await page.keyboard.press('Minus');
    await page.keyboard.press('KeyJ');
    await eventually(async () => (await report()).pose.distance).toBeGreaterThan(9.9);
    expect(await heardBy(page, /./)).toEqual(['wheel!', 'mousedown!', 'keydown!', 'keydown']);
    expect(Math.abs(Math.min(...(await report()).lags))).toBeLessThan(1000);
  });

  test("the page follows the worker's bindings, its switch and its end", async () => {
    const page = await openWorker();
    await page.evaluate(() => lab.worker.postMessage({ preset: 'revitBindings', enabled: false }));
    await page.waitForFunction(() => !lab.element.style.touchAction);
    await page.evaluate(() => lab.worker.postMessage({ enabled: true }));
    await page.waitForFunction(() => lab.element.style.touchAction === 'none');
    await drag(page, [400, 300], [500, 300]);
    await drag(page, [400, 300], [500, 300], 'middle');
    expect(await heardBy(page, /./)).toEqual(['mousedown', 'click', 'mousedown!']);
    await page.evaluate(() => lab.worker.postMessage({ dispose: true }));
    await page.waitForFunction(() => !lab.element.hasAttribute('tabindex'));
  });
});

test('a session replays to the same poses: bit for bit in the browser, and to rounding in Node', async () => {
  const { page, slide } = await openTouch({ inertia: true });
  const recorder = await page.evaluateHandle(() => lab.plumbcam.recordInput(lab.view));
  await drag(page, [400, 300], [440, 320]);
  await page.mouse.wheel(0, -100);
  await page.evaluate(() => (lab.element.style.width = '700px'));
  await drag(page, [400, 300], [380, 290], 'right');
  await page.keyboard.press('ArrowUp');
  // prettier-ignore
  await slide([[350, 300], [450, 300]], [[330, 320], [480, 330]], 3);
  await atRest(page);
  const final = await poseOf(page);
  const text = await recorder.evaluate((recorder) => JSON.stringify(recorder.stop()));

  const view = stage(new OrbitManipulator());
  const { deviation, divergedAt } = replay(readRecording(text), view);
  expect(divergedAt).toBe(null);
  expect(deviation).toBeLessThan(1e-12);
  expect(view.pose.eye).toEqual(final.eye.map((value) => expect.closeTo(value, 11)));
  expect(final.distance).toBeLessThan(8);

  const again = await page.evaluate((text) => {
    const { View, OrbitManipulator, readRecording, replay } = lab.plumbcam;
    const view = new View({ scene: lab.view.sceneData });
    view.setCameraManipulator(new OrbitManipulator());
    return [replay(readRecording(text), view).deviation, view.pose];
  }, text);
  expect(again).toEqual([0, final]);
});
