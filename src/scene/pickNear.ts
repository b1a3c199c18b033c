import { distance, normalize, scaleAndAdd } from '../math/algebra.js';
import { createRay, rayThrough } from '../math/lens.js';
import { depthOf } from '../math/pose.js';
import type { Hit } from '../model/scene.js';
import type { Lens, Pose, Vec3 } from '../model/types.js';
import { pick, type Prober } from './rays.js';
import { nearestIn } from './volume.js';
import type { World } from './World.js';

/** In pixels. A surface this near the pointer is taken as if it were under it. */
const EDGE_REACH = 6;
/** In pixels: how far to either side the rim of a hole is looked for, nearest first. */
const RIM_REACHES = [16, 40, 100, 250];
/** In distances to the center. A deeper surface beside the pointer is background, such as a floor near the horizon. */
const DEEPEST_RIM = 2;
/** In sizes of the scene, or distances to the center if that is more. A deeper surface would fling the camera. */
const DEEPEST_SURFACE = 4;

const sight = createRay();
const nearest: Vec3 = [0, 0, 0];

/**
 * Finds the point that a gesture at a screen position should hold. That is the surface under the pointer or, in a hole
 * or beside an edge, the point under the pointer that is as deep as the surface round it.
 */
export function pickNear(
  out: Hit,
  prober: Prober & { readonly world: World },
  pose: Pose,
  lens: Lens,
  { width, height }: { readonly width: number; readonly height: number },
  x: number,
  y: number,
): boolean {
  const { subject, size } = prober.world;
  const isOnSubject = (): boolean =>
    !subject || distance(out.point, nearestIn(nearest, subject, out.point)) <= 1e-3 * subject.radius;
  const found = pick(out, prober, pose, lens, x, y);
  if (!subject || (found && (subject === prober.bound || isOnSubject()))) return found;

  // What is left is the void, or the floor round the subject. Either may show through a hole.
  const floorDepth = found ? depthOf(pose, out.point) : Infinity;
  const deepest = Math.min(floorDepth, lens.orthographic ? Infinity : DEEPEST_RIM * pose.distance);
  const depthBeside = (across: number, upward: number): number => {
    const seen = pick(out, prober, pose, lens, x + (2 * across) / width, y + (2 * upward) / height);
    const depth = seen && isOnSubject() ? depthOf(pose, out.point) : Infinity;
    return depth < deepest ? depth : Infinity;
  };
  const depthOfRim = (across: number, upward: number): number => {
    const first = depthBeside(across, upward);
    const opposite = first < Infinity ? depthBeside(-across, -upward) : Infinity;
    return opposite < Infinity ? Math.min(first, opposite) : Infinity;
  };

  let depth = Infinity;
  for (let eighth = 0; !found && depth === Infinity && eighth < 8; eighth++) {
    const angle = (eighth * Math.PI) / 4;
    depth = depthBeside(EDGE_REACH * Math.cos(angle), EDGE_REACH * Math.sin(angle));
  }
  for (const reach of RIM_REACHES) {
    if (depth === Infinity) depth = Math.min(depthOfRim(reach, 0), depthOfRim(0, reach));
  }
  if (depth === Infinity) {
    const isNear = lens.orthographic || floorDepth < DEEPEST_SURFACE * Math.max(size, pose.distance);
    return found && isNear && pick(out, prober, pose, lens, x, y);
  }
  const { origin, direction } = rayThrough(sight, pose, lens, x, y);
  scaleAndAdd(out.point, origin, direction, depth);
  normalize(out.normal, direction);
  return true;
}
