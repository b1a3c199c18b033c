import { lookAt, OrbitManipulator, View, viewMatrixOf, glide, type Lens } from 'plumbcam';
import { attachInput } from 'plumbcam/dom';
import { createBlocks } from './blocks.js';

const canvas = document.querySelector('canvas')!;
const gl = canvas.getContext('webgl2')!;
let draw = createBlocks(gl);
// A lost context comes back only if the loss is cancelled, and then it is empty. The View asks for the frame.
canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
canvas.addEventListener('webglcontextrestored', () => (draw = createBlocks(gl)));

// With no camera, a View has a 50° lens that follows the element's size. Z is up.
const view = new View({ pose: lookAt([14, -18, 14], [0, 0, 1], [0, 0, 1]), transition: glide() });
view.setCameraManipulator(new OrbitManipulator());
attachInput(view, canvas);

/** A lens's edges are at unit depth. */
function projectionOf({ left, right, bottom, top, near, far }: Lens): number[] {
  const [width, height, depth] = [right - left, top - bottom, far - near];
  return [
    [2 / width, 0, 0, 0],
    [0, 2 / height, 0, 0],
    [(right + left) / width, (top + bottom) / height, -(far + near) / depth, -1],
    [0, 0, (-2 * far * near) / depth, 0],
  ].flat();
}

view.on('redraw', () =>
  requestAnimationFrame((time) => {
    view.frame(time);
    const [width, height] = [Math.round(view.width * devicePixelRatio), Math.round(view.height * devicePixelRatio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    draw(projectionOf(view.lens), viewMatrixOf([], view.pose));
  }),
);
