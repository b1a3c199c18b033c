import { dot, length, lerp, scaleAndAdd, set, subtract } from '../../math/algebra.js';
import { checkEllipsoid, heightAt, normalAt, positionAt, wgs84, type Ellipsoid } from '../../math/ellipsoid.js';
import { createRay, rayThrough } from '../../math/lens.js';
import type { Hit, SceneData } from '../../model/scene.js';
import type { Lens, Pose, Vec3 } from '../../model/types.js';
import { createHit, isUsableHit, measure, see } from '../../scene/rays.js';
import { canSweep, sweep } from '../../scene/sweep.js';
import type { StandardManipulator } from '../../view/StandardManipulator.js';

/** What the parts of Globe need to know of it. */
export interface Globe extends StandardManipulator<string, never> {
  readonly ellipsoid: Ellipsoid;
  readonly clearance: number;
  northUp(): Promise<boolean>;
}

/** As a share of the planet's radius. Whatever lies deeper is not terrain. */
export const DEEPEST = 0.5;

const origin: Vec3 = [0, 0, 0];
const run: Vec3 = [0, 0, 0];
const from: Vec3 = [0, 0, 0];
const to: Vec3 = [0, 0, 0];
const limit: Vec3 = [0, 0, 0];
const up: Vec3 = [0, 0, 0];
const hit = createHit();
const ray = createRay();

/** Scales a vector so that the ellipsoid, grown by `margin`, becomes the unit sphere. */
export function squash(out: Vec3, vector: Readonly<Vec3>, ellipsoid: Ellipsoid, margin: number): Vec3 {
  const across = ellipsoid.equatorialRadius + margin;
  return set(out, vector[0] / across, vector[1] / across, vector[2] / (ellipsoid.polarRadius + margin));
}

/** The share of the way from `start` to `end` at which their line enters the grown ellipsoid, or `NaN` if it misses. */
function entry(start: Readonly<Vec3>, end: Readonly<Vec3>, ellipsoid: Ellipsoid, margin: number): number {
  squash(origin, start, ellipsoid, margin);
  squash(run, subtract(run, end, start), ellipsoid, margin);
  const nearest = -dot(origin, run) / dot(run, run);
  scaleAndAdd(origin, origin, run, nearest);
  return nearest - Math.sqrt((1 - dot(origin, origin)) / dot(run, run));
}

/** Finds where a segment meets the scene or, if the scene has no answer on this side of the planet, the ellipsoid. */
function meet(
  out: Hit,
  scene: SceneData | null,
  ellipsoid: Ellipsoid,
  start: Readonly<Vec3>,
  end: Readonly<Vec3>,
  mask: number,
  seen = false,
): boolean {
  const share = entry(start, end, ellipsoid, 0);
  const enters = share >= 0 && share <= 1;
  // Terrain may lie below the ellipsoid, so the scene is asked down to the deepest point that counts.
  squash(run, subtract(run, end, start), ellipsoid, 0);
  const deepest = -dot(squash(origin, start, ellipsoid, 0), run) / dot(run, run);
  const core = entry(start, end, ellipsoid, -DEEPEST * ellipsoid.polarRadius);
  lerp(limit, start, end, enters ? (core >= 0 ? core : deepest) : 1);
  if (seen ? see(out, scene, start, limit, mask) : isUsableHit(out, scene?.intersect?.(out, start, limit, mask))) {
    return !enters || length(subtract(run, out.point, start)) <= length(subtract(run, end, start));
  }
  if (enters) normalAt(out.normal, ellipsoid, lerp(out.point, start, end, share));
  return enters;
}

/** The surface that shows at a screen position. */
export function pickGround(out: Hit, globe: Globe, pose: Pose, lens: Lens, x: number, y: number): boolean {
  rayThrough(ray, pose, lens, x, y);
  const reach = length(ray.origin) + 2 * globe.ellipsoid.equatorialRadius;
  // An orthographic picture also shows what lies behind the eye.
  scaleAndAdd(from, ray.origin, ray.direction, lens.orthographic ? -reach : 0);
  scaleAndAdd(to, ray.origin, ray.direction, reach);
  return meet(out, globe.node, globe.ellipsoid, from, to, globe.intersectionMask, true);
}

/** The height of the topmost ground at the place with this normal. */
export function groundHeight({ node, ellipsoid, intersectionMask }: Globe, normal: Readonly<Vec3>): number {
  if (!node) return 0;
  positionAt(from, ellipsoid, normal, ellipsoid.equatorialRadius);
  positionAt(to, ellipsoid, normal, -DEEPEST * ellipsoid.polarRadius);
  return meet(hit, node, ellipsoid, from, to, intersectionMask) ? heightAt(up, ellipsoid, hit.point) : 0;
}

/** How far a position is above the ground. It also writes the normal there. */
export function altitudeAt(normal: Vec3, globe: Globe, position: Readonly<Vec3>): number {
  return heightAt(normal, globe.ellipsoid, position) - groundHeight(globe, normal);
}

/** From a height, the distance to the horizon. */
export function horizonDistance({ equatorialRadius }: Ellipsoid, height: number): number {
  return Math.sqrt(height * (2 * equatorialRadius + height));
}

/** A scene with the ellipsoid as its ground wherever it has none, for manipulators other than Globe to stand on. */
export function withEllipsoid(scene: SceneData | null, ellipsoid: Ellipsoid = wgs84): SceneData {
  const shape = checkEllipsoid(ellipsoid);
  const { equatorialRadius: a, polarRadius: b } = shape;
  const ground: SceneData = {
    getSubject: scene?.getSubject?.bind(scene),
    getViewpoints: scene?.getViewpoints?.bind(scene),
    observe: scene?.observe?.bind(scene),
    poll: scene?.poll?.bind(scene),
    batch: scene?.batch?.bind(scene),
    getBound(out) {
      // The scene's own bound keeps speeds and homes at the scene's scale.
      Object.assign(out, measure(scene) ?? { center: [0, 0, 0], radius: a, min: [-a, -a, -b], max: [a, a, b] });
      return true;
    },
    intersect: (out, start, end, mask) => meet(out, scene, shape, start, end, mask),
    pick: (out, start, end, mask) => meet(out, scene, shape, start, end, mask, true),
  };
  if (!canSweep(scene)) return ground;
  ground.sweep = (out, start, end, radius, mask) => {
    if (sweep(out, scene, start, end, radius, mask)) return true;
    const share = entry(start, end, shape, radius);
    if (!(share <= 1) || heightAt(up, shape, start) < 0 || dot(up, subtract(run, end, start)) >= 0) return false;
    heightAt(out.normal, shape, lerp(from, start, end, Math.max(share, 0)));
    positionAt(out.point, shape, out.normal, 0);
    return !scene.intersect?.(hit, from, positionAt(to, shape, out.normal, -DEEPEST * b), mask);
  };
  return ground;
}
