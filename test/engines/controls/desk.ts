import { JSDOM } from 'jsdom';
import { OrthographicCamera, PerspectiveCamera } from 'three';
import { onTestFinished } from 'vitest';

export const { window } = new JSDOM();

/** In milliseconds: what `performance.now` gives after `stopClock`. Fake timers would round a sixtieth of a second. */
export const clock = { time: 0 };

/** Stops the page's clock for one test. */
export function stopClock() {
  clock.time = 0;
  performance.now = () => clock.time;
  onTestFinished(() => void Reflect.deleteProperty(performance, 'now'));
}

/** An element with a layout, in a document of its own, and hands to work it with. */
export function createDesk({ left = 0, top = 0, width = 800, height = 600, scale = 1 } = {}) {
  const page = window.document.implementation.createHTMLDocument();
  const element = page.body.appendChild(page.createElement('canvas'));
  const size = { width, height };
  Object.defineProperties(element, {
    clientWidth: { get: () => size.width },
    clientHeight: { get: () => size.height },
  });
  Object.assign(element, {
    getBoundingClientRect: () => ({ left, top, width: size.width * scale, height: size.height * scale }),
    setPointerCapture() {},
    releasePointerCapture() {},
  });

  /** Says whether the event was cancelled. Any field may be given, even one that no browser would send. */
  const send = (type, fields = {}) =>
    !element.dispatchEvent(Object.assign(new window.Event(type, { bubbles: true, cancelable: true }), fields));
  const at = ([x, y]) => ({ clientX: x, clientY: y, pageX: x, pageY: y });
  const mouse = (phase, point, fields = {}) =>
    send(`pointer${phase}`, { pointerId: 1, pointerType: 'mouse', button: 0, ...at(point), ...fields });
  return {
    element,
    size,
    send,
    mouse,
    finger: (phase, id, point) => send(`pointer${phase}`, { pointerId: id, pointerType: 'touch', ...at(point) }),
    wheel: (deltaY, point = [400, 300], fields = {}) =>
      send('wheel', { deltaY, deltaMode: 0, ...at(point), ...fields }),
    drag(from, to, fields = {}) {
      mouse('down', from, fields);
      mouse('move', to);
      mouse('up', to);
    },
  };
}

export function createCamera(orthographic = false, position = [0, 6, 8]) {
  const camera = orthographic ? new OrthographicCamera(-4, 4, 3, -3) : new PerspectiveCamera(50, 4 / 3);
  camera.position.fromArray(position);
  return camera;
}
