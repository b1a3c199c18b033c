// What counts, and how change is noticed, in ways that only Babylon.js has.
import { Bone } from '@babylonjs/core/Bones/bone.js';
import { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import { MultiMaterial } from '@babylonjs/core/Materials/multiMaterial.js';
import { Plane } from '@babylonjs/core/Maths/math.plane.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateLines } from '@babylonjs/core/Meshes/Builders/linesBuilder.js';
import { GaussianSplattingMesh } from '@babylonjs/core/Meshes/GaussianSplatting/gaussianSplattingMesh.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { beforeEach, expect, test } from 'vitest';
import { babylonKit, near, watch } from './kits.js';

const depth = (hit) => hit && Number(hit.point[2].toFixed(5));

let kit, cube;
beforeEach(() => {
  kit = babylonKit(1);
  cube = kit.box();
});

test('a level of detail is no phantom at the origin', () => {
  cube.position.x = 9;
  cube.addLODLevel(50, kit.box());
  const { solid, bound } = watch(kit);
  expect([solid(), bound()[0]]).toEqual([null, 8.5]);
});

test('strips and fans are hit where they are drawn, and lines are not', () => {
  const sheet = kit.add(new Mesh('sheet', kit.scene), [5, 0, 0]);
  sheet.setVerticesData('position', [0, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0]).setIndices([0, 1, 2, 3]);
  CreateLines('lines', { points: [new Vector3(5, -1, 1), new Vector3(9, -1, 1), new Vector3(5, 9, 1)] }, kit.scene);
  const { seen, solid, bound } = watch(kit);
  const hits = (fillMode, ray = solid) => {
    sheet.material.fillMode = fillMode;
    return [ray([5.1, 0.5, 9]), ray([5.9, 0.5, 9]), ray([5.5, 0.9, 9])].map((hit) => depth(hit) === 0);
  };
  expect(hits(0)).toEqual([true, false, false]);
  expect([hits(7), hits(7, seen)]).toEqual(Array(2).fill([true, true, true]));
  expect(hits(8)).toEqual([true, true, false]);
  expect(hits(6)).toEqual([false, false, false]);
  expect(bound()[3]).toBe(9);
});

test('splats have a bound, and their quad is not hit', () => {
  cube.dispose();
  const splats = new Float32Array(16);
  splats.set([10, 0, 20, 0.1, 0.1, 0.1]);
  splats.set([14, 0, 26, 0.1, 0.1, 0.1], 8);
  // Sorting takes a Worker.
  Object.assign(new GaussianSplattingMesh('splats', null, kit.scene), { disableDepthSort: true }).updateData(
    splats.buffer,
  );
  const { solid, bound } = watch(kit);
  expect([solid(), bound()]).toEqual([null, near([10, 0, 20, 14, 0, 26])]);
});

test('a mesh that is not pickable lets the pointer through, but is solid', () => {
  kit.box([6, 6, 0.2], [0, 0, 2]).isPickable = false;
  const { seen, solid } = watch(kit);
  expect([seen(), solid()].map(depth)).toEqual([0.5, 2.1]);
});

test("the scene's planes cut, and a clear material in a MultiMaterial hides its submesh", () => {
  const wall = kit.box([6, 6, 0.2], [0, 0, 2]);
  const clear = Object.assign(wall.material.clone('clear'), { alpha: 0 });
  const subMaterials = [clear, Object.assign(wall.material, { backFaceCulling: false })];
  wall.material = Object.assign(new MultiMaterial('both', kit.scene), { subMaterials });
  wall.subMeshes = [];
  new SubMesh(0, 0, 24, 0, 6, wall);
  new SubMesh(1, 0, 24, 6, 6, wall);
  const { seen, bound } = watch(kit);
  expect([depth(seen()), bound()[5]]).toEqual([1.9, expect.closeTo(1.9)]);
  kit.scene.clipPlane2 = new Plane(0, 0, 1, -1);
  expect([depth(seen()), bound()[5]]).toEqual([0.5, 0.5]);
});

test('parents, vertices and bones are followed with no render', () => {
  const { solid } = watch(kit);
  cube.parent = new TransformNode('parent', kit.scene);
  cube.parent.parent = new TransformNode('grandparent', kit.scene);
  expect(depth(solid())).toBe(0.5);
  cube.parent.parent.position.z = 1;
  expect(depth(solid())).toBe(1.5);

  const positions = cube.getVerticesData('position').slice();
  cube.setVerticesData('position', positions, true);
  expect(depth(solid())).toBe(1.5);
  for (let i = 2; i < positions.length; i += 3) positions[i] += 1;
  cube.updateVerticesData('position', positions);
  expect(depth(solid())).toBe(2.5);

  cube.skeleton = new Skeleton('skeleton', 'skeleton', kit.scene);
  const bone = new Bone('bone', cube.skeleton, null, Matrix.Identity());
  cube.setVerticesData('matricesIndices', Array(96).fill(0));
  cube.setVerticesData('matricesWeights', Array(24).fill([1, 0, 0, 0]).flat());
  expect(depth(solid())).toBe(2.5);
  bone.position = new Vector3(0, 0, 2);
  expect(depth(solid())).toBe(4.5);
});

test("a node's sphere is in its own space, in a left-handed scene too", () => {
  kit = babylonKit(-1);
  const car = kit.attach(kit.box([2, 2, 2], [0, 1, 3]), new TransformNode('car', kit.scene)).parent;
  car.position.z = 40;
  expect(kit.nodeOf(car).getSphere()).toEqual({ center: near([0, 1, 3]), radius: expect.closeTo(Math.sqrt(3)) });
});
