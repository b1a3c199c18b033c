import { copy, distance } from '../math/algebra.js';
import type { SceneData } from '../model/scene.js';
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
      const least = (values: number[]): number => values.reduce((a, b) => Math.min(a, b), Infinity);
      const most = (values: number[]): number => values.reduce((a, b) => Math.max(a, b), -Infinity);
      for (const axis of [0, 1, 2] as const) {
        const low = least(bounds.map(({ center, radius }) => center[axis] - radius));
        const high = most(bounds.map(({ center, radius }) => center[axis] + radius));
        out.center[axis] = (low + high) / 2;
        out.min[axis] = least(bounds.map(({ min }) => min[axis]));
        out.max[axis] = most(bounds.map(({ max }) => max[axis]));
      }
      out.radius = Math.max(0, most(bounds.map(({ center, radius }) => distance(center, out.center) + radius)));
      return bounds.length > 0;
    },
    intersect(out, start, end, mask) {
      let found = false;
      copy(limit, end);
      for (const child of children) {
        if (!child.intersect?.(hit, start, limit, mask)) continue;
        found = true;
        copy(limit, hit.point);
        copy(out.point, hit.point);
        copy(out.normal, hit.normal);
      }
      return found;
    },
    getViewpoints: () => children.flatMap((child) => child.getViewpoints?.() ?? []),
  };
}
