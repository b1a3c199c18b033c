import type { InputTarget } from '../dom/host.js';
import { createWidget, followPointer } from './widget.js';

/** Of the stick's width: how far the knob moves from the middle at full speed. */
const TRAVEL = 0.36;
/** The share of that travel that counts as rest. */
const DEAD_ZONE = 0.12;

const CSS = `
:host {
  left: max(24px, env(safe-area-inset-left));
  bottom: max(24px, env(safe-area-inset-bottom));
  width: var(--plumbcam-stick-size, 120px);
  aspect-ratio: 1;
}
div {
  position: absolute;
  inset: 0;
  border: 1px solid var(--line);
  border-radius: 50%;
  background: color-mix(in srgb, var(--face) 35%, transparent);
  pointer-events: auto;
  touch-action: none;
}
div div { inset: 29%; background: var(--face); box-shadow: 0 1px 6px #0004; pointer-events: none }
.held div { border-color: var(--accent); box-shadow: 0 0 0 2px var(--accent) }`;

/**
 * Adds a thumb stick to the bottom left of `parent`. It sends what a gamepad's left stick does, so it walks while
 * another finger looks round. Returns the function that removes it, as disposing of the View does too.
 */
export function touchStick(view: InputTarget, parent: HTMLElement): () => void {
  const widget = createWidget(view, parent, 'touch-stick', CSS);
  const { window } = widget;
  const base = widget.root.appendChild(window.document.createElement('div'));
  const knob = base.appendChild(window.document.createElement('div'));
  // The stick offers nothing that the keys do not.
  widget.element.ariaHidden = 'true';

  followPointer(widget, base, (press) => {
    const box = base.getBoundingClientRect();
    let x = 0;
    let y = 0;
    let request = 0;

    function send(time: number): void {
      view.push({ type: 'axis', time, code: 'LeftStickX', value: x });
      view.push({ type: 'axis', time, code: 'LeftStickY', value: y });
    }

    // A thumb that stands still is sent again, since the View forgets it on a blur or a handover.
    function repeat(stamp: number): void {
      request = window.requestAnimationFrame(repeat);
      if (x || y) send(stamp + widget.skew);
    }

    function move({ clientX, clientY, timeStamp }: PointerEvent): void {
      const right = ((clientX - box.left) / box.width - 0.5) / TRAVEL;
      const forward = (0.5 - (clientY - box.top) / box.height) / TRAVEL;
      const reach = Math.hypot(right, forward);
      const speed = (Math.min(reach, 1) - DEAD_ZONE) / (1 - DEAD_ZONE);
      x = speed > 0 ? (right / reach) * speed : 0;
      y = speed > 0 ? (forward / reach) * speed : 0;
      const pixels = (TRAVEL * base.offsetWidth) / Math.max(reach, 1);
      knob.style.translate = `${right * pixels}px ${-forward * pixels}px`;
      send(timeStamp + widget.skew);
    }

    function end(): void {
      window.cancelAnimationFrame(request);
      base.className = knob.style.translate = '';
      x = y = 0;
      send(view.time);
    }

    base.className = 'held';
    move(press);
    request = window.requestAnimationFrame(repeat);
    return { move, end };
  });
  return widget.detach;
}
