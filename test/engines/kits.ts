// The same scenes, built on each engine. Places are given in the View's world, Y up.
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Plane } from '@babylonjs/core/Maths/math.plane.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import * as onBabylon from 'plumbcam/babylon';
import * as onThree from 'plumbcam/three';
import * as THREE from 'three';
import { Sky } from 'three/addons/objects/Sky.js';
import { expect } from 'vitest';

const matricesAt = (places, zSign = 1) =>
  new Float32Array(places.flatMap(([x, y, z]) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z * zSign, 1]));

export function threeKit() {
  const scene = new THREE.Scene();
  const camera = new THREE.PerspectiveCamera(50, 4 / 3, 0.1, 1000);
  camera.position.set(0, 0, 4);
  const add = (object, at = [0, 0, 0]) => {
    object.position.fromArray(at);
    scene.add(object);
    return object;
  };
  const mesh = (geometry, at?, paint?) => add(new THREE.Mesh(geometry, new THREE.MeshStandardMaterial(paint)), at);
  return {
    ...onThree,
    scene,
    camera,
    add,
    box: (size = [1, 1, 1], at?) => mesh(new THREE.BoxGeometry(...size), at),
    room: (size, at?) => mesh(new THREE.BoxGeometry(...size), at, { side: THREE.BackSide }),
    ground: (width, y = 0) => mesh(new THREE.PlaneGeometry(width, width).rotateX(-Math.PI / 2), [0, y, 0]),
    sky: () => add(new Sky()).scale.setScalar(45_000),
    dome: () => mesh(new THREE.SphereGeometry(500), undefined, { side: THREE.BackSide, depthWrite: false }),
    cloud(points) {
      const geometry = new THREE.BufferGeometry().setFromPoints(points.map((point) => new THREE.Vector3(...point)));
      return add(new THREE.Points(geometry));
    },
    instances(size, places) {
      const many = new THREE.InstancedMesh(new THREE.BoxGeometry(size, size, size), undefined, places.length);
      many.instanceMatrix.array.set(matricesAt(places));
      return add(many);
    },
    moveInstance(many, i, at) {
      many.instanceMatrix.array.set(matricesAt([at]), 16 * i);
      many.instanceMatrix.needsUpdate = true;
    },
    move: (object, at) => object.position.fromArray(at),
    remove: (object) => object.removeFromParent(),
    show: (object, visible) => Object.assign(object, { visible }),
    attach: (object, parent) => scene.add(parent.add(object)),
    /** Cuts away what lies beyond a plane, on the side that `normal` points to. */
    cut(object, normal, distance) {
      object.material.clippingPlanes = [new THREE.Plane(new THREE.Vector3(...normal).negate(), distance)];
    },
    glaze: (object) => Object.assign(object.material, { transparent: true, opacity: 0.3, depthWrite: false }),
    unsee: {
      'no opacity': (object) => Object.assign(object.material, { transparent: true, opacity: 0 }),
      'no colour': (object) => Object.assign(object.material, { colorWrite: false }),
      'a hidden material': (object) => Object.assign(object.material, { visible: false }),
      'hidden materials in an array': (object) =>
        Object.assign(object, { material: Array(6).fill(new THREE.MeshBasicMaterial({ visible: false })) }),
      'another layer': (object) => object.layers.set(3),
      'a ShadowMaterial': (object) => Object.assign(object, { material: new THREE.ShadowMaterial() }),
      'an empty raycast': (object) => Object.assign(object, { raycast: () => null }),
    },
    hasListeners() {
      let found = false;
      scene.traverse((object) => (found ||= Object.values(object._listeners ?? {}).some((list) => list.length)));
      return found;
    },
  };
}

export function babylonKit(zSign = -1) {
  Logger.LogLevels = Logger.ErrorLogLevel;
  const scene = new Scene(new NullEngine({ renderWidth: 800, renderHeight: 600 }));
  scene.getEngine().getCaps().instancedArrays = true;
  scene.useRightHandedSystem = zSign > 0;
  const camera = Object.assign(new FreeCamera('camera', new Vector3(0, 0, 4 * zSign), scene), {
    minZ: 0.1,
    maxZ: 1000,
  });
  camera.fov = (50 * Math.PI) / 180;
  camera.setTarget(Vector3.Zero());
  const move = (mesh, [x, y, z]) => mesh.position.set(x, y, z * zSign);
  const add = (mesh, at = [0, 0, 0], paint = {}) => {
    move(mesh, at);
    return Object.assign(mesh, { material: Object.assign(new StandardMaterial('paint', scene), paint) });
  };
  const box = ([width, height, depth] = [1, 1, 1], at?, sideOrientation?) =>
    add(CreateBox('box', { width, height, depth, sideOrientation }, scene), at);
  return {
    ...onBabylon,
    scene,
    camera,
    add,
    box,
    room: (size, at?) => box(size, at, Mesh.BACKSIDE),
    ground: (width, y = 0) => add(CreateGround('ground', { width, height: width }, scene), [0, y, 0]),
    sky: () => Object.assign(box([900, 900, 900], undefined, Mesh.BACKSIDE), { infiniteDistance: true }),
    dome: () =>
      add(CreateSphere('dome', { diameter: 1000, sideOrientation: Mesh.BACKSIDE }, scene), undefined, {
        disableDepthWrite: true,
        disableLighting: true,
      }),
    cloud(points) {
      const mesh = add(new Mesh('cloud', scene), undefined, { pointsCloud: true });
      return mesh.setVerticesData('position', new Float32Array(points.flatMap(([x, y, z]) => [x, y, z * zSign])));
    },
    instances(size, places) {
      const mesh = box([size, size, size]);
      mesh.thinInstanceSetBuffer('matrix', matricesAt(places, zSign), 16, false);
      return mesh;
    },
    moveInstance(mesh, i, at) {
      mesh._thinInstanceDataStorage.matrixData.set(matricesAt([at], zSign), 16 * i);
      mesh.thinInstanceBufferUpdated('matrix');
    },
    move,
    remove: (mesh) => mesh.dispose(),
    show: (mesh, visible) => mesh.setEnabled(visible),
    attach: (mesh, parent) => Object.assign(mesh, { parent }),
    cut(mesh, [x, y, z], distance) {
      mesh.material.clipPlane = new Plane(x, y, z * zSign, -distance);
    },
    glaze: (mesh) => Object.assign(mesh.material, { alpha: 0.3, disableDepthWrite: true }),
    unsee: {
      'no opacity': (mesh) => Object.assign(mesh.material, { alpha: 0 }),
      'no visibility': (mesh) => Object.assign(mesh, { visibility: 0 }),
      'no colour': (mesh) => Object.assign(mesh.material, { disableColorWrite: true }),
      'another layer': (mesh) => Object.assign(mesh, { layerMask: 0x10000000 }),
      'a hidden collider': (mesh) => Object.assign(mesh, { isVisible: false, checkCollisions: true }),
    },
    hasListeners: () => scene.onNewMeshAddedObservable.hasObservers() || scene.onMeshRemovedObservable.hasObservers(),
  };
}

export const KITS: [string, () => ReturnType<typeof threeKit | typeof babylonKit>][] = [
  ['three.js', threeKit],
  ['Babylon.js, left-handed', () => babylonKit(-1)],
  ['Babylon.js, right-handed', () => babylonKit(1)],
];

export const near = (numbers, digits = 5) => numbers.map((value) => expect.closeTo(value, digits));

/** Numbers in 0..1 that are the same on each run. */
export function randoms(seed = 1) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

/** Points spread through a box about the origin. */
export function volume(count, size, random = randoms()) {
  return Array.from({ length: count }, () => size.map((side) => side * (random() - 0.5)));
}

/** Points on the six sides of a box about the origin, as a scanner finds them. */
export function scan(count, size) {
  return volume(count, size).map((point, i) => point.with(i % 3, (size[i % 3] / 2) * (i % 2 ? 1 : -1)));
}

/** Watches a kit's scene as a View would, and asks it questions. */
export function watch(kit, options?) {
  const data = kit.sceneDataOf(kit.scene, options);
  const changes: string[] = [];
  const observer = { camera: kit.camera, changed: (change) => changes.push(change) };
  const stop = data.observe(observer);
  const ray =
    (query) =>
    (start = [0.1, 0.2, 9], end = [start[0], start[1], -2000]) => {
      const hit = { point: [0, 0, 0], normal: [0, 0, 0] };
      return data[query](hit, start, end, 0xffffffff) ? hit : null;
    };
  const box = (query) => () => {
    const out = { center: [0, 0, 0], radius: 0, min: [0, 0, 0], max: [0, 0, 0] };
    return data[query](out) ? [...out.min, ...out.max] : null;
  };
  const bound = box('getBound');
  return {
    data,
    observer,
    stop,
    seen: ray('pick'),
    solid: ray('intersect'),
    bound,
    subject: box('getSubject'),
    /** What has been reported since the last call. */
    heard: () => [...new Set(changes.splice(0))],
    /** Polls, and measures the scene if it has changed. */
    frame() {
      const before = changes.length;
      data.batch(observer);
      data.poll();
      const measured = changes.length > before ? bound() : undefined;
      data.batch(null);
      return measured;
    },
  };
}
