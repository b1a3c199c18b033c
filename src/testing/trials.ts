import type { Binding } from '../model/bindings.js';
import type { CameraManipulator } from '../view/View.js';
import { box } from './box.js';
import type { Driver, Pixel } from './Driver.js';

/** Things to do to a View of 800 by 600, each under words that follow "after". */
export type Trials = Record<string, (driver: Driver) => unknown>;

const COMMON_KEYS = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'KeyW', 'KeyA', 'KeyS', 'KeyD'];

const pair = (x: number, y: number, reach: number): Pixel[] => [
  [x - reach, y],
  [x + reach, y + reach / 4],
];

const repeat = (count: number, act: (i: number) => unknown): void => {
  for (let i = 0; i < count; i++) act(i);
};

/** What users do, with every key that the manipulator has bindings for. Each ends with nothing held. */
export function ordinaryInput(manipulator: CameraManipulator): Trials {
  const stroke = { duration: 0.5, thrown: true };
  const trials: Trials = {
    'no input': (driver) => driver.advance(0.5),
    'the wheel rolled forward': (driver) => driver.wheel(-2, [450, 320]),
    'the wheel rolled back': (driver) => driver.wheel(2, [450, 320]),
    'a one-finger drag': (driver) => driver.fingers([[380, 330]], [[300, 360]], stroke),
    'a two-finger pinch and drag': (driver) => driver.fingers(pair(400, 320, 50), pair(440, 350, 80), stroke),
    'a double click': (driver) => repeat(2, () => driver.tap([430, 310])),
  };
  for (const [button, buttons] of Object.entries({ left: 1, right: 2, middle: 4 })) {
    trials[`a thrown ${button}-button drag`] = (driver) => driver.drag([380, 310], [500, 370], { ...stroke, buttons });
  }
  const { bindings } = manipulator as { bindings?: unknown };
  const own = Array.isArray(bindings) ? (bindings as Partial<Binding>[]) : [];
  for (const { code, modifiers = {} } of [...COMMON_KEYS.map((code): Partial<Binding> => ({ code })), ...own]) {
    if (!code) continue;
    const held = Object.entries(modifiers).flatMap(([name, down]) => (down ? name : []));
    const state = Object.fromEntries(held.map((name) => [`${name}Key`, true]));
    trials[`${[...held, code].join('+')} held for half a second`] = (driver) => driver.key(code, 0.5, state);
  }
  return trials;
}

/** What devices, browsers and apps do on a bad day. The View drops some of it, and passes on the rest. */
export const badInput: Trials = {
  'events that hold NaN': (driver) => {
    driver.down(driver.middle);
    driver.push({ type: 'pointer', id: 1, device: 'mouse', buttons: 1, x: NaN, y: Infinity });
    driver.push({ type: 'wheel', x: 0, y: 0, dx: NaN, dy: NaN });
    driver.view.frame(NaN);
    driver.up();
  },
  'a drag of no length': (driver) => driver.drag(driver.middle, driver.middle, { thrown: true }),
  'a drag that takes no time': (driver) => driver.drag([100, 100], [700, 500], { duration: 0, thrown: true }),
  'a drag far outside the viewport': (driver) => {
    for (const buttons of [1, 2, 4, 3]) driver.drag(driver.middle, [-30000, 50000], { buttons, thrown: true });
  },
  'a release with no press': (driver) => [driver.up(7), driver.keyUp('KeyW')],
  'two fingers on one spot': (driver) => {
    driver.fingers(pair(400, 300, 0), pair(400, 300, 90));
    driver.fingers(pair(400, 300, 90), pair(400, 300, 0));
  },
  'a wheel event with no movement': (driver) => driver.wheel(0),
  'the wheel spun far forward': (driver) => repeat(200, () => [driver.wheel(-1000), driver.advance(0.02)]),
  'the wheel spun far back': (driver) => repeat(200, () => [driver.wheel(1000), driver.advance(0.02)]),
  'time stamps that stand still or run backwards': (driver) => {
    driver.down([300, 300]);
    repeat(3, (i) => {
      driver.view.push({
        type: 'pointer',
        time: driver.time - 500 * i,
        id: 1,
        device: 'mouse',
        buttons: 1,
        x: i,
        y: 0,
      });
      driver.view.frame(driver.time - 500 * i);
    });
    driver.up();
  },
  'an hour between two frames, during a throw': (driver) => {
    driver.drag([300, 300], [500, 350], { thrown: true });
    driver.frameRate = 1 / 3600;
    driver.advance(3600);
    driver.frameRate = 60;
  },
  'a viewport of one pixel': (driver) => [driver.resize(1, 1), driver.drag([0, 0], [9, 9]), driver.resize(800, 600)],
  'the scene was removed': ({ view }) => view.setSceneData(null),
  'an empty scene': ({ view }) => view.setSceneData({ getBound: () => false }),
  'a scene of one point': ({ view }) => view.setSceneData(box([1, 2, 3], [1, 2, 3])),
};
