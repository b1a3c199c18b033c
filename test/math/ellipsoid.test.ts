import { expect, test } from 'vitest';
import { ellipsoidFrame, fromGeodetic, rightOf, toGeodetic, upAt, upOf, wgs84 } from 'plumbcam';
import { expectNear } from '../core/support.js';

const squashed = { equatorialRadius: 5, polarRadius: 3 };

/** The textbook formula, by the radius of curvature in the prime vertical. */
function textbook({ longitude, latitude, height }, { equatorialRadius: a, polarRadius: b }) {
  const eccentricity2 = 1 - (b / a) ** 2;
  const prime = a / Math.sqrt(1 - eccentricity2 * Math.sin(latitude) ** 2);
  const across = (prime + height) * Math.cos(latitude);
  const z = (prime * (1 - eccentricity2) + height) * Math.sin(latitude);
  return [across * Math.cos(longitude), across * Math.sin(longitude), z];
}

test.each([wgs84, squashed])('places on %o are where the textbook has them, and come back', (ellipsoid) => {
  const size = ellipsoid.equatorialRadius;
  for (const latitude of [-1.5, -0.6, 0, 0.9, 1.57]) {
    for (const height of [-0.1 * size, 0, 6 * size]) {
      const place = { longitude: -2.1, latitude, height };
      expectNear(fromGeodetic(place, ellipsoid), textbook(place, ellipsoid), 1e-14 * size);
      const back = toGeodetic(textbook(place, ellipsoid), ellipsoid);
      expectNear([back.longitude, back.latitude, back.height / size], [-2.1, latitude, height / size], 1e-13);
    }
  }
});

test('the poles and the inside have an answer', () => {
  expect(toGeodetic([0, 0, -4], squashed)).toEqual({ longitude: 0, latitude: -Math.PI / 2, height: 1 });
  expect(toGeodetic([0, 0, 0], squashed)).toEqual({ longitude: 0, latitude: Math.PI / 2, height: -3 });
  // The center of the equator's curvature, where the iteration has nothing to go by.
  expectNear(Object.values(toGeodetic([3, 0, 0], { equatorialRadius: 4, polarRadius: 2 })), [0, 0, -1]);
  expectNear(fromGeodetic({ longitude: 1, latitude: -Math.PI / 2 }, squashed), [0, 0, -3]);
});

test('its frame is east, north and up', () => {
  const [longitude, latitude] = [Math.PI / 2, Math.PI / 6];
  const position = fromGeodetic({ longitude, latitude, height: 2 }, squashed);
  const axes = [9, 9, 9, 9];
  ellipsoidFrame(squashed)(axes, position);
  expectNear(rightOf([0, 0, 0], axes), [-1, 0, 0]);
  expectNear(upOf([0, 0, 0], axes), [0, -0.5, Math.sqrt(0.75)]);
  expectNear(upAt([0, 0, 0], ellipsoidFrame(squashed), position), [0, Math.sqrt(0.75), 0.5]);
});

test.each([
  ['longitude must be a finite number', () => fromGeodetic({ longitude: NaN, latitude: 0 })],
  ['latitude must be a finite number', () => fromGeodetic({ longitude: 0 })],
  ['latitude must be within ±π/2, in radians', () => fromGeodetic({ longitude: 0, latitude: -46 })],
  ['height must be a finite number', () => fromGeodetic({ longitude: 0, latitude: 0, height: Infinity })],
  ['position must be 3 finite numbers', () => toGeodetic([1, 2])],
  ['ellipsoid.equatorialRadius must be', () => ellipsoidFrame(null)],
  ['ellipsoid.polarRadius must be', () => toGeodetic([1, 2, 3], { equatorialRadius: 1, polarRadius: -1 })],
])('says that %s', (message, call) => {
  expect(call).toThrow(message);
});
