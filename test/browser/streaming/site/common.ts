import { project, type Vec3, type View } from 'plumbcam';

export const canvas = document.querySelector('canvas')!;
export const query = new URLSearchParams(location.search);

/** Draws when the View asks. Gives the function that waits until it has been still for some frames. */
export function drawOnDemand(view: View, draw: () => void, isLoading = () => false) {
  let lastDrawn = 0;
  let frames = 0;
  view.on('redraw', () =>
    requestAnimationFrame((time) => {
      view.frame(time);
      draw();
      lastDrawn = frames;
    }),
  );
  return async () => {
    for (lastDrawn = frames; frames < lastDrawn + 5 || isLoading(); frames++) await new Promise(requestAnimationFrame);
  };
}

export function pixelOf(view: View, point: Vec3) {
  const [x, y] = project([0, 0, 0], view.pose, view.lens, point);
  return [((x + 1) * view.width) / 2, ((1 - y) * view.height) / 2];
}
