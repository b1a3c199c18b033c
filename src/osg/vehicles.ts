import type { DriveManipulator, DriveOptions } from '../manipulators/DriveManipulator.js';
import type { FirstPersonOptions } from '../manipulators/FirstPersonManipulator.js';
import type { FlightOptions } from '../manipulators/FlightManipulator.js';
import type { UFOManipulator, UFOOptions } from '../manipulators/UFOManipulator.js';
import { STEERING_RATE } from '../manipulators/vehicle.js';
import { add, cross, rotateX, scaleAndAdd, X_AXIS, Z_AXIS } from '../math/algebra.js';
import { flatFrame } from '../math/coordinateFrame.js';
import { matrixOf } from '../math/matrix.js';
import { clonePose, copyPose } from '../math/pose.js';
import { rollUpright } from '../math/verticalLock.js';
import { arrows, holdBindings, type Binding, type Modifiers } from '../model/bindings.js';
import type { Pose, Vec3 } from '../model/types.js';
import { faceTowards, stand } from '../scene/ground.js';
import { cast, createHit } from '../scene/rays.js';
import { homeFacing, homeOnGround, type HomePosition } from '../view/home.js';
import { adoptUpright, leaveAlone, makeUpright } from './adopt.js';
import { rotateYawPitch } from './formulas.js';
import { osgHome } from './home.js';
import { osgMotion, vehicleMotion } from './motion.js';

const AT_ORIGIN: Pose = { eye: [0, 0, 0], rotation: [0, 0, 0, 1], distance: 1 };
const SPACE_GOES_HOME: Binding = { on: 'press', code: 'Space', action: 'home' };
const hit = createHit();

/** OpenSceneGraph's feel for FirstPersonManipulator. `speed` is the length of a wheel notch. */
export const osgFirstPerson: FirstPersonOptions = {
  bindings: [
    { on: 'drag', buttons: 1, action: 'turn' },
    { on: 'wheel', action: 'move', gain: [0, 1] },
    SPACE_GOES_HOME,
  ],
  actions: {
    turn(pose, { dx, dy, up }, { verticalAxisFixed }) {
      rotateYawPitch(pose.rotation, dx, dy, verticalAxisFixed ? up : undefined);
    },
  },
  speed: (modelSize) => 0.05 * modelSize,
  motion: osgMotion(),
  framesLateModels: false,
  pose: AT_ORIGIN,
  automaticHome: osgHome(),
  adopt: adoptUpright,
  settle: leaveAlone,
  resetOnResize: true,
};

/** The pointer is a joystick whether or not a button is down. */
const joystick = (gain: [number, number]): Binding[] => [
  { on: 'steer', action: 'steer', gain },
  { on: 'hold', buttons: 1, action: 'throttle', gain: [0, 1] },
  { on: 'hold', buttons: 2, action: 'throttle', gain: [0, -1] },
  { on: 'hold', buttons: 4, action: 'stop' },
  { on: 'hold', buttons: 3, action: 'stop' },
  SPACE_GOES_HOME,
];

/** OpenSceneGraph's feel for FlightManipulator. Its speed grows exponentially while the left button is held. */
export const osgFlight: FlightOptions = {
  bindings: [
    ...joystick([1, -1]),
    { on: 'press', code: 'KeyQ', action: 'yawWhenBanked' },
    { on: 'press', code: 'KeyA', action: 'neverYaw' },
  ],
  actions: {
    throttle(_, { dy }, flight) {
      flight.velocity += dy * (flight.acceleration + flight.velocity);
    },
    yawWhenBanked(_, __, flight) {
      flight.autoYaw = true;
    },
    neverYaw(_, __, flight) {
      flight.autoYaw = false;
    },
  },
  acceleration: 1,
  damping: 0,
  motion: vehicleMotion(true),
  framesLateModels: false,
  pose: AT_ORIGIN,
  automaticHome: osgHome({ useBoundingBox: true }),
  adopt(pose, given, flight, source) {
    copyPose(pose, given);
    if (source !== 'property') makeUpright(pose, flight);
  },
  resetOnResize: true,
};

/** The cars whose speed follows the pointer's height. */
const speedFromPointer = new WeakSet<DriveManipulator>();

/** Finds ground within the model size, below a point and else above it. */
function findNearGround(car: DriveManipulator, point: Readonly<Vec3>, up: Readonly<Vec3>): boolean {
  return cast(hit, car, point, up, -car.modelSize) || cast(hit, car, point, up, car.modelSize);
}

function driveHome(car: DriveManipulator): HomePosition | null {
  if (!car.bound) return null;
  const { center, radius } = car.bound;
  const up = car.getUp([0, 0, 0], center);
  if (!findNearGround(car, scaleAndAdd([0, 0, 0], center, up, -1e-4 * radius), up)) {
    return homeFacing(flatFrame(Z_AXIS), center, 2 * radius || 1);
  }
  const normal = faceTowards(hit, up);
  const eye = scaleAndAdd([0, 0, 0], hit.point, up, car.height);
  const ahead = cross([0, 0, 0], normal, Math.abs(normal[0]) < 1 ? X_AXIS : Z_AXIS);
  return { eye, center: add(ahead, eye, ahead), up: [...normal] };
}

/** OpenSceneGraph's feel for DriveManipulator. */
export const osgDrive: DriveOptions = {
  bindings: [
    ...joystick([1, 0]),
    ...holdBindings('look', { ArrowUp: [0, 0.5], Digit9: [0, 0.5], Numpad8: [0, 0.5] }),
    ...holdBindings('look', { ArrowDown: [0, -0.5], Digit6: [0, -0.5], Numpad2: [0, -0.5] }),
    { on: 'press', code: 'KeyQ', action: 'speedByPointer' },
    { on: 'press', code: 'KeyA', action: 'speedByButtons' },
  ],
  actions: {
    steer(_, { dx, y }, car) {
      car.steer(dx * STEERING_RATE);
      if (speedFromPointer.has(car)) car.velocity = car.height * y;
    },
    speedByPointer(_, __, car) {
      speedFromPointer.add(car);
    },
    speedByButtons(_, __, car) {
      speedFromPointer.delete(car);
    },
  },
  height: 1.5,
  buffer: 3.75,
  maxSlope: 0,
  gravity: Infinity,
  suspension: 0,
  stopsAtRim: false,
  damping: 0,
  motion: vehicleMotion(true),
  framesLateModels: false,
  pose: AT_ORIGIN,
  automaticHome: driveHome,
  adopt(pose, given, car, source) {
    if (source === 'pose') car.pitch = 0;
    copyPose(pose, given);
    if (source === 'matrix') rotateX(pose.rotation, pose.rotation, car.pitch);
  },
  reset(car) {
    const pose = clonePose(car.pose);
    const up = car.getUp([0, 0, 0], pose.eye);
    if (!findNearGround(car, pose.eye, up)) return;
    stand(pose, hit, up, car.height);
    car.setByMatrix(matrixOf([], pose));
  },
  resetOnResize: true,
};

/** OpenSceneGraph counts these per frame. Here they are per second, at 60 frames in one. */
const FRAME_RATE = 60;
const TURN_STEP = 0.00005 * Math.PI * FRAME_RATE;
const SLOWEST_TURN = 1e-4 * FRAME_RATE;
const DRIFT_KEPT = 0.98 ** FRAME_RATE;

/** The craft whose sideways and upward speeds are fading, as they do once Shift is let go. */
const fading = new WeakSet<UFOManipulator>();

const presses = (action: string, gains: Record<string, [number, number]>, modifiers?: Modifiers): Binding[] =>
  holdBindings(action, gains, modifiers).map((binding) => ({ ...binding, on: 'press' }));

const braked = (speed: number, least: number): number => (Math.abs(0.9 * speed) < least ? 0 : 0.9 * speed);

/** OpenSceneGraph's feel for UFOManipulator: keys only, and each press changes a speed for good. */
export const osgUFO: UFOOptions = {
  bindings: [
    ...holdBindings('look', arrows(0.5, 0.5), { ctrl: true }),
    ...presses('drift', arrows(0.4, 0.4), { shift: true }),
    ...presses('steer', arrows(TURN_STEP, 0.4)),
    { on: 'release', code: 'ShiftLeft', action: 'fadeDrift' },
    { on: 'release', code: 'ShiftRight', action: 'fadeDrift' },
    { on: 'press', code: 'Space', modifiers: { shift: true }, action: 'stop' },
    { on: 'press', code: 'Space', action: 'brake' },
    { on: 'press', code: 'Enter', modifiers: { ctrl: true }, action: 'straighten' },
    { on: 'press', code: 'KeyH', modifiers: { shift: true }, action: 'home' },
  ],
  actions: {
    drift(_, { dx, dy }, ufo) {
      ufo.sideSpeed += dx;
      ufo.upSpeed += dy;
      fading.delete(ufo);
    },
    fadeDrift(_, __, ufo) {
      fading.add(ufo);
    },
    brake(_, __, ufo) {
      ufo.forwardSpeed = braked(ufo.forwardSpeed, 0.02);
      ufo.sideSpeed = braked(ufo.sideSpeed, 0.02);
      ufo.upSpeed = braked(ufo.upSpeed, 0.02);
      ufo.turnRate = braked(ufo.turnRate, SLOWEST_TURN);
    },
  },
  verticalAxisFixed: false,
  acceleration: 1,
  minHeight: 2,
  minDistanceInFront: 5,
  damping: 0,
  motion: vehicleMotion(false),
  framesLateModels: false,
  adopt(pose, given, ufo) {
    copyPose(pose, given);
    ufo.forwardSpeed = ufo.sideSpeed = ufo.upSpeed = ufo.turnRate = 0;
  },
  settle(pose, ufo, { up, dt }) {
    rollUpright(pose.rotation, up);
    if (!fading.has(ufo) || !(ufo.sideSpeed || ufo.upSpeed)) return;
    ufo.sideSpeed *= DRIFT_KEPT ** dt;
    ufo.upSpeed *= DRIFT_KEPT ** dt;
  },
  automaticHome(ufo) {
    const { bound, coordinateFrame, minHeight } = ufo;
    return bound && homeOnGround(ufo, homeFacing(coordinateFrame, bound.center, bound.radius || 1), 1.25 * minHeight);
  },
};
