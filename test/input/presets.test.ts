import * as plumbcam from 'plumbcam';
import { centerOf, clonePose, OrbitManipulator, project, type Pose, type Vec3 } from 'plumbcam';
import { Driver, type DragOptions } from 'plumbcam/testing';
import { describe, expect, test } from 'vitest';
import { presets } from '../../scripts/input-tables.js';
import { box } from '../support/scenes.js';

const gap = (a: readonly number[], b: readonly number[]) => Math.hypot(...a.map((value, i) => value - b[i]));

function drive(name: string) {
  const manipulator = new OrbitManipulator({ bindings: presets[name], motion: null });
  const driver = new Driver(manipulator, { scene: box([-4, -1, -3], [4, 1, 3]) });
  /** What some input does to the picture. */
  function effect(act: () => void) {
    const before: Pose = clonePose(driver.view.pose);
    act();
    driver.frame();
    const after = driver.view.pose;
    if (gap(before.rotation, after.rotation) > 1e-6) return 'turn';
    if (Math.abs(after.distance - before.distance) > 1e-6) return after.distance < before.distance ? 'in' : 'out';
    return gap(centerOf([0, 0, 0], before), centerOf([0, 0, 0], after)) > 1e-6 ? 'pan' : 'none';
  }
  const drag = (options: DragOptions) => effect(() => driver.drag([400, 300], [420, 320], options));
  return { driver, manipulator, effect, drag };
}

const [L, R, M] = [{ buttons: 1 }, { buttons: 2 }, { buttons: 4 }];
const [shift, ctrl, alt] = [{ shiftKey: true }, { ctrlKey: true }, { altKey: true }];

test('every exported preset is in the tables', () => {
  const exported = Object.keys(plumbcam).filter((name) => name.endsWith('Bindings') && Array.isArray(plumbcam[name]));
  expect(Object.keys(presets).sort()).toEqual(exported.sort());
});

describe.each([
  ['threeBindings', L, R, 'in', 'turn'],
  ['blenderBindings', M, { ...M, ...shift }, 'in', 'none'],
  ['mayaBindings', { ...L, ...alt }, { ...M, ...alt }, 'in', 'none'],
  ['unityBindings', { ...L, ...alt }, M, 'in', 'none'],
  ['solidWorksBindings', M, { ...M, ...ctrl }, 'out', 'none'],
  ['fusionBindings', { ...M, ...shift }, M, 'out', 'none'],
  ['onshapeBindings', R, { ...R, ...ctrl }, 'in', 'none'],
  ['revitBindings', { ...M, ...shift }, M, 'in', 'none'],
  ['mapBindings', R, L, 'in', 'pan'],
])('%s', (name, turns, pans, forward, left) => {
  test("has the tool's buttons and wheel", () => {
    const { driver, effect, drag } = drive(name);
    expect([drag(pans), drag(L), drag(turns), effect(() => driver.wheel(-1))]).toEqual(['pan', left, 'turn', forward]);
  });

  test('needs no more than a left button, and a pinch always zooms in', () => {
    const { driver, effect, drag } = drive(name);
    const held = [{}, shift, ctrl, alt, { ...alt, ...shift }, { ...alt, ...ctrl }];
    expect(held.map((keys) => drag({ ...L, ...keys }))).toEqual(expect.arrayContaining(['turn', 'pan']));
    expect(effect(() => driver.push({ type: 'pinch', x: 0, y: 0, scale: 1.2 }))).toBe('in');
  });

  // prettier-ignore
  test('works by touch', () => {
    const { driver, effect } = drive(name);
    expect([
      effect(() => driver.fingers([[350, 300], [450, 300]], [[370, 300], [470, 300]])),
      effect(() => driver.fingers([[350, 300], [450, 300]], [[300, 300], [500, 300]])),
      effect(() => driver.fingers([[400, 300]], [[420, 300]])),
    ]).toEqual(['pan', 'in', name === 'mapBindings' ? 'pan' : 'turn']);
  });

  test('works by keyboard', () => {
    const { driver, effect } = drive(name);
    const home = clonePose(driver.view.pose);
    const arrows = [{}, shift].map((keys) => effect(() => driver.key('ArrowLeft', 0.2, keys)));
    expect(arrows.sort()).toEqual(['pan', 'turn']);
    expect(['Equal', 'Minus'].map((code) => effect(() => driver.key(code)))).toEqual(['in', 'out']);
    driver.key('Home');
    expect(driver.view.pose).toEqual(home);
  });

  test('is plain data', () => expect(structuredClone(presets[name])).toEqual(presets[name]));
});

test.each([
  ['solidWorksBindings', M],
  ['fusionBindings', { ...M, ...shift }],
  ['onshapeBindings', R],
  ['revitBindings', { ...M, ...shift }],
])('%s turns about the point under the pointer', (name, turns) => {
  const { driver } = drive(name);
  const point: Vec3 = [3, -1, 2];
  const place = () => project([0, 0, 0], driver.view.pose, driver.view.lens, point);
  const before = place();
  const at = [400 * (1 + before[0]), 300 * (1 - before[1])] as const;
  driver.drag(at, [at[0] + 60, at[1] + 40], turns);
  expect(driver.view.pose.eye[2]).toBeGreaterThan(1);
  expect(gap(place(), before)).toBeLessThan(1e-9);
});

test('a two-finger scroll has bindings of its own', () => {
  const scroll = (name: string, keys = {}) => {
    const { driver, effect } = drive(name);
    return effect(() => driver.wheel(0.2, driver.middle, { device: 'trackpad', ...keys }));
  };
  expect([scroll('blenderBindings'), scroll('blenderBindings', shift)]).toEqual(['turn', 'pan']);
  expect([scroll('fusionBindings'), scroll('fusionBindings', shift)]).toEqual(['pan', 'turn']);
  expect(scroll('revitBindings')).toBe('out');
});

test("Maya's zoom goes in for a drag to the right", () => {
  const { driver, effect } = drive('mayaBindings');
  expect(effect(() => driver.drag([400, 300], [450, 300], { ...R, ...alt }))).toBe('in');
});

test('bindings change at run time', () => {
  const { manipulator, drag } = drive('revitBindings');
  expect(drag(L)).toBe('none');
  manipulator.bindings = plumbcam.threeBindings;
  expect(drag(L)).toBe('turn');
});

test('a 3D mouse is fed as axes', () => {
  const { driver, effect } = drive('revitBindings');
  const nudge = (code: string) =>
    effect(() => {
      driver.push({ type: 'axis', code, value: 0.5 });
      driver.advance(0.2);
      driver.push({ type: 'axis', code, value: 0 });
    });
  const axes = ['TranslateX', 'TranslateY', 'TranslateZ', 'RotateX', 'RotateY', 'RotateZ'];
  expect(axes.map(nudge)).toEqual(['pan', 'pan', 'in', 'turn', 'turn', 'turn']);
});
