import { appendFileSync, chmodSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { alias } from '../entries.js';
import { root } from '../project.js';

const notices = 'THIRD-PARTY-LICENSES.md';

/** Builds the viewer and the command into `outDir`, each with its dependencies and their licences inside. */
export async function buildApp(outDir) {
  // Vite would follow a test runner's NODE_ENV.
  process.env.NODE_ENV = 'production';
  const workerPackages = new Set();
  await build({
    configFile: join(root, 'viewer/vite.config.js'),
    logLevel: 'warn',
    worker: { plugins: () => [notePackages(workerPackages)] },
    build: { outDir: join(outDir, 'viewer'), license: { fileName: notices } },
  });
  const noticesFile = join(outDir, 'viewer', notices);
  for (const folder of [...workerPackages].sort()) addLicense(noticesFile, folder);
  appendFileSync(noticesFile, `\n${readFileSync(new URL('other-licenses.md', import.meta.url), 'utf8')}`);
  await buildCommand(outDir);
}

/** A plugin that adds the folders of the bundled packages to `folders`. Vite's own list leaves out those of workers. */
function notePackages(folders) {
  return {
    name: 'note-packages',
    generateBundle(_, bundle) {
      for (const id of Object.values(bundle).flatMap((chunk) => chunk.moduleIds ?? [])) {
        const folder = /^[^\0]*[/\\]node_modules[/\\](@[^/\\]+[/\\])?[^/\\]+/.exec(id)?.[0];
        if (folder) folders.add(folder);
      }
    },
  };
}

/** Adds the licence of the package in `folder`, as Vite writes one, unless it is there already. */
function addLicense(noticesFile, folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const heading = `## ${name} - ${version} (${license})`;
  if (readFileSync(noticesFile, 'utf8').includes(heading)) return;
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  const text = file ? readFileSync(join(folder, file), 'utf8').trim() : 'Its licence is given below.';
  appendFileSync(noticesFile, `\n${heading}\n\n${text}\n`);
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
