import { autoRotate, fit, limits, lookAt, OrbitManipulator } from 'plumbcam';
import { createView } from 'plumbcam/three';
import { createMug } from '../common/models.js';
import { createStage } from '../common/stage.js';

const canvas = document.querySelector('canvas')!;
const hint = document.querySelector('figcaption')!;
const { renderer, scene, camera } = createStage(canvas);
const mug = createMug();
scene.add(mug);

const view = createView(camera, canvas, {
  scene: mug,
  cooperative: true, // the wheel and a vertical swipe scroll the page
  onHint(input) {
    hint.textContent = input === 'wheel' ? 'Hold Ctrl or ⌘ to zoom' : 'Swipe sideways to turn, pinch to zoom';
    hint.animate({ opacity: [1, 1, 0] }, 1500);
  },
});
const from = lookAt([0, 1, 2], [0, 0, 0], [0, 1, 0]).rotation;
view.setCameraManipulator(
  new OrbitManipulator({ pushThrough: false, automaticHome: () => fit(view, mug, { from, padding: 60 }) }),
);
const region = view.bound!;
view.constraints.push(
  limits({ minDistance: 1, maxDistance: 4, minElevation: 0.05, region, keepInView: region.center }),
);
autoRotate(view);

view.on('redraw', () =>
  requestAnimationFrame((time) => {
    view.frame(time);
    renderer.render(scene, camera);
  }),
);
