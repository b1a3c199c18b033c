// What the other scripts share. It needs nothing installed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The checkout's folder. */
export const root = fileURLToPath(new URL('..', import.meta.url));

/** Runs a program in the checkout, and ends this one too if it fails. */
export function run(program, args, options = {}) {
  // On Windows, npm is a batch file.
  const shell = program === 'npm' && process.platform === 'win32';
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit', shell, ...options });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

/** Runs a script, given by its path in the checkout. */
export function runNode(script, args = [], options = {}) {
  run(process.execPath, [join(root, script), ...args], options);
}

/** Installs the dependencies, unless each is there in the version that the lock file gives. */
export function installDependencies() {
  const readJson = (...path) => JSON.parse(readFileSync(join(root, ...path), 'utf8'));
  const { packages } = readJson('package-lock.json');
  const installed = Object.keys(packages[''].devDependencies)
    .map((name) => `node_modules/${name}`)
    .every(
      (folder) =>
        existsSync(join(root, folder)) && readJson(folder, 'package.json').version === packages[folder].version,
    );
  if (installed) return;
  console.error('Installing the dependencies.');
  // Without its scripts, since `prepare` would build more than the caller needs.
  run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']);
}

/** A digest of everything that a build depends on. */
export function sourceDigest() {
  const hash = createHash('sha256');
  const add = (path) => {
    const location = join(root, path);
    if (statSync(location).isFile()) hash.update(`${path}\0`).update(readFileSync(location));
    else for (const name of readdirSync(location).sort()) add(join(path, name));
  };
  ['src', 'viewer', 'cli', 'scripts/build', 'package.json', 'package-lock.json', 'tsconfig.json'].forEach(add);
  return hash.digest('hex').slice(0, 16);
}
