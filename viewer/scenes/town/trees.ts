import { IcosahedronGeometry, type Mesh } from 'three';
import { houses, mill } from './buildings.js';
import { Kit, scatter } from './kit.js';
import { groundHeight, lake, landRadius, roadRadius } from './land.js';

const needles = ['#3f7a55', '#4a875a', '#376d52'];
const leaves = ['#6fae55', '#86b953', '#5c9e55', '#79b35a', '#e0ae45', '#6fae55', '#d98546'];

function hasRoom(x: number, y: number): boolean {
  const outward = Math.hypot(x, y) - roadRadius(Math.atan2(y, x));
  const inStreet = outward < 0 && (Math.abs(y + 1) < 6 || (y < 0 && Math.abs(x) < 6));
  return (
    Math.abs(outward) > 7.5 &&
    !inStreet &&
    !(Math.abs(x) < 17 && y > -18 && y < 28) &&
    Math.hypot(x - lake.x, y - lake.y) > lake.radius + 3 &&
    Math.hypot(x - mill.x, y - mill.y) > 16 &&
    houses.every((house) => Math.hypot(x - house[0], y - house[1]) > 8)
  );
}

/** Woods of firs on the hills, and round trees in the lowland. */
export function createTrees(): Mesh {
  const kit = new Kit();
  const sites = 620;
  const goldenAngle = Math.PI * (3 - Math.sqrt(5));
  for (let site = 0; site < sites; site++) {
    const radius = (landRadius - 6) * Math.sqrt(site / sites);
    const x = radius * Math.cos(site * goldenAngle) + 4 * (scatter(site, 1) - 0.5);
    const y = radius * Math.sin(site * goldenAngle) + 4 * (scatter(site, 2) - 0.5);
    const z = groundHeight(x, y);
    const density = 0.36 + 0.5 * Math.sin(x / 15 + 1) * Math.cos(y / 18) + z / 24;
    if (!hasRoom(x, y) || z > 19 || scatter(site, 3) > density) continue;

    const size = 0.75 + 0.5 * scatter(site, 4);
    kit.standAt(x, y, z, site);
    kit.column(0, 0, [-1, 2.6 * size], [0.32, 0.22], 4, '#7a5a40');
    if (z + 5 * scatter(site, 5) > 4.5) {
      const color = needles[site % needles.length]!;
      kit.column(0, 0, [1.6 * size, 6 * size], [2.4 * size, 0], 6, color);
      kit.column(0, 0, [4 * size, 8.4 * size], [1.7 * size, 0], 6, color);
    } else {
      kit.add(new IcosahedronGeometry(2.8 * size).translate(0, 0, 4.4 * size), leaves[site % leaves.length]!);
    }
  }
  return kit.toMesh('Trees');
}
