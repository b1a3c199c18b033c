import { OrbitManipulator } from 'plumbcam';
import { createView } from 'plumbcam/three';
import { createKnot } from '../common/models.js';
import { createStage } from '../common/stage.js';

const { renderer, scene, camera } = createStage(document.querySelector('canvas')!);
const model = createKnot();
scene.add(model);

const view = createView(camera, renderer.domElement, { scene: model }); // up is camera.up
view.setCameraManipulator(new OrbitManipulator()); // frames the model
renderer.setAnimationLoop((time) => {
  view.frame(time);
  renderer.render(scene, camera);
});
