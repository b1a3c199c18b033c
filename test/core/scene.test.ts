import { expect, test } from 'vitest';
import { cast, lookAt, pick, View } from 'plumbcam';
import { box } from '../support/scenes.js';
import { expectNear } from './support.js';

const cube = box([-1, -1, -1], [1, 1, 1]);
const blankHit = () => ({ point: [0, 0, 0], normal: [0, 0, 0] });
const proberOf = (node, bound = new View({ scene: node }).bound) => ({ node, bound, intersectionMask: 0xffffffff });
const answering = (answer) => (out) => !!Object.assign(out, answer);

test.each([
  [{ radius: 0 }, true],
  [{ radius: 1e80 }, true],
  [{ radius: -1 }, false],
  [{ radius: NaN }, false],
  [{ radius: Infinity }, false],
  [{ center: [0, 1e95, 0] }, false],
  [{ max: [Infinity, 0, 0] }, false],
])('a bound of %j counts: %s', (bound, counts) => {
  expect(!!new View({ scene: { getBound: answering(bound) } }).bound).toBe(counts);
});

test('the bound is measured once, until a redraw or the way home', () => {
  let radius = 0;
  const view = new View({ scene: { getBound: (out) => !!(out.radius = ++radius) } });
  expect([view.bound.radius, view.bound.radius]).toEqual([1, 1]);
  view.requestRedraw();
  expect(view.bound.radius).toBe(2);
  void view.home();
  expect(view.bound.radius).toBe(3);
});

test.each([
  ['no scene', null],
  ['a scene that has only a bound', { getBound: cube.getBound }],
  ['a point that is not finite', { ...cube, intersect: answering({ point: [Infinity, 0, 0] }) }],
  ['a normal that is not finite', { ...cube, intersect: answering({ normal: [0, -Infinity, 0] }) }],
])('a ray misses with %s', (_, node) => {
  expect(cast(blankHit(), proberOf(node), [0, -5, 0], [0, 1, 0], 10)).toBe(false);
});

test('a pick reaches a model that has grown threefold since it was measured, or was never measured', () => {
  const far = box([-1, 20, -1], [1, 22, 1]);
  const pose = lookAt([0, -5, 0], [0, 0, 0], [0, 0, 1]);
  for (const bound of [{ center: [0, -1, 0], radius: 4 }, null]) {
    const hit = blankHit();
    expect(pick(hit, proberOf(far, bound), pose, new View().lens, 0, 0)).toBe(true);
    expectNear(hit.point, [0, 20, 0]);
  }
});

test('only an orthographic pick sees behind the eye', () => {
  const past = lookAt([0, 5, 0], [0, 9, 0], [0, 0, 1]);
  const { lens } = new View();
  const hit = blankHit();
  expect(pick(hit, proberOf(cube), past, lens, 0, 0)).toBe(false);
  expect(pick(hit, proberOf(cube), past, { ...lens, orthographic: true }, 0, 0)).toBe(true);
  expectNear(hit.point, [0, -1, 0]);
});
