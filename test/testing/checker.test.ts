import {
  CameraManipulator,
  centerOf,
  clonePose,
  lookAt,
  matrixOf,
  OrbitManipulator,
  turn,
  viewMatrixOf,
  type Mat4,
  type SceneData,
  type ViewEvent,
} from 'plumbcam';
import { box, checkManipulator, type Check } from 'plumbcam/testing';
import { describe, expect, test } from 'vitest';
import { isDeep } from '../support/depth.js';
import { manipulators } from '../support/manipulators.js';

const commonest = manipulators.filter(({ name }) =>
  ['Orbit', 'Trackball', 'FirstPerson', 'Walk', 'KeySwitch'].includes(name),
);

test.each(isDeep ? manipulators : commonest)('$name keeps the contract', ({ create }) => {
  expect(checkManipulator(create)).toEqual([]);
});

test('so does one with only the four classic overrides', () => {
  class Classic extends CameraManipulator {
    #pose = lookAt([0, -1, 0], [0, 0, 0], [0, 0, 1]);
    override setNode(node: SceneData | null) {
      super.setNode(node);
    }
    override home() {
      const { eye, center, up } = this.getHomePosition();
      this.#pose = lookAt(eye, center, up);
    }
    override getMatrix = () => matrixOf([], this.#pose);
    override getInverseMatrix = () => viewMatrixOf([], this.#pose);
  }
  expect(checkManipulator(() => new Classic())).toEqual([]);
});

/** Sound as it stands: the wheel sets it spinning, and it slows down. Each subclass below breaks one thing. */
class Top extends CameraManipulator {
  speed = 0;
  override get moving() {
    return this.speed !== 0;
  }
  override init() {
    this.speed = 0;
  }
  override handle(event: ViewEvent) {
    if (event.type === 'wheel') this.speed = Math.sign(event.dy);
    return event.type === 'wheel';
  }
  override advance(dt: number) {
    this.spin(this.speed * (1 - Math.exp(-dt)));
    this.speed = Math.abs(this.speed) < 1e-3 ? 0 : this.speed * Math.exp(-dt);
  }
  spin(angle: number) {
    turn(this.pose, centerOf([0, 0, 0], this.pose), [0, 0, 1], angle, 0);
  }
}

const scaled = (matrix: Mat4, isScaled: (i: number) => boolean, factor: number) =>
  matrix.map((value, i) => (isScaled(i) ? factor * value : value));

class Endless extends Top {
  override advance(dt: number) {
    this.spin(this.speed * dt);
  }
}

// prettier-ignore
const broken: [Check, string, typeof Top, RegExp][] = [
  ['inverse', 'its inverse lags', class extends Top {
    override getInverseMatrix(out: Mat4 = []) {
      const pose = clonePose(this.pose);
      pose.eye[0] += this.speed;
      return viewMatrixOf(out, pose);
    }
  }, /wheel.*not the inverse/],
  ['rigid', 'both matrices scale', class extends Top {
    override getMatrix = () => scaled(super.getMatrix(), (i) => i < 12, 1.01);
    override getInverseMatrix = () => scaled(super.getInverseMatrix(), (i) => i % 4 < 3, 1 / 1.01);
    override setByInverseMatrix = (matrix: ArrayLike<number>) => super.setByInverseMatrix(scaled(Array.from(matrix), (i) => i % 4 < 3, 1.01));
  }, /not rigid/],
  ['finite', 'it divides by a wheel delta of 0', class extends Top {
    override handle(event: ViewEvent) {
      if (event.type === 'wheel') this.speed = event.dy / Math.abs(event.dy);
      return event.type === 'wheel';
    }
  }, /no movement.*NaN/],
  ['throws', 'it needs a scene', class extends Top {
    override setNode(node: SceneData | null) {
      super.setNode(node);
      if (!node) throw new Error('no scene');
    }
  }, /removed.*no scene/],
  ['home', 'home ignores where the scene is', class extends Top {
    override home() {
      this.init();
      this.setPose(lookAt([0, -3 * this.modelSize - 1, 0], [0, 0, 0], [0, 0, 1]));
    }
  }, /Y-up.*out of the picture/],
  ['home', 'home is too far away', class extends Top {
    override home() {
      super.home();
      this.distance *= 100;
    }
  }, /speck/],
  ['roundTrip', 'it takes only the position from a matrix', class extends Top {
    override setByMatrix(matrix: ArrayLike<number>) {
      this.setPose({ ...this.pose, eye: [matrix[12]!, matrix[13]!, matrix[14]!] });
    }
  }, /setByMatrix/],
  ['roundTrip', 'it takes an inverse for a matrix', class extends Top {
    override setByInverseMatrix = (matrix: ArrayLike<number>) => this.setByMatrix(matrix);
  }, /setByInverseMatrix/],
  ['frameRate', 'it steps once a frame', class extends Top {
    override advance = (dt: number) => super.advance(dt && 1 / 60);
  }, /differs by \d+.*30 and 240/],
  ['frameRate', 'it integrates coarsely', class extends Top {
    override advance(dt: number) {
      this.spin(this.speed * dt);
      this.speed = Math.abs(this.speed) < 1e-3 ? 0 : this.speed * Math.exp(-2 * dt);
    }
  }, /differs by 2\.\d%/],
  ['rest', 'it never slows down', Endless, /never comes to rest/],
  ['rest', 'it does not say that it is moving', class extends Top {
    override get moving() {
      return false;
    }
  }, /`moving` is false/],
];

describe('a manipulator broken in one way', () => {
  test('passes before it is broken', () => expect(checkManipulator(() => new Top())).toEqual([]));

  test.each(broken)('fails only %s when %s', (check, _, Manipulator, message) => {
    expect(checkManipulator(() => new Manipulator())).toEqual([{ check, message: expect.stringMatching(message) }]);
  });
});

test('a check can be declared inapplicable, by its right name', () => {
  const declaring = (name: string) => () => Object.assign(new Endless(), { inapplicableChecks: [name] });
  expect(checkManipulator(declaring('rest'))).toEqual([]);
  expect(checkManipulator(declaring('home'))).toHaveLength(1);
  expect(() => checkManipulator(declaring('resting'))).toThrow('inapplicableChecks');
});

test("a manipulator's own keys are tried", () => {
  const throwing = () =>
    new OrbitManipulator({
      bindings: [{ on: 'hold', code: 'KeyJ', modifiers: { alt: true }, action: 'turn' }],
      actions: { turn: () => expect.unreachable() },
    });
  expect(checkManipulator(throwing)).toEqual([{ check: 'throws', message: expect.stringContaining('alt+KeyJ') }]);
});

test("a scene of the caller's takes the place of the three", () => {
  const fixed = () => {
    const orbit = new OrbitManipulator();
    orbit.setHomePosition([0, -5, 0], [0, 0, 0], [0, 0, 1]);
    return orbit;
  };
  expect(checkManipulator(fixed).map(({ check }) => check)).toEqual(['home']);
  expect(checkManipulator(fixed, { scene: box() })).toEqual([]);
});

test('create must make a new manipulator each time', () => {
  const orbit = new OrbitManipulator();
  expect(() => checkManipulator(() => orbit)).toThrow('create');
  expect(() => checkManipulator(orbit as never)).toThrow('create');
});
