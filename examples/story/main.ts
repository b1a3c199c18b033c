import { AnimationPathManipulator, lookAt, tour, type Pose, type Vec3 } from 'plumbcam';
import { createView } from 'plumbcam/three';
import { MathUtils } from 'three';
import { createStage } from '../common/stage.js';
import { createSet } from './set.js';

const { renderer, scene, camera } = createStage(document.querySelector('canvas')!);
scene.add(createSet());

/** Looks at the origin, through the lens that shows this height there. */
const shot = (eye: Vec3, height: number): Pose => ({
  ...lookAt(eye, [0, 0, 0], [0, 1, 0]),
  fov: 2 * Math.atan(height / 2 / Math.hypot(...eye)),
});

const view = createView(camera, null); // no element, since the page's scrolling is the only input
const path = tour(view, [shot([-9, 6, 12], 12), shot([9, 3, 7], 8), shot([0, 0.4, 4], 5), shot([0, 2, 20], 5)]);
const player = new AnimationPathManipulator({ path, paused: true });
view.setCameraManipulator(player);

/** Each section of the page scrolls from one stop to the next. */
function seek(): void {
  const legs = path.stopTimes.length - 1;
  const place = legs * MathUtils.clamp(scrollY / (document.documentElement.scrollHeight - innerHeight), 0, 1);
  const leg = Math.min(Math.floor(place), legs - 1);
  player.time = MathUtils.lerp(path.stopTimes[leg]!, path.stopTimes[leg + 1]!, place - leg);
}
addEventListener('scroll', seek);
addEventListener('resize', seek);
seek();

view.on('redraw', () =>
  requestAnimationFrame((time) => {
    view.frame(time);
    renderer.render(scene, camera);
  }),
);
