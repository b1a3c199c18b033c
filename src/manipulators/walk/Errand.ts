import { copy, distance, dot, normalize, scaleAndAdd, subtract } from '../../math/algebra.js';
import { upAt } from '../../math/coordinateFrame.js';
import { check, checkNumbers } from '../../model/checks.js';
import type { Pose, Vec3 } from '../../model/types.js';
import { cast, createHit } from '../../scene/rays.js';
import type { WalkBody, Walker } from './body.js';
import type { Legs } from './Legs.js';
import { levelDistance, Route } from './Route.js';
import { TrackedPart } from './TrackedPart.js';

/**
 * Finds a way on foot between two points on the floor. It gives the corners of that way in order, with `to` last, or null
 * if there is none. If it gives only the first part of a long way, it is asked again at the end of that.
 */
export type Pathfinder = (
  from: Readonly<Vec3>,
  to: Readonly<Vec3>,
  walker: { readonly body: Readonly<WalkBody>; readonly up: Readonly<Vec3>; readonly intersectionMask: number },
) => readonly Readonly<Vec3>[] | null;

/** In seconds: how long a walker makes no headway before it takes its way to be blocked. */
const PATIENCE = 0.5;
/** In radii. A walker that a wall stops this near to its goal has arrived. */
const NEAR_ENOUGH = 2;
/** A way that is blocked, or ends short, is looked for again, at most this many times. */
const MOST_PLANS = 32;

const hit = createHit();

/** A walk to a place, from a call to `walkTo` or from a tap. */
export class Errand {
  /** Says whether the walker has arrived. */
  readonly arrival: Promise<boolean>;

  readonly #walker: Walker;
  readonly #legs: Legs;
  readonly #goal: Vec3;
  /** The goal rides on this. */
  readonly #floor = new TrackedPart();
  readonly #pathfinder: Pathfinder | null;
  readonly #tapped: boolean;
  readonly #plannedAt: Vec3 = [0, 0, 0];
  #plans = 0;
  /** Null once the walker has stopped, and waits for its eye to settle. */
  #route: Route | null = null;
  #resolve!: (arrived: boolean) => void;

  constructor(walker: Walker, legs: Legs, goal: Vec3, pathfinder: Pathfinder | null, tapped: boolean) {
    this.#walker = walker;
    this.#legs = legs;
    this.#goal = goal;
    this.#pathfinder = pathfinder;
    this.#tapped = tapped;
    this.arrival = new Promise((resolve) => {
      this.#resolve = resolve;
    });
    const { stepHeight, radius } = walker.body;
    const up = upAt([0, 0, 0], walker.coordinateFrame, goal);
    this.#floor.find(walker, scaleAndAdd([0, 0, 0], goal, up, radius), up, -stepHeight - 2 * radius);
  }

  /** Moves a pose on by `dt` seconds. */
  advance(pose: Pose, up: Readonly<Vec3>, dt: number): void {
    const route = this.#route;
    if (!route) return;
    route.advance(pose, up, this.#walker.body, dt);
    // A tap with no pathfinder asks only for the straight way, so it does not feel its way along a wall.
    const isBlocked = route.stalledFor > (this.#tapped && !this.#pathfinder ? 0 : PATIENCE);
    if (!route.finished && !isBlocked) return;
    this.#route = null;
    const endsShort = isBlocked || route.corners.at(-1) !== this.#goal;
    const hasMovedOn = distance(pose.eye, this.#plannedAt) > this.#walker.body.radius;
    if (endsShort && hasMovedOn && this.#pathfinder && this.#plans < MOST_PLANS && !this.#isAtGoal()) this.plan();
  }

  /** Keeps the way where it was on the goal's floor, if that has moved. */
  followFloor(): void {
    const floor = this.#floor;
    if (!floor.moved) return;
    const corners = this.#route?.corners;
    for (let i = 0; corners && i < corners.length; i++) if (corners[i] !== this.#goal) floor.carry(corners[i]!);
    floor.carry(this.#goal);
    floor.markPlace();
  }

  /** Settles the promise if the walker has come to rest, and says whether it has. */
  conclude(): boolean {
    if (this.#route) return false;
    // On the way down stairs, a heel may still be on the tread above the goal's.
    this.#legs.stepDown();
    if (this.#legs.settling) return false;
    this.#resolve(this.#isAtGoal());
    return true;
  }

  abandon(): void {
    this.#resolve(false);
  }

  /** Looks for a way from where the walker is, and says whether there is one. */
  plan(): boolean {
    const { body, coordinateFrame, intersectionMask } = this.#walker;
    const { eye, drop } = this.#legs.stance;
    const up = upAt([0, 0, 0], coordinateFrame, eye);
    const feet = scaleAndAdd([0, 0, 0], eye, up, drop < Infinity ? -drop : -body.eyeHeight);
    copy(this.#plannedAt, eye);
    this.#plans++;
    const way = this.#pathfinder ? this.#pathfinder(feet, [...this.#goal], { body, up, intersectionMask }) : [];
    if (!way) return false;
    check(typeof way.filter === 'function', "pathfinder's answer", 'a list of points, or null');
    for (const corner of way) checkNumbers(corner, 3, "pathfinder's point");
    const goal = this.#goal;
    const corners = way
      .filter((corner) => Math.min(distance(corner, feet), distance(corner, goal)) > body.radius / 2)
      .map((corner) => copy([0, 0, 0], corner));
    const isPartial = corners.length > 0 && distance(way.at(-1)!, goal) > body.eyeHeight;
    // Whoever taps a place can see it, so the gaze turns only if the way does.
    const looksAhead = !this.#tapped || corners.length > 0;
    this.#route = new Route(isPartial ? corners : [...corners, goal], looksAhead);
    return true;
  }

  /** Whether the walker stands on the goal's floor, as near to it as a wall allows, and on its side of that wall. */
  #isAtGoal(): boolean {
    const { eyeHeight, radius, stepHeight } = this.#walker.body;
    const { eye } = this.#legs.stance;
    const goal = this.#goal;
    const up = upAt([0, 0, 0], this.#walker.coordinateFrame, eye);
    if (levelDistance(eye, goal, up) > NEAR_ENOUGH * radius) return false;
    const toGoal = subtract([0, 0, 0], goal, eye);
    const isOnGround = this.#legs.stance.drop < Infinity;
    if (isOnGround && Math.abs(dot(toGoal, up) + eyeHeight) > stepHeight + radius) return false;
    const range = distance(eye, goal) - radius / 8;
    return !cast(hit, this.#walker, eye, normalize(toGoal, toGoal), range);
  }
}
