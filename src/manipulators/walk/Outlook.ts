import { distance, dot, rotate, scaleAndAdd, Z_AXIS } from '../../math/algebra.js';
import type { Quat, Vec3 } from '../../model/types.js';
import { riseTo } from '../../scene/ground.js';
import { cast, createHit, reachFrom, see } from '../../scene/rays.js';
import { bearing, CLEAR_OF_SURFACE, type Walker } from './body.js';

// What a walker would have round it at a place, and so what kind of place that is.

/** In its own heights. An empty box that is wider than this is a slab of ground, and no hall. */
const NARROWEST_SLAB = 8;

const hit = createHit();

/** What lies in one level direction from an eye. */
export interface Sight {
  readonly direction: Vec3;
  /** To the first wall, or Infinity. */
  readonly depth: number;
  /** The side of that wall that is drawn, if only one is. */
  readonly drawnSide: 'near' | 'far' | undefined;
  /** Whether there is a wall, with nothing beyond it. */
  readonly outermost: boolean;
}

/** The sights towards the eight points of the compass, and the room overhead. */
export class Outlook {
  readonly up: Vec3;
  readonly sights: readonly Sight[];
  /** From the eye to the ceiling, or Infinity. */
  readonly headroom: number;

  readonly #eyeHeight: number;
  /** The height of the ceiling above the scene's origin. */
  readonly #ceilingLevel: number;

  constructor(walker: Walker, eye: Readonly<Vec3>) {
    const axes: Quat = [0, 0, 0, 1];
    walker.coordinateFrame(axes, eye);
    this.up = rotate([0, 0, 0], Z_AXIS, axes);
    this.sights = Array.from({ length: 8 }, (_, i) =>
      sightTowards(walker, eye, bearing([0, 0, 0], axes, (i * Math.PI) / 4)),
    );
    this.headroom = riseTo(hit, walker, eye, this.up);
    this.#eyeHeight = walker.body.eyeHeight;
    this.#ceilingLevel = dot(eye, this.up) + this.headroom;
  }

  /** Whether the place is inside a slab of ground, or inside a solid that is drawn only from outside. */
  get isInSolid(): boolean {
    return this.#mostly(({ drawnSide }) => drawnSide === 'far') || this.isInSlab;
  }

  /** Whether the place is inside an empty box that is very wide for its height, or whose top is at level zero. */
  get isInSlab(): boolean {
    if (!this.#mostly(({ outermost, drawnSide }) => outermost && drawnSide !== 'near')) return false;
    const width = Math.min(...this.#spans);
    const isGroundLevel = Math.abs(this.#ceilingLevel) < CLEAR_OF_SURFACE * this.#eyeHeight;
    return isGroundLevel || width > NARROWEST_SLAB * (this.#eyeHeight + this.headroom);
  }

  /** Whether the walls are drawn only from inside, as those of a room that is made to be seen from within. */
  get facesInward(): boolean {
    return this.#mostly(({ drawnSide, outermost }) => drawnSide === 'near' && outermost);
  }

  /** Whether most sides have a wall within `reach`. */
  isEnclosed(reach: number): boolean {
    return this.#mostly(({ depth }) => depth <= reach);
  }

  /** Whether the place is a square or a street: under the sky, with walls on opposite sides and room between them. */
  get isSquare(): boolean {
    const roomy = this.#spans.filter((span) => span > 2 * this.#eyeHeight && span < Infinity);
    return this.headroom === Infinity && roomy.length >= 3;
  }

  /** From wall to wall, along each of the four lines of sight. */
  get #spans(): number[] {
    return this.sights.slice(4).map(({ depth }, i) => depth + this.sights[i]!.depth);
  }

  #mostly(test: (sight: Sight) => boolean): boolean {
    return 2 * this.sights.filter(test).length > this.sights.length;
  }
}

function sightTowards(walker: Walker, eye: Readonly<Vec3>, direction: Vec3): Sight {
  const { node, intersectionMask, body } = walker;
  const reach = reachFrom(walker, eye);
  if (!cast(hit, walker, eye, direction, reach)) {
    return { direction, depth: Infinity, drawnSide: undefined, outermost: false };
  }
  const depth = distance(eye, hit.point);
  const margin = CLEAR_OF_SURFACE * body.eyeHeight;
  const before = scaleAndAdd([0, 0, 0], hit.point, direction, -margin);
  const beyond = scaleAndAdd([0, 0, 0], hit.point, direction, margin);
  const nearIsDrawn = see(hit, node, before, beyond, intersectionMask);
  const farIsDrawn = see(hit, node, beyond, before, intersectionMask);
  const drawnSide = nearIsDrawn === farIsDrawn ? undefined : nearIsDrawn ? 'near' : 'far';
  return { direction, depth, drawnSide, outermost: !cast(hit, walker, beyond, direction, reach) };
}
