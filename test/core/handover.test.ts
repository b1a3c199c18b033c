import { expect, test } from 'vitest';
import * as plumbcam from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { box } from '../support/scenes.js';
import { expectNear } from './support.js';

const { CameraManipulator, OrbitManipulator, clonePose, lookAt, matrixOf, viewMatrixOf } = plumbcam;
const wall = box([-9, 4, -9], [9, 5, 9]);
/** Looks north at the wall, with its center 2 ahead. */
const at = (y: number) => lookAt([1, y, 0], [1, y + 2, 0], [0, 0, 1]);

/** Keeps its own state, which no setter reaches. */
class Closed extends CameraManipulator {
  own = at(-20);
  getInverseMatrix(out = []) {
    return viewMatrixOf(out, this.own);
  }
}
class ByPose extends Closed {
  setPose(pose) {
    this.own = clonePose(pose);
  }
  setByMatrix() {
    throw new Error('The pose was enough');
  }
}
class ByMatrix extends Closed {
  setByMatrix(matrix) {
    this.own.eye = matrix.slice(12, 15);
  }
}

function start(manipulator, camera?) {
  const { view } = new Driver(new OrbitManipulator(), { scene: wall, camera });
  void view.setPose(at(-6));
  view.setCameraManipulator(manipulator, false);
  return view;
}

test.each([ByPose, ByMatrix])('%o is handed the picture through its own setter', (Manipulator) => {
  expectNear(matrixOf([], start(new Manipulator()).pose), matrixOf([], at(-6)));
});

test('one that no setter reaches is left alone by a constraint', () => {
  const view = start(new Closed());
  const before = clonePose(view.cameraManipulator.pose);
  view.constraints.push((pose) => void (pose.eye[2] = 3));
  view.refresh();
  expect(view.pose.eye[2]).toBe(3);
  expect(view.cameraManipulator.pose).toEqual(before);
});

test('a matrix that is not finite leaves the picture as it was', () => {
  const view = start(new ByPose());
  view.cameraManipulator.own.eye[0] = NaN;
  view.refresh();
  expectNear(view.pose.eye, at(-6).eye);
});

test('one that has a distance of its own keeps it', () => {
  const manipulator = Object.defineProperty(new Closed(), 'distance', { value: 7 });
  expect(start(manipulator).pose.distance).toBe(7);
});

const orthographic = { readLens: (out) => void (out.orthographic = true), write() {} };

test.each([
  ['goes to the surface ahead once the eye has moved', CameraManipulator, -3, undefined, 7],
  ['stays if the eye has not', CameraManipulator, -6, undefined, 2],
  ['stays with nothing ahead', CameraManipulator, 6, undefined, 2],
  ['stays if it was a pivot', OrbitManipulator, -3, undefined, 2],
  ['stays if it gives the size of the picture', CameraManipulator, -3, orthographic, 2],
])('the center %s', (_, Manipulator, y, camera, distance) => {
  const view = start(new Manipulator(), camera);
  void view.setPose(at(y));
  view.setCameraManipulator(new OrbitManipulator(), false);
  expectNear(view.pose.distance, distance);
});
