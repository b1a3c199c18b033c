type Run = (count: number) => void;

const ROUNDS = 41;
/** In milliseconds: short enough that most rounds are not interrupted, and long enough for the browser's coarse clock. */
const ROUND_LENGTH = 20;

const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * values.length)];

function timed(run: Run, count: number): number {
  const start = performance.now();
  run(count);
  return performance.now() - start;
}

/**
 * Microseconds per call of each, taking turns so that all meet the same machine.
 * It is the lower quartile of the rounds, since other work on the machine can only add time.
 */
export function race(runs: Record<string, Run>, rounds = ROUNDS): Record<string, number> {
  const entries = Object.entries(runs).map(([name, run]) => {
    let count = 1;
    for (let settled = 0; settled < 8;) {
      if (timed(run, count) < ROUND_LENGTH) count *= 2;
      else settled++;
    }
    return { name, run, count, times: [] as number[] };
  });
  for (let round = 0; round < rounds; round++) {
    for (const { run, count, times } of entries) times.push((1000 * timed(run, count)) / count);
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, quantile(times, 0.25)]));
}

/** Bytes of heap per call, once the code is optimised. The browser runs with room enough that nothing is collected. */
export function heapPer(run: Run, count: number): number {
  for (let i = 0; i < 20; i++) run(count);
  const growth = Array.from({ length: 5 }, () => {
    globalThis.gc();
    const before = performance.memory.usedJSHeapSize;
    run(count);
    return (performance.memory.usedJSHeapSize - before) / count;
  });
  return quantile(growth, 0.5);
}
