import { about, type Kit, type Span } from './kit.js';

/** The hall's door faces south from (0, `front`). Its stairs run north from the door's axis, up to a roof terrace. */
export const hall = { front: 10, floor: 0.18, steps: 22, rise: 0.18, tread: 0.3, stairsFrom: 4 } as const;

const [stone, plaster, timber, tile, brick] = ['#e9dfc8', '#f6efdf', '#a9744a', '#c9a883', '#c96b4a'];
const [halfWidth, depth, thickness] = [8, 14, 0.4];
const terrace = hall.floor + hall.steps * hall.rise;
const ceiling = terrace - 0.3;
const stairs: Span = [hall.stairsFrom, hall.stairsFrom + hall.steps * hall.tread];

// prettier-ignore
const rectangle = ([x0, x1]: Span, [z0, z1]: Span): Span[] => [[x0, z0], [x1, z0], [x1, z1], [x0, z1]];

/** An opening with a round top. */
function arch(middle: number, width: number, sill: number): Span[] {
  const top = Array.from({ length: 7 }, (_, corner): Span => {
    const angle = (corner / 6) * Math.PI;
    return [middle + (width / 2) * Math.cos(angle), 2.5 + (width / 2) * Math.sin(angle)];
  });
  return [[middle - width / 2, sill], [middle + width / 2, sill], ...top];
}

/** A wall along x, with its outer face at y = 0. */
function addWall(kit: Kit, length: number, windows: number[], doors: number[]): void {
  const holes = [...windows.map((x) => arch(x, 1.5, 1.1)), ...doors.map((x) => arch(x, 2, 0.05))];
  kit.prism(rectangle(about(0, length), [0, terrace + 1]), [0, thickness], plaster, holes);
  kit.box(about(0, length), [-0.1, thickness + 0.1], [terrace + 1, terrace + 1.15], brick);
  kit.box(about(0, length), [-0.1, 0], about(terrace, 0.2), brick);
  for (const x of windows) kit.box(about(x, 1.8), [-0.12, thickness + 0.12], [1, 1.16], brick);
}

function addWalls(kit: Kit): void {
  const sideLength = depth - 2 * thickness;
  kit.standAt(halfWidth, hall.front + depth / 2, 0, Math.PI / 2);
  addWall(kit, sideLength, [-4, 4], [0]);
  kit.standAt(-halfWidth, hall.front + depth / 2, 0, -Math.PI / 2);
  addWall(kit, sideLength, [0, 4], []);
  kit.standAt(0, hall.front + depth, 0, Math.PI);
  addWall(kit, 2 * halfWidth, [-5.8, -2.9, 0, 2.9], []);
  kit.standAt(0, hall.front, 0);
  addWall(kit, 2 * halfWidth, [-5.8, -3.2, 3.2, 5.8], [0]);
}

function addStairs(kit: Kit): void {
  for (let step = 0; step < hall.steps; step++) {
    const y = stairs[0] + step * hall.tread;
    const top = hall.floor + (step + 1) * hall.rise;
    kit.box([-1.2, 1.2], [y, y + hall.tread], [hall.floor, top - 0.04], stone);
    kit.box([-1.2, 1.2], [y, y + hall.tread], [top - 0.04, top], timber);
  }
  const slab: Span = [ceiling, terrace];
  const rail: Span = [terrace, terrace + 0.95];
  const inside = halfWidth - thickness;
  kit.box([-inside, -1.2], [thickness, depth - thickness], slab, tile);
  kit.box([1.2, inside], [thickness, depth - thickness], slab, tile);
  kit.box([-1.2, 1.2], [thickness, stairs[0]], slab, tile);
  kit.box([-1.2, 1.2], [stairs[1], depth - thickness], slab, tile);
  for (const x of [-1.3, 1.3]) kit.box(about(x, 0.2), stairs, rail, plaster);
  kit.box([-1.4, 1.4], [stairs[0] - 0.2, stairs[0]], rail, plaster);
}

function addClockTower(kit: Kit): void {
  const [x, y] = [-6.4, depth - 1.6];
  kit.box(about(x, 4.4), about(y, 4.4), [0, 15], stone);
  kit.box(about(x, 5), about(y, 5), [15, 15.4], plaster);
  for (const dx of [-1.7, 1.7]) {
    for (const dy of [-1.7, 1.7]) kit.box(about(x + dx, 0.7), about(y + dy, 0.7), [15.4, 18], stone);
  }
  kit.column(x, y, [16, 17.6], [0.8, 0.3], 8, '#d6a439');
  kit.column(x, y, [18, 24], [3.7, 0], 4, '#4f8f88');
  for (const [size, reach, height, color] of [
    [2.4, 4.6, about(12.6, 2.4), '#ffffff'],
    [0.18, 4.8, [12.5, 13.6], '#39414d'],
  ] as const) {
    kit.box(about(x, size), about(y, reach), height, color);
    kit.box(about(x, reach), about(y, size), height, color);
  }
}

function addFurniture(kit: Kit): void {
  for (const [x, y, z] of [
    [4.6, 3.2, terrace],
    [4.6, 9.6, terrace],
    [-4.6, 4, terrace],
    [4.8, 3, hall.floor],
    [-4.8, 3, hall.floor],
    [-4.8, 7, hall.floor],
  ] as const) {
    kit.column(x, y, [z + 0.7, z + 0.76], [0.7, 0.7], 10, timber);
    kit.column(x, y, [z, z + (z === terrace ? 2.3 : 0.7)], [0.06, 0.06], 5, '#39414d');
    if (z === terrace) kit.column(x, y, [z + 2.3, z + 3], [1.8, 0], 8, x > 0 ? '#e2604a' : '#f0b93f');
  }
}

/** The building that can be entered. */
export function addHall(kit: Kit): void {
  addWalls(kit);
  kit.standAt(0, hall.front, 0);
  kit.box(about(0, 2 * halfWidth + 1.6), [-0.8, depth + 0.8], [0, hall.floor], '#d5c5a5');
  addStairs(kit);
  addClockTower(kit);
  addFurniture(kit);
}
