import { readdirSync, readFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** The pages that are written, not generated, as paths from the root. */
export const pages = ['README.md', ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`)].filter(
  (page) => page.endsWith('.md') && existsSync(join(root, page)),
);

export const FENCED = /^( *)```(\w*).*\n([^]*?)^\1```/gm;

export const readPage = (page: string) => readFileSync(join(root, page), 'utf8');

/** A page's TypeScript blocks, each with the line of its opening fence. */
export function blocksOf(page: string) {
  const text = readPage(page);
  return [...text.matchAll(FENCED)]
    .filter((match) => /^(tsx?|typescript)$/.test(match[2]!))
    .map((match) => ({
      code: match[3]!,
      extension: match[2] === 'tsx' ? 'tsx' : 'ts',
      line: text.slice(0, match.index).split('\n').length,
    }));
}
