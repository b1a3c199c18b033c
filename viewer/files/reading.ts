import type { Object3D } from 'three';
import { checkSize } from './formats.js';
import type { ModelFile } from './launch.js';
import { candidatesFor, fold, folderOf, nameOf, normalize, unescaped } from './names.js';
import { Problem, serverGone } from './problem.js';

/** Turns the bytes of one format into objects. What it cannot show goes into `reading.warnings`, or throws a `Problem`. */
export type Reader = (bytes: ArrayBuffer, reading: Reading) => Object3D | Promise<Object3D>;

/** Where each stage begins and ends in the progress of one model. */
const stages = { fetch: [0, 0.2], parse: [0.2, 0.7], textures: [0.7, 0.8], prepare: [0.8, 1] } as const;

/** In milliseconds: how long work may go on before `pause` lets the page have a turn. */
const timeSlice = 30;

/** The reading of one model. Whatever the model refers to is looked up among the files given, never on the network. */
export class Reading {
  readonly file: ModelFile;
  /** What could not be shown, each as a clause that may follow the file's name. */
  readonly warnings: Set<string> = new Set();
  /** The paths of the files that the model refers to. */
  readonly used: Set<string> = new Set();
  readonly #files: readonly ModelFile[];
  readonly #onProgress: (fraction: number) => void;
  readonly #signal: AbortSignal | undefined;
  #percent = 0;
  #resumedAt = performance.now();

  constructor(
    file: ModelFile,
    files: readonly ModelFile[],
    onProgress: (fraction: number) => void,
    signal?: AbortSignal,
  ) {
    this.file = file;
    this.#files = files;
    this.#onProgress = onProgress;
    this.#signal = signal;
  }

  /** The file that the model means by `reference`. Throws, saying why, if it is missing or too large. */
  find(reference: string): ModelFile {
    const folder = folderOf(this.file.path);
    const paths = candidatesFor(reference).map((candidate) => normalize(folder + candidate));
    const named = this.#files.filter(({ path }) => paths.some((wanted) => fold(nameOf(wanted)) === fold(nameOf(path))));
    const at = (wanted: string) =>
      named.find(({ path }) => path === wanted) ?? named.find(({ path }) => fold(path) === fold(wanted));
    // Failing that, a file of that name will do if it is anywhere below the model, or was named to the command.
    const file =
      paths.map(at).find(Boolean) ??
      named.find(({ path }) => path.startsWith(folder)) ??
      named.find((each) => each.named);
    const name = unescaped(reference);
    if (!file) throw new Problem(`${name} ${this.#absence(name)}`);
    this.used.add(file.path);
    try {
      checkSize(file.path, file.size);
    } catch (cause) {
      throw new Problem(`${name} is too large: ${(cause as Problem).message}`, { cause });
    }
    return file;
  }

  /** The whole content of `file`. */
  async bytesOf(file: ModelFile): Promise<ArrayBuffer> {
    const { content, path, size } = file;
    let received = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform: (chunk, output) => {
        received += chunk.length;
        if (file === this.file) this.report('fetch', Math.min(1, received / size));
        output.enqueue(chunk);
      },
    });
    const signal = this.#signal;
    try {
      const response = content instanceof Blob ? new Response(content) : await fetch(content, { signal });
      if (!response.ok) throw new Problem(`${nameOf(path)} has been moved or deleted. Put it back, and reload`);
      return await new Response(response.body?.pipeThrough(counter, { signal })).arrayBuffer();
    } catch (cause) {
      if (cause instanceof Problem) throw cause;
      const changed = `${nameOf(path)} has changed or cannot be read. Open it again`;
      throw new Problem(content instanceof Blob ? changed : serverGone, { cause });
    }
  }

  /** Says what share of a stage is done. It is cheap enough to call for each line of a file. */
  report(stage: keyof typeof stages, share: number): void {
    const [start, end] = stages[stage];
    const percent = Math.floor(100 * (start + (end - start) * share));
    if (percent <= this.#percent || this.#signal?.aborted) return;
    this.#percent = percent;
    this.#onProgress(percent / 100);
  }

  /** Lets the page handle input and draw, if it has waited long. Throws if the reading has been abandoned. */
  async pause(): Promise<void> {
    // A reading with no signal is in a worker, which holds nothing up. A hidden page's timers are slow.
    if (!this.#signal || performance.now() - this.#resumedAt < timeSlice) return;
    if (!document.hidden) await new Promise((resolve) => setTimeout(resolve));
    this.#signal.throwIfAborted();
    this.#resumedAt = performance.now();
  }

  /** Why a file is not among those given, and what to do about it. */
  #absence(name: string): string {
    if (/^(https?:)?\/\//i.test(name)) {
      return 'is on the network, which the viewer never uses. Save a copy beside the model';
    }
    const outside = /^([/\\]|[a-z]+:)/i.test(name) || normalize(name).startsWith('../');
    const served = typeof this.file.content === 'string';
    const pick = 'Pick or drop it together with the model';
    if (outside) return `is outside the model's folder. ${served ? 'Name it to the command, after the model' : pick}`;
    return `is missing. ${served ? 'Put it beside the model, and reload' : pick}`;
  }
}
