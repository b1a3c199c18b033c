import { add, distance, dot, lerp, rotate, subtract, Z_AXIS } from '../../math/algebra.js';
import { heightAt, positionAt, type Ellipsoid, type Planet } from '../../math/ellipsoid.js';
import type { Bound, Hit, SceneData } from '../../model/scene.js';
import type { Vec3 } from '../../model/types.js';
import { isStreamed } from '../../scene/pending.js';
import { createHit, measure } from '../../scene/rays.js';
import { canSweep, sweep } from '../../scene/sweep.js';
import { PlanetSource } from './PlanetSource.js';
import { DEEPEST, entry, meetEllipsoid, meetScene } from './surface.js';

/** As a share of a segment. A hit at its very end may be reported this far beyond it. */
const ROUNDING = 1e-12;

const up: Vec3 = [0, 0, 0];
const run: Vec3 = [0, 0, 0];
const top: Vec3 = [0, 0, 0];
const bottom: Vec3 = [0, 0, 0];
const terrain = createHit();

function boundOf({ center, equatorialRadius, polarRadius, rotation }: Planet): Bound {
  const axis = rotate([0, 0, 0], Z_AXIS, rotation);
  const extents = axis.map((part) =>
    Math.hypot(polarRadius * part, equatorialRadius * Math.sqrt(Math.max(0, 1 - part * part))),
  ) as Vec3;
  return {
    center: [...center],
    radius: Math.max(equatorialRadius, polarRadius),
    min: subtract([0, 0, 0], center, extents),
    max: add([0, 0, 0], center, extents),
  };
}

/**
 * A scene with the ellipsoid as its ground wherever it has none, for manipulators other than Globe to stand on. The
 * ellipsoid is by default that of the scene's tileset, or else WGS 84.
 */
export function withEllipsoid(scene: SceneData | null, ellipsoid?: Ellipsoid): SceneData {
  const source = new PlanetSource(ellipsoid);

  function findPlanet(): Planet {
    source.update(scene);
    return source.planet;
  }

  /** Whether streamed ground lies over a point of the ellipsoid. A walker that it has buried must rise, not fall. */
  function isCovered({ point, normal }: Hit, planet: Planet, mask: number): boolean {
    if (!isStreamed(scene)) return false;
    positionAt(top, planet, normal, planet.equatorialRadius);
    return meetScene(terrain, scene, planet, top, point, mask, false);
  }

  function meet(out: Hit, start: Readonly<Vec3>, end: Readonly<Vec3>, mask: number, seen: boolean): boolean {
    const planet = findPlanet();
    if (meetScene(out, scene, planet, start, end, mask, seen))
      return distance(start, out.point) <= (1 + ROUNDING) * distance(start, end);
    return meetEllipsoid(out, planet, start, end) && !isCovered(out, planet, mask);
  }

  const ground: SceneData = {
    tilesets: scene?.tilesets,
    getSubject: scene?.getSubject?.bind(scene),
    getViewpoints: scene?.getViewpoints?.bind(scene),
    observe: scene?.observe?.bind(scene),
    poll: scene?.poll?.bind(scene),
    batch: scene?.batch?.bind(scene),
    getBound(out) {
      // The scene's own bound keeps speeds and homes at the scene's scale.
      Object.assign(out, measure(scene) ?? boundOf(findPlanet()));
      return true;
    },
    intersect: (out, start, end, mask) => meet(out, start, end, mask, false),
    pick: (out, start, end, mask) => meet(out, start, end, mask, true),
  };
  if (!canSweep(scene)) return ground;
  ground.sweep = (out, start, end, radius, mask) => {
    if (sweep(out, scene, start, end, radius, mask)) return true;
    const planet = findPlanet();
    const share = entry(start, end, planet, radius);
    if (!(share <= 1) || heightAt(up, planet, start) < 0 || dot(up, subtract(run, end, start)) >= 0) return false;
    heightAt(out.normal, planet, lerp(top, start, end, Math.max(share, 0)));
    positionAt(out.point, planet, out.normal, 0);
    positionAt(bottom, planet, out.normal, -DEEPEST * planet.polarRadius);
    return !scene.intersect?.(terrain, top, bottom, mask);
  };
  return ground;
}
