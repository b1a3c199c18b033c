import { GlobeManipulator } from 'plumbcam';
import { shareKeys } from 'plumbcam/dom';
import { createView } from 'plumbcam/three';
import { Color } from 'three';
import { createStage } from '../common/stage.js';
import { createEarth } from './earth.js';

const canvas = document.querySelector('canvas')!;
const { renderer, scene, camera } = createStage(canvas);
scene.add(createEarth()).background = new Color('#0b1220');

// With no scene, the ground is the WGS 84 ellipsoid. Near and far follow the height.
const view = createView(camera, canvas);
const globe = new GlobeManipulator({ clearance: 100_000 }); // this map has nothing to show from lower down
view.setCameraManipulator(globe);

for (const button of document.querySelectorAll<HTMLButtonElement>('button[value]')) {
  const [longitude = 0, latitude = 0] = button.value.split(',').map((degrees) => (Number(degrees) * Math.PI) / 180);
  button.onclick = () => globe.flyTo({ longitude, latitude, size: 1_500_000, pitch: -1 });
}
document.querySelector<HTMLButtonElement>('#north')!.onclick = () => globe.northUp();
shareKeys(view, document.querySelector('aside')!);

view.on('redraw', () =>
  requestAnimationFrame((time) => {
    view.frame(time);
    renderer.render(scene, camera);
  }),
);
