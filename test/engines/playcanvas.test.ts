import * as pc from 'playcanvas';
import { flatFrame, OrbitManipulator, View } from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { describe, expect, onTestFinished, test } from 'vitest';
import { portOf, sceneDataOf } from '../../examples/playcanvas/port.js';
import { near } from './kits.js';

/** Makes a turned and stretched box before a wall, and gives a point on the box that is not on its bounding box. */
function setUp(lens: object) {
  const canvas = { width: 800, height: 600 } as HTMLCanvasElement;
  const app = new pc.Application(canvas, { graphicsDevice: new pc.NullGraphicsDevice(canvas) });
  onTestFinished(() => app.destroy());
  const [box, wall, eye] = [new pc.Entity(), new pc.Entity(), new pc.Entity()];
  for (const entity of [box, wall, eye]) app.root.addChild(entity);
  box.addComponent('render', { type: 'box' });
  box.setEulerAngles(10, 30, 0);
  box.setLocalScale(3, 2, 1);
  wall.addComponent('render', { type: 'box' });
  wall.setPosition(0, 0, -4);
  wall.setLocalScale(10, 10, 1);
  eye.addComponent('camera', lens);
  eye.setPosition(2, 3, 8);
  eye.lookAt(0, 0, 0);

  const camera = eye.camera!;
  const view = new View({
    camera: portOf(camera),
    scene: sceneDataOf(app.root),
    coordinateFrame: flatFrame([0, 1, 0]),
  });
  view.setCameraManipulator(new OrbitManipulator(), false);
  const point = box.getWorldTransform().transformPoint(new pc.Vec3(0.3, 0.2, 0.5));
  const pixel = (): [number, number] => {
    // PlayCanvas keeps its view matrix until the next render begins.
    app.fire('prerender');
    const { x, y } = camera.worldToScreen(point, new pc.Vec3(), canvas.width, canvas.height);
    return [x, y];
  };
  return { driver: new Driver(view), eye, point, pixel };
}

describe.each([
  ['perspective', {}],
  ['perspective with a horizontal field of view', { horizontalFov: true }],
  ['orthographic', { projection: pc.PROJECTION_ORTHOGRAPHIC, orthoHeight: 4 }],
])('%s', (_, lens) => {
  test('a pan holds the grabbed point under the pointer', () => {
    const { driver, point, pixel } = setUp(lens);
    driver.down(pixel(), { buttons: 2 });
    for (const to of [
      [600, 200],
      [150, 450],
    ] as const) {
      driver.move(to);
      driver.advance(0.1);
      expect(pixel()).toEqual(near(to, 2));
      expect(driver.view.anchor).toEqual(near(point.toArray(), 4));
    }
  });

  test('the app’s write to the camera holds, and the next pan starts from it', () => {
    const { driver, eye, pixel } = setUp(lens);
    eye.setPosition(-1, 2, 6);
    eye.lookAt(0.5, 0, 0);
    eye.camera!.orthoHeight = 3;
    const matrix = [...eye.getWorldTransform().data];
    const written = pixel();
    driver.advance(1);
    expect([...eye.getWorldTransform().data]).toEqual(near(matrix, 4));
    expect(pixel()).toEqual(near(written, 2));
    driver.drag(written, [300, 400], { buttons: 2 });
    expect(pixel()).toEqual(near([300, 400], 2));
  });
});
