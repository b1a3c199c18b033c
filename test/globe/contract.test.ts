import { flatFrame, GlobeManipulator, toGeodetic, wgs84 } from 'plumbcam';
import { checkManipulator, type Pixel } from 'plumbcam/testing';
import { expect, it } from 'vitest';
import { dot } from '../../src/math/algebra.js';
import { rightOf } from '../../src/math/rotation.js';
import { scaled } from '../support/depth.js';
import { earth, start, tiles } from './support.js';

it('passes the contract checker beside a small model, and on the Earth in a flat frame', () => {
  expect(checkManipulator(() => new GlobeManipulator())).toEqual([]);
  expect(
    checkManipulator(() => new GlobeManipulator(), { scene: earth, coordinateFrame: flatFrame([0, 1, 0]) }),
  ).toEqual([]);
});

it.each([1, 2, 3, 4])('stays level, above the ground and in sight of it through random input, seed %d', (seed) => {
  const random = () => (seed = (seed * 48271 + 11) % 2147483647) / 2147483647;
  const pixel = (): Pixel => [1000 * random() - 100, 800 * random() - 100];
  const ground = seed % 2 ? 0 : 2000;
  const { globe, driver, view } = start(
    { height: 40 * 100 ** (seed - 1) },
    { scene: ground ? tiles(ground).scene : null },
  );
  view.on('change', () => {
    const { eye, rotation } = view.pose;
    const { height } = toGeodetic(eye);
    expect(height).toBeGreaterThan(ground + 0.99);
    expect(height).toBeLessThan(12 * wgs84.equatorialRadius);
    expect(Math.abs(dot(rightOf([0, 0, 0], rotation), globe.getUp([0, 0, 0], eye)))).toBeLessThan(1e-9);
  });
  const acts = [
    () => driver.drag(pixel(), pixel(), { thrown: random() < 0.5, events: 3 }),
    () => driver.drag(pixel(), pixel(), { thrown: random() < 0.5, events: 3, buttons: 2 }),
    () => driver.fingers([pixel(), pixel()], [pixel(), pixel()]),
    () => [1, 2, 3].forEach(() => driver.wheel(10 * random() - 5, pixel())),
    () => driver.key(random() < 0.5 ? 'ArrowUp' : 'ArrowLeft', 0.2, { shiftKey: random() < 0.5 }),
    () => [pixel()].forEach((at) => [1, 2].forEach(() => driver.tap(at))),
  ];
  for (let round = 0; round < scaled(50, 200); round++) {
    acts[Math.floor(random() * acts.length)]!();
    driver.advance(0.1);
  }
  expect(driver.rest()).toBe(true);
});
