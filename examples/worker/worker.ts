import { OrbitManipulator } from 'plumbcam';
import { serveView } from 'plumbcam/dom';
import { createView } from 'plumbcam/three';
import { createKnot } from '../common/models.js';
import { createStage } from '../common/stage.js';

interface Start {
  canvas: OffscreenCanvas;
  width: number;
  height: number;
}

function start({ canvas, width, height }: Start): void {
  const { renderer, scene, camera, resize } = createStage(canvas);
  const model = createKnot();
  scene.add(model);
  resize(width, height);

  const view = createView(camera, null, { scene: model }); // a worker has no element
  view.setCameraManipulator(new OrbitManipulator());
  view.on('input', (event) => {
    if (event?.type !== 'resize') return;
    renderer.setPixelRatio(event.pixelRatio ?? 1); // it changes with the browser's zoom
    resize(event.width, event.height);
  });
  serveView(view, self, canvas); // with the canvas, a restored context is drawn again

  view.on('redraw', () =>
    requestAnimationFrame((time) => {
      view.frame(time);
      renderer.render(scene, camera);
    }),
  );
}

addEventListener('message', ({ data }: MessageEvent<Start>) => start(data), { once: true });
