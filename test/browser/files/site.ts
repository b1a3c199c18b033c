import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { buildCommand } from '../../../scripts/build/app.js';
import { alias } from '../../../scripts/entries.js';
import { startServing } from '../../support/viewer.js';

/** Builds the real command, with a page that reports what was loaded in the viewer's place. */
export async function installReporter() {
  const install = mkdtempSync(join(tmpdir(), 'plumbcam-files-'));
  await buildCommand(install);
  writeFileSync(join(install, 'package.json'), '{ "type": "module" }');
  await build({
    configFile: false,
    root: join(import.meta.dirname, 'page'),
    logLevel: 'error',
    resolve: { alias },
    worker: { format: 'es' },
    build: { outDir: join(install, 'viewer'), minify: false, reportCompressedSize: false },
  });
  return {
    start: (args: string[], cwd?: string) =>
      startServing(process.execPath, [join(install, 'cli/main.js'), '--no-open', '--port', '0', ...args], { cwd }),
    remove: () => rmSync(install, { recursive: true }),
  };
}
