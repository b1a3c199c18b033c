import earcut, { deviation } from 'earcut';
import { Triangle, Vector3 } from 'three';

/**
 * Cuts a polygon into triangles that are wound as it is, each given as three indices into `points`.
 * The outline comes first, and each hole begins at one of `holeStarts`. Where edges cross, no triangles can cover it
 * exactly, and `onInexact` is called.
 */
export function triangulate(points: readonly Vector3[], holeStarts: number[], onInexact: () => void): number[] {
  const hub = points[0]!;
  const spokes = points.map((point) => point.clone().sub(hub));
  const fan: number[] = [];
  const fanAreas: Vector3[] = [];
  for (let i = 2; i < (holeStarts[0] ?? points.length); i++) {
    fan.push(0, i - 1, i);
    fanAreas.push(new Vector3().crossVectors(spokes[i - 1]!, spokes[i]!));
  }
  const normal = fanAreas.reduce((sum, area) => sum.add(area), new Vector3());
  // A fan covers the polygon exactly unless one of its triangles is turned over.
  if (!holeStarts.length && !fanAreas.some((area) => area.dot(normal) < 0)) return fan;
  // A quadrilateral has only one other diagonal.
  if (!holeStarts.length && points.length === 4) return [1, 2, 3, 1, 3, 0];

  const sizes = normal.toArray().map(Math.abs);
  const across = sizes.indexOf(Math.max(...sizes));
  const flattened = spokes.flatMap((spoke) => [1, 2].map((step) => spoke.getComponent((across + step) % 3)));
  const triangles = earcut(flattened, holeStarts);
  if (deviation(flattened, holeStarts, 2, triangles) > 1e-3) onInexact();
  const backwards = normal.negate();
  for (let i = 0; i < triangles.length; i += 3) {
    const [a, b, c] = triangles.slice(i, i + 3) as [number, number, number];
    if (Triangle.isFrontFacing(spokes[a]!, spokes[b]!, spokes[c]!, backwards)) continue;
    triangles[i + 1] = c;
    triangles[i + 2] = b;
  }
  return triangles;
}
