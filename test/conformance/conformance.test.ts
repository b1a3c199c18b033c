import { describe, expect, test } from 'vitest';
import { deviationOf, loadTraces, referenceFolder, replay } from './replay.js';

const traces = loadTraces(referenceFolder);

describe('the presets match OpenSceneGraph', () => {
  test.each(traces)('$topic', ({ cases, tolerance }) => {
    const expected = cases.filter((testCase) => testCase.kind === 'conform' && !deviationOf(testCase));
    const failures = expected.map((testCase) => [testCase.name, replay(referenceFolder, testCase, tolerance).failure]);
    expect(expected.length).toBeGreaterThan(0);
    expect(failures.filter(([, failure]) => failure)).toEqual([]);
  });
});

test('the replayer notices a checkpoint that is just out of tolerance', () => {
  const { cases, tolerance } = structuredClone(traces.find(({ topic }) => topic === 'orbit'));
  const [testCase] = cases;
  testCase.steps.findLast(({ expect }) => expect).expect.distance += 2 * tolerance.position * testCase.radius;
  expect(replay(referenceFolder, testCase, tolerance).failure).toMatch(/^distance is off/);
});
