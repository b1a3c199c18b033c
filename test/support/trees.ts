import { workDone } from '../../src/engines/parts/slices.js';

/** Waits for the search trees that scenes have asked for. They ask through `import()`, which takes a turn of its own. */
export async function warm() {
  await Promise.all([import('../../src/engines/parts/trees.js'), import('../../src/engines/three/sieve.js')]);
  await new Promise((resolve) => setTimeout(resolve, 10));
  await workDone();
}
