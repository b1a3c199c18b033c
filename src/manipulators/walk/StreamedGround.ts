import { copy, distance, scaleAndAdd } from '../../math/algebra.js';
import { upAt } from '../../math/coordinateFrame.js';
import type { Lens, Pose, Quat, Vec3 } from '../../model/types.js';
import { riseTo } from '../../scene/ground.js';
import { findPending, isStreamed } from '../../scene/pending.js';
import { createHit } from '../../scene/rays.js';
import type { World } from '../../scene/World.js';
import { bearing, TOLERANCE, type Walker } from './body.js';
import type { Legs } from './Legs.js';
import type { Stance } from './Stance.js';
import { findLanding, standingsUnder } from './standing.js';
import { GOLDEN_ANGLE, standingHome } from './standingHome.js';

/** In eye heights. Ground that is replaced within this much of the feet is left to the legs. */
const LONGEST_STEP = 0.5;
/** How many are dropped, on an even spiral, to find any floor at all. */
const PLUMB_LINES = 500;

type StreamedWalker = Walker & { readonly world: World; readonly view: { readonly ownLens: Lens } | null };

const hit = createHit();
const up: Vec3 = [0, 0, 0];

/** Whether an eye has come down to a tile that has yet to load, with no ground before that. It must not fall through. */
export function awaitsGround(walker: Walker, { eye, drop }: Stance): boolean {
  if (!isStreamed(walker.node)) return false;
  const { eyeHeight } = walker.body;
  if (drop < (1 + LONGEST_STEP) * eyeHeight) return false;
  const pending = findPending(walker.node, eye, upAt(up, walker.coordinateFrame, eye));
  return !!pending && pending.least < (1 + TOLERANCE) * eyeHeight;
}

/**
 * Where an eye waits for the tile under it: as if it stood on the tile's bounding volume, which keeps the tile in view.
 * A `landing` that has been found stands, unless such a tile lies wholly above it, as terrain does above a sea.
 */
function findWaitingPlace(walker: Walker, eye: Readonly<Vec3>, landing?: Vec3): Vec3 | undefined {
  const place = landing ?? eye;
  const pending = findPending(walker.node, place, upAt(up, walker.coordinateFrame, place));
  if (!pending || (landing && pending.most > 0)) return landing;
  return scaleAndAdd([0, 0, 0], place, up, walker.body.eyeHeight - pending.least);
}

/**
 * How far up an eye must go to stand on the ground that has replaced its own: the nearest, above or below. If it
 * `wasCovered`, what lies over it is a roof or a bridge.
 */
function findRiseToNewGround(walker: Walker, { eye, drop }: Stance, wasCovered: boolean): number {
  const { eyeHeight } = walker.body;
  if (Math.abs(drop - eyeHeight) < LONGEST_STEP * eyeHeight) return 0;
  const headroom = riseTo(hit, walker, eye, upAt(up, walker.coordinateFrame, eye));
  if (!wasCovered && headroom + eyeHeight < drop - eyeHeight) return headroom + eyeHeight;
  const pending = findPending(walker.node, eye, up);
  if (!pending || pending.least > drop) return drop < Infinity ? eyeHeight - drop : 0;
  const isInItsVolume = pending.least < (1 + TOLERANCE) * eyeHeight && pending.most > 0;
  return isInItsVolume ? 0 : eyeHeight - pending.least;
}

/** The floor nearest to the scene's middle. A tileset of buildings has no streets, so most plumb lines find nothing. */
function findAnyFloor(walker: Walker): Vec3 | undefined {
  if (!walker.bound) return undefined;
  const { center, radius } = walker.bound;
  const axes: Quat = [0, 0, 0, 1];
  walker.coordinateFrame(axes, center);
  const top = scaleAndAdd([0, 0, 0], center, upAt(up, walker.coordinateFrame, center), radius);
  for (let line = 0; line < PLUMB_LINES; line++) {
    const outward = bearing([0, 0, 0], axes, line * GOLDEN_ANGLE);
    const [eye] = standingsUnder(walker, scaleAndAdd(outward, top, outward, radius * Math.sqrt(line / PLUMB_LINES)));
    if (eye) return eye;
  }
  return undefined;
}

/** Keeps a walker on streamed ground, which may be missing for a while, and is replaced by finer ground at other heights. */
export class StreamedGround {
  readonly #walker: StreamedWalker;
  readonly #legs: Legs;
  #contentsRevision = NaN;
  /** Where the walker was last put, for as long as it has had no ground there. */
  #waitingAt: Vec3 | null = null;
  /** Whether that place was only a guess, made for lack of any ground under the camera or ahead of it. */
  #isGuess = false;

  constructor(walker: StreamedWalker, legs: Legs) {
    this.#walker = walker;
    this.#legs = legs;
  }

  /** Where a camera that arrives should stand, or else wait. */
  findPlace(pose: Pose): Vec3 | undefined {
    const chosen = findWaitingPlace(this.#walker, pose.eye, findLanding(this.#walker, pose));
    const eye = chosen ?? this.#findHome() ?? this.#findMiddle();
    this.#waitingAt = [...(eye ?? pose.eye)];
    this.#isGuess = !chosen;
    return eye;
  }

  /** Says, once for each change, that tiles have come or gone. */
  takeChange(): boolean {
    const { world, node } = this.#walker;
    const changed = this.#contentsRevision !== world.contentsRevision;
    this.#contentsRevision = world.contentsRevision;
    return changed && isStreamed(node);
  }

  /** Finds the ground again, and gives the place that the eye must go to if that is more than the legs can do. */
  findNewPlace(): Vec3 | undefined {
    const walker = this.#walker;
    const legs = this.#legs;
    const eye = copy([0, 0, 0], legs.stance.eye);
    const wasCovered = legs.stance.burial < Infinity;
    const wasFalling = legs.falling;
    const hasWaited = !!this.#waitingAt && distance(eye, this.#waitingAt) === 0;
    legs.shift(eye);
    const rise = findRiseToNewGround(walker, legs.stance, wasCovered);
    const isAdrift = hasWaited && legs.excess === Infinity && legs.stance.burial === Infinity;
    let place: Vec3 | undefined;
    if (isAdrift && (this.#isGuess || !(rise || awaitsGround(walker, legs.stance)))) place = this.#findHome();
    if (rise > 0 || (rise < 0 && !wasFalling))
      place ??= scaleAndAdd(eye, eye, upAt(up, walker.coordinateFrame, eye), rise);
    this.#waitingAt = isAdrift ? (place ?? eye) : null;
    return place;
  }

  #findHome(): Vec3 | undefined {
    const walker = this.#walker;
    const home = standingHome(walker, walker.view?.ownLens)?.eye;
    return home ?? (isStreamed(walker.node) ? findAnyFloor(walker) : undefined);
  }

  #findMiddle(): Vec3 | undefined {
    const { bound } = this.#walker;
    return bound ? findWaitingPlace(this.#walker, bound.center) : undefined;
  }
}
