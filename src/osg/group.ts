import { copy, distance } from '../math/algebra.js';
import type { Bound, SceneData } from '../model/scene.js';
import type { Vec3 } from '../model/types.js';
import { createHit, measure } from '../scene/rays.js';

/**
 * Joins scenes as an OpenSceneGraph group does, so that a port gets the same model size and home. Its sphere is
 * centred on the box around the children's spheres, and is just large enough to hold them.
 */
export function osgGroup(children: readonly SceneData[]): SceneData {
  const hit = createHit();
  const limit: Vec3 = [0, 0, 0];
  return {
    getBound(out) {
      const bounds = children.flatMap((child) => measure(child) ?? []);
      for (const axis of [0, 1, 2] as const) {
        const least = (of: (bound: Bound) => number): number =>
          bounds.reduce((min, bound) => Math.min(min, of(bound)), Infinity);
        const most = (of: (bound: Bound) => number): number => -least((bound) => -of(bound));
        out.center[axis] =
          (least(({ center, radius }) => center[axis] - radius) + most(({ center, radius }) => center[axis] + radius)) /
          2;
        out.min[axis] = least(({ min }) => min[axis]);
        out.max[axis] = most(({ max }) => max[axis]);
      }
      out.radius = bounds.reduce(
        (most, { center, radius }) => Math.max(most, distance(center, out.center) + radius),
        0,
      );
      return bounds.length > 0;
    },
    intersect(out, start, end, mask) {
      let found = false;
      copy(limit, end);
      for (const child of children) {
        if (!child.intersect?.(hit, start, limit, mask)) continue;
        found = true;
        copy(limit, copy(out.point, hit.point));
        copy(out.normal, hit.normal);
      }
      return found;
    },
    getViewpoints: () => children.flatMap((child) => child.getViewpoints?.() ?? []),
  };
}
