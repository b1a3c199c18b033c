import { capturePointer, createHost, type Host, type InputTarget } from '../dom/host.js';
import { shareKeys } from '../dom/shareKeys.js';
import { check } from '../model/checks.js';

/** The colours of all widgets. The defaults follow the page's `color-scheme`. */
const THEME = `
:host {
  --face: var(--plumbcam-face, light-dark(#fff, #39424e));
  --line: var(--plumbcam-line, light-dark(#7d8896, #8b96a5));
  --text: var(--plumbcam-text, light-dark(#1d2530, #f2f5f8));
  --accent: var(--plumbcam-accent, light-dark(#1458b3, #8fc1ff));
  position: absolute;
  pointer-events: none;
  -webkit-user-select: none;
  user-select: none;
  -webkit-tap-highlight-color: transparent;
}
:host([hidden]) { display: none }
@media (forced-colors: active) {
  :host { --face: ButtonFace; --line: ButtonText; --text: ButtonText; --accent: Highlight }
}`;

/** Has widgets placed relative to their parent. With no specificity, it yields to any rule of the app's. */
const CONTAINER = ':where(:not(body):has(> [data-plumbcam-widget])) { position: relative }';

/** A widget's element, with its ties to the page and the View, and the shadow root that it draws in. */
export interface Widget extends Host {
  readonly root: ShadowRoot;
}

/** Adds an element of class `plumbcam-NAME` to `parent`. A shadow root keeps the page's styles and `css` apart. */
export function createWidget(view: InputTarget, parent: HTMLElement, name: string, css: string): Widget {
  const showsChildren = parent?.ownerDocument?.defaultView && parent.localName !== 'canvas';
  check(showsChildren, 'parent', 'an element of a page, such as the one round the canvas');
  const element = parent.ownerDocument.createElement('div');
  const host = createHost(view, element);
  // Unlike a style element, a constructed sheet passes any content security policy.
  const sheetOf = (text: string): CSSStyleSheet => {
    const sheet = new host.window.CSSStyleSheet();
    sheet.replaceSync(text);
    return sheet;
  };
  const root = element.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [sheetOf(THEME + css)];
  element.className = `plumbcam-${name}`;
  element.dataset.plumbcamWidget = '';
  parent.append(element);

  const tree = parent.getRootNode();
  const page = tree instanceof host.window.ShadowRoot ? tree : parent.ownerDocument;
  const containerSheet = sheetOf(CONTAINER);
  // A simulated DOM, as in an app's unit tests, may have no such list.
  page.adoptedStyleSheets = [...(page.adoptedStyleSheets ?? []), containerSheet];
  host.undo.push(shareKeys(view, element), () => {
    element.remove();
    page.adoptedStyleSheets = page.adoptedStyleSheets.filter((sheet) => sheet !== containerSheet);
  });

  // The parent may be the element that takes the View's input, or the app's picks.
  host.listen(element, 'pointerdown click dblclick', (event) => event.stopPropagation());
  // A press must not take the focus, since the View lets go of every key and finger when its element loses it.
  host.listen(element, 'mousedown contextmenu', (event) => event.preventDefault());
  return Object.assign(host, { root });
}

/** What a widget does with a pointer that is pressed on it. */
export interface Grip {
  move(event: PointerEvent): void;
  /** The pointer has let go, or has been lost. */
  end(): void;
}

/** Follows one pointer at a time, from a press within `handle` to its end. `begin` is given the press. */
export function followPointer(widget: Widget, handle: Element, begin: (press: PointerEvent) => Grip): void {
  let grip: Grip | null = null;
  let pointerId = NaN;
  function end(): void {
    grip?.end();
    grip = null;
    pointerId = NaN;
  }

  widget.listen(handle, 'pointerdown', (event: PointerEvent) => {
    if (grip || event.button !== 0 || !widget.view.enabled) return;
    if (!capturePointer(event)) return;
    pointerId = event.pointerId;
    grip = begin(event);
  });
  widget.listen(handle, 'pointermove', (event: PointerEvent) => {
    if (event.pointerId === pointerId) grip?.move(event);
  });
  const endOwn = (event: PointerEvent): void => {
    if (event.pointerId === pointerId) end();
  };
  // For an element that has been removed, the loss of capture goes to the document.
  widget.listen(widget.window, 'pointerup pointercancel lostpointercapture', endOwn, true);
  widget.listen(widget.window, 'blur', end);
  widget.undo.push(end);
}
