import { createMatrix } from '../../math/matrix.js';
import type { Vec3 } from '../../model/types.js';
import { createBound } from '../../scene/rays.js';
import { createBox, includeTransformed, isEmpty, writeBound } from './boxes.js';
import { THOROUGH, type Part } from './Part.js';
import { DECOR, SEEN } from './policy.js';
import { compose } from './Probe.js';

/** The sphere round what is seen of an object and its descendants, in the space that `fromWorld` leads to. */
export function sphereOf<T extends object>(
  root: T,
  createPart: (object: T) => Part<T>,
  fromWorld: number[],
): { center: Vec3; radius: number } {
  const [seen, decor] = [createBox(), createBox()];
  const visit = (object: T, parent?: Part<T>): void => {
    const part = createPart(object);
    part.parent = parent;
    part.update(THOROUGH);
    if (part.body && part.role & (SEEN | DECOR)) {
      const matrix = compose(createMatrix(), fromWorld, part.matrix, 0);
      includeTransformed(part.role & SEEN ? seen : decor, part.body.box, matrix);
    }
    for (const child of part.children) visit(child, part);
  };
  visit(root);
  const bound = createBound();
  writeBound(bound, isEmpty(seen) ? decor : seen);
  return { center: bound.center, radius: bound.radius };
}
