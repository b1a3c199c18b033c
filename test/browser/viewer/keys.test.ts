import { expect, test } from 'vitest';
import { gap, swing, useViewer, type Visit } from './visit.js';

const open = useViewer();
const reducedMotion = 'reduce';

async function moves(visit: Visit, key: string) {
  const before = await visit.rest();
  await visit.hold(key, 0.2);
  const after = await visit.rest();
  return gap(before.eye, after.eye) + swing(before, after) > 0.01;
}

test('after any control is used with the pointer, the keys move the camera, and Space goes home', async () => {
  const visit = await open({ reducedMotion });
  const { page } = visit;
  const home = await visit.pose();
  const uses = {
    'a face of the cube': () => visit.press('Front'),
    'a button': () => visit.press('Section'),
    'a slider': () => page.click('#cut'),
    'a switch': () => page.click('#lock'),
    'the label of a switch': () => page.click('#attitude label span'),
    'a menu that is open': () => visit.press('Settings and sharing'),
    'a switch in a menu': () => page.click('#stereo'),
    'the words on a card': () => page.keyboard.press('Escape').then(() => page.click('h1')),
    'a button that hides its menu': () => visit.choose('Orbit'),
  };
  for (const [control, use] of Object.entries(uses)) {
    await use();
    expect(await moves(visit, 'ArrowLeft'), control).toBe(true);
  }
  await visit.press('Section');
  await page.keyboard.press('Space');
  expect(await page.getAttribute('#section', 'aria-pressed')).toBe('false');
  expect(gap((await visit.rest()).eye, home.eye)).toBeLessThan(1e-6);

  await visit.choose('Walk');
  for (const [height, last] of [['1.5', 'Enter'], ['1.2']]) {
    await page.fill('#eye-height', height);
    if (last) await page.keyboard.press(last);
    expect(await moves(visit, 'w'), 'a field').toBe(true);
    expect((await visit.pose()).eye[2]).toBeCloseTo(Number(height) + 0.08, 2);
  }
});

test('Tab goes through every control with a ring, and a button passes the arrows on', async () => {
  const visit = await open({ reducedMotion });
  const { page } = visit;
  const stops = [];
  for (let stop = 0; stop < 12; stop++) {
    await page.keyboard.press('Tab');
    const [name, isRinged] = await page.evaluate(() => {
      const focused = document.activeElement!.shadowRoot?.activeElement ?? document.activeElement!;
      const ringed = getComputedStyle(focused.closest('svg.cube') ?? focused).outlineStyle !== 'none';
      return [focused.closest('svg.cube') ? 'cube' : focused.id || focused.ariaLabel, ringed];
    });
    stops.push(name);
    expect(isRinged, String(name)).toBe(true);
  }
  expect(stops.join()).toBe(
    'Open,Home,cube,lock,manipulator,fit,orthographic,section,animate,record,Settings and sharing,help-button',
  );
  expect(await moves(visit, 'ArrowLeft')).toBe(true);
  expect(await page.evaluate(() => document.activeElement!.id)).toBe('help-button');
});

test('the help names each digit, and buttons that would do nothing are disabled', async () => {
  const visit = await open({ hash: '#manipulator=KeySwitch', reducedMotion, viewport: { width: 720, height: 400 } });
  const { page } = visit;
  const disabled = () => page.locator('#toolbar :disabled').evaluateAll((all) => all.map(({ id }) => id));
  for (const key of '22') await page.keyboard.press(key);
  expect(await page.textContent('#manipulator')).toBe('KeySwitch: Flight');
  expect(await page.textContent('#help')).toMatch(/Steer leftA, Arrow left.*Switch to Flight2/s);
  expect(await disabled()).toEqual(['orthographic']);
  for (const name of ['CameraViewSwitch', 'AnimationPath']) {
    await visit.choose(name);
    expect(await disabled()).toEqual(['zoom-in', 'zoom-out']);
  }
  for (const name of ['Walk', 'FirstPerson', 'Flight', 'Drive', 'UFO']) {
    await visit.choose(name);
    const before = await visit.rest();
    await visit.press('Zoom in');
    expect(gap(before.eye, (await visit.rest()).eye), name).toBeGreaterThan(0.01);
  }
});

test('manipulators that go forward switch to perspective, and say so', async () => {
  const visit = await open({ reducedMotion });
  const { page } = visit;
  async function expectSwitch(name: string) {
    expect(await page.evaluate(() => view.lens.orthographic), name).toBe(false);
    expect(await page.textContent('#status')).toContain(`${name} has switched to perspective`);
  }
  for (const name of ['Walk', 'FirstPerson', 'Drive', 'Flight', 'UFO']) {
    await visit.follow('orthographic=true');
    await visit.choose(name);
    await expectSwitch(name);
  }
  await visit.follow('orthographic=true&manipulator=KeySwitch');
  await page.keyboard.press('6');
  await expectSwitch('FirstPerson');
  await visit.follow('orthographic=true&manipulator=Walk');
  await expectSwitch('Walk');
});

test('Escape cancels a load', async () => {
  const visit = await open();
  await visit.page.route('**/launch.json', () => {});
  await visit.page.evaluate(() => (location.hash = 'scene=The+Earth'));
  await visit.page.waitForSelector('body[data-state=loading]');
  await visit.page.keyboard.press('Escape');
  expect([await visit.loaded(), await visit.page.textContent('h1')]).toEqual(['ready', 'The town']);
});
