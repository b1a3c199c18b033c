import { accessSync, constants, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { readPath } from 'plumbcam';
import { readViewpoint } from 'plumbcam/bcf';
import { checkSize, isModel, isOsg, isPathFile, isViewpointFile, whyUnsupported } from '../viewer/files/formats.js';
import { textOf } from '../viewer/files/text.js';
import { convertOsg } from './osgconv.js';
import { referredFiles, type LocalFile } from './references.js';

/** What the page is given. */
export interface Gathered {
  /** The files named and those that they refer to, with paths relative to the folder that holds them all. */
  files: LocalFile[];
  /** The camera paths. */
  paths: LocalFile[];
  viewpoints: LocalFile[];
}

/**
 * Checks the files named, so that a mistake is reported where it was typed. The function that it returns gathers them as
 * they are then, so that a reload shows whatever has been saved since.
 */
export async function openNamed(names: string[], pathName: string | undefined): Promise<() => Promise<Gathered>> {
  const paths = [pathName ?? [], names.filter(isPathFile)].flat().map((name) => explaining(name, readBy(readPath)));
  const viewpoints = names.filter(isViewpointFile).map((name) => explaining(name, readBy(readViewpoint)));
  const others = names.filter((name) => !isPathFile(name) && !isViewpointFile(name));
  const named = others.map((name) => explaining(name, locate));
  if (others.length && !others.some(isModel)) throw failure(others[0]!, new Error(whyUnsupported(others[0]!)));
  for (const [index, file] of named.entries()) {
    const problem = isOsg(file.path) && (await convertOsg(file))[0]!.problem;
    if (problem) throw failure(others[index]!, new Error(problem));
  }
  const byName = (files: LocalFile[]) => files.flatMap((file) => relativeToRoot([file]));
  return async () => ({ files: await gatherFiles(named), paths: byName(paths), viewpoints: byName(viewpoints) });
}

async function gatherFiles(named: LocalFile[]): Promise<LocalFile[]> {
  const files = new Map<string, LocalFile>();
  for (const file of named) {
    const found = isOsg(file.path) ? await convertOsg(file) : [file, ...referredFiles(file)];
    for (const each of found) files.set(each.path, { ...files.get(each.path), ...each });
  }
  return relativeToRoot([...files.values()]);
}

function relativeToRoot(files: LocalFile[]): LocalFile[] {
  let root = dirname(files[0]?.path ?? '');
  const isInRoot = ({ path }: LocalFile) => path.startsWith(join(root, sep));
  while (root !== dirname(root) && !files.every(isInRoot)) root = dirname(root);
  return files.map((file) => {
    const path = isInRoot(file) ? file.path.slice(join(root, sep).length) : file.path;
    return { ...file, path: path.replaceAll(sep, '/') };
  });
}

/** Throws unless the file can be read and is within the size limit. */
function locate(name: string): LocalFile {
  const stats = statSync(name);
  if (stats.isDirectory()) throw new Error('it is a folder. Name the model in it');
  if (!stats.isFile()) throw new Error('it is not a regular file');
  accessSync(name, constants.R_OK);
  checkSize(name, stats.size);
  return { path: resolve(name), location: realpathSync(name), named: true };
}

/** As `locate`, but it also throws if `read` does, given the file's text. */
function readBy(read: (text: string) => unknown): (name: string) => LocalFile {
  return (name) => {
    const file = locate(name);
    read(textOf(readFileSync(file.location)));
    return file;
  };
}

function explaining(name: string, work: (name: string) => LocalFile): LocalFile {
  try {
    return work(name);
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
