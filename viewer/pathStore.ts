// A camera path is too long for an address, so the address has its key, and the browser's storage has the path.
import { AnimationPath, type PathKey } from 'plumbcam';

/** A path, and its name in a State. */
export interface NamedPath {
  key: string;
  path: AnimationPath;
}

const prefix = 'plumbcam-path-';
/** In characters. Browsers give a site five million or more. */
const room = 4_500_000;

/** Stores a path, in place of the oldest ones if there is no room. Gives its key, and whether it could be stored. */
export function storePath(path: AnimationPath): { key: string; stored: boolean } {
  const key = Date.now().toString(36);
  try {
    const text = JSON.stringify(path.keys);
    if (text.length > room) return { key, stored: false };
    const others = Object.keys(localStorage).filter((name) => name.startsWith(prefix));
    let used = text.length;
    for (const name of others.sort().reverse()) {
      used += name.length + localStorage.getItem(name)!.length;
      if (used > room) localStorage.removeItem(name);
    }
    localStorage.setItem(prefix + key, text);
    return { key, stored: true };
  } catch {
    return { key, stored: false };
  }
}

/** The path that was stored under a key, if this browser has it. */
export function findStoredPath(key: string): NamedPath | null {
  try {
    const text = localStorage.getItem(prefix + key);
    return text ? { key, path: new AnimationPath(JSON.parse(text) as PathKey[]) } : null;
  } catch {
    return null;
  }
}
