import { attachSpaceMouse } from 'plumbcam/dom';
import { afterEach, expect, test, vi } from 'vitest';
import { stage } from '../navigation/stage.js';

afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

class Device extends EventTarget {
  opened = false;
  vendorId = 0x256f;
  productId = 0xc635;
  async open() {
    this.opened = true;
  }
  async close() {
    this.opened = false;
  }
}

function desk(device = new Device()) {
  vi.useFakeTimers();
  const hid = new EventTarget();
  vi.stubGlobal('navigator', { hid });
  const scene = stage();
  const axes = {};
  scene.view.on('input', (event) => event?.type === 'axis' && (axes[event.code] = event.value));
  return {
    ...scene,
    axes,
    device,
    detach: attachSpaceMouse(scene.view, device),
    plug: (type, plugged) => hid.dispatchEvent(Object.assign(new Event(type), { device: plugged })),
    report(reportId, counts, from = device) {
      const data = new DataView(new ArrayBuffer(1 + 2 * counts.length), 1);
      counts.forEach((count, i) => data.setInt16(2 * i, count, true));
      const event = Object.assign(new Event('inputreport'), { reportId, data });
      from.dispatchEvent(Object.defineProperty(event, 'timeStamp', { value: scene.driver.time }));
    },
  };
}

const expected = { TranslateX: 0.1, TranslateY: -0.3, TranslateZ: -0.2, RotateX: 0.5, RotateY: 1, RotateZ: 1 };

test('both report layouts give the same axes, and other reports give none', () => {
  const split = desk();
  split.report(1, [35, -70, 105]);
  split.report(2, [175, 350, -500]);
  expect(split.axes).toEqual(expected);

  const joined = desk();
  joined.report(3, [99, 99, 99, 99, 99, 99]);
  joined.report(0x17, [99]);
  joined.report(1, [99]);
  joined.report(1, [3, -3, 0, 0, 5, 0]);
  expect(joined.axes).toEqual({});
  joined.report(1, [35, -70, 105, 175, 350, -500]);
  expect(joined.axes).toEqual(expected);
});

test.each([
  ['right', [350, 0, 0, 0, 0, 0], [1, 0]],
  ['up', [0, 0, -350, 0, 0, 0], [0, -1]],
])('pushing the cap %s takes the model that way', (_, counts, way) => {
  const { report, driver, pixelOf } = desk();
  report(1, counts);
  driver.advance(0.2);
  const [x, y] = pixelOf([0, 0, 0]);
  expect([x - 400, y - 300].map((pixels) => Math.sign(Math.round(pixels)) + 0)).toEqual(way);
});

test.each(
  Object.entries({
    'letting go': ({ report }) => report(1, [0, 0, 0]),
    unplugging: ({ plug, device }) => plug('disconnect', device),
    silence: () => vi.advanceTimersByTime(600),
    detaching: ({ detach }) => detach(),
    'hiding the page': ({ report }) => (vi.stubGlobal('document', { hidden: true }), report(1, [350, 0, 0])),
  }),
)('%s stops the camera', (_, act) => {
  const session = desk();
  session.report(1, [350, 0, 0]);
  session.plug('disconnect', new Device());
  expect(session.driver.rest(1)).toBe(false);
  act(session);
  expect(session.driver.rest(1)).toBe(true);
});

test('plugging it in again resumes, until the View is disposed of', async () => {
  const { plug, device, report, axes, view } = desk();
  const [again, other, late] = [new Device(), Object.assign(new Device(), { productId: 1 }), new Device()];
  expect(device.opened).toBe(true);
  plug('disconnect', device);
  plug('connect', other);
  plug('connect', again);
  report(1, [350, 0, 0], again);
  expect([axes.TranslateX, other.opened, again.opened]).toEqual([1, false, true]);
  view.dispose();
  plug('connect', late);
  await vi.runAllTimersAsync();
  expect([again.opened, late.opened]).toEqual([false, false]);
});

test('a device that the app opened stays open, and one that is none is named', async () => {
  const { detach, device, view } = desk(Object.assign(new Device(), { opened: true }));
  detach();
  await vi.runAllTimersAsync();
  expect(device.opened).toBe(true);
  expect(() => attachSpaceMouse(view, undefined)).toThrow(/device/);
});
