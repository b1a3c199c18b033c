import {
  add,
  distance,
  ORIGIN,
  rotate,
  scale,
  scaleAndAdd,
  subtract,
  X_AXIS,
  Y_AXIS,
  Z_AXIS,
} from '../math/algebra.js';
import { fittingDistance } from '../math/lens.js';
import { centerOf } from '../math/pose.js';
import { upOf } from '../math/rotation.js';
import type { Bound } from '../model/scene.js';
import type { CoordinateFrame, Lens, Pose, Quat, Vec3 } from '../model/types.js';
import { cast, createHit, reachFrom, see, type Prober } from '../scene/rays.js';
import { extentAlong } from '../scene/volume.js';
import type { World } from '../scene/World.js';

/** Where a manipulator goes home to. */
export interface HomePosition {
  eye: Vec3;
  center: Vec3;
  up: Vec3;
}

/** What the automatic homes need of a manipulator. */
interface Homing extends Prober {
  readonly world: World;
  readonly coordinateFrame: CoordinateFrame;
  readonly view: { readonly initialPose: Pose | null } | null;
}

/** As a share of its radius. A subject that is thinner than this is a sheet, which shows nothing from its edge. */
const THINNEST = 0.01;

/** As a share of the framed radius. A subject that reaches less far than this out of the framed box still fits. */
const MOST_OVERHANG = 0.1;

/** As a share of the framed radius. A subject that is smaller than this is lost in the picture. */
const LEAST_SIZE = 0.25;

const hit = createHit();

/**
 * Whether a picture that was framed for one subject no longer suits another. What is left after a section or with some
 * parts hidden lies within the framed box, so the camera stays.
 */
export function needsFraming(subject: Bound | null, framed: Bound | null): boolean {
  if (!subject || !framed) return !!subject;
  const overhangs = (axis: number): boolean => {
    // A sheet is framed face on, which is no way to see whatever has come to stand on it.
    const isSheet = framed.max[axis]! - framed.min[axis]! < THINNEST * framed.radius;
    const margin = (isSheet ? THINNEST : MOST_OVERHANG) * framed.radius;
    return subject.min[axis]! < framed.min[axis]! - margin || subject.max[axis]! > framed.max[axis]! + margin;
  };
  return [0, 1, 2].some(overhangs) || subject.radius < LEAST_SIZE * framed.radius;
}

/** The home that is a pose. */
export function homeAt(pose: Pose): HomePosition {
  return { eye: [...pose.eye], center: centerOf([0, 0, 0], pose), up: upOf([0, 0, 0], pose.rotation) };
}

/** The home that looks north at a point, from `elevation` radians above the horizon. */
export function homeFacing(
  frame: CoordinateFrame,
  center: Readonly<Vec3>,
  distance: number,
  elevation = 0,
): HomePosition {
  const axes: Quat = [0, 0, 0, 1];
  frame(axes, center);
  const up = rotate([0, 0, 0], Z_AXIS, axes);
  const eye = scaleAndAdd([0, 0, 0], center, rotate([0, 0, 0], Y_AXIS, axes), -distance * Math.cos(elevation));
  return { eye: scaleAndAdd(eye, eye, up, distance * Math.sin(elevation)), center: [...center], up };
}

/** Frames the subject from the south. With no scene, home is where the View began, or a step south of the origin. */
export function framingHome({ world, coordinateFrame, view }: Homing, lens?: Lens, elevation = 0): HomePosition {
  const { subject } = world;
  if (subject)
    return homeFacing(coordinateFrame, subject.center, fittingDistance(subject.radius || 1, lens), elevation);
  const start = view?.initialPose;
  return start ? homeAt(start) : homeFacing(coordinateFrame, ORIGIN, 1);
}

/** As `framingHome`, but a sheet, such as a map or a floor plan, is faced from the side on which it is drawn. */
export function faceOnHome(manipulator: Homing, lens?: Lens): HomePosition {
  const home = framingHome(manipulator, lens);
  const { subject } = manipulator.world;
  if (!subject) return home;
  const { center, radius } = subject;
  const axes: Quat = [0, 0, 0, 1];
  manipulator.coordinateFrame(axes, center);
  const [east, north, up] = [X_AXIS, Y_AXIS, Z_AXIS].map((axis) => rotate([0, 0, 0], axis, axes)) as [Vec3, Vec3, Vec3];
  const south = scale([0, 0, 0], north, -1);
  const normal = [south, up, east].find((axis) => extentAlong(subject, axis) < THINNEST * radius);
  if (!normal) return home;

  const eyeAt = (range: number): Vec3 => scaleAndAdd([0, 0, 0], center, normal, range);
  const isSeen = (side: number): boolean =>
    see(hit, manipulator.node, eyeAt(side * radius), eyeAt(-side * radius), manipulator.intersectionMask);
  const side = isSeen(1) || !isSeen(-1) ? 1 : -1;
  return { eye: eyeAt(side * distance(home.eye, center)), center: home.center, up: normal === up ? north : up };
}

/** Moves a home straight up or down, so that its eye is `height` over the topmost ground at its center. */
export function homeOnGround(prober: Prober, home: HomePosition, height: number): HomePosition | null {
  const { eye, center, up } = home;
  const reach = reachFrom(prober, center);
  if (!cast(hit, prober, scaleAndAdd([0, 0, 0], center, up, reach), up, -2 * reach)) return null;
  const north = subtract([0, 0, 0], center, eye);
  const start = scaleAndAdd([0, 0, 0], hit.point, up, height);
  return { eye: start, center: add(north, start, north), up };
}
