import { Group, type Object3D } from 'three';
import { formatOf, formatNames } from './formats.js';
import { prepare } from './prepare.js';
import { causeOf, Problem, serverGone } from './problem.js';
import type { Reader, Reading } from './reading.js';

/** One file of a model, ready to draw. */
export interface Part {
  object: Object3D;
  /** As in `Reading`. */
  warnings: string[];
  used: string[];
}

/** Reads one file with the reader that `importing` gives, on this thread. It rejects with nothing but a `Problem`. */
export async function readPart(reading: Reading, importing: Promise<{ read: Reader }>): Promise<Part> {
  try {
    const [bytes, { read }] = await Promise.all([
      reading.bytesOf(reading.file),
      importing.catch((cause: unknown) => Promise.reject(new Problem(serverGone, { cause }))),
    ]);
    if (!bytes.byteLength) throw new Problem('the file is empty');
    const content = await read(bytes, reading);
    const object = new Group().add(content);
    object.animations = content.animations;
    content.animations = [];
    await prepare(object, reading);
    return { object, warnings: [...reading.warnings], used: [...reading.used] };
  } catch (cause) {
    throw new Problem(causeOf(cause, formatNames[formatOf(reading.file.path)!]), { cause });
  }
}
