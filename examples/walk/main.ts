import { clonePose, lookAt, OrbitManipulator, WalkManipulator, type Vec3 } from 'plumbcam';
import { attachGamepad, lockPointer, shareKeys } from 'plumbcam/dom';
import { createView } from 'plumbcam/three';
import { pathfinderOf } from 'plumbcam/three/navmesh';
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
const view = createView(camera, canvas, { scene: court });
const walk = new WalkManipulator({
  automaticHome: () => entrance,
  pathfinder: await pathfinderOf(court), // goes round walls and up stairs
});
view.setCameraManipulator(walk);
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

async function visit(point: Vec3): Promise<void> {
  if (view.cameraManipulator === walk || (await setOverview(false))) await walk.walkTo(point);
}
button('gallery').onclick = () => visit([3, 2.52, -5.6]);
button('yard').onclick = () => visit([-4, 0, -9]);
button('lock').onclick = () => lockPointer(view, canvas);

view.on('redraw', () =>
  requestAnimationFrame((time) => {
    view.frame(time);
    renderer.render(scene, camera);
  }),
);
