import { launch, type Browser, type Page } from 'puppeteer-core';
import { afterAll, beforeAll, describe } from 'vitest';
import { findOnPath } from '../../../scripts/find-browser.js';
import { isDeep } from '../../support/depth.js';
import { serveSite } from '../../support/site.js';
import { deskTests, siteRoot } from './desk.js';

const executablePath = findOnPath(['firefox-esr']);

// The quick run has these same tests in Chromium.
describe.runIf(isDeep && (executablePath || process.env.CI === 'true'))('in Firefox', () => {
  let site: Awaited<ReturnType<typeof serveSite>>;
  let browser: Browser;
  let page: Page;

  beforeAll(async () => {
    if (!executablePath) throw new Error('CI needs firefox-esr on the PATH.');
    site = await serveSite(siteRoot);
    browser = await launch({ browser: 'firefox', executablePath, timeout: 240_000 });
    page = await browser.newPage();
    await page.setViewport({ width: 1000, height: 700 });
  });
  afterAll(() => Promise.all([browser?.close(), site?.close()]));

  let visits = 0;
  deskTests(async (setup = {}) => {
    // A new address each time, so that no scroll position or text is restored.
    await page.goto(`${site.url}?${visits++}`);
    await page.evaluate((setup) => lab.setUp(setup), setup);
    return { page: page as never, wheel: (deltaY) => page.mouse.wheel({ deltaY }) };
  });
});
