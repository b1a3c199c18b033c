// What the controls do beyond agreeing with three.js's: their members, their timing, bad input, a scene and the View.
import { fit, glide, lookAt, restoreView, saveView, TrackballManipulator, turnBy, zoomBy } from 'plumbcam';
import { MapControls, OrbitControls } from 'plumbcam/three/controls';
import * as THREE from 'three';
import * as stdlib from 'three-stdlib';
import { MapControls as ThreeMapControls } from 'three/addons/controls/MapControls.js';
import { OrbitControls as ThreeOrbitControls } from 'three/addons/controls/OrbitControls.js';
import { beforeEach, describe, expect, test } from 'vitest';
import { clock, createCamera, createDesk, stopClock } from './desk.js';

beforeEach(stopClock);

function setUp({ Class = OrbitControls, orthographic = false, position, scene, ...settings } = {}) {
  const desk = createDesk();
  const camera = createCamera(orthographic, position);
  const controls = Object.assign(new Class(camera, desk.element, { scene }), settings);
  const events = [];
  for (const type of ['start', 'change', 'end']) controls.addEventListener(type, () => events.push(type));
  function run(seconds, rate = 60) {
    for (let i = 0; i < Math.round(seconds * rate); i++) {
      clock.time += 1000 / rate;
      controls.update();
    }
  }
  function pixelOf(point) {
    camera.updateMatrixWorld();
    const { x, y } = new THREE.Vector3(...point).project(camera);
    return [400 * (1 + x), 300 * (1 - y)];
  }
  return { ...desk, camera, controls, events, run, pixelOf };
}

const closeTo = (numbers, digits = 9) => [...numbers].map((value) => expect.closeTo(value, digits));
const projections = [{ orthographic: false }, { orthographic: true }];

describe('members', () => {
  test.each([
    [OrbitControls, ThreeOrbitControls],
    [MapControls, ThreeMapControls],
    [OrbitControls, stdlib.OrbitControls],
    [MapControls, stdlib.MapControls],
  ])('every public member of the original is there, with its default (%#)', (Ours, Theirs) => {
    const [ours, theirs] = [Ours, Theirs].map((Class) => new Class(createCamera()));
    const names = Object.keys(theirs);
    for (let at = theirs; (at = Object.getPrototypeOf(at)) !== Object.prototype;) {
      names.push(...Object.getOwnPropertyNames(at));
    }
    expect(names.length).toBeGreaterThan(50);
    for (const name of names.filter((name) => !/^(_|object$|domElement$)/.test(name))) {
      if (typeof theirs[name] === 'function') expect(ours[name], name).toBeTypeOf('function');
      else expect(ours[name], name).toEqual(theirs[name]);
    }
  });

  test.each([false, true])("three-stdlib's extras do what they do there, with damping %s", (enableDamping) => {
    const apps = [OrbitControls, stdlib.OrbitControls].map((Class) => setUp({ Class, enableDamping }));
    for (const act of [
      ({ controls }) => controls.setPolarAngle(0.4),
      ({ controls }) => controls.setAzimuthalAngle(4),
      ({ controls }) => controls.setAzimuthalAngle(2),
      ({ controls }) => controls.dollyIn(),
      ({ controls }) => controls.dollyOut(0.5),
      ({ controls }) => controls.setScale(0.7),
      ...['reverseHorizontalOrbit', 'reverseVerticalOrbit', 'reverseOrbit'].map((name) => ({ controls, drag }) => {
        controls[name] = true;
        drag([100, 100], [140, 90]);
        controls[name] = false;
      }),
    ]) {
      apps.forEach(act);
      expect([...apps[0].camera.position]).toEqual(closeTo(apps[1].camera.position));
      for (const getter of ['getPolarAngle', 'getAzimuthalAngle', 'getScale', 'getZoomScale']) {
        expect(Math.sin(apps[0].controls[getter]() - apps[1].controls[getter]()), getter).toBeCloseTo(0, 9);
      }
    }
  });

  test.each(projections)('what a gesture does not change stays to the last bit (%o)', (projection) => {
    const { camera, controls, drag, wheel, run, events } = setUp(projection);
    controls.target.set(0.1, 0.2, 0.3);
    Object.assign(camera, { zoom: 1.7, near: 20, far: 21 }).updateProjectionMatrix();
    camera.position.set(1, 2, 3.3);
    run(0.1);
    expect([...camera.position, camera.zoom]).toEqual([1, 2, 3.3, 1.7]);
    for (let i = 0; i < 50; i++) drag([0, 0], [17, i - 25]);
    expect(camera.zoom).toBe(1.7);
    wheel(-300);
    events.length = 0;
    controls.view.on('change', () => events.push('view'));
    run(0.5);
    expect([...controls.target, camera.near, camera.far, ...events]).toEqual([0.1, 0.2, 0.3, 20, 21]);
  });

  test.each([{}, { minDistance: 2 }, { autoRotate: true, maxPolarAngle: 1 }])(
    'a new camera may be placed after the controls are made and their loop runs (%o)',
    (settings) => {
      const [ours, theirs] = [OrbitControls, ThreeOrbitControls].map((Class) => {
        const { camera, controls, run } = setUp({ Class, position: [0, 0, 0], ...settings });
        run(0.1);
        camera.position.z = 5;
        run(0.1);
        return [...camera.position, ...controls.target];
      });
      expect(ours).toEqual(closeTo(theirs));
    },
  );

  test.each([
    [0, 1, 0],
    [0, 0, 1],
  ])('a view from straight above faces the same way with up (%d, %d, %d)', (...up) => {
    const [ours, theirs] = [OrbitControls, ThreeOrbitControls].map((Class) => {
      const camera = createCamera(false, up);
      camera.up.fromArray(up);
      new Class(camera);
      camera.updateMatrixWorld();
      return camera.matrixWorld.elements;
    });
    expect(ours).toEqual(closeTo(theirs, 8));
  });

  test('`object` may be swapped, and an orthographic frustum resized, as in three.js', () => {
    const [ours, theirs] = [OrbitControls, ThreeOrbitControls].map((Class) => {
      const { controls, drag, wheel, run } = setUp({ Class });
      controls.target.x = 1;
      const camera = (controls.object = createCamera(true, [5, 5, 5]));
      wheel(-100);
      Object.assign(camera, { top: 9, bottom: -9 }).updateProjectionMatrix();
      run(0.1);
      drag([0, 0], [30, 30], { button: 2 });
      return [...camera.position, camera.zoom, ...controls.target];
    });
    expect(ours).toEqual(closeTo(theirs));
  });

  test('`dispose` leaves the element as it was, and `connect` brings the controls back', () => {
    const scene = new THREE.Scene();
    const { controls, element, drag, wheel, send, events } = setUp({ scene, cursorStyle: 'grab' });
    controls.listenToKeyEvents(element);
    controls.dispose();
    drag([0, 0], [50, 0]);
    expect([wheel(100), send('keydown', { code: 'ArrowUp' }), send('contextmenu')]).toEqual([false, false, false]);
    expect([events, element.style.cssText, controls.view.sceneData]).toEqual([[], '', null]);
    controls.connect(element);
    drag([0, 0], [50, 0]);
    expect(events).toEqual(['start', 'change', 'end']);
    expect(controls.view.sceneData).not.toBe(null);
    new OrbitControls(createCamera()).dispose();
  });

  test('a listener may hold the target in, and call `update`', () => {
    const { controls, drag, run } = setUp({ enableDamping: true, autoRotate: true });
    controls.addEventListener('change', () => {
      clock.time += 2;
      controls.target.x = Math.max(controls.target.x, -0.5);
      controls.update();
    });
    drag([0, 0], [300, 0], { button: 2 });
    run(1);
    expect(controls.target.x).toBe(-0.5);
  });
});

describe('at any frame rate', () => {
  const rates = [30, 60, 144, 240];

  test('damping and auto-rotation go the same way', () => {
    const ends = rates.map((rate) => {
      const { camera, controls, run } = setUp({ enableDamping: true, autoRotate: true, autoRotateSpeed: 20 });
      controls.pan(100, 50);
      controls.rotateUp(0.5);
      run(0.5, rate);
      return [...camera.position, ...controls.target];
    });
    for (const end of ends) expect(end).toEqual(closeTo(ends[1]));
  });

  test('a damped drag lags by the same angle, within a tenth', () => {
    const lags = rates.map((rate) => {
      const { controls, mouse, run } = setUp({ enableDamping: true });
      mouse('down', [0, 0]);
      for (let i = 1; i <= rate; i++) {
        mouse('move', [(150 * i) / rate, 0]);
        run(1 / rate, rate);
      }
      return controls.getAzimuthalAngle() + Math.PI / 2;
    });
    for (const lag of lags) expect(Math.abs(lag / lags[1] - 1)).toBeLessThan(0.1);
  });

  test('an app that draws only on `change` coasts as far, even after a pause', () => {
    const ends = rates.map((rate) => {
      const { controls } = setUp({ enableDamping: true });
      clock.time += 5000;
      controls.rotateLeft(1);
      let frames = 0;
      do clock.time += 1000 / rate;
      while (controls.update() && ++frames);
      expect(frames / rate).toBeCloseTo(2, 0);
      return controls.getAzimuthalAngle();
    });
    for (const end of ends) expect(Math.abs(end - ends[1])).toBeLessThan(0.002);
  });

  test('`update` takes seconds, and damping goes on if they are 0 or no number', () => {
    const { controls } = setUp({ autoRotate: true });
    controls.update(1);
    expect(controls.getAzimuthalAngle()).toBeCloseTo((-2 * Math.PI) / 30, 9);
    for (const interval of [0, NaN, undefined]) {
      const { controls } = setUp({ enableDamping: true });
      controls.rotateLeft(1);
      for (let i = 0; i < 59; i++, controls.update(interval)) clock.time += 1000 / 60;
      expect(controls.getAzimuthalAngle()).toBeCloseTo(0.95 ** 60 - 1, 9);
    }
    for (let i = 0; i < 100; i++, controls.update()) clock.time += 0.01;
  });
});

describe('what breaks the original', () => {
  const assign = (settings) => (app) => {
    const before = Object.fromEntries(Object.keys(settings).map((name) => [name, app.controls[name]]));
    Object.assign(app.controls, settings);
    app.drag([0, 0], [10, 10]);
    app.wheel(-100);
    Object.assign(app.controls, before);
  };
  const accidents = {
    'a wheel of NaN at no position': ({ wheel, controls }) => ((controls.zoomToCursor = true), wheel(NaN, [NaN, NaN])),
    'a wheel of a million pixels': ({ wheel }) => wheel(-1e6),
    'a move to NaN': ({ drag }) => drag([0, 0], [NaN, 5]),
    'a drag on an element of no size': ({ size, drag }) => {
      size.height = 0;
      drag([0, 0], [5, 5]);
      size.height = 600;
    },
    'a pinch from one point': ({ finger }) => {
      for (const id of [2, 3]) finger('down', id, [50, 50]);
      finger('move', 3, [90, 50]);
      for (const id of [2, 3]) finger('up', id, [50, 50]);
    },
    'zooming in for ever': ({ wheel }) => Array.from({ length: 300 }, () => wheel(-500)),
    'a camera on its target': ({ camera, controls }) => camera.position.copy(controls.target),
    'a position of NaN': ({ camera }) => camera.position.setX(NaN),
    'a target of NaN': ({ controls }) => controls.target.setY(NaN),
    'a speed of NaN': assign({ rotateSpeed: NaN, zoomSpeed: NaN }),
    'a limit that is undefined': assign({ maxDistance: undefined, minPolarAngle: undefined }),
    'a damping factor of NaN': assign({ enableDamping: true, dampingFactor: NaN }),
  };

  function turnsAfter(accident, Class) {
    const app = setUp({ Class });
    app.controls.target.set(1, 1, 1);
    app.run(0.1);
    accident(app);
    app.run(0.1);
    app.drag([0, 0], [1, 0]);
    const before = app.controls.getAzimuthalAngle();
    app.drag([0, 0], [150, 0]);
    return Math.abs(Math.sin(before - app.controls.getAzimuthalAngle()) - 1) < 1e-6 && app.controls.getDistance() > 0;
  }

  test.each(Object.entries(accidents))('after %s, a drag still turns the camera', (_, accident) => {
    expect(turnsAfter(accident, OrbitControls)).toBe(true);
    expect(turnsAfter(accident, ThreeOrbitControls)).toBe(false);
  });

  test('a move with no button down ends a drag whose release was lost', () => {
    const { mouse, events } = setUp();
    mouse('down', [0, 0], { buttons: 1 });
    mouse('move', [50, 0], { buttons: 0 });
    expect(events).toEqual(['start', 'end']);
  });

  test('nothing leaps for a second finger that may do nothing, or a map that is pressed in the sky', () => {
    const orbit = setUp({ enableZoom: false, enablePan: false });
    orbit.finger('down', 2, [100, 100]);
    orbit.finger('down', 3, [500, 100]);
    orbit.finger('move', 3, [501, 100]);
    expect(Math.abs(orbit.controls.getAzimuthalAngle())).toBeLessThan(0.02);
    const map = setUp({ Class: MapControls, position: [0, 1, 10] });
    map.drag([400, 10], [500, 400]);
    expect([...map.controls.target]).toEqual([0, 0, 0]);
  });

  test('under a parent, zooming to the cursor holds the point under it', () => {
    const slips = [OrbitControls, ThreeOrbitControls].map((Class) => {
      const { camera, wheel, run, pixelOf } = setUp({ Class, zoomToCursor: true });
      new THREE.Group().add(camera).translateX(3).rotateY(1).updateMatrixWorld();
      run(0.1);
      const [x, y] = pixelOf([1, 1, 0]);
      wheel(-200, [x, y]);
      run(0.1);
      return Math.hypot(pixelOf([1, 1, 0])[0] - x, pixelOf([1, 1, 0])[1] - y);
    });
    expect(slips[0]).toBeLessThan(1e-6);
    expect(slips[1]).toBeGreaterThan(100);
  });

  test('a bad argument throws, naming itself, and changes nothing', () => {
    const { controls, camera } = setUp();
    expect(() => controls.rotateLeft(NaN)).toThrow(/^angle/);
    expect(() => controls.pan(1, undefined)).toThrow(/^deltaY/);
    expect(() => controls.dollyIn(0)).toThrow(/^dollyScale/);
    expect(() => controls.connect(null)).toThrow(/^element/);
    expect(() => new OrbitControls(new THREE.Object3D())).toThrow(/^camera/);
    expect([...camera.position]).toEqual([0, 6, 8]);
  });
});

/** A box whose top is well above the target, and a point of that top. */
function tower() {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(2, 3, 2));
  mesh.position.set(1.5, 0.5, 1);
  return mesh;
}
const onTower = [1.7, 2, 1.2];

describe.each(projections)('with a scene (%o)', (projection) => {
  const kinds = [OrbitControls, MapControls].flatMap((Class) =>
    [false, true].map((enableDamping) => ({ Class, enableDamping })),
  );

  test.each(kinds)('the wheel, a pan and two fingers hold the surface (%#)', (kind) => {
    const { controls, wheel, drag, finger, run, pixelOf } = setUp({ ...projection, ...kind, scene: tower() });
    const [x, y] = pixelOf(onTower);
    wheel(-400, [x, y]);
    expect(pixelOf(onTower)).toEqual(closeTo([x, y], 6));
    expect(controls.getDistance() / controls.object.zoom).toBeLessThan(9);
    drag([x, y], [x - 90, y + 70], { button: kind.Class === MapControls ? 0 : 2 });
    run(10);
    expect(pixelOf(onTower)).toEqual(closeTo([x - 90, y + 70], 6));

    controls.touches.TWO = THREE.TOUCH.DOLLY_PAN;
    finger('down', 2, [x - 140, y + 70]);
    finger('down', 3, [x - 40, y + 70]);
    finger('move', 2, [x - 200, y + 50]);
    finger('move', 3, [x, y + 50]);
    run(10);
    expect(pixelOf(onTower)).toEqual(closeTo([x - 100, y + 50], 6));
  });

  test('`fit` glides there, a gesture goes on from there, and a saved view comes back', async () => {
    const { controls, camera, drag, run, events } = setUp({ ...projection, scene: tower() });
    const { view } = controls;
    const saved = saveView(view);
    const arrival = view.setPose(fit(view, view.sceneData));
    run(0.3);
    expect(controls.target.x).toSatisfy((x) => x > 0.1 && x < 1.4);
    run(0.5);
    expect(await arrival).toBe(true);
    expect([...controls.target]).toEqual(closeTo([1.5, 0.5, 1]));
    expect(events.length).toBeGreaterThan(30);
    drag([0, 0], [150, 0]);
    expect([...controls.target, controls.getAzimuthalAngle()]).toEqual(closeTo([1.5, 0.5, 1, -Math.PI / 2]));
    void restoreView(view, saved, null);
    expect([...camera.position, camera.zoom, ...controls.target]).toEqual(closeTo([0, 6, 8, 1, 0, 0, 0]));
  });

  test('the planes widen to show it, and come back on `dispose`', () => {
    const { controls, camera, run } = setUp({ ...projection, scene: tower() });
    Object.assign(camera, { near: 0.5, far: 3 }).updateProjectionMatrix();
    run(0.1);
    expect(Math.abs(new THREE.Vector3(0.5, -1, 0).project(camera).z)).toBeLessThan(1);
    expect([...camera.position]).toEqual([0, 6, 8]);
    expect(camera.near).toBeLessThan(0.5 + 1e-9);
    controls.dispose();
    expect([camera.near, camera.far]).toEqual([0.5, 3]);
  });
});

describe('the View', () => {
  const above = lookAt([0, 9, 1], [0, 0, 0], [0, 1, 0]);

  test('a press ends a transition, and the limits hold for its poses and its commands', async () => {
    const { controls, mouse, run } = setUp({ minPolarAngle: 0.5, minDistance: 4 });
    const arrival = controls.view.setPose(above, glide());
    run(0.2);
    mouse('down', [0, 0]);
    mouse('up', [0, 0]);
    expect(await arrival).toBe(false);
    void controls.view.setPose(above);
    run(1);
    zoomBy(controls.view, 100);
    turnBy(controls.view, 1);
    run(0.1);
    expect([controls.getPolarAngle(), controls.getAzimuthalAngle(), controls.getDistance()]).toEqual(
      closeTo([0.5, 1, 4]),
    );
  });

  test("it sees the app's writes with no `update`, and its poses are in the world", () => {
    const { controls, camera, run } = setUp();
    new THREE.Group().add(camera).translateX(3).rotateY(1);
    controls.target.set(1, 2, 3);
    const { eye, distance } = saveView(controls.view);
    expect(eye).toEqual(closeTo(camera.getWorldPosition(new THREE.Vector3())));
    expect(distance).toBeCloseTo(controls.target.distanceTo(new THREE.Vector3(...eye)), 9);
    void controls.view.setPose(above);
    run(1);
    expect([...camera.getWorldPosition(new THREE.Vector3()), ...controls.target]).toEqual(closeTo([0, 9, 1, 0, 0, 0]));
  });

  test('a change of camera keeps the picture', () => {
    const { controls, run } = setUp();
    const flat = createCamera(true, [0, 0, 0]);
    controls.view.setCamera(flat);
    run(0.1);
    expect(controls.object).toBe(flat);
    expect([...flat.position, 3 / flat.zoom]).toEqual(closeTo([0, 6, 8, 10 * Math.tan((25 * Math.PI) / 180)]));
  });

  test('another manipulator may roll the camera, and `update` runs it', () => {
    const controls = new OrbitControls(createCamera());
    const { view, object } = controls;
    view.setCameraManipulator(new TrackballManipulator({ verticalAxisFixed: false }), false);
    void view.setPose(lookAt([0, 0, 5], [1, 0, 0], [1, 1, 0]));
    for (let i = 0; i < 60; i++) controls.update(1 / 60);
    expect([...controls.target]).toEqual(closeTo([1, 0, 0]));
    expect(object.quaternion.angleTo(new THREE.Quaternion(...view.goal.rotation))).toBeLessThan(1e-7);
    expect(Math.abs(object.rotation.z)).toBeGreaterThan(0.5);
  });
});
