import type { NodeTrackerOptions } from '../manipulators/NodeTrackerManipulator.js';
import type { OrbitOptions } from '../manipulators/OrbitManipulator.js';
import { reorient, turnInMode, type SphericalOptions } from '../manipulators/SphericalManipulator.js';
import type { TerrainOptions } from '../manipulators/TerrainManipulator.js';
import {
  clamp,
  conjugate,
  copy,
  copyQuat,
  cross,
  distance,
  flatten,
  multiply,
  normalize,
  ORIGIN,
  scaleAndAdd,
} from '../math/algebra.js';
import { elevationOf, upAt } from '../math/coordinateFrame.js';
import { fittingDistance } from '../math/lens.js';
import { centerOf, copyPose, dolly, placeCenter, revolve, translate } from '../math/pose.js';
import { arc, forwardOf, rightOf, rotateAbout, upOf } from '../math/rotation.js';
import { rollBall } from '../math/trackball.js';
import { fixVerticalAxis } from '../math/verticalLock.js';
import { acceptPoint, type Vec3Like } from '../model/arguments.js';
import type { Binding } from '../model/bindings.js';
import { checkPositive } from '../model/checks.js';
import type { Step } from '../model/step.js';
import type { Pose, Quat, Vec3 } from '../model/types.js';
import { cast, createHit } from '../scene/rays.js';
import type { OrbitAction } from '../view/actions.js';
import type { PoseSource } from '../view/options.js';
import type { StandardManipulator } from '../view/StandardManipulator.js';
import { adoptUpright, leaveAlone } from './adopt.js';
import { rotateYawPitch } from './formulas.js';
import { osgHome } from './home.js';
import { osgMotion } from './motion.js';

/** Of the distance, per half viewport. */
const PAN_RATE = 0.3;

const hit = createHit();
const axis: Vec3 = [0, 0, 0];
const forward: Vec3 = [0, 0, 0];
const vertical: Vec3 = [0, 0, 0];
const side: Vec3 = [0, 0, 0];
const rayStart: Vec3 = [0, 0, 0];
const center: Vec3 = [0, 0, 0];
const spin: Quat = [0, 0, 0, 1];

function turn(pose: Pose, { anchor, up, x, y, dx, dy }: Step, manipulator: StandardManipulator): void {
  if (manipulator.verticalAxisFixed) {
    centerOf(center, pose);
    rotateYawPitch(pose.rotation, dx, dy, up);
    placeCenter(pose, center);
  } else {
    revolve(pose, anchor, rollBall(spin, pose.rotation, manipulator.trackballSize, x, y, dx, dy, 1));
  }
}

function pan(pose: Pose, { dx, dy }: Step): void {
  translate(pose, rightOf(axis, pose.rotation), -PAN_RATE * pose.distance * dx);
  translate(pose, upOf(axis, pose.rotation), -PAN_RATE * pose.distance * dy);
}

/** Changes the distance by a fraction of itself or, at the minimum, pushes the center ahead instead. */
function zoomBy(pose: Pose, fraction: number, { minimumDistance }: StandardManipulator): void {
  if (fraction > 0 || pose.distance * (1 + fraction) > minimumDistance)
    dolly(pose, centerOf(center, pose), 1 + fraction);
  else translate(pose, forwardOf(axis, pose.rotation), -fraction * pose.distance);
}

function zoom(pose: Pose, { dy, on }: Step, manipulator: StandardManipulator): void {
  zoomBy(pose, on === 'pinch' ? 1 - Math.exp(-dy) : dy, manipulator);
}

const bindings: readonly Binding<OrbitAction>[] = [
  { on: 'drag', touches: 2, action: 'pan' },
  { on: 'pinch', action: 'zoom' },
  { on: 'drag', buttons: 1, action: 'turn' },
  { on: 'drag', buttons: 4, action: 'pan' },
  { on: 'drag', buttons: 3, action: 'pan' },
  { on: 'drag', buttons: 2, modifiers: { ctrl: true }, action: 'pan' },
  { on: 'drag', buttons: 2, action: 'zoom' },
  { on: 'wheel', action: 'zoom', gain: [0, -0.1] },
  { on: 'press', code: 'Space', action: 'home' },
];

/** OpenSceneGraph's feel for OrbitManipulator. */
export const osgOrbit: OrbitOptions = {
  bindings,
  actions: { turn, pan, zoom },
  motion: osgMotion(),
  framesLateModels: false,
  minimumDistance: (modelSize) => 0.05 * modelSize,
  pose: { eye: [0, 0, 1], rotation: [0, 0, 0, 1], distance: 1 },
  automaticHome: osgHome(),
  adopt: adoptUpright,
  settle: leaveAlone,
  resetOnResize: true,
};

/** OpenSceneGraph's feel for TrackballManipulator. */
export const osgTrackball: OrbitOptions = { ...osgOrbit, verticalAxisFixed: false };

/** OpenSceneGraph's feel for MultiTouchTrackballManipulator. */
export const osgMultiTouchTrackball: OrbitOptions = {
  ...osgTrackball,
  bindings: [...bindings, { on: 'press', touches: 3, action: 'home' }, { on: 'doubletap', touches: 1, action: 'home' }],
};

const groundedMinimum = (modelSize: number): number => clamp(0.001 * modelSize, 1e-5, 1);

/** Pans level, drops the center onto the nearer ground above or below it, and leans with the planet. */
function panOverGround(pose: Pose, { up, dx, dy }: Step, terrain: StandardManipulator): void {
  normalize(forward, cross(forward, up, rightOf(forward, pose.rotation)));
  normalize(side, cross(side, forward, up));
  scaleAndAdd(center, centerOf(center, pose), side, -PAN_RATE * pose.distance * dx);
  scaleAndAdd(center, center, forward, -PAN_RATE * pose.distance * dy);

  terrain.getUp(vertical, center);
  let reach = terrain.modelSize / 4;
  copy(rayStart, center);
  for (let way = -1; way <= 1; way += 2) {
    if (!cast(hit, terrain, rayStart, vertical, way * reach)) continue;
    reach = distance(rayStart, hit.point);
    copy(center, hit.point);
  }
  multiply(pose.rotation, arc(spin, up, terrain.getUp(vertical, center)), pose.rotation);
  placeCenter(pose, center);
}

/** Looks along the line of sight for the ground. A matrix that sees none looks down the world's -Z from above it. */
function adoptOnTerrain(pose: Pose, given: Pose, terrain: StandardManipulator, source: PoseSource): void {
  const { bound } = terrain;
  if (source === 'property') copyPose(pose, given);
  else if (!bound && source === 'matrix') copyPose(pose, { ...given, distance: 1 });
  if (source === 'property' || !bound) return;

  const { eye } = given;
  const away = distance(eye, bound.center);
  const reach = source === 'pose' ? given.distance + 2 * away : away + bound.radius;
  const ahead = cast(hit, terrain, eye, forwardOf(axis, given.rotation), reach);
  copyPose(pose, given);
  if (!ahead) {
    if (source === 'pose') return;
    scaleAndAdd(rayStart, eye, terrain.getUp(vertical, eye), reach);
    if (!cast(hit, terrain, rayStart, vertical, -2 * reach)) return;
    copyQuat(pose.rotation, [0, 0, 0, 1]);
  }
  pose.distance = distance(eye, hit.point);
  placeCenter(pose, hit.point);
}

/** OpenSceneGraph's feel for TerrainManipulator. */
export const osgTerrain: TerrainOptions = {
  ...osgOrbit,
  actions: {
    turn,
    pan: panOverGround,
    zoom(pose, step, terrain) {
      if (step.on !== 'drag') return zoom(pose, step, terrain);
      dolly(pose, centerOf(center, pose), Math.max(1 + step.dy, terrain.minimumDistance / pose.distance));
    },
  },
  minimumDistance: groundedMinimum,
  adopt: adoptOnTerrain,
};

/** OpenSceneGraph's feel for SphericalManipulator. */
export const osgSpherical: SphericalOptions = {
  ...osgOrbit,
  bindings: [
    { on: 'drag', buttons: 1, modifiers: { shift: true, alt: true }, action: 'turn', gain: [0, 0] },
    { on: 'drag', buttons: 1, modifiers: { shift: true }, action: 'turn', gain: [0, 1] },
    { on: 'drag', buttons: 1, modifiers: { alt: true }, action: 'turn', gain: [1, 0] },
    ...bindings.filter(({ modifiers }) => !modifiers),
  ],
  actions: {
    turn: (pose, step, { rotationMode }) =>
      turnInMode(pose, step, rotationMode, (-step.dx * Math.PI) / 2, (step.dy * Math.PI) / 4),
    pan,
    zoom,
  },
  motion: osgMotion({ spherical: true }),
  minimumDistance: (modelSize) => 0.1 * modelSize,
  pose: { eye: [0, 0, 1], rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2], distance: 1 },
  automaticHome: (spherical) => osgHome()(spherical),
  adopt(pose, given, spherical) {
    copyPose(pose, given);
    const up = spherical.getUp(vertical, centerOf(center, pose));
    reorient(pose, spherical, spherical.rotationMode === 'map' ? Math.PI / 2 : elevationOf(pose.rotation, up));
  },
  resetOnResize: false,
};

/** OpenSceneGraph's `zoomOn`: looks at a sphere from 3.5 radii, and scales the nearest distance to it. */
export function zoomOn(manipulator: StandardManipulator, sphere: { center: Vec3Like; radius: number }): void {
  const middle = acceptPoint(sphere.center, 'sphere.center');
  manipulator.minimumDistance = 0.1 * checkPositive(sphere.radius, 'sphere.radius');
  manipulator.init();
  manipulator.center = middle;
  manipulator.distance = fittingDistance(sphere.radius);
}

/** OpenSceneGraph's feel for NodeTrackerManipulator. A look-at, and so a home position, is in the object's frame. */
export const osgNodeTracker: NodeTrackerOptions = {
  ...osgOrbit,
  bindings: bindings.map((binding) => (binding.action === 'pan' ? { ...binding, gain: [0, 0] } : binding)),
  actions: {
    turn(pose, step, tracker) {
      if (!tracker.verticalAxisFixed) return turn(pose, step, tracker);
      centerOf(center, pose);
      rotateAbout(pose.rotation, normalize(axis, flatten(axis, rightOf(axis, pose.rotation), step.up)), step.dy);
      rotateAbout(pose.rotation, step.up, -step.dx);
      placeCenter(pose, center);
    },
    pan,
    zoom,
  },
  trackerMode: 'centerAndRotation',
  positionTime: 0,
  heightTime: 0,
  headingTime: 0,
  verticalAxisFixed: false,
  minimumDistance: groundedMinimum,
  adopt(pose, given, tracker, source) {
    const { nodeRotation, trackNode, trackerMode, coordinateFrame } = tracker;
    copyPose(pose, given);
    if (source === 'pose') {
      if (tracker.verticalAxisFixed)
        fixVerticalAxis(pose.rotation, upAt(axis, coordinateFrame, centerOf(center, pose)), true);
      // Riding with the whole rotation, OpenSceneGraph takes the object's own axes, whichever way the world's up is.
      coordinateFrame(spin, ORIGIN);
      if (trackNode && trackerMode === 'centerAndRotation') multiply(nodeRotation, nodeRotation, conjugate(spin, spin));
      multiply(pose.rotation, nodeRotation, pose.rotation);
    }
    if (!trackNode) placeCenter(pose, ORIGIN);
  },
};
