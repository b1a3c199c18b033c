import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/** The first of `names` on the PATH. */
export function findOnPath(names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** A Chrome or Chromium: `CHROME_PATH`, then the PATH, the usual install folders and Playwright's own. */
export function findChromium() {
  return [
    process.env.CHROME_PATH,
    findOnPath(['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    join(process.env.PROGRAMFILES ?? '', 'Google/Chrome/Application/chrome.exe'),
    chromium.executablePath(),
  ].find((path) => path && existsSync(path));
}

/** Starts a headless Chromium that makes no requests of its own. */
export function launchChromium(args = []) {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('No Chrome or Chromium was found. `npm test` installs one, or set CHROME_PATH.');
  const quiet = ['--disable-quic', '--no-first-run', '--disable-background-networking', '--disable-component-update'];
  return chromium.launch({ executablePath, args: [...quiet, '--disable-sync', ...args] });
}
