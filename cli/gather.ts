import { accessSync, constants, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { readPath } from 'plumbcam';
import { checkSize, extensionOf, formatOf, osgExtensions, unsupportedFormat } from '../viewer/files/formats.js';
import type { Launch } from '../viewer/files/launch.js';
import { convertOsg } from './osgconv.js';
import { referredFiles, type LocalFile } from './references.js';

/** The files named and those that they refer to, with paths relative to the folder that holds them all. */
export async function gatherFiles(names: string[]): Promise<LocalFile[]> {
  const named = names.map((name) => ({ path: resolve(name), location: explaining(name, () => locate(name)) }));
  if (names.length && !names.some((name) => formatOf(name) ?? isOsg(name))) {
    throw failure(names[0]!, new Error(unsupportedFormat));
  }

  const files = new Map<string, LocalFile>();
  for (const [index, file] of named.entries()) {
    const found = isOsg(file.path)
      ? await convertOsg(file).catch((error: unknown) => Promise.reject(failure(names[index]!, error)))
      : [file, ...referredFiles(file)];
    for (const each of found) files.set(each.path, each);
  }

  const paths = [...files.keys()];
  let root = dirname(paths[0] ?? '');
  while (root !== dirname(root) && !paths.every((path) => path.startsWith(join(root, sep)))) root = dirname(root);
  const within = (path: string) => (path.startsWith(root) ? path.slice(join(root, sep).length) : path);
  return Array.from(files.values(), (file) => ({ ...file, path: within(file.path).replaceAll(sep, '/') }));
}

/** The camera path in the file `name`, checked now so that a mistake is reported where it was typed. */
export function readPathFile(name: string): Launch['path'] {
  return explaining(name, () => {
    const text = readFileSync(locate(name), 'utf8');
    readPath(text);
    return { name: basename(name), text };
  });
}

function isOsg(name: string): boolean {
  return osgExtensions.includes(extensionOf(name));
}

/** Where the file really is. Throws unless it can be read and is within the size limit. */
function locate(name: string): string {
  const stats = statSync(name);
  if (stats.isDirectory()) throw new Error('it is a folder. Name the model in it');
  if (!stats.isFile()) throw new Error('it is not a regular file');
  accessSync(name, constants.R_OK);
  checkSize(name, stats.size);
  return realpathSync(name);
}

function explaining<T>(name: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw failure(name, error);
  }
}

function failure(name: string, cause: unknown): Error {
  const { errno, message } = cause as NodeJS.ErrnoException;
  const reason = getSystemErrorMap().get(errno ?? 0)?.[1] ?? message.replace(/\.$/, '');
  // A name must not be able to send control codes to the terminal.
  return new Error(`cannot open ${name}: ${reason}.`.replace(/\p{Cc}/gu, '\ufffd'), { cause });
}
