import { OrbitManipulator } from 'plumbcam';
import { serveView } from 'plumbcam/dom';
import { createView } from 'plumbcam/three';
import { createKnot } from '../common/models.js';
import { createStage } from '../common/stage.js';

interface Start {
  canvas: OffscreenCanvas;
  width: number;
  height: number;
  pixelRatio: number;
}

function start({ canvas, width, height, pixelRatio }: Start): void {
  const { renderer, scene, camera, resize } = createStage(canvas);
  const model = createKnot();
  scene.add(model);
  renderer.setPixelRatio(pixelRatio);
  resize(width, height);

  const view = createView(camera, null, { scene: model }); // a worker has no element
  view.setCameraManipulator(new OrbitManipulator());
  view.on('input', (event) => event?.type === 'resize' && resize(event.width, event.height));
  serveView(view, self);

  view.on('redraw', () =>
    requestAnimationFrame((time) => {
      view.frame(time);
      renderer.render(scene, camera);
    }),
  );
}

addEventListener('message', ({ data }: MessageEvent<Start>) => start(data), { once: true });
