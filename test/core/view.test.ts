import { describe, expect, test, vi } from 'vitest';
import { CameraManipulator, clonePose, flatFrame, glide, lookAt, OrbitManipulator, View } from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { box } from '../support/scenes.js';
import { expectNear, roll } from './support.js';

const Z = [0, 0, 1];
const east = lookAt([6, 0, 0], [0, 0, 0], Z);
const cube = box([-1, -1, -1], [1, 1, 1]);
const cameraWith = (lens) => ({ readLens: (out) => void Object.assign(out, lens), write: vi.fn() });
const aspectOf = ({ lens }) => (lens.right - lens.left) / (lens.top - lens.bottom);

function start(manipulator = new OrbitManipulator()) {
  const driver = new Driver(manipulator, { scene: cube, transition: glide() });
  driver.frame();
  return { driver, manipulator, view: driver.view };
}

/** The names of the signals from now on, in order. */
function listen(view, names = ['redraw', 'start', 'change', 'rest', 'input', 'beforeFrame', 'frame', 'dispose']) {
  const log = [];
  for (const name of names) view.on(name, () => log.push(name));
  return log;
}

test('a bare View has its defaults', () => {
  const view = new View();
  expect(view).toMatchObject({ width: 800, height: 600, enabled: true, reducedMotion: false, busy: false, time: 0 });
  expect(view).toMatchObject({ fusionDistanceMode: 'proportional', fusionDistanceValue: 1, transition: null });
  expect(view).toMatchObject({ sceneData: null, cameraManipulator: null, bound: null, clipRange: null });
  expectNear(view.pose.eye, [0, -1, 0]);
  expectNear(aspectOf(view), 4 / 3);
});

test.each([
  ['manipulator', (view) => view.setCameraManipulator({})],
  ['manipulator', (view) => view.setCameraManipulator(undefined)],
  ['scene', (view) => view.setSceneData({})],
  ['scene', (view) => view.setSceneData(undefined)],
  ['coordinateFrame', (view) => view.setCoordinateFrame(Z)],
  ['camera', (view) => view.setCamera({})],
  ['camera', (view) => view.setCamera(null)],
  ['name', (view) => view.on('toString', () => {})],
  ['listener', (view) => view.on('change', null)],
  ['transition.duration', (view) => (view.transition = undefined)],
  ['transition.duration', (view) => view.home({ ...glide(), duration: -1 })],
  ['transition.easing', (view) => view.setPose(east, { ...glide(), easing: 'linear' })],
  ['transition.path', (view) => view.move(() => {}, { ...glide(), path: null })],
  ['transition.duration', () => glide({ duration: NaN })],
])('a bad %s is refused by name, and changes nothing', (name, call) => {
  const { driver, manipulator, view } = start();
  const { transition, coordinateFrame } = view;
  const pose = clonePose(view.pose);
  expect(() => call(view)).toThrow(new RegExp(`${name} must be \\w`));
  driver.advance(0.2);
  expect(view).toMatchObject({ pose, transition, coordinateFrame, sceneData: cube, cameraManipulator: manipulator });
});

describe('with no manipulator', () => {
  test('it holds the pose that it is given, and hands it to the first', () => {
    const view = new View({ scene: cube });
    void view.setPose(east);
    view.frame(0);
    view.setCoordinateFrame(flatFrame(Z), false);
    view.setCameraManipulator(new OrbitManipulator(), false);
    expectNear(view.cameraManipulator.pose.eye, east.eye);
  });

  test('it keeps the picture that the last one left, and frees that one', () => {
    const { driver, manipulator, view } = start();
    driver.drag([400, 300], [500, 300]);
    const { eye } = clonePose(view.pose);
    view.setCameraManipulator(null);
    driver.advance(1);
    expectNear(view.pose.eye, eye);
    expect(manipulator).toMatchObject({ view: null, moving: false });
  });
});

test('a new up sends the manipulator home or, if told not to, levels it where it stands', () => {
  const { driver, view } = start();
  void view.setPose(east, null);
  view.setCoordinateFrame(flatFrame([0, 1, 0]), false);
  driver.frame();
  expectNear(roll(view.pose), 0, 0.01);
  driver.rest();
  expectNear(view.pose.eye, east.eye);
  expectNear(roll(view.pose, [0, 1, 0]), 0);
  view.setCoordinateFrame(flatFrame(Z));
  driver.rest();
  expectNear(view.pose.eye[0], 0);
});

describe('input', () => {
  const command = (view, ambient) =>
    view.push({ type: 'command', time: view.time, action: 'turn', dx: 0.1, dy: 0, ambient });
  /** Uses every event, and never moves. */
  const eager = () => Object.assign(new CameraManipulator(), { handle: () => true });

  test('is not used when there is nothing to use it', () => {
    for (const view of [new View(), start(new CameraManipulator()).view]) {
      expect(view.push({ type: 'pointer', time: 0, id: 1, device: 'mouse', x: 0, y: 0, buttons: 1 })).toBe(false);
      view.dispose();
    }
  });

  test('that is used signals start at once, and ends a move', async () => {
    const { view } = start(eager());
    const log = listen(view, ['start']);
    const arrival = view.setPose(east);
    command(view, false);
    expect([log, await arrival]).toEqual([['start'], false]);
  });

  test('that is ambient signals no start, and yields to a move and to reduced motion', () => {
    const { driver, view } = start(eager());
    const log = listen(view, ['start']);
    expect([command(view, true), log]).toEqual([true, []]);
    void view.setPose(east);
    expect(command(view, true)).toBe(false);
    driver.rest();
    view.push({ type: 'preference', time: view.time, reducedMotion: true });
    expect([command(view, false), command(view, true)]).toEqual([true, false]);
  });

  test('goes on when the View is enabled again', () => {
    const { driver, view } = start();
    driver.down([400, 300]);
    driver.move([450, 300]);
    view.enabled = true;
    expect(view.cameraManipulator.engaged).toBe(true);
  });

  test('meets the present lens, except in mid-drag', () => {
    const { driver, view } = start();
    const lens = { left: -1, right: 1, bottom: -1, top: 1 };
    view.setCamera(cameraWith(lens));
    const acts = [() => driver.down([400, 300]), () => driver.move([450, 300]), () => driver.keyDown('KeyQ')];
    const aspects = acts.map((act) => ((lens.right += 2), act(), aspectOf(view)));
    expect(aspects).toEqual([2, 2, 4]);
  });
});

describe('signals', () => {
  test('come in order, and only a frame that differs is a change', () => {
    const view = new View();
    const log = listen(view);
    view.frame(0);
    expect(log.splice(0)).toEqual(['redraw', 'beforeFrame', 'input', 'change', 'frame']);
    view.frame(10);
    expect(log.splice(0)).toEqual(['beforeFrame', 'input', 'frame']);
    void view.setPose(east, glide({ duration: 0.02 }));
    view.frame(20);
    expect(log.splice(0)).toEqual(['redraw', 'beforeFrame', 'input', 'start', 'change', 'frame', 'redraw']);
    view.frame(30);
    expect(log.splice(0)).toEqual(['beforeFrame', 'input', 'change', 'rest', 'frame']);
  });

  test.each([
    ['requestFrame', (view) => view.requestFrame()],
    ['requestRedraw', (view) => view.requestRedraw()],
    ['a new camera', (view) => view.setCamera(cameraWith({}))],
    ['disabling', (view) => (view.enabled = false)],
    ['a resize', (view) => view.push({ type: 'resize', time: 0, width: 5, height: 5 })],
    ['a preference', (view) => view.push({ type: 'preference', time: 0, reducedMotion: true })],
    ["the manipulator's own setter", (view) => view.cameraManipulator.setPose(east)],
  ])('%s asks for one frame', (_, act) => {
    const { view } = start(new CameraManipulator());
    const log = listen(view, ['redraw']);
    view.push({ type: 'key', time: 0, code: 'KeyQ', down: true });
    expect(log).toEqual([]);
    act(view);
    act(view);
    expect(log).toEqual(['redraw']);
  });

  test('what a beforeFrame listener does shows in that frame, and asks for no other', () => {
    const { driver, view } = start();
    const log = listen(view, ['redraw']);
    view.on('beforeFrame', () => void view.setPose(east, null));
    driver.frame();
    expectNear(view.pose.eye, east.eye);
    expect(log).toEqual([]);
  });

  test('a frame or a refresh from inside a frame does nothing', () => {
    const camera = cameraWith({});
    const view = new View({ camera });
    view.on('frame', () => (view.frame(50), view.refresh()));
    view.frame(0);
    expect([camera.write.mock.calls.length, view.time]).toEqual([1, 0]);
  });

  test('a listener that is taken off hears no more, and the others go on', () => {
    const view = new View();
    const log = listen(view, ['frame']);
    const stop = view.on('frame', () => log.push('stopped'));
    stop();
    view.frame(0);
    expect(log).toEqual(['frame']);
  });
});

describe('the camera', () => {
  test('is read and written as soon as it is swapped in', () => {
    const view = new View();
    const camera = cameraWith({ left: -1, right: 1, bottom: -0.5, top: 0.5 });
    view.setCamera(camera);
    expect(camera.write).toHaveBeenCalledExactlyOnceWith(view);
    view.push({ type: 'resize', time: 0, width: 100, height: 400 });
    expect([aspectOf(view), view.width, view.height]).toEqual([2, 100, 400]);
  });

  test.each([{ left: 1 }, { bottom: 0.5 }, { top: NaN }, { right: Infinity }, { top: Infinity }])(
    'keeps its last good lens when given %j',
    (fault) => {
      const lens = { left: -1, right: 1, bottom: -0.5, top: 0.5 };
      const view = new View({ camera: cameraWith(lens) });
      Object.assign(lens, fault);
      view.frame(0);
      expect(aspectOf(view)).toBe(2);
    },
  );

  test.each([
    [-1, 9, true, { near: -1, far: 9 }],
    [1, 9, false, null],
    [9, 9, true, null],
    [NaN, 9, true, null],
    [1, Infinity, true, null],
  ])('takes planes at %d and %d, chosen: %s, as %j', (near, far, chosen, expected) => {
    const { manipulator, view } = start();
    manipulator.clipping = (out) => !!Object.assign(out, { near: 2, far: 3 });
    view.refresh();
    expect(view.clipRange).toEqual({ near: 2, far: 3 });
    view.clipping = (out) => Object.assign(out, { near, far }) && chosen;
    view.refresh();
    expect(view.clipRange).toEqual(expected);
  });
});

test('a disposed View has let go of everything, and takes nothing on', async () => {
  const { manipulator, view } = start();
  const camera = cameraWith({});
  view.setCamera(camera);
  const arrival = view.setPose(east);
  const log = listen(view, ['dispose', 'frame']);
  const { time } = view;
  camera.write.mockClear();
  view.dispose();
  view.dispose();
  expect(await arrival).toBe(false);
  expect(manipulator.view).toBe(null);

  view.setCameraManipulator(new OrbitManipulator());
  view.frame(time + 50);
  view.push({ type: 'resize', time: time + 60, width: 5, height: 5 });
  expect(await view.setPose(east)).toBe(false);
  expect(view).toMatchObject({ cameraManipulator: null, time, width: 800 });
  expect([log, camera.write.mock.calls]).toEqual([['dispose'], []]);
});
