// A lint rule against import cycles. Unlike those of the usual plugins, it counts imports of types too.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import ts from 'typescript';

const sourceOf = (file, specifier) => resolve(dirname(file), specifier).replace(/\.js$/, '.ts');
const known = new Map();

function importsOf(file) {
  if (!known.has(file)) {
    const { importedFiles } = ts.preProcessFile(existsSync(file) ? readFileSync(file, 'utf8') : '');
    const local = importedFiles.filter(({ fileName }) => fileName.startsWith('.'));
    known.set(
      file,
      local.map(({ fileName }) => sourceOf(file, fileName)),
    );
  }
  return known.get(file);
}

/** The chain of imports from one file to another, or null. */
function chain(from, to, seen = new Set()) {
  if (from === to) return [to];
  if (seen.has(from)) return null;
  seen.add(from);
  for (const next of importsOf(from)) {
    const rest = chain(next, to, seen);
    if (rest) return [from, ...rest];
  }
  return null;
}

export const noCycles = {
  create: (context) => ({
    'ImportDeclaration, ExportNamedDeclaration[source], ExportAllDeclaration, ImportExpression'({ source }) {
      const cycle = source.value?.startsWith('.') && chain(sourceOf(context.filename, source.value), context.filename);
      if (!cycle) return;
      context.report({ node: source, message: `Import cycle: ${cycle.map((file) => basename(file)).join(' → ')}` });
    },
  }),
};
