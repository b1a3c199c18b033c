import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { isPlausible, type ViewEvent } from '../../model/events.js';
import { ViewOnEngine } from '../EngineView.js';

/** A View whose camera may draw into only a part of the canvas, its `viewport`. */
export class ViewportView<EngineCamera, Scene> extends ViewOnEngine<EngineCamera, Scene> {
  /** For each pointer that is down, whether it went down inside the viewport. */
  readonly #presses = new Map<number, boolean>();

  /** Screen positions arrive measured on the canvas. A gesture that begins outside the viewport is another camera's. */
  override push(event: ViewEvent): boolean {
    // A cancelled pointer sends no release, and its id may be used again.
    if (event?.type === 'cancel' && event.id !== undefined) this.#presses.delete(event.id);
    const viewport = (this.world.camera as Camera | null)?.viewport;
    const hasPosition = isPlausible(event) && 'x' in event && !('device' in event && event.device === 'lock');
    if (!viewport || !hasPosition || (viewport.width === 1 && viewport.height === 1)) return super.push(event);
    const x = (event.x + 1 - 2 * viewport.x) / viewport.width - 1;
    const y = (event.y + 1 - 2 * viewport.y) / viewport.height - 1;
    const inside = Math.abs(x) <= 1 && Math.abs(y) <= 1;
    if (event.type !== 'pointer') return inside && super.push({ ...event, x, y });

    const ours = this.#presses.get(event.id) ?? inside;
    if (event.buttons) this.#presses.set(event.id, ours);
    else this.#presses.delete(event.id);
    return ours && super.push({ ...event, x, y });
  }
}
