import type { PendingGround, SceneData } from '../model/scene.js';
import type { Vec3 } from '../model/types.js';

/** Whether a scene's ground streams in, so that it may be missing, or be replaced by finer ground. */
export function isStreamed(scene: SceneData | null): boolean {
  return !!scene?.tilesets?.length;
}

/** Finds ground that has yet to load, on the plumb line through a point. */
export function findPending(
  scene: SceneData | null,
  point: Readonly<Vec3>,
  up: Readonly<Vec3>,
): PendingGround | undefined {
  const tilesets = scene?.tilesets;
  for (let i = 0; tilesets && i < tilesets.length; i++) {
    const pending = tilesets[i]!.findPending(point, up);
    if (pending) return pending;
  }
  return undefined;
}
