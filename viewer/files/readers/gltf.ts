import { WebGLRenderer } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { readGltfJson, type GltfJson } from '../gltf-json.js';
import type { Reader, Reading } from '../reading.js';
import { parseAs } from './damaged.js';

/** Reads glTF and GLB. The decoders come from the viewer's own bundle. */
export const read: Reader = async (bytes, reading) => {
  const json = readGltfJson(new Uint8Array(bytes));
  checkBuffers(json, reading);
  const draco = new DRACOLoader();
  const ktx2 = json.extensionsUsed?.includes('KHR_texture_basisu') ? createKtx2Loader(reading) : null;
  try {
    const loader = new GLTFLoader(reading.manager).setMeshoptDecoder(MeshoptDecoder);
    loader.setDRACOLoader(draco).setKTX2Loader(ktx2);
    const gltf = await parseAs('glTF', () => loader.parseAsync(bytes, ''));
    if (!gltf.scenes.length) throw new Error('it holds no scene');
    gltf.scene.animations = gltf.animations;
    return gltf.scene;
  } finally {
    draco.dispose();
    ktx2?.dispose();
  }
};

/** A missing or short buffer would otherwise surface as a RangeError about some typed array. */
function checkBuffers({ buffers = [] }: GltfJson, reading: Reading): void {
  for (const { uri, byteLength } of buffers) {
    if (!uri || /^data:/i.test(uri)) continue;
    const { size } = reading.find(uri);
    if (size < byteLength) throw new Error(`${uri} is truncated: it has ${size} of its ${byteLength} bytes`);
  }
}

function createKtx2Loader({ manager }: Reading): KTX2Loader {
  // Any context on this GPU tells which compressed formats it takes.
  const probe = new WebGLRenderer();
  const loader = new KTX2Loader().detectSupport(probe);
  probe.dispose();
  probe.forceContextLoss();
  // The transcoder is fetched first, as the model's manager would look for it among the model's files.
  void loader.init();
  loader.manager = manager;
  // Unlike other image loaders, it does not tell its manager of a file that it cannot decode.
  const load = loader.load.bind(loader);
  loader.load = (url, onLoad, onProgress, onError) =>
    load(url, onLoad, onProgress, (error) => {
      manager.itemError(manager.resolveURL(url));
      onError?.(error);
    });
  return loader;
}
