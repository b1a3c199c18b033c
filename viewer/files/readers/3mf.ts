import { Loader, Mesh, type BufferGeometry, type Material } from 'three';
import { ThreeMFLoader } from 'three/addons/loaders/3MFLoader.js';
import { plainMaterial } from '../prepare.js';
import type { Reader } from '../reading.js';
import { parseAs } from './damaged.js';

/** Reads 3MF. */
export const read: Reader = async (bytes, { manager }) => {
  const object = await parseAs('3MF', () => new ThreeMFLoader(manager).parse(bytes));
  for (const mesh of object.getObjectsByProperty('isMesh', true) as Mesh<BufferGeometry, Material>[]) {
    // The loader's stand-in is pure white, which hides the shape on a light page.
    if (mesh.material.name === Loader.DEFAULT_MATERIAL_NAME) {
      mesh.material = Object.assign(plainMaterial(false), { flatShading: true });
    }
  }
  return object;
};
