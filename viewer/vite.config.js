import { defineConfig } from 'vite';
import { alias } from '../scripts/entries.js';

export default defineConfig({
  root: import.meta.dirname,
  base: './',
  resolve: { alias },
  worker: { format: 'es' },
  build: {
    outDir: '../dist/viewer',
    emptyOutDir: true,
    license: { fileName: 'THIRD-PARTY-LICENSES.md' },
    // The page comes from the local disk, where size costs little.
    reportCompressedSize: false,
    chunkSizeWarningLimit: 2000,
  },
});
