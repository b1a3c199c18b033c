import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, sourceDigest } from '../project.js';

const cache = join(root, 'node_modules/.cache/plumbcam');
const day = 24 * 60 * 60 * 1000;

/**
 * The path of the command, built with the viewer from the present sources unless that has been done before.
 * A build appears whole and is never changed, so any number of processes may ask at once.
 */
export async function cachedCommand() {
  const folder = join(cache, sourceDigest());
  if (!existsSync(folder)) {
    console.error('Building the viewer.');
    mkdirSync(cache, { recursive: true });
    removeOldBuilds();
    const draft = mkdtempSync(join(cache, 'draft-'));
    try {
      const { buildApp } = await import('./app.js');
      await buildApp(draft);
      writeFileSync(join(draft, 'package.json'), '{ "type": "module" }\n');
      renameSync(draft, folder);
    } catch (error) {
      rmSync(draft, { recursive: true, force: true });
      // Another process may have finished first.
      if (!existsSync(folder)) throw error;
    }
  }
  return join(folder, 'cli/main.js');
}

function removeOldBuilds() {
  for (const build of readdirSync(cache).map((name) => join(cache, name))) {
    const made = statSync(build, { throwIfNoEntry: false })?.mtimeMs;
    if (Date.now() - made > day) rmSync(build, { recursive: true, force: true });
  }
}
