import { attachGamepad } from 'plumbcam/dom';
import { mountAddressBar, setLinkAside } from './addressBar.js';
import { cancelLoad } from './loading.js';
import { openAddress } from './opening.js';
import { mountBars } from './ui/bars.js';
import { byId, onPress } from './ui/dom.js';
import { mountFitting } from './ui/fitting.js';
import { mountHeading } from './ui/heading.js';
import { mountHelp } from './ui/help.js';
import { drawIcons } from './ui/icons.js';
import { mountInstruments } from './ui/instruments.js';
import { mountKeys } from './ui/keys.js';
import { complain, mountNotices } from './ui/notices.js';
import { mountPaths } from './ui/paths.js';
import { mountPicker } from './ui/picker.js';
import { mountSection } from './ui/section.js';
import { mountSharing } from './ui/sharing.js';
import { mountToolbar } from './ui/toolbar.js';
import { Viewer } from './Viewer.js';

function start(canvas: HTMLCanvasElement): void {
  const viewer = new Viewer(canvas);
  attachGamepad(viewer.view, canvas);
  const controls = [mountHeading, mountInstruments, mountFitting, mountPicker, mountToolbar, mountBars, mountSection];
  // A recording must end before the address is kept for a reload, so that one comes last.
  for (const mount of [...controls, mountPaths, mountSharing, mountHelp, mountKeys, mountAddressBar]) mount(viewer);
  // These have nothing to act on until the first scene is there.
  viewer.onChange(() => (byId('toolbar').inert = byId('instruments').inert = false));
  // For trying the library from the browser's console.
  Object.assign(window, { view: viewer.view });
  // Whoever dismisses the request for a link's file means to work with what is on show.
  onPress(byId('dismiss'), () => document.body.dataset.state === 'ready' && setLinkAside(viewer));
  addEventListener('hashchange', () => void openAddress(viewer));
  void openAddress(viewer);
}

drawIcons();
mountNotices(cancelLoad);
try {
  start(byId('canvas'));
} catch (error) {
  complain('The viewer cannot start. It needs a browser with WebGL 2.', error);
  document.body.dataset.state = 'error';
}
