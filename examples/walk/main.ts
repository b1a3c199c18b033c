import { lookAt, OrbitManipulator, WalkManipulator } from 'plumbcam';
import { attachGamepad, lockPointer } from 'plumbcam/dom';
import { createView } from 'plumbcam/three';
import { createCourt } from '../common/models.js';
import { createStage } from '../common/stage.js';

const canvas = document.querySelector('canvas')!;
const { renderer, scene, camera } = createStage(canvas);
const court = createCourt();
scene.add(court);
camera.fov = 65;
camera.updateProjectionMatrix();

const entrance = lookAt([0, 1.7, 6], [0, 1.5, 0], [0, 1, 0]);
const view = createView(camera, canvas, { scene: court, pose: entrance });
const walk = new WalkManipulator();
view.setCameraManipulator(walk, false); // starts from the present pose, not from home
attachGamepad(view, canvas);
canvas.focus();

const overview = document.querySelector<HTMLButtonElement>('#overview')!;
overview.onclick = () => {
  const leaving = view.cameraManipulator === walk;
  overview.ariaPressed = String(leaving);
  view.setCameraManipulator(leaving ? new OrbitManipulator() : walk, false); // Walk glides down to the floor
  if (leaving) void view.setPose(lookAt([9, 16, 15], [0, 0, 0], [0, 1, 0]));
  canvas.focus();
};
document.querySelector<HTMLButtonElement>('#lock')!.onclick = () => lockPointer(view, canvas);

view.on('redraw', () =>
  requestAnimationFrame((time) => {
    view.frame(time);
    renderer.render(scene, camera);
  }),
);
