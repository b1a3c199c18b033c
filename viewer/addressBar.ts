// Keeps the viewer's state in the tab's address, and through a reload.
import { addressOf } from './address.js';
import type { Viewer } from './Viewer.js';

/** In milliseconds. Browsers limit how often a page may change its address. */
const writeInterval = 400;
const lastAddressKey = 'plumbcam-last-address';

/** The address as the viewer left it. Any other is a link that has yet to be shown, which must not be written over. */
let ownAddress: string | undefined;
/** What the command was given. Each entry of the tab's history holds it. */
let command: string | undefined;

const isOwn = (): boolean => location.hash === ownAddress;

/** Notes what the command was given, in any words. True if this tab was last used with something else. */
export function noteCommand(given: string): boolean {
  const isFirst = command === undefined;
  command = given;
  return isFirst && typeof history.state === 'string' && history.state !== given;
}

/** Brings the address up to date. */
export function writeAddress(viewer: Viewer): void {
  if (isOwn()) claimAddress(viewer, 'replaceState');
}

/** Makes the address the present scene's. After `pushState`, the browser's Back button leads to what it held. */
export function claimAddress(viewer: Viewer, method: 'pushState' | 'replaceState'): void {
  const address = addressOf(viewer.state);
  if (isOwn() && address === ownAddress) return;
  history[location.hash ? method : 'replaceState'](command, '', address);
  ownAddress = location.hash;
}

/** Gives the address to the present scene, if it still holds a link that could not be shown. */
export function setLinkAside(viewer: Viewer): void {
  if (!isOwn()) claimAddress(viewer, 'pushState');
}

/** A reload takes the address as it was a moment before, so the last word is left in the tab's storage. */
function bridgeReloads(viewer: Viewer): void {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const last = sessionStorage.getItem(lastAddressKey);
  sessionStorage.removeItem(lastAddressKey);
  if (last && navigation?.type === 'reload') history.replaceState(history.state, '', last);
  addEventListener('pagehide', () => {
    if (isOwn()) sessionStorage.setItem(lastAddressKey, addressOf(viewer.state));
  });
}

/** Keeps the address up to date. */
export function mountAddressBar(viewer: Viewer): void {
  let timer: number | undefined;
  let isStale = false;
  function writeSoon(): void {
    isStale = timer !== undefined;
    if (isStale) return;
    writeAddress(viewer);
    timer = window.setTimeout(() => {
      timer = undefined;
      if (isStale) writeSoon();
    }, writeInterval);
  }
  viewer.onChange(writeSoon);
  // Any frame may show something new: a path, a followed object or an animation never comes to rest.
  viewer.view.on('frame', writeSoon);
  try {
    bridgeReloads(viewer);
  } catch {
    // The user has blocked this site's storage, so a reload has only the address.
  }
}
