import { draggedRectangle } from '../controls/zoomToRectangle.js';
import { inputElements } from '../dom/host.js';
import type { View } from '../view/View.js';
import { createWidget } from './widget.js';

const CSS = `
:host { inset: 0 }
div {
  position: absolute;
  box-sizing: border-box;
  border: 1px solid var(--accent);
  outline: 1px solid color-mix(in srgb, var(--face) 60%, transparent);
  background: color-mix(in srgb, var(--accent) 15%, transparent);
}`;

/**
 * Draws the rectangle of `zoomToRectangle` while it is dragged, over a View whose element is within `parent`.
 * Returns the function that removes it, as disposing of the View does too.
 */
export function rubberBand(view: View, parent: HTMLElement): () => void {
  const widget = createWidget(view, parent, 'rubber-band', CSS);
  const { element } = widget;
  const band = widget.root.appendChild(element.ownerDocument.createElement('div'));
  band.hidden = true;
  /** The middle of the picture in the widget, in CSS pixels. */
  let middleX = 0;
  let middleY = 0;

  function findPicture(): void {
    const own = element.getBoundingClientRect();
    const picture = (inputElements.get(view) ?? element).getBoundingClientRect();
    // Client rectangles are as a CSS transform has scaled them.
    const scale = own.width / element.offsetWidth || 1;
    middleX = (picture.left + picture.width / 2 - own.left) / scale;
    middleY = (picture.top + picture.height / 2 - own.top) / scale;
  }

  function draw(): void {
    const rectangle = draggedRectangle(view);
    if (rectangle && band.hidden) findPicture();
    if (band.hidden !== !rectangle) band.hidden = !rectangle;
    if (!rectangle) return;
    const { left, right, bottom, top } = rectangle;
    const { style } = band;
    style.left = `${middleX + (left * view.width) / 2}px`;
    style.top = `${middleY - (top * view.height) / 2}px`;
    style.width = `${((right - left) * view.width) / 2}px`;
    style.height = `${((top - bottom) * view.height) / 2}px`;
  }

  widget.undo.push(view.on('input', draw));
  return widget.detach;
}
