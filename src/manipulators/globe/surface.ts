import { dot, lerp, rotate, scaleAndAdd, set, subtract } from '../../math/algebra.js';
import { normalAt, toOwnAxes, type Ellipsoid, type Planet } from '../../math/ellipsoid.js';
import type { Hit, SceneData } from '../../model/scene.js';
import type { Vec3 } from '../../model/types.js';
import { isUsableHit, see } from '../../scene/rays.js';

/** As a share of the planet's radius. Whatever lies deeper is not terrain. */
export const DEEPEST = 0.5;

// A segment in the space in which an ellipsoid is the unit sphere:
const unitStart: Vec3 = [0, 0, 0];
const unitRun: Vec3 = [0, 0, 0];
const searchEnd: Vec3 = [0, 0, 0];

/** Scales a vector in a planet's own axes so that its ellipsoid, grown by `margin`, becomes the unit sphere. */
export function squash(out: Vec3, vector: Readonly<Vec3>, shape: Ellipsoid, margin: number): Vec3 {
  const across = shape.equatorialRadius + margin;
  return set(out, vector[0] / across, vector[1] / across, vector[2] / (shape.polarRadius + margin));
}

/** Writes a segment as it is where the grown ellipsoid is the unit sphere, and gives the share of it that is deepest. */
function toUnitSpace(
  outStart: Vec3,
  outRun: Vec3,
  start: Readonly<Vec3>,
  end: Readonly<Vec3>,
  planet: Planet,
  margin: number,
): number {
  squash(outStart, toOwnAxes(outStart, planet, start), planet, margin);
  squash(outRun, rotate(outRun, subtract(outRun, end, start), planet.inverseRotation), planet, margin);
  return -dot(outStart, outRun) / dot(outRun, outRun);
}

/** The share of the way from `start` to `end` at which their line enters the grown ellipsoid, or `NaN` if it misses. */
export function entry(start: Readonly<Vec3>, end: Readonly<Vec3>, planet: Planet, margin: number): number {
  const deepest = toUnitSpace(unitStart, unitRun, start, end, planet, margin);
  const deepestPoint = scaleAndAdd(unitStart, unitStart, unitRun, deepest);
  return deepest - Math.sqrt((1 - dot(deepestPoint, deepestPoint)) / dot(unitRun, unitRun));
}

/** Finds where a segment meets the scene on this side of the planet: what is `seen` of it, or else what is solid. */
export function meetScene(
  out: Hit,
  scene: SceneData | null,
  planet: Planet,
  start: Readonly<Vec3>,
  end: Readonly<Vec3>,
  mask: number,
  seen: boolean,
): boolean {
  const share = entry(start, end, planet, 0);
  let reach = 1;
  if (share >= 0 && share <= 1) {
    // Terrain may lie below the ellipsoid, so the scene is asked down to the deepest point that counts.
    const core = entry(start, end, planet, -DEEPEST * planet.polarRadius);
    reach = core >= 0 ? core : toUnitSpace(unitStart, unitRun, start, end, planet, 0);
  }
  lerp(searchEnd, start, end, reach);
  return seen
    ? see(out, scene, start, searchEnd, mask)
    : isUsableHit(out, scene?.intersect?.(out, start, searchEnd, mask));
}

/** Finds where a segment enters the ellipsoid. */
export function meetEllipsoid(out: Hit, planet: Planet, start: Readonly<Vec3>, end: Readonly<Vec3>): boolean {
  const share = entry(start, end, planet, 0);
  const enters = share >= 0 && share <= 1;
  if (enters) normalAt(out.normal, planet, lerp(out.point, start, end, share));
  return enters;
}

/** From a height, the distance to the horizon. */
export function horizonDistance({ equatorialRadius }: Planet, height: number): number {
  return Math.sqrt(height * (2 * equatorialRadius + height));
}
