import { Line, LoadingManager, Points, WebGLRenderer, type Object3D } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader, type GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { TGALoader } from 'three/addons/loaders/TGALoader.js';
import { drawablesOf } from '../drawables.js';
import { isGlb, readGltfJson, type GltfJson } from '../gltf-json.js';
import type { ModelFile } from '../launch.js';
import { lineMaterial, pointMaterial } from '../materials.js';
import { nameOf } from '../names.js';
import { listed, Problem, serverGone } from '../problem.js';
import type { Reader, Reading } from '../reading.js';
import { undecodable } from '../textures.js';

/** Decodes as no image, without a request. */
const nothing = 'data:,';

/** Extensions that add nothing to the picture. */
const unseenExtension = /xmp|metadata|_features|physics|outline/i;

/** Reads glTF and GLB. The decoders come from the viewer's own bundle. */
export const read: Reader = async (bytes, reading) => {
  const json = readGltfJson(new Uint8Array(bytes));
  checkBuffers(json, reading);
  checkNodes(json);
  await reading.pause();

  const urls = new Map<ModelFile, string>();
  const manager = createManager(reading, urls);
  let decoderMissing = false;
  const decoders = new LoadingManager(undefined, undefined, () => (decoderMissing = true));
  const draco = new DRACOLoader(decoders);
  const ktx2 = json.extensionsUsed?.includes('KHR_texture_basisu') ? new ModelKtx2Loader(decoders, manager) : null;
  const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder).setDRACOLoader(draco).setKTX2Loader(ktx2);
  try {
    // The loader takes a parsed document too, which its types leave out.
    const gltf = await loader.parseAsync(isGlb(new Uint8Array(bytes)) ? bytes : (json as string), '');
    if (decoderMissing) throw new Problem(serverGone);
    return sceneOf(gltf, json, reading);
  } catch (cause) {
    if (decoderMissing) throw new Problem(serverGone, { cause });
    throw cause;
  } finally {
    draco.dispose();
    ktx2?.dispose();
    for (const url of urls.values()) URL.revokeObjectURL(url);
  }
};

/** A missing or short buffer would otherwise surface as an error about some typed array. */
function checkBuffers({ buffers = [] }: GltfJson, reading: Reading): void {
  for (const { uri, byteLength, extensions = {} } of buffers) {
    // A fallback is for readers that cannot decode meshopt, and need not exist.
    if (!uri || /^data:/i.test(uri) || Object.values(extensions).some(({ fallback }) => fallback)) continue;
    const { size } = reading.find(uri);
    if (size < byteLength) throw new Problem(`${uri} is truncated: it has ${size} of its ${byteLength} bytes`);
  }
}

/** The loader would never finish with a node that contains itself. */
function checkNodes({ nodes = [] }: GltfJson): void {
  const visits = new Map<number, 'open' | 'done'>();
  const visit = (node: number) => {
    if (visits.get(node) === 'open') throw new Problem(`it is damaged: node ${node} contains itself`);
    if (visits.has(node)) return;
    visits.set(node, 'open');
    nodes[node]?.children?.forEach(visit);
    visits.set(node, 'done');
  };
  for (const node of nodes.keys()) visit(node);
}

/** The scene to show. What else the file holds becomes warnings. */
function sceneOf({ scene, scenes, animations, parser }: GLTF, json: GltfJson, { warnings }: Reading): Object3D {
  if (!scenes.length) throw new Problem('it holds no scene');
  const others = scenes.filter((each) => each !== scene && drawablesOf(each).length);
  if (others.length) warnings.add(`only its default scene is shown, and it has ${others.length} more`);

  const isUnknown = (name: string) => !parser.extensions[name];
  const required = json.extensionsRequired?.filter(isUnknown) ?? [];
  const optional = json.extensionsUsed?.filter((name) => isUnknown(name) && !required.includes(name)) ?? [];
  const missed = optional.filter((name) => !unseenExtension.test(name));
  if (required.length) warnings.add(`it requires ${listed(required)}, which the viewer lacks, so it may look wrong`);
  if (missed.length) warnings.add(`it is shown without ${listed(missed)}, which the viewer lacks`);

  // The default material would draw lines and points white.
  for (const drawable of drawablesOf(scene)) {
    const plain = drawable instanceof Points ? pointMaterial : drawable instanceof Line ? lineMaterial : undefined;
    if (!plain || json.materials?.length) continue;
    drawable.material = plain(drawable.geometry.hasAttribute('color'));
  }
  scene.animations = animations;
  return scene;
}

/** Resolves every URL in the model to one of the files given, and notes it in `urls`. */
function createManager(reading: Reading, urls: Map<ModelFile, string>): LoadingManager {
  const manager = new LoadingManager();
  manager.addHandler(/\.tga$/i, new TGALoader(manager));
  manager.onProgress = (_, done, all) => reading.report('parse', done / (all + 1));
  manager.onError = (url) => {
    const file = [...urls].find(([, own]) => own === url)?.[0];
    if (url !== nothing) reading.warnings.add(undecodable(file ? nameOf(file.path) : 'an embedded texture'));
  };
  return manager.setURLModifier((reference) => {
    if (/^(data|blob):/i.test(reference) || [...urls.values()].includes(reference)) return reference;
    try {
      const file = reading.find(reference);
      if (!urls.has(file))
        urls.set(file, file.content instanceof Blob ? URL.createObjectURL(file.content) : file.content);
      return urls.get(file)!;
    } catch (error) {
      reading.warnings.add((error as Problem).message);
      return nothing;
    }
  });
}

/** Fetches its transcoder through one manager and its images through another, which it tells of those that fail. */
class ModelKtx2Loader extends KTX2Loader {
  constructor(decoders: LoadingManager, images: LoadingManager) {
    super(decoders);
    // Any context on this GPU tells which compressed formats it takes.
    const probe = new WebGLRenderer();
    this.detectSupport(probe);
    probe.dispose();
    probe.forceContextLoss();
    // `decoders` hears of a failure.
    this.init().catch(() => {});
    this.manager = images;
  }

  override load(...[url, onLoad, onProgress, onError]: Parameters<KTX2Loader['load']>): ReturnType<KTX2Loader['load']> {
    return super.load(url, onLoad, onProgress, (error) => {
      this.manager.itemError(this.manager.resolveURL(url));
      onError?.(error);
    });
  }
}
