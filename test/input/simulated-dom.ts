import { OrbitManipulator, project } from 'plumbcam';
import { attachGamepad, attachInput, lockPointer } from 'plumbcam/dom';
import { createView } from 'plumbcam/three';
import { PerspectiveCamera } from 'three';
import { afterEach, expect, test, vi } from 'vitest';

function stage(canvas = document.body.appendChild(document.createElement('canvas'))) {
  const camera = new PerspectiveCamera(50, 4 / 3).translateZ(10);
  const view = createView(camera, canvas);
  view.setCameraManipulator(new OrbitManipulator({ motion: null }), false);
  return { canvas, camera, view };
}

/** Where the origin shows after a pan of 100 px, in half viewports. */
function pan({ canvas, view }: ReturnType<typeof stage>) {
  const Kind = window.PointerEvent ?? MouseEvent;
  canvas.dispatchEvent(new Kind('pointerdown', { clientX: 100, clientY: 100, buttons: 2 }));
  canvas.dispatchEvent(new Kind('pointermove', { clientX: 200, clientY: 100, buttons: 2 }));
  canvas.dispatchEvent(new Kind('pointerup', { clientX: 200, clientY: 100 }));
  view.frame();
  return project([0, 0, 0], view.pose, view.lens, [0, 0, 0])[0];
}

/** The number of listeners that have been added to any target since the call, less those removed. */
function countListeners() {
  const targets = [window, document, HTMLElement.prototype];
  const [added, removed] = (['addEventListener', 'removeEventListener'] as const).map((method) =>
    targets.map((target) => vi.spyOn(target, method)),
  );
  const calls = (spies) => spies.reduce((sum, spy) => sum + spy.mock.calls.length, 0);
  return () => ({ added: calls(added), left: calls(added) - calls(removed) });
}

/** What an app's unit tests do, under whichever DOM the calling file has asked for. */
export function simulatedDomTests() {
  afterEach(() => {
    vi.unstubAllGlobals();
    vi.restoreAllMocks();
  });

  const oldStyleQuery = () => ({ matches: false, addListener() {}, removeListener() {} });
  test.each([
    ['as it comes', {}],
    ['with nothing optional', { ResizeObserver: undefined, matchMedia: undefined, PointerEvent: undefined }],
    ["with an app's own stand-in for matchMedia", { matchMedia: oldStyleQuery }],
  ])('a View takes a drag, the wheel and keys: %s', async (_, globals) => {
    for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
    const staged = stage();
    const { canvas, camera, view } = staged;
    expect(pan(staged)).toBeCloseTo(100 / 400, 9);
    const place = { clientX: { value: 400 }, clientY: { value: 300 } };
    canvas.dispatchEvent(Object.defineProperties(new WheelEvent('wheel', { deltaY: -100 }), place));
    view.frame();
    expect(camera.position.z).toBeCloseTo(10 * Math.exp(-0.16), 9);
    for (const type of ['keydown', 'keyup']) canvas.dispatchEvent(new KeyboardEvent(type, { code: 'ArrowDown' }));
    view.frame();
    expect(camera.position.y).toBeGreaterThan(0.1);
    attachGamepad(view, canvas);
    expect(await lockPointer(view, canvas)).toBe(false);
    view.dispose();
    expect(canvas.outerHTML).toBe('<canvas></canvas>');
  });

  test('a size that the test has made up is used', () => {
    const canvas = document.body.appendChild(document.createElement('canvas'));
    Object.defineProperties(canvas, { clientWidth: { value: 400 }, clientHeight: { value: 300 } });
    canvas.getBoundingClientRect = () => ({ left: 0, top: 0, width: 400, height: 300 }) as DOMRect;
    const staged = stage(canvas);
    expect([staged.view.width, staged.view.height]).toEqual([400, 300]);
    expect(pan(staged)).toBeCloseTo(100 / 200, 9);
    staged.view.dispose();
  });

  test('an attach that fails at its last step leaves nothing behind', () => {
    const { view } = stage();
    const canvas = document.createElement('canvas');
    vi.stubGlobal('matchMedia', (query: string) => {
      if (query.includes('motion')) throw new Error('Not implemented');
    });
    const count = countListeners();
    expect(() => createView(new PerspectiveCamera(), canvas)).toThrow('Not implemented');
    expect(() => attachInput(view, canvas)).toThrow('Not implemented');
    expect(count().added).toBeGreaterThan(40);
    expect(count().left).toBe(0);
    expect(canvas.outerHTML).toBe('<canvas></canvas>');
    view.dispose();
  });
}
