import { join } from 'node:path';
import axe from 'axe-core';
import { centerOf, forwardOf, rightOf } from 'plumbcam';
import { describe, expect, test } from 'vitest';
import { distance } from '../../navigation/stage.js';
import { fingersOf } from '../../support/fingers.js';
import { useSite } from '../../support/site.js';

const open = useSite(join(import.meta.dirname, 'site'));
const near = (values, digits = 9) => values.map((value) => expect.closeTo(value, digits));
const button = (page, name) => page.getByRole('button', { name, exact: true });
const focused = (page) =>
  page.evaluate('(document.activeElement.shadowRoot?.activeElement ?? document.activeElement).ariaLabel');

/** The pose, once a frame has found the View at rest. */
const restingPose = (page) =>
  page.evaluate(`(async () => {
    do await new Promise(requestAnimationFrame); while (view.busy);
    return view.pose;
  })()`);

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** East, north and up. */
const SIDES = {
  Right: [1, 0, 0],
  Left: [-1, 0, 0],
  Back: [0, 1, 0],
  Front: [0, -1, 0],
  Top: [0, 0, 1],
  Bottom: [0, 0, -1],
};
const PLACES = ['Top', '', 'Bottom']
  .flatMap((z) => ['Front', '', 'Back'].flatMap((y) => ['Left', '', 'Right'].map((x) => [z, y, x].filter(Boolean))))
  .filter((sides) => sides.length)
  .map((sides) => sides.join(' '));

function directionOf(name, yUp = false) {
  const sides = name.split(' ');
  const [x, y, z] = [0, 1, 2].map(
    (i) => sides.reduce((sum, side) => sum + SIDES[side][i], 0) / Math.sqrt(sides.length),
  );
  return yUp ? [x, z, -y] : [x, y, z];
}

async function expectSeenFrom(page, name, yUp = false) {
  const pose = await restingPose(page);
  expect(
    pose.eye.map((value) => value / pose.distance),
    name,
  ).toEqual(near(directionOf(name, yUp)));
  expect(centerOf([0, 0, 0], pose), name).toEqual(near([0, 0, 0]));
  expect(rightOf([0, 0, 0], pose.rotation)[yUp ? 1 : 2], name).toBeCloseTo(0, 9);
  return pose;
}

describe('the view cube', () => {
  test.each([false, true])('goes to all 26 places by mouse, with Y up: %s', async (yUp) => {
    const page = await open(yUp ? '?y' : '');
    const cosine = (a, b) => directionOf(a).reduce((sum, value, i) => sum + value * directionOf(b)[i], 0);
    let here = 'Front';
    const left = new Set(PLACES);
    expect(left.size).toBe(26);
    const nearestTo = (place, among) => [...among].sort((a, b) => cosine(b, place) - cosine(a, place))[0];
    while (left.size) {
      // A place that is round the back is reached by way of one that shows.
      here = nearestTo(
        nearestTo(here, left),
        PLACES.filter((place) => cosine(here, place) > 0.45),
      );
      left.delete(here);
      await page.mouse.click(...(await middleOf(button(page, here))));
      const { rotation } = await expectSeenFrom(page, here, yUp);
      if (here === 'Top' || here === 'Bottom') expect(rightOf([0, 0, 0], rotation)).toEqual(near([1, 0, 0]));
    }
  });

  test('goes to all 26 by keyboard, from one tab stop, and a screen reader can press any', async () => {
    const page = await open();
    await button(page, 'Home').focus();
    await page.keyboard.press('Tab');
    expect(await focused(page)).toBe('Front');
    const round = Array(7).fill('Right');
    const seen = new Set();
    for (const arrow of ['Up', 'Up', 'Down', ...round, 'Down', ...round, 'Down', ...round, 'Down']) {
      await page.keyboard.press(`Arrow${arrow}`);
      const name = await focused(page);
      seen.add(name);
      await expectSeenFrom(page, name);
    }
    expect([...seen].sort()).toEqual([...PLACES].sort());
    await page.keyboard.press('Enter');
    expect(rightOf([0, 0, 0], (await restingPose(page)).rotation)).toEqual(near([1, 0, 0]));
    await page.keyboard.press('ArrowRight');
    expect(rightOf([0, 0, 0], (await restingPose(page)).rotation)).toEqual(near([0, 1, 0]));
    await page.keyboard.press('Tab');
    expect(await page.evaluate('document.activeElement.textContent')).toBe('Plain');

    expect(await page.getByRole('toolbar', { name: 'View cube' }).getByRole('button').count()).toBe(27);
    await button(page, 'Top Back Left').dispatchEvent('click');
    await expectSeenFrom(page, 'Top Back Left');
  });

  test.each(['', '?wrapped'])('turns with a drag, goes home, and leaves the keys to the camera %s', async (query) => {
    const page = await open(query);
    const [x, y] = await middleOf(button(page, 'Front'));
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x - 13, y + 10, { steps: 2 });
    await page.mouse.up();
    await restingPose(page);
    const angles = await page.evaluate('[view.cameraManipulator.heading, view.cameraManipulator.elevation]');
    expect(angles).toEqual(near([(13 * 2.4) / 104, (10 * 2.4) / 104], 3));

    for (const name of ['Home', 'Front']) {
      await button(page, name).click();
      const before = await expectSeenFrom(page, 'Front');
      await page.keyboard.press('ArrowRight');
      expect((await restingPose(page)).eye[0]).toBeLessThan(-0.05 * before.distance);
      expect(await page.evaluate('document.activeElement.shadowRoot')).toBeNull();
    }
  });

  test('turns a walker on the spot, at a tap', async () => {
    const page = await open('?walk&glide', { hasTouch: true });
    await page.evaluate(`view.setPose(plumbcam.lookAt([0, 0, 2.2], [0, 30, 2.2], [0, 0, 1]), null);
      window.farthest = 0;
      view.on('frame', () => (farthest = Math.max(farthest, Math.hypot(...view.pose.eye.slice(0, 2)))));`);
    await restingPose(page);
    await page.touchscreen.tap(...(await middleOf(button(page, 'Front Right'))));
    await page.waitForFunction('view.cameraManipulator.heading > 0.5');
    expect(forwardOf([0, 0, 0], (await restingPose(page)).rotation)).toEqual(near([-Math.SQRT1_2, Math.SQRT1_2, 0]));
    expect(await page.evaluate('farthest')).toBeLessThan(1e-9);
  });

  test('takes its labels as text, its colours from variables, and no input while the View takes none', async () => {
    const page = await open();
    await page.evaluate(`removers[0]();
      frame.style.setProperty('--plumbcam-text', 'rgb(1, 2, 3)');
      widgets.viewCube(view, frame, { labels: { front: '<b>Süd', top: 'Oben' } });
      view.enabled = false;`);
    expect(await page.getByText('<b>Süd').evaluate((text) => getComputedStyle(text).fill)).toBe('rgb(1, 2, 3)');
    await button(page, 'Oben <b>Süd').dispatchEvent('click');
    await expectSeenFrom(page, 'Front');
    await expect(page.evaluate('widgets.viewCube(view, frame, { labels: { north: "N" } })')).rejects.toThrow(/labels/);
    await expect(page.evaluate('widgets.viewCube(view, frame.firstElementChild)')).rejects.toThrow(/parent/);
    expect(await page.locator('.plumbcam-view-cube').count()).toBe(1);
  });
});

test.each(['stick', 'look'])('the stick walks while another finger looks round, with the %s first', async (first) => {
  const page = await open('?walk', { hasTouch: true });
  const start = await restingPose(page);
  const { session } = await fingersOf(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  const [x, y] = await middleOf(page.locator('.plumbcam-touch-stick'));
  const thumb = (ahead) => ({ id: 1, x, y: y - ahead });
  const finger = (right) => ({ id: 2, x: 200 + right, y: 240 });
  const heading = () => page.evaluate('view.cameraManipulator.heading');
  const before = await heading();

  await touch('touchStart', first === 'stick' ? thumb(0) : finger(0));
  await touch('touchStart', thumb(0), finger(0));
  for (const share of [0.5, 1]) await touch('touchMove', thumb(80 * share), finger(60 * share));
  await expect.poll(async () => Math.cos((await heading()) - before + (0.3 * Math.PI * 60) / 120)).toBeCloseTo(1, 9);

  // Both stand still now, and the walk goes on straight ahead.
  const eyeNow = () => page.evaluate('view.pose.eye');
  const from = await eyeNow();
  await expect.poll(async () => distance(await eyeNow(), from), { timeout: 30_000 }).toBeGreaterThan(0.5);
  await touch('touchEnd');
  const { eye } = await restingPose(page);
  const way = Math.atan2(from[0] - eye[0], eye[1] - from[1]);
  expect(Math.cos(way - before + (0.3 * Math.PI * 60) / 120)).toBeCloseTo(1, 6);
  expect(eye[2]).toBeCloseTo(start.eye[2], 6);
});

test('the stick lets go when its touch is cancelled, or it is removed', async () => {
  const page = await open('?walk', { hasTouch: true });
  const { send } = await fingersOf(page);
  const [x, y] = await middleOf(page.locator('.plumbcam-touch-stick'));
  for (const end of [() => send('touchCancel', []), () => page.evaluate('removers[1]()')]) {
    await send('touchStart', [[x + 40, y]]);
    await page.waitForFunction('view.busy');
    await end();
    await page.waitForFunction('!view.busy', null, { timeout: 20_000 });
  }
});

test.each(['?glide', '?orthographic'])(
  "a rectangle shows its band, and its corners end on the picture's edge %s",
  async (query) => {
    const page = await open(query);
    await restingPose(page);
    // The canvas is at (20, 50), and the box's front at y = -2.
    await page.evaluate(`window.corners = [[150, 90], [210, 110]].map(([x, y]) => {
    const [a, b] = [-1, 1].map((z) => new Vector3(x / 180 - 1, 1 - y / 120, z).unproject(camera));
    return a.lerp(b, (-2 - a.y) / (b.y - a.y));
  })`);
    const band = page.locator('.plumbcam-rubber-band div');
    await page.keyboard.down('Control');
    await page.mouse.move(170, 140);
    await page.mouse.down();
    await page.mouse.move(230, 160, { steps: 3 });
    await expect.poll(async () => Object.values((await band.boundingBox()) ?? {})).toEqual(near([170, 140, 60, 20], 1));
    await page.mouse.up();
    await restingPose(page);
    expect(await band.isVisible()).toBe(false);
    const ends = await page.evaluate('corners.flatMap((corner) => corner.project(camera).toArray().slice(0, 2))');
    expect(ends).toEqual(near([-1, 0.5, 1, -0.5], 5));
  },
);

test("an app's controls share the keys with the camera", async () => {
  const page = await open('?walk');
  async function moves(key) {
    const { eye } = await restingPose(page);
    await page.keyboard.press(key);
    return distance((await restingPose(page)).eye, eye) > 0.1;
  }
  const [slider, name, toggle] = ['Slider', 'Name', 'Switch'].map((label) => page.getByLabel(label));
  for (const control of [button(page, 'Plain'), page.getByText('Switch'), slider]) {
    await control.click();
    expect([await focused(page), await moves('ArrowUp')]).toEqual(['A box', true]);
  }
  await page.keyboard.press('Space');
  expect(await toggle.isChecked()).toBe(true);

  await toggle.focus();
  await page.keyboard.press('Space');
  expect([await toggle.isChecked(), await moves('ArrowUp')]).toEqual([false, true]);
  await page.keyboard.down('KeyW');
  await page.keyboard.press('Tab');
  expect([await focused(page), await moves('ArrowUp')]).toEqual(['Slider', false]);
  await page.keyboard.up('KeyW');
  expect([await slider.inputValue(), await moves('KeyW')]).toEqual(['51', true]);

  for (const control of [name, button(page, 'Rename')]) {
    await control.click();
    expect([await focused(page), await moves('w')]).toEqual(['Name', false]);
  }
  expect(await name.inputValue()).toBe('ww');
});

test.each([
  { colorScheme: 'light', hasTouch: false },
  { colorScheme: 'dark', hasTouch: true },
])('in $colorScheme, axe finds nothing, the widgets keep to their parent, and they leave no trace', async (context) => {
  const page = await open('', context);
  await page.evaluate(axe.source);
  for (const name of ['Front', 'Top Front Right']) {
    await button(page, name).press('Enter');
    await restingPose(page);
    expect((await page.evaluate('axe.run()')).violations).toEqual([]);
  }
  const cube = await page.locator('.plumbcam-view-cube').boundingBox();
  expect([cube.x + cube.width, cube.y]).toEqual([390 - 12, 40 + 12]);
  await page.evaluate('view.dispose()');
  expect(await page.evaluate('[frame.children.length, document.adoptedStyleSheets.length]')).toEqual([1, 0]);
});
