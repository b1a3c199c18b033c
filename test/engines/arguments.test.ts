import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import * as plumbcam from 'plumbcam';
import { centerOf, fit, KeySwitchManipulator, lookAt, NodeTrackerManipulator, OrbitManipulator, View } from 'plumbcam';
import * as babylon from 'plumbcam/babylon';
import { createView, sceneDataOf } from 'plumbcam/three';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';

const { eye, rotation } = lookAt([3, 4, 5], [0, 1, 0], [0, 1, 0]);
const near = (numbers) => numbers.map((value) => expect.closeTo(value, 6));

function stage(manipulator = new OrbitManipulator(), options = {}) {
  const view = createView(new THREE.PerspectiveCamera().translateZ(9), null, { transition: null, ...options });
  view.setCameraManipulator(manipulator, false);
  return view;
}

/** The pose that a change leaves, a turn and a frame later. */
function after(change, manipulator = new OrbitManipulator({ motion: null })) {
  const view = stage(manipulator);
  change(manipulator, view);
  plumbcam.turnBy(view, 0.3, 0);
  view.frame(0);
  return view.pose;
}

describe("three.js's objects do what arrays do", () => {
  const arrays = { v: (...xyz) => xyz, q: () => rotation, m: () => plumbcam.matrixOf([], { eye, rotation }) };
  const objects = {
    v: (...xyz) => new THREE.Vector3(...xyz),
    q: () => new THREE.Quaternion(...rotation),
    m: () => new THREE.Matrix4().fromArray(arrays.m()),
  };
  const pose = ({ v, q }) => ({ eye: v(...eye), rotation: q(), distance: 2 });
  const home = (v) => (manipulator) => {
    manipulator.setHomePosition(v(1, 2, 3), v(0, 1, 0), v(0, 1, 0));
    manipulator.home();
  };

  test.each(
    Object.entries({
      lookAt: ({ v }) => lookAt(v(1, 2, 3), v(0, 1, 0), v(0, 0, 1)),
      flatFrame: ({ v }) => plumbcam.upAt([0, 0, 0], plumbcam.flatFrame(v(1, 2, 0)), [0, 0, 0]),
      project: ({ v }) => plumbcam.project([0, 0, 0], stage().pose, stage().lens, v(1, 2, 3)),
      toGeodetic: ({ v }) => plumbcam.toGeodetic(v(4e6, 3e6, 4e6)),
      center: ({ v }) => after((orbit) => (orbit.center = v(1, 2, 3))),
      pivot: ({ v }) => after((orbit) => (orbit.pivot = v(1, 2, 3))),
      rotation: ({ q }) => after((orbit) => (orbit.rotation = q())),
      setHomePosition: ({ v }) => after(home(v)),
      "KeySwitch's setHomePosition": ({ v }) => after(home(v), new KeySwitchManipulator()),
      setByMatrix: ({ m }) => after((orbit) => orbit.setByMatrix(m())),
      setByInverseMatrix: ({ m }) => after((orbit) => orbit.setByInverseMatrix(m())),
      "a manipulator's setPose": (make) => after((orbit) => orbit.setPose(pose(make))),
      "a View's setPose": (make) => after((_, view) => view.setPose(pose(make))),
      'a chased pose': (make) => after((_, view) => view.setPose(() => pose(make))),
      'the pose options': (make) => [
        new View({ pose: pose(make) }).pose,
        new OrbitManipulator({ pose: pose(make) }).pose,
      ],
      tour: (make) => plumbcam.tour(stage(), [pose(make), stage().pose]).keys,
      AnimationPath: (make) => new plumbcam.AnimationPath([{ time: 1, ...pose(make) }]).keys,
      'fit to points': ({ v, q }) => fit(stage(), { points: [v(1, 2, 3), v(-1, 0, 4)] }, { from: q() }),
    }),
  )('%s', (_, use) => expect(use(objects)).toEqual(use(arrays)));

  test.each([
    [new THREE.Box3(objects.v(1, 2, 3), objects.v(2, 4, 6)), { min: [1, 2, 3], max: [2, 4, 6] }],
    [new THREE.Sphere(objects.v(5, 2, 3), 2), { center: [5, 2, 3], radius: 2 }],
  ])('a volume, for fit and limits: %#', (volume, plain) => {
    expect(fit(stage(), volume)).toEqual(fit(stage(), plain));
    const limited = (region) => after((_, view) => view.constraints.push(plumbcam.limits({ region })));
    expect(limited(volume)).toEqual(limited(plain));
  });
});

test('a vector is copied, and a wrong object is named', () => {
  const orbit = new OrbitManipulator();
  const pivot = new THREE.Vector3(1, 2, 3);
  orbit.pivot = pivot;
  pivot.x = 9;
  expect(orbit.pivot).toEqual([1, 2, 3]);
  for (const wrong of [new THREE.Vector2(), new THREE.Quaternion(), new THREE.Vector3(NaN), new THREE.Mesh(), null]) {
    expect(() => (orbit.center = wrong)).toThrow(/^center must be 3 finite numbers/);
  }
  expect(() => (orbit.rotation = new THREE.Euler(1, 2, 3))).toThrow(/^rotation must be 4/);
  expect(() => fit(stage(), new THREE.Box3())).toThrow(/^target.min/);
  expect(() => fit(stage(), { points: Array(3).fill(new THREE.Vector4()) })).toThrow(/target.points/);
});

test('fit takes a mesh, whatever other properties it has', () => {
  const mesh = Object.assign(new THREE.Mesh(new THREE.BoxGeometry()).translateX(7), { radius: 40, points: [] });
  const view = stage();
  expect(fit(view, mesh)).toEqual(fit(view, sceneDataOf(mesh)));
  expect(centerOf([0, 0, 0], fit(view, mesh))).toEqual(near([7, 0, 0]));
  expect(() => fit(new View(), mesh)).toThrow(/^view must be from an engine's createView/);
});

test.each(['before', 'after'])('NodeTracker takes a mesh %s it has a View', (when) => {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry());
  const tracker = new NodeTrackerManipulator(when === 'before' ? { trackNode: mesh } : {});
  const view = stage(tracker);
  if (when === 'after') tracker.trackNode = mesh;
  mesh.position.set(4, 5, 6);
  view.frame(0);
  expect(centerOf([0, 0, 0], view.pose)).toEqual(near([4, 5, 6]));
  tracker.trackNode = null;
  view.setCameraManipulator(null);
  view.setCameraManipulator(tracker);
  expect(tracker.trackNode).toBeNull();
});

test('follow takes meshes, and a vector as its offset', () => {
  const view = stage();
  const meshes = [1, 3].map((x) => new THREE.Mesh(new THREE.BoxGeometry()).translateX(x));
  plumbcam.follow(view, meshes, { offset: new THREE.Vector3(0, 1, 0) });
  view.frame(0);
  expect(centerOf([0, 0, 0], view.pose)).toEqual(near([2, 1, 0]));
});

test('a View with no engine refuses a NodeTracker with a mesh, and keeps its manipulator', () => {
  const [view, orbit] = [new View(), new OrbitManipulator()];
  view.setCameraManipulator(orbit);
  const tracker = new NodeTrackerManipulator({ trackNode: new THREE.Mesh() });
  expect(() => view.setCameraManipulator(tracker)).toThrow(/^trackNode must be/);
  expect(view.cameraManipulator).toBe(orbit);
});

describe('Babylon.js', () => {
  test.each([false, true])('a mesh is fitted and followed, with useRightHandedSystem %s', (rightHanded) => {
    const scene = Object.assign(new Scene(new NullEngine()), { useRightHandedSystem: rightHanded });
    const camera = new TargetCamera('camera', new Vector3(0, 0, -9), scene);
    const box = CreateBox('box', {}, scene);
    const view = babylon.createView(camera, null, { transition: null });
    const offAxis = () => {
      const { x, y } = Vector3.TransformCoordinates(box.position, camera.getViewMatrix(true));
      return Math.hypot(x, y);
    };
    box.position.set(4, 5, 6);
    view.setPose(fit(view, box, { from: 'left' }));
    expect(offAxis()).toBeLessThan(1e-5);
    view.setCameraManipulator(new NodeTrackerManipulator({ trackNode: box }), false);
    box.position.z = 20;
    view.frame(0);
    expect(offAxis()).toBeLessThan(1e-5);
  });

  test('its vectors, which do not know their handedness, are refused', () => {
    const orbit = new OrbitManipulator();
    expect(() => (orbit.center = new Vector3(1, 2, 3))).toThrow(/^center must be an array.*left-handed/);
    expect(() => (orbit.rotation = new Quaternion())).toThrow(/^rotation must be an array/);
  });
});
