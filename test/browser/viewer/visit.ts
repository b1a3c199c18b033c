import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { type Pose, rightOf, type Vec3, type View } from 'plumbcam';
import { afterAll, onTestFinished } from 'vitest';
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
      do await new Promise(requestAnimationFrame);
      while (view.busy);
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
