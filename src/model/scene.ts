import type { Mat4, Quat, Vec3 } from './types.js';

/** A bounding sphere, and a box along the world's axes. */
export interface Bound {
  center: Vec3;
  radius: number;
  min: Vec3;
  max: Vec3;
}

/** A point on a surface, with the unit normal there, which may face either way. */
export interface Hit {
  point: Vec3;
  normal: Vec3;
  /** The radius of the part that was hit, if the scene knows it. Zooming comes nearer to a small part. */
  size?: number;
  /** The part that was hit, if the scene knows it: the same value each time. A walker rides on it when it moves. */
  part?: Pick<SceneNode, 'getMatrix'>;
}

/** An object in a scene, as NodeTracker follows it and CameraViewSwitch looks through it. Adapters make these. */
export interface SceneNode {
  /** A name to show. */
  readonly name?: string;
  /** Writes its local-to-world matrix as of now, whether or not the engine has updated it yet. */
  getMatrix(out: Mat4): Mat4;
  /** Its bounding sphere in its own space. Without one it is a point at its origin. */
  getSphere?(): { center: Vec3; radius: number };
  /** A perspective camera's vertical field of view, in radians. */
  getFov?(): number | undefined;
  /** Calls `listener` just before the engine draws it, and returns the function that stops this. */
  watch?(listener: () => void): () => void;
}

/**
 * Receives a triangle, or a point of a cloud as three equal corners and its radius as `thickness`. It returns the share
 * of the segment that is still of interest.
 */
export type SurfaceVisitor = (a: Readonly<Vec3>, b: Readonly<Vec3>, c: Readonly<Vec3>, thickness: number) => number;

/** Ground that has yet to load: the least and the most that it can lie below a point. */
export interface PendingGround {
  readonly least: number;
  readonly most: number;
}

/** A streamed tileset in a scene. */
export interface Tileset {
  /** Of its planet, in its own space: x at the equator, and z at the poles. */
  readonly radii: { readonly x: number; readonly z: number };
  /** The least x, y and z of its bound in the world, then the greatest. They are infinite until its root has loaded. */
  readonly box: readonly number[];
  /** From its own space to the world. */
  getMatrix(out: Mat4): Mat4;
  /** Writes east, north and up at a position near its planet's surface. Elsewhere it gives undefined. */
  getFrame(out: Quat, position: Readonly<Vec3>): Quat | undefined;
  /** Finds a tile under a point that has not loaded, and for which no coarser tile stands in. */
  findPending(top: Readonly<Vec3>, up: Readonly<Vec3>): PendingGround | undefined;
}

/** How a scene has changed: objects have only `moved`, or its `contents` have come, gone or been replaced. */
export type SceneChange = 'moved' | 'contents';

/** What a scene may need to know of the View that shows it. */
export interface Observer {
  /** Says that the scene has changed. New contents also ask for a frame. */
  changed(change: SceneChange): void;
  /** The engine's own camera object, if the View has one. What it cannot draw is not seen. */
  readonly camera: object | null;
}

/**
 * All that a View knows of a scene. Queries are synchronous and in world space. There are two questions: the pointer,
 * home and fit use what can be *seen*, while walking and collision use what is *solid*. Only `getBound` is needed.
 */
export interface SceneData {
  /** The bound of all that is seen. False when the scene is empty. */
  getBound(out: Bound): boolean;
  /** The bound of what home and fit frame, where that is less than all: a model, without the vast floor under it. */
  getSubject?(out: Bound): boolean;
  /** Finds the solid surface nearest to `start` on a segment, from either side, among the objects in `mask`. */
  intersect?(out: Hit, start: Readonly<Vec3>, end: Readonly<Vec3>, mask: number): boolean;
  /** As `intersect`, for what an eye at `start` sees. Without this query, `intersect` stands in. */
  pick?(out: Hit, start: Readonly<Vec3>, end: Readonly<Vec3>, mask: number): boolean;
  /**
   * Finds the first contact of a sphere that moves from `start` to `end`. `point` is on the surface, and `normal` runs
   * from there to the sphere's center, which stops at `point + radius × normal`. A surface that the sphere overlaps
   * at the start counts only if it moves further into it. Without this query, it is worked out from `surfacesNear`.
   */
  sweep?(out: Hit, start: Readonly<Vec3>, end: Readonly<Vec3>, radius: number, mask: number): boolean;
  /** Visits at least the solid surfaces within `radius` of a segment. Without this or `sweep`, rays stand in. */
  surfacesNear?(start: Readonly<Vec3>, end: Readonly<Vec3>, radius: number, mask: number, visit: SurfaceVisitor): void;
  /** The cameras that stand in the scene, for CameraViewSwitch. */
  getViewpoints?(): SceneNode[];
  /** @internal The tilesets in the scene. The list changes in place. */
  readonly tilesets?: readonly Tileset[];
  /** A View has taken this scene, and wants to hear of changes. Returns the function that ends this. */
  observe?(observer: Observer): () => void;
  /** Called once a frame, to look for changes that come with no event. It must cost little in a scene of any size. */
  poll?(): void;
  /**
   * A View is about to make a run of queries, during which nothing moves, so one look at the objects serves them all.
   * Null ends the run.
   */
  batch?(observer: Observer | null): void;
}
