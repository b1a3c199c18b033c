import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { exported } from './exports.js';

/** With `moduleResolution: node`, TypeScript does not read `exports`. The package's `typesVersions` sends it to these. */
export function buildTypeEntries(outDir) {
  for (const { name, file } of exported) {
    const entry = `entries/${name}.d.ts`;
    mkdirSync(dirname(join(outDir, entry)), { recursive: true });
    writeFileSync(join(outDir, entry), `export * from '${posix.relative(posix.dirname(entry), file)}';\n`);
  }
}
