import { describeControls } from 'plumbcam';
import { numbered } from '../kinds.js';
import type { Viewer } from '../Viewer.js';
import { byId, create } from './dom.js';
import { shortcuts } from './keys.js';

function listRows(list: HTMLElement, rows: string[][]): void {
  list.replaceChildren(...rows.flatMap(([does, inputs]) => [create('dt', does!), create('dd', inputs!)]));
}

/** The list of the manipulator's controls, and of the viewer's own keys. */
export function mountHelp(viewer: Viewer): void {
  listRows(byId('help-keys'), [
    ['Home', 'Space'],
    ...shortcuts.map(({ key, does }) => [does, key.toUpperCase()]),
    ['Close a menu, or cancel opening', 'Escape'],
    ...numbered.map((name, index) => [`Switch to ${name}`, String(index + 1)]),
  ]);
  viewer.onChange(() => {
    byId('help-title').textContent = viewer.kindName;
    byId('help-summary').textContent = viewer.kind.summary;
    const rows = describeControls(viewer.manipulator!).map(({ action, inputs }) => [action, inputs.join(', ')]);
    listRows(byId('help-bindings'), rows);
  });
  // Someone who has tabbed into the help needs these keys to scroll it.
  byId('help').addEventListener('keydown', (event) => {
    if (/^(ArrowUp|ArrowDown|Page)/.test(event.code)) event.stopPropagation();
  });
}
