// three.js is the oracle: it shares no code with ours.
import { Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { flatFrame, forwardOf, lookAt, matrixOf, rightOf, upOf, viewMatrixOf } from 'plumbcam';
import { clamp, flatten, wrapAngle } from '../../src/math/algebra.js';
import { elevationOf, headingOf, orient } from '../../src/math/coordinateFrame.js';
import { checkMatrix, readMatrix, readViewMatrix } from '../../src/math/matrix.js';
import { createPose } from '../../src/math/pose.js';
import { alignSign, arc, look, power } from '../../src/math/rotation.js';
import { ballHeight, rollBall } from '../../src/math/trackball.js';
import { isLevel, pitchOf, rollUpright } from '../../src/math/verticalLock.js';
import { dot, expectNear } from '../core/support.js';

const Z = [0, 0, 1];
const askew = new Quaternion().setFromEuler(new Euler(0.3, -1.1, 2.2));
const turned = (vector, rotation) => new Vector3(...vector).applyQuaternion(new Quaternion(...rotation)).toArray();
const unit = (vector) => new Vector3(...vector).normalize().toArray();
const about = (axis, angle) => new Quaternion().setFromAxisAngle(new Vector3(...unit(axis)), angle).toArray();
/** A camera in a Z-up world. */
const camera = (heading, pitch, roll) =>
  new Quaternion()
    .setFromEuler(new Euler(Math.PI / 2 + pitch, 0, heading, 'ZXY'))
    .multiply(new Quaternion(...about(Z, roll)))
    .toArray();

test('angles wrap, numbers clamp and vectors flatten', () => {
  expectNear([0.5, 4, -4, 7 * Math.PI - 0.1].map(wrapAngle), [0.5, 4 - 2 * Math.PI, 2 * Math.PI - 4, Math.PI - 0.1]);
  expect([-3, 0.5, 3].map((value) => clamp(value, -1, 2))).toEqual([-1, 0.5, 2]);
  expectNear(flatten([0, 0, 0], [1, 2, 3], Z), [1, 2, 0]);
});

test("a rotation's axes are where it takes +X, +Y and -Z", () => {
  expectNear(rightOf([0, 0, 0], askew.toArray()), turned([1, 0, 0], askew));
  expectNear(upOf([0, 0, 0], askew.toArray()), turned([0, 1, 0], askew));
  expectNear(forwardOf([0, 0, 0], askew.toArray()), turned([0, 0, -1], askew));
});

test.each([[[1, 0, 0]], [[0, 1, 0]], [[0, -1, 0]], [[0, 0, 1]], [[3, -2, 5]]])(
  'an arc takes %j to any direction, its opposite too',
  (direction) => {
    const from = unit(direction);
    for (const to of [unit([-1, 4, 2]), from, from.map((value) => -value)]) {
      expectNear(turned(from, arc([0, 0, 0, 1], from, to)), to);
    }
  },
);

test('an arc does not lose a turn of a nanoradian', () => {
  expectNear(arc([0, 0, 0, 1], [1, 0, 0], [1, 1e-9, 0]), [0, 0, 5e-10, 1], 1e-20);
});

test.each([
  { forward: [0, 0, 1], right: [1, 0, 0] },
  { forward: [0, -1, 0], right: [1, 0, 0] },
  { forward: [1, 0, 0], right: [0, 1, 0] },
  { forward: [-1, 0, 0], right: [0, 1, 0] },
])('looking along an up of $forward keeps $right to the right', ({ forward, right }) => {
  const rotation = look([0, 0, 0, 1], forward, forward);
  expectNear(forwardOf([0, 0, 0], rotation), forward);
  expectNear(rightOf([0, 0, 0], rotation), right);
});

test('a fraction of a rotation goes the way that its sign says', () => {
  expectNear(power([0, 0, 0, 1], about([1, 2, 3], 1.2), 0.25), about([1, 2, 3], 0.3));
  expectNear(power([0, 0, 0, 1], about([1, 2, 3], 5), 0.5), about([1, 2, 3], 2.5));
  expectNear(power([0, 0, 0, 1], [0, 0, 0, 1], 0.5), [0, 0, 0, 1]);
  expectNear(Math.hypot(...power([0, 0, 0, 1], [0, 0, 0, -1], 0.5)), 1);
  expectNear(alignSign(about(Z, 5), [0, 0, 0, 1]), about(Z, 5 - 2 * Math.PI));
  expectNear(alignSign(about(Z, 1), [0, 0, 0, 1]), about(Z, 1));
});

describe('a camera', () => {
  test.each([[[0, 0, 1]], [[0, 1, 0]], [[1, -2, 0.5]]])(
    'has the heading and elevation it was given, with %j up',
    (up) => {
      const frame = flatFrame(up);
      for (const elevation of [-Math.PI / 2, -0.7, 0, 1.2, Math.PI / 2]) {
        const rotation = orient([0, 0, 0, 1], frame, [0, 0, 0], 2.5, elevation);
        expectNear([headingOf(rotation, frame, [0, 0, 0]), elevationOf(rotation, unit(up))], [2.5, elevation]);
        expectNear(dot(forwardOf([0, 0, 0], rotation), unit(up)), -Math.sin(elevation));
      }
    },
  );

  test('has a pitch that goes on past the pole', () => {
    expectNear(
      [-0.4, 2].map((pitch) => pitchOf(camera(1, pitch, 0), Z)),
      [-0.4, 2],
    );
  });

  test('is level only when upright and without roll', () => {
    const cameras = [camera(1, 0.5, 0), camera(1, Math.PI / 2 + 1e-7, 0), camera(1, 0.5, -1e-5), camera(1, 2, 0)];
    expect(cameras.map((rotation) => isLevel(rotation, Z))).toEqual([true, true, false, false]);
  });

  test.each([0.3, -2, Math.PI])('that is rolled by %d and steep keeps its line of sight when set upright', (roll) => {
    expectNear(Math.abs(dot(rollUpright(camera(1, 1.4, roll), Z), camera(1, 1.4, 0))), 1, 1e-14);
  });

  test('that looks straight down is upright as it is', () => {
    const down = camera(1, -Math.PI / 2 - 1e-8, 0);
    expectNear(rollUpright([...down], Z), down);
  });
});

describe('matrices', () => {
  const pose = { eye: [3, -4, 5], rotation: askew.toArray(), distance: 2 };
  const compose = (scale) => new Matrix4().compose(new Vector3(...pose.eye), askew, new Vector3(...scale));
  const expectPose = (read) => {
    expectNear(read.eye, pose.eye);
    expectNear(Math.abs(dot(read.rotation, pose.rotation)), 1, 1e-14);
  };

  test('are written whole', () => {
    expectNear(matrixOf(Array(16).fill(9), pose), compose([1, 1, 1]).elements);
    expectNear(viewMatrixOf(Array(16).fill(9), pose), compose([1, 1, 1]).invert().elements);
  });

  test('can be relative to an origin', () => {
    const far = { ...pose, eye: [3 + 6e6, -4, 5 - 1e6] };
    expectNear(viewMatrixOf([], far, [6e6, 0, -1e6]), viewMatrixOf([], pose));
  });

  test('are read back, without their scale', () => {
    expectPose(readMatrix(createPose(), compose([2, 0.1, 30]).elements));
    expectPose(readViewMatrix(createPose(), compose([1, 1, 1]).invert().elements));
  });

  test('are refused when flat', () => {
    expect(() => checkMatrix(compose([1, 0, 1]).elements, 'm')).toThrow('m must be invertible');
    expect(() => checkMatrix([1, 0, 0], 'm')).toThrow('m must be 16 finite numbers');
  });
});

describe('the trackball', () => {
  test('is a sphere that runs into a hyperbola with no step', () => {
    expectNear([ballHeight(0.8, 0, 0), ballHeight(1, 0.36, 0.48), ballHeight(0.8, 1.2, 1.6)], [0.8, 0.8, 0.16]);
    expectNear(ballHeight(1, Math.SQRT1_2 - 1e-12, 0), ballHeight(1, Math.SQRT1_2 + 1e-12, 0));
  });

  test('keeps pace with the pointer at a rate of 2', () => {
    const { rotation } = lookAt([0, -5, 0], [0, 0, 0], Z);
    expectNear(rollBall([0, 0, 0, 1], rotation, 1, 0.5, 0, 0.5, 0, 2), about(Z, -Math.PI / 6));
  });
});
