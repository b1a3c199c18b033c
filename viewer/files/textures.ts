import { Loader, LoadingManager, Texture, TextureSource, type Object3D } from 'three';
import { TGALoader } from 'three/addons/loaders/TGALoader.js';
import { materialsOf, texturesOf } from './drawables.js';
import { extensionOf } from './formats.js';
import { nameOf } from './names.js';
import { Problem } from './problem.js';
import type { Reading } from './reading.js';

/** WebGL takes a bitmap as it is, so it is flipped here, where three.js would flip an image as it uploads it. */
const bitmapOptions = { imageOrientation: 'flipY', premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;

/** The warning for an image that is damaged, or in a format that the browser lacks. */
export const undecodable = (name: string): string => `${name} could not be decoded. Save it as PNG or JPEG`;

/**
 * A texture loader for a worker, where three.js's own lacks the `<img>` that it needs. It hands out empty textures
 * while a file is parsed, and `decode` then fills those that are drawn.
 */
export class Textures extends Loader<Texture> {
  readonly #reading: Reading;
  readonly #sources = new Map<string | Blob, TextureSource<ImageBitmap | null>>();

  constructor(reading: Reading) {
    super(new LoadingManager());
    this.#reading = reading;
    this.manager.addHandler(/(?:)/, this);
  }

  /** A texture for an embedded image, or for the file that the model names as `image`. */
  override load(image: string | Blob): Texture {
    if (!this.#sources.has(image)) this.#sources.set(image, new TextureSource(null));
    return Object.assign(new Texture(), { source: this.#sources.get(image)! });
  }

  /** Decodes the images that `root` draws. One that fails becomes a warning. */
  async decode(root: Object3D): Promise<void> {
    const drawn = new Set(
      materialsOf(root).flatMap((material) => texturesOf(material).map(([, { source }]) => source)),
    );
    const wanted = [...this.#sources].filter(([, source]) => drawn.has(source));
    for (const [done, [image, source]] of wanted.entries()) {
      let name = 'an embedded texture';
      try {
        let blob = image;
        if (typeof blob === 'string' && /^(data|blob):/i.test(blob)) blob = await (await fetch(blob)).blob();
        else if (typeof blob === 'string') {
          const file = this.#reading.find(blob);
          name = nameOf(file.path);
          blob = new Blob([await this.#reading.bytesOf(file)], { type: `image/${extensionOf(name).slice(1)}` });
        }
        source.data = await createImageBitmap(blob.type === 'image/tga' ? await decodeTga(blob) : blob, bitmapOptions);
      } catch (error) {
        this.#reading.warnings.add(error instanceof Problem ? error.message : undecodable(name));
      }
      this.#reading.report('textures', (done + 1) / wanted.length);
    }
  }
}

async function decodeTga(blob: Blob): Promise<ImageData> {
  const { data, width, height } = new TGALoader().parse(await blob.arrayBuffer());
  return new ImageData(new Uint8ClampedArray(data!), width!, height);
}
