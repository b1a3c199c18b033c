import { metaQuest3, XRDevice } from 'iwer';
import * as plumbcam from 'plumbcam';
import { createView } from 'plumbcam/three';
import * as newest from 'three';
import * as oldest from 'three-oldest';

const device = new XRDevice(metaQuest3);
device.installRuntime({ forceInstall: true });

/** A desktop app with a button for VR. With `frames: false` it stops calling `view.frame` while it presents. */
function start({ old = false, rig: rigged = false, frames = true, stereo = true, orthographic = false, loop = true }) {
  const THREE = old ? oldest : newest;
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(160, 120);
  renderer.xr.enabled = true;
  document.body.append(renderer.domElement);
  device.stereoEnabled = stereo;

  const model = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshNormalMaterial());
  const scene = new THREE.Scene().add(model);
  const camera = orthographic ? new THREE.OrthographicCamera(-4, 4, 3, -3) : new THREE.PerspectiveCamera(50, 4 / 3);
  camera.zoom = 1.25;
  camera.updateProjectionMatrix();
  camera.position.set(3, 4, 9);
  camera.lookAt(0, 0, 0);
  const rig = new THREE.Group().translateZ(rigged ? 2 : 0).rotateY(rigged ? 0.3 : 0);
  if (rigged) scene.add(rig.add(camera));
  const view = createView(camera, renderer.domElement, { scene: model });
  view.setCameraManipulator(new plumbcam.OrbitManipulator({ motion: null }), false);

  /** What the View made of a session, and the farthest that the camera was from the head between frame and render. */
  const seen = { carries: 0, changes: 0, renders: 0, stray: 0 };
  view.on('input', (event) => event?.type === 'carry' && seen.carries++);
  view.on('change', () => seen.changes++);
  const rendered = new THREE.Matrix4();
  let headDrawn = false;
  function draw(time) {
    const { isPresenting } = renderer.xr;
    if (frames || !isPresenting) view.frame(time);
    if (isPresenting && headDrawn && !camera.matrixWorld.equals(rendered)) seen.stray++;
    renderer.render(scene, camera);
    rendered.copy(camera.matrixWorld);
    headDrawn = isPresenting;
    seen.renders++;
  }
  if (loop) renderer.setAnimationLoop(draw);
  else view.on('redraw', () => requestAnimationFrame(draw));

  const nextFrame = () => new Promise(requestAnimationFrame);
  async function renders(count, each = () => {}) {
    for (const end = seen.renders + count; seen.renders < end; await nextFrame()) each();
  }

  let session;
  const app = {
    ...{ view, camera, rig, renderer, device, seen, renders, plumbcam },
    async enter() {
      session = await navigator.xr.requestSession('immersive-vr', { optionalFeatures: ['local-floor'] });
      if (!loop) renderer.setAnimationLoop(draw);
      await renderer.xr.setSession(session);
      Object.assign(seen, { carries: 0, changes: 0 });
      await renders(3);
    },
    async exit() {
      if (!loop) renderer.setAnimationLoop(null);
      await session.end();
    },
    lookAround: () =>
      renders(4, () => {
        device.position.x += 0.1;
        device.quaternion.set(0, Math.sin(device.position.x), 0, Math.cos(device.position.x));
      }),
    /** How far the camera is from the head. An eye is 3 cm off, and a frustum that spans both starts 3 cm behind. */
    fromHead() {
      const head = rig.localToWorld(new THREE.Vector3().copy(device.position));
      return head.distanceTo(new THREE.Vector3().setFromMatrixPosition(camera.matrixWorld));
    },
    inView: () => structuredClone({ pose: view.pose, lens: view.lens }),
    /** What the last render drew with. */
    picture: () =>
      [...rendered.elements, ...camera.projectionMatrix.elements, camera.fov ?? 0, camera.zoom].map(
        (value) => Math.round(value * 1e9) / 1e9 + 0,
      ),
  };
  Object.assign(window, { app });
  return renders(1);
}

Object.assign(window, { start });
