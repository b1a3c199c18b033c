import type { SurfaceVisitor, Tileset } from '../../model/scene.js';
import type { Mat4, Vec3 } from '../../model/types.js';
import {
  clearBox,
  createBox,
  fingerprint,
  includeTransformed,
  isEmpty,
  radiusOf,
  type Box,
  type Cuts,
} from './boxes.js';
import { Instances, type Shape } from './Cluster.js';
import { areSpecks, fillsVolume, isFlat, pointRadiusOf } from './policy.js';

// What has changed in a part is a sum of these.
export const MOVED = 1;
/** Its vertices or its instances have moved. */
export const RESHAPED = 2;
/** It has other geometry, or another role. */
export const REPLACED = 4;

// How closely a part is looked at.
/** Finds where it is, which is all that a ray needs of the parts that it misses. */
export const QUICK = 0;
/** Also finds its role. */
export const THOROUGH = 1;
/** As THOROUGH, but a shape that is being animated is not measured until it comes to rest. */
export const POLL = 2;

/** The polls for which a shape must keep still to count as at rest. */
const REST = 8;
/** A shape of no more items than this is measured again on every poll that sees it change. */
const CHEAP = 512;

/** How the faces of a part are drawn. */
export interface Finish {
  /** The winding that is drawn, as the eye sees it: 1 anticlockwise, -1 clockwise, or 0 both. */
  side: number;
  cuts: Cuts;
}

/** What a part with a ray test of its own is given. */
export interface Sight {
  readonly start: Readonly<Vec3>;
  /** A unit vector. */
  readonly direction: Readonly<Vec3>;
  /** The distance to the nearest hit so far. */
  readonly limit: number;
  /** For a sweep: who is shown the surfaces in place of a ray test, and how far from the segment they count. */
  readonly visitor: SurfaceVisitor | undefined;
  readonly radius: number;
  /** Tests the triangles or the points of a part. */
  search(part: Part): void;
  /** As `Search.distanceTo`, for a box in the world. */
  distanceTo(box: Box): number;
  /** Takes a hit, if it is the nearest so far and is seen. `corner` is the first corner of its triangle. */
  offer(part: Part, distance: number, normal: Readonly<Vec3> | undefined, corner: number): void;
}

/** The parts of a scene, until one comes or goes. */
export interface Listing<T extends object> {
  /** Each parent comes before its children. */
  readonly parts: Part<T>[];
  /** The parts that have changed, or whose `swing` has grown, since they were last sorted by place. */
  readonly strays: Set<Part<T>>;
  retired: boolean;
  /** Takes a quick look at a part whose parent has had one. */
  readonly glance: (part: Part<T>) => void;
  /** Sorts the parts by place again, if many have strayed. */
  readonly sort: () => unknown;
  /** Hears that a part has changed, whoever noticed. */
  onChange?: (part: Part<T>) => void;
  /** Glances at the parts that may have changed, parents first. Until an engine supplies it, that is all of them. */
  sift?: (inBatch: boolean) => void;
}

/** What is known of one object in a scene. Each engine has a subclass that reads its objects. */
export abstract class Part<T extends object = object> {
  readonly object: T;
  // Its place in the scene, as the inventory last listed it.
  parent: this | undefined;
  slot = 0;
  childCount = 0;
  /** The number of the last batch in which a query found its role. */
  inspectedIn = -1;

  /** From its own space to the View's world. */
  abstract readonly matrix: Mat4;
  /** What it draws, in its own space. Nothing is kept of a part that cannot count. */
  body: Shape | Instances | undefined;
  /** The corners of each item that rays can hit: 3 for triangles, 1 for points, and 0 if it only has a bound. */
  corners = 0;
  /** In the world. */
  readonly box: Box = createBox();
  /** The box round what is seen of it. Unless some is cut away or hidden, it is `box` itself. */
  seenBox: Box = this.box;
  /** In the world: the radius of each of its points. */
  thickness = 0;
  /** How far beyond `box` it may have turned unnoticed. */
  swing = 0;
  /** Counts its changes. */
  revision = 0;
  flat = false;
  role = 0;
  layers = 0;
  /** Whether `cast` answers `pick` in place of the body. */
  casts = false;
  /** Set where its body is only the box round a model. However flat that is, it is no floor. */
  declare readonly isModel?: boolean;
  /** Set if it is a `Tileset`. */
  declare readonly radii?: Tileset['radii'];

  #outdated = false;
  #pollsAtRest = REST;
  #seenPrint = 0;
  #dustKey = NaN;
  #dust = false;

  constructor(object: T) {
    this.object = object;
  }

  abstract get children(): readonly T[];
  /** Writes `matrix` as of now. */
  abstract getMatrix(out: Mat4): Mat4;
  /** How the triangle that begins at a corner is drawn, if it is seen at all. */
  abstract finishAt(corner: number): Finish | undefined;
  /** Asks the object's own ray test. */
  cast?(sight: Sight, camera: object | null | undefined): void;
  /** Reads `matrix`, and says what has changed since the last call. Its parent has just been tracked. */
  protected abstract track(care: number): number;
  /** Reads `corners`, and gives the body. */
  protected abstract build(): Part['body'];
  /** Reads `layers`, `seenBox` and `casts`, and gives the role. */
  protected abstract judge(): number;

  /** Brings it up to date, and says what has changed. */
  update(care: number): number {
    let change = this.track(care);
    if (!change && !care && !this.#outdated) return 0;

    let waits = false;
    if (care === POLL) {
      waits = this.#pollsAtRest < REST && !(change & REPLACED) && (this.body?.count ?? 0) > CHEAP;
      this.#pollsAtRest = change & RESHAPED ? 0 : this.#pollsAtRest + 1;
    }
    this.#outdated ||= change > MOVED;
    if (this.#outdated && !waits) {
      this.#outdated = false;
      if (this.body instanceof Instances) this.body.retired = true;
      this.body = this.build();
      change |= RESHAPED;
    }
    if (change) this.#place();
    if (!care && change === MOVED && this.seenBox === this.box) return change;

    const { role, layers, box } = this;
    this.seenBox = box;
    this.role = this.judge();
    const seenPrint = this.seenBox === box ? 0 : fingerprint(this.seenBox);
    if (seenPrint !== this.#seenPrint) change |= MOVED;
    this.#seenPrint = seenPrint;
    return this.role === role && this.layers === layers ? change : change | REPLACED;
  }

  /** Whether it is dust. A dense cloud that hides what is behind it, such as the scan of a forest, never is. */
  protected isDust(writesDepth: boolean): boolean {
    const { body, corners } = this;
    if (corners === 1 ? writesDepth && body!.count > 1e5 : !(corners && body instanceof Instances)) return false;
    // Falling snow is a new shape on every frame, but is judged again only when its count or its size changes.
    const key = 1000 * body!.count + Math.round(Math.log2(radiusOf(body!.box) || 1));
    if (key !== this.#dustKey) this.#dust = corners === 1 ? fillsVolume(body!) : areSpecks(body as Instances);
    this.#dustKey = key;
    return this.#dust;
  }

  #place(): void {
    const { body, box, matrix } = this;
    this.revision++;
    clearBox(box);
    if (!body || isEmpty(includeTransformed(box, body.box, matrix))) return;
    this.thickness = this.corners === 1 ? pointRadiusOf(body, matrix) : 0;
    this.flat = this.corners !== 1 && !this.isModel && isFlat(body, matrix);
  }
}
