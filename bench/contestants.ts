import CameraControls from 'camera-controls';
import { OrbitManipulator, type CameraManipulator } from 'plumbcam';
import { createView } from 'plumbcam/three';
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { TrackballControls } from 'three/addons/controls/TrackballControls.js';

CameraControls.install({ THREE });

/** In milliseconds. A whole number, so that the benchmark's own clock boxes no numbers. */
const FRAME = 16;

/** Runs `attach`, and keeps the listeners that it adds, so that they can be called with plain objects. */
function spyOnListeners() {
  const listeners = new Map<string, (event: object) => void>();
  const during = <T>(attach: () => T): T => {
    const { addEventListener } = EventTarget.prototype;
    EventTarget.prototype.addEventListener = function (type, listener) {
      if (!(this instanceof Window)) listeners.set(type, listener as (event: object) => void);
      if (!type.startsWith('pointer')) addEventListener.call(this, type, listener);
    };
    try {
      return attach();
    } finally {
      EventTarget.prototype.addEventListener = addEventListener;
    }
  };
  return { listeners, during };
}

/** Makes a control on a canvas of its own, and returns the function that brings its camera up to a time. */
export type Attach = (camera: THREE.PerspectiveCamera, canvas: HTMLCanvasElement) => (time: number) => void;

/** One control, either held in a drag or left at rest. */
export function contestant(attach: Attach, dragging: boolean) {
  const canvas = document.body.appendChild(
    Object.assign(document.createElement('canvas'), { width: 800, height: 600 }),
  );
  canvas.style.position = 'absolute';
  // Some peers ask for the layout on every move. That cost is the browser's, so it is left out.
  const rect = canvas.getBoundingClientRect().toJSON();
  Object.defineProperties(canvas, { clientWidth: { value: 800 }, clientHeight: { value: 600 } });
  canvas.getBoundingClientRect = () => rect;
  canvas.setPointerCapture = canvas.releasePointerCapture = () => {};
  const camera = new THREE.PerspectiveCamera(50, 4 / 3);
  camera.position.set(0, 3, 10);
  camera.lookAt(0, 0, 0);
  const { listeners, during } = spyOnListeners();
  const update = during(() => attach(camera, canvas));
  const event = {
    ...{ pointerId: 1, pointerType: 'mouse', isPrimary: true, button: 0, buttons: 1, timeStamp: 0, target: canvas },
    ...{ clientX: 400, clientY: 300, pageX: 400, pageY: 300, movementX: 0, movementY: 0 },
    ...{ shiftKey: false, ctrlKey: false, altKey: false, metaKey: false, cancelable: true, preventDefault() {} },
  };
  if (dragging) during(() => listeners.get('pointerdown')(event));
  const move = listeners.get('pointermove');
  let frame = 0;

  return {
    camera,
    /** Each frame is one pointer move, if dragging, and an update, to and fro across the canvas. */
    run(frames: number) {
      for (const end = frame + frames; frame < end;) {
        const time = FRAME * ++frame;
        if (dragging) {
          event.clientX = event.pageX = 300 + 2 * Math.abs((frame % 200) - 100);
          event.clientY = event.pageY = 270 + Math.abs((frame % 120) - 60);
          event.timeStamp = time - 2;
          move(event);
        }
        update(time);
      }
    },
  };
}

export const plumbcamWith =
  (create: () => CameraManipulator, options = {}): Attach =>
  (camera, canvas) => {
    const view = createView(camera, canvas, options);
    view.setCameraManipulator(create());
    return (time) => view.frame(time);
  };

/** All have inertia on. None is asked for its world matrix, which three's renderer works out for every one alike. */
export const controls: Record<string, Attach> = {
  OrbitControls(camera, canvas) {
    const orbit = Object.assign(new OrbitControls(camera, canvas), { enableDamping: true });
    return () => void orbit.update();
  },
  TrackballControls(camera, canvas) {
    const trackball = new TrackballControls(camera, canvas);
    return () => trackball.update();
  },
  'camera-controls'(camera, canvas) {
    const control = new CameraControls(camera, canvas);
    return (time) => {
      // Each move adds a listener for the end of the drag, and ours has no end: drop them as a real release would.
      if (time % (32 * FRAME) === 0) control.removeAllEventListeners('rest');
      control.update(FRAME / 1000);
    };
  },
  plumbcam: plumbcamWith(() => new OrbitManipulator()),
};
