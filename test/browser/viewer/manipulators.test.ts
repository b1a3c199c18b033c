import { centerOf, forwardOf, type Hit, type Pose, project } from 'plumbcam';
import { describe, expect, test } from 'vitest';
import { groundHeight } from '../../../viewer/scenes/town/land.js';
import { createMovers } from '../../../viewer/scenes/town/movers.js';
import { fingersOf } from '../../support/fingers.js';
import { dot, gap, lean, swing, useViewer, type Visit } from './visit.js';

const open = useViewer();
const center = (pose: Pose) => centerOf([0, 0, 0], pose);
const progress = (from: Pose, to: Pose) => {
  const forward = forwardOf([0, 0, 0], from.rotation);
  return dot(to.eye, forward) - dot(from.eye, forward);
};
const label = ({ page }: Visit) => page.textContent('#manipulator');

/** Opens the town and picks a manipulator from the menu. Reduced motion spares the frames of the handover. */
async function using(name: string) {
  const visit = await open({ hasTouch: true, reducedMotion: 'reduce' });
  await visit.choose(name);
  expect(await label(visit)).toContain(name);
  return visit;
}

describe('with its defaults and real input', () => {
  test.each(['Orbit', 'Spherical'])('%s circles the center, level', async (name) => {
    const visit = await using(name);
    const before = await visit.rest();
    await visit.drag([150, 150], [220, 180]);
    const after = await visit.rest();
    expect(swing(before, after)).toBeGreaterThan(0.3);
    expect(gap(center(before), center(after))).toBeLessThan(1e-6);
    expect(lean(after)).toBeLessThan(1e-9);
  });

  test('Trackball rolls, until the vertical lock levels it', async () => {
    const visit = await using('Trackball');
    await visit.drag([100, 100], [100, 250]);
    expect(lean(await visit.rest())).toBeGreaterThan(0.1);
    expect(await visit.page.textContent('#roll-angle')).not.toBe('0°');
    await visit.page.getByRole('switch', { name: 'Vertical lock' }).check();
    expect(lean(await visit.rest())).toBeLessThan(1e-9);
    expect(await visit.page.textContent('#roll-angle')).toBe('0°');
  });

  test('MultiTouchTrackball zooms by a pinch', async () => {
    const visit = await using('MultiTouchTrackball');
    const before = await visit.rest();
    const { slide } = await fingersOf(visit.page);
    const pair = (spread: number) => [-spread, spread].map((x): [number, number] => [240 + x, 180]);
    await slide(pair(30), pair(60), 4);
    expect((await visit.rest()).distance).toBeLessThan(0.7 * before.distance);
  });

  test('Terrain slides its center over the ground', async () => {
    const visit = await using('Terrain');
    const before = await visit.rest();
    await visit.drag([240, 230], [240, 190], 'right');
    const after = await visit.rest();
    expect(gap(center(after), center(before))).toBeGreaterThan(20);
    const beyond = center({ ...after, distance: 1000 });
    const surfaceAhead = await visit.page.evaluate((beyond) => {
      const hit: Hit = { point: [NaN, NaN, NaN], normal: [0, 0, 1] };
      view.sceneData!.intersect!(hit, view.pose.eye, beyond, -1);
      return hit.point;
    }, beyond);
    expect(gap(center(after), surfaceAhead)).toBeLessThan(1e-6);
  });

  test('FirstPerson looks about from where it stands, and W takes it forward', async () => {
    const visit = await using('FirstPerson');
    const before = await visit.rest();
    await visit.drag([200, 180], [260, 180]);
    const turned = await visit.rest();
    expect(gap(before.eye, turned.eye)).toBeLessThan(1e-6);
    expect(swing(before, turned)).toBeGreaterThan(0.1);
    await visit.hold('w', 0.5);
    expect(progress(turned, await visit.rest())).toBeGreaterThan(10);
  });

  test('Flight waits for the throttle, and banks into a turn', async () => {
    const visit = await using('Flight');
    const before = await visit.rest();
    await visit.wait(0.5);
    expect(await visit.pose()).toEqual(before);
    await visit.page.mouse.move(340, 200);
    await visit.page.mouse.down();
    await visit.wait(1);
    const flying = await visit.pose();
    expect(progress(before, flying)).toBeGreaterThan(10);
    expect(lean(flying)).toBeGreaterThan(0.1);
  });

  test('Drive keeps to the ground', async () => {
    const visit = await using('Drive');
    const before = await visit.rest();
    await visit.hold('w', 0.8);
    await visit.page.keyboard.press('x');
    const after = await visit.rest();
    expect(progress(before, after)).toBeGreaterThan(1);
    for (const { eye } of [before, after]) {
      expect(eye[2] - groundHeight(eye[0], eye[1])).toSatisfy((height: number) => height > 1.5 && height < 3);
    }
  });

  test('UFO glides forward at its height', async () => {
    const visit = await using('UFO');
    const before = await visit.rest();
    await visit.hold('ArrowUp', 0.8);
    const after = await visit.pose();
    expect(progress(before, after)).toBeGreaterThan(2);
    expect(after.eye[2]).toBeCloseTo(before.eye[2], 3);
  });

  test('NodeTracker follows the bus that was clicked, and circles it', async () => {
    const visit = await open({ reducedMotion: 'reduce' });
    const bus = createMovers().bus.position;
    const lens = await visit.page.evaluate(() => view.lens);
    const [x, y] = project([0, 0, 0], await visit.pose(), lens, [bus.x, bus.y, 1.6]);
    await visit.page.mouse.click(240 * (1 + x), 180 * (1 - y));
    expect(await label(visit)).toBe('NodeTracker');
    await visit.wait(1);
    await visit.press('Pause the animation');
    const following = await visit.rest();
    expect(gap(center(following), bus.toArray())).toBeGreaterThan(5);
    expect(following.distance).toBeLessThan(30);
    await visit.drag([100, 120], [160, 120]);
    const turned = await visit.rest();
    expect(swing(following, turned)).toBeGreaterThan(0.3);
    expect(gap(center(following), center(turned))).toBeLessThan(1e-6);
  });

  test('CameraViewSwitch steps through the cameras by key and from the list', async () => {
    const visit = await using('CameraViewSwitch');
    expect(gap((await visit.rest()).eye, [3, -13, 1.8])).toBeLessThan(1e-6);
    await visit.page.keyboard.press(']');
    expect(gap((await visit.rest()).eye, [2.5, 12, 5.9])).toBeLessThan(1e-6);
    expect(await visit.page.inputValue('#cameras')).toBe('Roof terrace');
    await visit.page.selectOption('#cameras', 'Hilltop');
    expect(gap((await visit.rest()).eye, [-52, 54, 40])).toBeLessThan(1e-6);
  });

  test('AnimationPath plays the tour, and P pauses it', async () => {
    const visit = await using('AnimationPath');
    const before = await visit.pose();
    await visit.wait(1);
    await visit.page.keyboard.press('p');
    expect(gap(before.eye, (await visit.rest()).eye)).toBeGreaterThan(3);
    expect(await visit.page.getAttribute('#play-path', 'aria-label')).toBe('Play the path');
  });

  test('KeySwitch changes its member by key, and keeps the picture', async () => {
    const visit = await using('KeySwitch');
    const before = await visit.rest();
    await visit.page.keyboard.press('6');
    expect(await label(visit)).toBe('KeySwitch: FirstPerson');
    expect(gap(before.eye, (await visit.rest()).eye)).toBeLessThan(1e-6);
    await visit.hold('w', 0.5);
    expect(progress(before, await visit.rest())).toBeGreaterThan(10);
  });
});

test('the keys 1 to 7 pick as in osgviewer, the help follows, and Space goes home', async () => {
  const visit = await open({ reducedMotion: 'reduce' });
  const home = await visit.pose();
  const picked = [];
  for (const key of '1234567') {
    await visit.page.keyboard.press(key);
    picked.push(await label(visit));
    expect(await visit.page.textContent('#help-title')).toBe(picked.at(-1));
  }
  expect(picked).toEqual(['Trackball', 'Flight', 'Drive', 'Terrain', 'Orbit', 'FirstPerson', 'Spherical']);
  expect(gap(home.eye, (await visit.rest()).eye)).toBeGreaterThan(50);
  await visit.page.keyboard.press('Space');
  expect(gap(home.eye, (await visit.rest()).eye)).toBeLessThan(1e-6);
});

test('--osg starts with OpenSceneGraph’s Trackball, whose wheel runs the other way', async () => {
  const visit = await open({ args: ['--osg'], reducedMotion: 'reduce' });
  expect(await label(visit)).toBe('Trackball');
  const before = await visit.rest();
  await visit.page.mouse.move(240, 180);
  await visit.page.mouse.wheel(0, 120);
  expect((await visit.rest()).distance).toBeLessThan(0.95 * before.distance);
});

test('an input preset changes the buttons and the help', async () => {
  const visit = await open();
  await visit.press('Settings and sharing');
  await visit.page.getByLabel('Input').selectOption('Blender');
  await visit.page.keyboard.press('Escape');
  expect(await visit.page.textContent('#help-bindings')).toMatch(/Turn[^,]*Middle drag/);
  const before = await visit.rest();
  await visit.drag([200, 180], [260, 180], 'middle');
  expect(swing(before, await visit.rest())).toBeGreaterThan(0.3);
});
