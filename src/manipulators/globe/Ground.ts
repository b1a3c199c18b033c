import { copy, distance, scaleAndAdd } from '../../math/algebra.js';
import { heightAt, positionAt, type Planet } from '../../math/ellipsoid.js';
import { createRay, rayThrough } from '../../math/lens.js';
import type { Hit } from '../../model/scene.js';
import type { Lens, Pose, Vec3 } from '../../model/types.js';
import { findPending } from '../../scene/pending.js';
import { createHit } from '../../scene/rays.js';
import type { World } from '../../scene/World.js';
import { DEEPEST, meetEllipsoid, meetScene } from './surface.js';

/** In radians. Verticals that differ by less are one: this is a hundredth of a micrometre on the Earth. */
const SAME_VERTICAL = 2e-15;

const top: Vec3 = [0, 0, 0];
const bottom: Vec3 = [0, 0, 0];
const vertical: Vec3 = [0, 0, 0];
const sightStart: Vec3 = [0, 0, 0];
const sightEnd: Vec3 = [0, 0, 0];
const sight = createRay();
const hit = createHit();

/** What the ground needs to know of its Globe. */
interface Owner {
  readonly world: World;
  readonly intersectionMask: number;
  readonly planet: Planet;
}

/** What lies on one vertical. Heights are above the ellipsoid, in the world's units. */
interface Column {
  /** Of the topmost ground. Where a tile has yet to load, it is the lowest that the tile's ground can be. */
  height: number;
  /** The highest that the ground may turn out to be. */
  highest: number;
  /** Whether the scene has answered, rather than the ellipsoid or a tile's bounding volume. */
  isKnown: boolean;
}

/** A planet's ground: the scene's topmost surface, and the ellipsoid wherever the scene has none. */
export class Ground {
  readonly #owner: Owner;
  // A step, its settling and the planes all ask about the same vertical, so the last answer is kept.
  readonly #column: Column = { height: 0, highest: 0, isKnown: false };
  readonly #normal: Vec3 = [0, 0, 0];
  #revision = NaN;

  constructor(owner: Owner) {
    this.#owner = owner;
  }

  /** Drops the last answer, in case the scene has changed with no notice. */
  forget(): void {
    this.#revision = NaN;
  }

  /** What lies at the place with this normal. The result changes in place. */
  columnAt(normal: Readonly<Vec3>): Readonly<Column> {
    const { world, planet, intersectionMask } = this.#owner;
    const column = this.#column;
    if (this.#revision === world.revision && distance(normal, this.#normal) < SAME_VERTICAL) return column;
    const topHeight = planet.equatorialRadius;
    positionAt(top, planet, normal, topHeight);
    positionAt(bottom, planet, normal, -DEEPEST * planet.polarRadius);
    column.isKnown = meetScene(hit, world.node, planet, top, bottom, intersectionMask, false);
    column.height = column.highest = column.isKnown ? heightAt(vertical, planet, hit.point) : 0;
    const pending = column.isKnown ? undefined : findPending(world.node, top, normal);
    if (pending) {
      // An eye that is kept above the bottom of a tile's volume has that tile in view, so the tile loads.
      column.height = Math.max(0, topHeight - pending.most);
      column.highest = Math.max(0, topHeight - pending.least);
    }
    copy(this.#normal, normal);
    this.#revision = world.revision;
    return column;
  }

  /** How far a position is above the ground. It also writes the normal there. */
  altitudeAt(normal: Vec3, position: Readonly<Vec3>): number {
    return heightAt(normal, this.#owner.planet, position) - this.columnAt(normal).height;
  }

  /** Finds the surface that shows at a screen position. */
  pick(out: Hit, pose: Pose, lens: Lens, x: number, y: number): boolean {
    const { world, planet, intersectionMask } = this.#owner;
    const { origin, direction } = rayThrough(sight, pose, lens, x, y);
    const reach = distance(origin, planet.center) + 2 * planet.equatorialRadius;
    // An orthographic picture also shows what lies behind the eye.
    scaleAndAdd(sightStart, origin, direction, lens.orthographic ? -reach : 0);
    scaleAndAdd(sightEnd, origin, direction, reach);
    return (
      meetScene(out, world.node, planet, sightStart, sightEnd, intersectionMask, true) ||
      meetEllipsoid(out, planet, sightStart, sightEnd)
    );
  }
}
