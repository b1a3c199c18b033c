// Draws docs/viewer.png from the viewer's built-in scene. Run: npx tsx scripts/draw-viewer-picture.ts
import { join } from 'node:path';
import { startViewer } from '../test/support/viewer.js';
import { launchChromium } from './find-browser.js';

const viewer = await startViewer();
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 680 }, deviceScaleFactor: 1.5 });
  page.setDefaultTimeout(120_000);
  await page.goto(viewer.url);
  await page.waitForSelector('body[data-state=ready]');
  await page.screenshot({ path: join(import.meta.dirname, '../docs/viewer.png') });
} finally {
  await browser.close();
  await viewer.close();
}
