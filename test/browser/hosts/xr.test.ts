import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scaled } from '../../support/depth.js';
import { useSite } from '../../support/site.js';

const openPage = useSite(join(import.meta.dirname, 'site'));

async function open(setup) {
  const page = await openPage('xr.html', { viewport: { width: 160, height: 120 } });
  await page.evaluate((setup) => start(setup), setup);
  const picture = () => page.evaluate(() => app.picture());
  const expectPicture = (expected) => expect.poll(picture, { timeout: 60_000 }).toEqual(expected);
  return { page, picture, expectPicture };
}

const both = (name, setups) => setups.flatMap((setup) => [false, true].map((value) => ({ ...setup, [name]: value })));
const layouts = both('rig', both('frames', [{}]));
// Older versions of three.js span both eyes with one frustum, and do not put the field of view back.
const others = [
  { old: true, rig: true, frames: true },
  { old: true, rig: false, frames: false, stereo: false },
  { loop: false, frames: false, stereo: false },
  { orthographic: true },
];

test.each([...scaled(layouts, both('old', both('stereo', layouts))), ...others])(
  'the headset has the camera, and the desktop view returns: %j',
  async (setup) => {
    const { page, picture, expectPicture } = await open(setup);
    const desktop = await picture();
    const inView = await page.evaluate(() => app.inView());
    await page.evaluate(() => app.enter());
    expect(await page.evaluate(() => app.fromHead())).toBeLessThan(0.05);
    await page.evaluate(async () => {
      await app.lookAround();
      await app.renders(2);
    });
    expect(await page.evaluate(() => app.fromHead())).toBeLessThan(0.05);
    expect(await page.evaluate(() => app.inView())).toEqual(inView);
    expect(await page.evaluate(() => app.seen.stray)).toBe(0);

    await page.evaluate(() => app.exit());
    await expectPicture(desktop);
    expect(await page.evaluate(() => app.seen)).toMatchObject({ carries: 0, changes: 0 });
    await page.mouse.move(80, 60);
    await page.mouse.wheel(0, -100);
    await page.waitForFunction((before) => app.view.pose.distance < 0.9 * before, inView.pose.distance);
  },
);

test("a teleport and a resize in a session change nothing, and the app's planes are in force", async () => {
  const { page, picture, expectPicture } = await open({ rig: true });
  await page.evaluate(() => {
    app.view.clipping = app.plumbcam.clipToScene;
    return app.renders(2);
  });
  const desktop = await picture();
  expect(await page.evaluate(() => app.camera.near)).toBeGreaterThan(1);
  await page.evaluate(async () => {
    await app.enter();
    app.rig.position.x += 5;
    app.camera.updateProjectionMatrix();
    await app.renders(3);
  });
  expect(await page.evaluate(() => app.fromHead())).toBeLessThan(0.05);
  expect(await page.evaluate(() => [app.camera.near, app.camera.far, app.seen.stray])).toEqual([0.1, 2000, 0]);
  await page.evaluate(() => app.exit());
  await expectPicture(desktop);
});

test('a pose that is set in a session shows after it, and a write as a second one ends holds', async () => {
  const { page } = await open({});
  const visit = (during) =>
    page.evaluate(async (during) => {
      const { camera, view, renderer } = app;
      await app.enter();
      if (during === 'pose') view.setPose({ ...app.plumbcam.lookAt([0, 0, 6], [0, 0, 0], [0, 1, 0]), fov: 0.5 }, null);
      else renderer.xr.addEventListener('sessionend', () => camera.position.set(1, 2, 8));
      await app.lookAround();
      await app.exit();
      await app.renders(2);
      return [...camera.position, camera.quaternion.w, (camera.getEffectiveFOV() * Math.PI) / 180];
    }, during);
  expect(await visit('pose')).toEqual([0, 0, 6, 1, 0.5].map((value) => expect.closeTo(value, 9)));
  expect(await visit('write')).toEqual([1, 2, 8, 1, 0.5].map((value) => expect.closeTo(value, 9)));
});

test("an app's own changes to the lens are not taken for a headset's, and its camera's children stay in order", async () => {
  const { page } = await open({});
  const result = await page.evaluate(() => {
    const { camera, view, rig } = app;
    const m = camera.projectionMatrix.elements;
    const tweaks = [
      () => {},
      () => (m[8] = 0.25),
      () => (m[0] *= -1.5),
      () => Object.assign(m, { 10: -1, 14: -2 * camera.near }),
      () => (camera.aspect = 2),
      () => (camera.far /= 2),
    ];
    let lost = 0;
    for (const tweak of tweaks) {
      for (let fov = 20; fov <= 120; fov += 5) {
        Object.assign(camera, { fov, zoom: 1, aspect: 4 / 3, far: 2000 }).updateProjectionMatrix();
        tweak();
        camera.position.x += 0.125;
        const { x } = camera.position;
        view.frame();
        if (Math.abs(view.pose.eye[0] - x) > 1e-9) lost++;
      }
    }
    camera.add(rig);
    const first = camera.children[0] === rig;
    camera.remove(rig);
    const copy = camera.clone().copy(camera).copy(camera);
    view.dispose();
    return { lost, first, copied: copy.children.length, left: camera.children.length };
  });
  expect(result).toEqual({ lost: 0, first: true, copied: 1, left: 0 });
});
