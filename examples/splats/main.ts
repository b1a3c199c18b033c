import { SparkRenderer } from '@sparkjsdev/spark';
import { fit, OrbitManipulator } from 'plumbcam';
import { shareKeys } from 'plumbcam/dom';
import { createView } from 'plumbcam/three';
import { createStage } from '../common/stage.js';
import { createKnot } from './knot.js';

const canvas = document.querySelector('canvas')!;
const { renderer, scene, camera } = createStage(canvas);

const view = createView(camera, canvas, { scene });
view.setCameraManipulator(new OrbitManipulator());

// Spark sorts in a worker, and needs another frame when it has done so.
const createSpark = (): SparkRenderer => new SparkRenderer({ renderer, onDirty: () => view.requestFrame() });
const knot = createKnot();
let spark = createSpark();
scene.add(spark, knot);

// What Spark has sorted is on the GPU alone, and goes with a lost context.
canvas.addEventListener('webglcontextlost', () => {
  spark.removeFromParent().dispose();
  spark = createSpark();
  scene.add(spark);
});

document.querySelector<HTMLButtonElement>('#top')!.onclick = () => view.setPose(fit(view, knot, { from: 'top' }));
document.querySelector<HTMLButtonElement>('#home')!.onclick = () => view.home();
shareKeys(view, document.querySelector('aside')!);

view.on('redraw', () =>
  requestAnimationFrame((time) => {
    view.frame(time);
    renderer.render(scene, camera);
  }),
);
