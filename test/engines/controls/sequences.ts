// Makes up an app and what happens to it. A step is a description and a function, which is run on each of two apps.
import {
  Group,
  MOUSE,
  OrthographicCamera,
  PerspectiveCamera,
  Plane,
  Raycaster,
  Scene,
  TOUCH,
  Vector2,
  Vector3,
} from 'three';
import { seededRandom } from 'three/src/math/MathUtils.js';
import { createDesk } from './desk.js';

const { PI } = Math;

function createDice(seed) {
  seededRandom(seed);
  const between = (low, high) => low + (high - low) * seededRandom();
  return {
    between,
    chance: (share) => between(0, 1) < share,
    oneOf: (...choices) => choices[Math.floor(between(0, choices.length))],
    vector: (size) => [between(-size, size), between(-size, size), between(-size, size)],
  };
}

function planApp({ between, chance, oneOf, vector }) {
  const unit = oneOf(1, 1, 0.05, 300);
  return {
    unit,
    kind: oneOf('OrbitControls', 'OrbitControls', 'MapControls'),
    damped: chance(0.4),
    /** Whether the app tells `update` the interval. */
    timed: chance(0.5),
    orthographic: chance(0.4),
    offCenter: chance(0.2) ? between(-2, 2) * unit : 0,
    viewOffset: chance(0.15),
    fov: between(20, 90),
    zoom: oneOf(1, 1, between(0.5, 2)),
    up: oneOf([0, 1, 0], [0, 1, 0], [0, 0, 1], [0, -1, 0], new Vector3(...vector(1)).normalize().toArray()),
    position: vector(10 * unit),
    parent: chance(0.3) && { position: vector(3 * unit), rotation: vector(PI), scale: oneOf(1, between(0.5, 2)) },
    box: {
      left: between(0, 50),
      top: between(0, 50),
      width: oneOf(800, 333),
      height: oneOf(600, 777),
      scale: oneOf(1, 1, 1.25),
    },
  };
}

export function buildApp(plan, classes) {
  const { unit, offCenter, parent, box } = plan;
  const camera = plan.orthographic
    ? new OrthographicCamera(offCenter - 8 * unit, offCenter + 8 * unit, 6 * unit, -6 * unit, 0.1 * unit, 500 * unit)
    : new PerspectiveCamera(plan.fov, 1.5, 0.1 * unit, 500 * unit);
  camera.zoom = plan.zoom;
  if (plan.viewOffset) camera.setViewOffset(1200, 800, 100, 50, 900, 600);
  camera.updateProjectionMatrix();
  camera.up.fromArray(plan.up);
  camera.position.fromArray(plan.position);
  const scene = new Scene();
  const holder = parent ? new Group() : scene;
  holder.add(camera);
  if (parent) {
    scene.add(holder);
    holder.position.fromArray(parent.position);
    holder.rotation.fromArray(parent.rotation);
    holder.scale.setScalar(parent.scale);
  }
  const desk = createDesk(box);
  const controls = new classes[plan.kind](camera, desk.element);
  controls.enableDamping = plan.damped;
  controls.listenToKeyEvents(desk.element);
  const events = [];
  for (const type of ['start', 'change', 'end']) controls.addEventListener(type, () => events.push(type));
  scene.updateMatrixWorld();
  return { ...desk, camera, scene, holder, controls, events };
}

function pickSettings({ between, chance, oneOf }, { unit, parent, damped }) {
  const role = () => oneOf(MOUSE.ROTATE, MOUSE.PAN, MOUSE.DOLLY, null);
  const azimuth = between(-PI, PI);
  return oneOf(
    { minDistance: between(0, 6) * unit, maxDistance: between(4, 30) * unit },
    { minDistance: 0, maxDistance: Infinity, minZoom: 0, maxZoom: Infinity },
    { minZoom: between(0.2, 1), maxZoom: between(1, 4) },
    { minPolarAngle: between(0, 1.5), maxPolarAngle: between(1.2, PI) },
    { minAzimuthAngle: azimuth, maxAzimuthAngle: oneOf(azimuth + between(0, PI), between(-PI, PI), Infinity) },
    { minTargetRadius: oneOf(0, between(0, 1) * unit), maxTargetRadius: between(1, 5) * unit },
    { rotateSpeed: between(-1, 2), panSpeed: between(0.2, 2), zoomSpeed: between(-1, 3) },
    { keyPanSpeed: between(1, 30), keyRotateSpeed: between(1, 20) },
    { keys: { LEFT: 'KeyA', UP: 'ArrowUp', RIGHT: 'ArrowRight', BOTTOM: 'KeyS' } },
    { screenSpacePanning: chance(0.5) },
    // Under a parent, three.js's zoom to the cursor mixes two spaces, and the target leaps.
    { zoomToCursor: !parent },
    { zoomToCursor: !parent && chance(0.7), screenSpacePanning: chance(0.5) },
    { autoRotate: chance(0.7), autoRotateSpeed: between(-10, 10) },
    { enableRotate: chance(0.7), enablePan: chance(0.7), enableZoom: chance(0.7) },
    { enabled: chance(0.7) },
    { enabled: true, enableRotate: true, enablePan: true, enableZoom: true },
    { mouseButtons: { LEFT: role(), MIDDLE: role(), RIGHT: role() } },
    { touches: { ONE: oneOf(TOUCH.ROTATE, TOUCH.PAN, null), TWO: oneOf(TOUCH.DOLLY_PAN, TOUCH.DOLLY_ROTATE, null) } },
    { cursorStyle: oneOf('', 'grab') },
    { dampingFactor: between(0.03, 0.5), enableDamping: damped && chance(0.8) },
  );
}

function isSky([x, y], { element, camera, controls }) {
  const { left, top, width, height } = element.getBoundingClientRect();
  const raycaster = new Raycaster();
  raycaster.setFromCamera(new Vector2((2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height), camera);
  return !raycaster.ray.intersectPlane(
    new Plane().setFromNormalAndCoplanarPoint(camera.up, controls.target),
    new Vector3(),
  );
}

/** The steps depend on three.js's app as it stands, which tells where its known faults lie. */
function* stepsFor(dice, plan, reference) {
  const { between, chance, oneOf, vector } = dice;
  const { unit, box } = plan;
  const step = (label, run) => ({ label, run });
  const spot = () => [box.left + between(0, box.width), box.top + between(0, box.height)];
  const near = ([x, y]) => [x + between(-40, 40), y + between(-40, 40)];
  const modifiers = () => oneOf({}, {}, {}, { shiftKey: true }, { ctrlKey: true }, { metaKey: true }, { altKey: true });
  const call = (name, ...args) => step(`${name}(${args})`, ({ controls }) => controls[name](...args));
  const hand = (name, ...args) => step(`${name} ${JSON.stringify(args)}`, (app) => app[name](...args));
  const set = (settings) =>
    step(`set ${JSON.stringify(settings)}`, ({ controls }) => void Object.assign(controls, structuredClone(settings)));
  const frame = { ...(plan.timed ? call('update', 1 / 60) : call('update')), isFrame: true };

  function write() {
    const point = vector(10 * unit);
    const small = vector(2 * unit);
    const zoom = between(0.5, 3);
    const [label, run] = oneOf(
      ['position', ({ camera }) => camera.position.fromArray(point)],
      ['target', ({ controls }) => controls.target.fromArray(small)],
      ['new target', ({ controls }) => (controls.target = new Vector3(...small))],
      ['cursor', ({ controls }) => controls.cursor.fromArray(small)],
      ['lookAt', ({ camera }) => camera.lookAt(...point)],
      ['zoom', ({ camera }) => Object.assign(camera, { zoom }).updateProjectionMatrix()],
      ['up', ({ camera }) => camera.up.fromArray(point).normalize()],
      ['parent', ({ holder }) => plan.parent && holder.position.fromArray(small)],
    );
    return step(`write ${label}`, (app) => void run(app));
  }

  function* meanwhile() {
    if (chance(0.6)) yield frame;
    if (chance(0.05)) yield write();
    if (chance(0.03)) yield hand('wheel', between(-200, 200), spot());
    if (chance(0.03)) yield set(oneOf({ enabled: chance(0.5) }, { rotateSpeed: between(0, 2) }, { autoRotate: true }));
  }

  function* drag() {
    let point = spot();
    const pointerType = oneOf('mouse', 'mouse', 'pen');
    yield hand('mouse', 'down', point, { pointerType, button: oneOf(0, 0, 0, 1, 2, 2, 3), ...modifiers() });
    // A map that is pressed in the sky takes hold, in three.js, of the point that the last drag held.
    const lost = plan.kind === 'MapControls' && reference.controls.state === 2 && isSky(point, reference);
    // Until its next update, three.js sends even `dollyIn` to the place where a zooming drag was pressed.
    let aimsZoom = reference.controls.state === 1 && reference.controls.zoomToCursor;
    for (let moves = lost ? 0 : between(0, 10); moves > 1; moves--) {
      point = near(point);
      yield hand('mouse', 'move', point, { pointerType });
      aimsZoom = false;
      yield* meanwhile();
      if (chance(0.03)) yield set({ enableRotate: chance(0.5), enablePan: chance(0.5), enableZoom: chance(0.5) });
    }
    yield hand('mouse', oneOf('up', 'up', 'cancel'), point, { pointerType });
    if (aimsZoom) yield frame;
  }

  function* touch() {
    const { controls } = reference;
    // Where two fingers may do nothing, three.js lets the first one's gesture leap to their midpoint.
    const twoWork =
      controls.enableZoom || (controls.touches.TWO === TOUCH.DOLLY_PAN ? controls.enablePan : controls.enableRotate);
    const fingers = new Map();
    let nextId = 2;
    /** Fingers cannot overlap. From a narrower pinch than theirs, ours does not zoom. */
    function apart(choose, id) {
      const point = choose();
      const overlaps = [...fingers].some(
        ([other, [x, y]]) => other !== id && Math.hypot(x - point[0], y - point[1]) < 10,
      );
      return overlaps ? apart(choose, id) : point;
    }
    for (let events = between(2, 16); events > 0 || fingers.size; events--) {
      const id = oneOf(...fingers.keys());
      if (!fingers.size || (events > 0 && twoWork && fingers.size < 3 && chance(0.3 / fingers.size ** 2))) {
        fingers.set(nextId, apart(spot, nextId));
        yield hand('finger', 'down', nextId, fingers.get(nextId++));
      } else if (events <= 0 || chance(0.1)) {
        yield hand('finger', 'up', id, fingers.get(id));
        fingers.delete(id);
      } else {
        fingers.set(
          id,
          apart(() => near(fingers.get(id)), id),
        );
        yield hand('finger', 'move', id, fingers.get(id));
        if (chance(0.5)) yield frame;
        if (chance(0.05)) yield write();
      }
    }
  }

  function* wheel() {
    const [deltaMode, most] = oneOf([0, 240], [0, 240], [0, 900], [1, 6], [2, 1]);
    const ctrlKey = chance(0.2);
    const keyIsDown = ctrlKey && chance(0.5);
    if (keyIsDown) yield hand('send', 'keydown', { key: 'Control', code: 'ControlLeft' });
    yield hand('wheel', chance(0.05) ? 0 : between(-most, most) / (ctrlKey ? 10 : 1), spot(), { deltaMode, ctrlKey });
    if (keyIsDown) yield hand('send', 'keyup', { key: 'Control', code: 'ControlLeft' });
  }

  const key = () => oneOf('ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'KeyA', 'KeyS');
  const method = () =>
    oneOf(
      call('rotateLeft', between(-4, 4)),
      call('rotateUp', between(-2, 2)),
      call('pan', between(-200, 200), between(-200, 200)),
      call('dollyIn', between(0.5, 1.5)),
      call('dollyOut', between(0.5, 1.5)),
      call('saveState'),
      call('reset'),
    );

  for (let i = 0; i < 30; i++) {
    yield* oneOf(
      drag,
      drag,
      touch,
      wheel,
      () => [hand('send', 'keydown', { code: key(), ...modifiers() })],
      () => [hand('send', 'contextmenu')],
      () => [set(pickSettings(dice, plan)), set(pickSettings(dice, plan))],
      () => [set(pickSettings(dice, plan))],
      () => [write()],
      () => [method()],
    )();
    for (let frames = oneOf(0, 1, 1, 5); frames > 0; frames--) yield frame;
  }
  yield set({ autoRotate: false });
  for (let frames = plan.damped ? 600 : 1; frames > 0; frames--) yield frame;
}

export function createSequence(seed) {
  const dice = createDice(seed);
  const plan = planApp(dice);
  return { plan, steps: (reference) => stepsFor(dice, plan, reference) };
}
