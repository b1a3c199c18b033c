import { lookAt, OrbitManipulator, recordInput, replay, View } from 'plumbcam';
import { createView, sceneDataOf } from 'plumbcam/three';
import { pickByDepth } from 'plumbcam/three/depth';
import * as THREE from 'three';
import { canvas, drawOnDemand, pixelOf, query } from './common.js';

const kind = query.get('renderer');
const options = {
  canvas,
  reversedDepthBuffer: query.get('depth') === 'reversed',
  logarithmicDepthBuffer: query.get('depth') === 'logarithmic',
};
async function createRenderer() {
  if (kind === 'WebGL') return new THREE.WebGLRenderer(options);
  const { WebGPURenderer } = await import('three/webgpu');
  return new WebGPURenderer({ ...options, forceWebGL: kind !== 'WebGPU' }).init();
}
const renderer = (await createRenderer()) as THREE.WebGLRenderer;
renderer.setPixelRatio(devicePixelRatio);
renderer.setSize(480, 360, false);

// A flat sheet that the GPU tilts into a ramp, high above where its vertices say that it is.
const ramp = new THREE.DataTexture(
  Uint8Array.from({ length: 4 * 256 }, (_, i) => i >> 2),
  256,
  1,
);
ramp.needsUpdate = true;
ramp.magFilter = ramp.minFilter = THREE.LinearFilter;
const terrain = new THREE.Mesh(
  new THREE.PlaneGeometry(20, 20, 8, 8).rotateX(-Math.PI / 2),
  new THREE.MeshLambertMaterial({ displacementMap: ramp, displacementScale: 8, displacementBias: 2 }),
);
const drawnPlane = new THREE.Plane().setFromCoplanarPoints(
  ...([
    [0, 6, 0],
    [0, 6, 1],
    [1, 6 + (0.4 * 256) / 255, 0],
  ].map((point) => new THREE.Vector3(...point)) as [never, never, never]),
);
const sky = new THREE.Mesh(
  new THREE.SphereGeometry(400),
  new THREE.MeshBasicMaterial({ side: THREE.BackSide, map: ramp, color: 'skyblue' }),
);
const scene = new THREE.Scene().add(terrain, sky, new THREE.DirectionalLight('white', 2));
if (kind === 'WebGL' && query.has('points')) {
  const vertexShader =
    'void main() { gl_PointSize = 40.; gl_Position = projectionMatrix * modelViewMatrix * vec4(-3., 12., 9., 1.); }';
  const geometry = new THREE.BufferGeometry().setFromPoints([new THREE.Vector3()]);
  scene.add(new THREE.Points(geometry, new THREE.ShaderMaterial({ vertexShader })));
}

const cameras = {
  perspective: new THREE.PerspectiveCamera(50, 4 / 3, 0.1, 1000),
  orthographic: new THREE.OrthographicCamera(-4, 4, 3, -3, 0.1, 1000),
};
let camera: THREE.Camera = cameras.perspective;
const view = createView(camera, canvas, { scene, transition: null });
view.setCameraManipulator(new OrbitManipulator({ motion: null }));
const stop = pickByDepth(view, renderer, scene);

const answers: unknown[] = [];
view.on('input', (event) => event?.type === 'depth' && answers.push(event.point));
const counts = { waits: 0 };
const readNow = renderer.readRenderTargetPixels?.bind(renderer);
if (readNow) {
  renderer.readRenderTargetPixels = (...parameters) => {
    counts.waits++;
    readNow(...parameters);
  };
}

let recorder: ReturnType<typeof recordInput>;
Object.assign(window, {
  view,
  stop,
  answers,
  counts,
  rest: drawOnDemand(view, () => renderer.render(scene, camera)),
  pixelOf: (point) => pixelOf(view, point),
  /** What the renderer really runs, since it falls back in silence. */
  mode() {
    const { capabilities, backend } = renderer as never as Record<string, Record<string, boolean>>;
    const { reversedDepthBuffer, logarithmicDepthBuffer } = capabilities ?? (renderer as never);
    const depth = reversedDepthBuffer ? 'reversed' : logarithmicDepthBuffer ? 'logarithmic' : 'plain';
    return [!backend ? 'WebGL' : backend.isWebGPUBackend ? 'WebGPU' : 'WebGPURenderer on WebGL', depth];
  },
  begin(projection: keyof typeof cameras) {
    camera = cameras[projection];
    view.setCamera(camera);
    void view.setPose(lookAt([0, 20, 22], [0, 2, 0], [0, 1, 0]));
    answers.length = 0;
    recorder = recordInput(view);
  },
  drawnAt([x, y]: number[]) {
    const at = (depth: number) => new THREE.Vector3(x / 240 - 1, 1 - y / 180, depth).unproject(camera);
    const line = new THREE.Ray(at(0.2), at(0.8).sub(at(0.2)).normalize());
    return line
      .at(-drawnPlane.distanceToPoint(line.origin) / drawnPlane.normal.dot(line.direction), new THREE.Vector3())
      .toArray();
  },
  replayed() {
    const recording = JSON.parse(JSON.stringify(recorder.stop()));
    const other = new View({ scene: sceneDataOf(scene), coordinateFrame: view.coordinateFrame });
    other.setCameraManipulator(new OrbitManipulator({ motion: null }));
    const { divergedAt } = replay(recording, other);
    other.dispose();
    return { version: recording.version, divergedAt };
  },
});
