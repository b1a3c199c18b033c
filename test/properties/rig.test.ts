import { CameraManipulator, OrbitManipulator, type Mat4 } from 'plumbcam';
import { expect, test } from 'vitest';
import { manipulators } from '../support/manipulators.js';
import { Rig } from './Rig.js';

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
  const rig = new Rig({ name: 'Broken', create, world });
  expect(() => rig.assertUsable()).toThrow(message);
});

test('the properties notice a pose outside its limits', () => {
  const rig = new Rig(manipulators[0]!);
  rig.take({ do: 'limits', name: 'elevation' });
  rig.view.constraints.pop();
  expect(() => rig.take({ do: 'advance', seconds: 0.016 })).toThrow('is outside');
});
