// Which places of a model are joined on foot, judged on a lattice by three.js's own rays. It shares no code with the
// library or its navmesh. The model is Y up, in metres.
import type { Vec3 } from 'plumbcam';
import { DoubleSide, Ray, Vector3, type BufferGeometry } from 'three';
import { MeshBVH } from 'three-mesh-bvh';

const SPACING = 0.25;
const PERSON = { radius: 0.25, height: 1.85, step: 0.3 };

/** The places on a lattice that a person can walk to from `seed`, and back. */
export function placesJoinedTo(geometry: BufferGeometry, seed: Vec3): Vec3[] {
  const tree = new MeshBVH(geometry.clone());
  const cast = (from: Vec3, direction: Vec3, far: number) =>
    tree.raycastFirst(new Ray(new Vector3(...from), new Vector3(...direction)), DoubleSide, 0, far);

  /** The floor within a step of a height, if it is not too steep and a body fits over it. */
  function floorNear(x: number, y: number, z: number): Vec3 | undefined {
    const hit = cast([x, y + PERSON.step, z], [0, -1, 0], 2 * PERSON.step);
    if (!hit || Math.abs(hit.face!.normal.y) < Math.SQRT1_2) return;
    const floor = hit.point.y;
    if (cast([x, floor + 0.01, z], [0, 1, 0], PERSON.height)) return;
    const isFree = (height: number) => {
      const nearest = tree.closestPointToPoint(new Vector3(x, floor + height, z), undefined, 0, PERSON.radius);
      return !nearest || nearest.distance >= PERSON.radius;
    };
    return [0.6, 0.95, 1.3, 1.6].every(isFree) ? [x, floor, z] : undefined;
  }

  const places = [floorNear(...seed)!];
  const keyOf = ([x, y, z]: Vec3) => [x / SPACING, y, z / SPACING].map((value) => Math.round(value + 0.25)).join();
  const known = new Set(places.map(keyOf));
  for (const [x, y, z] of places) {
    for (const [dx, dz] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ] as const) {
      if (known.has(keyOf([x + SPACING * dx, y, z + SPACING * dz]))) continue;
      const next = floorNear(x + SPACING * dx, y, z + SPACING * dz);
      if (!next || known.has(keyOf(next))) continue;
      if (cast([x, Math.max(y, next[1]) + PERSON.step, z], [dx, 0, dz], SPACING)) continue;
      known.add(keyOf(next));
      places.push(next);
    }
  }
  return places;
}
