// Babylon.js cameras that are not the plain, full-canvas kind.
import { FollowCamera } from '@babylonjs/core/Cameras/followCamera.js';
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Viewport } from '@babylonjs/core/Maths/math.viewport.js';
import { CreatePlane } from '@babylonjs/core/Meshes/Builders/planeBuilder.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { OrbitManipulator } from 'plumbcam';
import { createView } from 'plumbcam/babylon';
import { Driver } from 'plumbcam/testing';
import { beforeEach, describe, expect, test } from 'vitest';

describe.each([
  ['left-handed', false],
  ['right-handed', true],
])('%s', (_, rightHanded) => {
  let scene, camera;
  beforeEach(() => {
    Logger.LogLevels = Logger.ErrorLogLevel;
    scene = new Scene(new NullEngine({ renderWidth: 800, renderHeight: 600 }));
    scene.useRightHandedSystem = rightHanded;
    camera = new FreeCamera('camera', new Vector3(2, 1, -9), scene);
    camera.setTarget(Vector3.Zero());
    CreatePlane('wall', { size: 6, sideOrientation: 2 }, scene);
  });

  function start() {
    const view = createView(camera, null, { scene });
    view.setCameraManipulator(new OrbitManipulator(), false);
    return new Driver(view);
  }

  /** Where Babylon.js itself draws a point, in pixels of the canvas. */
  function pixelOf(point) {
    scene.render();
    const { x, y } = Vector3.TransformCoordinates(point, scene.getTransformMatrix());
    const { viewport } = camera;
    return [
      800 * (viewport.x + (viewport.width * (x + 1)) / 2),
      600 * (1 - viewport.y - (viewport.height * (y + 1)) / 2),
    ];
  }

  const unusual = {
    'a viewport': () => (camera.viewport = new Viewport(0.5, 0.1, 0.45, 0.6)),
    'a frozen projection': () => {
      const projection = (rightHanded ? Matrix.PerspectiveFovRH : Matrix.PerspectiveFovLH)(1.3, 1, 0.1, 100);
      camera.freezeProjectionMatrix(projection.multiply(Matrix.Translation(0.2, -0.1, 0)));
    },
  };
  test.each(Object.keys(unusual))('with %s, a pan holds the point that it grabbed', (kind) => {
    unusual[kind]();
    const driver = start();
    const point = new Vector3(1, -0.5, 0);
    const [x, y] = pixelOf(point);
    driver.drag([x, y], [x + 80, y - 60], { buttons: 2 });
    driver.rest();
    expect(pixelOf(point)).toEqual([expect.closeTo(x + 80, 2), expect.closeTo(y - 60, 2)]);
  });

  test('a drag or a wheel outside the viewport is left to another camera', () => {
    unusual['a viewport']();
    const driver = start();
    const before = pixelOf(Vector3.One());
    driver.drag([100, 300], [600, 350]);
    driver.wheel(-1, [100, 300]);
    driver.rest();
    expect(pixelOf(Vector3.One())).toEqual(before);
  });

  test('a cancelled touch outside the viewport does not spoil the next one with its id', () => {
    unusual['a viewport']();
    const driver = start();
    driver.down([100, 300], { device: 'touch', id: 0 });
    driver.push({ type: 'cancel', id: 0 });
    expect(driver.down([600, 350], { device: 'touch', id: 0 })).toBe(true);
  });

  test('a camera that places itself is refused', () => {
    camera.lockedTarget = scene.meshes[0];
    for (const placed of [camera, new FollowCamera('follower', Vector3.Zero(), scene)]) {
      expect(() => createView(placed, null)).toThrow(/camera.*does not place itself/);
    }
  });
});
