import { sweep as sweepIn } from 'plumbcam';
import { sceneDataOf } from 'plumbcam/three';
import * as THREE from 'three';
import { expect, test } from 'vitest';

const vector = (numbers) => new THREE.Vector3(...numbers);
const near = (numbers) => numbers.map((value) => expect.closeTo(value, 9));
const floor = () => new THREE.Mesh(new THREE.PlaneGeometry(16, 16, 16, 16));

function sweep(scene, start, end, radius) {
  const out = { point: [0, 0, 0], normal: [0, 0, 0] };
  return sweepIn(out, scene, start, end, radius, 1) ? out : null;
}

function worldTriangles(mesh) {
  mesh.updateMatrixWorld();
  const { position } = mesh.geometry.toNonIndexed().attributes;
  return Array.from({ length: mesh.count }, (_, instance) => {
    const matrix = new THREE.Matrix4()
      .fromArray(mesh.instanceMatrix.array, 16 * instance)
      .premultiply(mesh.matrixWorld);
    return Array.from({ length: position.count / 3 }, (_, i) => {
      const triangle = new THREE.Triangle().setFromAttributeAndIndices(position, 3 * i, 3 * i + 1, 3 * i + 2);
      for (const corner of [triangle.a, triangle.b, triangle.c]) corner.applyMatrix4(matrix);
      return triangle;
    });
  }).flat();
}

/** Steps forward by the distance to the nearest of all triangles, which can never pass one. */
function creep(triangles, start, end, radius) {
  const [center, closest] = [vector(start), new THREE.Vector3()];
  const direction = vector(end).sub(center);
  for (let left = direction.length(); left > 0;) {
    let gap = Infinity;
    for (const one of triangles)
      gap = Math.min(gap, one.closestPointToPoint(center, closest).distanceTo(center) - radius);
    if (gap < 1e-11) return center;
    center.addScaledVector(direction.normalize(), gap);
    left -= gap;
  }
  return null;
}

test('sweeps agree with brute force, among sheared and mirrored instances', () => {
  THREE.MathUtils.seededRandom(7);
  const random = (size) => size * (2 * THREE.MathUtils.seededRandom() - 1);
  const place = (size) => [random(size), random(size), random(size)];
  const mesh = new THREE.InstancedMesh(new THREE.TorusKnotGeometry(1, 0.3, 16, 4), undefined, 4);
  for (let i = 0; i < 4; i++) {
    const turn = new THREE.Quaternion().setFromEuler(new THREE.Euler(...place(3)));
    mesh.setMatrixAt(i, new THREE.Matrix4().compose(vector(place(2)), turn, vector(place(2))));
  }
  mesh.rotateX(1).scale.set(1, 0.5, 2);
  const [scene, triangles] = [sceneDataOf(mesh), worldTriangles(mesh)];
  let hits = 0;
  for (let i = 0; i < 400; i++) {
    const [start, end, radius] = [place(5), place(3), 0.5 + random(0.49)];
    const expected = creep(triangles, start, end, radius);
    if (expected?.equals(vector(start))) continue;
    const hit = sweep(scene, start, end, radius);
    expect(!!hit).toBe(!!expected);
    if (!hit) continue;
    hits++;
    expect(vector(hit.point).addScaledVector(vector(hit.normal), radius).distanceTo(expected)).toBeLessThan(1e-8);
  }
  expect(hits).toBeGreaterThan(100);
});

test.each([0, 6378137])(
  'a sphere that has landed on a slope %i from the origin slides freely, but not through',
  (x) => {
    const slope = floor().translateX(x).rotateX(0.3).rotateY(0.2);
    const scene = sceneDataOf(slope);
    for (let i = 0; i < 100; i++) {
      const { point, normal } = sweep(scene, [x + Math.sin(i), 0, 9], [x, Math.cos(i), -9], 0.3);
      const center = vector(point).addScaledVector(vector(normal), 0.3);
      const towards = (...local) => vector(local).applyQuaternion(slope.quaternion).add(center).toArray();
      expect(sweep(scene, center.toArray(), towards(5 * Math.cos(i), 5 * Math.sin(i), 0), 0.3)).toBeNull();
      expect(sweep(scene, center.toArray(), towards(0, 0, 1), 0.3)).toBeNull();
      expect(sweep(scene, center.toArray(), towards(5, 0, -0.001), 0.3)).not.toBeNull();
    }
  },
);

test('a sphere that starts sunk in a floor may cross its seams and leave, but meets walls and sinks no further', () => {
  const wall = floor()
    .translateX(5)
    .rotateY(Math.PI / 2);
  const scene = sceneDataOf(new THREE.Group().add(floor(), wall));
  const start = [0.1, 0.2, 0.3];
  expect(sweep(scene, start, [-4, 3, 0.3], 0.5)).toBeNull();
  expect(sweep(scene, start, [-4, 3, 0.4], 0.5)).toBeNull();
  expect(sweep(scene, start, start, 0.5)).toBeNull();
  expect(sweep(scene, start, [9, 0.2, 0.3], 0.5)).toEqual({ point: near([5, 0.2, 0.3]), normal: near([-1, 0, 0]) });
  expect(sweep(scene, start, [3, 0, 0.2], 0.5)).toEqual({ point: near([0.1, 0.2, 0]), normal: near([0, 0, 1]) });
});

test('a sphere that overlaps one jamb of a doorway meets the other', () => {
  const scene = sceneDataOf(new THREE.Group().add(floor().translateX(-9), floor().translateX(9)));
  expect(sweep(scene, [-0.8, 0, 0], [5, 0, 0], 0.5).point).toEqual(near([1, 0, 0]));
});

test('no speed carries a sphere through, and a radius of 0 is a ray', () => {
  const scene = sceneDataOf(floor());
  expect(sweep(scene, [0, 0, 1], [0, 0, -1e9], 0.01).normal).toEqual(near([0, 0, 1]));
  expect(sweep(scene, [0, 0, -1], [0, 0, 1], 0).normal).toEqual(near([0, 0, -1]));
  expect(sweep(scene, [0, 0, NaN], [0, 0, 1], 1)).toBeNull();
});
