import { collision, NodeTrackerManipulator, shake } from 'plumbcam';
import { createView, nodeOf } from 'plumbcam/three';
import { createStage } from '../common/stage.js';
import { createGame } from './game.js';

const { renderer, scene, camera } = createStage(document.querySelector('canvas')!);
const { yard, hero, step } = createGame();
scene.add(yard, hero);

const view = createView(camera, renderer.domElement, { scene: yard });
view.setCameraManipulator(
  new NodeTrackerManipulator({
    trackNode: nodeOf(hero),
    offset: [0.4, 0.4, 0], // over the right shoulder
    lookAhead: 0.3,
    recenterDelay: 2,
  }),
);
view.constraints.push(collision({ clearance: 0.2 }));

renderer.setAnimationLoop((time) => {
  const landed = step(time);
  if (landed) shake(view, { strength: 0.008, duration: 0.25 });
  view.frame(time);
  renderer.render(scene, camera);
});
