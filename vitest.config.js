import { defineConfig } from 'vitest/config';
import { alias } from './scripts/entries.js';

const browserTests = 'test/browser/**/*.test.ts';

export default defineConfig({
  resolve: { alias },
  test: {
    // Vitest would leave a core idle, and load the library anew for each file.
    maxWorkers: '100%',
    isolate: false,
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
