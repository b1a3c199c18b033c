// `npm run soak [-- EVENTS]`: fifteen Views take good and bad steps for their whole lives, and the heap must stay flat.
import assert from 'node:assert';
import { getHeapSpaceStatistics } from 'node:v8';
import fc from 'fast-check';
import { manipulators } from '../support/manipulators.js';
import { activeOf } from './invariants.js';
import { Harness } from './Harness.js';
import { settings } from './settings.js';
import { drag, step, type Step } from './steps.js';

const EVENTS = Number(process.argv[2] ?? 10_000_000);
assert(EVENTS >= 1, 'The number of events must be 1 or more');
const ROUNDS = 10;
/** The first rounds fill the engine's caches. */
const WARM_UP = 2;
/** In bytes. Over ten million events, a leak of a quarter of a byte each would show. */
const MOST_GROWTH = 2e6;

// As in life, most events belong to strokes, with many to a frame.
const mix = fc.oneof(
  { weight: 7, arbitrary: step },
  drag.map((one): Step => ({ ...one, events: 250 })),
);
const source = fc.array(mix, { minLength: 200, maxLength: 200 });
const harnesses = manipulators.map((subject) => new Harness(subject));
for (const harness of harnesses)
  for (const { name } of manipulators) harness.take({ do: 'handover', to: name, reset: true });
let failures = 0;
let eventsOfFailed = 0;
const pushed = () => harnesses.reduce((sum, harness) => sum + harness.events, eventsOfFailed);

/** The bytes of live data. Compiled code is left out, since rare paths go on being optimised all through the run. */
async function heap(): Promise<number> {
  // Settled promises are let go only between tasks.
  await new Promise(setImmediate);
  gc!();
  const data = getHeapSpaceStatistics().filter(({ space_name }) => !space_name.startsWith('code'));
  return data.reduce((sum, space) => sum + space.space_used_size, 0);
}

let { seed } = settings(1);
const heaps: number[] = [];
for (let round = 1; round <= ROUNDS; round++) {
  while (pushed() < (EVENTS * round) / ROUNDS) {
    const [steps] = fc.sample(source, { seed: seed++, numRuns: 1 });
    harnesses.forEach((harness, i) => {
      try {
        // Each begins with its own manipulator, and at its own place in the steps.
        harness.take({ do: 'handover', to: 'own', reset: false });
        for (let k = 0; k < steps!.length; k++) harness.take(steps![(k + 13 * i) % steps!.length]!);
        if ((seed + i) % 20 === 0) harness.assertUsable();
      } catch (error) {
        const { view } = harness;
        const state = `${activeOf(view)?.constructor.name} at ${JSON.stringify(view.pose)}`;
        console.error(`The View of ${manipulators[i]!.name} failed after ${pushed()} events, with ${state}:`, error);
        failures++;
        eventsOfFailed += harness.events;
        harnesses[i] = new Harness(manipulators[i]!);
      }
    });
  }
  heaps.push(await heap());
  console.log(`${pushed().toLocaleString('en').padStart(11)} events, heap ${(heaps.at(-1)! / 1e6).toFixed(2)} MB`);
}

const growth = Math.max(...heaps.slice(WARM_UP)) - heaps[WARM_UP - 1]!;
console.log(`${failures} failures. The heap grew by at most ${(growth / 1e6).toFixed(2)} MB after warming up.`);
assert(!failures, 'A View failed');
assert(growth < MOST_GROWTH, 'The heap is not flat');
