import { Ray, Vector3 } from 'three';
import type { PendingGround } from '../../../model/scene.js';
import type { Vec3 } from '../../../model/types.js';
import type { ThreePart } from '../ThreePart.js';
import type { Tile, TilesGroup, TilesRenderer } from './types.js';

/** The `loadingState` of a tile that will never come. */
const FAILED = -1;
/** In radii of the planet. A wider box is so unlike the curved ground in it that it says nothing of its height. */
const WIDEST_BOX = 0.01;
/** In radii of the planet: how far above a point its ground is looked for. */
const HIGHEST_GROUND = 0.01;

const localRay = new Ray();
const plumbLine = new Ray();
const localPoint = new Vector3();

const isReached = (tile: Partial<Tile>): tile is Tile => !!tile.engineData?.boundingVolume;

/** Lists the finest known tiles on a ray that have yet to join the surface, with no coarser one standing in. */
function listPending(out: Tile[], tiles: TilesRenderer, tile: Tile, ray: Ray): Tile[] {
  const isActive = tiles.activeTiles.has(tile);
  if ((isActive && tile.refine !== 'ADD') || !tile.engineData.boundingVolume.intersectsRay(ray)) return out;
  const { children, internal } = tile;
  const childrenKnown = children.length > 0 && children.every(isReached);
  const count = out.length;
  if (childrenKnown) for (const child of children) listPending(out, tiles, child, ray);
  const awaitsOwn = internal.hasContent && !isActive && internal.loadingState !== FAILED;
  const awaits = childrenKnown
    ? awaitsOwn && internal.hasRenderableContent && tile.refine === 'ADD'
    : awaitsOwn || (children.length > 0 && !isActive);
  if (awaits && out.length === count) out.push(tile);
  return out;
}

/** How far down a plumb line a tile's volume begins and ends, in the tileset's units. */
function stretchOf({ engineData }: Tile, { ellipsoid }: TilesRenderer, line: Ray): PendingGround | undefined {
  const { region, obb, sphere } = engineData.boundingVolume;
  if (region) {
    const height = ellipsoid.getPositionElevation(line.origin);
    return { least: height - region.heightEnd, most: height - region.heightStart };
  }
  const width = obb ? obb.box.min.distanceTo(obb.box.max) * obb.transform.getMaxScaleOnAxis() : 2 * sphere!.radius;
  if (width > WIDEST_BOX * ellipsoid.radius.x) return undefined;
  // Rays from well outside the volume, one from each side, meet its top and its bottom.
  const beyond = engineData.boundingVolume.distanceToPoint(line.origin) + 2 * width;
  const [least, most] = [-1, 1].map((side) => {
    const probe = new Ray(line.at(side * beyond, new Vector3()), line.direction.clone().multiplyScalar(-side));
    return engineData.boundingVolume.intersectRay(probe, localPoint)?.sub(line.origin).dot(line.direction);
  });
  return least === undefined || most === undefined ? undefined : { least, most };
}

/** As `Tileset.findPending`. Of several tiles, the one that reaches highest counts. */
export function findPending(part: ThreePart, top: Readonly<Vec3>, up: Readonly<Vec3>): PendingGround | undefined {
  const { tilesRenderer: tiles, matrixWorld, matrixWorldInverse } = part.object as TilesGroup;
  if (!part.role || !tiles.root) return undefined;
  localRay.origin.fromArray(top);
  localRay.direction.fromArray(up).negate();
  localRay.applyMatrix4(matrixWorldInverse);
  const { radius } = tiles.ellipsoid;
  let highest: PendingGround | undefined;
  // The point may be under the tile.
  const fromAbove = plumbLine.copy(localRay).recast(-HIGHEST_GROUND * radius.x);
  for (const tile of listPending([], tiles, tiles.root, fromAbove)) {
    // The ray goes on through the planet, and comes out under tiles on its far side.
    const range = tile.engineData.boundingVolume.distanceToPoint(localRay.origin);
    const stretch = range < Math.max(localRay.origin.length(), radius.x) ? stretchOf(tile, tiles, localRay) : undefined;
    if (stretch && !(highest && highest.least <= stretch.least)) highest = stretch;
  }
  const scale = matrixWorld.getMaxScaleOnAxis();
  return highest && { least: scale * highest.least, most: scale * highest.most };
}
