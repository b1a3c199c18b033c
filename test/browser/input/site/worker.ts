import * as plumbcam from 'plumbcam';
import { serveView } from 'plumbcam/dom';
import { stage } from './stage.js';

const manipulator = new plumbcam.OrbitManipulator();
const view = stage(manipulator);
/** How far each pointer event's stamp lay behind this worker's own clock. */
const lags: number[] = [];
view.on('input', (event) => event?.type === 'pointer' && lags.push(performance.now() - event.time));

self.addEventListener('message', ({ data }) => {
  if (data.canvas) start(data.canvas);
  if (data.preset) manipulator.bindings = plumbcam[data.preset];
  if ('enabled' in data) view.enabled = data.enabled;
  if (data.dispose) view.dispose();
});

function start(canvas: OffscreenCanvas) {
  const context = canvas.getContext('2d')!;
  serveView(view, self);
  requestAnimationFrame(function draw(time) {
    view.frame(time);
    const [x, y] = plumbcam.project([0, 0, 0], view.pose, view.lens, [0, 0, 0]);
    context.reset();
    context.fillRect(((x + 1) * canvas.width) / 2, ((1 - y) * canvas.height) / 2, 4, 4);
    self.postMessage({ report: { pose: view.pose, width: view.width, busy: view.busy, lags } });
    requestAnimationFrame(draw);
  });
}
