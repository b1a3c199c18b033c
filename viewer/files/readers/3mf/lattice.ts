import { CylinderGeometry, Mesh, Quaternion, SphereGeometry, Vector3, type BufferGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { plainMaterial } from '../../materials.js';
import type { Resource } from './document.js';

const sides = 8;

/** The beams and balls of an object's lattice. */
export function latticeOf({ lattice = {}, items, coordinates }: Resource, warnings: Set<string>): Mesh[] {
  if ((lattice.clippingmode ?? 'none') !== 'none') warnings.add('its beam lattice is shown unclipped');
  const origin = new Vector3().fromArray(coordinates);
  const pointAt = (vertex: string | undefined) => new Vector3().fromArray(coordinates, 3 * Number(vertex)).sub(origin);
  const rounded = lattice.cap !== 'butt';
  const geometries: BufferGeometry[] = [];
  const balls = new Map<string | undefined, number>();
  const addBall = (vertex: string | undefined, radius: string | undefined) =>
    balls.set(vertex, Math.max(Number(radius), balls.get(vertex) ?? 0));

  for (const { v1, v2, r1 = lattice.radius, r2 = r1, vindex, r = lattice.ballradius } of items) {
    if (vindex !== undefined) {
      addBall(vindex, r);
      continue;
    }
    const [start, end] = [pointAt(v1), pointAt(v2)];
    const length = start.distanceTo(end);
    if (length < Number(lattice.minlength)) continue;
    const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), end.clone().sub(start).normalize());
    const beam = new CylinderGeometry(Number(r2), Number(r1), length, sides, 1, rounded).applyQuaternion(turn);
    geometries.push(beam.translate(...start.lerp(end, 0.5).toArray()));
    for (const [vertex, radius] of [
      [v1, r1],
      [v2, r2],
    ]) {
      if (rounded) addBall(vertex, radius);
      if (lattice.ballmode === 'all') addBall(vertex, lattice.ballradius);
    }
  }
  for (const [vertex, radius] of balls) {
    geometries.push(new SphereGeometry(radius, sides, 6).translate(...pointAt(vertex).toArray()));
  }
  if (!geometries.length) return [];
  const mesh = new Mesh(mergeGeometries(geometries), plainMaterial(false));
  mesh.position.copy(origin);
  return [mesh];
}
