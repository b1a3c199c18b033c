import { cross, fromAxisAngle, rotate, rotateX, scaleAndAdd, wrapAngle } from '../math/algebra.js';
import { translate, turn } from '../math/pose.js';
import { forwardOf, rightOf, rotateAbout } from '../math/rotation.js';
import { pitchOf } from '../math/verticalLock.js';
import { arrows, holdBindings } from '../model/bindings.js';
import { checkFinite, checkNonNegative } from '../model/checks.js';
import type { Step } from '../model/step.js';
import type { Lens, Pose, Quat, Vec3 } from '../model/types.js';
import { cast, createHit } from '../scene/rays.js';
import { framingHome, type HomePosition } from '../view/home.js';
import { checkLength, type Length } from '../view/Manipulator.js';
import type { PoseSource, StandardOptions } from '../view/options.js';
import { StandardManipulator } from '../view/StandardManipulator.js';
import { eyeActions, type EyeAction } from './eyeActions.js';
import { damp, impulse } from './vehicle.js';

/**
 * `steer` speeds up the turn (to the right) and the forward motion, and `drift` the motion (right, up). `look` turns
 * the head by radians without changing course, and `straighten` brings it back.
 */
export type UFOAction = EyeAction | 'steer' | 'drift' | 'look' | 'straighten' | 'stop';

/** The options of UFOManipulator. */
export interface UFOOptions extends StandardOptions<UFOAction, UFOManipulator> {
  /** Per second squared: 0.6 of `workingSize` by default. */
  acceleration?: Length;
  /** How near the ground it comes: 0.015 of the model size by default. */
  minHeight?: Length;
  /** How near it comes to what is ahead: 0.03 of the model size by default. */
  minDistanceInFront?: Length;
  /** Per second: how fast all its speeds fade. The default is 2; at 0 it glides on for ever. */
  damping?: number;
}

const hit = createHit();
const course: Vec3 = [0, 0, 0];
const side: Vec3 = [0, 0, 0];
const upAtEye: Vec3 = [0, 0, 0];
const spin: Quat = [0, 0, 0, 1];

/** South of the scene and a little above it, clear of the ground. */
function hoveringHome(ufo: UFOManipulator, lens?: Lens): HomePosition {
  return framingHome(ufo, lens, 0.2);
}

/** A hovering craft that slides in any direction, and keeps clear of the ground and of what is ahead. */
export class UFOManipulator extends StandardManipulator<UFOAction, UFOManipulator> {
  readonly #acceleration: Length;
  readonly #damping: number;
  #minHeight: Length = () => 0.015 * (this.world.size || 1);
  #minDistanceInFront: Length = () => 0.03 * (this.world.size || 1);
  readonly #speeds = { forward: 0, side: 0, up: 0, turn: 0 };
  /** Whether there has been any thrust since the last tick. */
  #driven = false;
  /** How far the head is turned from the course, in radians. */
  #lookYaw = 0;
  #lookPitch = 0;

  constructor(options: UFOOptions = {}) {
    super(
      {
        turnsAbout: 'eye',
        bindings: [
          { on: 'steer', buttons: 1, action: 'steer', gain: [3, 1] },
          { on: 'steer', buttons: 2, action: 'drift' },
          { on: 'drag', buttons: 4, action: 'look' },
          ...holdBindings('look', arrows(1, 1), { ctrl: true }),
          ...holdBindings('drift', arrows(1, 1), { shift: true }),
          ...holdBindings('steer', { ...arrows(3, 1), KeyW: [0, 1], KeyS: [0, -1] }),
          ...holdBindings('drift', { KeyA: [-1, 0], KeyD: [1, 0], KeyE: [0, 1], KeyQ: [0, -1] }),
          { on: 'press', code: 'Enter', modifiers: { ctrl: true }, action: 'straighten' },
          { on: 'press', code: 'KeyX', action: 'stop' },
          { on: 'press', code: 'Home', action: 'home' },
          ...holdBindings('steer', { RightStickX: [3, 0], LeftStickY: [0, 1] }),
          ...holdBindings('drift', { LeftStickX: [1, 0], RightStickY: [0, 1] }),
        ],
        actions: {
          ...eyeActions,
          steer(_, { dx, dy, dt }, self) {
            self.#speeds.turn -= impulse(dx, self.#damping, dt);
            self.#speeds.forward += impulse(dy * self.resolveLength(self.#acceleration), self.#damping, dt);
            self.#driven = true;
          },
          drift(_, { dx, dy, dt }, self) {
            self.#speeds.side += impulse(dx * self.resolveLength(self.#acceleration), self.#damping, dt);
            self.#speeds.up += impulse(dy * self.resolveLength(self.#acceleration), self.#damping, dt);
            self.#driven = true;
          },
          look: (pose, { up, dx, dy }, self) => self.#turnHead(pose, up, -dx, dy),
          straighten(pose, { up }, self) {
            const pitch = self.verticalAxisFixed ? pitchOf(pose.rotation, up) : self.#lookPitch;
            self.smoothly(() => self.#turnHead(pose, up, -self.#lookYaw, -pitch));
          },
          stop: (_, __, self) => self.#halt(),
        },
        automaticHome: hoveringHome,
      },
      options,
    );
    this.#acceleration = checkLength(options.acceleration ?? (() => 0.6 * (this.workingSize || 1)), 'acceleration');
    this.#damping = checkNonNegative(options.damping ?? 2, 'damping');
    if (options.minHeight !== undefined) this.minHeight = options.minHeight;
    if (options.minDistanceInFront !== undefined) this.minDistanceInFront = options.minDistanceInFront;
  }

  /** How near the ground it comes. */
  get minHeight(): number {
    return this.resolveLength(this.#minHeight);
  }
  set minHeight(height: Length) {
    this.#minHeight = checkLength(height, 'minHeight');
  }

  /** How near it comes to what is ahead. */
  get minDistanceInFront(): number {
    return this.resolveLength(this.#minDistanceInFront);
  }
  set minDistanceInFront(distance: Length) {
    this.#minDistanceInFront = checkLength(distance, 'minDistanceInFront');
  }

  /** Per second, along the course. */
  get forwardSpeed(): number {
    return this.#speeds.forward;
  }
  set forwardSpeed(speed: number) {
    this.#setSpeed('forward', checkFinite(speed, 'forwardSpeed'));
  }

  /** Per second, to the right. */
  get sideSpeed(): number {
    return this.#speeds.side;
  }
  set sideSpeed(speed: number) {
    this.#setSpeed('side', checkFinite(speed, 'sideSpeed'));
  }

  /** Per second, upwards. */
  get upSpeed(): number {
    return this.#speeds.up;
  }
  set upSpeed(speed: number) {
    this.#setSpeed('up', checkFinite(speed, 'upSpeed'));
  }

  /** In radians per second, anticlockwise seen from above. */
  get turnRate(): number {
    return this.#speeds.turn;
  }
  set turnRate(rate: number) {
    this.#setSpeed('turn', checkFinite(rate, 'turnRate'));
  }

  protected override get coasting(): boolean {
    const { forward, side, up, turn } = this.#speeds;
    return forward !== 0 || side !== 0 || up !== 0 || turn !== 0;
  }

  protected override stop(): void {
    super.stop();
    this.#halt();
  }

  protected override place(given: Pose, source: PoseSource): void {
    super.place(given, source);
    this.#lookYaw = this.#lookPitch = 0;
  }

  protected override tick(pose: Pose, { dt, up }: Step): void {
    const speeds = this.#speeds;
    const leastRate = this.#driven ? 0 : 0.001;
    const leastSpeed = leastRate * this.resolveLength(this.#acceleration);
    speeds.forward = damp(speeds.forward, this.#damping, dt, leastSpeed);
    speeds.side = damp(speeds.side, this.#damping, dt, leastSpeed);
    speeds.up = damp(speeds.up, this.#damping, dt, leastSpeed);
    speeds.turn = damp(speeds.turn, this.#damping, dt, leastRate);
    this.#driven = false;

    // With the vertical axis fixed the course is level, wherever the head points.
    const rotation = rotateAbout(pose.rotation, up, speeds.turn * dt);
    if (this.verticalAxisFixed) cross(course, up, rightOf(course, rotation));
    else forwardOf(course, rotateX(spin, rotation, -this.#lookPitch));
    rotate(course, course, fromAxisAngle(spin, up, -this.#lookYaw));
    translate(pose, course, speeds.forward * dt);
    translate(pose, rotate(side, course, fromAxisAngle(spin, up, -Math.PI / 2)), speeds.side * dt);
    translate(pose, up, speeds.up * dt);

    const { eye } = pose;
    if (cast(hit, this, eye, course, this.minDistanceInFront)) {
      scaleAndAdd(eye, hit.point, course, -this.minDistanceInFront);
      // Without damping it stops altogether, or it would slide along the wall for ever.
      if (this.#damping) speeds.forward = Math.min(0, speeds.forward);
      else this.#halt();
    }
    this.getUp(upAtEye, eye);
    if (cast(hit, this, eye, upAtEye, -this.minHeight)) scaleAndAdd(eye, hit.point, upAtEye, this.minHeight);
  }

  #turnHead(pose: Pose, up: Readonly<Vec3>, yaw: number, pitch: number): void {
    const before = pitchOf(pose.rotation, up);
    turn(pose, pose.eye, up, yaw, pitch);
    this.#lookYaw = wrapAngle(this.#lookYaw + yaw);
    this.#lookPitch += pitchOf(pose.rotation, up) - before;
  }

  #setSpeed(name: 'forward' | 'side' | 'up' | 'turn', speed: number): void {
    this.#speeds[name] = speed;
    this.view?.requestFrame();
  }

  #halt(): void {
    const speeds = this.#speeds;
    speeds.forward = speeds.side = speeds.up = speeds.turn = 0;
  }
}
