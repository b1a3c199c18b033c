import { Group, type AnimationClip, type Camera, type Object3D } from 'three';
import { checkSize, extensionOf, formatOf, osgExtensions, osgUp, unsupportedFormat, usualUp } from './formats.js';
import type { Format } from './formats.js';
import type { ModelFile, UpAxis } from './launch.js';
import { nameOf } from './names.js';
import { countPrimitives, disposeAll, prepare } from './prepare.js';
import { Reading, type Reader } from './reading.js';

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
  /** Abandons the load, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** Each reader is fetched when its format is first met. */
const readers: Record<Format, () => Promise<{ read: Reader }>> = {
  '.gltf': () => import('./readers/gltf.js'),
  '.glb': () => import('./readers/gltf.js'),
  '.obj': () => import('./readers/obj.js'),
  '.stl': () => import('./readers/stl.js'),
  '.ply': () => import('./readers/ply.js'),
  '.fbx': () => import('./readers/fbx.js'),
  '.dae': () => import('./readers/collada.js'),
  '.3mf': () => import('./readers/3mf.js'),
};

/**
 * Reads every model among `files` into one; the other files serve as their buffers, materials and textures.
 * If no model can be shown it rejects, naming the file and the cause. If only some fail, those become warnings.
 */
export async function loadModel(files: readonly ModelFile[], { onProgress, signal }: LoadOptions = {}): Promise<Model> {
  if (!files.length) throw new Error('There is no file to open.');
  const models = files.filter(({ path }) => formatOf(path) ?? osgExtensions.includes(extensionOf(path)));
  if (!models.length) models.push(files[0]!);

  const object = new Group();
  const shown: ModelFile[] = [];
  const warnings: string[] = [];
  for (const [index, file] of models.entries()) {
    const report = (fraction: number) => onProgress?.((index + fraction) / models.length);
    const reading = new Reading(file, files, report, signal);
    try {
      const part = await readPart(reading);
      object.add(part);
      object.animations.push(...part.animations);
      warnings.push(...Array.from(reading.warnings, (warning) => `${titleOf(file)}: ${warning}.`));
      shown.push(file);
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      warnings.push(`Cannot open ${titleOf(file)}: ${cause}.`);
    } finally {
      reading.close();
    }
    if (signal?.aborted) disposeAll(object);
    signal?.throwIfAborted();
    report(1);
  }

  const [first] = shown;
  if (!first) throw new Error(warnings.join(' '));
  return {
    object,
    name: shown.slice(0, 3).map(titleOf).join(', ') + (shown.length > 3 ? ` and ${shown.length - 3} more` : ''),
    up: first.convertedFrom ? osgUp : usualUp[formatOf(first.path)!],
    ...countPrimitives(object),
    animations: object.animations,
    cameras: object.getObjectsByProperty('isCamera', true) as Camera[],
    warnings,
    dispose: () => disposeAll(object),
  };
}

function titleOf(file: ModelFile): string {
  return file.convertedFrom ?? nameOf(file.path);
}

async function readPart(reading: Reading): Promise<Object3D> {
  const { path, size } = reading.file;
  if (osgExtensions.includes(extensionOf(path))) {
    throw new Error(
      'OpenSceneGraph files need osgconv, which a page cannot run. Name the file to the plumbcam command',
    );
  }
  const format = formatOf(path);
  if (!format) throw new Error(unsupportedFormat);
  checkSize(path, size);
  const [bytes, { read }] = await Promise.all([reading.bytesOf(reading.file), readers[format]()]);
  if (!bytes.byteLength) throw new Error('the file is empty');
  const content = await reading.withTextures(() => read(bytes, reading));
  const part = new Group().add(content);
  part.name = titleOf(reading.file);
  part.animations = content.animations;
  prepare(part);
  return part;
}
