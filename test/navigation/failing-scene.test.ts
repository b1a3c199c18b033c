import { clonePose, KeySwitchManipulator, OrbitManipulator } from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { describe, expect, test } from 'vitest';
import { poseGap } from '../../src/testing/measures.js';
import { manipulators, viewpoints, type Subject } from '../support/manipulators.js';

const FAILURE = new Error('no answer');
const orbit = () => new OrbitManipulator();

const stateOf = ({ cameraManipulator: { active }, pose }) => ({ kind: active.constructor, pose: clonePose(pose) });
const same = (a, b) => a.kind === b.kind && poseGap(a.pose, b.pose, a.pose.distance) < 1e-9;

/** Makes a change in which only the scene query with this index fails. */
function attempt({ world }: Subject, create, change, failing: number) {
  let left = Infinity;
  const ask = () => {
    if (left-- === 0) throw FAILURE;
    return true;
  };
  const scene = {
    getBound: (out) => ask() && world.scene.getBound(out),
    intersect: (...query) => ask() && world.scene.intersect(...query),
  };
  const { view } = new Driver(create(), { ...world, scene });
  void view.setPose(viewpoints[2]);
  const before = stateOf(view);
  let threw = false;
  left = failing;
  try {
    change(view);
  } catch (error) {
    expect(error).toBe(FAILURE);
    threw = true;
  }
  left = Infinity;
  view.refresh();
  expect(view.cameraManipulator.active.view).toBe(view);
  return { before, after: stateOf(view), threw };
}

function expectWholeOrNothing(subject: Subject, create, change) {
  const whole = attempt(subject, create, change, Infinity).after;
  const tries = Array.from({ length: 12 }, (_, failing) => attempt(subject, create, change, failing));
  expect(tries[0].threw).toBe(true);
  tries.forEach(({ before, after }, i) => expect(same(before, after) || same(whole, after), `query ${i}`).toBe(true));
}

describe('when a scene query throws, a change is made whole or not at all', () => {
  describe.each([true, false])('in a handover, going home: %s', (home) => {
    test.each(manipulators)('to $name', (subject) => {
      const change = (view) => view.setCameraManipulator(subject.create(), home);
      expectWholeOrNothing(subject, orbit, change);
    });
  });

  describe.each(manipulators.filter(({ name }) => /Terrain|Drive|Walk|Globe/.test(name)))('with $name', (subject) => {
    test('in a switch', () => {
      const members = () => [{ manipulator: orbit() }, { manipulator: subject.create() }];
      const create = () => new KeySwitchManipulator({ members: members() });
      expectWholeOrNothing(subject, create, (view) => view.cameraManipulator.select(1));
    });

    test('in setPose', () => {
      expectWholeOrNothing(subject, subject.create, (view) => view.setPose(viewpoints[1]));
    });

    test('in home', () => {
      expectWholeOrNothing(subject, subject.create, (view) => view.home());
    });
  });
});
