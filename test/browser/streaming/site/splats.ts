import { SparkRenderer } from '@sparkjsdev/spark';
import { fit, OrbitManipulator } from 'plumbcam';
import { createView } from 'plumbcam/three';
import { Raycaster, Vector2 } from 'three';
import { createStage } from '../../../../examples/common/stage.js';
import { createKnot } from '../../../../examples/splats/knot.js';
import { canvas, drawOnDemand, pixelOf } from './common.js';

const { renderer, scene, camera } = createStage(canvas);
const view = createView(camera, canvas, { scene, transition: null });
view.setCameraManipulator(new OrbitManipulator({ motion: null }));
const spark = new SparkRenderer({ renderer, onDirty: () => view.requestFrame() });
const knot = createKnot();
knot.position.set(100, 20, -40);
knot.rotation.y = 0.6;
knot.scale.setScalar(5);
scene.add(spark, knot);

Object.assign(window, {
  view,
  rest: drawOnDemand(
    view,
    () => renderer.render(scene, camera),
    () => !spark.activeSplats,
  ),
  box: () => knot.getBoundingBox().applyMatrix4(knot.matrixWorld),
  fitKnot: () => fit(view, knot),
  pixelOf: (point) => pixelOf(view, point),
  /** The splat that is nearest to the eye, of those on a grid of pixels, by Spark's own ray test. */
  findNearest() {
    const raycaster = new Raycaster();
    const hits = Array.from({ length: 100 }, (_, i) => {
      const [x, y] = [150 + 20 * (i % 10), 90 + 20 * Math.floor(i / 10)];
      raycaster.setFromCamera(new Vector2(x / 240 - 1, 1 - y / 180), camera);
      const [hit] = raycaster.intersectObject(knot);
      return { x, y, distance: hit?.distance ?? Infinity, point: hit?.point.toArray() };
    });
    return hits.sort((a, b) => a.distance - b.distance)[0];
  },
});
