import { SplatMesh } from '@sparkjsdev/spark';
import { Color, Quaternion, TorusKnotGeometry, Vector3 } from 'three';

/** Some thousands of flat splats that lie on a knot, as those of a scan lie on its surfaces. */
export function createKnot(): SplatMesh {
  const { position, normal, uv } = new TorusKnotGeometry(1, 0.3, 200, 20).attributes;
  const facing = new Vector3(0, 0, 1);
  return new SplatMesh({
    constructSplats(splats) {
      for (let i = 0; i < position!.count; i++) {
        splats.pushSplat(
          new Vector3().fromBufferAttribute(position!, i),
          new Vector3(0.05, 0.05, 0.01),
          new Quaternion().setFromUnitVectors(facing, new Vector3().fromBufferAttribute(normal!, i)),
          1,
          new Color().setHSL(uv!.getX(i), 0.6, 0.45 + 0.2 * normal!.getY(i)),
        );
      }
    },
  });
}
