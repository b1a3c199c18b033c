import { join } from 'node:path';
import { build, normalizePath } from 'vite';
import { root } from '../project.js';
import { exported } from './exports.js';

/** Whether `entry` is a module, or imports it by static imports alone. */
function isLoadedBy(entry, id, graph) {
  const ancestors = new Set([id]);
  for (const ancestor of ancestors) {
    for (const importer of graph.getModuleInfo(ancestor)?.importers ?? []) ancestors.add(importer);
  }
  return [...ancestors].some((ancestor) => normalizePath(ancestor) === entry);
}

/**
 * Bundles the library in `outDir` into `outDir/min`, for a page with an import map. All entry points share their code.
 * The quick start's lies in two chunks, one with three.js and one without, so that it takes few requests.
 */
export async function buildMinified(outDir) {
  const entry = Object.fromEntries(exported.map(({ name, file }) => [name, normalizePath(join(outDir, file))]));
  const forThree = (id, graph) => isLoadedBy(entry.three, id, graph);
  const needsThree = (id) => normalizePath(id).includes('/engines/three/');
  function chunkOf(id, graph) {
    if (!forThree(id, graph)) return isLoadedBy(entry.index, id, graph) ? 'core' : null;
    return needsThree(id) ? 'three' : 'core';
  }
  await build({
    configFile: false,
    root,
    logLevel: 'warn',
    build: {
      outDir: join(outDir, 'min'),
      emptyOutDir: true,
      target: 'es2022',
      lib: { entry, formats: ['es'] },
      rolldownOptions: {
        external: /^[@a-z](?!:)/i,
        preserveEntrySignatures: 'allow-extension',
        output: {
          // Vite would leave a library its white space.
          minify: true,
          entryFileNames: '[name].js',
          chunkFileNames: 'chunks/[name]-[hash].js',
          codeSplitting: {
            includeDependenciesRecursively: false,
            groups: [{ name: chunkOf, debugName: 'quick start' }],
          },
        },
      },
    },
  });
}
