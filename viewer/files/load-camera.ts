import { readPath, type AnimationPath } from 'plumbcam';
import { readViewpoint, type Viewpoint } from 'plumbcam/bcf';
import type { ModelFile } from './launch.js';
import { nameOf } from './names.js';
import { Problem } from './problem.js';
import { Reading } from './reading.js';
import { textOf } from './text.js';

async function load<Read>(file: ModelFile, signal: AbortSignal, read: (text: string) => Read): Promise<Read> {
  const reading = new Reading(file, [file], () => {}, signal);
  try {
    return read(textOf(await reading.bytesOf(reading.find(nameOf(file.path)))));
  } catch (cause) {
    // The library's readers too write their errors for the user.
    throw new Problem(`Cannot open ${nameOf(file.path)}. ${(cause as Error).message.replace(/\.?$/, '.')}`, { cause });
  }
}

/** Reads a camera path. It rejects with a `Problem` that names the file and the cause. */
export function loadPath(file: ModelFile, signal: AbortSignal): Promise<AnimationPath> {
  return load(file, signal, readPath);
}

/** Reads a BCF viewpoint. It rejects as `loadPath` does. */
export function loadViewpoint(file: ModelFile, signal: AbortSignal): Promise<Viewpoint> {
  return load(file, signal, readViewpoint);
}
