// An app with no loop, which renders on `change`, and has three-viewport-gizmo in its corner.
import * as plumbcam from 'plumbcam';
import * as ours from 'plumbcam/three/controls';
import * as THREE from 'three';
import { ViewportGizmo } from 'three-viewport-gizmo';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

const query = new URLSearchParams(location.search);
const renderer = new THREE.WebGLRenderer();
renderer.setSize(480, 360);
document.body.append(renderer.domElement);
const model = new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), new THREE.MeshNormalMaterial());
model.position.set(2, 0, 1);
const scene = new THREE.Scene().add(model);
const camera = new THREE.PerspectiveCamera(50, 4 / 3);
const Controls = query.has('three') ? OrbitControls : ours.OrbitControls;
const controls = new Controls(camera, renderer.domElement, { scene: query.has('scene') ? scene : null });
camera.position.set(3, 4, 10);
controls.target.set(0.5, 0, 0);
controls.update();
controls.listenToKeyEvents(window);

const gizmo = new ViewportGizmo(camera, renderer, { placement: 'top-left', size: 100, offset: { left: 0, top: 0 } });
gizmo.attachControls(controls);

const app = Object.assign(window, { ...plumbcam, THREE, camera, controls, gizmo, model, events: [], drawn: 0 });
function render() {
  app.drawn++;
  renderer.render(scene, camera);
  gizmo.render();
}
for (const type of ['start', 'change', 'end']) controls.addEventListener(type, () => app.events.push(type));
controls.addEventListener('change', render);
gizmo.addEventListener('change', render);
render();
