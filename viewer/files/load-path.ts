import { readPath, type AnimationPath } from 'plumbcam';
import type { ModelFile } from './launch.js';
import { nameOf } from './names.js';
import { Problem } from './problem.js';
import { Reading } from './reading.js';
import { textOf } from './text.js';

/** Reads a camera path. It rejects with a `Problem` that names the file and the cause. */
export async function loadPath(file: ModelFile, signal: AbortSignal): Promise<AnimationPath> {
  const reading = new Reading(file, [file], () => {}, signal);
  try {
    return readPath(textOf(await reading.bytesOf(reading.find(nameOf(file.path)))));
  } catch (cause) {
    // `readPath` too writes its errors for the user.
    throw new Problem(`Cannot open ${nameOf(file.path)}. ${(cause as Error).message.replace(/\.?$/, '.')}`, { cause });
  }
}
