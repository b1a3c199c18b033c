import { BufferGeometry, Color, Float32BufferAttribute, MathUtils, type Mesh, Vector3 } from 'three';
import { Kit, paintedMesh, scatter } from './kit.js';

const { lerp, smoothstep } = MathUtils;

/** The land is a disc of this radius, level with z = 0 at its rim and inside the ring road. */
export const landRadius = 110;

/** The lake's middle and rough radius. */
export const lake = { x: 58, y: -54, radius: 19 } as const;

const sectors = 120;
const hills = [
  { x: -58, y: 62, height: 33, width: 25 },
  { x: -8, y: 84, height: 23, width: 19 },
  { x: -86, y: 8, height: 14, width: 19 },
  { x: 46, y: 70, height: 11, width: 20 },
  { x: 84, y: 18, height: 6, width: 18 },
  { x: -58, y: -60, height: 5, width: 20 },
  { x: lake.x, y: lake.y, height: -4, width: 13 },
];

/** How far the middle of the ring road lies from the middle of the town, in a direction from east. */
export const roadRadius = (angle: number): number => 54 + 4 * Math.sin(2 * angle + 0.5) + 2 * Math.cos(3 * angle);

/** The road climbs over the foot of the hills in the north-west. */
const roadHeight = (angle: number): number => 4 * smoothstep(Math.cos(angle - 2.2), 0.55, 1);

/** The height of the ground. */
export function groundHeight(x: number, y: number): number {
  const [radius, angle] = [Math.hypot(x, y), Math.atan2(y, x)];
  const outward = radius - roadRadius(angle);
  if (outward < 0) return roadHeight(angle) * smoothstep(outward, -14, -4.5);
  let wild = 0;
  for (const hill of hills) wild += hill.height * Math.exp(-((Math.hypot(x - hill.x, y - hill.y) / hill.width) ** 2));
  const rim = 1 - smoothstep(radius, landRadius - 22, landRadius);
  return lerp(roadHeight(angle), wild, smoothstep(outward, 4.5, 22)) * rim;
}

/** The point of the ground in a direction from east, `outward` metres beyond the middle of the road. */
export function besideRoad(angle: number, outward: number): Vector3 {
  const radius = roadRadius(angle) + outward;
  const [x, y] = [radius * Math.cos(angle), radius * Math.sin(angle)];
  return new Vector3(x, y, groundHeight(x, y));
}

const [asphalt, kerb, paint] = [new Color('#62676f'), new Color('#d9d2c0'), new Color('#f4f1e6')];
const [meadow, upland, rock, sand] = ['#9cc069', '#6fa35c', '#a9a698', '#e3d6a4'].map((hex) => new Color(hex));

function grassColor({ x, y, z }: Vector3): Color {
  const color = meadow!.clone().lerp(upland!, smoothstep(z, 0, 14));
  color.lerp(rock!, smoothstep(z + 4 * scatter(y, x), 23, 29));
  return color.multiplyScalar(1 + (scatter(x, y) - 0.5) * lerp(0.03, 0.14, smoothstep(z, 0, 5)));
}

/** The ground. Its rings follow the road, so the road is a band of its own faces and nothing lies on top to flicker. */
export function createGround(): Mesh {
  const roadEdges = [-4.2, -3.4, -0.1, 0.1, 3.4, 4.2];
  const [innerRings, outerRings] = [4, 14];
  const corners = Array.from({ length: sectors }, (_, sector) => {
    const angle = (sector / sectors) * 2 * Math.PI;
    const inner = [-roadRadius(angle), -14, -10.5, -7].map((outward) => besideRoad(angle, outward));
    const outer = Array.from({ length: outerRings }, (_, ring) => {
      const shake = ring < outerRings - 1 ? 0.55 : 0;
      const share = (ring + 1 + shake * (scatter(ring, sector) - 0.5)) / outerRings;
      const shaken = angle + (shake * (scatter(sector, ring) - 0.5) * 2 * Math.PI) / sectors;
      return besideRoad(shaken, lerp(4.2, landRadius - roadRadius(shaken), share));
    });
    return [...inner, ...roadEdges.map((outward) => besideRoad(angle, outward)), ...outer];
  });

  const positions: number[] = [];
  const colors: number[] = [];
  function face(points: Vector3[], roadColor: Color | undefined): void {
    const color =
      roadColor ?? grassColor(points.reduce((sum, point) => sum.addScaledVector(point, 1 / 3), new Vector3()));
    for (const point of points) {
      positions.push(...point);
      colors.push(...color.clone().lerp(sand!, smoothstep(-point.z, 0.1, 0.6)));
    }
  }
  corners.forEach((here, sector) => {
    const next = corners[(sector + 1) % sectors]!;
    const road = [kerb, asphalt, sector % 2 ? paint : asphalt, asphalt, kerb];
    for (let ring = 0; ring < here.length - 1; ring++) {
      face([here[ring]!, here[ring + 1]!, next[ring + 1]!], road[ring - innerRings]);
      if (ring > 0) face([here[ring]!, next[ring + 1]!, next[ring]!], road[ring - innerRings]);
    }
  });
  const geometry = new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('color', new Float32BufferAttribute(colors, 3));
  return paintedMesh('Ground', geometry);
}

/** The soil under the land, for when the town stands alone. */
export function createPlinth(): Mesh {
  const kit = new Kit();
  kit.standAt(0, 0, 0, Math.PI / sectors);
  kit.wall([-1, 0], [landRadius, landRadius], sectors, '#86ad5c');
  kit.wall([-4, -1], [landRadius - 0.6, landRadius], sectors, '#b08d66');
  kit.column(0, 0, [-8, -4], [landRadius - 2.5, landRadius - 0.6], sectors, '#8d7358');
  return Object.assign(kit.toMesh('Plinth'), { castShadow: false, receiveShadow: false });
}
