import * as pc from 'playcanvas';
import { flatFrame, glide, OrbitManipulator, View } from 'plumbcam';
import { attachInput } from 'plumbcam/dom';
import { portOf, sceneDataOf } from './port.js';

const canvas = document.querySelector('canvas')!;
const app = new pc.Application(canvas);
app.graphicsDevice.maxPixelRatio = devicePixelRatio;
app.setCanvasResolution(pc.RESOLUTION_AUTO);
app.scene.ambientLight.set(0.6, 0.6, 0.65);

function addShape(type: pc.RenderComponent['type'], color: string, position: pc.Vec3, scale = pc.Vec3.ONE): void {
  const material = new pc.StandardMaterial();
  material.diffuse.fromString(color);
  const shape = new pc.Entity(type);
  shape.addComponent('render', { type, material });
  shape.setPosition(position);
  shape.setLocalScale(scale);
  app.root.addChild(shape);
}
addShape('box', '#9aa7b5', new pc.Vec3(0, -0.1, 0), new pc.Vec3(4, 0.2, 4));
addShape('box', '#4d7fd6', new pc.Vec3(-1, 0.5, 1));
addShape('sphere', '#d6604d', new pc.Vec3(1, 0.5, 1));
addShape('cone', '#e0b040', new pc.Vec3(1, 1, -1), new pc.Vec3(1.2, 2, 1.2));
addShape('capsule', '#4da67a', new pc.Vec3(-1, 1, -1));

const sun = new pc.Entity('sun');
sun.addComponent('light', { type: 'directional', intensity: 0.8 });
sun.setEulerAngles(40, 35, 0);
app.root.addChild(sun);

const eye = new pc.Entity('camera');
eye.addComponent('camera', { clearColor: new pc.Color().fromString('#dbe3ec') });
eye.setPosition(3, 4, 7);
eye.lookAt(0, 0.5, 0);
app.root.addChild(eye);

const view = new View({
  camera: portOf(eye.camera!),
  scene: sceneDataOf(app.root),
  coordinateFrame: flatFrame([0, 1, 0]),
  transition: glide(),
});
// With `false`, the camera stays where it was put, and does not go home.
view.setCameraManipulator(new OrbitManipulator(), false);
attachInput(view, canvas);

// PlayCanvas's loop keeps running, but it draws only the frames that the View asks for.
app.autoRender = false;
view.on('redraw', () =>
  app.once('update', () => {
    // The camera takes its aspect from the canvas, so the canvas is sized before the View reads the lens.
    app.updateCanvasSize();
    view.frame();
    app.renderNextFrame = true;
  }),
);
app.start();
