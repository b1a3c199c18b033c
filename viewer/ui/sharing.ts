import { addressOf } from '../address.js';
import { snippetOf } from '../snippet.js';
import type { Viewer } from '../Viewer.js';
import { viewpointOf } from '../viewpoints.js';
import { byId, download, onPress } from './dom.js';
import { announce, complain } from './notices.js';

async function copy(text: string, what: string, note = ''): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    announce(`The ${what} is on the clipboard.${note}`);
  } catch {
    complain(`The browser would not copy the ${what}. Here it is:`, text);
  }
}

/** A picture, a viewpoint, a link or code for the present view. */
export function mountSharing(viewer: Viewer): void {
  const fileName = (extension: string) => `${viewer.content.name.replace(/\.\w+$/, '')}.${extension}`;
  onPress(byId('save-png'), () => {
    // The drawing buffer lasts only until the browser has shown it.
    viewer.draw();
    byId<HTMLCanvasElement>('canvas').toBlob((png) => {
      if (png) download(fileName('png'), png);
      else complain('The browser could not make the picture.');
    });
  });
  onPress(byId('save-viewpoint'), () => download(fileName('bcfv'), new Blob([viewpointOf(viewer)])));
  viewer.onChange(() => (byId('save-viewpoint').disabled = !!viewer.content.planet));
  onPress(byId('copy-link'), () => {
    const { state, content } = viewer;
    const note = content.dispose ? ` Whoever opens it needs ${state.scene} too.` : '';
    return copy(new URL(addressOf(state), location.href).href, 'link', note);
  });
  onPress(byId('copy-code'), () => copy(snippetOf(viewer), 'code'));
}
