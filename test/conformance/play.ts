import { KeySwitchManipulator, lookAt, matrixOf } from 'plumbcam';
import { zoomOn } from 'plumbcam/osg';
import { createHost, loadScene } from './host.js';
import { createManipulator, FRAME_RATE, setOptions, type Rig } from './options.js';

/** Where OpenSceneGraph ignores a bad argument, plumbcam throws. Both change nothing. */
function ignoringRefusal(call: () => void) {
  try {
    call();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
}

/** Plays a case through the public API, and yields what each checkpoint expects with what it got. */
export function* play(folder: string, testCase) {
  const { view, resize } = createHost(folder, testCase);
  const rig: Rig = { folder, targetMatrix: [], laps: 0 };
  const manipulator = createManipulator(testCase, rig);
  const active = () => (manipulator instanceof KeySwitchManipulator ? manipulator.active : manipulator);
  const pointer = { x: view.width / 2, y: view.height / 2, buttons: 0 };

  const place = ({ x, y }) => ({ x: (2 * x) / view.width - 1, y: 1 - (2 * y) / view.height });
  // An event that another handler took is one that the page never pushes.
  const push = ({ t, shiftKey, ctrlKey, altKey, alreadyHandled }, event) =>
    alreadyHandled || view.push({ time: 1000 * t, shiftKey, ctrlKey, altKey, ...event });
  const repeat = (count: number, call: (index: number) => void) =>
    Array.from({ length: count }, (_, index) => call(index));
  const mouse = (step) =>
    push(step, { type: 'pointer', id: -1, device: 'mouse', ...place(pointer), buttons: pointer.buttons });
  const key = (down: boolean) => (step) =>
    repeat(step.count ?? 1, () => push(step, { type: 'key', code: step.code, down }));
  const touch = (buttons: number) => (step) => {
    for (const finger of step.changedTouches)
      push(step, { type: 'pointer', id: finger.id, device: 'touch', ...place(finger), buttons });
  };

  const operations = {
    attach: ({ resetPosition }) => view.setCameraManipulator(manipulator, resetPosition),
    init: () => manipulator.init(),
    setScene: ({ scene }) => view.setSceneData(loadScene(folder, scene)),
    resize: ({ viewport, t }) => resize(viewport, 1000 * t),
    home: () => view.home(),
    homeWithoutCamera: () => manipulator.home(),
    frames: ({ first, count }) => repeat(count, (index) => view.frame((1000 * (first + index)) / FRAME_RATE)),
    pointerdown: mouse,
    pointermove: mouse,
    pointerup: mouse,
    wheel: (step) =>
      repeat(Math.abs(step.notches), () =>
        push(step, { type: 'wheel', ...place(pointer), dx: 0, dy: Math.sign(step.notches) }),
      ),
    keydown: key(true),
    keyup: key(false),
    touchstart: touch(1),
    touchmove: touch(1),
    touchend: touch(0),
    setByMatrix: ({ matrix }) => manipulator.setByMatrix(matrix),
    setByInverseMatrix: ({ matrix }) => manipulator.setByInverseMatrix(matrix),
    lookAt: ({ eye, center, up }) => active().setPose(lookAt(eye, center, up)),
    setPose: ({ eye, rotation }) => active().setByMatrix(matrixOf([], { eye, rotation, distance: 1 })),
    set: ({ options }) => ignoringRefusal(() => setOptions(active(), options, rig)),
    select: ({ index }) => ignoringRefusal(() => manipulator.select(index)),
    moveTarget: ({ matrix }) => (rig.targetMatrix = matrix),
    zoomOn: (sphere) => zoomOn(active(), sphere),
  };

  for (const step of testCase.steps) {
    for (const field of ['x', 'y', 'buttons']) pointer[field] = step[field] ?? pointer[field];
    operations[step.op](step);
    if (!step.expect) continue;
    const matrix = manipulator.getMatrix();
    const { center, distance, azimuth, elevation, velocity, forwardSpeed, sideSpeed, turnRate, timeScale } = active();
    const got = {
      ...{ matrix, center, distance, heading: azimuth, elevation, velocity, forwardSpeed, sideSpeed, timeScale },
      turnPerFrame: turnRate / FRAME_RATE,
      laps: rig.laps,
      active: manipulator.activeIndex,
      fusionDistance: manipulator.fusionDistanceMode === 'absolute' ? manipulator.fusionDistanceValue : undefined,
    };
    yield { step, want: step.expect, got };
  }
}
