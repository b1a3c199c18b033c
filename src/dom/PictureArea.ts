import type { Host } from './host.js';
import { createLocator, hasBox, type ContentBox, type Locator } from './locator.js';

/** In milliseconds: how long a hovering pointer or a wheel trusts the last measurement. */
const MEASUREMENT_LIFE = 250;

/** Where the picture lies on the page: on the host's element or, if that has no box of its own, on the canvas in it. */
export class PictureArea {
  box: ContentBox = { x: 0, y: 0, width: 0, height: 0 };

  readonly #element: HTMLElement;
  readonly #onResize: (() => void) | undefined;
  readonly #observer: ResizeObserver | undefined;
  readonly #observedBoxes = new WeakMap<Element, ContentBox>();
  #locator: Locator | null = null;
  #locatedAt = 0;

  /** `onResize` hears of each change of `box` after the first measurement. */
  constructor({ element, window, listen, undo }: Host, onResize?: () => void) {
    this.#element = element;
    // A simulated DOM may have no ResizeObserver.
    this.#observer =
      window.ResizeObserver &&
      new window.ResizeObserver((entries) => {
        for (const { target, contentRect } of entries) this.#observedBoxes.set(target, contentRect);
        this.#measure();
      });
    undo.push(() => this.#observer?.disconnect());
    this.#observer?.observe(element);
    const forget = (): void => {
      this.#locator = null;
    };
    listen(window, 'scroll', forget, true);
    this.#measure();
    this.#onResize = onResize;
  }

  /** A locator for the time of an event. Measuring reads the layout, so a recent one serves unless `afresh`. */
  locatorAt({ timeStamp }: Event, afresh = false): Locator {
    if (afresh || !this.#locator || Math.abs(timeStamp - this.#locatedAt) > MEASUREMENT_LIFE) {
      const picture = this.#measure();
      this.#locator = createLocator(picture, this.box);
      this.#locatedAt = timeStamp;
    }
    return this.#locator;
  }

  /** Brings `box` up to date, and gives the element that it belongs to. */
  #measure(): Element {
    const element = this.#element;
    const canvas = hasBox(element)
      ? null
      : (element.shadowRoot?.querySelector('canvas') ?? element.querySelector('canvas'));
    if (canvas && !this.#observedBoxes.has(canvas)) this.#observer?.observe(canvas);
    const picture = canvas ?? element;
    const before = this.box;
    this.box = hasBox(picture)
      ? (this.#observedBoxes.get(picture) ?? { x: 0, y: 0, width: picture.clientWidth, height: picture.clientHeight })
      : picture.getBoundingClientRect();
    this.#locator = null;
    if (this.box.width !== before.width || this.box.height !== before.height) this.#onResize?.();
    return picture;
  }
}
