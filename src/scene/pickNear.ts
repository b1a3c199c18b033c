import { distance, dot, length, normalize, scaleAndAdd } from '../math/algebra.js';
import { createRay, rayThrough } from '../math/lens.js';
import { depthOf } from '../math/pose.js';
import type { Bound, Hit } from '../model/scene.js';
import type { Lens, Pose, Vec3 } from '../model/types.js';
import { createHit, pick, type Prober } from './rays.js';
import type { World } from './World.js';

/** In pixels. A surface this near the pointer is taken as if it were under it. */
const EDGE_REACH = 6;
/** In pixels: how far to either side the rim of a hole is looked for, nearest first. */
const RIM_REACHES = [16, 40, 100, 250];
/** The least cosine between a rim's normal and the line of sight. A surface seen more aslant is the hole's wall. */
const FLATTEST_RIM = 0.5;
/** In distances to the center. A deeper surface beside the pointer is background. */
const DEEPEST_BESIDE = 2;
/** In sizes of the scene, or distances to the center if that is more. A deeper floor would fling the camera. */
const DEEPEST_FLOOR = 4;
/** In radii of the subject: how far from its box a point may be, and still lie on the outside of it. */
const BOX_TOLERANCE = 0.01;

const ray = createRay();
const beside = createHit();
const underPointer: Vec3 = [0, 0, 0];

/** How deep inside a box a point lies. It is negative outside. */
function depthInside({ min, max }: Bound, point: Readonly<Vec3>): number {
  return Math.min(...point.map((value, axis) => Math.min(value - min[axis]!, max[axis]! - value)));
}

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
  const found = pick(out, prober, pose, lens, x, y);
  if (!subject) return found;
  const tolerance = BOX_TOLERANCE * subject.radius;
  const inside = found ? depthInside(subject, out.point) : -Infinity;
  // A surface on the subject's own box is at the bottom of no hole, so a wall or flat ground takes one ray.
  if (Math.abs(inside) <= tolerance) return true;

  const { origin, direction } = rayThrough(ray, pose, lens, x, y);
  const depthUnder = found ? depthOf(pose, out.point) : Infinity;
  const deepest = lens.orthographic ? Infinity : DEEPEST_BESIDE * pose.distance;
  /** The depth of the subject some pixels from the pointer, if it stands well in front of what is under the pointer. */
  function depthBeside(across: number, upward: number, leastCosine: number): number {
    if (!pick(beside, prober, pose, lens, x + (2 * across) / width, y + (2 * upward) / height)) return Infinity;
    const depth = depthOf(pose, beside.point);
    const aside = distance(beside.point, scaleAndAdd(underPointer, origin, direction, depth));
    const faces = Math.abs(dot(beside.normal, direction)) >= leastCosine * length(direction);
    const standsInFront =
      faces && depth < Math.min(deepest, depthUnder - aside) && depthInside(subject!, beside.point) > -tolerance;
    return standsInFront ? depth : Infinity;
  }
  function depthOfRim(across: number, upward: number): number {
    const first = depthBeside(across, upward, FLATTEST_RIM);
    return first < Infinity ? (first + depthBeside(-across, -upward, FLATTEST_RIM)) / 2 : Infinity;
  }

  // A gap with nothing of the subject behind it needs a rim on two sides. A pocket, unlike a street, has one all round.
  const isPocket = inside > 0;
  let depth = Infinity;
  for (let i = 0; depth === Infinity && i < RIM_REACHES.length; i++) {
    const reach = RIM_REACHES[i]!;
    depth = depthOfRim(reach, 0);
    if (isPocket && depth < Infinity) depth = (depth + depthOfRim(0, reach)) / 2;
    if (!isPocket && depth === Infinity) depth = depthOfRim(0, reach);
  }
  for (let eighth = 0; !found && depth === Infinity && eighth < 8; eighth++) {
    const angle = (eighth * Math.PI) / 4;
    depth = depthBeside(EDGE_REACH * Math.cos(angle), EDGE_REACH * Math.sin(angle), 0);
  }
  if (depth === Infinity) {
    return found && (isPocket || lens.orthographic || depthUnder < DEEPEST_FLOOR * Math.max(size, pose.distance));
  }
  scaleAndAdd(out.point, origin, direction, depth);
  normalize(out.normal, direction);
  return true;
}
