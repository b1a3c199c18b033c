import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fixVerticalAxis, glide, lookAt, OrbitManipulator, TrackballManipulator, upOf, rightOf } from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { figure } from '../../scripts/draw-vertical-lock.js';
import { dot, expectNear, forward, gap, roll } from './support.js';

const component = fc.oneof(fc.constantFrom(0, 1, -1, Math.SQRT1_2, 1e-9), fc.double({ min: -1, max: 1, noNaN: true }));
const vector = (size: number) =>
  fc.array(component, { minLength: size, maxLength: size }).filter((v) => Math.hypot(...v) > 1e-3);

describe('fixVerticalAxis', () => {
  test('gives a level unit rotation for any input, and then leaves it alone', () => {
    const property = fc.property(vector(4), vector(3), fc.boolean(), (rotation, up, disallowFlipOver) => {
      fixVerticalAxis(rotation, up, disallowFlipOver);
      expectNear([Math.hypot(...rotation), roll({ rotation }, up)], [1, 0], 1e-14);
      const again = fixVerticalAxis([...rotation], up);
      expectNear(again, rotation, 1e-14);
    });
    fc.assert(property, { seed: 1, numRuns: 5000 });
  });

  test('turns an upside-down camera upright only when asked, and keeps its view direction', () => {
    const pose = lookAt([0, -1, 0.2], [0, 0, 0], [0.1, 0, -1]);
    const sight = forward(pose);
    expect(upOf([], fixVerticalAxis(pose.rotation, [0, 0, 1]))[2]).toBeLessThan(0);
    expect(upOf([], fixVerticalAxis(pose.rotation, [0, 0, 1], true))[2]).toBeGreaterThan(0);
    expectNear(forward(pose), sight);
  });

  test.each([0, 1e-16, -1e-16, 1e-7, -1e-7])('does not spin a picture that is %d from a pole', (tilt) => {
    for (const pole of [0, Math.PI]) {
      const half = (pole + tilt) / 2;
      expectNear(rightOf([], fixVerticalAxis([Math.sin(half), 0, 0, Math.cos(half)], [0, 0, 1], true)), [1, 0, 0]);
    }
  });

  test('refuses what has no answer, and changes nothing', () => {
    const rotation = [0.5, 0.5, 0.5, 0.5];
    expect(() => fixVerticalAxis(rotation, [0, 0, 0])).toThrow(/^up/);
    expect(() => fixVerticalAxis(rotation, [NaN, 0, 1])).toThrow(/^up/);
    expect(() => fixVerticalAxis([0, 0, 0, 0], [0, 0, 1])).toThrow(/^rotation/);
    expect(rotation).toEqual([0.5, 0.5, 0.5, 0.5]);
  });
});

test('looking along up has a fixed orientation', () => {
  expectNear(lookAt([0, 0, 5], [0, 0, 0], [0, 0, 1]).rotation, [0, 0, 0, 1]);
  for (const up of [
    [1, 0, 0],
    [0, -1, 0],
    [3, 4, 5],
  ]) {
    const pose = lookAt(up, [0, 0, 0], up);
    expectNear(dot(forward(pose), up), -Math.hypot(...up));
  }
});

test.each([OrbitManipulator, TrackballManipulator])('%o switches between turntable and trackball', (Manipulator) => {
  const manipulator = new Manipulator();
  const driver = new Driver(manipulator, { transition: glide() });
  const { pose } = driver.view;
  manipulator.verticalAxisFixed = false;
  driver.drag([600, 100], [700, 400]);
  const [rolled, eye] = [roll(pose), [...pose.eye]];
  expect(Math.abs(rolled)).toBeGreaterThan(0.1);

  manipulator.verticalAxisFixed = true;
  driver.frame();
  expectNear(roll(pose), rolled);
  driver.rest();
  expectNear([roll(pose), gap(pose.eye, eye)], [0, 0]);
  driver.drag([600, 100], [700, 400]);
  expectNear(roll(pose), 0, 1e-14);
});

test('the figure in the manual is what the function draws today', () => {
  expect(readFileSync(new URL('../../docs/vertical-lock.svg', import.meta.url), 'utf8')).toBe(figure);
});
