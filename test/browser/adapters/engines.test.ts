import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { useSite } from '../../support/site.js';

const openPage = useSite(join(import.meta.dirname, 'site'));
const open = (name) => openPage(`${name}.html`, { viewport: { width: 400, height: 300 } });

async function drag(page, from, to, button = 'left') {
  await page.mouse.move(...from);
  await page.mouse.down({ button });
  await page.mouse.move(...to, { steps: 5 });
  await page.mouse.up({ button });
}

const frames = (page, count) =>
  page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);

test('one recording puts a point at the same pixel on every engine, on every frame', async ({ annotate }) => {
  const live = await open('engines');
  await live.evaluate('startRecording()');
  await drag(live, [200, 150], [250, 175]);
  await drag(live, [210, 160], [150, 120], 'right');
  await live.mouse.wheel(0, -200);
  await live.waitForFunction('!view.busy');
  await live.mouse.dblclick(150, 120);
  await frames(live, 3);
  await live.waitForFunction('!view.busy');
  const { recording, track } = await live.evaluate('stopRecording()');
  const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  expect(Math.max(...track.map((pixel) => gap(pixel, track[0])))).toBeGreaterThan(30);

  for (const engine of ['three', 'fiber', 'babylonLeft', 'babylonRight', 'webgl']) {
    const page = await open('engines');
    const played = await page.evaluate(([name, steps]) => play(name, steps), [engine, recording]);
    expect(played).toHaveLength(track.length);
    const worst = Math.max(...played.map((pixel, frame) => gap(pixel, track[frame])));
    await annotate(`${engine}: ${worst.toExponential(1)} px over ${track.length} frames`);
    expect(worst, engine).toBeLessThan(0.01);
  }
});

test('on Babylon.js, which takes the focus itself, a drag shows no focus ring and Tab does', async () => {
  const page = await open('engines');
  await page.evaluate('startBabylon()');
  const focus = () =>
    page.evaluate("[':focus', ':focus-visible'].map((state) => !!document.querySelector(`canvas${state}`))");
  await drag(page, [200, 150], [250, 175]);
  expect(await focus()).toEqual([true, false]);
  await page.evaluate("document.body.appendChild(document.createElement('button')).focus()");
  await page.keyboard.press('Shift+Tab');
  expect(await focus()).toEqual([true, true]);
});

describe('ViewControls, in strict mode and on demand', () => {
  async function openApp() {
    const page = await open('react');
    await page.waitForFunction('window.show && window.drawn');
    return page;
  }
  async function rest(page) {
    await frames(page, 4);
    await page.waitForFunction('!view.current?.busy');
    await frames(page, 4);
  }
  async function show(page, state) {
    await page.evaluate(`{ const state = ${state}; show(state); window.shown = state; }`);
    await page.waitForFunction('window.committed === shown');
    await rest(page);
  }
  async function countListeners(page) {
    const session = await page.context().newCDPSession(page);
    let count = 0;
    for (const expression of ['window', 'document', 'get().gl.domElement']) {
      const { objectId } = (await session.send('Runtime.evaluate', { expression })).result;
      count += (await session.send('DOMDebugger.getEventListeners', { objectId })).listeners.length;
    }
    return count;
  }
  const distance = (page) => page.evaluate('view.current.pose.distance');

  test('after a remount, a notch counts once, the limit holds, and no listener remains', async () => {
    const page = await openApp();
    const listeners = await countListeners(page);
    const mounted = '{ controls: { makeDefault: true, constraints: [limits({ maxDistance: 12 })] } }';
    for (const state of [mounted, '{}', mounted]) await show(page, state);
    expect(await page.evaluate('effectRuns')).toBe(2);
    expect(await page.evaluate('get().controls === view.current')).toBe(true);
    expect(await countListeners(page)).toBeGreaterThan(listeners);
    expect(await distance(page)).toBeCloseTo(9, 9);

    await page.mouse.move(200, 150);
    await page.mouse.wheel(0, -100);
    await rest(page);
    const oneNotch = await page.evaluate(`new OrbitManipulator().bindings.find(({ on }) => on === 'wheel').gain[1]`);
    expect(await distance(page)).toBeCloseTo(9 * Math.exp(-oneNotch), 9);
    for (let i = 0; i < 20; i++) await page.mouse.wheel(0, 100);
    await rest(page);
    expect(await page.evaluate('get().camera.position.z')).toBeCloseTo(13, 9);

    const drawn = await page.evaluate('drawn');
    await frames(page, 10);
    expect(await page.evaluate('drawn')).toBe(drawn);
    await show(page, '{}');
    expect(await countListeners(page)).toBe(listeners);
    expect(await page.evaluate('[get().controls, view.current]')).toEqual([null, null]);
  });

  test('props and the camera change with no remount', async () => {
    const page = await openApp();
    await show(page, '{ controls: { enabled: false } }');
    await page.evaluate('window.first = view.current; window.signals = []');
    await drag(page, [200, 150], [260, 150]);
    expect(await page.evaluate('get().camera.position.x')).toBeCloseTo(0, 9);

    const listening = `onStart: () => signals.push('start'), onRest: () => signals.push('rest')`;
    await show(page, `{ controls: { manipulator: new TrackballManipulator(), ${listening} } }`);
    await drag(page, [200, 150], [220, 150]);
    await rest(page);
    expect(await page.evaluate('signals')).toEqual(['start', 'rest']);
    expect(await page.evaluate('get().camera.position.x')).not.toBeCloseTo(0, 2);

    await show(
      page,
      '{ controls: { constraints: [limits({ maxDistance: 5 })] }, camera: new THREE.OrthographicCamera() }',
    );
    expect(await distance(page)).toBeCloseTo(5, 9);
    expect(await page.evaluate('get().camera.top / get().camera.zoom')).toBeCloseTo(
      5 * Math.tan((25 * Math.PI) / 180),
      9,
    );
    expect(await page.evaluate('view.current === first')).toBe(true);
  });

  test('a camera that becomes the default at mounting is where the picture starts', async () => {
    const page = await openApp();
    await show(page, '{ controls: {}, camera: new THREE.PerspectiveCamera().translateZ(4) }');
    expect(await page.evaluate('view.current.pose.eye[2]')).toBeCloseTo(4, 9);
  });

  test('a model is framed when it comes out of Suspense', async () => {
    const page = await openApp();
    await show(page, '{ controls: { scene: model }, loading: new Promise((done) => (window.load = done)) }');
    await page.evaluate('cube.position.x = 50; load()');
    await page.waitForFunction('Math.abs(get().camera.position.x - 50) < 1e-9');
  });

  test("an object that the app's useFrame moves is followed with no lag, by a camera that is its child", async () => {
    const page = await openApp();
    await show(
      page,
      '{ controls: { manipulator: new NodeTrackerManipulator({ trackNode: nodeOf(cube), positionTime: 0, heightTime: 0, headingTime: 0 }) } }',
    );
    await page.evaluate(() => {
      const { camera, scene, invalidate } = get();
      cube.add(camera);
      window.offsets = [];
      window.onFrame = () => (cube.translateX(0.5).rotateY(0.1), invalidate());
      scene.onAfterRender = () => offsets.push(cube.position.clone().applyMatrix4(camera.matrixWorldInverse).toArray());
      invalidate();
    });
    await page.waitForFunction('offsets.length > 10');
    for (const offset of await page.evaluate('offsets'))
      expect(offset).toEqual([0, 0, -10].map((v) => expect.closeTo(v, 9)));
  });
});
