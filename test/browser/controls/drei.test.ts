// plumbcam/react beside the real drei, in strict mode, with real input.
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { useSite } from '../../support/site.js';
import { drag, frames, gapBetween } from './hands.js';

// Strict mode runs effects twice only in React's development build.
beforeAll(() => void vi.stubEnv('NODE_ENV', 'development'));
afterAll(() => void vi.unstubAllEnvs());
const open = useSite(join(import.meta.dirname, 'site'));

const mount = (page, ...args) => page.evaluate((args) => mount(...args), args);
const step = (page, count) => page.evaluate(`step(${count})`);
const outcome = (page) => page.evaluate('outcome()');
const stepping = (page) => ({ between: () => step(page, 1) });

async function clickHead(page, axis) {
  await page.mouse.click(...(await page.evaluate(`headOf(${axis})`)));
  await step(page, 60);
}

/** Drags what shows at a point. Its helper hears of the pointer by a hover, and may need a render to act on it. */
async function dragHandle(page, point) {
  const pixel = await page.evaluate(`pixelOf(${point})`);
  await page.mouse.move(...pixel);
  await step(page, 1);
  await drag(page, pixel, [60, 8], stepping(page));
}

test("each helper ends where it does with drei's own controls", async ({ annotate }) => {
  const page = await open('drei.html');
  const cases = [
    ['stage', 'position'],
    ['bounds', 'position'],
    ['bounds', 'zoom', undefined, { orthographic: true }],
    ['clip', 'position'],
    ['camera', 'position'],
    ['gizmo', 'position', () => clickHead(page, [1, 0, 0])],
    ['gizmo', 'position', () => clickHead(page, [0, 1, 0]).then(() => clickHead(page, [0, 0, 1]))],
    ['gizmo', 'position', () => clickHead(page, [0, 1, 0]), { orthographic: true }],
    ['transform', 'model', () => dragHandle(page, [1, 0, 0])],
    ['pivot', 'model', () => dragHandle(page, [2.5, 0, 0])],
    ['drag', 'model', () => dragHandle(page, [0, 0, 0])],
    ['shake', 'axes'],
    ['shakenBounds', 'position'],
  ];
  const gaps = {};
  for (const [helper, moved, act, options] of cases) {
    await mount(page, 'drei', 'none', options);
    const untouched = await outcome(page);
    const ends = {};
    for (const kind of ['drei', 'orbit', 'view']) {
      await mount(page, kind, helper, options);
      await act?.();
      await step(page, 400);
      ends[kind] = await outcome(page);
    }
    const name = `${Object.keys(gaps).length} ${helper}`;
    expect.soft(gapBetween(ends.drei[moved], untouched[moved]), `${name} does something`).toBeGreaterThan(0.01);
    gaps[name] = ['orbit', 'view'].map((kind) => gapBetween(ends[kind], ends.drei));
    expect.soft(Math.max(...gaps[name]), `${name}: ${gaps[name]}`).toBeLessThan(1e-6);
  }
  await annotate(`widest gap ${Math.max(...Object.values(gaps).flat()).toExponential(1)}`);
});

test('with WebGL and a loop on demand, Bounds and then a drag and a notch end where they do in drei', async () => {
  const page = await open('drei.html');
  const rest = async () => {
    for (let drawn = -1; drawn !== (await page.evaluate('drawn')); await frames(page, 6)) {
      drawn = await page.evaluate('drawn');
    }
  };
  const ends = {};
  for (const kind of ['drei', 'orbit', 'view']) {
    await mount(page, kind, 'bounds', { real: true, frameloop: 'demand', props: { enableDamping: false } });
    await rest();
    const fitted = await outcome(page);
    await drag(page, [200, 150], [60, 20]);
    await drag(page, [200, 150], [-30, 10], { button: 'right' });
    await page.mouse.wheel(0, -100);
    await rest();
    ends[kind] = { fitted, moved: await outcome(page) };
    expect(gapBetween(fitted, ends[kind].moved)).toBeGreaterThan(0.5);
    expect(gapBetween(fitted, ends.drei.fitted), kind).toBeLessThan(1e-6);
  }
  expect(gapBetween(ends.orbit.moved, ends.drei.moved)).toBeLessThan(1e-6);
});

test("three-viewport-gizmo attaches, and a click on it ends where it does with drei's controls", async () => {
  const page = await open('drei.html');
  const ends = [];
  for (const kind of ['drei', 'orbit', 'view']) {
    await mount(page, kind, 'none', { real: true });
    const head = await page.evaluate(() => {
      const { camera, gl } = get();
      const options = { placement: 'top-left', size: 100, offset: { left: 0, top: 0 } };
      window.gizmo = new ViewportGizmo(camera, gl, options).attachControls(controls.current).render();
      const { x, y } = new THREE.Vector3(1, 0, 0).applyQuaternion(camera.quaternion.clone().invert());
      return [50 + 36 * x, 50 - 36 * y];
    });
    await page.mouse.click(...head);
    await page.waitForFunction('gizmo.render(), step(1), !gizmo.animating');
    ends.push(await page.evaluate('gizmo.dispose(), step(1), outcome()'));
  }
  expect(ends[0].position[0]).toBeGreaterThan(11);
  for (const end of ends) expect(gapBetween(end, ends[0])).toBeLessThan(1e-6);
});

test("drei's props, damping and events give the same frames as in drei", async () => {
  const page = await open('drei.html');
  const props = `{ target: [1, 0, 0], maxPolarAngle: 1.4, autoRotate: true, reverseOrbit: true, 'target-y': 0.5,
    onStart: () => log.push('start'), onEnd: ({ target }) => log.push(target === controls.current) }`;
  for (const pair of [
    ['drei', 'orbit'],
    ['dreiMap', 'map'],
  ]) {
    const runs = [];
    for (const kind of pair) {
      await page.evaluate(`window.log = []; mount('${kind}', 'none', { props: ${props} })`);
      const track = [];
      const between = async () => track.push(await page.evaluate('step(1), outcome()'));
      await drag(page, [200, 150], [80, 60], { between, button: kind.match(/map/i) ? 'right' : 'left' });
      await page.evaluate('step(30); controls.current.setAzimuthalAngle(2); step(30)');
      await page.evaluate('controls.current.enabled = false; step(30); controls.current.enabled = true');
      await between();
      runs.push({ track, log: await page.evaluate('log') });
    }
    expect(runs[1].log).toEqual(['start', true]);
    runs[0].track.forEach((frame, i) => expect(gapBetween(frame, runs[1].track[i]), `${pair} ${i}`).toBeLessThan(1e-6));
  }
});

test('OrbitControls takes keys, a scene and new props, and leaves nothing behind', async () => {
  const page = await open('drei.html');
  await page.evaluate(`mount('orbit', 'none', { props: { keyEvents: true, scene: box, enableDamping: false } })`);
  const corner = [0.4, 0.9, 0.75];
  const pixel = (await page.evaluate(`pixelOf(${corner})`)).map(Math.round);
  await page.mouse.click(...pixel);
  await page.mouse.wheel(0, -500);
  await page.waitForFunction('controls.current.getDistance() < 10');
  expect(gapBetween(await page.evaluate(`step(1), pixelOf(${corner})`), pixel)).toBeLessThan(1);
  const before = await outcome(page);
  await page.keyboard.press('ArrowLeft');
  expect(gapBetween(await outcome(page), before)).toBeGreaterThan(0.05);

  await page.evaluate(`window.first = controls.current; change('orbit', 'none', { props: { maxDistance: 3 } })`);
  expect(await page.evaluate('step(1), first.getDistance()')).toBeCloseTo(3, 9);
  expect(await page.evaluate('[first === controls.current, first.view.sceneData]')).toEqual([true, null]);
  await page.evaluate(`change(null, 'none')`);
  const parted = await outcome(page);
  await drag(page, [200, 150], [80, 60]);
  expect(await outcome(page)).toEqual(parted);
  expect(await page.evaluate('get().controls')).toBe(null);
});

test.each(['orbit', 'view'])(
  "%s: input works in drei's View, and glides go by the time given to advance",
  async (kind) => {
    const page = await open('drei.html');
    await mount(page, kind, 'none', { inView: true });
    const start = await outcome(page);
    await drag(page, [50, 150], [60, 0], stepping(page));
    expect(gapBetween(await outcome(page), start)).toBeLessThan(1e-9);
    await drag(page, [300, 150], [60, 0], stepping(page));
    expect(gapBetween(await outcome(page), start)).toBeGreaterThan(0.5);

    await mount(page, kind, 'none');
    await page.evaluate(() => {
      const view = controls.current.view ?? controls.current;
      void view.setPose(lookAt([3, 4, 10], [0, 0, 0], [0, 1, 0]), null);
      void view.setPose(lookAt([3, 4, 22], [0, 0, 12], [0, 1, 0]), glide({ duration: 1, easing: (share) => share }));
      step(15);
    });
    // Neither the wall clock nor a pointer that hovers moves it on.
    await page.waitForTimeout(300);
    await page.mouse.move(100, 100, { steps: 3 });
    expect(await page.evaluate('step(1, 0.5), get().camera.position.z')).toBeCloseTo(10 + 12 * 0.75, 6);
    expect(await page.evaluate('step(16), get().camera.position.z')).toBeCloseTo(22, 9);
  },
);

test.each(['always', 'demand'])('with frameloop %s, damping and a transition run to their ends', async (frameloop) => {
  const page = await open('drei.html');
  await mount(page, 'orbit', 'none', { frameloop, props: { dampingFactor: 0.3 } });
  await frames(page, 20);
  await drag(page, [200, 150], [45, 0]);
  await page.waitForFunction('Math.abs(controls.current.getAzimuthalAngle() - Math.atan2(3, 10) + Math.PI / 4) < 1e-3');
  await page.evaluate('controls.current.enabled = false');
  expect(await page.evaluate('controls.current.view.setPose(lookAt([0, 0, 5], [1, 0, 0], [0, 1, 0]))')).toBe(true);
  expect(gapBetween(await page.evaluate('[...controls.current.target]'), [1, 0, 0])).toBeLessThan(1e-9);
  await frames(page, 5);
  const drawn = await page.evaluate('drawn');
  await frames(page, 5);
  expect((await page.evaluate('drawn')) > drawn).toBe(frameloop === 'always');
});

describe('under ViewControls', () => {
  const pose = (page) => page.evaluate('structuredClone(controls.current.pose)');
  /** The angle by which the View's pose looks past a point. */
  const missOf = (page, point) =>
    page.evaluate((point) => {
      const { eye, rotation } = controls.current.pose;
      const sight = new THREE.Vector3(0, 0, -1).applyQuaternion(new THREE.Quaternion(...rotation));
      return sight.cross(new THREE.Vector3(...point).sub(new THREE.Vector3(...eye)).normalize()).length();
    }, point);

  test('CameraShake shows, and never enters the pose, at rest or in a drag', async () => {
    const page = await open('drei.html');
    const ends = {};
    for (const helper of ['none', 'shake', 'frozenShake']) {
      await mount(page, 'view', helper, { props: { transition: null } });
      await step(page, 100);
      await drag(page, [200, 150], [80, 30], { ...stepping(page), steps: 10 });
      await drag(page, [200, 150], [-30, 30], { ...stepping(page), button: 'right' });
      await page.evaluate('for (let i = 0; i < 50; i++) controls.current.update(), step(6)');
      ends[helper] = { pose: await pose(page), axes: (await outcome(page)).axes };
    }
    for (const helper of ['shake', 'frozenShake']) {
      expect(gapBetween(ends[helper].pose, ends.none.pose), helper).toBeLessThan(1e-9);
      expect(gapBetween(ends[helper].axes, ends.none.axes), helper).toBeGreaterThan(1e-3);
      expect(gapBetween(ends[helper].axes, ends.none.axes), helper).toBeLessThan(0.2);
    }
  });

  test("start and end tell of the user's gestures alone, so that Bounds does not give up its move", async () => {
    const page = await open('drei.html');
    await mount(page, 'view', 'none');
    await page.evaluate(`window.log = [];
      for (const type of ['start', 'end']) controls.current.addEventListener(type, () => log.push(type));
      controls.current.setPose(lookAt([0, 0, 5], [0, 0, 0], [0, 1, 0])); step(100)`);
    expect(await page.evaluate('log')).toEqual([]);
    await drag(page, [200, 150], [20, 0], stepping(page));
    await step(page, 300);
    expect(await page.evaluate('log')).toEqual(['start', 'end']);
  });

  test("the pointer passes through what the planes of Fiber's renderer cut away", async () => {
    const page = await open('drei.html');
    const hits = [];
    for (const kind of ['orbit', 'view']) {
      await page.evaluate(`mount('${kind}', 'none', { props: { scene: box } })`);
      for (const planes of ['[]', '[new THREE.Plane(new THREE.Vector3(0, 1, 0), -5)]']) {
        await page.evaluate(`get().gl.clippingPlanes = ${planes}; step(2)`);
        hits.push(
          await page.evaluate(() => {
            const { sceneData } = controls.current.view ?? controls.current;
            return sceneData.pick({ point: [], normal: [] }, [0, 0, 9], [0, 0, -9], -1);
          }),
        );
      }
    }
    expect(hits).toEqual([true, false, true, false]);
  });

  const writes = {
    'a position': 'get().camera.position.set(-5, 2, 6); get().camera.lookAt(1, 1, 0)',
    'a lookAt': 'get().camera.lookAt(1, 1, 0)',
    'a tween': `{
      const { camera } = get();
      const aim = new THREE.Vector3();
      const onUpdate = () => camera.lookAt(aim);
      const tween = gsap.timeline({ paused: true, onUpdate }).to(camera.position, { x: -5 }).to(aim, { x: 1, y: 1 }, 0);
      for (let i = 1; i <= 10; i++) tween.progress(i / 10), i < 10 && step(1);
    }`,
    'a lookAt in useFrame': `onFrame = ({ camera }) => camera.lookAt(1, 1, 0); step(3); onFrame = null`,
    'a target': 'controls.current.target.set(1, 1, 0)',
  };

  test.each([
    ['alone', 'none', ''],
    ['with a listener to change', 'none', "controls.current.addEventListener('change', () => {})"],
    ['beside CameraShake', 'shake', ''],
  ])("the app's own writes hold %s, and the next gesture starts from there", async (_, helper, prepare) => {
    const page = await open('drei.html');
    await mount(page, 'view', helper);
    await page.evaluate(prepare);
    for (const [name, write] of Object.entries(writes)) {
      // Of two that turn the camera within one frame, only the last is ever seen.
      if (helper === 'shake' && name.includes('useFrame')) continue;
      for (const state of ['at rest', 'disabled', 'in a drag']) {
        await page.evaluate('controls.current.setPose(lookAt([3, 4, 10], [0, 0, 0], [0, 1, 0]), null); step(2)');
        await page.evaluate(`controls.current.enabled = ${state !== 'disabled'}`);
        await page.mouse.move(200, 150);
        if (state === 'in a drag') await page.mouse.down().then(() => page.mouse.move(230, 160));
        await step(page, 1);
        const position = await page.evaluate(`${write}; [...get().camera.position]`);
        await step(page, 30);
        expect(await missOf(page, [1, 1, 0]), `${name}, ${state}`).toBeLessThan(1e-9);
        expect(gapBetween((await outcome(page)).position, position), `${name}, ${state}`).toBeLessThan(1e-9);
        if (state !== 'in a drag') continue;
        const target = await page.evaluate('[...controls.current.target]');
        await page.mouse.move(232, 160);
        await step(page, 30);
        await page.mouse.up();
        expect(await missOf(page, target), name).toBeLessThan(1e-9);
        expect(gapBetween((await outcome(page)).position, position), name).toSatisfy((gap) => gap > 0.01 && gap < 0.6);
      }
    }
  });

  test('a throw goes on from where the app puts the camera', async () => {
    const page = await open('drei.html');
    await mount(page, 'view', 'none');
    await page.evaluate('controls.current.update()');
    await drag(page, [200, 150], [80, 0], stepping(page));
    await page.evaluate('step(1); get().camera.position.set(0, 20, 20); get().camera.lookAt(0, 0, 0); step(200)');
    const [x, y, z] = (await outcome(page)).position;
    expect([y, Math.hypot(x, z)]).toEqual([expect.closeTo(20, 9), expect.closeTo(20, 9)]);
    expect(Math.abs(x)).toBeGreaterThan(1);
  });
});
