import { CameraManipulator, OrbitManipulator, type Mat4 } from 'plumbcam';
import { expect, test } from 'vitest';
import { manipulators } from '../support/manipulators.js';
import { Harness } from './Harness.js';

const { world } = manipulators[0]!;

class Scaled extends OrbitManipulator {
  override getMatrix(): Mat4 {
    return super.getMatrix().map((value) => 2 * value);
  }
}

class Restless extends OrbitManipulator {
  override get moving() {
    return true;
  }
}

test.each<[string, () => CameraManipulator]>([
  ['not finite and rigid', () => new Scaled()],
  ['locked, but rolled', () => new OrbitManipulator({ settle: (pose) => void (pose.rotation = [0, 0.6, 0, 0.8]) })],
  ['never comes to rest', () => new Restless()],
  ['a normal gesture does nothing', () => new CameraManipulator()],
])('the properties notice: %s', (message, create) => {
  const harness = new Harness({ name: 'Broken', create, world });
  expect(() => harness.assertUsable()).toThrow(message);
});

test('the properties notice a pose outside its limits', () => {
  const harness = new Harness(manipulators[0]!);
  harness.take({ do: 'limits', name: 'elevation' });
  harness.view.constraints.pop();
  expect(() => harness.take({ do: 'advance', seconds: 0.016 })).toThrow('is outside');
});
