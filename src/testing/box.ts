import { copy, distance, lerp, set } from '../math/algebra.js';
import type { SceneData } from '../model/scene.js';
import type { Vec3 } from '../model/types.js';

type Point = Readonly<Vec3>;

/** Where a line enters and leaves a box, as shares of the way from `start` to `end`, each with the axis of its face. */
export interface Span {
  enter: number;
  enterAxis: number;
  leave: number;
  leaveAxis: number;
}

export function clip(min: Point, max: Point, start: Point, end: Point): Span | null {
  const span = { enter: -Infinity, enterAxis: 0, leave: Infinity, leaveAxis: 0 };
  for (let axis = 0; axis < 3; axis++) {
    const run = end[axis]! - start[axis]!;
    if (!run && (start[axis]! < min[axis]! || start[axis]! > max[axis]!)) return null;
    if (!run) continue;
    const near = ((run > 0 ? min : max)[axis]! - start[axis]!) / run;
    const far = ((run > 0 ? max : min)[axis]! - start[axis]!) / run;
    if (near > span.enter) [span.enter, span.enterAxis] = [near, axis];
    if (far < span.leave) [span.leave, span.leaveAxis] = [far, axis];
  }
  return span.enter <= span.leave ? span : null;
}

/** A scene of one box, for tests. Its faces count from inside too. */
export function box(
  min: Point = [-1, -1, -1],
  max: Point = [1, 1, 1],
): SceneData & Required<Pick<SceneData, 'intersect'>> {
  return {
    getBound(out) {
      lerp(out.center, copy(out.min, min), copy(out.max, max), 0.5);
      out.radius = distance(min, max) / 2;
      return true;
    },
    intersect(out, start, end, mask) {
      const span = mask && clip(min, max, start, end);
      if (!span) return false;
      const outside = span.enter >= 0;
      const [share, axis] = outside ? [span.enter, span.enterAxis] : [span.leave, span.leaveAxis];
      if (share < 0 || share > 1) return false;
      lerp(out.point, start, end, share);
      set(out.normal, 0, 0, 0);
      out.normal[axis] = Math.sign(end[axis]! - start[axis]!) * (outside ? -1 : 1);
      return true;
    },
  };
}
