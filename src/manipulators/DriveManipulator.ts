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
import { forwardOf, upOf } from '../math/rotation.js';
import { holdBindings } from '../model/bindings.js';
import { checkFinite, checkNonNegative } from '../model/checks.js';
import type { SceneChange } from '../model/scene.js';
import type { Step } from '../model/step.js';
import type { Pose, Vec3 } from '../model/types.js';
import { alignBody, castDown, faceTowards, findGround } from '../scene/ground.js';
import { cast, createHit } from '../scene/rays.js';
import { TURN_RATE } from '../view/actions.js';
import { adoptLevel } from '../view/levelling.js';
import { checkLength, type Length } from '../view/Manipulator.js';
import type { StandardOptions } from '../view/options.js';
import { StandardManipulator } from '../view/StandardManipulator.js';
import { LARGEST_DIP, parkedHome, parkOnGround } from './parking.js';
import { damp, impulse, STEERING_RATE, vehicleBindings } from './vehicle.js';

/**
 * `steer` and `throttle` count seconds at full deflection, and `look` tilts the head by dy radians.
 * `turn` and `zoom` serve toolbar buttons: they turn on the spot and roll forwards.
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
  /** Whether it stops `buffer` short of where the ground ends, as it does by default, or drives on through the air. */
  stopsAtRim?: boolean;
}

/** In heights per second squared. */
const ACCELERATION = 10;
/** In heights: how far down the body's own axis the ground is looked for, before looking straight down. */
const GROUND_REACH = 5;
/** In buffers. With ground again within this distance, an edge is that of a gap, which the car drives across. */
const WIDEST_GAP = 8;

const hit = createHit();
const rayStart: Vec3 = [0, 0, 0];
const tiltedTop: Vec3 = [0, 0, 0];
const offset: Vec3 = [0, 0, 0];

/** A car: it follows the ground, falls off ledges, and stops at walls and where the ground ends. */
export class DriveManipulator extends StandardManipulator<DriveAction, DriveManipulator> {
  readonly #buffer: Length;
  readonly #maxSlope: number;
  readonly #gravity: Length;
  readonly #suspension: number;
  readonly #damping: number;
  readonly #stopsAtRim: boolean;
  /** The body's axes at the start of the present tick. */
  readonly #forward: Vec3 = [0, 1, 0];
  readonly #top: Vec3 = [0, 0, 1];
  /** The normal of the slope that the body is settling onto. */
  readonly #groundNormal: Vec3 = [0, 0, 1];
  /** Where the last tick left the eye. */
  readonly #lastEye: Vec3 = [0, 0, 0];
  #height: Length = () => 0.015 * (this.world.size || 1);
  #velocity = 0;
  #pitch = 0;
  /** What the next tick has to apply: radians to the right, and a length forwards. */
  #pendingTurn = 0;
  #pendingTravel = 0;
  #fallSpeed = 0;
  /** The share of the last change of slope that is still to be made, so that a constraint cannot prolong it. */
  #settling = 0;
  /** Whether the throttle has been pressed since the last tick. */
  #driven = false;
  /** Whether the car has been over ground since it was placed. */
  #hasHadGround = false;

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
            self.#velocity += impulse(dy * ACCELERATION * self.height, self.#damping, dt);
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
            self.#pendingTravel -= dy * ACCELERATION * self.height;
          },
        },
        adopt(pose, given, self) {
          self.#hasHadGround = false;
          self.#pitch = parkOnGround(copyPose(pose, given), self);
          adoptLevel(pose, pose, self);
        },
        automaticHome: parkedHome,
      },
      options,
    );
    const {
      buffer = () => 2.5 * this.height,
      maxSlope = 1.309,
      gravity = () => 6.5 * this.height,
      suspension = 0.15,
      damping = 1,
      stopsAtRim = true,
    } = options;
    if (options.height !== undefined) this.height = options.height;
    this.#buffer = checkLength(buffer, 'buffer');
    this.#maxSlope = checkNonNegative(maxSlope, 'maxSlope');
    this.#gravity = gravity === Infinity ? gravity : checkLength(gravity, 'gravity');
    this.#suspension = checkNonNegative(suspension, 'suspension');
    this.#damping = checkNonNegative(damping, 'damping');
    this.#stopsAtRim = stopsAtRim;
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
    this.#pendingTurn += checkFinite(angle, 'angle');
    this.view?.requestFrame();
  }

  /** A car's scale is its own height, wherever it is put. */
  override get workingSize(): number {
    return this.world.size;
  }

  protected override get coasting(): boolean {
    return (
      this.#velocity !== 0 ||
      this.#pendingTurn !== 0 ||
      this.#pendingTravel !== 0 ||
      this.#fallSpeed !== 0 ||
      this.#settling > 0
    );
  }

  /** A fall goes on, or the car would hang in the air. */
  protected override stop(): void {
    super.stop();
    this.#velocity = this.#pendingTurn = this.#pendingTravel = this.#settling = 0;
  }

  override sceneChanged(change: SceneChange): void {
    if (change === 'contents') this.#hasHadGround = false;
    super.sceneChanged(change);
  }

  protected override tick(pose: Pose, { dt, up }: Step): void {
    const { height } = this;
    // A constraint that has moved the car has also caught its fall.
    if (distance(pose.eye, this.#lastEye) > 0) this.#fallSpeed = 0;
    // Until the end of the tick the pose is the body's, without the tilt of the head.
    const body = rotateX(pose.rotation, pose.rotation, -this.#pitch);
    forwardOf(this.#forward, body);
    upOf(this.#top, body);
    rotateY(body, body, -this.#pendingTurn);

    this.#velocity = damp(this.#velocity, this.#damping, dt, this.#driven ? 0 : height / 50);
    const travel = this.#velocity * dt + this.#pendingTravel;
    const response = this.#suspension ? 1 - Math.exp(-dt / this.#suspension) : 1;
    this.#pendingTurn = this.#pendingTravel = 0;
    this.#driven = false;
    if (Math.abs(travel) > 1e-9 * height || this.#fallSpeed) this.#drive(pose, travel, response, dt, up);
    if (this.#settling) this.#settleOntoSlope(pose, response);
    normalizeQuat(pose.rotation, rotateX(body, body, this.#pitch));
    copy(this.#lastEye, pose.eye);
  }

  /** As much of a travel as leaves ground ahead. A car that has had no ground, as while tiles load, goes on. */
  #travelShortOfRim(eye: Readonly<Vec3>, travel: number, up: Readonly<Vec3>): number {
    if (!this.#stopsAtRim) return travel;
    this.#hasHadGround ||= findGround(hit, this, eye, up);
    let allowed = travel;
    while (allowed && this.#hasHadGround && !this.#hasGroundBeyond(eye, allowed, up)) {
      allowed = Math.abs(allowed) > this.height / 4 ? allowed / 2 : 0;
      this.#velocity = 0;
    }
    return allowed;
  }

  /** Whether there is ground a buffer beyond the end of a travel, or further on across a gap. */
  #hasGroundBeyond(eye: Readonly<Vec3>, travel: number, up: Readonly<Vec3>): boolean {
    const buffer = Math.sign(travel) * this.resolveLength(this.#buffer);
    for (let buffers = 1; buffers <= WIDEST_GAP; buffers *= 2) {
      if (findGround(hit, this, scaleAndAdd(rayStart, eye, this.#forward, travel + buffers * buffer), up)) return true;
    }
    return false;
  }

  /** Goes forward as far as walls allow, and onto the ground there. `response` is the share of a jolt that is felt. */
  #drive(pose: Pose, travel: number, response: number, dt: number, up: Readonly<Vec3>): void {
    const { height } = this;
    const { eye } = pose;
    const forward = this.#forward;
    const top = this.#top;
    const sign = Math.sign(travel);
    const buffer = this.resolveLength(this.#buffer);
    const blocked =
      sign !== 0 &&
      cast(hit, this, eye, forward, travel + sign * buffer) &&
      Math.acos(Math.min(1, Math.abs(dot(hit.normal, up)))) >= this.#maxSlope;
    const room = blocked ? distance(eye, hit.point) - buffer : 0;
    // A car that is already too near a wall is eased back.
    const ahead = blocked ? sign * room * (room < 0 ? response : 1) : this.#travelShortOfRim(eye, travel, up);
    if (blocked) this.#velocity = 0;

    scaleAndAdd(rayStart, eye, forward, ahead);
    const groundIsNear = cast(hit, this, rayStart, top, -GROUND_REACH * height);
    const gap = groundIsNear ? distance(rayStart, hit.point) - height : Infinity;
    const hasGround =
      groundIsNear ||
      castDown(hit, this, scaleAndAdd(rayStart, rayStart, top, -GROUND_REACH * height), up, 2 * this.modelSize);
    const fallSpeed = this.#fallSpeed + this.resolveLength(this.#gravity) * dt;
    const drop = fallSpeed * dt;
    const falls = hasGround && drop < gap && (this.#fallSpeed > 0 || gap > LARGEST_DIP * height);
    this.#fallSpeed = falls ? fallSpeed : 0;

    if (hasGround && !falls) {
      scaleAndAdd(eye, hit.point, top, height);
      copy(this.#groundNormal, this.verticalAxisFixed ? up : faceTowards(hit, top));
    } else {
      if (!blocked) translate(pose, forward, ahead);
      if (falls) translate(pose, up, -Math.min(drop, (GROUND_REACH - 1) * height));
      copy(this.#groundNormal, this.#suspension ? up : top);
    }
    this.#settling = 1;
  }

  /** Tilts the body towards the slope, about the point where it touches the ground. */
  #settleOntoSlope({ eye, rotation }: Pose, response: number): void {
    const top = this.#top;
    const isSettled = Math.min(this.#settling, distance(top, this.#groundNormal)) <= 1e-4;
    this.#settling = isSettled ? 0 : this.#settling * (1 - response);
    normalize(tiltedTop, lerp(tiltedTop, top, this.#groundNormal, this.#settling ? response : 1));
    alignBody(rotation, tiltedTop);
    scaleAndAdd(eye, eye, subtract(offset, tiltedTop, top), this.height);
  }
}
