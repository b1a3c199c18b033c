// Builds the package into dist/.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { buildApp } from './build/app.js';
import { buildLibrary } from './build/library.js';
import { buildMinified } from './build/minified.js';
import { buildTypeEntries } from './build/typeEntries.js';
import { root } from './project.js';

const dist = join(root, 'dist');
rmSync(dist, { recursive: true, force: true });
await buildLibrary(dist);
buildTypeEntries(dist);
await buildMinified(dist);
await buildApp(dist);
