// Globe beside the GlobeControls of 3d-tiles-renderer: the same tiles, the same start and the same DOM events.
import { GlobeControls } from '3d-tiles-renderer';
import { GlobeManipulator } from 'plumbcam';
import { createView } from 'plumbcam/three';
import { PerspectiveCamera, Raycaster, Scene, Vector2 } from 'three';
import { createTiles, MIDDLE } from '../examples/tiles/terrain.js';

const [WIDTH, HEIGHT] = [800, 600];
const [X, Y] = [300, 380];
const FRAMES = 60;
const ROUNDS = 21;
const PLACE = { longitude: MIDDLE.longitude + 1e-5, latitude: MIDDLE.latitude + 2e-5, height: 4000, pitch: -1 };

const pointer = (type: string, [clientX, clientY]: number[], buttons: number) =>
  new PointerEvent(type, {
    pointerId: 1,
    pointerType: 'mouse',
    button: type === 'pointermove' ? -1 : 0,
    buttons,
    clientX,
    clientY,
    bubbles: true,
  });

/** For each gesture: where the pointer is in a frame, and the event of that frame if it has one. */
const GESTURES = {
  drag: {
    at: (frame: number) => [X + 3 * frame, Y - frame],
    eventOf: (at: number[], frame: number) => pointer(frame ? 'pointermove' : 'pointerdown', at, 1),
  },
  zoom: {
    at: () => [X, Y],
    eventOf: ([clientX, clientY]: number[], frame: number) =>
      frame % 6 ? null : new WheelEvent('wheel', { deltaY: -100, clientX, clientY, bubbles: true, cancelable: true }),
  },
};

function createElement() {
  const element = document.body.appendChild(document.createElement('div'));
  element.style.cssText = `position: absolute; left: 0; top: 0; width: ${WIDTH}px; height: ${HEIGHT}px`;
  return element;
}

export async function tiles() {
  const tileset = createTiles(() => Promise.resolve(), 64);
  tileset.group.rotation.x = -Math.PI / 2;
  const scene = new Scene().add(tileset.group);
  scene.updateMatrixWorld();
  const [ownCamera, peerCamera] = [0, 1].map(() => new PerspectiveCamera(50, WIDTH / HEIGHT));
  const [ownElement, peerElement] = [createElement(), createElement()];

  const view = createView(ownCamera, ownElement, { scene: tileset.group, transition: null });
  const globe = new GlobeManipulator();
  view.setCameraManipulator(globe);
  const controls = new GlobeControls(scene, peerCamera, peerElement);
  controls.setEllipsoid(tileset.ellipsoid, tileset.group);
  let clock = performance.now();

  const contestants = {
    plumbcam: { camera: ownCamera, element: ownElement, update: () => view.frame(clock) },
    GlobeControls: { camera: peerCamera, element: peerElement, update: () => controls.update(1 / 60) },
  };
  function restart() {
    void view.setPose(globe.poseAt(PLACE));
    peerCamera.position.copy(ownCamera.position);
    peerCamera.quaternion.copy(ownCamera.quaternion);
    controls.update(1 / 60);
    peerCamera.updateMatrixWorld();
  }

  // The tiles load once, and then stay as they are, so that only the controls are timed.
  tileset.setCamera(ownCamera);
  tileset.setResolution(ownCamera, WIDTH, HEIGHT);
  for (let quiet = 0; quiet < 10; quiet = tileset.isLoading || !tileset.root ? 0 : quiet + 1) {
    restart();
    tileset.update();
    await new Promise(requestAnimationFrame);
  }
  let rays = 0;
  const raycast = tileset.raycast.bind(tileset);
  tileset.raycast = (...parameters) => {
    rays++;
    raycast(...parameters);
  };

  function run(
    { camera, element, update }: typeof contestants.plumbcam,
    { at, eventOf }: (typeof GESTURES)['drag' | 'zoom'],
  ) {
    restart();
    element.dispatchEvent(pointer('pointermove', at(0), 0));
    const raycaster = new Raycaster();
    raycaster.setFromCamera(new Vector2((2 * X) / WIDTH - 1, 1 - (2 * Y) / HEIGHT), camera);
    const { point } = raycaster.intersectObject(tileset.group)[0];
    const range = point.distanceTo(camera.position);
    const shown = point.clone();
    let slip = 0;
    rays = 0;
    const start = performance.now();
    for (let frame = 0; frame < FRAMES; frame++) {
      const [x, y] = at(frame);
      const event = eventOf([x, y], frame);
      clock += 1000 / 60;
      if (event) element.dispatchEvent(Object.defineProperty(event, 'timeStamp', { value: clock }));
      update();
      camera.updateMatrixWorld();
      shown.copy(point).project(camera);
      slip = Math.max(slip, Math.hypot(((shown.x + 1) * WIDTH) / 2 - x, ((1 - shown.y) * HEIGHT) / 2 - y));
    }
    const result = { time: (performance.now() - start) / FRAMES, rays: rays / FRAMES, slip };
    element.dispatchEvent(pointer('pointerup', at(FRAMES - 1), 0));
    if (Math.abs(point.distanceTo(camera.position) / range - 1) < 0.01) throw new Error('A camera has not moved');
    return result;
  }

  const results = {};
  for (const [name, gesture] of Object.entries(GESTURES)) {
    const runs = { plumbcam: [], GlobeControls: [] };
    for (let round = 0; round < ROUNDS; round++) {
      for (const [who, contestant] of Object.entries(contestants)) runs[who].push(run(contestant, gesture));
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    const lowerQuartile = (all: ReturnType<typeof run>[]) => all.sort((a, b) => a.time - b.time)[ROUNDS >> 2];
    results[name] = { plumbcam: lowerQuartile(runs.plumbcam), GlobeControls: lowerQuartile(runs.GlobeControls) };
  }
  return results;
}
