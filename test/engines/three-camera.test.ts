import { CameraManipulator, lookAt, NodeTrackerManipulator, OrbitManipulator, project, turnBy, upAt } from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { createView, nodeOf } from 'plumbcam/three';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';

const cube = (size = 2) => new THREE.Mesh(new THREE.BoxGeometry(size, size, size));
const perspective = () => new THREE.PerspectiveCamera(40, 4 / 3, 0.1, 100);
const orthographic = () => new THREE.OrthographicCamera(-4, 4, 3, -3, 0.1, 100);
const oblique = lookAt([3, 4, 5], [0.2, 0, 0], [0, 1, 0]);
const sample = [0.3, 0.7, -0.4];

/** Where a point would be drawn, after the updates that a renderer makes. */
function drawnAt(camera, point = sample) {
  let root = camera;
  while (root.parent) root = root.parent;
  root.updateMatrixWorld();
  return new THREE.Vector3(...point).project(camera);
}

function expectAgreement(view, camera) {
  const [x, y] = project([0, 0, 0], view.pose, view.lens, sample);
  expect(drawnAt(camera).x).toBeCloseTo(x, 11);
  expect(drawnAt(camera).y).toBeCloseTo(y, 11);
}

describe('the start', () => {
  test.each([
    ['the surface ahead', [0, 0, 10], cube(), 9],
    ["the scene's center", [6, 0, 8], cube(), 10],
    ['the origin', [0, 3, 4], null, 5],
    ['1 from the origin of nothing', [0, 0, 0], null, 1],
    ['1 in an empty scene', [0, 0, 0], new THREE.Group(), 1],
  ])('the distance is to %s', (_, position, scene, distance) => {
    const camera = perspective();
    camera.position.fromArray(position);
    const view = createView(camera, null, { scene });
    view.frame(0);
    expect(view.pose.distance).toBeCloseTo(distance, 12);
    expect(camera.position.toArray()).toEqual(position);
  });

  test('up is camera.up, and moves glide', () => {
    const camera = perspective();
    camera.up.set(1, 0, 0);
    const view = createView(camera, null);
    expect(upAt([0, 0, 0], view.coordinateFrame, [0, 0, 0])[0]).toBeCloseTo(1, 12);
    expect(view.transition.duration).toBeGreaterThan(0);
    expect(createView(camera, null, { transition: null }).transition).toBeNull();
  });

  test('bad arguments are named', () => {
    expect(() => createView(new THREE.Object3D(), null)).toThrow(/camera/);
    expect(() => createView(perspective(), null, { scene: {} })).toThrow(/Object3D/);
    expect(() => createView(perspective(), null).setCamera(null)).toThrow(/camera/);
  });
});

describe.each([
  ['perspective', perspective],
  ['orthographic', orthographic],
])('%s', (_, make) => {
  const lenses = {
    plain: () => {},
    zoomed: (camera) => (camera.zoom = 2.5),
    tiled: (camera) => camera.setViewOffset(1600, 900, 700, 100, 800, 600),
    shifted: (camera) => Object.assign(camera, camera.fov ? { filmOffset: 6 } : { left: 0, right: 8, top: 5 }),
  };

  test.each(Object.keys(lenses))('a %s lens keeps its picture, and the View agrees with it', (name) => {
    const camera = make();
    camera.position.set(2, 3, 9);
    camera.lookAt(0, 0, 0);
    lenses[name](camera);
    camera.updateProjectionMatrix();
    const before = drawnAt(camera);
    const view = createView(camera, null, { scene: cube() });
    view.frame(0);
    expect(drawnAt(camera).x).toBeCloseTo(before.x, 11);
    expect(drawnAt(camera).y).toBeCloseTo(before.y, 11);
    view.setPose(oblique, null);
    expectAgreement(view, camera);
  });

  test('a parent that shears, and moves after the frame, changes nothing', () => {
    const camera = make();
    const rig = new THREE.Group().add(camera);
    new THREE.Scene().add(rig);
    const view = createView(camera, null, { pose: oblique });
    for (let i = 0; i < 3; i++) {
      view.frame(i);
      rig.scale.set(1, 2 + i, 0.5);
      rig.rotation.y += 0.4;
      rig.position.x += 3;
      expectAgreement(view, camera);
    }
    view.dispose();
    expect([camera.matrixAutoUpdate, camera.matrixWorldAutoUpdate]).toEqual([true, true]);
  });

  test('the View agrees with a camera that the app moved, or took from its parent', () => {
    const camera = make();
    const view = createView(camera, null, { pose: oblique });
    const rig = new THREE.Group().translateX(4);
    rig.scale.setScalar(3);
    const meddlings = [() => camera.translateX(1), () => camera.rotateY(1), () => rig.add(camera), () => rig.clear()];
    for (const meddle of meddlings) {
      view.frame(0);
      meddle();
      view.frame(0);
      expectAgreement(view, camera);
    }
  });

  test("a clip range is borrowed, and the app's planes come back", () => {
    const camera = make();
    const view = createView(camera, null, { pose: oblique });
    view.clipping = (out) => !!Object.assign(out, { near: 2, far: 9 });
    view.frame(0);
    expect([camera.near, camera.far]).toEqual([2, 9]);
    camera.far = 500;
    view.frame(1);
    expect(camera.far).toBe(9);
    view.clipping = null;
    view.frame(2);
    expect([camera.near, camera.far]).toEqual([0.1, 500]);
    view.clipping = (out) => !!Object.assign(out, { near: 2, far: 9 });
    view.frame(3);
    view.dispose();
    expect([camera.near, camera.far]).toEqual([0.1, 500]);
  });
});

test('an orthographic picture clips nothing, however far it is zoomed', () => {
  const camera = orthographic();
  const view = createView(camera, null, { scene: cube(20) });
  for (const distance of [0.01, 5, 5000]) {
    view.setPose(lookAt([distance, distance, 0], [0, 0, 0], [0, 1, 0]), null);
    for (const corner of [10, -10]) expect(Math.abs(drawnAt(camera, [corner, corner, 0]).z)).toBeLessThan(1);
  }
  expect([camera.near, camera.far]).toEqual([0.1, 100]);
});

test('swapping projections keeps the size at the center', () => {
  const [first, second] = [perspective(), orthographic()];
  const view = createView(first, null, { scene: cube() });
  view.setCameraManipulator(new OrbitManipulator());
  view.setPose(lookAt([0, 0, 7], [0, 0, 0], [0, 1, 0]), null);
  const size = drawnAt(first, [1, 1, 0]);
  view.setCamera(second);
  expect(drawnAt(second, [1, 1, 0]).x).toBeCloseTo(size.x, 12);
  const driver = new Driver(view);
  driver.wheel(3);
  driver.rest();
  view.setCamera(first);
  const besideCenter = [1, 1, view.pose.eye[2] - view.pose.distance];
  expect(drawnAt(first, besideCenter).y).not.toBeCloseTo(size.y, 2);
  expect(drawnAt(first, besideCenter).y).toBeCloseTo(drawnAt(second, besideCenter).y, 12);
});

test("focus is the distance to the center, or the camera's own", () => {
  const camera = perspective();
  const view = createView(camera, null);
  view.setCameraManipulator(new OrbitManipulator());
  view.setSceneData(cube());
  view.frame(0);
  expect(camera.focus).toBe(view.pose.distance);
  view.setCameraManipulator(new CameraManipulator());
  expect(camera.focus).toBe(10);
});

test.each(['before', 'after'])('a camera orbits its own parent, which moves %s each frame', (order) => {
  const camera = perspective().translateZ(10);
  const parent = new THREE.Group().add(camera);
  new THREE.Scene().add(parent);
  const view = createView(camera, null);
  view.setCameraManipulator(
    new NodeTrackerManipulator({ positionTime: 0, heightTime: 0, headingTime: 0, trackNode: nodeOf(parent) }),
    false,
  );
  for (let frame = 0; frame <= 240; frame++) {
    const move = () => {
      parent.position.x = frame / 60;
      parent.rotation.y = (frame / 60) * (Math.PI / 6);
    };
    if (order === 'before') move();
    view.frame((1000 * frame) / 60);
    if (order === 'after') move();
    if (frame === 120) turnBy(view, Math.PI / 4, 0);
    const { x, y } = drawnAt(camera, parent.position.toArray());
    expect(Math.hypot(x, y)).toBeLessThan(1e-12);
    expect(camera.position.length()).toBeCloseTo(10, 11);
  }
  expect(Math.atan2(camera.position.x, camera.position.z)).toBeCloseTo(Math.PI / 4, 9);
});

test("the scene's other cameras are its viewpoints", () => {
  const [own, other] = [perspective(), Object.assign(perspective().translateY(3), { name: 'porch' })];
  const { sceneData } = createView(own, null, { scene: new THREE.Scene().add(own, other) });
  expect(sceneData.getViewpoints().map((node) => [node.name, node.getMatrix([])[13]])).toEqual([['porch', 3]]);
});
