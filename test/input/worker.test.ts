import { KeySwitchManipulator, mapBindings, OrbitManipulator, revitBindings, View, type ViewEvent } from 'plumbcam';
import { attachInput, remoteView, serveView, type Channel } from 'plumbcam/dom';
import { expect, test } from 'vitest';

/** Two ends that deliver copies at once, and lose what nobody listens for. */
function channels(): Channel[] {
  const ends = [new EventTarget(), new EventTarget()];
  const post = (to: EventTarget) => (data: unknown) =>
    to.dispatchEvent(new MessageEvent('message', { data: structuredClone(data) }));
  return ends.map((end, i) => Object.assign(end, { postMessage: post(ends[1 - i]) }) as Channel);
}

test('plumbcam/dom imports with no DOM, and names a missing element', () => {
  expect(globalThis).not.toHaveProperty('document');
  expect(() => attachInput(new View(), null!)).toThrow(/^element must be/);
});

test.each(['page', 'worker'])('the size arrives when the %s starts first', (first) => {
  const [page, worker] = channels();
  const view = new View();
  if (first === 'worker') serveView(view, worker);
  const remote = remoteView(page);
  remote.push({ type: 'resize', time: 0, width: 300, height: 200 });
  if (first === 'page') serveView(view, worker);
  for (const other of [null, 'text', { hello: true }]) page.postMessage(other);
  expect([view.width, view.height]).toEqual([300, 200]);
  view.enabled = false;
  expect(remote.enabled).toBe(false);
});

const at = { time: 0, x: 0, y: 0 };
const presses = (device: string, ...buttons: number[]) =>
  buttons.map((buttons, id) => ({ ...at, type: 'pointer', device, id, buttons }));
const SEQUENCES = [
  ...[1, 2, 4, 8].map((buttons) => presses('mouse', buttons)),
  presses('touch', 1, 1, 1, 1),
  [{ ...at, type: 'wheel', dx: 0, dy: 1 }],
  [{ ...at, type: 'wheel', dx: 1, dy: 0 }],
  [{ ...at, type: 'pinch', scale: 2 }],
  ...['ArrowUp', 'Home', 'KeyJ', 'Digit2'].map((code) => [{ type: 'key', time: 0, code, down: true }]),
  [{ type: 'key', time: 0, code: 'Minus', down: true, ctrlKey: true }],
] as ViewEvent[][];

test.each([
  ['the defaults', () => new OrbitManipulator()],
  ['a CAD preset', () => new OrbitManipulator({ bindings: revitBindings })],
  ['the map preset', () => new OrbitManipulator({ bindings: mapBindings })],
  ['a KeySwitch', () => new KeySwitchManipulator()],
])('the page foretells what a View with %s will use', (_, create) => {
  for (const sequence of SEQUENCES) {
    const [local, served] = [new View(), new View()];
    for (const view of [local, served]) view.setCameraManipulator(create());
    const [page, worker] = channels();
    serveView(served, worker);
    const remote = remoteView(page);
    for (const event of sequence) expect(remote.push(event), JSON.stringify(event)).toBe(local.push(event));
  }
});

test('frames send nothing while nothing changes', () => {
  const [page, worker] = channels();
  const view = new View();
  view.setCameraManipulator(new KeySwitchManipulator());
  serveView(view, worker);
  let messages = 0;
  page.addEventListener('message', () => messages++);
  for (let frame = 0; frame < 10; frame++) view.frame(frame);
  expect(messages).toBe(0);
  (view.cameraManipulator as KeySwitchManipulator).select(1);
  view.frame(10);
  expect(messages).toBe(1);
});
