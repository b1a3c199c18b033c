import { shareKeys } from 'plumbcam/dom';
import { numbered } from '../kinds.js';
import { cancelLoad } from '../loading.js';
import type { Viewer } from '../Viewer.js';
import { byId } from './dom.js';

/** Letters that press a button of the toolbar. No manipulator's defaults use them. */
export const shortcuts: readonly { key: string; button: string; does: string }[] = [
  { key: 'z', button: 'fit', does: 'Fit the model in the picture' },
  { key: 'o', button: 'orthographic', does: 'Orthographic or perspective' },
  { key: 'c', button: 'section', does: 'Cut a section' },
  { key: 'm', button: 'manipulator', does: 'List the manipulators' },
  { key: '?', button: 'help-button', does: 'Show this help' },
];

/** Acts on one of the viewer's own keys, and says whether it was one. */
function runShortcut(viewer: Viewer, { key, code, target }: KeyboardEvent): boolean {
  const shortcut = shortcuts.find((shortcut) => shortcut.key === key.toLowerCase());
  const manipulator = code.startsWith('Digit') && numbered[Number(code.at(-1)) - 1];
  if (shortcut) {
    byId(shortcut.button).click();
    byId('manipulator-menu').querySelector<HTMLElement>(':popover-open > [aria-pressed=true]')?.focus();
  } else if (manipulator) {
    // A KeySwitch has taken every digit but that of its active member.
    if (viewer.settings.manipulator !== 'KeySwitch') viewer.change({ manipulator });
  } else if (code === 'Space' && (target === byId('canvas') || target === document.body)) {
    void viewer.view.home();
  } else {
    return false;
  }
  return true;
}

/** A number has no use for a letter, which therefore ends the typing and steers the camera, as Enter and Escape end it. */
function leaveNumber({ view }: Viewer, event: KeyboardEvent): void {
  const { code, timeStamp: time, shiftKey } = event;
  const isLetter = code.startsWith('Key') && !/^[e.,]$/i.test(event.key);
  if (!isLetter && !/Enter|Escape/.test(code)) return;
  byId('canvas').focus();
  if (isLetter) view.push({ type: 'key', time, code, down: true, shiftKey });
}

/** The viewer's own keys, which yield to the manipulator's. Both work wherever the focus is. */
export function mountKeys(viewer: Viewer): void {
  const canvas = byId('canvas');
  shareKeys(viewer.view, document.body);
  addEventListener('keydown', (event) => {
    const target = event.target as Element;
    // A ring round the whole page is for those who tab to it, not for those who steer by keys.
    if (event.key === 'Tab') canvas.classList.remove('quiet-focus');
    if (event.key === 'Escape' && !document.querySelector(':popover-open')) cancelLoad();
    const modified = event.ctrlKey || event.altKey || event.metaKey;
    if (event.defaultPrevented || event.repeat || modified || !viewer.manipulator) return;
    if (target.matches('[type=number]')) leaveNumber(viewer, event);
    else if (!target.matches('select') && runShortcut(viewer, event)) event.preventDefault();
  });
  addEventListener('pointerdown', () => canvas.classList.add('quiet-focus'), { capture: true });
  canvas.classList.add('quiet-focus');
  canvas.focus();
}
