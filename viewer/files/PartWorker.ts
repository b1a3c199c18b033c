import type { Job, Reply } from './job.js';
import { Problem, serverGone } from './problem.js';
import type { Part } from './read-part.js';
import { unpack } from './transfer.js';

/** Reads files off the page's thread, one at a time. Closing it stops a reading at once, and frees its memory. */
export class PartWorker {
  #worker: Worker | undefined;

  /** Rejects with a `Problem` if the file cannot be shown. */
  async read(job: Job, onProgress: (fraction: number) => void): Promise<Part> {
    const worker = (this.#worker ??= new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));
    const reply = await new Promise<Exclude<Reply, { progress: number }>>((resolve) => {
      worker.onmessage = ({ data }: MessageEvent<Reply>) =>
        'progress' in data ? onProgress(data.progress) : resolve(data);
      // A job catches its own errors, so this one is a failure to fetch the worker's script.
      worker.onerror = () => {
        this.close();
        resolve({ problem: serverGone });
      };
      worker.postMessage(job);
    });
    if ('problem' in reply) throw new Problem(reply.problem);
    const { packed, ...notes } = reply;
    return { object: unpack(packed), ...notes };
  }

  close(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
