// One square of a navmesh, from the scene's triangles there. The stages are Recast's, as navcat provides them.
import * as navcat from 'navcat';
import { TOLERANCE } from '../../manipulators/walk/body.js';
import { cross, length, subtract } from '../../math/algebra.js';
import type { SceneData } from '../../model/scene.js';
import type { Vec3 } from '../../model/types.js';
import type { NavSpace } from './NavSpace.js';

/** In cells. A tile of this width is built in a few milliseconds. */
export const TILE = 64;
/** In cells: the height of a voxel, unless a tile is too tall for that. */
const VOXEL_HEIGHT = 0.25;
/** In voxels. navcat has 13 bits for a height. */
const TALLEST_TILE = 8000;
/** In cells: how far a polygon's outline, and its height, may stray from the voxels. */
const OUTLINE_ERROR = 0.9;
const HEIGHT_ERROR = 1;
/** In cells: how far apart a polygon's heights are sampled. */
const HEIGHT_SPACING = 8;
const MOST_CORNERS = 6;
/** In radians. */
const THIRD_OF_A_TURN = 2.094;

/** The column and the row of a tile. */
export type TilePlace = readonly [x: number, z: number];

/** Triangles in a navmesh's space, each as nine numbers. */
export interface Soup {
  readonly positions: number[];
  /** It changes when the triangles do, but not with their order. */
  readonly fingerprint: number;
}

/** In cells: how far the walkable area is drawn back from a wall. A wall also fills the cell that it passes through. */
const erosionOf = ({ radius }: NavSpace): number => Math.max(1, Math.round(radius - 0.75));

/** In cells: how much of its neighbours a tile must see for their edges to agree. */
const borderOf = (space: NavSpace): number => erosionOf(space) + 3;

/** Gathers what is solid in and about a tile, up to `reach` cells above and below the origin. */
export function gatherTile(scene: SceneData, mask: number, space: NavSpace, [x, z]: TilePlace, reach: number): Soup {
  const [middleX, middleZ] = [(x + 0.5) * TILE, (z + 0.5) * TILE];
  const half = TILE / 2 + borderOf(space);
  const positions: number[] = [];
  let fingerprint = 0;
  const add = (...corners: Vec3[]): void => {
    const isOutside = (axis: number, middle: number): boolean =>
      corners.every((corner) => corner[axis]! > middle + half) ||
      corners.every((corner) => corner[axis]! < middle - half);
    if (isOutside(0, middleX) || isOutside(2, middleZ)) return;
    let hash = 1;
    for (const coordinate of corners.flat()) {
      positions.push(coordinate);
      hash = Math.imul(hash ^ (hash >>> 15) ^ Math.round(16 * coordinate), 0x2c1b3c6d);
    }
    fingerprint = (fingerprint + hash) | 0;
  };

  const top = space.toWorld([0, 0, 0], [middleX, reach, middleZ]);
  const bottom = space.toWorld([0, 0, 0], [middleX, -reach, middleZ]);
  scene.surfacesNear!(top, bottom, Math.SQRT2 * half * space.cell, mask, (a, b, c, thickness) => {
    const first = space.fromWorld([0, 0, 0], a);
    if (thickness) add(...patchAt(first, thickness / space.cell));
    else add(first, space.fromWorld([0, 0, 0], b), space.fromWorld([0, 0, 0], c));
    return 1;
  });
  return { positions, fingerprint };
}

/** The level triangle that stands in for a point of a scan. Stacked, such triangles make a wall. */
function patchAt([x, y, z]: Vec3, radius: number): Vec3[] {
  const angles = [0, THIRD_OF_A_TURN, 2 * THIRD_OF_A_TURN];
  return angles.map((angle) => [x + 1.5 * radius * Math.cos(angle), y, z + 1.5 * radius * Math.sin(angle)]);
}

/** The polygons on which the body can stand, or null if there are none. */
export function buildTile({ positions }: Soup, space: NavSpace, [x, z]: TilePlace): navcat.NavMeshTile | null {
  if (!positions.length) return null;
  const context = navcat.BuildContext.create();
  const border = borderOf(space);
  const heights = positions.filter((_, i) => i % 3 === 1);
  const bottom = Math.floor(heights.reduce((a, b) => Math.min(a, b))) - 1;
  const top = heights.reduce((a, b) => Math.max(a, b)) + 1;
  const voxelHeight = Math.max(VOXEL_HEIGHT, (top - bottom) / TALLEST_TILE);
  // Recast takes a slope for a ledge if it rises by more than a step across two cells.
  const step = Math.max(space.stepHeight, Math.min(2 * Math.tan(space.maxSlope), 3));
  const climb = Math.round(step / voxelHeight);
  const headroom = Math.ceil(space.height / voxelHeight);

  const width = TILE + 2 * border;
  const [west, north] = [x * TILE - border, z * TILE - border];
  const voxels = navcat.createHeightfield(
    width,
    width,
    [west, bottom, north, west + width, top, north + width],
    1,
    voxelHeight,
  );
  const indices = Uint32Array.from({ length: positions.length / 3 }, (_, i) => i);
  navcat.rasterizeTriangles(context, voxels, positions, indices, walkableAreas(positions, space.maxSlope), climb);
  navcat.filterLowHangingWalkableObstacles(voxels, climb);
  navcat.filterLedgeSpans(voxels, headroom, climb);
  navcat.filterWalkableLowHeightSpans(voxels, headroom);

  const floors = navcat.buildCompactHeightfield(context, headroom, climb, voxels);
  navcat.erodeWalkableArea(erosionOf(space), floors);
  // Layers, unlike watersheds, never overlap themselves on a spiral stair.
  navcat.buildLayerRegions(context, floors, border, 0);
  const outlines = navcat.buildContours(
    context,
    floors,
    OUTLINE_ERROR,
    0,
    navcat.ContourBuildFlags.CONTOUR_TESS_WALL_EDGES,
  );
  const polygons = navcat.buildPolyMesh(context, outlines, MOST_CORNERS);
  if (!polygons.nPolys) return null;
  // navcat's default filter passes only polygons that have a flag.
  polygons.flags.fill(1);

  const { vertices, polys } = navcat.polyMeshToTilePolys(polygons);
  const relief = navcat.buildPolyMeshDetail(context, polygons, floors, HEIGHT_SPACING, HEIGHT_ERROR);
  return navcat.buildTile({
    ...navcat.polyMeshDetailToTileDetailMesh(polys, relief),
    bounds: polygons.bounds,
    vertices,
    polys,
    tileX: x,
    tileY: z,
    tileLayer: 0,
    cellSize: 1,
    cellHeight: voxelHeight,
    walkableHeight: space.height,
    walkableRadius: space.radius,
    walkableClimb: step,
  });
}

/** Marks the triangles that are not too steep. A walker stands on either face, whereas navcat goes by the winding. */
function walkableAreas(positions: number[], maxSlope: number): Uint8Array {
  const corner = (at: number): Vec3 => [positions[at]!, positions[at + 1]!, positions[at + 2]!];
  return Uint8Array.from({ length: positions.length / 9 }, (_, i) => {
    const [a, b, c] = [corner(9 * i), corner(9 * i + 3), corner(9 * i + 6)];
    const normal = cross(b, subtract(b, b, a), subtract(c, c, a));
    const isWalkable = Math.abs(normal[1]) / length(normal) >= Math.cos(maxSlope) - TOLERANCE;
    return isWalkable ? navcat.WALKABLE_AREA : navcat.NULL_AREA;
  });
}
