import type { UpAxis } from './launch.js';
import { nameOf } from './names.js';
import { Problem } from './problem.js';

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

/** What each format is called in a message. */
export const formatNames: Record<Format, string> = {
  '.gltf': 'glTF',
  '.glb': 'glTF',
  '.obj': 'OBJ',
  '.stl': 'STL',
  '.ply': 'PLY',
  '.fbx': 'FBX',
  '.dae': 'Collada',
  '.3mf': '3MF',
};

/** OpenSceneGraph's own formats, which only the command can open, through `osgconv`. */
export const osgExtensions: readonly string[] = ['.osg', '.osgt', '.osgb', '.osgx', '.ive'];

/** The up axis of OpenSceneGraph's files. */
export const osgUp: UpAxis = 'z';

const imageExtensions = ['.png', '.jpg', '.jpeg', '.webp', '.avif', '.gif', '.bmp', '.tga', '.ktx2'];

/** What a model's folder often holds besides: images that no browser decodes, and notes. */
const otherCompanions = [
  '.tif',
  '.tiff',
  '.dds',
  '.exr',
  '.hdr',
  '.psd',
  '.rgb',
  '.txt',
  '.md',
  '.pdf',
  '.html',
  '.url',
];

/** Models, the files that they refer to, camera paths and viewpoints, for a file input's `accept`. */
export const acceptedExtensions: readonly string[] = [
  ...Object.keys(usualUp),
  '.bin',
  '.mtl',
  ...imageExtensions,
  '.path',
  '.bcfv',
];

/** The last extension of `path` in lower case, with its dot; empty if there is none. */
export function extensionOf(path: string): string {
  return /\.[^./\\]*$/.exec(path)?.[0].toLowerCase() ?? '';
}

/** The format of a model that the page reads, else undefined. */
export function formatOf(path: string): Format | undefined {
  const extension = extensionOf(path);
  return extension in usualUp ? (extension as Format) : undefined;
}

/** Whether the file is in one of OpenSceneGraph's own formats. */
export function isOsg(path: string): boolean {
  return osgExtensions.includes(extensionOf(path));
}

/** Whether the file is a model that the page or the command opens. */
export function isModel(path: string): boolean {
  return Boolean(formatOf(path)) || isOsg(path);
}

/** Whether the file is a camera path. */
export function isPathFile(path: string): boolean {
  return extensionOf(path) === '.path';
}

/** Whether the file is a BCF viewpoint. */
export function isViewpointFile(path: string): boolean {
  return extensionOf(path) === '.bcfv';
}

/** Whether the file is of a kind that lies beside models without being one, so that nobody misses it in the picture. */
export function isCompanion(path: string): boolean {
  const kinds = ['', '.bin', '.mtl', ...imageExtensions, ...otherCompanions];
  return kinds.includes(extensionOf(path)) || /^(\.|thumbs\.db$|desktop\.ini$)/i.test(nameOf(path));
}

/** Why the page cannot open a file that is in none of its formats, and what to do. */
export function whyUnsupported(path: string): string {
  const extension = extensionOf(path);
  if (isOsg(path)) {
    return 'OpenSceneGraph files need osgconv, which a page cannot run. Name the file to the plumbcam command';
  }
  if (['.bcf', '.bcfzip'].includes(extension)) return 'a BCF archive holds many views. Unzip it, and open a .bcfv';
  if (extension === '.mtl') return 'an MTL file holds only materials. Open it together with the .obj that uses it';
  if (extension === '.bin') return 'a buffer is only part of a model. Open it together with the .gltf that uses it';
  if (imageExtensions.includes(extension)) return 'an image is only a texture. Open it together with its model';
  return `this is not a format that the viewer reads. Export the model as one of ${Object.keys(usualUp).join(', ')}`;
}

/** Throws if the file is too large to read. glTF's buffers go to the GPU as they are; other formats swell when parsed. */
export function checkSize(path: string, bytes: number): void {
  const limit = ['.glb', '.bin'].includes(extensionOf(path)) ? 1000 : 250;
  const megabytes = Math.ceil(bytes / 1e6);
  if (megabytes > limit) throw new Problem(`it is ${megabytes} MB, and the limit for this format is ${limit} MB`);
}
