import type { KeyInput } from '../model/events.js';
import { copyModifiers, createHost, inputElements, type InputTarget } from './host.js';

/** Controls that are typed into, and so have a use for every key. */
const FIELDS = ':read-write, select';
/** Controls that have a use for the keys that move a cursor. */
const CURSOR_CONTROLS =
  '[type=range], [type=radio], :is([role=slider], [role=radio], [role=tab], [role=option], [role=treeitem], [role^=menuitem])';
const CURSOR_KEYS = /^(Arrow|Page|Home$|End$)/;
const PRESSING_KEYS = /^(Space|Enter|NumpadEnter|Tab|Escape)$/;

const targetOf = (event: Event): Element => event.composedPath()[0] as Element;

function needsKey(control: Element, code: string): boolean {
  return (
    PRESSING_KEYS.test(code) || control.matches(FIELDS) || (CURSOR_KEYS.test(code) && control.matches(CURSOR_CONTROLS))
  );
}

/**
 * Keeps the camera's keys alive beside an app's own controls: those inside `panel`. One that is used with a pointer
 * hands the focus to the View's element. One that is reached by keyboard keeps it, and passes on the keys that it has
 * no use for. It ends as `attachInput` does.
 */
export function shareKeys(view: InputTarget, panel: HTMLElement): () => void {
  const host = createHost(view, panel);
  /** Whether the press of each key that is down was used. */
  const held = new Map<string, boolean>();
  let byPointer = false;

  const isOnControl = (event: Event): boolean => targetOf(event) !== inputElements.get(view);
  const send = (event: Event, code: string, down: boolean): boolean =>
    view.push(
      copyModifiers<KeyInput>({ type: 'key', time: event.timeStamp + host.skew, code, down }, event as KeyboardEvent),
    );

  host.listen(panel, 'keydown', (event: KeyboardEvent) => {
    const { code } = event;
    byPointer = false;
    if (!isOnControl(event) || event.defaultPrevented || needsKey(targetOf(event), code)) return;
    if (!event.repeat) held.set(code, send(event, code, true));
    if (held.get(code)) event.preventDefault();
  });
  host.listen(panel, 'keyup', (event: KeyboardEvent) => {
    if (held.delete(event.code)) send(event, event.code, false);
  });

  // A key that is held while the focus leaves never says that it has gone up.
  function releaseKeys(): void {
    for (const code of held.keys()) view.push({ type: 'key', time: view.time, code, down: false });
    held.clear();
  }
  host.listen(panel, 'focusout', releaseKeys);
  host.undo.push(releaseKeys);

  function notePointer(): void {
    byPointer = true;
  }
  host.listen(panel, 'pointerdown', notePointer, true);
  host.listen(panel, 'click change', (event) => {
    const control = targetOf(event);
    const isDone = event.type === 'change' ? control.matches('select') : !control.closest(FIELDS);
    // The app's own listener may have moved the focus on purpose, as into a dialog. Safari gives a button none.
    const { activeElement } = control.getRootNode() as Document | ShadowRoot;
    if (byPointer && isDone && isOnControl(event) && (!activeElement || activeElement.contains(control))) {
      inputElements.get(view)?.focus({ preventScroll: true, focusVisible: false });
    }
  });
  return host.detach;
}
