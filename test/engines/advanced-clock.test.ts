import { expect, test } from 'vitest';
import { AdvancedClock } from '../../src/engines/react/AdvancedClock.js';

/** The milliseconds from the first stamp to the last. */
function spanOf(stamps) {
  const clock = new AdvancedClock();
  const times = stamps.map((elapsedTime) => clock.read({ frameloop: 'never', clock: { elapsedTime } }));
  return times.at(-1) - times[0];
}

test.each([
  ['milliseconds', [500, 516, 532], 32],
  ['milliseconds, with two frames close together', [500, 501, 517, 533, 533.4, 550], 50],
  ['milliseconds, with a stamp that trails the one before', [500, 490, 507, 523], 23],
  ['milliseconds, with a stamp that is no number', [500, NaN, 516], 16],
  ['seconds', [0, 0.02, 0.04], 40],
  ['seconds that start late', [90, 90.02, 90.04, 90.06], 60],
  ['seconds, with a long pause', [0, 0.02, 5.02, 5.04], 5040],
])("the time given to Fiber's advance may be %s", (_, stamps, span) => {
  expect(spanOf(stamps)).toBeCloseTo(span, 6);
});
