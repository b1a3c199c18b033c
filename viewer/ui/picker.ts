import { type KindName, kinds, numbered } from '../kinds.js';
import { openBuiltIn } from '../opening.js';
import type { Viewer } from '../Viewer.js';
import { byId, create, onPress } from './dom.js';

/** Follows one of the moving objects, and sets it moving. */
export function follow(viewer: Viewer, mover: number): void {
  viewer.change({ manipulator: 'NodeTracker', mover, animating: true }, true);
}

function choose(viewer: Viewer, name: KindName): void {
  if (name === 'Globe' && viewer.obstacleTo(name)) void openBuiltIn(viewer, 'The Earth');
  else if (name === 'NodeTracker') follow(viewer, viewer.settings.mover);
  else viewer.change({ manipulator: name });
}

/** The menu of manipulators. */
export function mountPicker(viewer: Viewer): void {
  for (const name of Object.keys(kinds) as KindName[]) {
    const key = numbered.includes(name) ? String(numbered.indexOf(name) + 1) : '';
    const line = create('small');
    const button = create('button', create('b', name), create('kbd', key), line);
    button.value = name;
    byId('manipulator-menu').append(button);
    onPress(button, () => choose(viewer, name));
    viewer.onChange(() => {
      // Globe takes the town to the Earth, where it stands too.
      const obstacle = name === 'Globe' && viewer.content.source === 'The town' ? undefined : viewer.obstacleTo(name);
      button.disabled = !!obstacle;
      button.ariaPressed = String(name === viewer.settings.manipulator);
      line.textContent = obstacle ?? kinds[name].summary;
    });
  }
  viewer.onChange(() => {
    const names = [...new Set([viewer.settings.manipulator, viewer.kindName])].join(': ');
    byId('manipulator').firstChild!.textContent = names;
    byId('manipulator').title = 'Choose a manipulator';
  });
}
