import { DoubleSide, type Material } from 'three';
import { MTLLoader } from 'three/addons/loaders/MTLLoader.js';
import { Problem } from '../problem.js';
import type { Reading } from '../reading.js';
import { linesOf } from '../text.js';
import type { Textures } from '../textures.js';
import { readTextureStatement, withoutComment } from '../wavefront.js';
import { Numbers } from './numbers.js';

/** The texture statements that MTLLoader shows, and the ambient map, which in practice repeats the diffuse one. */
const knownMaps = /^(map_(k[adse]|d|bump)|bump|disp|norm)$/i;

/** The materials of an OBJ's MTL files. */
export interface Library {
  /** Whether every MTL file was read. */
  whole: boolean;
  find(name: string): Material | undefined;
}

/** Reads the MTL files that an OBJ names. One that is missing or unreadable becomes a warning. */
export async function readLibrary(names: string[], textures: Textures, reading: Reading): Promise<Library> {
  const texts: string[] = [];
  for (const name of names) {
    let prefix = '';
    try {
      const file = reading.find(name);
      prefix = `${name} was not used: `;
      const lines = linesOf(await reading.bytesOf(file));
      if (!lines.some((line) => /^\s*newmtl/i.test(line))) throw new Problem('it defines no material');
      const numbers = new Numbers();
      const text = lines.map((line, index) => tidy(line, name, (word) => numbers.read(index, word))).join('\n');
      numbers.finish();
      texts.push(text);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      reading.warnings.add(prefix + error.message);
    }
  }

  const loader = new MTLLoader(textures.manager);
  loader.setMaterialOptions({ side: DoubleSide });
  const creator = loader.parse(texts.join('\n'), '');
  const find = (name: string) => {
    if (!Object.hasOwn(creator.materialsInfo, name)) return undefined;
    const statements = creator.materialsInfo[name]!;
    // Exporters disagree on which way round Tr runs, but not on d.
    if ('d' in statements) delete statements.tr;
    for (const keyword of Object.keys(statements).filter((each) => /^(map_|refl$|decal$)/.test(each))) {
      if (!knownMaps.test(keyword)) reading.warnings.add(`its ${keyword} textures are not shown`);
    }
    return creator.create(name);
  };
  return { whole: texts.length === names.length, find };
}

/** Rewrites a line in the plain form that MTLLoader reads rightly. */
function tidy(line: string, library: string, numberOf: (word: string | undefined) => number): string {
  const texture = readTextureStatement(line, library);
  if (texture) {
    // MTLLoader takes any other option for part of the name, and counts on three values for a scale or an offset.
    const options = texture.options.flatMap(([flag, u, v]) => {
      if (flag === '-s' || flag === '-o') return [flag, numberOf(u), numberOf(v ?? (flag === '-s' ? '1' : '0')), 0];
      return flag === '-bm' ? [flag, numberOf(u)] : [];
    });
    return [texture.keyword, ...options, texture.reference].join(' ');
  }
  const [keyword = '', ...words] = withoutComment(line).split(/\s+/);
  if (/^k[dse]$/i.test(keyword)) {
    if (/^(spectral|xyz)$/i.test(words[0] ?? '')) return '';
    // One value is a grey.
    return [keyword, ...[0, 1, 2].map((i) => numberOf(words[words.length > 1 ? i : 0]))].join(' ');
  }
  if (/^(ns|d|tr)$/i.test(keyword)) return `${keyword} ${numberOf(words[words[0] === '-halo' ? 1 : 0])}`;
  return [keyword, ...words].join(' ');
}
