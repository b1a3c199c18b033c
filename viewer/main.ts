import { attachGamepad } from 'plumbcam/dom';
import { mountAddress } from './address.js';
import { cancelOpening, openLaunch } from './opening.js';
import { mountBars } from './ui/bars.js';
import { byId } from './ui/dom.js';
import { mountHeading } from './ui/heading.js';
import { drawIcons } from './ui/icons.js';
import { mountInstruments } from './ui/instruments.js';
import { mountKeys } from './ui/keys.js';
import { complain, mountNotices } from './ui/notices.js';
import { mountPaths } from './ui/paths.js';
import { mountPicker } from './ui/picker.js';
import { mountSharing } from './ui/sharing.js';
import { mountToolbar } from './ui/toolbar.js';
import { Viewer } from './Viewer.js';

function start(canvas: HTMLCanvasElement): void {
  const viewer = new Viewer(canvas);
  attachGamepad(viewer.view, canvas);
  const parts = [mountHeading, mountInstruments, mountPicker, mountToolbar, mountBars, mountPaths, mountSharing];
  for (const mount of [...parts, mountKeys, mountAddress]) mount(viewer);
  // These have nothing to act on until the first scene is there.
  viewer.onChange(() => (byId('toolbar').inert = byId('instruments').inert = false));
  // For trying the library from the browser's console.
  Object.assign(window, { view: viewer.view });
  addEventListener('hashchange', ({ newURL }) => {
    // The viewer may have written its own address over the new one before this event came.
    history.replaceState(null, '', newURL);
    void openLaunch(viewer);
  });
  void openLaunch(viewer);
}

drawIcons();
mountNotices(cancelOpening);
try {
  start(byId('canvas'));
} catch (error) {
  complain('The viewer cannot start. It needs a browser with WebGL 2.', error);
  document.body.dataset.state = 'error';
}
