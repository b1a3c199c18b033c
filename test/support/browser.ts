import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { findOnPath, launchChromium } from '../../scripts/find-browser.js';
import { isDeep } from './depth.js';

export interface BrowserOptions {
  /** Asks for the whole of Chromium in the quick run too. The headless shell has no true pointer lock, for example. */
  whole?: boolean;
  /** More switches for Chromium. */
  args?: string[];
}

export interface PageOptions extends BrowserContextOptions {
  /** Runs before the page loads: the place for `page.addInitScript` and `page.route`. */
  prepare?: (page: Page) => Promise<unknown>;
  /** Errors that the page may log or throw. Any other fails the test. */
  allowedErrors?: RegExp;
}

/** The quick run takes Chromium's headless shell where it is installed, since a page costs half as much there. */
export function startBrowser({ whole = false, args = [] }: BrowserOptions = {}) {
  const shell = !whole && !isDeep && !process.env.CHROME_PATH && findOnPath(['chromium-headless-shell']);
  return shell ? chromium.launch({ executablePath: shell, args }) : launchChromium(args);
}

/**
 * Shares a browser among the tests of a file or a `describe`, and gives the function that opens a URL in it.
 * Each page has its own storage, and closes when its test ends.
 */
export function useBrowser(options?: BrowserOptions) {
  let browser: Promise<Browser> | undefined;
  afterAll(async () => (await browser)?.close());

  return async (url: string, { prepare, allowedErrors, ...context }: PageOptions = {}) => {
    browser ??= startBrowser(options);
    const page = await (await browser).newPage({ viewport: { width: 480, height: 360 }, ...context });
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => {
      // The whole of Chromium asks every site for an icon.
      if (message.type() === 'error' && !message.location().url.endsWith('/favicon.ico')) errors.push(message.text());
    });
    onTestFinished(async () => {
      await page.close();
      expect(errors.filter((error) => !allowedErrors?.test(error))).toEqual([]);
    });
    page.setDefaultTimeout(120_000);
    await prepare?.(page);
    await page.goto(url);
    return page;
  };
}
