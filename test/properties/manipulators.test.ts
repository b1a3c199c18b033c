import fc from 'fast-check';
import * as osg from 'plumbcam/osg';
import { describe, test } from 'vitest';
import { manipulators } from '../support/manipulators.js';
import { Harness } from './Harness.js';
import { settings } from './settings.js';
import { mishap, step, type Step } from './steps.js';

const FRAME: Step = { do: 'advance', seconds: 0.016 };

function forAny(one: fc.Arbitrary<Step>, runs: number, holds: (steps: Step[]) => void) {
  const property = fc.property(fc.array(one, { maxLength: 80, size: 'max' }), (steps) => holds([...steps, FRAME]));
  fc.assert(property, settings(runs));
}

describe.each(manipulators)('$name', (subject) => {
  function survives(steps: Step[], finiteOnly = false) {
    const harness = new Harness(subject, { finiteOnly });
    for (const one of steps) harness.take(one);
    harness.assertUsable();
  }

  test('stays finite, rigid, level and within its limits through anything, and works afterwards', () => {
    forAny(step, 100, survives);
  });

  test('stays finite and usable after listeners and scene queries throw', () => {
    forAny(fc.oneof({ weight: 4, arbitrary: step }, mishap), 30, (steps) => survives(steps, true));
  });

  const preset = (osg as Record<string, unknown>)[`osg${subject.name}`] as object | undefined;
  if (!preset) return;
  test("stays finite and rigid with OpenSceneGraph's feel", () => {
    const create = (options?: object) => subject.create({ ...preset, ...options });
    forAny(step, 40, (steps) => {
      const harness = new Harness({ ...subject, create }, { finiteOnly: true });
      for (const one of steps) harness.take(one);
    });
  });
});
