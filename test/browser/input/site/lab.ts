import * as plumbcam from 'plumbcam';
import * as dom from 'plumbcam/dom';
import { stage } from './stage.js';

export interface Setup {
  host?: 'page' | 'open' | 'closed' | 'iframe' | 'popup';
  /** Whose `requestAnimationFrame` draws, when the element is in another window. */
  frames?: 'own' | 'host';
  css?: string;
  parentCss?: string;
  tag?: string;
  /** Puts a picture of 600 by 400 inside the element. */
  inside?: 'child' | 'shadow' | 'late';
  innerTag?: string;
  innerCss?: string;
  cooperative?: boolean;
  manipulator?: string;
  preset?: string;
  inertia?: boolean;
}

async function parentIn(host: Setup['host'], css: string): Promise<ParentNode> {
  const parent = document.body.appendChild(document.createElement('div'));
  parent.style.cssText = `position: absolute; left: 0; top: 0; ${css}`;
  if (host === 'open' || host === 'closed') return parent.attachShadow({ mode: host });
  if (host === 'popup') {
    const { body } = window.open('', '', 'width=900,height=700')!.document;
    body.style.margin = '0';
    return body;
  }
  if (host !== 'iframe') return parent;
  const frame = document.createElement('iframe');
  frame.style.cssText = 'width: 810px; height: 610px; border: 0';
  frame.srcdoc = '<body style="margin: 0">';
  await new Promise((resolve) => parent.appendChild(frame).addEventListener('load', resolve));
  return frame.contentDocument!.body;
}

async function createElement({ host, css = '', parentCss = '', tag = 'canvas' }: Setup) {
  const element = (await parentIn(host, parentCss)).appendChild(document.createElement(tag));
  element.style.cssText = `display: block; width: 800px; height: 600px; background: #ccd; ${css}`;
  return element;
}

function fill(element: HTMLElement, { inside, innerTag = 'canvas', innerCss = '' }: Setup) {
  const parent = inside === 'shadow' ? element.attachShadow({ mode: 'open' }) : element;
  lab.inner = parent.appendChild(document.createElement(innerTag));
  lab.inner.style.cssText = `width: 600px; height: 400px; ${innerCss}`;
}

const nextFrame = () => new Promise(requestAnimationFrame);
const WATCHED = 'wheel keydown mousedown click auxclick dblclick contextmenu gesturechange'.split(' ');

const lab = {
  plumbcam,
  dom,
  view: null as unknown as plumbcam.View,
  element: null as unknown as HTMLElement,
  inner: null as unknown as HTMLElement,
  /** Where the browser says the pointer last was, in the element's own pixels. */
  offsets: [0, 0],
  detach: () => {},
  /** What the View was given. */
  events: [] as (plumbcam.ViewEvent & Record<string, never>)[],
  /** What the page heard: types, with `!` after those that were cancelled. */
  heard: [] as string[],
  hints: [] as string[],
  worker: null as unknown as Worker,
  report: null as unknown as { pose: plumbcam.Pose; width: number; busy: boolean; lags: number[] },

  async setUp(setup: Setup = {}) {
    const element = (lab.element = await createElement(setup));
    if (setup.inside && setup.inside !== 'late') fill(element, setup);
    element.addEventListener(
      'pointermove',
      (event) => event.isTrusted && (lab.offsets = [event.offsetX, event.offsetY]),
    );
    const view = (lab.view = stage(
      new plumbcam[`${setup.manipulator ?? 'Orbit'}Manipulator`]({
        motion: setup.inertia ? undefined : null,
        bindings: setup.preset && plumbcam[setup.preset],
      }),
    ));
    view.on('input', (event) => event && lab.events.push({ ...event } as never));
    lab.detach = dom.attachInput(view, element, {
      cooperative: setup.cooperative,
      onHint: (input) => lab.hints.push(input),
    });
    if (setup.inside === 'late') fill(element, setup);
    const clock = setup.frames === 'host' ? element.ownerDocument.defaultView! : window;
    clock.requestAnimationFrame(function draw(time) {
      view.frame(time);
      clock.requestAnimationFrame(draw);
    });
    await lab.pose();
  },

  async setUpWorker() {
    const canvas = (lab.element = (await createElement({})) as HTMLCanvasElement);
    const worker = (lab.worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));
    // Before the worker serves its View, so it misses the first messages.
    dom.attachInput(dom.remoteView(worker), canvas);
    const offscreen = canvas.transferControlToOffscreen();
    worker.postMessage({ canvas: offscreen }, [offscreen]);
    worker.addEventListener('message', ({ data }) => (lab.report = data.report ?? lab.report));
  },

  /** The pose, once what has been sent is drawn. */
  async pose() {
    await nextFrame();
    await nextFrame();
    return plumbcam.clonePose(lab.view.pose);
  },

  /** The pixel at which a world point shows. */
  async pixelOf(point: plumbcam.Vec3) {
    const [x, y] = plumbcam.project([0, 0, 0], await lab.pose(), lab.view.lens, point);
    return [((x + 1) * lab.view.width) / 2, ((1 - y) * lab.view.height) / 2];
  },

  /** Dispatches an event that no driver can make, and says whether it was cancelled. */
  fake(type: string, init: Record<string, unknown> = {}) {
    const kinds = { wheel: WheelEvent, key: KeyboardEvent, pointer: PointerEvent, '': MouseEvent };
    const [, Kind] = Object.entries(kinds).find(([prefix]) => type.startsWith(prefix))!;
    const event = new Kind(type, { bubbles: true, cancelable: true, clientX: 400, clientY: 300, ...init });
    for (const [key, value] of Object.entries(init)) Object.defineProperty(event, key, { value });
    return !lab.element.dispatchEvent(event);
  },

  sent: (type: string) => lab.events.filter((event) => event.type === type),
};

for (const type of WATCHED) {
  document.addEventListener(type, (event) => {
    lab.heard.push(type + (event.defaultPrevented ? '!' : ''));
    // As an app with a menu of its own would.
    if (type === 'contextmenu') event.preventDefault();
  });
}

export type Lab = typeof lab;
Object.assign(window, { lab });
