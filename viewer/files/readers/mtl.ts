import { MTLLoader } from 'three/addons/loaders/MTLLoader.js';
import type { Reading } from '../reading.js';
import { readTextureStatement, withoutComment } from '../wavefront.js';
import { linesOf, numberOn } from './text.js';

/** The materials of an OBJ's MTL files. One that is missing or unreadable becomes a warning. */
export async function readMaterials(libraries: string[], reading: Reading): Promise<MTLLoader.MaterialCreator> {
  const texts: string[] = [];
  for (const library of libraries) {
    let prefix = '';
    try {
      const file = reading.find(library);
      prefix = `${library} was not used: `;
      const lines = linesOf(await reading.bytesOf(file));
      if (!lines.some((line) => /^\s*newmtl/i.test(line))) throw new Error('it defines no material');
      texts.push(lines.map((line, index) => tidy(line, index, library)).join('\n'));
    } catch (error) {
      reading.warnings.add(prefix + (error as Error).message);
    }
  }
  return new MTLLoader(reading.manager).parse(texts.join('\n'), '');
}

/** Rewrites a line in the plain form that MTLLoader reads rightly. */
function tidy(line: string, index: number, library: string): string {
  const texture = readTextureStatement(line, library);
  if (texture) {
    // MTLLoader takes any other option for part of the name, and counts on three values for a scale or an offset.
    const options = texture.options.flatMap(([flag, u, v]) => {
      if (flag === '-s' || flag === '-o') return [flag, u, v ?? (flag === '-s' ? 1 : 0), 0];
      return flag === '-bm' ? [flag, u] : [];
    });
    return [texture.keyword, ...options, texture.reference].join(' ');
  }
  const plain = withoutComment(line).replace(/\s+/, ' ');
  const [keyword = '', ...words] = plain.split(/\s+/);
  if (/^k[dse]$/i.test(keyword)) {
    if (/^(spectral|xyz)$/i.test(words[0] ?? '')) return '';
    // One value is a grey.
    return [keyword, ...[0, 1, 2].map((i) => numberOn(index, words[words.length > 1 ? i : 0]))].join(' ');
  }
  return /^(ns|d|tr)$/i.test(keyword) ? `${keyword} ${numberOn(index, words[words[0] === '-halo' ? 1 : 0])}` : plain;
}
