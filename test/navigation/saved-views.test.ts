import { readFileSync } from 'node:fs';
import {
  ellipsoidFrame,
  encodeView,
  glide,
  lookAt,
  parseView,
  restoreView,
  saveView,
  TrackballManipulator,
  viewMatrixOf,
  type SavedView,
  type Vec3,
} from 'plumbcam';
import { describe, expect, test } from 'vitest';
import { cameraOf, distance, gap, setups, stage, type Stage } from './stage.js';

const forms: [string, (saved: SavedView) => SavedView | string][] = [
  ['an object', (saved) => saved],
  ['JSON', (saved) => JSON.stringify(saved)],
  ['a short string', encodeView],
];
const sample = (name: string) => readFileSync(new URL(`../samples/${name}`, import.meta.url), 'utf8');

function wander({ driver }: Stage) {
  driver.drag([400, 300], [470, 333]);
  driver.drag([400, 300], [380, 310], { buttons: 2 });
  driver.wheel(-1, [420, 290]);
  driver.rest();
}

describe.each(forms)('as %s', (_, store) => {
  test.each(setups)('a view comes back after a pivot was turned about: $name', async (setup) => {
    const scene = stage({ ...setup, transition: glide() });
    wander(scene);
    const [before, stored] = [scene.snapshot(), store(saveView(scene.view))];
    scene.manipulator.pivot = scene.toWorld([3, 0, 1]);
    scene.driver.drag([400, 300], [450, 300], { thrown: true });
    const arrival = restoreView(scene.view, stored);
    scene.driver.rest();
    expect(await arrival).toBe(true);
    const [was, is] = [before, scene.view.pose].map((pose) => viewMatrixOf([], pose));
    const size = (i: number) => (i < 12 ? 1 : scene.scale);
    expect(Math.max(...was!.map((value, i) => Math.abs(value - is![i]!) / size(i)))).toBeLessThan(1e-9);
    expect(gap(before, scene.view.pose)).toBeLessThan(1e-12);
  });

  test("a view comes back at the Earth's radius, in another View", () => {
    for (let i = 0; i < 40; i++) {
      const center = [Math.cos(i) * 0.8, Math.sin(i) * 0.8, 0.6].map((value) => value * 6378137) as Vec3;
      const [first, second] = [0, 1].map(() => stage({ coordinateFrame: ellipsoidFrame() })) as [Stage, Stage];
      void first.view.setPose(lookAt([center[0] + 1, center[1] - 1, center[2] + 1], center, center));
      first.driver.drag([400, 300], [420, 310]);
      void restoreView(second.view, store(saveView(first.view)));
      second.driver.advance(0.1);
      expect(distance(first.view.pose.eye, second.view.pose.eye)).toBeLessThan(1e-9);
      expect(gap(first.view.pose, second.view.pose)).toBeLessThan(1e-9);
    }
  });

  test("a trackball's roll comes back", () => {
    const [first, second] = [0, 1].map(() => stage({ manipulator: new TrackballManipulator() })) as [Stage, Stage];
    first.driver.drag([700, 100], [600, 500]);
    void restoreView(second.view, store(saveView(first.view)));
    expect(Math.abs(second.roll())).toBeGreaterThan(5);
    expect(gap(first.view.pose, second.view.pose)).toBeLessThan(1e-12);
  });

  test.each([
    [true, true],
    [true, false],
    [false, true],
  ])('orthographic %s to %s through another lens keeps the size at the center', (from, to) => {
    const first = stage({ camera: cameraOf(from, 30), eye: [1, -7, 2], center: [1, 0, 2] });
    const second = stage({ camera: cameraOf(to, 65) });
    void restoreView(second.view, store(saveView(first.view)));
    expect(second.slip([2, 0, 3], first.pixelOf([2, 0, 3]))).toBeLessThan(1e-9);
  });
});

test('between perspective lenses, the eye stays where it was', () => {
  const [first, second] = [stage({ camera: cameraOf(false, 30), eye: [1, -7, 2] }), stage()];
  void restoreView(second.view, saveView(first.view));
  expect(gap(first.view.pose, second.view.pose)).toBeLessThan(1e-12);
});

test('the stored samples of version 1 open, and are written the same today', () => {
  const saved = parseView(sample('view-1.json'));
  expect(saved).toEqual({
    format: 'plumbcam-view',
    version: 1,
    eye: [1.5, -10, 6378137.25],
    rotation: [0.6, 0, 0, 0.8],
    distance: 12.5,
    orthographic: true,
    lensHeight: 0.75,
  });
  expect(parseView(sample('view-1.txt'))).toEqual(saved);
  expect(encodeView(saved)).toBe(sample('view-1.txt').trim());
  expect(parseView(`\uFEFF${sample('view-1.json').replaceAll('\n', '\r\n')}`)).toEqual(saved);
});

test('the stored samples of version 2 open with their field of view, and are written the same today', () => {
  const saved = parseView(sample('view-2.json'));
  const lens = { fov: 0.5, orthographic: false, lensHeight: expect.closeTo(2 * Math.tan(0.25), 14) };
  expect(saved).toEqual({ ...parseView(sample('view-1.json')), version: 2, ...lens });
  expect(parseView(sample('view-2.txt'))).toEqual(saved);
  expect(encodeView(saved)).toBe(sample('view-2.txt').trim());
});

describe('a short string', () => {
  const scene = stage();
  wander(scene);
  const text = encodeView(saveView(scene.view));

  test('needs no escaping', () => {
    expect(text).toMatch(/^[\w-]{106}$/);
  });

  test('is refused if any one character is changed, dropped or doubled, or if it is cut short', () => {
    for (let i = 0; i < text.length; i++) {
      const [head, tail] = [text.slice(0, i), text.slice(i + 1)];
      const others = [...'Aao09-_%é'].filter((other) => other !== text[i]);
      for (const middle of ['', text[i]!.repeat(2), ...others]) {
        expect(() => parseView(head + middle + tail)).toThrow(/^saved view/);
      }
      expect(() => parseView(head)).toThrow(/^saved view/);
    }
  });
});

describe('what is refused gives the reason, and moves nothing', () => {
  const good = saveView(stage({ eye: [3, 3, 3] }).view);
  test.each<[string, unknown]>([
    ['version 3, which needs a newer', { ...good, version: 3 }],
    ['version 3, which needs a newer', encodeView(good).replace('v1', 'v3')],
    ['version must be', { ...good, version: '1' }],
    ['cut short or changed', encodeView(good).slice(0, 80)],
    ['not valid JSON', JSON.stringify(good).slice(0, 80)],
    ['JSON, or a string from encodeView', ''],
    ['format', null],
    ['format', '{"position":[1,2,3]}'],
    ['eye', JSON.stringify({ ...good, eye: [0, NaN, 0] })],
    ['rotation', { ...good, rotation: [0, 0, 0, 0] }],
    ['rotation', { ...good, rotation: [0, 0, 1] }],
    ['distance', { ...good, distance: 0 }],
    ['orthographic', { ...good, orthographic: undefined }],
    ['lensHeight', { ...good, lensHeight: -1 }],
  ])('%s', (reason, source) => {
    const { view, snapshot, onDemand } = stage();
    const before = snapshot();
    expect(() => restoreView(view, source as string)).toThrow(reason);
    expect(onDemand(1)).toBe(0);
    expect(view.pose).toEqual(before);
  });
});
