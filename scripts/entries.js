import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = new URL('../', import.meta.url);
const { paths } = JSON.parse(readFileSync(new URL('tsconfig.json', root), 'utf8')).compilerOptions;

/** Each public entry point's name and the absolute path of its source. */
export const entries = Object.entries(paths).map(([name, [source]]) => ({
  name,
  source: fileURLToPath(new URL(source, root)),
}));

/** Vite aliases that let the viewer, the examples and the tests import the library by its public names. */
export const alias = entries.map(({ name, source }) => ({ find: new RegExp(`^${name}$`), replacement: source }));
