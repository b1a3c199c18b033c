import { appendFileSync, chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { alias } from '../entries.js';
import { root } from '../project.js';

const notices = 'THIRD-PARTY-LICENSES.md';

/** Builds the viewer and the command into `outDir`, each with its dependencies and their licences inside. */
export async function buildApp(outDir) {
  // Vite would follow a test runner's NODE_ENV.
  process.env.NODE_ENV = 'production';
  await build({
    configFile: join(root, 'viewer/vite.config.js'),
    logLevel: 'warn',
    build: { outDir: join(outDir, 'viewer'), license: { fileName: notices } },
  });
  appendFileSync(join(outDir, 'viewer', notices), readFileSync(new URL('decoder-licenses.md', import.meta.url)));
  await buildCommand(outDir);
}

/** Builds the command alone. It serves whatever is in the `viewer` folder of `outDir`. */
export async function buildCommand(outDir) {
  await build({
    configFile: false,
    root,
    logLevel: 'warn',
    resolve: { alias },
    ssr: { noExternal: true },
    build: {
      ssr: 'cli/main.ts',
      outDir: join(outDir, 'cli'),
      emptyOutDir: true,
      target: 'node20',
      license: { fileName: notices },
    },
  });
  chmodSync(join(outDir, 'cli/main.js'), 0o755);
}
