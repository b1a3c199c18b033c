// A three.js camera and a box, with nothing rendered. The query chooses up, the projection and the manipulator.
import * as plumbcam from 'plumbcam';
import { shareKeys } from 'plumbcam/dom';
import { createView } from 'plumbcam/three';
import * as widgets from 'plumbcam/widgets';
import { BoxGeometry, Mesh, OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';

const query = new URLSearchParams(location.search);
const frame = document.querySelector<HTMLElement>('#frame')!;
const camera = query.has('orthographic') ? new OrthographicCamera(-1.5, 1.5) : new PerspectiveCamera(50, 1.5);
if (!query.has('y')) camera.up.set(0, 0, 1);
const scene = new Mesh(query.has('walk') ? new BoxGeometry(200, 200, 1) : new BoxGeometry(4, 4, 4));
const view = createView(camera, query.has('wrapped') ? frame : document.querySelector('canvas'), {
  scene,
  transition: query.has('glide') ? plumbcam.glide() : null,
});

const orbit = new plumbcam.OrbitManipulator({ actions: { zoomToRectangle: plumbcam.zoomToRectangle } });
orbit.bindings = [{ on: 'drag', buttons: 1, modifiers: { ctrl: true }, action: 'zoomToRectangle' }, ...orbit.bindings];
view.setCameraManipulator(query.has('walk') ? new plumbcam.WalkManipulator() : orbit);
view.on('redraw', () => requestAnimationFrame((time) => view.frame(time)));
shareKeys(view, document.querySelector('#panel')!);

const removers = [widgets.viewCube, widgets.touchStick, widgets.rubberBand].map((add) => add(view, frame));
Object.assign(window, { plumbcam, widgets, view, camera, frame, removers, Vector3 });
