import { writeAddress } from '../address.js';
import { snippetOf } from '../snippet.js';
import type { Viewer } from '../Viewer.js';
import { byId, download, onPress } from './dom.js';
import { announce, complain } from './notices.js';

async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    announce(`The ${what} is on the clipboard.`);
  } catch {
    complain(`The browser would not copy the ${what}. Here it is:`, text);
  }
}

/** A picture, a link or code for the present view. */
export function mountSharing(viewer: Viewer): void {
  onPress(byId('save-png'), () => {
    // The drawing buffer lasts only until the browser has shown it.
    viewer.draw();
    byId<HTMLCanvasElement>('canvas').toBlob((png) => {
      if (png) download(`${viewer.content.name.replace(/\.\w+$/, '')}.png`, png);
      else complain('The browser could not make the picture.');
    });
  });
  onPress(byId('copy-link'), () => {
    writeAddress(viewer);
    return copy(location.href, 'link');
  });
  onPress(byId('copy-code'), () => copy(snippetOf(viewer), 'code'));
}
