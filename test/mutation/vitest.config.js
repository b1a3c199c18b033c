// The quick tests of the maths and the core, which Stryker runs against each mutant.
import { defineConfig } from 'vitest/config';
import { alias } from '../../scripts/entries.js';

export default defineConfig({
  resolve: { alias },
  test: {
    include: [
      'test/{core,math}/*.test.ts',
      'test/globe/places.test.ts',
      'test/conformance/*.test.ts',
      'test/manipulators/{defects,followers}.test.ts',
      'test/navigation/{bad-input,commands,pointer,transitions}.test.ts',
    ],
    isolate: false,
  },
});
