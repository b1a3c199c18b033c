import { clamp, dot, normalizeQuat, rotateX, rotateZ } from '../math/algebra.js';
import { translate, turn } from '../math/pose.js';
import { forwardOf, rightOf, rotateAbout, upOf } from '../math/rotation.js';
import { holdBindings } from '../model/bindings.js';
import { checkFinite, checkNonNegative } from '../model/checks.js';
import type { Step } from '../model/step.js';
import type { Pose, Vec3 } from '../model/types.js';
import { checkLength, type Length } from '../view/Manipulator.js';
import type { StandardOptions } from '../view/options.js';
import { StandardManipulator } from '../view/StandardManipulator.js';
import { eyeActions, type EyeAction } from './eyeActions.js';
import { damp, impulse, STEERING_RATE, vehicleBindings } from './vehicle.js';

/** `steer` is the stick (bank right, nose up) and `throttle` accelerates by dy, both in seconds at full deflection. */
export type FlightAction = EyeAction | 'steer' | 'throttle' | 'stop';

/** The options of FlightManipulator. */
export interface FlightOptions extends StandardOptions<FlightAction, FlightManipulator> {
  /** Per second squared: 0.6 of `workingSize` by default. */
  acceleration?: Length;
  /** Per second, forwards or back: half of `workingSize` by default. */
  maxVelocity?: Length;
  /** Whether banking turns the aircraft, as it does by default. */
  autoYaw?: boolean;
  /** Per second: how fast speed fades and the wings come level. The default is 1; at 0 it flies on for ever. */
  damping?: number;
}

/** In radians: a smaller bank is taken out at once. */
const SMALLEST_BANK = 1e-4;
const axis: Vec3 = [0, 0, 0];

/** An aircraft that banks into its turns. */
export class FlightManipulator extends StandardManipulator<FlightAction, FlightManipulator> {
  /** Whether banking turns the aircraft. */
  autoYaw: boolean;

  readonly #damping: number;
  #acceleration: Length = () => 0.6 * (this.workingSize || 1);
  #maxVelocity: Length = () => (this.workingSize || 1) / 2;
  #velocity = 0;
  /** Steering that the next tick has to apply, in radians. */
  #bank = 0;
  #climb = 0;
  /** Whether the throttle has been pressed since the last tick. */
  #driven = false;
  /** Whether the wings have yet to come level. */
  #banked = false;

  constructor(options: FlightOptions = {}) {
    super(
      {
        turnsAbout: 'eye',
        verticalAxisFixed: false,
        bindings: [
          ...vehicleBindings([2, 1]),
          ...holdBindings('steer', { KeyR: [0, 1], KeyF: [0, -1], PageUp: [0, 1], PageDown: [0, -1] }),
          ...holdBindings('steer', { RightStickX: [2, 0], RightStickY: [0, 1] }),
        ],
        actions: {
          ...eyeActions,
          steer(pose, { anchor, up, dx, dy }, self) {
            // With the horizon locked it cannot bank, so it turns flat.
            if (self.verticalAxisFixed) return turn(pose, anchor, up, (-dx * STEERING_RATE) / 2, dy * STEERING_RATE);
            self.#bank += dx * STEERING_RATE;
            self.#climb += dy * STEERING_RATE;
          },
          throttle(_, { dy, dt }, self) {
            self.#velocity += impulse(dy * self.acceleration, self.#damping, dt);
            self.#driven = true;
          },
          stop(_, __, self) {
            self.#velocity = 0;
          },
        },
      },
      options,
    );
    this.autoYaw = options.autoYaw ?? true;
    this.#damping = checkNonNegative(options.damping ?? 1, 'damping');
    if (options.acceleration !== undefined) this.acceleration = options.acceleration;
    if (options.maxVelocity !== undefined) this.maxVelocity = options.maxVelocity;
  }

  /** The forward speed, per second. */
  get velocity(): number {
    return this.#velocity;
  }
  set velocity(velocity: number) {
    this.#velocity = checkFinite(velocity, 'velocity');
    this.view?.requestFrame();
  }

  /** Per second squared. */
  get acceleration(): number {
    return this.resolveLength(this.#acceleration);
  }
  set acceleration(acceleration: Length) {
    this.#acceleration = checkLength(acceleration, 'acceleration');
  }

  /** The most that the throttle gives, forwards or back. */
  get maxVelocity(): number {
    return this.resolveLength(this.#maxVelocity);
  }
  set maxVelocity(maxVelocity: Length) {
    this.#maxVelocity = checkLength(maxVelocity, 'maxVelocity');
  }

  protected override get coasting(): boolean {
    return this.#velocity !== 0 || this.#bank !== 0 || this.#climb !== 0 || this.#banked;
  }

  protected override stop(): void {
    super.stop();
    this.#velocity = this.#bank = this.#climb = 0;
    this.#banked = false;
  }

  protected override tick(pose: Pose, { dt, up }: Step): void {
    const { rotation } = pose;
    this.#velocity = damp(this.#velocity, this.#damping, dt, this.#driven ? 0 : this.maxVelocity / 500);
    if (this.#driven) this.#velocity = clamp(this.#velocity, -this.maxVelocity, this.maxVelocity);
    translate(pose, forwardOf(axis, rotation), this.#velocity * dt);

    const wingRise = clamp(dot(rightOf(axis, rotation), up), -1, 1);
    const topRise = dot(upOf(axis, rotation), up);
    // Near the vertical, roll means little and is left alone.
    const roll = this.#damping && wingRise ** 2 + topRise ** 2 > 0.01 ? Math.atan2(wingRise, topRise) : 0;
    this.#banked = Math.abs(roll) > SMALLEST_BANK || (this.#damping > 0 && this.#bank !== 0);
    const levelling = this.#banked ? 1 - Math.exp(-2 * this.#damping * dt) : 1;

    rotateZ(rotation, rotation, -this.#bank * Math.exp(-this.#damping * dt) - roll * levelling);
    rotateX(rotation, rotation, this.#climb);
    if (this.autoYaw) rotateAbout(rotation, up, dt * Math.asin(wingRise));
    normalizeQuat(rotation, rotation);
    this.#bank = this.#climb = 0;
    this.#driven = false;
  }
}
