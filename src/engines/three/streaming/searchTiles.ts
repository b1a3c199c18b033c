import { Raycaster, Vector3, type Camera, type Intersection, type Object3D } from 'three';
import type { QUICK, Sight } from '../../parts/Part.js';
import type { SceneOptions, ThreePart } from '../ThreePart.js';
import type { TilesGroup } from './types.js';

type PartOf = (object: Object3D, options: SceneOptions) => ThreePart;

/** As a share of a tile's size: many times the rounding of float32. */
const WIDEST_SEAM = 4e-6;
/** A direction that no grid of tiles is likely to follow. */
const ASKEW = new Vector3(0.53, 0.31, 0.79);
const NO_HITS: never[] = [];
const QUICK_LOOK: typeof QUICK = 0;

const tileParts = new WeakMap<Object3D, ThreePart>();
const localPoint = new Vector3();
const origin = new Vector3();
const nudge = new Vector3();

/**
 * The tileset walks its own hierarchy, and hands this each tile that a ray meets and no plugin answers for. A stock
 * Raycaster would test every triangle, and from one side only. This searches the tile as any other mesh is searched.
 */
class TileCaster extends Raycaster {
  /** The parts whose triangles it has searched. */
  readonly searched: ThreePart[] = [];
  readonly pluginHits: Intersection[] = [];
  #sight!: Sight;
  #partOf!: PartOf;

  begin(sight: Sight, camera: Camera, partOf: PartOf): void {
    this.ray.origin.fromArray(sight.start);
    this.ray.direction.fromArray(sight.direction);
    this.far = sight.limit;
    this.camera = camera;
    this.#sight = sight;
    this.#partOf = partOf;
  }

  /** Lets go of the app's objects. */
  end(): void {
    this.searched.length = this.pluginHits.length = 0;
    this.camera = this.#sight = undefined!;
  }

  override intersectObject(tileScene: Object3D): never[] {
    this.searchTile(tileScene);
    return NO_HITS;
  }

  searchTile(object: Object3D, parent?: ThreePart): void {
    const sight = this.#sight;
    const part = tileParts.get(object) ?? this.#partOf(object, {});
    tileParts.set(object, part);
    part.parent = parent;
    part.update(QUICK_LOOK);
    if (part.role && part.corners) {
      sight.search(part);
      this.searched.push(part);
    } else if (part.role && part.casts && !sight.visitor) {
      part.cast(sight, this.camera);
    }
    for (const child of part.children) this.searchTile(child, part);
  }
}

/** Neighbouring tiles round their shared edge differently. A ray that slips between them meets one that is moved aside. */
function searchAside(part: ThreePart, sight: Sight, direction: Vector3): void {
  const { matrix, box } = part;
  const size = Math.hypot(box[3]! - box[0]!, box[4]! - box[1]!, box[5]! - box[2]!);
  origin.fromArray(matrix, 12);
  nudge
    .crossVectors(direction, ASKEW)
    .setLength(WIDEST_SEAM * size)
    .add(origin)
    .toArray(matrix, 12);
  sight.search(part);
  origin.toArray(matrix, 12);
}

const caster = new TileCaster();

/** A sweep also touches tiles that its middle line misses, so the hierarchy's ray test will not do for it. */
function sweepTiles({ tilesRenderer, matrixWorld, matrixWorldInverse }: TilesGroup, sight: Sight): void {
  localPoint.fromArray(sight.start).applyMatrix4(matrixWorldInverse);
  const reach = (sight.limit + sight.radius) / matrixWorld.getMaxScaleOnAxis();
  for (const { engineData } of tilesRenderer.activeTiles) {
    const { scene, boundingVolume } = engineData;
    if (scene && boundingVolume.distanceToPoint(localPoint) <= reach) caster.searchTile(scene);
  }
}

function castAtTiles(part: ThreePart, sight: Sight): void {
  (part.object as TilesGroup).tilesRenderer.raycast(caster, caster.pluginHits);
  if (sight.limit === caster.far) for (const tile of caster.searched) searchAside(tile, sight, caster.ray.direction);
  for (const { distance, face, object } of caster.pluginHits) {
    const normal = face?.normal.clone().transformDirection(object.matrixWorld);
    sight.offer(part, distance, normal?.toArray(), 0);
  }
}

/** Answers a query from a tileset's tiles. */
export function searchTiles(part: ThreePart, sight: Sight, camera: object | null | undefined, partOf: PartOf): void {
  caster.begin(sight, camera as Camera, partOf);
  try {
    if (sight.visitor) sweepTiles(part.object as TilesGroup, sight);
    else castAtTiles(part, sight);
  } finally {
    caster.end();
  }
}
