// What the page asks of the reading worker, and how the worker does it.
import { formatNames, formatOf, type Format } from './formats.js';
import type { ModelFile } from './launch.js';
import { causeOf } from './problem.js';
import { readPart, type Part } from './read-part.js';
import { Reading, type Reader } from './reading.js';
import { pack, type Packed } from './transfer.js';

/** One model to read, and the files that it may refer to. */
export interface Job {
  file: ModelFile;
  files: readonly ModelFile[];
}

/** Progress any number of times, then a part or the reason why there is none. */
export type Reply = { progress: number } | { problem: string } | (Omit<Part, 'object'> & { packed: Packed });

/** Each reader is fetched when its format is first met. */
const readers: Partial<Record<Format, () => Promise<{ read: Reader }>>> = {
  '.obj': () => import('./readers/obj.js'),
  '.stl': () => import('./readers/stl.js'),
  '.ply': () => import('./readers/ply.js'),
  '.fbx': () => import('./readers/fbx/index.js'),
  '.dae': () => import('./readers/collada/index.js'),
  '.3mf': () => import('./readers/3mf/index.js'),
};

/** Does a job, and gives its replies to `post`. */
export async function doJob(
  { file, files }: Job,
  post: (reply: Reply, transfer?: Transferable[]) => void,
): Promise<void> {
  const format = formatOf(file.path)!;
  try {
    const reading = new Reading(file, files, (progress) => post({ progress }));
    const { object, ...notes } = await readPart(reading, readers[format]!());
    const [packed, transfer] = pack(object);
    post({ packed, ...notes }, transfer);
  } catch (error) {
    post({ problem: causeOf(error, formatNames[format]) });
  }
}
