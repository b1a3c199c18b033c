import { PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { centerOf, clonePose, dolly, lookAt, project, rayThrough, translate, turn } from 'plumbcam';
import { aspectOf, createLens, createRay, fittingDistance } from '../../src/math/lens.js';
import { acceptPose, createPose, isSound, samePose, sameViewpoint } from '../../src/math/pose.js';
import { expectNear, forward, roll } from '../core/support.js';

const Z = [0, 0, 1];
const askew = () => lookAt([3, -4, 12], [0, 0, 0], Z);
const shifted = { orthographic: false, left: -0.2, right: 0.7, bottom: -0.5, top: 0.1, near: 1, far: 100 };

describe('a pose', () => {
  test.each([
    ['eye must be 3 finite numbers', [0, NaN, 0], [0, 0, 0], Z],
    ['center must be 3 finite numbers', [1, 0, 0], [0, 0], Z],
    ['center must be apart from eye', [1, 2, 3], [1, 2, 3], Z],
    ['up must be a direction, not zero', [1, 0, 0], [0, 0, 0], [0, 0, 0]],
  ])('is not made when %s', (message, eye, center, up) => {
    expect(() => lookAt(eye, center, up)).toThrow(new RangeError(message));
  });

  test.each([
    ['pose.eye must be 3 finite numbers', undefined],
    ['pose.eye must be 3 finite numbers', { ...askew(), eye: ['1', 0, 0] }],
    ['pose.eye must be 3 finite numbers', { ...askew(), eye: [0, 0, -1e100] }],
    ['pose.rotation must be 4 finite numbers', { ...askew(), rotation: [0, 0, 1] }],
    ['pose.rotation must be a quaternion, not zero', { ...askew(), rotation: [0, 0, 0, 0] }],
    ['pose.distance must be a finite number above 0', { ...askew(), distance: 0 }],
    ['pose.distance must be a finite number above 0', { ...askew(), distance: Infinity }],
  ])('is not accepted when %s', (message, pose) => {
    const out = createPose();
    expect(() => acceptPose(out, pose)).toThrow(message);
    expect(out).toEqual(createPose());
  });

  test('is accepted with its rotation normalised', () => {
    expectNear(acceptPose(createPose(), { ...askew(), rotation: [0, 3, 0, 4] }).rotation, [0, 0.6, 0, 0.8]);
  });

  test('is sound only when finite, with a distance and a rotation', () => {
    const axes = [0, 1, 2, 3].map((axis) => [0, 1, 2, 3].map((index) => Number(index === axis)));
    for (const rotation of axes) expect(isSound({ ...askew(), rotation })).toBe(true);
    const faults = [
      { eye: [NaN, 0, 0] },
      { eye: [0, 1e120, 0] },
      { distance: 0 },
      { distance: Infinity },
      { rotation: [0, 0, 0, 0] },
      ...axes.map((axis) => ({ rotation: axis.map((value) => value * 1e60) })),
    ];
    for (const fault of faults) expect(isSound({ ...askew(), ...fault }), JSON.stringify(fault)).toBe(false);
  });

  test.each([0, 1, 2, 3])('is the same with either sign, but not with part %i of its rotation changed', (part) => {
    const rotation = [0.1, 0.1, 0.1, 0.1].with(part, Math.sqrt(0.97));
    const pose = { ...askew(), rotation };
    expect(samePose(pose, clonePose(pose))).toBe(true);
    expect(samePose(pose, { ...pose, rotation: rotation.map((value) => -value) })).toBe(true);
    expect(samePose(pose, { ...pose, rotation: rotation.with(part, rotation[part] + 1e-9) })).toBe(false);
  });

  test('is the same within rounding, at any scale and far from the origin', () => {
    const at = (x, distance) => ({ eye: [x, 0, 0], rotation: [0, 0, 0, 1], distance });
    expect(sameViewpoint(at(0, 1e6), at(1e-6, 1))).toBe(true);
    expect(sameViewpoint(at(0, 1e-6), at(1e-15, 1e-6))).toBe(false);
    expect(sameViewpoint(at(6e6, 1), at(6e6 + 1e-8, 1))).toBe(true);
    expect(sameViewpoint(at(6e6, 1), at(6e6 + 1e-6, 1))).toBe(false);
    expect(samePose(at(0, 1e6), at(0, 1e6 + 1e-6))).toBe(true);
    expect(samePose(at(0, 1e-6), at(0, 1e-6 + 1e-15))).toBe(false);
  });

  test.each([false, true])(
    'keeps the anchor in its place through a turn and a dolly (orthographic: %s)',
    (orthographic) => {
      const [pose, anchor, lens] = [askew(), [1, 2, -1], { ...shifted, orthographic }];
      const onScreen = () => project([0, 0, 0], pose, lens, anchor).slice(0, 2);
      const before = onScreen();
      turn(pose, anchor, Z, 0.7, 0.4);
      dolly(pose, anchor, 0.25);
      expectNear(onScreen(), before);
      expectNear([pose.distance, roll(pose)], [13 / 4, 0]);
    },
  );

  test.each([1, -1])('pitches no further than the pole at %i, and can come back from beyond it', (sign) => {
    const pose = lookAt([0, -5, 0], [0, 0, 0], Z);
    turn(pose, [0, 0, 0], Z, 0, sign * 2);
    expectNear(forward(pose), [0, 0, sign]);

    const over = lookAt([0, 0, 0], [0, -1, sign], [0, 0, -1]);
    turn(over, over.eye.slice(), Z, 0, sign * 0.1);
    expectNear(forward(over), [0, -Math.SQRT1_2, sign * Math.SQRT1_2]);
    turn(over, over.eye.slice(), Z, 0, (-sign * 3 * Math.PI) / 4);
    expectNear(forward(over), [0, 1, 0]);
  });

  test('takes its center along when it is moved', () => {
    const pose = askew();
    translate(pose, [1, 0, -2], 3);
    expectNear(centerOf([0, 0, 0], pose), [3, 0, -6]);
  });
});

describe('a lens', () => {
  test('is 50° high by default', () => {
    const { left, right, bottom, top } = createLens(2);
    expectNear([Math.atan(top), bottom, left, right], [(25 * Math.PI) / 180, -top, -2 * top, 2 * top]);
    expectNear(aspectOf(shifted), 1.5);
  });

  test('projects as three.js does', () => {
    const pose = askew();
    const camera = new PerspectiveCamera();
    camera.position.fromArray(pose.eye);
    camera.quaternion.fromArray(pose.rotation);
    camera.updateMatrixWorld();
    camera.projectionMatrix.makePerspective(shifted.left, shifted.right, shifted.top, shifted.bottom, 1, 100);
    const { x, y } = new Vector3(1, 2, -1).project(camera);
    expectNear(project([0, 0, 0], pose, shifted, [1, 2, -1]), [x, y, 186 / 13]);
  });

  test.each([false, true])('has rays that project to where they began (orthographic: %s)', (orthographic) => {
    const lens = { ...shifted, orthographic };
    const { origin, direction } = rayThrough(createRay(), askew(), lens, 0.3, -0.8);
    const point = origin.map((value, i) => value + 7 * direction[i]);
    expectNear(project([0, 0, 0], askew(), lens, point), [0.3, -0.8, 7]);
  });

  test('fits a sphere by its narrower side', () => {
    const wide = { ...shifted, left: -5, right: 5, bottom: -0.75, top: 0.75 };
    const tall = { ...shifted, left: -0.75, right: 0.75, bottom: -5, top: 5 };
    expectNear([fittingDistance(3, wide), fittingDistance(3, tall), fittingDistance(2)], [5, 5, 7]);
  });
});
