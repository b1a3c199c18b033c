import { nodeOf, sceneDataOf } from 'plumbcam/three';
import * as THREE from 'three';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';
import { describe, expect, test, vi } from 'vitest';

const cube = () => new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2));
const group = (...children) => new THREE.Group().add(...children);
const shift = (x) => new THREE.Matrix4().makeTranslation(x, 0, 0);
const vertices = (...numbers) =>
  new THREE.BufferGeometry().setAttribute('position', new THREE.Float32BufferAttribute(numbers, 3));
const near = (numbers, digits = 9) => numbers.map((value) => expect.closeTo(value, digits));

describe('what is solid', () => {
  function boundOf(scene) {
    const out = { center: [0, 0, 0], radius: 0, min: [0, 0, 0], max: [0, 0, 0] };
    return scene.getBound(out) ? out : null;
  }
  function down(scene, x, y = 0, mask = 0xffffffff) {
    const out = { point: [0, 0, 0], normal: [0, 0, 0] };
    return scene.intersect(out, [x, y, 10], [x, y, -10], mask) ? out : null;
  }

  test('hidden objects, helpers and sprites do not count', () => {
    const hidden = Object.assign(group(cube().translateZ(5)), { visible: false });
    const extras = [new THREE.GridHelper(50), new THREE.ArrowHelper().translateZ(4), new THREE.Sprite().translateZ(3)];
    const scene = sceneDataOf(group(cube(), hidden, ...extras));
    expect(boundOf(scene)).toEqual({
      center: [0, 0, 0],
      radius: Math.hypot(2, 2, 2) / 2,
      min: [-1, -1, -1],
      max: [1, 1, 1],
    });
    expect(down(scene, 0).point).toEqual([0, 0, 1]);
  });

  test('points, lines and wide lines have bounds', () => {
    const wide = new LineSegments2(new LineSegmentsGeometry().setPositions([0, 0, 0, 0, 0, 7]));
    const line = new THREE.Line(vertices(0, 0, 0, 0, 6, 0));
    const scene = sceneDataOf(group(new THREE.Points(vertices(5, 0, 0)), line, wide));
    expect(boundOf(scene)).toMatchObject({ min: [0, 0, 0], max: [5, 6, 7] });
    expect(down(scene, 0)).toBeNull();
  });

  test('empty and non-finite geometry is passed over', () => {
    expect(boundOf(sceneDataOf(group(new THREE.Mesh(), new THREE.Mesh(vertices()))))).toBeNull();
    const good = [-1, -1, 0, 1, -1, 0, 0, 1, 0];
    const bad = [NaN, 0, 0, 0, Infinity, 0, 0, 0, 0];
    const mixed = new THREE.Mesh(vertices(...Array.from({ length: 50 }, () => [...bad, ...good]).flat()));
    const scene = sceneDataOf(group(mixed, cube().translateX(NaN), new THREE.Mesh()));
    expect(boundOf(scene)).toMatchObject({ min: [-1, -1, 0], max: [1, 1, 0] });
    expect(down(scene, 0.1).point).toEqual([0.1, 0, 0]);
  });

  test('both faces count, and normals are in the world', () => {
    const slope = new THREE.Mesh(new THREE.PlaneGeometry(4, 4)).rotateY((3 * Math.PI) / 4);
    const stretched = group(slope);
    stretched.scale.x = 2;
    const { point, normal } = down(sceneDataOf(stretched), 1);
    expect(point).toEqual(near([1, 0, 0.5]));
    expect(normal.map(Math.abs)).toEqual(near([1 / Math.sqrt(5), 0, 2 / Math.sqrt(5)]));
  });

  test('a mesh flattened by a scale of 0 is still hit', () => {
    const flat = new THREE.Mesh(new THREE.SphereGeometry());
    flat.scale.z = 0;
    expect(down(sceneDataOf(flat), 0.5).point).toEqual(near([0.5, 0, 0]));
  });

  test('masks are matched against layers', () => {
    const upper = cube().translateZ(4);
    upper.layers.set(31);
    const scene = sceneDataOf(group(cube(), upper));
    expect([1, 2 ** 31, 2].map((mask) => down(scene, 0, 0, mask)?.point[2])).toEqual([1, 5, undefined]);
  });

  test('moved instances, parents and vertices are seen with no update', () => {
    const mesh = new THREE.InstancedMesh(cube().geometry, undefined, 2);
    const parent = group(mesh);
    const scene = sceneDataOf(mesh);
    expect(down(scene, 20)).toBeNull();
    mesh.setMatrixAt(1, shift(20));
    parent.position.z = 2;
    expect(down(scene, 20).point[2]).toBeCloseTo(3, 12);
    mesh.geometry.translate(0, 0, 4);
    expect(down(scene, 20).point[2]).toBeCloseTo(7, 12);
    expect(boundOf(scene).max).toEqual([21, 1, 7]);
  });

  test('a batch counts its visible instances', () => {
    const batch = new THREE.BatchedMesh(4, 2000, 9000);
    const [box, ball] = [cube().geometry, new THREE.SphereGeometry(2)].map((shape) => batch.addGeometry(shape));
    [box, box, ball, box].forEach((id, i) => batch.setMatrixAt(batch.addInstance(id), shift(10 * i)));
    batch.deleteInstance(0).setVisibleAt(3, false);
    const scene = sceneDataOf(batch);
    expect([0, 10, 20, 30].map((x) => down(scene, x)?.point[2])).toEqual([undefined, 1, expect.closeTo(2), undefined]);
    expect([boundOf(scene).min[0], boundOf(scene).max[0]]).toEqual([9, 22]);
  });

  test('bones and morph targets move the surface', () => {
    const { geometry } = cube();
    const perVertex = (...values) => new THREE.Float32BufferAttribute(Array(24).fill(values).flat(), values.length);
    geometry.setAttribute('skinIndex', perVertex(0, 0, 0, 0)).setAttribute('skinWeight', perVertex(1, 0, 0, 0));
    geometry.morphAttributes.position = [perVertex(0, 0, 2)];
    geometry.morphTargetsRelative = true;
    const bone = new THREE.Bone();
    const mesh = new THREE.SkinnedMesh(geometry).add(bone);
    mesh.bind(new THREE.Skeleton([bone]));
    const scene = sceneDataOf(mesh);
    expect(down(scene, 8)).toBeNull();
    bone.position.x = 5;
    mesh.position.x = 3;
    mesh.morphTargetInfluences[0] = 0.5;
    expect(down(scene, 8).point).toEqual(near([8, 0, 2]));
    expect(boundOf(scene).center).toEqual(near([8, 0, 1]));
  });

  test('a point cloud is hit like the surface that it samples, on the ray', () => {
    const cloud = new THREE.Points(new THREE.PlaneGeometry(0.02, 0.02, 99, 99).setIndex(null));
    const scene = sceneDataOf(cloud.translateZ(1));
    expect(down(scene, 0.00123, 0.00456).point).toEqual(near([0.00123, 0.00456, 1]));
    expect(down(scene, 0.011)).toBeNull();
  });

  test('hits keep float64 precision at the radius of the Earth', () => {
    const scene = sceneDataOf(cube().translateX(6378137.3).rotateY(0.1));
    expect(down(scene, 6378137.3).point[2]).toBeCloseTo(1 / Math.cos(0.1), 8);
  });

  test("the app's geometry is left as it was", () => {
    const mesh = new THREE.Mesh(new THREE.TorusKnotGeometry());
    const before = JSON.stringify([mesh.geometry.index.array, Object.keys(mesh.geometry)]);
    const scene = sceneDataOf(mesh);
    expect([boundOf(scene), down(scene, 1.4)]).not.toContain(null);
    expect(JSON.stringify([mesh.geometry.index.array, Object.keys(mesh.geometry)])).toBe(before);
    expect([mesh.geometry.boundingBox, mesh.geometry.boundingSphere]).toEqual([null, null]);
  });

  test("rays agree with three.js's Raycaster", () => {
    const mesh = new THREE.Mesh(new THREE.TorusKnotGeometry(), new THREE.MeshBasicMaterial({ side: THREE.DoubleSide }));
    mesh.rotateX(0.5).scale.set(1, -2, 0.7);
    const scene = sceneDataOf(mesh);
    for (let i = 0; i < 200; i++) {
      const [x, y] = [2 * Math.sin(i), 3 * Math.sin(i * 1.7)];
      const ours = down(scene, x, y);
      const [theirs] = new THREE.Raycaster(new THREE.Vector3(x, y, 10), new THREE.Vector3(0, 0, -1)).intersectObject(
        mesh,
      );
      expect(ours?.point).toEqual(theirs && near(theirs.point.toArray()));
    }
  });
});

describe('nodeOf', () => {
  test('gives a fresh matrix, and a sphere in its own space', () => {
    const car = group(cube().translateY(1));
    group(car).position.x = 5;
    car.scale.setScalar(3);
    expect(nodeOf(car).getMatrix([])[12]).toBe(5);
    expect(nodeOf(car).getSphere()).toEqual({ center: near([0, 1, 0]), radius: expect.closeTo(Math.sqrt(3), 12) });
    expect(nodeOf(new THREE.Object3D()).getSphere()).toEqual({ center: [0, 0, 0], radius: 0 });
  });

  test("watch hears a renderer's update, not a query's, and leaves nothing behind", () => {
    const car = cube();
    const scene = new THREE.Scene().add(car);
    const keys = Object.getOwnPropertyNames(car);
    const listener = vi.fn();
    const stops = [nodeOf(car).watch(listener), nodeOf(car).watch(listener)];
    nodeOf(car).getSphere();
    stops[0]();
    scene.updateMatrixWorld();
    expect(listener).toHaveBeenCalledTimes(1);
    stops[1]();
    // three.js makes `_listeners` for an object's first listener, and keeps it.
    expect(Object.getOwnPropertyNames(car)).toEqual([...keys, '_listeners']);
    expect([...Object.values(car._listeners).flat(), ...car.children]).toEqual([]);
  });
});
