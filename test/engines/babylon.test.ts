import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { lookAt, NodeTrackerManipulator, project } from 'plumbcam';
import { createView, nodeOf, sceneDataOf } from 'plumbcam/babylon';
import { beforeEach, describe, expect, test } from 'vitest';

const near = (numbers) => numbers.map((value) => expect.closeTo(value, 5));

describe.each([
  ['left-handed', -1],
  ['right-handed', 1],
])('%s', (_, zSign) => {
  let scene, camera, box;
  beforeEach(() => {
    Logger.LogLevels = Logger.ErrorLogLevel;
    scene = new Scene(new NullEngine({ renderWidth: 800, renderHeight: 600 }));
    scene.getEngine().getCaps().instancedArrays = true;
    scene.useRightHandedSystem = zSign > 0;
    camera = new FreeCamera('camera', new Vector3(2, 3, -9), scene);
    camera.setTarget(Vector3.Zero());
    box = CreateBox('box', { size: 2 }, scene);
  });

  function drawnAt(point = new Vector3(0.3, 0.7, -0.4)) {
    scene.render();
    return Vector3.TransformCoordinates(point, scene.getTransformMatrix()).asArray();
  }
  const expected = (view) => near(project([0, 0, 0], view.pose, view.lens, [0.3, 0.7, -0.4 * zSign]).slice(0, 2));
  function down(data, x, z, mask = 0xffffffff) {
    const out = { point: [0, 0, 0], normal: [0, 0, 0] };
    return data.intersect(out, [x, 10, z * zSign], [x, -10, z * zSign], mask) ? out : null;
  }

  const lenses = {
    perspective: {},
    'fixed-width': { fovMode: 1 },
    orthographic: { mode: 1, orthoLeft: -3, orthoRight: 5, orthoBottom: -2, orthoTop: 4, maxZ: 100 },
  };
  describe.each(Object.keys(lenses))('%s', (lens) => {
    test.each(['alone', 'on a parent'])('%s, it keeps its picture, then shows any pose', (place) => {
      Object.assign(camera, lenses[lens]);
      if (place !== 'alone') {
        camera.parent = new TransformNode('rig', scene);
        camera.parent.rotation.set(0.1, 0.2, 0.3);
        camera.parent.position.x = 1;
        camera.parent.scaling.setAll(2);
      }
      const before = drawnAt().slice(0, 2);
      const view = createView(camera, null, { scene });
      view.frame(0);
      expect(drawnAt().slice(0, 2)).toEqual(near(before));
      for (let i = 0; i < 30; i++) {
        const eye = [6 * Math.sin(i), 5 * Math.sin(2.3 * i), 6 * Math.cos(i)];
        view.setPose(lookAt(eye, [0, 0, 0], [Math.sin(3 * i), 1, 0]), null);
        expect(drawnAt().slice(0, 2)).toEqual(expected(view));
        expect(Math.abs(drawnAt()[2])).toBeLessThan(1);
      }
    });
  });

  test('switching the mode keeps the size at the center, and disposal hands the camera back', () => {
    const view = createView(camera, null, { scene, pose: lookAt([3, 0, 5], [0, 0, 0], [0, 1, 0]) });
    view.clipping = (out) => !!Object.assign(out, { near: 2, far: 9 });
    view.frame(0);
    const size = drawnAt(Vector3.Up())[1];
    camera.mode = 1;
    view.frame(1);
    expect(drawnAt(Vector3.Up())[1]).toBeCloseTo(size, 6);
    expect([camera.minZ, camera.maxZ]).toEqual([2, 9]);
    const picture = drawnAt().slice(0, 2);
    view.dispose();
    expect([camera.minZ, camera.maxZ, camera.updateUpVectorFromRotation]).toEqual([1, 10000, false]);
    expect(drawnAt().slice(0, 2)).toEqual(near(picture));
  });

  test('bounds and rays count instances and layers, and skip what is hidden', () => {
    box.createInstance('copy').position.set(5, 1, 5);
    Object.assign(CreateBox('hidden', { size: 50 }, scene), { isVisible: false });
    Object.assign(CreateBox('sky', { size: 50 }, scene), { infiniteDistance: true });
    const thin = CreateBox('thin', { size: 2 }, scene);
    const matrices = new Float32Array([-5, -9].flatMap((x) => [...Matrix.Translation(x, 0, 0).m]));
    thin.thinInstanceSetBuffer('matrix', matrices);
    thin.layerMask = 2;
    const data = sceneDataOf(scene);
    expect(down(data, -9, 0).point[1]).toBe(1);
    matrices[16 + 13] = 3;
    thin.thinInstanceBufferUpdated('matrix');
    const bound = { center: [], radius: 0, min: [], max: [] };
    expect(data.getBound(bound)).toBe(true);
    expect(bound).toMatchObject({ min: [-10, -1, zSign > 0 ? -1 : -6], max: [6, 4, zSign > 0 ? 6 : 1] });
    expect(down(data, 5, 5).point).toEqual([5, 2, 5 * zSign]);
    expect(down(data, -9, 0).point[1]).toBe(4);
    expect([down(data, -9, 0, 1), down(data, 5, -5), down(sceneDataOf(box), 5, 5)]).toEqual([null, null, null]);
  });

  test('normals are mirrored too', () => {
    box.rotation.x = 0.3;
    const { normal } = down(sceneDataOf(scene), 0, 0);
    expect(normal[2] / normal[1]).toBeCloseTo(Math.tan(0.3) * zSign, 6);
  });

  test('a followed node that moves during the render does not lag', () => {
    const view = createView(camera, null, { scene });
    view.setCameraManipulator(
      new NodeTrackerManipulator({ positionTime: 0, heightTime: 0, headingTime: 0, trackNode: nodeOf(box) }),
    );
    scene.onBeforeRenderObservable.add(() => box.position.addInPlaceFromFloats(1, 0, 2));
    for (let i = 0; i < 3; i++) {
      view.frame(16 * i);
      expect(drawnAt(box.position).slice(0, 2)).toEqual(near([0, 0]));
    }
    view.dispose();
    expect(scene.onBeforeRenderTargetsRenderObservable.hasObservers()).toBe(false);
  });

  test("the scene's other cameras are viewpoints, and a camera that steers itself is refused", () => {
    const other = new ArcRotateCamera('other', 0, 1, 5, Vector3.Zero(), scene);
    const { sceneData } = createView(camera, null, { scene });
    expect(sceneData.getViewpoints().map(({ name }) => name)).toEqual(['other']);
    expect(() => createView(other, null)).toThrow(/camera must be/);
  });
});
