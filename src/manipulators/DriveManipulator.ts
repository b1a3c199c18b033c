import {
  clamp,
  copy,
  distance,
  dot,
  lerp,
  normalize,
  normalizeQuat,
  rotateX,
  rotateY,
  scaleAndAdd,
  subtract,
} from '../math/algebra.js';
import { aspectOf } from '../math/lens.js';
import { copyPose, translate } from '../math/pose.js';
import { forwardOf, rightOf, upOf } from '../math/rotation.js';
import { pitchOf, rollUpright } from '../math/verticalLock.js';
import { holdBindings } from '../model/bindings.js';
import { checkFinite, checkNonNegative } from '../model/checks.js';
import type { Step } from '../model/step.js';
import type { Lens, Pose, Vec3 } from '../model/types.js';
import { alignBody, castDown, faceTowards, findGround, stand } from '../scene/ground.js';
import { cast, createHit, reachFrom } from '../scene/rays.js';
import { TURN_RATE } from '../view/actions.js';
import { framingHome, homeOnGround, type HomePosition } from '../view/home.js';
import { adoptLevel } from '../view/levelling.js';
import { checkLength, type Length } from '../view/Manipulator.js';
import type { StandardOptions } from '../view/options.js';
import { StandardManipulator } from '../view/StandardManipulator.js';
import { damp, push, STEERING_RATE, vehicleBindings } from './vehicle.js';

/**
 * `steer` and `throttle` count seconds at full deflection, and `look` tilts the head by dy radians.
 * `turn` and `zoom` serve toolbar buttons: they turn on the probe and roll forwards.
 */
export type DriveAction = 'steer' | 'throttle' | 'stop' | 'look' | 'turn' | 'zoom';

/** The options of DriveManipulator. */
export interface DriveOptions extends StandardOptions<DriveAction, DriveManipulator> {
  /** Of the eye above the ground: 0.015 of the model size by default. Speeds and gravity scale with it. */
  height?: Length;
  /** How far short of a wall it stops: 2.5 heights by default. */
  buffer?: Length;
  /** In radians. A surface ahead that is at least this steep is a wall. The default is 75°. */
  maxSlope?: number;
  /** Per second squared: 6.5 heights by default. At Infinity a fall takes no time. */
  gravity?: Length;
  /** In seconds: how long the body takes to follow a change of slope. The default is 0.15. */
  suspension?: number;
  /** Per second: how fast speed fades. The default is 1; at 0 it rolls on for ever. */
  damping?: number;
}

/** In heights per second squared. */
const ACCELERATION = 10;
/** In heights: how far down the body's own axis the ground is looked for, before looking straight down. */
const PROBE = 5;
/** In heights: the wheels follow a smaller drop than this without leaving the ground. */
const LARGEST_DIP = 0.25;

const hit = createHit();
const forward: Vec3 = [0, 0, 0];
const top: Vec3 = [0, 0, 0];
const probe: Vec3 = [0, 0, 0];

/** Puts the car on the ground under the given eye, else ahead of it, else at home. One that is there already stays. */
function adoptOnGround(pose: Pose, given: Pose, car: DriveManipulator): void {
  const { height } = car;
  const up = car.getUp(top, given.eye);
  const beneath = findGround(hit, car, given.eye, up);
  if (beneath) {
    const normal = faceTowards(hit, up);
    const ride = dot(subtract(probe, given.eye, hit.point), normal);
    if (Math.abs(ride / height - 1) < LARGEST_DIP && Math.abs(dot(rightOf(probe, given.rotation), normal)) < 0.3) {
      car.pitch = pitchOf(given.rotation, normal);
      copyPose(pose, given);
      return;
    }
  }
  car.pitch = 0;
  rollUpright(copyPose(pose, given).rotation, up);
  const ahead = (): boolean =>
    cast(hit, car, pose.eye, forwardOf(forward, pose.rotation), reachFrom(car, pose.eye)) &&
    Math.abs(dot(hit.normal, up)) > 0.5;
  if (beneath || ahead() || findGround(hit, car, car.getHomePosition().eye, up)) stand(pose, hit, up, height);
  else alignBody(pose.rotation, up);
}

function driveHome(car: DriveManipulator, lens?: Lens): HomePosition {
  const home = framingHome(car, lens);
  return homeOnGround(car, home, car.height) ?? home;
}

/** A car: it follows the ground, stops at walls and falls off edges. */
export class DriveManipulator extends StandardManipulator<DriveAction, DriveManipulator> {
  readonly #buffer: Length;
  readonly #maxSlope: number;
  readonly #gravity: Length;
  readonly #suspension: number;
  readonly #damping: number;
  /** The slope that the body is settling onto. */
  readonly #normal: Vec3 = [0, 0, 1];
  readonly #leftAt: Vec3 = [0, 0, 0];
  #height: Length = () => 0.015 * (this.world.size || 1);
  #velocity = 0;
  #pitch = 0;
  /** What the next tick has to apply: radians to the right, and a length forwards. */
  #steering = 0;
  #shove = 0;
  #fallSpeed = 0;
  /** The share of the last change of slope that is still to be made, so that a constraint cannot prolong it. */
  #settling = 0;
  #driven = false;

  constructor(options: DriveOptions = {}) {
    super(
      {
        turnsAbout: 'eye',
        verticalAxisFixed: false,
        bindings: [
          ...vehicleBindings([1.5, 0]),
          ...holdBindings('look', {
            KeyR: [0, 0.8],
            KeyF: [0, -0.8],
            PageUp: [0, 0.8],
            PageDown: [0, -0.8],
            RightStickY: [0, 0.8],
          }),
        ],
        actions: {
          steer: (_, { dx }, self) => self.steer(dx * STEERING_RATE),
          throttle(_, { dy, dt }, self) {
            self.#velocity += push(dy * ACCELERATION * self.height, self.#damping, dt);
            self.#driven = true;
          },
          stop(_, __, self) {
            self.#velocity = 0;
          },
          look(_, { dy }, self) {
            self.pitch += dy;
          },
          turn(_, { dx, dy, lens }, self) {
            self.steer(dx * aspectOf(lens) * TURN_RATE);
            self.pitch += dy * TURN_RATE;
          },
          zoom(_, { dy }, self) {
            self.#shove -= dy * ACCELERATION * self.height;
          },
        },
        adopt(pose, given, self) {
          adoptOnGround(pose, given, self);
          adoptLevel(pose, pose, self);
        },
        automaticHome: driveHome,
      },
      options,
    );
    const {
      buffer = () => 2.5 * this.height,
      maxSlope = 1.309,
      gravity = () => 6.5 * this.height,
      suspension = 0.15,
      damping = 1,
    } = options;
    if (options.height !== undefined) this.height = options.height;
    this.#buffer = checkLength(buffer, 'buffer');
    this.#maxSlope = checkNonNegative(maxSlope, 'maxSlope');
    this.#gravity = gravity === Infinity ? gravity : checkLength(gravity, 'gravity');
    this.#suspension = checkNonNegative(suspension, 'suspension');
    this.#damping = checkNonNegative(damping, 'damping');
  }

  /** Of the eye above the ground. A change shows when the car next moves. */
  get height(): number {
    return this.resolveLength(this.#height);
  }
  set height(height: Length) {
    this.#height = checkLength(height, 'height');
  }

  /** The forward speed, per second. */
  get velocity(): number {
    return this.#velocity;
  }
  set velocity(velocity: number) {
    this.#velocity = checkFinite(velocity, 'velocity');
    this.view?.requestFrame();
  }

  /** How far the head is tilted up from the body, in radians. */
  get pitch(): number {
    return this.#pitch;
  }
  set pitch(pitch: number) {
    const next = clamp(checkFinite(pitch, 'pitch'), -Math.PI / 2, Math.PI / 2);
    const tilt = next - this.#pitch;
    this.#pitch = next;
    this.edit('step', ({ rotation }) => rotateX(rotation, rotation, tilt));
    this.view?.requestFrame();
  }

  /** Turns the car to the right by an angle in radians, as it next moves on. */
  steer(angle: number): void {
    this.#steering += checkFinite(angle, 'angle');
    this.view?.requestFrame();
  }

  /** A car's scale is its own height, wherever it is put. */
  override get workingSize(): number {
    return this.world.size;
  }

  protected override get coasting(): boolean {
    return (
      this.#velocity !== 0 || this.#steering !== 0 || this.#shove !== 0 || this.#fallSpeed !== 0 || this.#settling > 0
    );
  }

  /** A fall goes on, or the car would hang in the air. */
  protected override stop(): void {
    super.stop();
    this.#velocity = this.#steering = this.#shove = this.#settling = 0;
  }

  protected override tick(pose: Pose, { dt, up }: Step): void {
    const { height } = this;
    // A constraint that has moved the car has also caught its fall.
    if (distance(pose.eye, this.#leftAt) > 0) this.#fallSpeed = 0;
    const body = rotateX(pose.rotation, pose.rotation, -this.#pitch);
    forwardOf(forward, body);
    upOf(top, body);
    rotateY(body, body, -this.#steering);

    this.#velocity = damp(this.#velocity, this.#damping, dt, this.#driven ? 0 : height / 50);
    const travel = this.#velocity * dt + this.#shove;
    const give = this.#suspension ? 1 - Math.exp(-dt / this.#suspension) : 1;
    this.#steering = this.#shove = 0;
    this.#driven = false;
    if (Math.abs(travel) > 1e-9 * height || this.#fallSpeed) this.#roll(pose, travel, give, dt, up);
    if (this.#settling) this.#settleOntoSlope(pose, give);
    normalizeQuat(pose.rotation, rotateX(body, body, this.#pitch));
    copy(this.#leftAt, pose.eye);
  }

  /** Goes forward as far as walls allow, and onto the ground there. */
  #roll(pose: Pose, travel: number, give: number, dt: number, up: Readonly<Vec3>): void {
    const { height } = this;
    const { eye } = pose;
    const way = Math.sign(travel);
    const buffer = this.resolveLength(this.#buffer);
    const blocked =
      way !== 0 &&
      cast(hit, this, eye, forward, travel + way * buffer) &&
      Math.acos(Math.min(1, Math.abs(dot(hit.normal, up)))) >= this.#maxSlope;
    const room = blocked ? distance(eye, hit.point) - buffer : 0;
    const ahead = blocked ? way * room * (room < 0 ? give : 1) : travel;
    if (blocked) this.#velocity = 0;

    scaleAndAdd(probe, eye, forward, ahead);
    const near = cast(hit, this, probe, top, -PROBE * height);
    const gap = near ? distance(probe, hit.point) - height : Infinity;
    const grounded =
      near || castDown(hit, this, scaleAndAdd(probe, probe, top, -PROBE * height), up, 2 * this.modelSize);
    const fallSpeed = this.#fallSpeed + this.resolveLength(this.#gravity) * dt;
    const drop = fallSpeed * dt;
    const falls = grounded && drop < gap && (this.#fallSpeed > 0 || gap > LARGEST_DIP * height);
    this.#fallSpeed = falls ? fallSpeed : 0;

    if (grounded && !falls) {
      scaleAndAdd(eye, hit.point, top, height);
      copy(this.#normal, this.verticalAxisFixed ? up : faceTowards(hit, top));
    } else {
      if (!blocked) translate(pose, forward, travel);
      if (falls) translate(pose, up, -Math.min(drop, (PROBE - 1) * height));
      copy(this.#normal, this.#suspension ? up : top);
    }
    this.#settling = 1;
  }

  /** Tilts the body towards the slope, about the point where it touches the ground. */
  #settleOntoSlope({ eye, rotation }: Pose, give: number): void {
    const { height } = this;
    this.#settling = Math.min(this.#settling, distance(top, this.#normal)) > 1e-4 ? this.#settling * (1 - give) : 0;
    normalize(probe, lerp(probe, top, this.#normal, this.#settling ? give : 1));
    alignBody(rotation, probe);
    scaleAndAdd(eye, eye, subtract(probe, probe, top), height);
  }
}
