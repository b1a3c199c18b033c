// What counts, and how change is noticed, in ways that only three.js has.
import { nodeOf } from 'plumbcam/three';
import * as THREE from 'three';
import { acceleratedRaycast, MeshBVH } from 'three-mesh-bvh';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import { GroundedSkybox } from 'three/addons/objects/GroundedSkybox.js';
import { ClippingGroup } from 'three/src/objects/ClippingGroup.js';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { warm } from '../support/trees.js';
import { near, threeKit, volume, watch } from './kits.js';

const CUBE = near([-0.5, -0.5, -0.5, 0.5, 0.5, 0.5]);
const depth = (hit) => hit && Number(hit.point[2].toFixed(5));
const plane = (x, y, z, constant) => new THREE.Plane(new THREE.Vector3(x, y, z), constant);
const unlit = (paint?) => new THREE.MeshBasicMaterial(paint);

let kit, cube;
beforeEach(() => {
  kit = threeKit();
  cube = kit.box();
});
const wall = () => kit.box([6, 6, 0.2], [0, 0, 2]);
const mesh = (geometry, material, at?) => kit.add(new THREE.Mesh(geometry, material), at);

describe('what counts', () => {
  const picture = () => unlit({ side: THREE.BackSide, map: new THREE.Texture() });
  test.each([
    ['a sky box of six pictures', () => mesh(new THREE.BoxGeometry(900, 900, 900), Array(6).fill(picture()))],
    [
      'a dome turned inside out',
      () => mesh(new THREE.SphereGeometry(60).scale(-1, 1, 1), unlit({ depthWrite: false })),
    ],
    ['a GroundedSkybox', () => kit.add(new GroundedSkybox(new THREE.Texture(), 15, 100, 16))],
    ['TransformControls', () => kit.add(new TransformControls(kit.camera).attach(cube).getHelper())],
    [
      "drei's TransformControls",
      () => kit.add(Object.assign(new THREE.Group(), { isTransformControls: true })).add(wall()),
    ],
    [
      "a handle of drei's PivotControls",
      () => {
        const paint = unlit({ transparent: true, polygonOffset: true, polygonOffsetFactor: -10 });
        mesh(new THREE.SphereGeometry(2), paint).renderOrder = 500;
      },
    ],
    ['a handle drawn over everything', () => mesh(new THREE.SphereGeometry(2), unlit({ depthTest: false }))],
  ])('%s is neither seen nor solid', (_, create) => {
    create();
    kit.scene.updateMatrixWorld();
    const { seen, solid, bound } = watch(kit);
    expect([depth(seen()), depth(solid()), solid([1, 0.2, 9]), bound()]).toEqual([0.5, 0.5, null, CUBE]);
  });

  test.each([
    ['a room with pictures on its walls', () => mesh(new THREE.BoxGeometry(9, 9, 8), picture())],
    ['a lit hall in millimetres', () => kit.room([9000, 9000, 8])],
    ['a room of glass', () => kit.glaze(kit.room([9, 9, 8]))],
    [
      'a floor that writes no depth',
      () => mesh(new THREE.PlaneGeometry(9, 9), unlit({ depthWrite: false }), [0, 0, -4]),
    ],
  ])('%s is a surface', (_, create) => {
    create();
    const { seen, solid } = watch(kit);
    expect([seen([2, 0, 0]), solid([2, 0, 0])].map(depth)).toEqual([-4, -4]);
  });

  test('real terrain is its own subject, but water with waves is a floor', () => {
    const ground = mesh(new THREE.PlaneGeometry(1000, 1000, 40, 40), unlit());
    const { position } = ground.geometry.attributes;
    for (let i = 0; i < position.count; i++) position.setZ(i, 10 * Math.sin(i));
    const { subject } = watch(kit);
    expect(subject()[3]).toBe(500);
    ground.scale.z = 0.02;
    expect(subject()).toEqual(CUBE);
  });

  test('a hidden material hides its group alone', () => {
    const object = wall();
    object.material = [0, 1, 2, 3, 4, 5].map((side) => unlit({ visible: side === 5, side: THREE.DoubleSide }));
    const { seen, solid, bound } = watch(kit);
    expect([depth(seen()), depth(solid()), bound()]).toEqual([1.9, 2.1, near([-3, -3, -0.5, 3, 3, 1.9])]);
  });

  test('planes cut together with clipIntersection, in a ClippingGroup, and on the renderer', () => {
    const object = wall();
    const renderer = { clippingPlanes: [], localClippingEnabled: true };
    const { seen, bound } = watch(kit, { renderer });
    const corners = () => [seen([2, 2, 9]), seen([2, -2, 9]), seen([-2, -2, 9])].map(Boolean);
    const planes = [plane(1, 0, 0, 0), plane(0, 1, 0, 0)];
    object.material.clippingPlanes = planes;
    expect([corners(), bound()[0]]).toEqual([[true, false, false], -0.5]);
    object.material.clipIntersection = true;
    expect([corners(), bound()[0]]).toEqual([[true, true, false], -3]);
    renderer.localClippingEnabled = false;
    expect(corners()).toEqual([true, true, true]);
    const group = kit
      .add(Object.assign(new ClippingGroup(), { clippingPlanes: planes }))
      .add(new THREE.Group().add(object));
    expect(corners()).toEqual([true, false, false]);
    group.enabled = false;
    renderer.clippingPlanes = [plane(0, 0, -1, 0.25)];
    expect([seen(), bound()]).toEqual([null, near([-0.5, -0.5, -0.5, 0.5, 0.5, 0.25])]);
  });

  test("an object's own raycast answers the pointer, wherever it hits", () => {
    class Marker extends THREE.Object3D {
      override raycast({ ray, camera }, hits) {
        expect(camera).toBe(kit.camera);
        if (ray.origin.x > 4) hits.push({ distance: ray.origin.z - 7, object: this });
      }
    }
    kit.add(new Marker());
    const object = wall();
    object.raycast = ({ ray }, hits) => ray.origin.x > 1 && hits.push({ distance: ray.origin.z - 3, object });
    const { seen, solid } = watch(kit);
    expect([seen(), seen([3.5, 0, 9]), seen([5, 0, 9]), solid()].map(depth)).toEqual([0.5, 3, 7, 2.1]);
  });

  test('a raycast that returns false keeps the pointer off the children too', () => {
    kit.add(Object.assign(new THREE.Group(), { raycast: () => false })).add(wall());
    const { seen, solid, bound } = watch(kit);
    expect([depth(seen()), depth(solid()), bound()]).toEqual([0.5, 2.1, CUBE]);
  });

  test('two Views that share a scene each see their own layers', () => {
    wall().layers.set(1);
    const { data, seen, bound, frame, heard } = watch(kit);
    const other = { camera: new THREE.PerspectiveCamera(), changed() {} };
    other.camera.layers.enable(1);
    data.observe(other);
    data.batch(other);
    expect([depth(seen()), bound()[3]]).toEqual([2.1, 3]);
    data.batch(null);
    expect([frame(), depth(seen()), bound(), heard()]).toEqual([undefined, 0.5, CUBE, []]);
    kit.camera.layers.enable(1);
    expect([frame()[3], heard()]).toEqual([3, ['contents']]);
  });
});

describe('change', () => {
  test.each(['cold', 'warm', 'with its raycast'])(
    'an index that three-mesh-bvh sorts loses no ray: %s',
    async (when) => {
      const ground = mesh(new THREE.PlaneGeometry(9, 9, 100, 100), unlit(), [0, 0, 2]);
      const { seen, solid } = watch(kit);
      if (when !== 'cold') await warm();
      ground.geometry.boundsTree = new MeshBVH(ground.geometry);
      if (when === 'with its raycast') ground.raycast = acceleratedRaycast;
      for (const [x, y] of volume(50, [8, 8])) expect([seen([x, y, 9]), solid([x, y, 9])].map(depth)).toEqual([2, 2]);
    },
  );

  test("vertices that are not on the CPU give the app's bound, and nothing throws", () => {
    const onGpu = new THREE.BufferGeometry().setAttribute('position', new THREE.GLBufferAttribute({}, 5126, 3, 4, 9));
    kit.add(new THREE.Points(onGpu));
    const freed = wall().geometry;
    const { seen, bound, frame } = watch(kit);
    freed.attributes.position.array = freed.index.array = null;
    freed.boundingSphere = new THREE.Sphere(undefined, 50);
    frame();
    expect([depth(seen()), bound()]).toEqual([0.5, near([-3, -3, -0.5, 3, 3, 2.1])]);
    onGpu.boundingSphere = new THREE.Sphere(undefined, 7);
    expect(bound()).toEqual([-7, -7, -7, 7, 7, 7]);
    onGpu.boundingSphere = new THREE.Sphere(undefined, 5);
    expect(bound()).toEqual([-5, -5, -5, 5, 5, 5]);
    expect(watch(kit).bound()[3]).toBe(50);
  });

  test('triangles in no order are all hit, before and after their tree is built', async () => {
    const { index } = mesh(new THREE.PlaneGeometry(9, 9, 100, 100), unlit(), [0, 0, 2]).geometry;
    const ordered = index.array.slice();
    for (let i = 0; i < index.count; i++) index.array[i] = ordered[3 * ((Math.floor(i / 3) * 7919) % 20_000) + (i % 3)];
    const { seen } = watch(kit);
    const hits = () => volume(30, [8, 8]).map(([x, y]) => seen([x, y, 9], [y, x, -2]));
    const cold = hits();
    await warm();
    expect([cold.map(depth), hits()]).toEqual([Array(30).fill(2), cold]);
  });

  test('packed and partly drawn geometry is read as it is drawn', () => {
    const { position } = cube.geometry.attributes;
    const packed = new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(new Int16Array(96), 4), 3, 1, true);
    for (let i = 0; i < 24; i++) packed.setXYZ(i, 2 * position.getX(i), 2 * position.getY(i), 2 * position.getZ(i));
    const { solid, bound } = watch(kit);
    cube.geometry.setAttribute('position', packed);
    expect(depth(solid())).toBe(1);
    cube.geometry.setDrawRange(30, 6);
    expect([depth(solid()), bound()]).toEqual([-1, [-1, -1, -1, 1, 1, -1]]);
  });

  test('each instance has its own morph weights', () => {
    const { geometry } = cube.removeFromParent();
    geometry.morphAttributes.position = [new THREE.Float32BufferAttribute(Array(24).fill([0, 0, 4]).flat(), 3)];
    geometry.morphTargetsRelative = true;
    const many = kit.add(new THREE.InstancedMesh(geometry, unlit(), 2));
    many.setMatrixAt(1, new THREE.Matrix4().makeTranslation(5, 0, 0));
    const { seen, bound } = watch(kit);
    many.setMorphAt(1, { morphTargetInfluences: [0.5] });
    expect([depth(seen()), depth(seen([5, 0, 9])), bound()[5]]).toEqual([0.5, 2.5, 2.5]);
  });

  test('a batch that hides, shows or deletes an instance is followed', () => {
    const batch = kit.add(new THREE.BatchedMesh(3, 24, 36, unlit()));
    const shape = batch.addGeometry(new THREE.BoxGeometry());
    for (const z of [2, 4, 6])
      batch.setMatrixAt(batch.addInstance(shape), new THREE.Matrix4().makeTranslation(0, 0, z));
    const { seen, frame } = watch(kit);
    batch.setVisibleAt(2, false).deleteInstance(0);
    expect([frame()[5], depth(seen())]).toEqual([4.5, 4.5]);
    batch.setVisibleAt(2, true);
    expect(depth(seen())).toBe(6.5);
  });

  test('geometry that is replaced is new contents, and an object added to a small scene is reported at once', () => {
    const { frame, heard } = watch(kit);
    cube.geometry = new THREE.BoxGeometry(4, 4, 4);
    expect([frame()[3], heard()]).toEqual([2, ['contents']]);
    const group = kit.add(new THREE.Group().add(new THREE.AmbientLight()));
    expect(heard()).toEqual([]);
    group.add(new THREE.Mesh(new THREE.BoxGeometry()));
    expect(heard()).toEqual(['contents']);
  });

  test('a shape that is animated is measured again only when it rests, or a query needs it', () => {
    cube.geometry = new THREE.BoxGeometry(1, 1, 1, 8, 8, 8);
    const { frame, seen } = watch(kit);
    const fronts = Array.from({ length: 40 }, (_, i) => {
      if (i < 20) cube.geometry.translate(0, 0, 0.125);
      return frame()?.[5];
    });
    expect(new Set(fronts)).toEqual(new Set([0.625, 3, undefined]));
    expect(fronts.at(-1)).toBeUndefined();
    cube.geometry.translate(0, 0, 1);
    expect(depth(seen())).toBe(4);
  });

  test('following a group that sets its own matrix does not leave its children behind', () => {
    const group = kit.add(new THREE.Group()).add(cube);
    group.matrixAutoUpdate = kit.scene.matrixAutoUpdate = cube.matrixAutoUpdate = false;
    kit.scene.updateMatrixWorld();
    group.matrix.makeTranslation(7, 0, 0);
    group.matrixWorldNeedsUpdate = true;
    expect([nodeOf(group).getMatrix([])[12], watch(kit).bound()[3]]).toEqual([7, 7.5]);
    kit.scene.updateMatrixWorld();
    expect(cube.matrixWorld.elements[12]).toBe(7);
  });

  describe('among thousands of meshes', () => {
    let rods, scene;
    beforeEach(async () => {
      const [geometry, material] = [new THREE.BoxGeometry(8, 0.2, 0.2), unlit()];
      const town = kit.add(new THREE.Group());
      rods = volume(2500, [500, 500, 10]).map(([x, y, z]) =>
        new THREE.Mesh(geometry, material)
          .translateX(x)
          .translateY(y)
          .translateZ(z - 20),
      );
      town.add(...rods);
      rods[0].position.set(1000, 0, 0);
      scene = watch(kit);
      await warm();
    });
    const at = (x, y = 0) => depth(scene.solid([x, y, 9]));

    test('any change is seen by the next query', () => {
      const [rod] = rods;
      const changes = [
        [() => rod.rotateZ(Math.PI / 2), 1000, 3],
        [() => rod.scale.setX(10), 1000, 30],
        [() => rod.position.setX(2000), 2000, 30],
        [() => rod.parent.position.setX(500), 2500, 30],
        [() => (rod.geometry = new THREE.BoxGeometry(80, 0.2, 0.2)), 2500, 300],
        [() => rod.geometry.translate(0, -100, 0), 2600, 300],
        [() => rod.rotateZ(-Math.PI / 2), 2800, -100],
        [() => rod.children.push(new THREE.Mesh(rods[1].geometry).translateY(900)), 2500, 900],
      ];
      for (const [change, x, y] of changes) {
        expect(at(x, y)).toBeNull();
        change();
        expect(at(x, y), String(change)).toBe(0.1);
      }
    });

    test('a mesh that polls have seen leave is found when it is back', () => {
      for (const leave of [() => rods[0].position.setX(3000), () => (rods[0].visible = false)]) {
        leave();
        for (let i = 0; i < 12; i++) scene.frame();
        Object.assign(rods[0], { visible: true }).position.setX(1000);
        expect(at(1000)).toBe(0.1);
      }
    });

    test('a batch reads the place of each mesh once, however many rays it casts', () => {
      const reads = vi.spyOn(rods[0].position, 'x', 'get').mockReturnValue(1000);
      scene.data.batch(scene.observer);
      for (let i = 0; i < 20; i++) scene.seen([i, 0, 9]);
      scene.data.batch(null);
      expect(reads).toHaveBeenCalledTimes(1);
    });
  });
});
