import { clipToScene, fit, lookAt, OrbitManipulator, type Side } from 'plumbcam';
import { createView } from 'plumbcam/three';
import { OrthographicCamera, type Camera } from 'three';
import { createBracket } from '../common/models.js';
import { createStage } from '../common/stage.js';

const canvas = document.querySelector('canvas')!;
const { renderer, scene, camera: perspective } = createStage(canvas, [0, 0, 1]);
const orthographic = new OrthographicCamera();
let camera: Camera = orthographic;
const part = createBracket();
scene.add(part);

// The app keeps the frustum's shape, and the View sets its zoom.
function shapeFrustum(): void {
  orthographic.left = -(orthographic.right = perspective.aspect);
  orthographic.updateProjectionMatrix();
}
shapeFrustum();
addEventListener('resize', shapeFrustum);

const view = createView(perspective, canvas, { scene: part }); // Z is up, because it is the camera's
view.setCamera(orthographic);
view.clipping = clipToScene;
const orbit = new OrbitManipulator({ pushThrough: false });
orbit.bindings = [
  { on: 'drag', buttons: 1, modifiers: { shift: false }, action: 'turn', about: 'pointer' },
  { on: 'drag', buttons: 4, action: 'turn', about: 'pointer' },
  ...orbit.bindings,
];
view.setCameraManipulator(orbit);

// The padding keeps the part clear of the panel.
const padding = { left: Math.min(290, innerWidth / 3), right: 30, top: 30, bottom: 30 };
const isometric = lookAt([1, -1, 1], [0, 0, 0], [0, 0, 1]).rotation;
void view.setPose(fit(view, view.sceneData!, { from: isometric, padding }));

for (const button of document.querySelectorAll<HTMLButtonElement>('button[value]')) {
  const from = (button.value as Side | '') || undefined;
  button.onclick = () => view.setPose(fit(view, view.sceneData!, { from, padding }));
}
const toggle = document.querySelector<HTMLButtonElement>('#perspective')!;
toggle.onclick = () => {
  camera = camera === perspective ? orthographic : perspective;
  toggle.ariaPressed = String(camera === perspective);
  view.setCamera(camera);
};

// No loop: a frame is drawn only when the View asks for one.
view.on('redraw', () =>
  requestAnimationFrame((time) => {
    view.frame(time);
    renderer.render(scene, camera);
  }),
);
