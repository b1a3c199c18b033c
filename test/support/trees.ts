import { treesBuilt } from '../../src/engines/parts/trees.js';

/** Waits for the search trees that scenes have asked for. They ask through `import()`, which takes a turn of its own. */
export async function warm() {
  await import('../../src/engines/parts/trees.js');
  await new Promise((resolve) => setTimeout(resolve, 10));
  await treesBuilt();
}
