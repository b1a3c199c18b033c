import type { Scene } from '@babylonjs/core/scene.js';
import type { Mat4 } from '../../model/types.js';

/** What z is multiplied by between a scene and a View, whose world is right-handed. */
export function zSignOf(scene: Scene): number {
  return scene.useRightHandedSystem ? 1 : -1;
}

/** Copies a matrix, mirroring both the space that it leads from and the one that it leads to. */
export function mirrorMatrix(out: Mat4, matrix: ArrayLike<number>, zSign: number): Mat4 {
  for (let i = 0; i < 16; i++) out[i] = matrix[i]! * (i % 4 === 2 ? zSign : 1) * (i >> 2 === 2 ? zSign : 1);
  return out;
}
