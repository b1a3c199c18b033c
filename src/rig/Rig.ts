import { clonePose, copyPose, createPose, identicalPose, isSound, samePose } from '../math/pose.js';
import type { Pose } from '../model/types.js';
import type { Travel } from './travel.js';

/**
 * Why the pose changes:
 *
 * - `step`: input, or the manipulator's own motion. Constraints see where it came from.
 * - `carry`: the app's write to the camera, a followed object or a linked view. Gestures and throws go on.
 * - `jump`: `setPose`, home, a change of manipulator, or a property. The camera may travel there.
 */
export type Cause = 'step' | 'carry' | 'jump';

/** Changes the goal in place. `previous` is the goal as it was. */
export type Change = (goal: Pose, previous: Pose) => void;

/** The only writer of a pose. `V` is whatever its constraints are given besides: the View. */
export class Rig<V> {
  readonly constraints: ((pose: Pose, previous: Pose, view: V, cause: Cause | 'probe') => void)[] = [];
  /** The goal, or a point on the way to it. */
  readonly shown: Pose;

  readonly #view: V;
  /** The goal after the last edit: what the next one starts from, and goes back to if it fails. */
  readonly #committed: Pose;
  readonly #previous = createPose();
  readonly #onTheWay = createPose();
  #goal: Pose;
  #revision = 0;
  #carrying = false;
  #jumping = false;
  #travel: Travel | null = null;
  #resolve: ((arrived: boolean) => void) | null = null;

  constructor(goal: Pose, view: V) {
    this.#view = view;
    this.#goal = goal;
    this.#committed = clonePose(goal);
    this.shown = clonePose(goal);
  }

  /** The active manipulator's own pose, not a copy. */
  get goal(): Pose {
    return this.#goal;
  }

  /** Counts the edits that have moved the goal. */
  get revision(): number {
    return this.#revision;
  }

  /** Whether a `carry` is being made. */
  get carrying(): boolean {
    return this.#carrying;
  }

  /** Whether a `jump` is being made. */
  get jumping(): boolean {
    return this.#jumping;
  }

  /** The way from `shown` to the goal, while they are apart. */
  get travel(): Travel | null {
    return this.#travel;
  }

  /** Takes a pose as the goal, as it stands. */
  switchTo(goal: Pose): this {
    this.#goal = goal;
    copyPose(this.#committed, goal);
    return this;
  }

  /** Changes the goal and constrains it. An edit that throws or goes non-finite is undone. Says whether it moved. */
  edit(cause: Cause, change?: Change): boolean {
    const goal = this.#goal;
    const committed = this.#committed;
    // A manipulator takes a carried pose through its own `setPose`, whose edit is part of the carry.
    if (this.#carrying) {
      change?.(goal, committed);
      return true;
    }
    let succeeded = false;
    this.#carrying = cause === 'carry';
    try {
      change?.(goal, committed);
      if (!isSound(goal)) return false;
      this.constrain(goal, cause);
      succeeded = true;
    } finally {
      this.#carrying = false;
      if (!succeeded) copyPose(goal, committed);
    }
    const moved = !samePose(goal, committed);
    if (moved) this.#revision++;
    copyPose(committed, goal);
    return moved;
  }

  /** Runs a change in which a manipulator may edit its pose any number of times, all as one jump. */
  jump(change: () => void): void {
    const nested = this.#jumping;
    this.#jumping = true;
    try {
      change();
    } finally {
      this.#jumping = nested;
    }
  }

  /** Constrains a pose that a manipulator keeps for itself, and takes it as where the next step starts from. */
  commit(pose: Pose, cause: Cause): void {
    this.constrain(pose, cause);
    if (isSound(pose)) copyPose(this.#committed, pose);
  }

  /** Applies the constraints to any pose. If they leave it non-finite, it goes back to where it came from. */
  constrain(pose: Pose, cause: Cause | 'probe'): void {
    const { constraints } = this;
    if (!constraints.length) return;
    const previous = copyPose(this.#previous, cause === 'step' || cause === 'carry' ? this.#committed : pose);
    for (let i = 0; i < constraints.length; i++) constraints[i]!(pose, previous, this.#view, cause);
    if (!isSound(pose)) copyPose(pose, previous);
  }

  /** Replaces any travel with this one or, given null, with none. The promise says whether the goal was reached. */
  setOut(travel: Travel | null): Promise<boolean> {
    this.endTravel(false);
    this.#travel = travel;
    if (!travel) return Promise.resolve(true);
    return new Promise((resolve) => {
      this.#resolve = resolve;
    });
  }

  /** As `setOut`, but the new travel settles the promise of the one under way. */
  reroute(travel: Travel | null): void {
    if (travel) this.#travel = travel;
    else this.endTravel(true);
  }

  endTravel(arrived: boolean): void {
    this.#resolve?.(arrived);
    this.#travel = this.#resolve = null;
  }

  /** Brings `shown` up to date, and says whether it changed. */
  show(): boolean {
    const next = this.#travel ? this.#poseAlong(this.#travel) : this.#goal;
    if (identicalPose(next, this.shown) || !isSound(next)) return false;
    copyPose(this.shown, next);
    return true;
  }

  #poseAlong({ transition, elapsed, write }: Travel): Pose {
    if (elapsed >= transition.duration) {
      this.endTravel(true);
      return this.#goal;
    }
    const pose = this.#onTheWay;
    write(pose, this.#goal, transition.easing(elapsed / transition.duration));
    if (!isSound(pose)) return this.#goal;
    this.constrain(pose, 'probe');
    return pose;
  }
}
