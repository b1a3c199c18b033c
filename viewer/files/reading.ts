import { LoadingManager, type Object3D } from 'three';
import { TGALoader } from 'three/addons/loaders/TGALoader.js';
import { checkSize } from './formats.js';
import type { ModelFile } from './launch.js';
import { candidatesFor, fold, folderOf, nameOf, normalize, unescaped } from './names.js';

/** Turns the bytes of one format into objects, or throws an error whose message is the cause. */
export type Reader = (bytes: ArrayBuffer, reading: Reading) => Object3D | Promise<Object3D>;

/** The share of the progress given to fetching the model; parsing it and fetching its textures have the rest. */
const fetchShare = 0.7;
/** Decodes as no image, without a request. */
const nothing = 'data:,';

/** The reading of one model. Whatever the model refers to is looked up among the files given, never on the network. */
export class Reading {
  readonly file: ModelFile;
  /** For three.js's loaders, whose every URL it resolves. */
  readonly manager: LoadingManager = new LoadingManager();
  readonly warnings: Set<string> = new Set();
  readonly #files: readonly ModelFile[];
  readonly #onProgress: (fraction: number) => void;
  readonly #signal: AbortSignal | undefined;
  readonly #urls = new Map<ModelFile, string>();
  #progress = 0;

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
    this.manager.setURLModifier((reference) => this.#resolve(reference));
    this.manager.addHandler(/\.tga$/i, new TGALoader(this.manager));
    this.manager.onProgress = (_, done, all) => this.#report(fetchShare + ((1 - fetchShare) * done) / (all + 1));
    this.manager.onError = (url) => {
      if (url === nothing) return;
      const image = [...this.#urls].find(([, own]) => own === url)?.[0];
      this.warnings.add(`${image ? nameOf(image.path) : 'an embedded texture'} could not be decoded`);
    };
  }

  /** The file that the model means by `reference`. Throws, saying why, if it is missing or too large. */
  find(reference: string): ModelFile {
    const folder = folderOf(this.file.path);
    const paths = candidatesFor(reference).map((candidate) => normalize(folder + candidate));
    const named = this.#files.filter(({ path }) => paths.some((wanted) => fold(nameOf(wanted)) === fold(nameOf(path))));
    const at = (wanted: string) =>
      named.find(({ path }) => path === wanted) ?? named.find(({ path }) => fold(path) === fold(wanted));
    // FBX keeps only a texture's name, so that may be anywhere below the model.
    const file = paths.map(at).find(Boolean) ?? named.find(({ path }) => path.startsWith(folder));
    const name = unescaped(reference);
    if (!file) {
      const remote = /^(https?:)?\/\//i.test(reference);
      throw new Error(remote ? `${name} is on the network, which the viewer never uses` : `${name} is missing`);
    }
    try {
      checkSize(file.path, file.size);
    } catch (cause) {
      throw new Error(`${name} is too large: ${(cause as Error).message}`, { cause });
    }
    return file;
  }

  /** The whole content of `file`. */
  async bytesOf(file: ModelFile): Promise<ArrayBuffer> {
    const response = await fetch(this.#urlOf(file), { signal: this.#signal }).catch((cause: unknown) => {
      const served = typeof file.content === 'string';
      throw new Error(served ? 'the plumbcam command has stopped' : 'it has changed or cannot be read', { cause });
    });
    if (!response.ok) throw new Error(`${nameOf(file.path)} can no longer be read`);
    let received = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform: (chunk, output) => {
        received += chunk.length;
        if (file === this.file) this.#report(fetchShare * Math.min(1, received / file.size));
        output.enqueue(chunk);
      },
    });
    return new Response(response.body?.pipeThrough(counter)).arrayBuffer();
  }

  /** Runs `parse`, then waits until each texture that it asked for has arrived or failed. */
  async withTextures(parse: () => ReturnType<Reader>): Promise<Object3D> {
    const settled = new Promise<void>((resolve) => (this.manager.onLoad = resolve));
    this.manager.itemStart(this.file.path);
    const object = await parse();
    this.manager.itemEnd(this.file.path);
    await settled;
    return object;
  }

  /** Lets go of the files. */
  close(): void {
    for (const url of this.#urls.values()) URL.revokeObjectURL(url);
  }

  #report(fraction: number): void {
    if (fraction > this.#progress && !this.#signal?.aborted) this.#onProgress((this.#progress = fraction));
  }

  #urlOf(file: ModelFile): string {
    const { content } = file;
    if (!this.#urls.has(file)) this.#urls.set(file, content instanceof Blob ? URL.createObjectURL(content) : content);
    return this.#urls.get(file)!;
  }

  #resolve(reference: string): string {
    if (/^(data|blob):/i.test(reference) || [...this.#urls.values()].includes(reference)) return reference;
    try {
      return this.#urlOf(this.find(reference));
    } catch (error) {
      this.warnings.add((error as Error).message);
      return nothing;
    }
  }
}
