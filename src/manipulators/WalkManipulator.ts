import { copy, cross, distance, flatten, length, lerp, normalize, subtract } from '../math/algebra.js';
import { headingOf, orient } from '../math/coordinateFrame.js';
import { translate } from '../math/pose.js';
import { rightOf } from '../math/rotation.js';
import { holdBindings } from '../model/bindings.js';
import { check, checkNonNegative, checkPositive } from '../model/checks.js';
import type { ViewEvent } from '../model/events.js';
import type { Step } from '../model/step.js';
import type { Pose, Vec3 } from '../model/types.js';
import { plumb } from '../scene/ground.js';
import { createHit } from '../scene/rays.js';
import { turnAction } from '../view/actions.js';
import { framingHome } from '../view/home.js';
import { adoptLevel, keepLevel } from '../view/levelling.js';
import { withDefaults, type StandardOptions } from '../view/options.js';
import { StandardManipulator } from '../view/StandardManipulator.js';
import { footBindings } from './onFoot.js';
import { Legs } from './walk/Legs.js';
import { findLanding, isSteep, standingHome, TOLERANCE, type WalkBody } from './walk/standing.js';

/**
 * `move` goes (right, forward), in seconds at full speed. `zoom` and `pan` walk too, two eye heights for each unit.
 * `go` sets off for the floor under the pointer.
 */
export type WalkAction = 'turn' | 'move' | 'zoom' | 'pan' | 'go';

/** The options of WalkManipulator. */
export interface WalkOptions
  extends Omit<StandardOptions<WalkAction, WalkManipulator>, 'adopt' | 'settle'>, Partial<WalkBody> {}

/** In metres. */
const HUMAN: WalkBody = {
  eyeHeight: 1.7,
  radius: 0.25,
  stepHeight: 0.3,
  maxSlope: Math.PI / 4,
  speed: 2,
  gravity: 9.81,
};
/** In seconds: how long a walk to a tapped place takes to reach full speed, and to stop. */
const RAMP_TIME = 0.3;
/** A walk to a tapped place is given up when less than this share of its pace brings it nearer. */
const LEAST_HEADWAY = 0.1;

const hit = createHit();
const way: Vec3 = [0, 0, 0];

/** A walk to a tapped place. */
interface Errand {
  readonly goal: Vec3;
  pace: number;
  /** The most that may be left of the way at the next tick. */
  due: number;
}

function bodyOf(given: Partial<WalkBody>): WalkBody {
  const size = (given.eyeHeight ?? HUMAN.eyeHeight) / HUMAN.eyeHeight;
  const body = { ...HUMAN };
  for (const name of Object.keys(body) as (keyof WalkBody)[]) {
    const value = given[name] ?? HUMAN[name] * (name === 'maxSlope' ? 1 : size);
    body[name] = (name === 'stepHeight' ? checkNonNegative : checkPositive)(value, name);
  }
  check(body.stepHeight < body.eyeHeight, 'stepHeight', 'below eyeHeight');
  check(body.maxSlope < Math.PI / 2, 'maxSlope', 'in radians, below π/2');
  return Object.freeze(body);
}

function walk(pose: Pose, up: Readonly<Vec3>, right: number, forward: number): void {
  translate(pose, normalize(way, flatten(way, rightOf(way, pose.rotation), up)), right);
  translate(pose, cross(way, up, way), forward);
}

/** A body on foot: it slides along walls, climbs stairs with a steady eye, and falls to the floor. */
export class WalkManipulator extends StandardManipulator<WalkAction, WalkManipulator> {
  readonly #legs: Legs = new Legs(this);
  #given: Partial<WalkBody>;
  #body: Readonly<WalkBody>;
  #errand: Errand | null = null;
  /** The seconds of the tick that is about to be settled. */
  #elapsed = 0;
  /** The World's revision when the legs last felt the ground. */
  #revision: number | undefined;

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
          move: (pose, { up, dx, dy }, { body }) => walk(pose, up, dx * body.speed, dy * body.speed),
          zoom: (pose, { up, dy }, { body }) => walk(pose, up, 0, -2 * dy * body.eyeHeight),
          pan: (pose, { up, dx, dy }, { body }) => walk(pose, up, -2 * dx * body.eyeHeight, -2 * dy * body.eyeHeight),
          go: (pose, step, self) => self.#setOff(pose, step),
        },
        adopt: (pose, given, self) => self.#adopt(pose, given),
        settle: (pose, self, _, previous) => self.#settle(pose, previous),
        automaticHome: (self, lens) => self.openingHome ?? standingHome(self) ?? framingHome(self, lens),
      },
      options,
    );
    this.#body = bodyOf(options);
    this.#given = { ...options };
  }

  /** The walker's measures. Setting some keeps the others that were given; the rest follow `eyeHeight`. */
  get body(): Readonly<WalkBody> {
    return this.#body;
  }
  set body(changes: Partial<WalkBody>) {
    const given = withDefaults(this.#given, changes);
    this.#body = bodyOf(given);
    this.#given = given;
    this.#legs.place(this.pose.eye);
    this.view?.requestFrame();
  }

  override handle(event: ViewEvent): boolean {
    const errand = this.#errand;
    const used = super.handle(event);
    if (used && errand === this.#errand) this.#errand = null;
    return used;
  }

  protected override get coasting(): boolean {
    return this.#legs.restless || !!this.#errand;
  }

  protected override tick(pose: Pose, { up, dt }: Step): void {
    this.#elapsed = dt;
    const errand = this.#errand;
    if (!errand) return;
    const { speed } = this.#body;
    const acceleration = speed / RAMP_TIME;
    const left = length(flatten(way, subtract(way, errand.goal, pose.eye), up));
    errand.pace = Math.min(errand.pace + acceleration * dt, speed, Math.sqrt(2 * acceleration * left));
    const stride = Math.min(left, errand.pace * dt);
    if (left > errand.due || stride === left) this.#errand = null;
    errand.due = left - LEAST_HEADWAY * stride;
    translate(pose, normalize(way, way), stride);
  }

  protected override stop(): void {
    super.stop();
    this.#errand = null;
  }

  /** Takes the place just short of the tapped one, if the floor is within a step of it, as it is on a riser. */
  #setOff({ eye }: Pose, { anchor, up, hit: found }: Step): void {
    const body = this.#body;
    const goal = lerp([0, 0, 0], anchor, eye, (TOLERANCE * body.eyeHeight) / distance(anchor, eye));
    if (found && plumb(hit, this, goal, up, -1) < body.stepHeight + body.radius / 8 && !isSteep(hit, up, body)) {
      this.#errand = { goal, pace: 0, due: Infinity };
    }
  }

  #settle(pose: Pose, previous: Pose): void {
    const legs = this.#legs;
    const dt = this.#elapsed;
    this.#elapsed = 0;
    const changed = this.#revision !== this.world.revision;
    this.#revision = this.world.revision;
    if (changed && legs.resurface(previous.eye)) copy(pose.eye, legs.eye);
    else legs.carry(pose.eye, previous.eye, dt);
    keepLevel(pose, this);
  }

  #adopt(pose: Pose, given: Pose): void {
    const legs = this.#legs;
    const { eyeHeight } = this.#body;
    // Between two treads or in the air, a pose that only turns the eye is no new arrival.
    const stays = distance(given.eye, legs.eye) < TOLERANCE * eyeHeight;
    this.#revision = this.world.revision;
    adoptLevel(pose, given, this);
    legs.place(pose.eye);
    if (stays || Math.abs(legs.excess) < TOLERANCE * eyeHeight) return;

    const eye = findLanding(this, pose) ?? standingHome(this)?.eye;
    if (!eye) return;
    // Whoever comes down from a height was looking at the ground, and would now be looking at their feet.
    const { coordinateFrame: frame } = this;
    if (distance(eye, pose.eye) > eyeHeight) {
      orient(pose.rotation, frame, eye, headingOf(pose.rotation, frame, pose.eye), 0);
    }
    legs.place(copy(pose.eye, eye));
    keepLevel(pose, this);
  }
}
