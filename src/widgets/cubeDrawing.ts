import { conjugate, rotate } from '../math/algebra.js';
import type { Quat, Vec3 } from '../model/types.js';
import { CUBE_RADIUS, type CubePlace } from './cubePlaces.js';

/** The drawing's units in half a side. Browsers lay text out badly at a size near 1. */
const UNITS = 50;
/** In those units: the size of a label, and how wide one may be. */
const FONT_SIZE = 19;
const LABEL_WIDTH = 62;
/** Of the font's size: the mean width of a letter. */
const LETTER_WIDTH = 0.55;
/** The cosine of the angle at which a facet is too nearly edge on to be drawn. */
const EDGE_ON = 1e-3;

export const CUBE_CSS = `
:host {
  top: max(12px, env(safe-area-inset-top));
  right: max(12px, env(safe-area-inset-right));
  width: var(--plumbcam-cube-size, 104px);
  aspect-ratio: 1;
}
svg { display: block; overflow: visible; fill: none; stroke-linejoin: round; stroke-linecap: round }
.cube { width: 100%; height: 100%; touch-action: none; filter: drop-shadow(0 1px 3px #0003) }
g {
  --fill: color-mix(in srgb, var(--face), var(--line) calc(var(--shade) * 100%));
  outline: none;
  cursor: pointer;
  pointer-events: auto;
}
g.away { opacity: 0; pointer-events: none }
polygon { fill: var(--fill); stroke: var(--line); vector-effect: non-scaling-stroke }
text { fill: var(--text); font-weight: 500; text-anchor: middle; dominant-baseline: central; pointer-events: none }
button {
  position: absolute;
  top: -4px;
  right: calc(100% - 12px);
  display: grid;
  place-content: center;
  width: 28px;
  height: 28px;
  padding: 0;
  border: 1px solid var(--line);
  border-radius: 50%;
  color: var(--text);
  background: var(--face);
  cursor: pointer;
  pointer-events: auto;
  touch-action: manipulation;
}
button svg { width: 16px; height: 16px; stroke: currentColor; stroke-width: 1.4 }
@media (hover: hover) {
  g:hover polygon { fill: color-mix(in srgb, var(--face), var(--accent) 30%) }
  button:hover { background: color-mix(in srgb, var(--face), var(--accent) 30%) }
}
g:focus-visible { --fill: var(--accent); --text: var(--face) }
.cube:has(:focus-visible), button:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; border-radius: 50% }
.disabled { opacity: 0.5 }
.disabled * { pointer-events: none }
@media (pointer: coarse) {
  :host { width: var(--plumbcam-cube-size, 120px) }
  button { width: 44px; height: 44px; right: calc(100% - 10px) }
  button svg { width: 20px; height: 20px }
}`;

const inverse: Quat = [0, 0, 0, 1];
const right: Vec3 = [0, 0, 0];
const up: Vec3 = [0, 0, 0];
const normal: Vec3 = [0, 0, 0];

function addShape(parent: Element, name: string, attributes: Record<string, string | number>): SVGElement {
  const shape = parent.ownerDocument.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) shape.setAttribute(key, String(value));
  return parent.appendChild(shape);
}

/** Adds the empty picture that facets go in. */
export function addCube(parent: Element): SVGElement {
  const half = UNITS * CUBE_RADIUS;
  return addShape(parent, 'svg', { class: 'cube', role: 'none', viewBox: `${-half} ${-half} ${2 * half} ${2 * half}` });
}

/** Adds a place's facet, as a button. It is drawn flat, as a camera at that place sees it, and `turnFacet` tilts it. */
export function addFacet(cube: SVGElement, { outline, sides }: CubePlace, label: string): SVGElement {
  const facet = addShape(cube, 'g', { role: 'button', tabindex: -1, 'aria-label': label });
  addShape(facet, 'polygon', { points: outline.map(([x, y]) => `${UNITS * x},${-UNITS * y}`).join(' ') });
  if (sides.length === 1) {
    const size = Math.min(FONT_SIZE, LABEL_WIDTH / (LETTER_WIDTH * label.length));
    addShape(facet, 'text', { 'font-size': size }).textContent = label;
  }
  return facet;
}

export function addHomeButton(parent: Element, label: string): HTMLButtonElement {
  const button = parent.appendChild(parent.ownerDocument.createElement('button'));
  button.type = 'button';
  button.ariaLabel = button.title = label;
  const icon = addShape(button, 'svg', { viewBox: '0 0 16 16', 'aria-hidden': 'true' });
  addShape(icon, 'path', { d: 'M1.5 8 8 2l6.5 6M3.5 6.5V14h3v-4h3v4h3V6.5' });
  return button;
}

/** Draws a facet as a camera sees it, whose rotation is in the cube's frame. The cube is convex, so nothing is sorted. */
export function turnFacet(facet: SVGElement, place: CubePlace, rotation: Readonly<Quat>): void {
  conjugate(inverse, rotation);
  rotate(normal, place.normal, inverse);
  // A facet that faces away is only made transparent, so that the keyboard and a screen reader can still reach it.
  const facesAway = normal[2] < EDGE_ON;
  facet.classList.toggle('away', facesAway);
  if (facesAway) return;
  rotate(right, place.right, inverse);
  rotate(up, place.up, inverse);
  const height = UNITS * place.height;
  const axes = `${right[0]} ${-right[1]} ${-up[0]} ${up[1]}`;
  facet.setAttribute('transform', `matrix(${axes} ${height * normal[0]} ${-height * normal[1]})`);
  facet.style.setProperty('--shade', (0.25 * (1 - normal[2]) + (place.sides.length > 1 ? 0.14 : 0)).toFixed(3));
}
