import { clonePose, lookAt, OrbitManipulator, WalkManipulator } from 'plumbcam';
import { attachGamepad, lockPointer, shareKeys } from 'plumbcam/dom';
import { createView } from 'plumbcam/three';
import { touchStick } from 'plumbcam/widgets';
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
view.setCameraManipulator(walk, false); // keeps that pose, which is then home
attachGamepad(view, canvas);
touchStick(view, canvas.parentElement!);
shareKeys(view, document.querySelector('aside')!);
canvas.focus({ focusVisible: false });

const button = (id: string) => document.getElementById(id) as HTMLButtonElement;
let place = entrance;
function setOverview(wanted: boolean): Promise<boolean> {
  button('overview').ariaPressed = String(wanted);
  if (wanted) place = clonePose(view.goal);
  view.setCameraManipulator(wanted ? new OrbitManipulator() : walk, false);
  return view.setPose(wanted ? lookAt([9, 16, 15], [0, 0, 0], [0, 1, 0]) : place);
}
button('overview').onclick = () => setOverview(view.cameraManipulator === walk);
button('lock').onclick = () => lockPointer(view, canvas);

view.on('redraw', () =>
  requestAnimationFrame((time) => {
    view.frame(time);
    renderer.render(scene, camera);
  }),
);
