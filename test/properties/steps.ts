// Everything that can happen to a View, as plain data, so that a failing case prints as its own repro.
import fc from 'fast-check';
import type { UnstampedEvent } from 'plumbcam/testing';
import { manipulators } from '../support/manipulators.js';

export const CODES = [
  ...['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Equal', 'Minus', 'Home', 'Space', 'Enter', 'PageUp'],
  ...['KeyW', 'KeyA', 'KeyS', 'KeyD', 'KeyE', 'KeyF', 'KeyN', 'KeyP', 'KeyX', 'BracketRight', 'MetaLeft'],
  ...['Digit1', 'Digit2', 'Digit3', 'Digit4', 'Digit6', 'Digit7'],
];
export const AXES = ['LeftStickX', 'LeftStickY', 'RightStickX', 'RightStickY', 'RightTrigger', 'RotateZ'];
export const POINTER_IDS = [1, 2, 3];

const { constant, constantFrom, oneof } = fc;
const record = <T>(model: { [K in keyof T]: fc.Arbitrary<T[K]> }) => fc.record(model, { noNullPrototype: true });
const weighted = <T>(weight: number, arbitrary: fc.Arbitrary<T>) => ({ weight, arbitrary });
/** Evenly spread. fast-check's own doubles crowd round zero. */
export const within = (limit: number) => fc.integer({ min: -1000, max: 1000 }).map((n) => (n * limit) / 1000);
const rarely = oneof(weighted(5, constant(false)), constant(true));

export const JUNK = [NaN, Infinity, -Infinity, 1e308, -1e308, undefined, null, '1', {}, []];
const junk = constantFrom<unknown>(...JUNK, 0, -0, -1, 5e-324, 0.5, 199, -999, 2 ** 53);

const position = oneof(weighted(8, within(1)), constantFrom(0, 1, -1), within(200));
const delta = oneof(weighted(8, within(3)), within(1000));
const side = oneof(weighted(3, constantFrom(800, 600)), constantFrom(1, 0, 9000));
const modifiers = { shiftKey: rarely, ctrlKey: rarely, altKey: rarely };
const at = { x: position, y: position };

const event = oneof(
  weighted(
    10,
    record({
      type: constant('pointer'),
      id: constantFrom(1, ...POINTER_IDS),
      device: constantFrom('mouse', 'mouse', 'touch', 'touch', 'touch', 'pen'),
      buttons: constantFrom(1, 1, 1, 0, 0, 2, 4, 3),
      ...at,
      ...modifiers,
    }),
  ),
  record({
    type: constant('pointer'),
    id: constant(1),
    device: constant('lock'),
    buttons: constantFrom(0, 1),
    ...at,
    dx: position,
    dy: position,
  }),
  weighted(3, record({ type: constant('wheel'), ...at, dx: delta, dy: delta, ...modifiers })),
  record({ type: constant('pinch'), ...at, scale: within(2).map(Math.exp), rotation: within(1) }),
  weighted(5, record({ type: constant('key'), code: constantFrom(...CODES), down: fc.boolean(), ...modifiers })),
  record({ type: constant('axis'), code: constantFrom(...AXES), value: oneof(constant(0), within(1)) }),
  record({
    type: constant('command'),
    action: constantFrom('turn', 'pan', 'zoom', 'constructor'),
    dx: delta,
    dy: delta,
    ambient: rarely,
  }),
  record({ type: constant('resize'), width: side, height: side }),
  oneof(
    record({ type: constant('cancel'), id: constantFrom(undefined, ...POINTER_IDS) }),
    record({ type: constant('preference'), reducedMotion: fc.boolean() }),
    record({ type: constant('unheard of') }),
  ),
) as fc.Arbitrary<UnstampedEvent>;

/** In model sizes, from the scene's center. */
const point = fc.tuple(...([0, 1, 2].map(() => oneof(weighted(4, within(2)), constant(0))) as Triple));
type Triple = [fc.Arbitrary<number>, fc.Arbitrary<number>, fc.Arbitrary<number>];

const kind = <K extends string, T>(name: K, model: { [F in keyof T]: fc.Arbitrary<T[F]> }) =>
  record<T>(model).map((fields) => ({ do: name, ...fields }));

export const drag = kind('drag', {
  to: fc.tuple(within(1), within(1)),
  buttons: constantFrom(1, 2, 4),
  thrown: fc.boolean(),
  events: constantFrom(1, 3, 50),
});

export const input = oneof(
  weighted(12, kind('event', { event })),
  weighted(6, kind('advance', { seconds: constantFrom(0.016, 0.016, 0, 0.001, 0.05, 0.3) })),
  drag,
  kind('taps', { at: fc.tuple(within(200), within(200)), count: constantFrom(1, 2) }),
);

const badInput = oneof(
  weighted(4, kind('damagedEvent', { event, field: fc.nat(9), value: junk })),
  kind('notAnEvent', { value: junk }),
  kind('strayEvent', { event, offset: constantFrom(-5, -1e4, 100, 1e9) }),
  kind('strayFrame', { offset: constantFrom(NaN, Infinity, -5, -1e4, 100, 1e9) }),
  kind('sleep', { seconds: constantFrom(2, 3600) }),
);

const sceneName = constantFrom('own', 'none', 'empty', 'point', 'tiny', 'far', 'NaN');
const fov = oneof(weighted(3, constant(undefined)), constantFrom(0.01, 1, 3));

const change = oneof(
  kind('scene', { name: sceneName, reset: fc.boolean() }),
  kind('up', { name: constantFrom('own', 'y', 'oblique'), reset: fc.boolean() }),
  kind('moveNode', { to: point, angle: within(3) }),
  kind('lens', { name: constantFrom('perspective', 'orthographic', 'narrow', 'offCenter', 'NaN') }),
  kind('limits', { name: constantFrom('none', 'distance', 'elevation', 'heading', 'region', 'all') }),
  weighted(2, kind('option', { pick: fc.nat(99), value: fc.nat(11) })),
  kind('badOption', { pick: fc.nat(99), value: constantFrom<unknown>(NaN, Infinity, 'many', {}) }),
  kind('enable', { enabled: fc.boolean() }),
  kind('transition', { duration: constantFrom(null, 0, 0.2) }),
  kind('handover', { to: constantFrom('own', 'own', 'none', ...manipulators.map(({ name }) => name)), reset: rarely }),
  kind('place', { how: constantFrom('setPose', 'chase', 'setByMatrix'), eye: point, center: point, up: point, fov }),
  weighted(2, kind('write', { how: constantFrom('move', 'aim', 'zoom', 'NaN'), eye: point, center: point, up: point })),
  kind('refill', { name: sceneName, notice: constantFrom('contents', 'moved', 'none') }),
  kind('link', { to: constantFrom('none', 'perspective', 'orthographic') }),
  kind('follow', { how: constantFrom('none', 'smooth', 'rigid', 'several') }),
  kind('shake', {}),
  kind('call', { name: constantFrom('home', 'fit', 'top', 'requestRedraw', 'refresh', 'interrupt', 'init', 'frame') }),
);

const signal = constantFrom('redraw', 'start', 'change', 'rest', 'input', 'beforeFrame', 'follow', 'frame');
const inLinkedView = kind('dragLinked', {
  to: fc.tuple(within(1), within(1)),
  buttons: constantFrom(1, 2),
  thrown: fc.boolean(),
});
const direct = oneof(weighted(24, input), weighted(4, badInput), weighted(12, change), inLinkedView);

/** A listener takes no time, so it is given only steps that take none. */
const instant = oneof(weighted(3, change), kind('event', { event }));

export const step = oneof(weighted(12, direct), kind('listen', { signal, step: instant }));

/** A listener or a scene query that throws once. */
export const mishap = oneof(kind('throwInListener', { signal }), kind('throwInScene', { after: fc.nat(6) }));

export type Step = typeof step | typeof mishap extends fc.Arbitrary<infer T> ? T : never;
