// The quick start, given a whole scene: a sky, a floor 10 km wide, and a model that arrives late.
import { OrbitManipulator } from 'plumbcam';
import { createView } from 'plumbcam/three';
import * as THREE from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { Sky } from 'three/addons/objects/Sky.js';

const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector('canvas')!, preserveDrawingBuffer: true });
renderer.setSize(innerWidth, innerHeight);
const camera = new THREE.PerspectiveCamera(50, innerWidth / innerHeight, 0.1, 1000);
const sky = new Sky();
sky.scale.setScalar(450_000);
sky.material.uniforms.sunPosition.value.set(1, 0.3, 1);
// The software rasteriser gets the depth of a triangle wrong if it is a million times as wide as the eye is high, so
// the floor's rings halve in width towards its middle.
const rings = Array.from({ length: 26 }, (_, i) => new THREE.Vector2(i < 25 ? 5000 / 2 ** i : 0, 0));
const floor = new THREE.Mesh(new THREE.LatheGeometry(rings, 24), new THREE.MeshBasicMaterial({ color: '#356b35' }));
const light = new THREE.DirectionalLight('#fff', 2).translateX(0.4).translateZ(1);
const scene = new THREE.Scene().add(sky, floor, new THREE.AmbientLight('#fff', 1), light);

const view = createView(camera, renderer.domElement, { scene });
view.setCameraManipulator(new OrbitManipulator());
view.on('redraw', () =>
  requestAnimationFrame((time) => {
    view.frame(time);
    renderer.render(scene, camera);
  }),
);

async function load(url: string) {
  if (/\.gl(b|tf)$/.test(url)) {
    const loader = new GLTFLoader().setDRACOLoader(new DRACOLoader()).setMeshoptDecoder(MeshoptDecoder);
    return (await loader.loadAsync(url)).scene;
  }
  if (url.endsWith('.obj')) return new OBJLoader().loadAsync(url);
  const geometry = await (url.endsWith('.ply') ? new PLYLoader() : new STLLoader()).loadAsync(url);
  const centred = geometry.center().attributes.position.array;
  geometry.setAttribute('position', new THREE.Float32BufferAttribute(centred, 3));
  if (!url.includes('tray')) geometry.rotateX(-Math.PI / 2);
  if (url.includes('points'))
    return new THREE.Points(geometry, new THREE.PointsMaterial({ size: 2, sizeAttenuation: false }));
  return new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ flatShading: true }));
}

let model;
Object.assign(globalThis, {
  view,
  /** Stands a model on the floor, at some scale, with no word to the View. It is red, so that its pixels can be told. */
  async show(url: string, scale: number) {
    model = new THREE.Group().add(await load(url));
    model.traverse(({ material }) =>
      [material ?? []].flat().forEach((each) => Object.assign(each, { color: new THREE.Color('#f00'), metalness: 0 })),
    );
    model.scale.setScalar(scale);
    model.position.y = -new THREE.Box3().setFromObject(model, true).min.y;
    scene.add(model);
  },
  /** The share of the picture that the model covers, and the longer side of the box round it as a share of that side. */
  coverage() {
    const { width, height } = renderer.domElement;
    const pixels = new Uint8Array(4 * width * height);
    const gl = renderer.getContext();
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    const box = new THREE.Box2();
    let count = 0;
    for (let i = 0; i < width * height; i++) {
      if (pixels[4 * i] < 1.5 * pixels[4 * i + 1] + 8) continue;
      box.expandByPoint(new THREE.Vector2((i % width) / width, Math.floor(i / width) / height));
      count++;
    }
    return { area: count / width / height, span: Math.max(...box.getSize(new THREE.Vector2())) };
  },
});
