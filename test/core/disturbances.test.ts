import { describe, expect, test } from 'vitest';
import * as plumbcam from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { box, group, plane } from '../support/scenes.js';
import { expectNear, gap } from './support.js';

const { CameraManipulator, KeySwitchManipulator, OrbitManipulator, glide, lookAt, matrixOf, viewMatrixOf } = plumbcam;
const Z = [0, 0, 1];
const behind = lookAt([0.1, 8, 0], [0, 0, 0], Z);
const cube = () => box([-1, -1, -1], [1, 1, 1]);

function start(manipulator = new OrbitManipulator(), scene = cube()) {
  const driver = new Driver(manipulator, { scene, transition: glide() });
  return { driver, manipulator, view: driver.view, pose: driver.view.pose };
}

test.each([
  [0, 15],
  [60, 60],
  [60, 260],
  [150, 260],
])('after %i notches in and %i out, the center is at the model, and the eye within reach', (inward, outward) => {
  const { driver, manipulator, pose } = start();
  for (let i = 0; i < inward + outward; i++) {
    driver.wheel(i < inward ? -1 : 1);
    driver.advance(0.05);
  }
  driver.rest();
  expect(gap(manipulator.center, [0, 0, 0])).toBeLessThan(2 * manipulator.modelSize);
  expect(-pose.eye[1]).toBeGreaterThan(10);
  expect(-pose.eye[1]).toBeLessThan(102 * manipulator.modelSize);
});

test.each([
  ['a toolbar call', (view) => plumbcam.zoomBy(view, 2)],
  ['a glide that disables input', (view) => (view.setPose(behind), (view.enabled = false))],
])('%s after a rest with no frames starts at its beginning', (_, call) => {
  const { view, pose } = start();
  const eye = [...pose.eye];
  call(view);
  view.frame(5000);
  expect(gap(pose.eye, eye)).toBeLessThan(1);
  expect(view.busy).toBe(true);
});

test('the jitter of fingers that asked for home does not stop the way there, but a real drag does', () => {
  for (const [move, arrives] of [
    [1, true],
    [40, false],
  ]) {
    const { driver, view, pose } = start(new plumbcam.MultiTouchTrackballManipulator());
    const home = [...pose.eye];
    void view.setPose(behind, null);
    for (const id of [1, 2, 3]) driver.down([100 * id, 300], { id, device: 'touch' });
    driver.move([100 + move, 300], { id: 1 });
    for (const id of [1, 2, 3]) driver.up(id);
    driver.rest();
    expect(gap(pose.eye, home) < 1e-9).toBe(arrives);
  }
});

describe('a glide', () => {
  test('goes on round the model when a property changes, and keeps its promise', async () => {
    const { driver, view, manipulator, pose } = start();
    const arrival = view.setPose(behind);
    driver.advance(0.05);
    manipulator.verticalAxisFixed = false;
    view.on('change', () => expect(gap(pose.eye, [0, 0, 0])).toBeGreaterThan(4));
    driver.rest();
    expectNear(pose.eye, behind.eye);
    expect(await arrival).toBe(true);
  });

  test('ends where it is when its target fails', async () => {
    const { driver, view, pose } = start();
    let target = behind;
    const arrival = view.setPose(() => target);
    driver.advance(0.2);
    target = null;
    expect(() => driver.frame()).toThrow(/^pose/);
    const eye = [...pose.eye];
    expect(driver.rest(1)).toBe(true);
    expectNear(pose.eye, eye);
    expect(await arrival).toBe(false);
  });

  test("is not ended by the active member's own key", () => {
    const { driver, view, pose } = start(new KeySwitchManipulator());
    void view.setPose(behind);
    driver.key('Digit1');
    driver.rest();
    expectNear(pose.eye, behind.eye);
  });
});

describe('a manipulator that overrides only the four', () => {
  class Fixed extends CameraManipulator {
    own = behind;
    setNode() {}
    home() {
      this.own = lookAt([0, -10, 0], [0, 0, 0], Z);
    }
    getMatrix = (out) => matrixOf(out, this.own);
    getInverseMatrix = (out) => viewMatrixOf(out, this.own);
  }

  test("has the scene's middle as its center, and is held by limits on every frame", () => {
    const { driver, view, pose } = start(new Fixed());
    expectNear(pose.distance, 10);
    view.constraints.push(plumbcam.limits({ region: { center: [0, 0, 0], radius: 4 } }));
    driver.advance(0.1);
    expectNear(pose.eye, [0, -4, 0]);
  });

  test('says that setPose did not arrive', async () => {
    expect(await start(new Fixed()).view.setPose(behind)).toBe(false);
  });

  test('goes home on handover from inside a KeySwitch too', () => {
    const { driver, view, pose } = start();
    view.setCameraManipulator(new KeySwitchManipulator({ members: [{ manipulator: new Fixed() }] }), false);
    driver.rest();
    expectNear(pose.eye, [0, -10, 0]);
  });
});

test('a model that loads late gives its size at the next redraw', () => {
  let scene = { getBound: () => false };
  const { driver, view, manipulator } = start(new plumbcam.FirstPersonManipulator(), {
    getBound: (out) => scene.getBound(out),
  });
  scene = cube();
  view.requestRedraw();
  driver.frame();
  expectNear(manipulator.speed, Math.sqrt(3) / 4);
});

test('UFO slides up a wall that it is pressed against', () => {
  const { driver, view, pose } = start(
    new plumbcam.UFOManipulator(),
    group(plane(), box([-100, 40, 0], [100, 41, 200])),
  );
  void view.setPose(lookAt([0, 0, 10], [0, 1, 10], Z), null);
  driver.keyDown('KeyW');
  driver.advance(3);
  driver.key('KeyE', 1);
  expect(pose.eye[2]).toBeGreaterThan(30);
});

test('Drive finishes a fall when the page loses focus', () => {
  const { driver, pose } = start(
    new plumbcam.DriveManipulator({ height: 2 }),
    group(plane(), box([-10, -10, 0], [10, 10, 26])),
  );
  driver.key('KeyW', 1.8);
  expect(pose.eye[2]).toBeLessThan(27);
  driver.push({ type: 'cancel' });
  driver.rest();
  expectNear(pose.eye[2], 2);
});

test.each([
  ['bindings[0].buttons', { bindings: [{ on: 'drag', action: 'turn', buttons: 'left' }] }],
  ['bindings[0].about', { bindings: [{ on: 'drag', action: 'turn', about: 'cursor' }] }],
  ['bindings[0].device', { bindings: [{ on: 'drag', action: 'turn', device: 'finger' }] }],
  ["bindings[0].modifiers' keys", { bindings: [{ on: 'drag', action: 'turn', modifiers: { shiftKey: true } }] }],
  ['settle', { settle: 3 }],
  ['motion', { motion: 0.1 }],
])('a bad %s is refused by name', (name, options) => {
  expect(() => new OrbitManipulator(options)).toThrow(`${name} must`);
});

test('an unknown limit is refused by name', () => {
  expect(() => plumbcam.limits({ maxPolarAngle: 1 })).toThrow(/^maxPolarAngle/);
});

test('an axis view asked for during a glide looks at where that was going', () => {
  const { driver, view } = start();
  void view.setPose(lookAt([1, -4, 1], [1, 1, 1], Z));
  driver.advance(0.2);
  expectNear(plumbcam.axisView(view, 'top').eye, [1, 1, 6]);
});

test('Shift and the right arrow move the camera to the right', () => {
  const { driver, pose } = start();
  driver.key('ArrowRight', 0.2, { shiftKey: true });
  expect(pose.eye[0]).toBeGreaterThan(0.1);
});
