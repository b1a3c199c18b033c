import { distance } from '../../math/algebra.js';
import { depthOf } from '../../math/pose.js';
import { forwardOf } from '../../math/rotation.js';
import type { Bound } from '../../model/scene.js';
import type { Lens, Pose, Vec3 } from '../../model/types.js';
import { extentAlong } from '../../scene/volume.js';
import type { World } from '../../scene/World.js';
import { headRadiusOf, LARGEST_BUILDING, type WalkBody } from './body.js';

/** In the walker's scale. A far plane that is nearer than this was not chosen for it, as one for fog would be. */
const SHORTEST_SIGHT = 15;
/** In the walker's scale: the farthest that the far plane is moved to. */
const LONGEST_SIGHT = 1000;
/** The far plane is moved this many times further than it must be, for what the scene's bound does not know of. */
const SLACK = 2;

const forward: Vec3 = [0, 0, 0];

/** The greatest near plane whose corners stay inside the head, which no wall enters. */
export function nearPlaneOf(lens: Lens, body: WalkBody): number {
  const toCorner = Math.hypot(Math.max(-lens.left, lens.right), Math.max(-lens.bottom, lens.top), 1);
  return headRadiusOf(body) / toCorner;
}

/**
 * The app's far plane, or a farther one that shows all of a building. A landscape is cut where the app has chosen.
 * `scale` is about the height of a person who would fit the scene.
 */
export function farPlaneOf(pose: Pose, lens: Lens, { bound, subject }: World, scale: number): number {
  if (!bound || !subject) return lens.far;
  const longest = LONGEST_SIGHT * scale;
  const isAtBuilding = subject.radius < LARGEST_BUILDING * scale && distance(pose.eye, subject.center) < longest / 2;
  let needed = isAtBuilding ? greatestDepthOf(subject, pose) : 0;
  if (lens.far < SHORTEST_SIGHT * scale) needed = Math.min(longest, greatestDepthOf(bound, pose));
  return needed > lens.far ? SLACK * needed : lens.far;
}

function greatestDepthOf(bound: Bound, pose: Pose): number {
  return depthOf(pose, bound.center) + extentAlong(bound, forwardOf(forward, pose.rotation));
}
