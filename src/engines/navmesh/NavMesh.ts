import * as navcat from 'navcat';
import { distance, lerp } from '../../math/algebra.js';
import type { Bound, SceneData } from '../../model/scene.js';
import type { Vec3 } from '../../model/types.js';
import type { NavSpace } from './NavSpace.js';
import { spotNear, straighten, type Spot } from './straighten.js';
import { buildTile, gatherTile, TILE, type TilePlace } from './tiles.js';

/** One search builds no more tiles than this. It then gives the way as far as it has got, and is asked again there. */
const MOST_BUILDS = 128;
/** In cells: how far above and below its origin a navmesh reaches, which keeps out the far side of a planet. */
const TALLEST_SCENE = 100_000;

const NEIGHBOURS: TilePlace[] = [
  [0, 0],
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

/**
 * The floors of a scene, in tiles. A search builds the tiles that it comes to, and builds again those whose triangles
 * have changed. So the scene may be of any width, and may change with no notice.
 */
export class NavMesh {
  readonly space: NavSpace;

  readonly #scene: SceneData;
  readonly #mesh = Object.assign(navcat.createNavMesh(), { tileWidth: TILE, tileHeight: TILE });
  /** Of each tile's triangles when it was built, by its place. */
  readonly #fingerprints = new Map<string, number>();
  /** The places of the tiles that the present search has found to be up to date. */
  readonly #checked = new Set<string>();
  #builds = 0;
  #mask = 0xffffffff;

  constructor(scene: SceneData, space: NavSpace) {
    this.#scene = scene;
    this.space = space;
  }

  /** The tiles that a box covers, or none if there are more than `most`. */
  tilesOf({ min, max }: Bound, most: number): TilePlace[] {
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => {
      const corner = min.map((low, axis) => (bits & (1 << axis) ? max[axis]! : low)) as Vec3;
      return this.space.fromWorld(corner, corner);
    });
    return tilesAbout(corners, 0, most);
  }

  /** Builds a tile if it is new or out of date, and says whether it was. */
  update(place: TilePlace): boolean {
    const key = place.join();
    if (this.#checked.has(key)) return false;
    this.#checked.add(key);
    const soup = gatherTile(this.#scene, this.#mask, this.space, place, TALLEST_SCENE);
    if (soup.fingerprint === (this.#fingerprints.get(key) ?? 0)) return false;
    this.#fingerprints.set(key, soup.fingerprint);
    const tile = buildTile(soup, this.space, place);
    if (tile) navcat.addTile(this.#mesh, tile);
    else navcat.removeTile(this.#mesh, ...place, 0);
    this.#builds++;
    return true;
  }

  /** The corners of a way between two points of the world, among the objects in `mask`, or null if there is none. */
  findWay(from: Readonly<Vec3>, to: Readonly<Vec3>, mask: number): Vec3[] | null {
    const { space } = this;
    this.#mask = mask;
    this.#checked.clear();
    this.#builds = 0;
    const start = this.#spotAt(space.fromWorld([0, 0, 0], from));
    const end = this.#spotAt(space.fromWorld([0, 0, 0], to));
    if (!start || !end) return null;
    this.#updateBetween(start.position, end.position);
    const corridor = this.#findCorridor(start, end);
    if (!corridor) return null;
    return straighten(this.#mesh, corridor, start, end, space.radius).map((corner) => space.toWorld([0, 0, 0], corner));
  }

  /** The nearest place to a point at which the body can stand. The point may be against a wall, or on a riser. */
  #spotAt(point: Vec3): Spot | null {
    const { radius, stepHeight } = this.space;
    const reach = 2 * radius + 1;
    for (const place of tilesAbout([point], reach, Infinity)) this.update(place);
    return spotNear(this.#mesh, point, [reach, stepHeight + radius, reach]);
  }

  /** Updates the tiles along the straight way, which is the one to take if it is open. */
  #updateBetween(start: Vec3, end: Vec3): void {
    const spacing = TILE / 8;
    const steps = Math.ceil(distance(start, end) / spacing);
    for (let i = 1; i < steps && this.#builds < MOST_BUILDS; i++) {
      for (const place of tilesAbout([lerp([0, 0, 0], start, end, i / steps)], spacing / 2, Infinity))
        this.update(place);
    }
  }

  /**
   * Searches, updates a tile that the answer depends on, and searches again. Each end is searched from in turn, so a
   * locked room is known to be locked as soon as its own tiles are built, however wide the ground outside it is.
   */
  #findCorridor(start: Spot, end: Spot): navcat.NodeRef[] | null {
    const search = (from: Spot, to: Spot): navcat.FindNodePathResult =>
      navcat.findNodePath(
        this.#mesh,
        from.nodeRef,
        to.nodeRef,
        from.position,
        to.position,
        navcat.DEFAULT_QUERY_FILTER,
      );
    for (let backwards = false; ; backwards = !backwards) {
      const [from, to] = backwards ? [end, start] : [start, end];
      const { flags, path, nodes } = search(from, to);
      if (flags & navcat.FindNodePathResultFlags.COMPLETE_PATH) {
        const rebuilt = path.map((node) => this.#placeOf(node)).filter((place) => this.update(place));
        if (!rebuilt.length && !backwards) return path;
      } else if (this.#builds >= MOST_BUILDS) {
        return search(start, end).path;
      } else if (!this.#extend(Object.keys(nodes).map(Number), to.position)) {
        return null;
      }
    }
  }

  /** Updates the tiles in and beside those that a search has reached, nearest to `target` first, until one changes. */
  #extend(reached: navcat.NodeRef[], target: Vec3): boolean {
    const places = new Map<string, TilePlace>();
    for (const [x, z] of reached.map((node) => this.#placeOf(node))) {
      for (const [dx, dz] of NEIGHBOURS) places.set([x + dx, z + dz].join(), [x + dx, z + dz]);
    }
    const remoteness = ([x, z]: TilePlace): number =>
      Math.hypot((x + 0.5) * TILE - target[0], (z + 0.5) * TILE - target[2]);
    return [...places.values()].sort((a, b) => remoteness(a) - remoteness(b)).some((place) => this.update(place));
  }

  #placeOf(node: navcat.NodeRef): TilePlace {
    const { tileX, tileY } = this.#mesh.tiles[navcat.getNodeByRef(this.#mesh, node).tileId]!;
    return [tileX, tileY];
  }
}

/** The tiles within `margin` of the box round some points, or none if there are more than `most`. */
function tilesAbout(points: Vec3[], margin: number, most: number): TilePlace[] {
  const span = (axis: number): [first: number, count: number] => {
    const coordinates = points.map((point) => point[axis]!);
    const first = Math.floor((Math.min(...coordinates) - margin) / TILE);
    return [first, Math.floor((Math.max(...coordinates) + margin) / TILE) - first + 1];
  };
  const [firstX, columns] = span(0);
  const [firstZ, rows] = span(2);
  if (columns * rows > most) return [];
  return Array.from({ length: columns * rows }, (_, i) => [firstX + (i % columns), firstZ + Math.floor(i / columns)]);
}
