import { copy, cross, distance, flatten, lerp, normalize, scaleAndAdd } from '../math/algebra.js';
import { headingOf, orient } from '../math/coordinateFrame.js';
import { clonePose, copyPose, createPose, translate } from '../math/pose.js';
import { rightOf } from '../math/rotation.js';
import { acceptPoint, type Vec3Like } from '../model/arguments.js';
import { holdBindings } from '../model/bindings.js';
import type { ClipRange } from '../model/camera.js';
import { check } from '../model/checks.js';
import type { ViewEvent } from '../model/events.js';
import type { SceneChange } from '../model/scene.js';
import type { Step } from '../model/step.js';
import type { Pose, Vec3 } from '../model/types.js';
import { dropDistantCenter, dropTo, riseTo } from '../scene/ground.js';
import { createHit } from '../scene/rays.js';
import { turnAction } from '../view/actions.js';
import { framingHome } from '../view/home.js';
import { adoptLevel, keepLevel } from '../view/levelling.js';
import { withDefaults, type StandardOptions } from '../view/options.js';
import { widenPlanes } from '../view/planes.js';
import { StandardManipulator } from '../view/StandardManipulator.js';
import type { View } from '../view/View.js';
import { footBindings } from './onFoot.js';
import { CLEAR_OF_SURFACE, completeBody, isSteep, TOLERANCE, type WalkBody } from './walk/body.js';
import { Errand, type Pathfinder } from './walk/Errand.js';
import { Legs } from './walk/Legs.js';
import { isOverviewOf } from './walk/standing.js';
import { standingHome } from './walk/standingHome.js';
import { awaitsGround, StreamedGround } from './walk/StreamedGround.js';
import { Surroundings } from './walk/Surroundings.js';
import { farPlaneOf, nearPlaneOf } from './walk/walkPlanes.js';

/**
 * `move` goes (right, forward), in seconds at full speed. `zoom` and `pan` walk too, two eye heights for each unit.
 * `go` sets off for the floor under the pointer.
 */
export type WalkAction = 'turn' | 'move' | 'zoom' | 'pan' | 'go';

/** The options of WalkManipulator. */
export interface WalkOptions
  extends Omit<StandardOptions<WalkAction, WalkManipulator>, 'adopt' | 'settle'>, Partial<WalkBody> {
  /** Finds the way for `walkTo` and for a tap. Without one they take the straight way. */
  pathfinder?: Pathfinder | null;
}

/** In eye heights: how far above its floor the point for `walkTo` may be, as the middle of a tall room is. */
const HIGHEST_GOAL = 3;

const hit = createHit();
const direction: Vec3 = [0, 0, 0];
const beforeCarry = createPose();

/** Moves a pose on the level, wherever it looks. */
function moveLevel(pose: Pose, up: Readonly<Vec3>, right: number, forward: number): void {
  translate(pose, normalize(direction, flatten(direction, rightOf(direction, pose.rotation), up)), right);
  translate(pose, cross(direction, up, direction), forward);
}

/** A body on foot: it slides along walls, climbs stairs with a steady eye, falls to the floor, and rides on it. */
export class WalkManipulator extends StandardManipulator<WalkAction, WalkManipulator> {
  readonly #legs: Legs = new Legs(this);
  readonly #surroundings: Surroundings = new Surroundings(this, this.#legs);
  readonly #streamedGround: StreamedGround = new StreamedGround(this, this.#legs);
  #givenBody: Partial<WalkBody>;
  #body: Readonly<WalkBody>;
  #pathfinder: Pathfinder | null = null;
  #errand: Errand | null = null;
  /** The seconds of the tick that is about to be settled. */
  #tickTime = 0;
  /** The pose in which it gave up the camera, until it is next given one. */
  #partedAt: Pose | null = null;
  /** From the eye to the ceiling where it was put, or 0. It shows the scale of a building that dwarfs the body. */
  #headroom = 0;

  constructor(options: WalkOptions = {}) {
    super(
      {
        turnsAbout: 'eye',
        bindings: [
          ...footBindings(),
          { on: 'tap', buttons: 1, action: 'go', about: 'pointer' },
          { on: 'drag', buttons: 2, action: 'pan' },
          { on: 'drag', buttons: 4, action: 'pan' },
          { on: 'wheel', action: 'zoom', gain: [0, 0.16] },
          { on: 'pinch', action: 'zoom' },
          ...holdBindings('zoom', { Equal: [0, -0.6], Minus: [0, 0.6] }),
        ],
        actions: {
          turn: turnAction,
          move: (pose, { up, dx, dy }, { body }) => moveLevel(pose, up, dx * body.speed, dy * body.speed),
          zoom: (pose, { up, dy }, { body }) => moveLevel(pose, up, 0, -2 * dy * body.eyeHeight),
          pan: (pose, { up, dx, dy }, { body }) =>
            moveLevel(pose, up, -2 * dx * body.eyeHeight, -2 * dy * body.eyeHeight),
          go: (pose, step, self) => self.#walkToTap(pose, step),
        },
        adopt: (pose, given, self) => self.#adopt(pose, given),
        settle: (pose, self, _, previous) => self.#settle(pose, previous),
        automaticHome: (self, lens) => standingHome(self, lens) ?? framingHome(self, lens),
      },
      options,
    );
    this.#body = completeBody(options);
    this.#givenBody = { ...options };
    this.pathfinder = options.pathfinder ?? null;
    this.clipping = (out, view) => this.#choosePlanes(out, view);
  }

  /** The walker's measures. Setting some keeps the others that were given; the rest follow `eyeHeight`. */
  get body(): Readonly<WalkBody> {
    return this.#body;
  }
  set body(changes: Partial<WalkBody>) {
    const given = withDefaults(this.#givenBody, changes);
    this.#body = completeBody(given);
    this.#givenBody = given;
    this.#legs.place(this.pose.eye);
    this.view?.requestFrame();
  }

  /** Finds the way for `walkTo` and for a tap. With null they take the straight way. */
  get pathfinder(): Pathfinder | null {
    return this.#pathfinder;
  }
  set pathfinder(pathfinder: Pathfinder | null) {
    check(pathfinder === null || typeof pathfinder === 'function', 'pathfinder', 'a function or null, not a promise');
    this.#pathfinder = pathfinder;
  }

  /**
   * Walks to the floor at or under a point, looking where it goes. The promise says whether it arrived: it is false if
   * there is no way, if input or another move interrupts, or if the walker does not have a View's camera.
   */
  walkTo(point: Vec3Like): Promise<boolean> {
    const given = acceptPoint(point, 'point');
    this.stop();
    const goal = this.#findFloorAt(given);
    if (!goal || !this.view) return Promise.resolve(false);
    this.#keepUpWithScene();
    this.view.requestFrame();
    return this.#setOff(goal, false);
  }

  override attach(view: View | null): void {
    if (!view && this.view) this.#partedAt = clonePose(this.pose);
    this.#endErrand();
    this.#surroundings.forget();
    super.attach(view);
  }

  override handle(event: ViewEvent): boolean {
    const errand = this.#errand;
    const used = super.handle(event);
    if (used && errand === this.#errand) this.#endErrand();
    return used;
  }

  override advance(dt: number, isFrame: boolean): void {
    this.#keepUpWithScene();
    super.advance(dt, isFrame);
  }

  override follow(): void {
    this.#keepUpWithScene();
    if (this.view) this.#surroundings.update();
  }

  override sceneChanged(change: SceneChange): void {
    this.#meetStreamedGround();
    this.#moveWithScene();
    super.sceneChanged(change);
  }

  protected override get coasting(): boolean {
    return !!this.#errand || (this.#legs.settling && !awaitsGround(this, this.#legs.stance));
  }

  protected override tick(pose: Pose, { up, dt }: Step): void {
    this.#tickTime = dt;
    this.#errand?.advance(pose, up, dt);
  }

  protected override stop(): void {
    super.stop();
    this.#endErrand();
  }

  #endErrand(): void {
    this.#errand?.abandon();
    this.#errand = null;
  }

  /** The floor under a point, or within a step above it. With nothing solid to go by, that is the point itself. */
  #findFloorAt(point: Readonly<Vec3>): Vec3 | null {
    const { eyeHeight, stepHeight } = this.#body;
    if (!this.bound || !this.node?.intersect) return copy([0, 0, 0], point);
    const up = this.getUp([0, 0, 0], point);
    const drop = dropTo(hit, this, scaleAndAdd([0, 0, 0], point, up, stepHeight + CLEAR_OF_SURFACE * eyeHeight), up);
    return drop < HIGHEST_GOAL * eyeHeight + stepHeight ? copy([0, 0, 0], hit.point) : null;
  }

  /** Sets off for the place just short of the tapped one, if the floor is within a step of it, as it is on a riser. */
  #walkToTap({ eye }: Pose, { anchor, up, hit: isOnSurface }: Step): void {
    const body = this.#body;
    const goal = lerp([0, 0, 0], anchor, eye, (TOLERANCE * body.eyeHeight) / distance(anchor, eye));
    const isOnFloor = isOnSurface && dropTo(hit, this, goal, up) < body.stepHeight + body.radius / 8;
    if (isOnFloor && !isSteep(hit, up, body)) void this.#setOff(goal, true);
  }

  #setOff(goal: Vec3, tapped: boolean): Promise<boolean> {
    this.#endErrand();
    this.#legs.place(this.pose.eye);
    const errand = new Errand(this, this.#legs, goal, this.#pathfinder, tapped);
    if (!errand.plan()) return Promise.resolve(false);
    this.#errand = errand;
    return errand.arrival;
  }

  #settle(pose: Pose, previous: Pose): void {
    const dt = awaitsGround(this, this.#legs.stance) ? 0 : this.#tickTime;
    this.#tickTime = 0;
    this.#legs.walk(pose.eye, previous.eye, dt);
    if (this.#errand?.conclude()) this.#errand = null;
    keepLevel(pose, this);
  }

  /** Answers a move of the floor or of a nearby wall, which may come with no notice. */
  #keepUpWithScene(): void {
    this.#meetStreamedGround();
    if (this.#surroundings.moved) this.#moveWithScene();
    this.#errand?.followFloor();
  }

  /** Glides to the ground that a tileset has brought, however far above or below the last it lies. */
  #meetStreamedGround(): void {
    if (!this.#streamedGround.takeChange() || distance(this.pose.eye, this.#legs.stance.eye) !== 0) return;
    // A tile that has left the scene has not moved, and must not be ridden on.
    this.#surroundings.forget();
    const eye = this.#streamedGround.findNewPlace();
    if (!eye) return;
    this.smoothly(() => {
      this.edit('jump', (pose) => {
        copy(pose.eye, eye);
        keepLevel(pose, this);
      });
      this.#legs.place(this.pose.eye);
      this.#surroundings.arrive();
    });
  }

  #moveWithScene(): void {
    copyPose(beforeCarry, this.pose);
    if (this.edit('carry', this.#yieldToScene)) this.carried(beforeCarry);
    if (this.view) this.#surroundings.update();
  }

  readonly #yieldToScene = (pose: Pose): void => {
    this.#surroundings.moveWalker(pose, (this.view ?? this).pose.eye);
    keepLevel(pose, this);
  };

  #adopt(pose: Pose, given: Pose): void {
    const legs = this.#legs;
    const tolerance = TOLERANCE * this.#body.eyeHeight;
    // Between two treads or in the air, a pose that only turns the eye is no new arrival.
    const stays = distance(given.eye, legs.stance.eye) < tolerance;
    adoptLevel(pose, given, this);
    legs.place(pose.eye);
    if (!stays && Math.abs(legs.excess) >= tolerance) this.#land(pose);
    if (!stays && !this.view?.rig.carrying) this.#endErrand();
    this.#partedAt = null;
    this.#surroundings.arrive();
    const headroom = riseTo(hit, this, pose.eye, this.getUp(direction, pose.eye));
    this.#headroom = headroom < Infinity ? headroom : 0;
  }

  /** Brings a pose that is not standing to where it can stand. */
  #land(pose: Pose): void {
    const { coordinateFrame: frame, view } = this;
    const { eyeHeight } = this.#body;
    const partedAt = this.#partedAt;
    if (view && partedAt && isOverviewOf(this, partedAt.eye, pose, view.lens)) {
      copyPose(pose, partedAt);
    } else {
      const eye = this.#streamedGround.findPlace(pose);
      if (!eye) return;
      // Whoever comes down from a height was looking at the ground, and would now be looking at their feet.
      if (distance(eye, pose.eye) > eyeHeight) {
        orient(pose.rotation, frame, eye, headingOf(pose.rotation, frame, pose.eye), 0);
        dropDistantCenter(pose, eyeHeight);
      }
      copy(pose.eye, eye);
    }
    this.#legs.place(pose.eye);
    keepLevel(pose, this);
  }

  #choosePlanes(out: ClipRange, { pose, lens, world }: View): boolean {
    const { eyeHeight } = this.#body;
    out.near = lens.near;
    out.far = lens.far;
    // On its way down from an overview, the camera needs the planes that an orbit would.
    const isAloft = distance(pose.eye, this.pose.eye) > eyeHeight;
    if (isAloft || lens.orthographic) widenPlanes(out, pose, lens, world, null);
    if (!lens.orthographic) {
      out.near = Math.min(out.near, nearPlaneOf(lens, this.#body));
      out.far = Math.max(out.far, farPlaneOf(pose, lens, world, Math.max(eyeHeight, this.#headroom / 2)));
    }
    return out.near !== lens.near || out.far !== lens.far;
  }
}
