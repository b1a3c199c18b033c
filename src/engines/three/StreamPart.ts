// 3d-tiles-renderer and Spark draw things that have no geometry to read. Both are known by shape, and never imported.
import { Box3, Matrix4, Vector3, type Object3D } from 'three';
import type * as Streaming from './streaming/streaming.js';
import { look } from '../../math/rotation.js';
import type { PendingGround, Tileset } from '../../model/scene.js';
import type { Quat, Vec3 } from '../../model/types.js';
import type { Shape } from '../parts/Cluster.js';
import { REPLACED, type Sight } from '../parts/Part.js';
import { shapeOfBox } from './bodies.js';
import { freshMatrix } from './freshMatrix.js';
import type { Splats, Streamed, TilesGroup } from './streaming/types.js';
import { ThreePart, type SceneOptions } from './ThreePart.js';

/** In radii: how far above or below its surface a planet says which way is up. */
const HIGHEST_FRAME = 0.5;

const point = /* @__PURE__ */ new Vector3();
const down: Vec3 = [0, 0, 0];
const pole: Vec3 = [0, 0, 0];

/** Undefined until it has been fetched. Bounds, frames and rays do not wait for it. */
let streaming: typeof Streaming | undefined;

const isStreamed = (object: Object3D): boolean => 'tilesRenderer' in object || 'forEachSplat' in object;
const splatsOf = ({ splats }: Streamed): Splats | undefined => splats?.lodSplats ?? splats;

/**
 * A tileset's group, or a splat. Each has a box and a ray test of its own. The tiles are not listed as children, since
 * they come and go all the time, and rays reach them through the tileset's hierarchy.
 */
class StreamPart extends ThreePart implements Tileset {
  readonly #tiles = (this.object as Streamed).tilesRenderer;
  /** Undefined for a splat, which is then not taken for a `Tileset`. */
  override readonly radii = this.#tiles?.ellipsoid.radius as Vector3;
  override readonly isModel = true;
  readonly #rootBox = new Box3();
  readonly #rootMatrix = new Matrix4();
  #contents: unknown;

  override get children(): readonly Object3D[] {
    return this.#tiles ? [] : this.object.children;
  }

  getFrame(out: Quat, position: Readonly<Vec3>): Quat | undefined {
    const { matrixWorld, matrixWorldInverse } = this.object as TilesGroup;
    const { radii } = this;
    point.fromArray(position).applyMatrix4(matrixWorldInverse);
    if (Math.abs(point.length() / radii.x - 1) > HIGHEST_FRAME) return undefined;
    this.#tiles!.ellipsoid.getPositionToSurfacePoint(point, point);
    point.divide(radii).divide(radii).negate().transformDirection(matrixWorld).toArray(down);
    // East, north and up are the axes of a camera that looks down, with the pole at the top of its picture.
    return look(out, down, point.fromArray(matrixWorld.elements, 8).toArray(pole));
  }

  findPending(top: Readonly<Vec3>, up: Readonly<Vec3>): PendingGround | undefined {
    return streaming?.findPending(this, top, up);
  }

  protected override track(care: number): number {
    const contents = streaming?.contentsOf(this.object) ?? this.#tiles?.root ?? splatsOf(this.object)?.numSplats;
    const change = super.track(care) | (contents === this.#contents ? 0 : REPLACED);
    this.#contents = contents;
    if (change && this.#tiles?.getOrientedBoundingBox(this.#rootBox, this.#rootMatrix)) {
      // The part takes the space of the root's box. A box round that in the planet's axes would be far too large.
      this.#rootMatrix.premultiply(freshMatrix(this.object)).toArray(this.matrix);
    }
    return change;
  }

  protected override build(): Shape {
    const box = this.#rootBox.clone();
    splatsOf(this.object)?.forEachSplat((_, center) => box.expandByPoint(center));
    return shapeOfBox(box);
  }

  override cast(sight: Sight, camera: object | null | undefined): void {
    if (this.#tiles && streaming) streaming.searchTiles(this, sight, camera, partOf);
    else super.cast(sight, camera);
  }
}

/** The part for an object of any kind. */
export function partOf(object: Object3D, options: SceneOptions): ThreePart {
  return new (isStreamed(object) ? StreamPart : ThreePart)(object, options);
}

/** Starts or stops calling `listener` when more of a tileset or a splat arrives. Other objects have no such events. */
export function listenToStream(object: Object3D, listener: () => void, on: boolean): void {
  if (!isStreamed(object)) return;
  import('./streaming/streaming.js').then((module) => {
    streaming = module;
    module.listen(object, listener, on);
  }, Boolean);
}
