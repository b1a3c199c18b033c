import { copy, distance } from '../math/algebra.js';
import { upAt } from '../math/coordinateFrame.js';
import { depthOf } from '../math/pose.js';
import type { Hit } from '../model/scene.js';
import type { Pose, Vec3 } from '../model/types.js';
import { dropTo, type GroundProber } from '../scene/ground.js';
import { createHit, distanceAhead } from '../scene/rays.js';
import type { World } from '../scene/World.js';

/** In distances to what is looked at: the largest size that the user is taken to be working on. */
const WIDEST_WORK = 4;
/** Of the working size: how deep the void is in front of the subject's middle, and once that is behind the eye. */
const VOID_AHEAD = 0.05;
const VOID_BEYOND = 0.25;

const ground = createHit();
const up: Vec3 = [0, 0, 0];

/**
 * What the user looks at, from which gestures take their scale. A scene's size will not do: a vase on a table is as
 * large whether or not a city stands round it. Nor will the present distance, which a zoom takes down to nothing.
 */
export class WorkingScale {
  /** The last surface point that a gesture took hold of, and the radius of the part there. */
  point: Vec3 | null = null;
  partSize: number = Infinity;

  /** The distance to what was looked at when the camera was placed. It grows as the camera backs off or leaves. */
  #range = Infinity;
  readonly #placedAt: Vec3 = [0, 0, 0];
  #voidShare = VOID_AHEAD;

  /** The radius of what is being worked on. */
  sizeIn(world: World): number {
    return Math.min(world.size, WIDEST_WORK * this.#range);
  }

  /** The least depth at which a gesture over empty space works. */
  voidDepthIn(world: World): number {
    return this.#voidShare * this.sizeIn(world);
  }

  /** Starts afresh from a pose. A free eye has no center, so it goes by the surface ahead or the ground below. */
  place(pose: Pose, prober: GroundProber, turnsAbout: 'center' | 'eye'): void {
    this.point = null;
    this.partSize = Infinity;
    this.#voidShare = VOID_AHEAD;
    copy(this.#placedAt, pose.eye);
    this.#range = pose.distance;
    if (turnsAbout === 'center') return;
    const drop = dropTo(ground, prober, pose.eye, upAt(up, prober.coordinateFrame, pose.eye));
    this.#range = Math.max(distanceAhead(prober, pose), drop < Infinity ? drop : 0) || Infinity;
  }

  /** Catches up with an orbit as a gesture begins. Nothing changes during one, so frame rate has no effect on it. */
  update(pose: Pose, { subject }: World): void {
    this.#range = Math.max(this.#range, pose.distance, distance(pose.eye, this.#placedAt));
    this.#voidShare = subject && depthOf(pose, subject.center) < 0 ? VOID_BEYOND : VOID_AHEAD;
  }

  /** Notes what a gesture has taken hold of. */
  hold({ point, size = Infinity }: Hit): void {
    this.point = [...point];
    this.partSize = size > 0 ? size : Infinity;
  }
}
