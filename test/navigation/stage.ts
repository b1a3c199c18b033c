import {
  centerOf,
  clonePose,
  dolly,
  forwardOf,
  lookAt,
  OrbitManipulator,
  pick,
  project,
  rightOf,
  StandardManipulator,
  translate,
  turn,
  upOf,
  type CameraManipulator,
  type CameraPort,
  type Hit,
  type Pose,
  type Vec3,
} from 'plumbcam';
import { Driver, type DriverOptions, type Pixel } from 'plumbcam/testing';
import { distance, dot } from '../../src/math/algebra.js';
import { box, placed, type Placement, type Scene } from '../support/scenes.js';

export const DEGREE = Math.PI / 180;

/** Worlds that must all look the same on screen. */
export const worlds: (Placement & { name: string })[] = [
  { name: 'Z up' },
  { name: 'Y up, tiny', up: [0, 1, 0], scale: 1e-4 },
  { name: 'X up, huge', up: [1, 0, 0], scale: 1e5 },
  { name: 'a slanted up, off the origin', up: [1, -2, 0.5], offset: [30, -70, 11] },
];
export const setups = worlds.flatMap((world) => [
  { ...world, orthographic: false },
  { ...world, name: `${world.name}, orthographic`, orthographic: true },
]);

/** Rows for `each`, titled by class. */
export const named = (...classes: (new () => CameraManipulator)[]) => classes.map((made) => [made.name, made] as const);

/** A camera for an 800 by 600 viewport. `shift` moves the lens off centre. */
export function cameraOf(orthographic: boolean, fov = 50, shift = [0, 0]): CameraPort {
  const half = Math.tan((fov / 2) * DEGREE);
  const [x, y] = shift as [number, number];
  const edges = { left: x - (half * 4) / 3, right: x + (half * 4) / 3, bottom: y - half, top: y + half };
  return { readLens: (out) => void Object.assign(out, edges, { orthographic }), write() {} };
}

/** A scene with a size and nothing to hit. */
export const emptiness = (radius: number): Scene => {
  const half = radius / Math.sqrt(3);
  return { ...box([-half, -half, -half], [half, half, half]), intersect: () => false };
};

/** A manipulator of a user's own. */
export class TowerManipulator extends StandardManipulator<'circle' | 'ride' | 'approach'> {
  constructor() {
    super({
      bindings: [
        { on: 'drag', buttons: 1, action: 'circle' },
        { on: 'drag', buttons: 2, action: 'ride' },
        { on: 'wheel', action: 'approach', gain: [0, 0.2], about: 'pointer' },
      ],
      actions: {
        circle: (pose, { anchor, up, dx }) => turn(pose, anchor, up, -dx * Math.PI, 0),
        ride: (pose, { up, dy }) => translate(pose, up, -dy * pose.distance),
        approach: (pose, { anchor, dy }) => dolly(pose, anchor, Math.exp(dy)),
      },
    });
  }
}

export interface StageOptions extends Placement, Omit<DriverOptions, 'scene'> {
  manipulator?: CameraManipulator;
  /** Z-up and at unit scale, as are `eye`, `center` and all that the stage reports. */
  model?: Scene;
  eye?: Vec3;
  center?: Vec3;
  orthographic?: boolean;
}

/** Orbit with its defaults, at (0, -10, 0), before a cube of side 4. */
export function stage(options: StageOptions = {}) {
  const { model = box([-2, -2, -2], [2, 2, 2]), eye = [0, -10, 0], center = [0, 0, 0], scale = 1 } = options;
  const { scene, coordinateFrame, toWorld, toLocal } = placed(model, options);
  const manipulator = (options.manipulator ?? new OrbitManipulator()) as StandardManipulator;
  const camera = options.orthographic ? cameraOf(true) : undefined;
  const driver = new Driver(manipulator, { camera, coordinateFrame, ...options, scene });
  const { view } = driver;
  const poseAt = (from: Vec3, to: Vec3 = [0, 0, 0]) => lookAt(toWorld(from), toWorld(to), options.up ?? [0, 0, 1]);
  void view.setPose(poseAt(eye, center), null);
  driver.frame();

  const axes = placed(model, { up: options.up });
  const axis = (of: typeof rightOf) => axes.toLocal(of([0, 0, 0], view.pose.rotation));
  const pixelOf = (point: Readonly<Vec3>): [number, number] => {
    const [x, y] = project([0, 0, 0], view.pose, view.lens, point);
    return [((x + 1) / 2) * view.width, ((1 - y) / 2) * view.height];
  };
  return {
    driver,
    view,
    manipulator,
    scale,
    toWorld,
    toLocal,
    poseAt,
    pixelOf,
    snapshot: () => clonePose(view.pose),
    eye: () => toLocal(view.pose.eye),
    center: () => toLocal(centerOf([0, 0, 0], view.pose)),
    distance: () => view.pose.distance / scale,
    /** In degrees, of the line of sight. */
    heading: () => Math.atan2(-axis(forwardOf)[0], axis(forwardOf)[1]) / DEGREE,
    elevation: () => Math.atan2(-axis(forwardOf)[2], Math.hypot(...axis(forwardOf).slice(0, 2))) / DEGREE,
    roll: () => Math.asin(axis(rightOf)[2]) / DEGREE,
    axes: () => ({ right: axis(rightOf), top: axis(upOf), forward: axis(forwardOf) }),
    /** How many pixels a world point shows from where it should. */
    slip: (point: Readonly<Vec3>, [x, y]: Pixel) => Math.hypot(pixelOf(point)[0] - x, pixelOf(point)[1] - y),
    /** The world point that shows at a pixel. */
    surfaceAt([x, y]: Pixel): Vec3 {
      const hit: Hit = { point: [0, 0, 0], normal: [0, 0, 0] };
      const found = pick(hit, manipulator, view.pose, view.lens, (2 * x) / view.width - 1, 1 - (2 * y) / view.height);
      if (!found) throw new Error(`No surface shows at ${x}, ${y}`);
      return hit.point;
    },
    /** What `measure` gives after each frame that `act` draws, and then until rest. */
    trace<T>(measure: () => T, act: () => unknown = () => {}): T[] {
      const samples: T[] = [];
      const stop = view.on('input', (event) => void (event || samples.push(measure())));
      act();
      if (!driver.rest()) throw new Error('The view never came to rest');
      stop();
      return samples;
    },
    /** Draws only the frames that are asked for, for some seconds, and counts them. */
    onDemand(seconds: number, frameRate = 60): number {
      let wanted = false;
      let frames = 0;
      const stop = view.on('redraw', () => (wanted = true));
      const start = view.time;
      for (let i = 1; i <= seconds * frameRate; i++) {
        if (!wanted) continue;
        wanted = false;
        frames++;
        view.frame(start + (1000 * i) / frameRate);
      }
      stop();
      return frames;
    },
  };
}
export type Stage = ReturnType<typeof stage>;

/** The angle between two poses' rotations, in radians, exact for tiny ones too. */
export function angleBetween({ rotation: p }: Pose, { rotation: q }: Pose): number {
  const chord = (sign: number) => Math.hypot(...p.map((value, i) => value + sign * q[i]!));
  return 4 * Math.asin(Math.min(chord(1), chord(-1)) / 2);
}

/** How far two poses are apart: the largest of the angle, and of the eyes' and distances' gaps over the distance. */
export function gap(a: Pose, b: Pose): number {
  return Math.max(angleBetween(a, b), distance(a.eye, b.eye) / a.distance, Math.abs(b.distance / a.distance - 1));
}

export const depthOf = (pose: Pose, point: Readonly<Vec3>) =>
  dot(forwardOf([0, 0, 0], pose.rotation), point.map((value, i) => value - pose.eye[i]!) as Vec3);

export const cornersOf = ({ min, max }: { min: Readonly<Vec3>; max: Readonly<Vec3> }) =>
  [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => min.map((low, i) => (bits & (1 << i) ? max[i]! : low)) as Vec3);

export { distance };
