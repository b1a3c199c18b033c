import { Group, type AnimationClip, type Camera, type Object3D } from 'three';
import { countPrimitives, disposeAll } from './drawables.js';
import { checkSize, formatNames, formatOf, isCompanion, isModel, osgUp, usualUp, whyUnsupported } from './formats.js';
import type { ModelFile, UpAxis } from './launch.js';
import { nameOf } from './names.js';
import { PartWorker } from './PartWorker.js';
import { causeOf, listed, Problem } from './problem.js';
import { readPart, type Part } from './read-part.js';
import { Reading } from './reading.js';

/** One or more files, ready to draw. */
export interface Model {
  /** In the files' own coordinates. Its `animations` are the model's. */
  object: Object3D;
  /** The file's name, or the first few of several. Show it as text. */
  name: string;
  /** A guess from the format of the first file. */
  up: UpAxis;
  /** Instances included. */
  triangles: number;
  points: number;
  /** For an `AnimationMixer` on `object`. */
  animations: AnimationClip[];
  /** The cameras within `object`. */
  cameras: Camera[];
  /** What could not be shown, such as a missing texture, in sentences that name the file. */
  warnings: string[];
  /** Frees the geometry, materials and textures. */
  dispose(): void;
}

/** Options of `loadModel`. */
export interface LoadOptions {
  /** Told the share of the work done, rising from 0 to 1. */
  onProgress?: (fraction: number) => void;
  /** Abandons the load, which then rejects at once with the signal's reason. */
  signal?: AbortSignal;
}

/**
 * Reads every model among `files` into one; the other files serve as their buffers, materials and textures.
 * If no model can be shown it rejects with a `Problem` that has a line for each file. If only some fail, those become warnings.
 */
export async function loadModel(files: readonly ModelFile[], options: LoadOptions = {}): Promise<Model> {
  const { onProgress, signal = new AbortController().signal } = options;
  if (!files.length) throw new Problem('There is no file to open.');
  const models = files.filter(({ path }) => isModel(path));
  const worker = new PartWorker();
  const object = new Group();
  const shown: ModelFile[] = [];
  const warnings: string[] = [];
  const used = new Set<string>();
  for (const [index, file] of models.entries()) {
    const report = (fraction: number) => onProgress?.((index + fraction) / models.length);
    try {
      const part = await unlessAborted(signal, () => readFile(file, files, worker, report, signal));
      part.object.name = titleOf(file);
      object.add(part.object);
      object.animations.push(...part.object.animations);
      warnings.push(...part.warnings.map((warning) => `${titleOf(file)}: ${warning}.`));
      for (const path of part.used) used.add(path);
      shown.push(file);
    } catch (error) {
      if (signal.aborted) break;
      warnings.push(`Cannot open ${titleOf(file)}: ${causeOf(error, 'a model')}.`);
    }
    report(1);
  }
  worker.close();
  if (signal.aborted) disposeAll(object);
  signal.throwIfAborted();

  const unused = files.filter(({ path }) => !isModel(path) && !used.has(path));
  const strays = unused.filter(({ path }) => !isCompanion(path));
  warnings.push(...refusals(models.length || strays.length ? strays : unused));
  const [first] = shown;
  if (!first) throw new Problem(warnings.join('\n'));
  return {
    object,
    name: listed(shown.map(titleOf)),
    up: first.convertedFrom ? osgUp : usualUp[formatOf(first.path)!],
    ...countPrimitives(object),
    animations: object.animations,
    cameras: object.getObjectsByProperty('isCamera', true) as Camera[],
    warnings,
    dispose: () => disposeAll(object),
  };
}

/** What `loadModel` would call the model, if it could read all of `files`. */
export function nameOfModels(files: readonly ModelFile[]): string {
  return listed(files.filter(({ path }) => isModel(path)).map(titleOf));
}

function titleOf(file: ModelFile): string {
  return file.convertedFrom ?? nameOf(file.path);
}

/** One sentence for each reason why some of `files` cannot be opened. */
function refusals(files: ModelFile[]): string[] {
  return [...new Set(files.map(({ path }) => whyUnsupported(path)))].map((reason) => {
    const names = files.filter(({ path }) => whyUnsupported(path) === reason).map(titleOf);
    return `Cannot open ${listed(names)}: ${reason}.`;
  });
}

function unlessAborted<T>(signal: AbortSignal, start: () => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', reject, { once: true });
    start()
      .finally(() => signal.removeEventListener('abort', reject))
      .then(resolve, reject);
  });
}

async function readFile(
  file: ModelFile,
  files: readonly ModelFile[],
  worker: PartWorker,
  onProgress: (fraction: number) => void,
  signal: AbortSignal,
): Promise<Part> {
  const format = formatOf(file.path);
  if (file.problem) throw new Problem(file.problem);
  if (!format) throw new Problem(whyUnsupported(file.path));
  checkSize(file.path, file.size);
  // glTF needs no parsing but of its JSON, its decoders have their own workers, and three.js's JSON cannot carry all of it.
  if (formatNames[format] !== 'glTF') return worker.read({ file, files }, onProgress);
  return readPart(new Reading(file, files, onProgress, signal), import('./readers/gltf.js'));
}
