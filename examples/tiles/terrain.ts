import { TilesRenderer, WGS84_ELLIPSOID } from '3d-tiles-renderer';
import { BufferGeometry, Color, Float32BufferAttribute, Mesh, MeshLambertMaterial, Vector3 } from 'three';

/** The middle of the terrain, in radians. It is about 13 km square. */
export const MIDDLE: { longitude: number; latitude: number } = { longitude: 0.17, latitude: 0.8 };
const SPAN = { longitude: 0.0028, latitude: 0.002 };
const LEVELS = 5;

/** In metres above the ellipsoid. */
export function heightOf(longitude: number, latitude: number): number {
  const east = (longitude - MIDDLE.longitude) / SPAN.longitude;
  const north = (latitude - MIDDLE.latitude) / SPAN.latitude;
  const ridges = (count: number): number =>
    Math.sin(count * east + 0.7 * Math.sin(count * north) + 1) * Math.cos(0.9 * count * north);
  return 1500 + 500 * ridges(9) + 170 * ridges(31) + 50 * ridges(97) + 8 * ridges(290);
}

/** Where a point of a tile is. `across` and `along` run from 0 to 1. */
function placeIn([level, column, row]: number[], across: number, along: number): [number, number] {
  return [
    MIDDLE.longitude + SPAN.longitude * ((column! + across) / 2 ** level! - 0.5),
    MIDDLE.latitude + SPAN.latitude * ((row! + along) / 2 ** level! - 0.5),
  ];
}

interface Tile {
  boundingVolume: { region: number[] };
  geometricError: number;
  content: { uri: string };
  children: Tile[];
}

/** A tile and its descendants, as tileset.json lists them. */
function describeTile(level: number, column: number, row: number): Tile {
  const key = [level, column, row];
  const quarters = level < LEVELS - 1 ? [0, 1, 2, 3] : [];
  const children = quarters.map((i) => describeTile(level + 1, 2 * column + (i % 2), 2 * row + (i >> 1)));
  const heights = children.length
    ? children.flatMap(({ boundingVolume }) => boundingVolume.region.slice(4))
    : Array.from({ length: 17 * 17 }, (_, i) => heightOf(...placeIn(key, (i % 17) / 16, Math.floor(i / 17) / 16)));
  const region = [...placeIn(key, 0, 0), ...placeIn(key, 1, 1), Math.min(...heights) - 5, Math.max(...heights) + 5];
  const geometricError = children.length ? 800 / 2 ** level : 0;
  return { boundingVolume: { region }, geometricError, content: { uri: `${key.join('-')}.terrain` }, children };
}

/** A grid of `cells` squares each way. Its vertices are relative to its middle, as float32 needs. */
function createMesh(key: number[], cells: number): Mesh {
  const mesh = new Mesh(new BufferGeometry(), new MeshLambertMaterial({ vertexColors: true }));
  const [middleLongitude, middleLatitude] = placeIn(key, 0.5, 0.5);
  WGS84_ELLIPSOID.getCartographicToPosition(middleLatitude, middleLongitude, 1500, mesh.position);
  const [positions, colors, index]: [number[], number[], number[]] = [[], [], []];
  const [point, color, snow] = [new Vector3(), new Color(), new Color('#ffffff')];
  for (let row = 0; row <= cells; row++) {
    for (let column = 0; column <= cells; column++) {
      const [longitude, latitude] = placeIn(key, column / cells, row / cells);
      const height = heightOf(longitude, latitude);
      positions.push(
        ...WGS84_ELLIPSOID.getCartographicToPosition(latitude, longitude, height, point).sub(mesh.position),
      );
      color.setHSL(0.36 - (height - 800) / 4500, 0.4, (row + column) % 2 ? 0.16 : 0.2);
      colors.push(...color.lerp(snow, Math.max(0, (height - 1850) / 400)));
      const corner = row * (cells + 1) + column;
      const above = corner + cells + 1;
      if (row < cells && column < cells) index.push(corner, corner + 1, above + 1, corner, above + 1, above);
    }
  }
  mesh.geometry.setIndex(index);
  mesh.geometry.setAttribute('position', new Float32BufferAttribute(positions, 3));
  mesh.geometry.setAttribute('color', new Float32BufferAttribute(colors, 3));
  mesh.geometry.computeVertexNormals();
  return mesh;
}

/** A tileset of five levels. A plugin stands in for its server, and `download` for the time that each file takes. */
export function createTiles(download: (name: string) => Promise<unknown>, cells = 16): TilesRenderer {
  const tiles = new TilesRenderer('tileset.json');
  tiles.registerPlugin({
    async fetchData(url: string) {
      await download(url.slice(url.lastIndexOf('/') + 1));
      if (!url.endsWith('.json')) return new ArrayBuffer(4);
      return { asset: { version: '1.0' }, geometricError: 1600, root: { ...describeTile(0, 0, 0), refine: 'REPLACE' } };
    },
    parseToMesh: (_buffer: ArrayBuffer, tile: Tile) => createMesh(tile.content.uri.match(/\d+/g)!.map(Number), cells),
  });
  return tiles;
}
