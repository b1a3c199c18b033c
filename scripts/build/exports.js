import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { root } from '../project.js';

const { exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/** Each entry point in the package's `exports`: its subpath, or `index` for the main one, and its module within dist/. */
export const exported = Object.entries(exports)
  .filter(([, target]) => target.default)
  .map(([subpath, target]) => ({ name: subpath.slice(2) || 'index', file: posix.relative('dist', target.default) }));
