import { describeControls } from 'plumbcam';
import { numbered } from '../kinds.js';
import type { Viewer } from '../Viewer.js';
import { byId, create } from './dom.js';

/** Letters that press a button of the toolbar. No manipulator's defaults use them. */
const shortcuts = [
  { key: 'z', button: 'fit', does: 'Fit' },
  { key: 'o', button: 'orthographic', does: 'Orthographic' },
  { key: 'm', button: 'manipulator', does: 'Manipulators' },
  { key: '?', button: 'help-button', does: 'This help' },
];

function listRows(list: HTMLElement, rows: string[][]): void {
  list.replaceChildren(...rows.flatMap(([does, inputs]) => [create('dt', does!), create('dd', inputs!)]));
}

function mountHelp(viewer: Viewer): void {
  listRows(byId('help-keys'), [
    ['Home', 'Space'],
    ...shortcuts.map(({ key, does }) => [does, key.toUpperCase()]),
    [numbered.join(', '), '1 to 7'],
  ]);
  viewer.onChange(() => {
    byId('help-title').textContent = viewer.kindName;
    byId('help-summary').textContent = viewer.kind.summary;
    const rows = describeControls(viewer.manipulator!).map(({ action, inputs }) => [action, inputs.join(', ')]);
    listRows(byId('help-bindings'), rows);
  });
}

/** The viewer's own keys, which yield to the manipulator's, and the help that lists both. */
export function mountKeys(viewer: Viewer): void {
  mountHelp(viewer);
  const canvas = byId('canvas');
  addEventListener('keydown', (event) => {
    const { key, code, target } = event;
    // A ring round the whole page is for those who tab to it, not for those who steer by keys.
    if (key === 'Tab') canvas.classList.remove('quiet-focus');
    const typing = (target as Element).matches('select, [type=number]');
    const modified = event.ctrlKey || event.altKey || event.metaKey;
    if (event.defaultPrevented || event.repeat || typing || modified || !viewer.manipulator) return;

    const shortcut = shortcuts.find((shortcut) => shortcut.key === key.toLowerCase());
    const manipulator = code.startsWith('Digit') && numbered[Number(code.at(-1)) - 1];
    if (shortcut) {
      byId(shortcut.button).click();
      if (shortcut.button === 'manipulator')
        byId('manipulator-menu').querySelector<HTMLElement>('[aria-pressed=true]')?.focus();
    } else if (manipulator) viewer.change({ manipulator });
    else if (code === 'Space' && (target === canvas || target === document.body)) void viewer.view.home();
    else return;
    event.preventDefault();
  });
  addEventListener('pointerdown', () => canvas.classList.add('quiet-focus'), { capture: true });
  canvas.classList.add('quiet-focus');
  canvas.focus();
}
