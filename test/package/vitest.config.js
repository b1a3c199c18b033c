import { defineConfig } from 'vitest/config';

// These install from the registry, so `npm test` leaves them to `npm run check:package`.
export default defineConfig({
  test: { include: ['test/package/*.check.ts'], testTimeout: 900_000, hookTimeout: 900_000 },
});
