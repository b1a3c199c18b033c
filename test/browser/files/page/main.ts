// Loads files as the viewer does, and reports what they draw.
import * as THREE from 'three';
import { filesFromDrop, filesFromPicker, loadModel, readLaunch } from '../../../../viewer/files/index.js';
import { measure } from '../../../files/measure.js';

let renderer: THREE.WebGLRenderer;

async function describe(files, signal?: AbortSignal) {
  const progress: number[] = [];
  const model = await loadModel(files, { onProgress: (fraction) => progress.push(fraction), signal });
  const { object, name, up, triangles, points, warnings, animations, cameras } = model;
  const box = new THREE.Box3().setFromObject(object, true);
  renderer ??= new THREE.WebGLRenderer({ canvas: new OffscreenCanvas(9, 9) });
  const camera = new THREE.PerspectiveCamera();
  box.getCenter(camera.position).z += 2;
  renderer.render(new THREE.Scene().add(object, new THREE.AmbientLight(0xffffff, Math.PI)), camera);
  const gl = renderer.getContext();
  const pixel = new Uint8Array(4);
  gl.readPixels(4, 4, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  const [red, green] = pixel;
  const coordinates = object
    .getObjectsByProperty('isMesh', true)
    .flatMap((mesh) => [...mesh.geometry.attributes.position.array]);

  const mixer = new THREE.AnimationMixer(object);
  for (const clip of animations) mixer.clipAction(clip).play();
  mixer.update(0.5);
  const animatedMin = new THREE.Box3().setFromObject(object, true).min.toArray();
  model.dispose();
  return {
    ...{ name, up, triangles, points, warnings, progress, animatedMin },
    animations: animations.map((clip) => clip.name),
    cameras: cameras.map((each) => each.name),
    min: box.min.toArray(),
    max: box.max.toArray(),
    color: red < 100 ? 'dark' : green < red / 2 ? 'red' : 'pale',
    largestCoordinate: Math.max(...coordinates.map(Math.abs)),
    geometriesLeft: renderer.info.memory.geometries,
  };
}

const picked = () => filesFromPicker(document.querySelector('input')!.files!);
addEventListener('dragover', (event) => event.preventDefault());
Object.assign(window, {
  describePicked: (signal?: AbortSignal) => describe(picked(), signal),
  describeLaunched: async () => describe((await readLaunch()).files),
  async measureLaunched() {
    try {
      const { object, warnings } = await loadModel((await readLaunch()).files);
      const { area, min, max } = measure(object);
      return { area, min, max, warnings };
    } catch (error) {
      return { problem: error.message };
    }
  },
  dropped: new Promise((resolve) => {
    addEventListener('drop', (event) => {
      event.preventDefault();
      resolve(filesFromDrop(event.dataTransfer!).then(describe));
    });
  }),
});
