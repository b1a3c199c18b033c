import { dolly, limits, StandardManipulator, translate, turn } from 'plumbcam';
import { createView } from 'plumbcam/three';
import { createTower } from '../common/models.js';
import { createStage } from '../common/stage.js';

/** Inspects a tall model. Inertia, touch, limits and transitions come with the base class. */
class TowerManipulator extends StandardManipulator<'circle' | 'approach'> {
  constructor() {
    super({
      bindings: [
        { on: 'drag', buttons: 1, action: 'circle' },
        { on: 'wheel', action: 'approach', gain: [0, 0.2] },
        { on: 'press', code: 'Home', action: 'home' },
      ],
      actions: {
        circle(pose, { anchor, up, lens, dx, dy }) {
          turn(pose, anchor, up, -dx * Math.PI, 0);
          translate(pose, up, -dy * lens.top * pose.distance);
        },
        approach: (pose, { anchor, dy }) => dolly(pose, anchor, Math.exp(dy)),
      },
    });
  }
}

const { renderer, scene, camera } = createStage(document.querySelector('canvas')!);
const tower = createTower();
scene.add(tower);

const view = createView(camera, renderer.domElement, { scene: tower });
view.setCameraManipulator(new TowerManipulator());
view.constraints.push(limits({ minDistance: 6, maxDistance: 60, region: { min: [0, 0, 0], max: [0, 30, 0] } }));
renderer.setAnimationLoop((time) => {
  view.frame(time);
  renderer.render(scene, camera);
});
