import type { Mesh } from 'three';
import { addHall, hall } from './hall.js';
import { about, Kit, scatter } from './kit.js';
import { besideRoad, groundHeight, lake, roadRadius } from './land.js';

const walls = ['#f5ead3', '#f2cf8e', '#eab49a', '#fbf6ec', '#bcd3d6', '#e8d6b0', '#d99a7c'];
const roofs = ['#c95f42', '#b5533d', '#d6784f', '#5d6f82', '#c95f42'];
const [glass, paving] = ['#4c647c', '#e2d9c4'];
const quarter = Math.PI / 2;

/** Each house's x and y, its turn from facing south, and its storeys. */
export const houses: readonly (readonly [x: number, y: number, turn: number, storeys: number])[] = [
  [-20, 8, quarter, 3],
  [-20.5, -9.5, quarter, 2],
  [-20, 18.5, quarter, 2],
  [20, 8, -quarter, 3],
  [20.5, 18.5, -quarter, 2],
  [21, -9.5, -quarter, 2],
  [-32, 7, 0, 2],
  [-33, -10, 2 * quarter, 2],
  [32, 7.5, 0, 2],
  [42, 8, 0, 1],
  [33, -10, 2 * quarter, 1],
  [-9.5, -22, quarter, 2],
  [-9.5, -33, quarter, 1],
  [9.5, -22, -quarter, 1],
  [9.5, -33, -quarter, 2],
  [-25, -27, 2.4, 1],
  [32, 26, -0.8, 2],
  [14, 35, -0.3, 1],
  [-14, -70, 3, 1],
  [73, -11, -1.7, 1],
];

function addHouse(kit: Kit, storeys: number, seed: number): void {
  const [width, depth, eaves] = [7.4 + scatter(seed, 1), 8 + scatter(seed, 2), 0.6 + 2.9 * storeys];
  const [half, ridge] = [width / 2, eaves + 0.42 * width];
  const [wall, roof] = [walls[seed % walls.length]!, roofs[seed % roofs.length]!];
  // prettier-ignore
  kit.prism([[-half, -1], [half, -1], [half, eaves], [0, ridge], [-half, eaves]], about(0, depth), wall);
  const [tip, low] = [half + 0.6, eaves - 0.5];
  // prettier-ignore
  kit.prism(
    [[-tip, low], [0, ridge], [tip, low], [tip, low + 0.35], [0, ridge + 0.35], [-tip, low + 0.35]],
    about(0, depth + 1),
    roof,
  );
  kit.box(about(half / 2, 0.8), about(depth / 4, 0.8), [eaves, ridge + 0.5], '#e5dac6');
  kit.box(about(0, 1.2), about(-depth / 2, 0.2), [0, 2.3], '#7a5238');
  // One box through the house shows as a window on each of two opposite walls.
  for (let storey = 0; storey < storeys; storey++) {
    const height = about(1.8 + 2.9 * storey, 1.4);
    for (const place of [-2.3, 0, 2.3]) {
      if (storey > 0 || place !== 0) kit.box(about(place, 1), about(0, depth + 0.16), height, glass);
      kit.box(about(0, width + 0.16), about(place, 1), height, glass);
    }
  }
}

function addSquare(kit: Kit): void {
  const slab = [-0.2, 0.08] as const;
  kit.standAt(0, 0, 0);
  kit.box([-15, 15], [-15, hall.front], slab, paving);
  kit.box([15, roadRadius(0) - 3.6], [-4, 1.5], slab, paving);
  kit.box([3.9 - roadRadius(Math.PI), -15], [-4, 1.5], slab, paving);
  kit.box([-3, 3], [3.6 - roadRadius(-quarter), -15], slab, paving);

  kit.standAt(-7, -5, 0);
  kit.column(0, 0, [0, 0.6], [3, 3], 12, '#c9bfa9');
  kit.column(0, 0, [0.6, 0.68], [2.6, 2.6], 12, '#6db9d6');
  kit.column(0, 0, [0.6, 2], [0.4, 0.25], 6, '#c9bfa9');
  kit.column(0, 0, [2, 2.4], [0.3, 1.1], 8, '#c9bfa9');

  ['#e2604a', '#f0b93f', '#4f8f88'].forEach((awning, stall) => {
    kit.standAt(10.5, 4 - 4.6 * stall - (stall ? 3.5 : 0), 0);
    kit.box(about(0, 1.4), about(0, 2.4), [0, 0.95], '#a9744a');
    kit.column(0, 0, [0.95, 2.4], [0.06, 0.06], 5, '#39414d');
    kit.column(0, 0, [2.4, 3.3], [2.2, 0], 4, awning);
  });
}

function addLake(kit: Kit): void {
  kit.standAt(lake.x, lake.y, 0);
  kit.column(0, 0, [-0.7, -0.6], [lake.radius, lake.radius], 24, '#62b4d4');
  kit.standAt(lake.x, lake.y, 0, 1.1);
  kit.box([7, 20], about(0, 1.8), [-0.7, 0.1], '#a9744a');
  kit.standAt(lake.x - 2, lake.y - 4, -0.6, 0.5);
  // prettier-ignore
  kit.prism([[-2, 0], [1.6, 0], [2.8, 0.7], [-2.2, 0.7]], about(0, 1.5), '#b5533d');
  // prettier-ignore
  kit.prism([[-2, 1.1], [0.8, 1.1], [0.8, 6]], about(0, 0.08), '#ffffff');
  kit.column(0.85, 0, [0.7, 6.1], [0.06, 0.06], 5, '#7a5238');
}

/** Where the windmill stands, in metres east and north. */
export const mill = { x: 50, y: 64, hub: 12 } as const;

function addMill(kit: Kit): void {
  kit.standAt(mill.x, mill.y, groundHeight(mill.x, mill.y));
  kit.column(0, 0, [-3, mill.hub - 1], [4.2, 2.4], 8, '#fbf6ec');
  kit.column(0, 0, [mill.hub - 1, mill.hub + 3], [3, 0.3], 8, '#b5533d');
  kit.box(about(0, 0.5), [-4, 0], about(mill.hub, 0.5), '#7a5238');
}

/** Everything built: houses, the square, the hall, the mill, the jetty and the street lamps. */
export function createBuildings(): Mesh {
  const kit = new Kit();
  houses.forEach(([x, y, turn, storeys], seed) => {
    kit.standAt(x, y, groundHeight(x, y), turn);
    addHouse(kit, storeys, seed);
  });
  for (let lamp = 0.5; lamp < 18; lamp++) {
    kit.standAt(...besideRoad((lamp / 9) * Math.PI, -4.6).toArray());
    kit.column(0, 0, [-0.3, 4], [0.1, 0.07], 4, '#39414d');
    kit.column(0, 0, [4, 4.5], [0.2, 0.34], 4, '#fff3c9');
  }
  addSquare(kit);
  addHall(kit);
  addLake(kit);
  addMill(kit);
  return kit.toMesh('Buildings');
}
