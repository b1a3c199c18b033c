import { unzipSync, type UnzipFileInfo } from 'three/addons/libs/fflate.module.js';
import { Group, type Object3D } from 'three';
import { fold, normalize, unescaped } from '../../names.js';
import { Problem } from '../../problem.js';
import type { Reader } from '../../reading.js';
import { textOf } from '../../text.js';
import { Textures } from '../../textures.js';
import { readModelPart, scanXml, type ModelPart, type Placement, type Resource } from './document.js';
import { latticeOf } from './lattice.js';
import { meshesOf } from './meshes.js';

/** In MB. No string can be much longer. */
const largestPart = 500;

const knownExtensions = /\/(core|material|production|beamlattice)\//;

/** Reads 3MF, with its Materials, Production and Beam Lattice extensions. */
export const read: Reader = async (bytes, reading) => {
  const { warnings } = reading;
  const textures = new Textures(reading);
  const unpack = (path: string) => unpackPart(new Uint8Array(bytes), path);

  const images = new Map<string, Blob | undefined>();
  function loadTexture(path: string) {
    if (!images.has(path)) {
      const content = unpack(path);
      images.set(path, content && new Blob([content]));
    }
    const image = images.get(path);
    return image && textures.load(image);
  }

  const parts = new Map<string, ModelPart>();
  function partAt(path: string): ModelPart {
    if (parts.has(path)) return parts.get(path)!;
    const content = unpack(path);
    if (!content) throw new Problem(`it is damaged: its part ${path} is missing`);
    const part = readModelPart(textOf(content), (share) => reading.report('parse', 0.8 * share));
    for (const extension of part.required.filter((each) => !knownExtensions.test(each))) {
      warnings.add(`it requires the extension ${extension}, which the viewer lacks, so it may look wrong`);
    }
    parts.set(path, part);
    return part;
  }

  /** An object is null while it is being built. */
  const objects = new Map<Resource, Object3D | null>();
  /** An id means an object of the part that the placement names, or else of the part that holds the placement. */
  function place({ id, path, matrix }: Placement, ownPath: string): Object3D {
    const { resources } = partAt(path ?? ownPath);
    const resource = resources.get(id);
    if (resource?.kind !== 'object') throw new Problem(`it is damaged: object ${id} is not in ${path ?? ownPath}`);
    if (objects.get(resource) === null) throw new Problem(`it is damaged: object ${id} contains itself`);
    if (!objects.has(resource)) {
      objects.set(resource, null);
      const object = Object.assign(new Group(), { name: resource.attributes.name ?? '' });
      for (const mesh of meshesOf(resource, { resources, loadTexture, warnings })) object.add(mesh);
      if (resource.lattice) for (const mesh of latticeOf(resource, warnings)) object.add(mesh);
      for (const component of resource.components) object.add(place(component, path ?? ownPath));
      objects.set(resource, object);
    }
    // The matrix may shear, which a position, a rotation and a scale could not hold.
    return Object.assign(objects.get(resource)!.clone(), { matrix, matrixAutoUpdate: false });
  }

  const rootPath = rootPathOf(unpack('_rels/.rels'));
  const model = new Group();
  for (const item of partAt(rootPath).build) model.add(place(item, rootPath));
  await textures.decode(model);
  return model;
};

/** The content of one part. Their names may differ in case and in percent escapes from the paths that refer to them. */
function unpackPart(file: Uint8Array, path: string): Uint8Array<ArrayBuffer> | undefined {
  const plain = (name: string) => fold(normalize(unescaped(name)));
  const filter = ({ name, originalSize }: UnzipFileInfo) => {
    if (plain(name) !== plain(path)) return false;
    const megabytes = Math.ceil(originalSize / 1e6);
    if (megabytes <= largestPart) return true;
    throw new Problem(`its part ${path} unpacks to ${megabytes} MB, and the limit is ${largestPart} MB`);
  };
  return Object.values(unzipSync(file, { filter }))[0];
}

function rootPathOf(relationships: Uint8Array | undefined): string {
  let path = '/3D/3dmodel.model';
  if (!relationships) return path;
  scanXml(textOf(relationships), (_, { Type, Target }) => {
    if (Type?.endsWith('/3dmodel') && Target) path = Target;
  });
  return path;
}
