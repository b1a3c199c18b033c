import { fit, GlobeManipulator, OrbitManipulator, WalkManipulator, wgs84, type CameraManipulator } from 'plumbcam';
import { shareKeys } from 'plumbcam/dom';
import { createView } from 'plumbcam/three';
import { Mesh, MeshLambertMaterial, SphereGeometry } from 'three';
import { createStage } from '../common/stage.js';
import { createTiles, MIDDLE } from './terrain.js';

const canvas = document.querySelector('canvas')!;
const { renderer, scene, camera } = createStage(canvas);

const tiles = createTiles(() => new Promise((resolve) => setTimeout(resolve, 100 * Math.random())));
tiles.setCamera(camera);
tiles.group.rotation.x = -Math.PI / 2; // the North Pole up, as is usual in three.js

const sea = new Mesh(new SphereGeometry(1, 192, 96), new MeshLambertMaterial({ color: '#2b6ca8' }));
sea.scale.set(wgs84.equatorialRadius, wgs84.polarRadius, wgs84.equatorialRadius);
scene.add(tiles.group, sea);

// The planet, the bound and which way is up all come from the group.
const view = createView(camera, canvas, { scene: tiles.group });
const globe = new GlobeManipulator();
view.setCameraManipulator(globe);
void view.setPose(globe.poseAt({ ...MIDDLE, height: 6000 }));

const [orbit, walk] = [new OrbitManipulator(), new WalkManipulator({ speed: 10 })];
function handOver(manipulator: CameraManipulator): void {
  if (view.cameraManipulator !== manipulator) view.setCameraManipulator(manipulator, false);
}

document.querySelector<HTMLButtonElement>('#valley')!.onclick = () => {
  handOver(globe);
  void globe.flyTo({ ...MIDDLE, size: 1500, pitch: -0.6 });
};
document.querySelector<HTMLButtonElement>('#walk')!.onclick = () => handOver(walk);
document.querySelector<HTMLButtonElement>('#orbit')!.onclick = () => {
  handOver(orbit);
  void view.setPose(fit(view, tiles.group, { from: 'top' }));
};
document.querySelector<HTMLButtonElement>('#space')!.onclick = () => {
  handOver(globe);
  void view.home();
};
shareKeys(view, document.querySelector('aside')!);

// The View asks for a frame when the camera moves, and when tiles arrive.
view.on('redraw', () =>
  requestAnimationFrame((time) => {
    view.frame(time);
    tiles.setResolutionFromRenderer(camera, renderer);
    tiles.update();
    renderer.render(scene, camera);
  }),
);
