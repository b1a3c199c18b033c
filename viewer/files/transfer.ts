// Carries a scene from the worker to the page. three.js's JSON holds the objects, materials and animations, and the
// vertices and images, which it would copy number by number, are handed over as they are.
import { BufferAttribute, BufferGeometry, ObjectLoader, TextureSource, type JSONMeta, type Object3D } from 'three';
import { Box3, Sphere } from 'three';
import { drawablesOf, materialsOf, texturesOf } from './drawables.js';

type PackedAttribute = Pick<BufferAttribute, 'array' | 'itemSize' | 'normalized' | 'name'>;

/** What a structured clone keeps of a geometry. */
interface PackedGeometry extends Pick<BufferGeometry, 'groups' | 'morphTargetsRelative'> {
  boundingBox: Box3 | null;
  boundingSphere: Sphere | null;
  index: PackedAttribute | null;
  attributes: [string, PackedAttribute][];
  morphAttributes: [string, PackedAttribute[]][];
}

/** A scene that `postMessage` can carry. Geometries and images go by their uuids. */
export interface Packed {
  json: object;
  geometries: Map<string, PackedGeometry>;
  images: Map<string, ImageBitmap>;
}

const mapEntries = <From, To>(entries: Iterable<[string, From]>, convert: (value: From) => To) =>
  Array.from(entries, ([key, value]): [string, To] => [key, convert(value)]);

/** Packs `root`, and lists what the message should transfer. */
export function pack(root: Object3D): [Packed, Transferable[]] {
  const buffers = new Set<ArrayBufferLike>();
  const packAttribute = ({ array, itemSize, normalized, name }: BufferAttribute) => {
    buffers.add(array.buffer);
    return { array, itemSize, normalized, name };
  };
  const geometries = new Map<string, PackedGeometry>();
  for (const { geometry } of drawablesOf(root)) {
    const { groups, morphTargetsRelative, boundingBox, boundingSphere, index, attributes, morphAttributes } = geometry;
    geometries.set(geometry.uuid, {
      ...{ groups, morphTargetsRelative, boundingBox, boundingSphere },
      index: index && packAttribute(index),
      attributes: mapEntries(Object.entries(attributes as Record<string, BufferAttribute>), packAttribute),
      morphAttributes: mapEntries(Object.entries(morphAttributes as Record<string, BufferAttribute[]>), (targets) =>
        targets.map(packAttribute),
      ),
    });
  }
  const textures = materialsOf(root).flatMap(texturesOf);
  const images = new Map(textures.map(([, { source }]) => [source.uuid, source.data as ImageBitmap]));

  root.traverse((object) => (object.userData = {}));
  root.updateMatrixWorld();
  // `toJSON` skips what it finds in these tables.
  const stubs = (table: Map<string, unknown>) => Object.fromEntries([...table.keys()].map((uuid) => [uuid, { uuid }]));
  const tables = { materials: {}, textures: {}, skeletons: {}, animations: {} };
  const { object } = root.toJSON({ ...tables, geometries: stubs(geometries), images: stubs(images) } as JSONMeta);
  const json = { object, ...Object.fromEntries(mapEntries(Object.entries(tables), Object.values)) };
  return [{ json, geometries, images }, [...buffers, ...images.values()]];
}

/** The scene that `pack` was given. */
export function unpack({ json, geometries, images }: Packed): Object3D {
  class Unpacker extends ObjectLoader {
    override parseGeometries() {
      return Object.fromEntries(mapEntries(geometries, unpackGeometry));
    }
    override parseImages() {
      return Object.fromEntries(mapEntries(images, (image) => new TextureSource(image)));
    }
  }
  return new Unpacker().parse(json);
}

function unpackGeometry(packed: PackedGeometry): BufferGeometry {
  const unpackAttribute = ({ array, itemSize, normalized, name }: PackedAttribute) =>
    Object.assign(new BufferAttribute(array, itemSize, normalized), { name });
  return Object.assign(new BufferGeometry(), packed, {
    boundingBox: packed.boundingBox && new Box3().copy(packed.boundingBox),
    boundingSphere: packed.boundingSphere && new Sphere().copy(packed.boundingSphere),
    index: packed.index && unpackAttribute(packed.index),
    attributes: Object.fromEntries(mapEntries(packed.attributes, unpackAttribute)),
    morphAttributes: Object.fromEntries(mapEntries(packed.morphAttributes, (targets) => targets.map(unpackAttribute))),
  });
}
