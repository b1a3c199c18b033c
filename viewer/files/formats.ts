import type { UpAxis } from './launch.js';

/** The model formats by extension, each with the up axis that its files usually have once they are read. */
export const usualUp = {
  '.gltf': 'y',
  '.glb': 'y',
  '.obj': 'y',
  '.stl': 'z',
  '.ply': 'z',
  '.fbx': 'y',
  '.dae': 'y',
  '.3mf': 'z',
} as const;

/** The extension of a format that the page reads. */
export type Format = keyof typeof usualUp;

/** OpenSceneGraph's own formats, which only the command can open, through `osgconv`. */
export const osgExtensions: readonly string[] = ['.osg', '.osgt', '.osgb', '.osgx', '.ive'];

/** The up axis of OpenSceneGraph's files. */
export const osgUp: UpAxis = 'z';

/** Models and the files that they refer to, for a file input's `accept`. */
export const acceptedExtensions: readonly string[] = [
  ...Object.keys(usualUp),
  ...['.bin', '.mtl', '.png', '.jpg', '.jpeg', '.webp', '.avif', '.gif', '.bmp', '.tga', '.ktx2'],
];

/** Why a file of any other kind is refused. */
export const unsupportedFormat: string = `this is not a format that the viewer reads (${Object.keys(usualUp).join(', ')})`;

/** The last extension of `path` in lower case, with its dot; empty if there is none. */
export function extensionOf(path: string): string {
  return /\.[^./\\]*$/.exec(path)?.[0].toLowerCase() ?? '';
}

/** The format of a model that the page reads, else undefined. */
export function formatOf(path: string): Format | undefined {
  const extension = extensionOf(path);
  return extension in usualUp ? (extension as Format) : undefined;
}

/** Throws if the file is too large to read. glTF's buffers go to the GPU as they are; other formats swell when parsed. */
export function checkSize(path: string, bytes: number): void {
  const limit = ['.glb', '.bin'].includes(extensionOf(path)) ? 1000 : 250;
  const megabytes = Math.ceil(bytes / 1e6);
  if (megabytes > limit) throw new Error(`it is ${megabytes} MB, and the limit for this format is ${limit} MB`);
}
