// Every built-in manipulator, with its defaults and a scene that suits it.
import * as plumbcam from 'plumbcam';
import type { CameraManipulator, CoordinateFrame, Pose, SceneData, SceneNode, Vec3 } from 'plumbcam';
import { box, ellipsoid, group, placed, plane } from './scenes.js';

const { ellipsoidFrame, flatFrame, lookAt, matrixOf, tour, wgs84 } = plumbcam;

export interface Subject {
  name: string;
  /** Makes a new one. `options` lie over those that it needs, such as a path. */
  create(options?: object): CameraManipulator;
  /** Options for a View or a Driver. */
  world: { scene: SceneData; coordinateFrame: CoordinateFrame };
}

const Z: Vec3 = [0, 0, 1];

/** Z-up ground, 100 across, with a house, a wall and a low step. Its middle is clear. */
export const yard = group(
  plane(50),
  box([10, 10, 0], [20, 18, 7]),
  box([-25, -5, 0], [-24, 25, 4]),
  box([-6, 8, 0], [2, 12, 0.15]),
);

export const earth = {
  scene: ellipsoid(wgs84.equatorialRadius, wgs84.polarRadius),
  coordinateFrame: ellipsoidFrame(),
};

export const viewpoints: Pose[] = [
  lookAt([0, -60, 30], [0, 0, 0], Z),
  lookAt([45, 5, 12], [15, 14, 3], Z),
  lookAt([-10, 40, 20], [0, 10, 0], Z),
];

/** An object that is wherever `pose` is at the time. */
export const nodeAt = (pose: Pose, radius = 2): SceneNode => ({
  getMatrix: (out) => matrixOf(out, pose),
  getSphere: () => ({ center: [0, 0, 0], radius }),
});

const needs: Record<string, () => object> = {
  NodeTracker: () => ({ trackNode: nodeAt({ eye: [5, -5, 2], rotation: [0, 0, 0.6, 0.8], distance: 1 }) }),
  CameraViewSwitch: () => ({ viewpoints: viewpoints.map((pose) => nodeAt(pose)) }),
  AnimationPath: () => ({ path: tour({ coordinateFrame: flatFrame(Z) }, viewpoints, { closed: true }) }),
};

const names = [
  'Orbit',
  'Trackball',
  'MultiTouchTrackball',
  'Terrain',
  'FirstPerson',
  'Flight',
  'Drive',
  'Spherical',
  'UFO',
  'NodeTracker',
  'CameraViewSwitch',
  'AnimationPath',
  'KeySwitch',
  'Walk',
  'Globe',
] as const;

export const manipulators: Subject[] = names.map((name) => ({
  name,
  create: (options) => new plumbcam[`${name}Manipulator`]({ ...needs[name]?.(), ...options }),
  world: name === 'Globe' ? earth : placed(yard),
}));
