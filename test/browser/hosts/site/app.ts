import gsap from 'gsap';
import * as plumbcam from 'plumbcam';
import { attachInput, remoteView } from 'plumbcam/dom';
import { createView } from 'plumbcam/three';
import * as THREE from 'three';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';

const canvas = document.body.appendChild(document.createElement('canvas'));
canvas.style.cssText = 'display: block; width: 480px; height: 360px';

/** An app that draws on demand, a model from STL bytes or else a knot. */
function start({ stl = null, wrapped = false } = {}) {
  const renderer = new THREE.WebGLRenderer({ canvas });
  renderer.setSize(120, 90, false);
  const geometry = stl ? new STLLoader().parse(Uint8Array.from(stl).buffer) : new THREE.TorusKnotGeometry();
  const scene = new THREE.Scene().add(new THREE.Mesh(geometry, new THREE.MeshNormalMaterial()));
  const camera = new THREE.PerspectiveCamera(50, 4 / 3);
  const view = createView(camera, wrapped ? document.body : canvas, { scene });
  const orbit = new plumbcam.OrbitManipulator({ motion: null });
  view.setCameraManipulator(orbit);
  const app = { view, orbit, camera, renderer, gsap, triangles: [] };
  view.on('redraw', () =>
    requestAnimationFrame((time) => {
      view.frame(time);
      renderer.info.reset();
      renderer.render(scene, camera);
      app.triangles.push(renderer.info.render.triangles);
    }),
  );
  Object.assign(window, { app });
}

function startWorker() {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const app = { worker, frames: [] };
  const offscreen = canvas.transferControlToOffscreen();
  worker.postMessage({ canvas: offscreen }, [offscreen]);
  worker.addEventListener('message', ({ data }) => data.frame && app.frames.push(data.frame));
  attachInput(remoteView(worker), canvas);
  Object.assign(window, { app });
}

/** A walker whose frames are stamped by `clock`. It notes how long W was down, and how far pointer events lead that clock. */
function startWalking(clock, loop) {
  const ground = new THREE.Mesh(new THREE.BoxGeometry(400, 1, 400).translate(0, -0.5, 0));
  const view = createView(new THREE.PerspectiveCamera().translateY(1.7), canvas, { scene: ground });
  const walk = new plumbcam.WalkManipulator();
  view.setCameraManipulator(walk, false);
  const app = { view, walk, held: 0, leads: [] };
  const now = () => clock(performance.now()) ?? performance.now();
  addEventListener('keydown', ({ timeStamp }) => (app.held -= timeStamp));
  addEventListener('keyup', ({ timeStamp }) => (app.held += timeStamp));
  view.on('input', (event) => event?.type === 'pointer' && app.leads.push(event.time - now()));
  const draw = (time) => view.frame(clock(performance.now(), time));
  if (loop) view.on('frame', () => requestAnimationFrame(draw));
  else view.on('redraw', () => requestAnimationFrame(draw));
  draw(performance.now());
  canvas.focus();
  Object.assign(window, { app });
}

Object.assign(window, { start, startWorker, startWalking });
