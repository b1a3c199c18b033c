import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { checkSize, extensionOf, isModel } from '../viewer/files/formats.js';
import { readGltfJson } from '../viewer/files/gltf-json.js';
import type { ModelFile } from '../viewer/files/launch.js';
import { candidatesFor, fold } from '../viewer/files/names.js';
import { readHeader } from '../viewer/files/ply-header.js';
import { textOf } from '../viewer/files/text.js';
import { materialLibraries, readTextureStatement } from '../viewer/files/wavefront.js';

/** A file that the server may give out. */
export interface LocalFile extends Omit<ModelFile, 'size' | 'content'> {
  /** Where the user or the model believes it to be. */
  path: string;
  /** Where its bytes are, with every link resolved. */
  location: string;
}

/** The buffers, materials and textures that `file` names and that lie in or below its own folder. */
export function referredFiles(file: LocalFile): LocalFile[] {
  const folder = dirname(file.path);
  const findAll = (references: string[]) => [...new Set(references)].flatMap((each) => findWithin(folder, each) ?? []);
  const references = referencesOf(file, extensionOf(file.path), '');
  if (extensionOf(file.path) !== '.obj') return findAll(references);
  return references.flatMap((reference) => {
    const library = findWithin(folder, reference);
    return library ? [library, ...findAll(referencesOf(library, '.mtl', reference))] : [];
  });
}

/** The file that `reference` means, in any letter case, unless a `..` or a link would lead out of `folder`. */
export function findWithin(folder: string, reference: string): LocalFile | undefined {
  // The page would show a second model.
  if (isModel(reference)) return undefined;
  for (const candidate of candidatesFor(reference)) {
    try {
      const path = candidate.split('/').reduce(stepInto, folder);
      const location = realpathSync(path);
      const inside = location.startsWith(join(realpathSync(folder), sep));
      if (inside && statSync(location).isFile()) return { path, location };
    } catch {
      // Not there. The page says what is missing.
    }
  }
  return undefined;
}

/** Only names that the folder lists are taken, which `..` is not. */
function stepInto(folder: string, step: string): string {
  const names = readdirSync(folder);
  const name = names.includes(step) ? step : names.find((each) => fold(each) === fold(step));
  if (name === undefined) throw new Error(`${step} is not in ${folder}`);
  return join(folder, name);
}

const scanners: Partial<Record<string, (bytes: Buffer, ownReference: string) => string[]>> = {
  '.gltf': gltfReferences,
  '.glb': gltfReferences,
  '.obj': (bytes) => materialLibraries(textOf(bytes)),
  '.mtl': (bytes, ownReference) => {
    const lines = textOf(bytes).split(/[\r\n]/);
    return lines.flatMap((line) => readTextureStatement(line, ownReference)?.reference ?? []);
  },
  '.ply': (bytes) => readHeader(bytes).textures,
  '.dae': colladaReferences,
  '.fbx': fbxReferences,
};

function referencesOf({ path, location }: LocalFile, extension: string, ownReference: string): string[] {
  const scan = scanners[extension];
  try {
    // The file may have been swapped for a link since the start.
    if (realpathSync(location) !== location) return [];
    checkSize(path, statSync(location).size);
    return scan?.(readFileSync(location), ownReference) ?? [];
  } catch {
    // The page reads the file in earnest, and says what is wrong with it.
    return [];
  }
}

function gltfReferences(bytes: Buffer): string[] {
  const { buffers = [], images = [] } = readGltfJson(bytes);
  return [...buffers, ...images].flatMap(({ uri }) => (uri && !/^data:/i.test(uri) ? uri : []));
}

const entities = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }));

function colladaReferences(bytes: Buffer): string[] {
  const names = textOf(bytes).matchAll(/<init_from>\s*(?:<ref>)?(?:<!\[CDATA\[([^\]]*)|([^<]*))/g);
  const character = (entity: string, name: string) =>
    name.startsWith('#') ? String.fromCodePoint(Number(`0${name.slice(1)}`)) : (entities.get(name) ?? entity);
  return Array.from(names, ([, literal, escaped]) => literal ?? escaped!.replace(/&(#?\w+);/g, character));
}

/** A name is in quotes in the text form, and follows an "S" and its length in the binary one. */
function fbxReferences(bytes: Buffer): string[] {
  const names = bytes.toString('latin1').matchAll(/File[nN]ame(?::\s*"([^"\n]*)"|S..\0\0)/gs);
  return Array.from(names, ({ 0: whole, 1: quoted, index }) => {
    if (quoted !== undefined) return Buffer.from(quoted, 'latin1').toString();
    const start = index + whole.length;
    return bytes.toString('utf8', start, start + bytes.readUInt32LE(start - 4));
  });
}
