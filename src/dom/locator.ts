type ClientPoint = Pick<MouseEvent, 'clientX' | 'clientY'>;

/** An element's content box, from its padding edge, in CSS pixels. */
export type ContentBox = Pick<DOMRect, 'x' | 'y' | 'width' | 'height'>;

/** Writes the screen position (-1..1, y up) of a point in client pixels. It reads no layout. */
export type Locator = (out: { x: number; y: number }, point: ClientPoint) => void;

const PROBE = 'plumbcam-probe';

/** Whether an element has a box of its own. An inline one has none, and nor has any in a simulated DOM. */
export const hasBox = (element: Element): boolean => element.clientWidth > 0 && element.clientHeight > 0;

/** The screen position of a point in client pixels. Only an event's offsets see through every CSS transform. */
function probe(element: Element, box: ContentBox, clientX: number, clientY: number): [number, number] {
  const window = element.ownerDocument.defaultView!;
  // Offsets are not undone by the `zoom` property, as they are by transforms.
  const zoom = element.currentCSSZoom || 1;
  const event = new window.PointerEvent(PROBE, { view: window, clientX, clientY });
  let position: [number, number];
  const read = (): void => {
    position = [
      (2 * (event.offsetX / zoom - box.x)) / box.width - 1,
      1 - (2 * (event.offsetY / zoom - box.y)) / box.height,
    ];
  };
  element.addEventListener(PROBE, read, { once: true });
  element.dispatchEvent(event);
  return position!;
}

/** A CSS transform, even in perspective, is a homography, which four points fix. Null if events have no offsets. */
function locateByOffsets(element: Element, box: ContentBox, bounds: DOMRect): Locator | null {
  // The points stay well inside, as a plane in perspective ends at its horizon. Some browsers round them to pixels.
  const width = Math.ceil(bounds.width / 2);
  const height = Math.ceil(bounds.height / 2);
  const left = Math.round(bounds.left + width / 2);
  const top = Math.round(bounds.top + height / 2);
  const [x0, y0] = probe(element, box, left, top);
  const [x1, y1] = probe(element, box, left + width, top);
  const [x2, y2] = probe(element, box, left, top + height);
  const [x3, y3] = probe(element, box, left + width, top + height);
  // The homogeneous weights of the second and third points, with 1 for the first. With no perspective they are 1 too.
  const area = (x1 - x3) * (y2 - y3) - (x2 - x3) * (y1 - y3);
  if (!area) return null;
  const w1 = ((x0 - x3) * (y2 - y3) - (x2 - x3) * (y0 - y3)) / area;
  const w2 = ((x1 - x3) * (y0 - y3) - (x0 - x3) * (y1 - y3)) / area;
  return (out, { clientX, clientY }) => {
    const across = (clientX - left) / width;
    const down = (clientY - top) / height;
    const rest = 1 - across - down;
    // Beyond the horizon this gives no finite position, and the View drops the event.
    const weight = Math.max(0, rest + across * w1 + down * w2);
    out.x = (rest * x0 + across * w1 * x1 + down * w2 * x2) / weight;
    out.y = (rest * y0 + across * w1 * y1 + down * w2 * y2) / weight;
  };
}

/** Measures where an element lies now. */
export function createLocator(element: Element, box: ContentBox): Locator {
  const bounds = element.getBoundingClientRect();
  const canProbe = hasBox(element) && element.getClientRects().length > 0;
  const exact = canProbe && locateByOffsets(element, box, bounds);
  if (exact) return exact;
  // With no layout at all, the element counts as a View's default viewport, at the origin of the page.
  const { left, top } = bounds;
  const width = bounds.width || box.width || 800;
  const height = bounds.height || box.height || 600;
  return (out, { clientX, clientY }) => {
    out.x = (2 * (clientX - left)) / width - 1;
    out.y = 1 - (2 * (clientY - top)) / height;
  };
}
