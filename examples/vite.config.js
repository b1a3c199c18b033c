import { defineConfig } from 'vite';
import { alias } from '../scripts/entries.js';

// The aliases point `plumbcam` at this checkout. A project that has installed it needs none.
export default defineConfig({
  root: import.meta.dirname,
  cacheDir: '../node_modules/.cache/plumbcam-examples',
  resolve: { alias },
  worker: { format: 'es' },
});
