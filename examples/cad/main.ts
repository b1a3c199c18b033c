import { fit, lookAt, OrbitManipulator, zoomToRectangle, type Pose, type Quat } from 'plumbcam';
import { planesOf, readViewpoint, restoreViewpoint, saveViewpoint, writeViewpoint } from 'plumbcam/bcf';
import { shareKeys } from 'plumbcam/dom';
import { createView } from 'plumbcam/three';
import { rubberBand, viewCube } from 'plumbcam/widgets';
import { Matrix4, OrthographicCamera, Plane, Vector3, type Camera } from 'three';
import { createBracket } from '../common/models.js';
import { createStage } from '../common/stage.js';

const canvas = document.querySelector('canvas')!;
const panel = document.querySelector('aside')!;
const control = (id: string) => document.getElementById(id) as HTMLInputElement;
const { renderer, scene, camera: perspective } = createStage(canvas, [0, 0, 1]);
const orthographic = new OrthographicCamera();
let camera: Camera = orthographic;
const part = createBracket();
scene.add(part);

// The app keeps the frustum's shape, and the View sets its zoom.
function shapeFrustum(): void {
  orthographic.left = -perspective.aspect;
  orthographic.right = perspective.aspect;
  orthographic.updateProjectionMatrix();
}
shapeFrustum();
addEventListener('resize', shapeFrustum);

// Z is up, because it is the camera's. With the renderer, the pointer passes through what its planes cut away.
const view = createView(perspective, canvas, { scene: part, renderer });
view.setCamera(orthographic);

/** Frames the part below the cube, and clear of the panel, which is at the left or, on a phone, at the bottom. */
function fitPart(from?: Quat): Pose {
  const { top, right } = panel.getBoundingClientRect();
  const clear = innerWidth < 480 ? { bottom: innerHeight - top + 20 } : { left: right + 20 };
  return fit(view, part, { from, padding: { left: 20, right: 20, top: 130, bottom: 20, ...clear } });
}

const corner = lookAt([1, -1, 1], [0, 0, 0], [0, 0, 1]).rotation;
const orbit = new OrbitManipulator({
  pushThrough: false,
  actions: { zoomToRectangle },
  automaticHome: () => fitPart(corner),
});
orbit.bindings = [
  { on: 'drag', buttons: 1, modifiers: { ctrl: true }, action: 'zoomToRectangle' },
  { on: 'drag', buttons: 1, modifiers: { meta: true }, action: 'zoomToRectangle' },
  { on: 'drag', buttons: 1, modifiers: { shift: false }, action: 'turn', about: 'pointer' },
  ...orbit.bindings,
];
view.setCameraManipulator(orbit);

viewCube(view, canvas.parentElement!, { poseFor: fitPart });
rubberBand(view, canvas.parentElement!);
shareKeys(view, panel);

function setPerspective(wanted: boolean): void {
  camera = wanted ? perspective : orthographic;
  control('perspective').ariaPressed = String(wanted);
  view.setCamera(camera);
}
control('perspective').onclick = () => setPerspective(camera === orthographic);
control('fit').onclick = () => view.setPose(fitPart());
control('section').oninput = () => {
  renderer.clippingPlanes = [new Plane(new Vector3(0, 0, -1), control('section').valueAsNumber)];
  view.requestRedraw();
};

// BCF is in metres, and the part in millimetres.
const modelMatrix = new Matrix4().makeScale(1000, 1000, 1000);
control('save').onclick = () => {
  const xml = writeViewpoint(saveViewpoint(view, { modelMatrix, planes: renderer.clippingPlanes }));
  const href = `data:application/xml,${encodeURIComponent(xml)}`;
  Object.assign(document.createElement('a'), { href, download: 'bracket.bcfv' }).click();
};
control('open').onclick = () => control('file').click();
control('file').onchange = async () => {
  const status = panel.querySelector('[role=status]')!;
  try {
    const viewpoint = readViewpoint(await control('file').files![0]!.text());
    const planes = planesOf(view, viewpoint, { modelMatrix });
    renderer.clippingPlanes = planes.map(({ normal, constant }) => new Plane(new Vector3(...normal), constant));
    setPerspective(!viewpoint.orthographic);
    void restoreViewpoint(view, viewpoint, view.transition, { modelMatrix });
    status.textContent = '';
  } catch (error) {
    status.textContent = (error as Error).message;
  }
  control('file').value = '';
};

// No loop: a frame is drawn only when the View asks for one.
view.on('redraw', () =>
  requestAnimationFrame((time) => {
    view.frame(time);
    renderer.render(scene, camera);
  }),
);
