import { mediaQuery, type Host } from './host.js';
import { PictureArea } from './PictureArea.js';

/** The events of a canvas that has its WebGL or 2D context back, with nothing drawn in it. */
export const RESTORED = 'webglcontextrestored contextrestored';

/** Tells a View the size and density of its picture, whenever that has to be drawn anew. The View then asks for a frame. */
export function reportPicture(host: Host): PictureArea {
  const { view, element, window, listen } = host;
  const area = new PictureArea(host, report);

  function report(): void {
    const { width, height } = area.box;
    // An element that is hidden or removed never hears that its keys went up.
    if (width && height)
      view.push({ type: 'resize', time: view.time, width, height, pixelRatio: window.devicePixelRatio });
    else host.cancel();
  }

  // These events do not bubble. A listener added on their way down runs after the renderer's, so the app may draw at once.
  const reportLast = ({ target, type }: Event): void => target!.addEventListener(type, report, { once: true });
  listen(element.shadowRoot ?? element, RESTORED, reportLast, true);

  // A media query can only say that the density is no longer what it was.
  let density: MediaQueryList | null = null;
  function watchDensity(): void {
    density?.removeEventListener('change', watchDensity);
    density = mediaQuery(host, `(resolution: ${window.devicePixelRatio}dppx)`);
    density?.addEventListener('change', watchDensity);
    if (area.box.width) report();
  }
  host.undo.push(() => density?.removeEventListener('change', watchDensity));
  watchDensity();
  return area;
}
