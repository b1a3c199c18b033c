import { distance, lerp, Z_AXIS } from '../math/algebra.js';
import { flatFrame } from '../math/coordinateFrame.js';
import { fittingDistance } from '../math/lens.js';
import { homeFacing } from '../view/home.js';
import type { AutomaticHome } from '../view/options.js';

/** OpenSceneGraph's automatic home: on the -Y side with +Z up, whatever the frame. It fits the sphere or the box. */
export function osgHome({ useBoundingBox = false }: { useBoundingBox?: boolean } = {}): AutomaticHome {
  return ({ bound }, lens) => {
    if (!bound) return null;
    const center = useBoundingBox ? lerp([0, 0, 0], bound.min, bound.max, 0.5) : bound.center;
    const radius = Math.max(useBoundingBox ? distance(bound.min, bound.max) / 2 : bound.radius, 1e-6);
    const back = lens?.orthographic ? Math.abs(lens.far - lens.near) / 2 : fittingDistance(radius, lens);
    return homeFacing(flatFrame(Z_AXIS), center, back);
  };
}
