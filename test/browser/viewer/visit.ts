import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { type Pose, rightOf, type Vec3, type View } from 'plumbcam';
import { afterAll, expect, onTestFinished } from 'vitest';
import { type BrowserOptions, type PageOptions, useBrowser } from '../../support/browser.js';
import { isDeep } from '../../support/depth.js';
import { skipEnvironmentMap, startViewer } from '../../support/viewer.js';

declare global {
  /** The page's View. */
  const view: View;
  /** The page's time in milliseconds, its count of draw calls, and whether they are carried out. */
  const probe: { now: number; draws: number; paints: boolean };
}

export type Point = [x: number, y: number];

/** In seconds. Input is real, but each frame takes this long on the page's clock, however slow the machine. */
export const frameTime = 1 / 20;

/** Painting in software is most of a test's cost, so draw calls are counted, and carried out only for a look. */
const installProbe = (paints: boolean) => `{
  const probe = (window.probe = { now: 1000, draws: 0, paints: ${paints} });
  const request = requestAnimationFrame;
  let last;
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      if (time !== last) probe.now += ${1000 * frameTime};
      last = time;
      callback(probe.now);
    });
  Object.defineProperty(Event.prototype, 'timeStamp', { get: () => probe.now });
  Object.defineProperty(document.timeline, 'currentTime', { get: () => probe.now });
  performance.now = () => probe.now;
  for (const name of ['clear', 'drawArrays', 'drawElements']) {
    const call = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...args) {
      probe.draws++;
      if (probe.paints) call.apply(this, args);
    };
  }
}`;

export const gap = (a: Readonly<Vec3>, b: Readonly<Vec3>) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
export const dot = (a: readonly number[], b: readonly number[]) => a.reduce((sum, value, i) => sum + value * b[i], 0);

/** The angle between two cameras' rotations. */
export const swing = (a: Pose, b: Pose) => 2 * Math.acos(Math.min(1, Math.abs(dot(a.rotation, b.rotation))));

/** The sine of the angle by which the horizon leans. */
export const lean = (pose: Pose, up: Vec3 = [0, 0, 1]) => Math.abs(dot(rightOf([0, 0, 0], pose.rotation), up));

/** The share of two pictures' pixels that differ plainly. */
export function unlike({ data: a }: { data: Buffer }, { data: b }: { data: Buffer }) {
  let count = 0;
  for (let at = 0; at < a.length; at += 4) if ([0, 1, 2].some((i) => Math.abs(a[at + i] - b[at + i]) > 6)) count++;
  return (4 * count) / a.length;
}

export const permissions = ['clipboard-read', 'clipboard-write'];

/** What a user does with the page. */
export class Visit {
  constructor(readonly page: Page) {}

  /** Waits for a load to end, and gives the state in which it did. */
  async loaded() {
    await this.page.waitForSelector('body:not([data-state=loading])');
    return this.page.getAttribute('body', 'data-state');
  }

  pose() {
    return this.page.evaluate(() => view.pose);
  }

  wait(seconds: number) {
    return this.page.evaluate(async (seconds) => {
      const end = probe.now + 1000 * seconds;
      while (probe.now < end) await new Promise(requestAnimationFrame);
    }, seconds);
  }

  /** Waits until the camera is still, and gives its pose. */
  async rest() {
    await this.page.evaluate(async () => {
      const deadline = probe.now + 60_000;
      do await new Promise(requestAnimationFrame);
      while (view.busy && probe.now < deadline);
      if (view.busy) throw new Error('The camera does not come to rest.');
    });
    return this.pose();
  }

  /** Paints the present view for `look` to see. The visit must have been opened with `pixels`. */
  async painted<T>(look: () => Promise<T>) {
    await this.page.evaluate(async () => {
      probe.paints = true;
      view.requestFrame();
      await new Promise(requestAnimationFrame);
    });
    const seen = await look();
    await this.page.evaluate(() => (probe.paints = false));
    return seen;
  }

  /** The picture without the controls, as red, green, blue and alpha for each pixel of the drawing buffer. */
  async pixels() {
    const { width, base64 } = await this.page.evaluate(async () => {
      probe.paints = true;
      view.requestFrame();
      await new Promise(requestAnimationFrame);
      probe.paints = false;
      const canvas = document.querySelector('canvas')!;
      const { width, height } = canvas;
      const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
      context.drawImage(canvas, 0, 0);
      const bytes = Array.from(context.getImageData(0, 0, width, height).data, (byte) => String.fromCharCode(byte));
      return { width, base64: btoa(bytes.join('')) };
    });
    return { width, data: Buffer.from(base64, 'base64') };
  }

  /** What every control of the page reads. */
  controls() {
    return this.page.evaluate(() => {
      const read = (control: HTMLInputElement) => {
        if (control.type === 'checkbox') return control.checked;
        if (control.type === 'range') return control.valueAsNumber.toFixed(3);
        return control.matches('button, h1, span')
          ? [control.ariaPressed, control.ariaLabel, control.textContent]
          : control.value;
      };
      const all = document.querySelectorAll<HTMLInputElement>(
        'h1, #path-time, button[id], select, input:not([type=file])',
      );
      const shown = [...all].filter((control) => !control.closest('[hidden]'));
      return Object.fromEntries(shown.map((control) => [control.id, [read(control), control.disabled]]));
    });
  }

  /** Reloads, and gives the state in which the load ended. */
  async reload() {
    await this.page.reload();
    const state = await this.loaded();
    await this.page.evaluate(() => (probe.paints = false));
    return state;
  }

  /** Goes to an address within the page, as pasting it does. */
  async follow(hash: string) {
    await this.page.evaluate(async (hash) => {
      const heard = new Promise((resolve) => addEventListener('hashchange', resolve));
      location.hash = hash;
      await heard;
    }, hash);
    return this.loaded();
  }

  /** Picks files, given by their names and contents, and gives the state in which the load ended. */
  async pick(files: Record<string, string>) {
    const list = Object.entries(files).map(([name, text]) => ({ name, mimeType: '', buffer: Buffer.from(text) }));
    await this.page.setInputFiles('#files', list);
    return this.loaded();
  }

  /** The text that a button of the settings menu puts on the clipboard. The visit needs the clipboard's permissions. */
  async copied(id: 'copy-link' | 'copy-code') {
    await this.page.evaluate(() => navigator.clipboard.writeText(''));
    await this.page.dispatchEvent(`#${id}`, 'click');
    const read = () => this.page.evaluate(() => navigator.clipboard.readText());
    await expect.poll(read, { timeout: 60_000 }).not.toBe('');
    return read();
  }

  messages() {
    return this.page.locator('#alert p').allTextContents();
  }

  /** Saves a screenshot, if PLUMBCAM_SCREENSHOTS names a folder for them. */
  async illustrate(name: string) {
    const folder = process.env.PLUMBCAM_SCREENSHOTS;
    if (folder) await this.painted(() => this.page.screenshot({ path: join(folder, `${name}.png`) }));
  }

  /** A drag that pauses before it lets go, so that nothing is thrown. */
  async drag(from: Point, to: Point, button: 'left' | 'right' | 'middle' = 'left') {
    const { mouse } = this.page;
    await mouse.move(...from);
    await mouse.down({ button });
    await mouse.move(...to, { steps: 3 });
    await this.page.evaluate(() => (probe.now += 500));
    await mouse.up({ button });
  }

  async hold(key: string, seconds: number) {
    await this.page.keyboard.down(key);
    await this.wait(seconds);
    await this.page.keyboard.up(key);
  }

  press(name: string) {
    return this.page.getByRole('button', { name, exact: true }).click();
  }

  async choose(manipulator: string) {
    await this.page.click('#manipulator');
    await this.page.click(`#manipulator-menu [value=${manipulator}]`);
  }

  /** Presses a button, or flips a switch, in the menu of settings. */
  async fromMenu(name: string) {
    await this.press('Settings and sharing');
    await this.page.locator('#more-menu').getByText(name).click();
    await this.page.keyboard.press('Escape');
  }

  /** The file that an action hands to the user. */
  async saved(action: () => Promise<unknown>) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), action()]);
    return { name: download.suggestedFilename(), path: await download.path() };
  }
}

interface VisitOptions extends PageOptions {
  /** For the command. */
  args?: string[];
  hash?: string;
  /** Whether the first frame is painted, with the shadows and the light that later ones need. */
  pixels?: boolean;
  /** Whether the room's light is worked out. By default it is only in the deep run, and for screenshots. */
  roomLight?: boolean;
}

/** Shares a browser among a file's tests, and a server among those that give the command no arguments. */
export function useViewer(browserOptions?: BrowserOptions) {
  const openPage = useBrowser(browserOptions);
  let plainServer: ReturnType<typeof startViewer> | undefined;
  afterAll(async () => (await plainServer)?.close());

  async function serve(args: string[]) {
    if (!args.length) {
      plainServer ??= startViewer();
      return plainServer;
    }
    const server = await startViewer(args);
    onTestFinished(server.close);
    return server;
  }

  return async ({
    args = [],
    hash = '',
    pixels = !!process.env.PLUMBCAM_SCREENSHOTS,
    roomLight = isDeep || !!process.env.PLUMBCAM_SCREENSHOTS,
    ...options
  }: VisitOptions = {}) => {
    const { url } = await serve(args);
    const page = await openPage(url + hash, {
      ...options,
      async prepare(page) {
        await page.addInitScript(installProbe(pixels));
        if (!roomLight) await skipEnvironmentMap(page);
        await options.prepare?.(page);
      },
    });
    const visit = new Visit(page);
    await visit.loaded();
    await page.evaluate(() => (probe.paints = false));
    return visit;
  };
}
