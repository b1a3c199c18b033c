import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';
import { alias } from './scripts/entries.js';

const browserTests = 'test/browser/**/*.test.ts';

/** The walks through real models fill one core for most of a deep run, so they start first and the rest runs beside. */
class WalksFirst extends BaseSequencer {
  async sort(files) {
    const rank = ({ moduleId }) => (moduleId.endsWith('test/models/walk.test.ts') ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  resolve: { alias },
  test: {
    // Vitest would leave a core idle, and load the library anew for each file.
    maxWorkers: '100%',
    isolate: false,
    sequence: { sequencer: WalksFirst },
    projects: [
      {
        extends: true,
        test: { name: 'node', include: ['test/**/*.test.ts'], exclude: [browserTests], testTimeout: 120_000 },
      },
      {
        extends: true,
        test: { name: 'browser', include: [browserTests], testTimeout: 180_000, hookTimeout: 300_000 },
      },
    ],
  },
});
