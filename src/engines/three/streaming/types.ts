// As much of 3d-tiles-renderer and Spark as is used. Their own types are not imported, as neither is a dependency.
import type { Box3, Intersection, Matrix4, Object3D, Ray, Raycaster, Sphere, Vector3 } from 'three';

/** Anything with three.js's events. */
export interface Emitter {
  addEventListener(type: string, listener: () => void): void;
  removeEventListener(type: string, listener: () => void): void;
}

/** A tile's bounding volume, in the tileset's space. */
export interface TileVolume {
  readonly region: { heightStart: number; heightEnd: number } | null;
  readonly obb: { box: Box3; transform: Matrix4 } | null;
  readonly sphere: Sphere | null;
  intersectsRay(ray: Ray): boolean;
  intersectRay(ray: Ray, out: Vector3): Vector3 | null;
  distanceToPoint(point: Vector3): number;
}

export interface Tile {
  readonly refine: 'ADD' | 'REPLACE';
  readonly children: readonly Partial<Tile>[];
  /** These two are missing until the renderer has reached the tile. */
  readonly internal: { hasContent: boolean; hasRenderableContent: boolean; loadingState: number };
  readonly engineData: { boundingVolume: TileVolume; scene: Object3D | null };
}

export interface TilesRenderer extends Emitter {
  readonly root: Tile | null;
  /** The tiles that make up the surface, whether or not they are in view. */
  readonly activeTiles: ReadonlySet<Tile>;
  /** Of the last update. */
  readonly stats: { readonly tilesProcessed: number };
  readonly ellipsoid: {
    readonly radius: Vector3;
    getPositionToSurfacePoint(position: Vector3, out: Vector3): unknown;
    getPositionElevation(position: Vector3): number;
  };
  getOrientedBoundingBox(box: Box3, matrix: Matrix4): boolean;
  raycast(raycaster: Raycaster, hits: Intersection[]): void;
}

export interface TilesGroup extends Object3D {
  readonly tilesRenderer: TilesRenderer;
  readonly matrixWorldInverse: Matrix4;
}

export interface Splats {
  readonly numSplats: number;
  /** With levels of detail, the splats are here. */
  readonly lodSplats?: Splats;
  forEachSplat(visit: (index: number, center: Vector3) => void): void;
}

/** A tileset's group, or Spark's SplatMesh. */
export interface Streamed extends Object3D {
  readonly tilesRenderer?: TilesRenderer;
  readonly splats?: Splats;
  readonly paged?: Splats;
}
