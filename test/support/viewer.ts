import { execFileSync, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Page } from 'playwright-core';

let command: string | undefined;

/** The path of the command, built with the viewer from the present sources. All tests of those sources share the build. */
export function builtCommand() {
  const script = join(import.meta.dirname, '../../scripts/build-for-tests.js');
  return (command ??= execFileSync(process.execPath, [script], { encoding: 'utf8' }).trim());
}

/** Runs a program that prints the viewer's URL, and waits for that URL. Rejects with its output if it ends first. */
export async function startServing(program: string, args: string[], options: SpawnOptions = {}) {
  // A group of its own lets `close` reach a server that npm started. Any other stays in ours, to end on Ctrl+C.
  const detached = program !== process.execPath && process.platform !== 'win32';
  const child = spawn(program, args, { ...options, detached, stdio: ['ignore', 'pipe', 'pipe'] });
  const closed = once(child, 'close');
  let output = '';
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => {
        output += text;
        const printed = /http:\/\/127\.0\.0\.1:\d+\//.exec(output);
        if (printed) resolve(printed[0]);
      });
    }
    closed.then(([code]) => reject(new Error(`The command ended with status ${code}:\n${output}`)), reject);
  });
  return {
    url,
    /** All that it has printed so far. */
    output: () => output,
    async close() {
      if (child.exitCode === null && child.signalCode === null) process.kill(detached ? -child.pid! : child.pid!);
      await closed;
    },
  };
}

/** Starts `plumbcam --no-open --port 0 ...args`. Gives `{ url, output, close }`. */
export function startViewer(args: string[] = [], options: SpawnOptions = {}) {
  return startServing(process.execPath, [builtCommand(), '--no-open', '--port', '0', ...args], options);
}

/**
 * three.js blurs the viewer's room into an environment map, which takes some six seconds of software GL for each page.
 * Called before the page loads, this makes the blur's shaders write nothing, so that only the lamp lights a model.
 */
export function skipEnvironmentMap(page: Page) {
  return page.addInitScript(() => {
    const { shaderSource } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
      const isFragment = this.getShaderParameter(shader, this.SHADER_TYPE) === this.FRAGMENT_SHADER;
      const blurs = isFragment && source.includes('SHADER_NAME PMREM');
      const blank = '#version 300 es\nout lowp vec4 color; void main() { discard; }';
      shaderSource.call(this, shader, blurs ? blank : source);
    };
  });
}

/** The box around what the page's canvas shows, in shares of its size. It goes by edges, so a smooth backdrop is not counted. */
export async function drawnBox(page: Page) {
  const style =
    'body * { visibility: hidden !important; outline: none !important } canvas { visibility: visible !important }';
  const png = await page.locator('canvas').first().screenshot({ style });
  return page.evaluate(async (base64) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
    const { width, height } = image;
    const context = new OffscreenCanvas(width, height).getContext('2d')!;
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    const differ = (a: number, b: number) => [0, 1, 2].some((i) => Math.abs(data[4 * a + i] - data[4 * b + i]) > 6);
    const box = { left: 1, right: 0, top: 1, bottom: 0 };
    for (let y = 0; y < height - 1; y++) {
      for (let x = 0; x < width - 1; x++) {
        const at = y * width + x;
        if (!differ(at, at + 1) && !differ(at, at + width)) continue;
        box.left = Math.min(box.left, x / width);
        box.right = Math.max(box.right, (x + 2) / width);
        box.top = Math.min(box.top, y / height);
        box.bottom = Math.max(box.bottom, (y + 2) / height);
      }
    }
    return box;
  }, png.toString('base64'));
}
