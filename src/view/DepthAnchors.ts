import { copy, distance, dot, length, normalize, scale, scaleAndAdd, subtract } from '../math/algebra.js';
import { createRay, project, rayThrough, type Ray } from '../math/lens.js';
import { depthOf, translate } from '../math/pose.js';
import { HUGE } from '../model/checks.js';
import type { DepthInput } from '../model/events.js';
import type { Hit } from '../model/scene.js';
import type { Anchor } from '../model/step.js';
import type { Pose, Vec3 } from '../model/types.js';
import type { View } from './View.js';

/** In pixels. An answer for a place this near the pointer serves for the pointer. */
const REACH = 1.5;
/** In radians. Along a line of sight that has turned by more, something else may have come in front. */
const MOST_TURN = 0.005;
/** Of the eye's own travel in a frame: how much of that may go to making up for a late answer. */
const CATCH_UP = 0.5;

const sight = createRay();
const onScreen: Vec3 = [0, 0, 0];
const formerSight: Vec3 = [0, 0, 0];
const presentSight: Vec3 = [0, 0, 0];

/** The anchor of the latest gesture, as it was first chosen. */
interface Guess {
  readonly anchor: Anchor;
  readonly x: number;
  readonly y: number;
  /** The line of sight that it was chosen on. */
  readonly ray: Ray;
}

function isPoint(value: unknown): value is Vec3 {
  return (
    Array.isArray(value) &&
    value.length === 3 &&
    value.every((part) => Number.isFinite(part)) &&
    length(value as Vec3) < HUGE
  );
}

/**
 * Gives gestures their anchors from `depth` events. It reads nothing but the View and its events, so a replay needs no
 * GPU. An answer that is there when a gesture begins is its anchor. A late one takes over without moving the camera,
 * and whatever has slipped by then is made up while the gesture goes on.
 */
export class DepthAnchors {
  readonly #view: View;
  readonly #stops: (() => void)[];
  #answer: DepthInput | null = null;
  #answerRevision = 0;
  #guess: Guess | null = null;
  /** How far the camera has yet to move, for the surface that was grabbed to be under the pointer again. */
  readonly #owed: Vec3 = [0, 0, 0];
  readonly #lastEye: Vec3 = [0, 0, 0];

  /** `ask` hears that a gesture needs an answer, and whether one is known. It may push a `depth` event at once. */
  constructor(view: View, ask?: (x: number, y: number, isKnown: boolean) => void) {
    this.#view = view;
    view.pickAnchor = (out, anchor, x, y) => {
      this.#endGesture();
      ask?.(x, y, this.#serves(x, y));
      return this.#pick(out, anchor, x, y);
    };
    this.#stops = [
      view.on('input', (event) => event?.type === 'depth' && this.#take(event)),
      view.on('follow', (pose) => this.#catchUp(pose)),
      view.on('rest', () => this.#endGesture()),
    ];
  }

  dispose(): void {
    this.#view.pickAnchor = undefined;
    for (const stop of this.#stops) stop();
  }

  #endGesture(): void {
    this.#guess = null;
    this.#owed.fill(0);
  }

  /** Whether the last answer is still what lies at a screen position. */
  #serves(x: number, y: number): boolean {
    const { goal, lens, world } = this.#view;
    const answer = this.#answer;
    if (!answer?.point || this.#answerRevision !== world.contentsRevision) return false;
    const { point, origin } = answer;
    normalize(formerSight, subtract(formerSight, point, origin));
    normalize(presentSight, rayThrough(sight, goal, lens, x, y).direction);
    project(onScreen, goal, lens, point);
    const isInFront = lens.orthographic || depthOf(goal, point) > 0;
    return (
      isInFront &&
      distance(formerSight, presentSight) < MOST_TURN + REACH * this.#pixelAngle &&
      this.#isNear(onScreen[0], onScreen[1], x, y)
    );
  }

  get #pixelAngle(): number {
    const { lens, height } = this.#view;
    return lens.orthographic ? 0 : (lens.top - lens.bottom) / height;
  }

  #isNear(x: number, y: number, otherX: number, otherY: number): boolean {
    const { width, height } = this.#view;
    return Math.hypot((x - otherX) * width, (y - otherY) * height) / 2 <= REACH;
  }

  #pick(out: Hit, anchor: Anchor, x: number, y: number): boolean {
    const { goal, lens } = this.#view;
    const ray = rayThrough(createRay(), goal, lens, x, y);
    this.#guess = { anchor, x, y, ray };
    if (!this.#serves(x, y)) return false;
    scaleAndAdd(out.point, ray.origin, ray.direction, depthOf(goal, this.#answer!.point!));
    normalize(out.normal, ray.direction);
    out.size = undefined;
    return true;
  }

  #take(answer: DepthInput): void {
    const { x, y, point, origin } = answer;
    if (!Number.isFinite(x + y) || !isPoint(origin) || !(point === null || isPoint(point))) return;
    this.#answer = { ...answer, origin: [...origin], point: point && [...point] };
    this.#answerRevision = this.#view.world.contentsRevision;
    const guess = this.#guess;
    if (point && guess && this.#isNear(x, y, guess.x, guess.y)) this.#improve(guess, point);
  }

  #improve({ anchor, ray }: Guess, point: Readonly<Vec3>): void {
    const { goal, lens } = this.#view;
    this.#guess = null;
    const surface = nearestOnRay(ray, point);
    const depth = depthOf(goal, surface);
    if (!lens.orthographic && depth <= 0) return;
    // An action may have put the anchor elsewhere, as a turn over empty space does. Then nothing has slipped.
    const wasHeld = distance(nearestOnRay(ray, anchor.point), anchor.point) < 1e-6 * goal.distance;
    anchor.hit = true;
    if (!wasHeld) {
      copy(anchor.point, surface);
      return;
    }
    // The anchor slides along the present line of sight, which changes nothing in the picture.
    const [x, y] = project(onScreen, goal, lens, anchor.point);
    const { origin, direction } = rayThrough(sight, goal, lens, x, y);
    subtract(this.#owed, surface, scaleAndAdd(anchor.point, origin, direction, depth));
    copy(this.#lastEye, goal.eye);
  }

  #catchUp(pose: Pose): void {
    const owed = this.#owed;
    if (this.#view.rig.travel?.kind === 'journey') this.#endGesture();
    if (!length(owed)) return;
    const share = Math.min(1, (CATCH_UP * distance(pose.eye, this.#lastEye)) / length(owed));
    translate(pose, owed, share);
    scale(owed, owed, 1 - share);
    copy(this.#lastEye, pose.eye);
  }
}

function nearestOnRay({ origin, direction }: Ray, point: Readonly<Vec3>): Vec3 {
  const offset = subtract([0, 0, 0], point, origin);
  return scaleAndAdd(offset, origin, direction, dot(offset, direction) / dot(direction, direction));
}
