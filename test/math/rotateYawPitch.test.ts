import { rotateYawPitch } from 'plumbcam/osg';
import { expect, test } from 'vitest';

test.each([
  ['its own axes', undefined],
  ['a vertical', [0, 0, 1]],
])('a rotation stays of unit length through many large turns about %s', (_, up) => {
  const rotation = [0.6, 0, 0, 0.8];
  for (let i = 0; i < 10_000; i++) rotateYawPitch(rotation, -3, 0.3, up);
  expect(Math.hypot(...rotation)).toBeCloseTo(1, 11);
});
