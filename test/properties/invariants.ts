import assert from 'node:assert';
import {
  centerOf,
  forwardOf,
  GlobeManipulator,
  KeySwitchManipulator,
  rightOf,
  StandardManipulator,
  upOf,
  type CameraManipulator,
  type Limits,
  type Pose,
  type Vec3,
  type View,
} from 'plumbcam';
import { distance, dot, wrapAngle } from '../../src/math/algebra.js';
import { elevationOf, upAt } from '../../src/math/coordinateFrame.js';
import { isLevel } from '../../src/math/verticalLock.js';
import { isRigid } from '../../src/testing/measures.js';

const vector = (): Vec3 => [0, 0, 0];

/** The manipulator that has the camera. */
export function activeOf({ cameraManipulator: outer }: View): CameraManipulator | null {
  return outer instanceof KeySwitchManipulator ? outer.active : outer;
}

const hubOf = (view: View, pose: Pose) => (activeOf(view)?.turnsAbout === 'eye' ? pose.eye : centerOf(vector(), pose));

/**
 * Whether a pose turns about a planet's core or its axis, where rounding decides which way is up or north.
 * Poses 1e-11 of their distance apart count as one, so angles hold to 1e-6 only from 1e-5 of it away.
 */
function isAt(place: 'core' | 'axis', view: View, pose: Pose): boolean {
  const { coordinateFrame } = view.cameraManipulator ?? view;
  const upAlongX = (x: number) => upAt(vector(), coordinateFrame, [x, 0, 0]);
  const [x, y, z] = hubOf(view, pose);
  return Math.hypot(x, y, place === 'core' ? z : 0) < 1e-5 * pose.distance && dot(upAlongX(1e9), upAlongX(-1e9)) < 0;
}

export function assertSound({ pose, cameraManipulator: manipulator, clipRange, rendered }: View): void {
  assert([...rendered.eye, ...rendered.rotation, rendered.height].every(Number.isFinite), 'the camera is not finite');
  assert(pose.eye.every(Number.isFinite), 'the eye is not finite');
  assert(pose.distance > 0 && pose.distance < Infinity, 'the distance is not finite and positive');
  assert(Math.abs(Math.hypot(...pose.rotation) - 1) < 1e-9, 'the rotation is not of unit length');
  assert(!clipRange || clipRange.near < clipRange.far, 'the clip range is empty');
  for (const matrix of manipulator ? [manipulator.getMatrix(), manipulator.getInverseMatrix()] : []) {
    assert(matrix.every(Number.isFinite) && isRigid(matrix), 'a matrix is not finite and rigid');
  }
}

/** The manipulator's own pose is always level; the picture is too, once any glide from a rolled one has ended. */
export function assertLevel(view: View): void {
  const active = activeOf(view);
  if (!(active instanceof StandardManipulator) || !active.verticalAxisFixed) return;
  const isLevelAt = ({ rotation }: Pose, place: Vec3, slack = 1e-6) =>
    isLevel(rotation, active.getUp(vector(), place), slack);
  // On a flattened planet the verticals at the eye and the center lie in no one plane. Globe keeps near the eye's.
  const planet = active instanceof GlobeManipulator && active.ellipsoid;
  for (const pose of view.busy ? [active.pose] : [active.pose, view.pose]) {
    if (isAt('core', view, pose)) continue;
    if (planet && isLevelAt(pose, pose.eye, 1e-6 + 2 * (1 - planet.polarRadius / planet.equatorialRadius))) continue;
    assert(isLevelAt(pose, hubOf(view, pose)), `${active.constructor.name} is locked, but rolled or upside down`);
  }
}

export function assertWithin(view: View, limits: Limits): void {
  const { pose } = view;
  const hub = hubOf(view, pose);
  const { coordinateFrame } = view.cameraManipulator ?? view;
  const assertRange = (name: string, value: number, min = -Infinity, max = Infinity, slack = 1e-6) =>
    assert(value > min - slack && value < max + slack, `the ${name} ${value} is outside ${min}..${max}`);

  assertRange('distance', pose.distance, limits.minDistance, limits.maxDistance, 1e-6 * pose.distance);
  if (limits.region && 'radius' in limits.region) {
    const { center, radius } = limits.region;
    assertRange('reach', distance(hub, center), 0, radius, 1e-6 * radius + 1e-9 * pose.distance);
  }
  if (isAt('core', view, pose)) return;
  const elevation = elevationOf(pose.rotation, upAt(vector(), coordinateFrame, hub));
  assertRange('elevation', elevation, limits.minElevation, limits.maxElevation);
  // Towards a pole, the same error in the line of sight is an ever larger one in its heading, until it has none.
  if (limits.minHeading !== undefined && !isAt('axis', view, pose) && Math.cos(elevation) > 1e-4) {
    const axes: Pose['rotation'] = [0, 0, 0, 1];
    coordinateFrame(axes, hub);
    const sight = forwardOf(vector(), pose.rotation);
    const heading = Math.atan2(-dot(sight, rightOf(vector(), axes)), dot(sight, upOf(vector(), axes)));
    assertRange('heading', wrapAngle(heading), limits.minHeading, limits.maxHeading, 1e-6 / Math.cos(elevation));
  }
}
