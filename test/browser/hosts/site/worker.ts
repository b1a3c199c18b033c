import { View } from 'plumbcam';
import { serveView } from 'plumbcam/dom';

const view = new View();
let pixelRatio;
let loser;
view.on('input', (event) => event?.type === 'resize' && (pixelRatio = event.pixelRatio));

self.addEventListener('message', ({ data }) => {
  if (data.lose) loser.loseContext();
  if (!data.canvas) return;
  const gl = data.canvas.getContext('webgl2');
  loser = gl.getExtension('WEBGL_lose_context');
  data.canvas.addEventListener('webglcontextlost', (event) => {
    event.preventDefault();
    setTimeout(() => loser.restoreContext());
  });
  serveView(view, self, data.canvas);
  view.on('redraw', () =>
    requestAnimationFrame((time) => {
      view.frame(time);
      self.postMessage({ frame: { pixelRatio, lost: gl.isContextLost() } });
    }),
  );
});
