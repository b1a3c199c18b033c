import { execFileSync, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

let command: string | undefined;

/** The path of the command, built with the viewer from the present sources. All tests of those sources share the build. */
export function builtCommand() {
  const script = join(import.meta.dirname, '../../scripts/build-for-tests.js');
  return (command ??= execFileSync(process.execPath, [script], { encoding: 'utf8' }).trim());
}

/** Runs a program that prints the viewer's URL, and waits for that URL. Rejects with its output if it ends first. */
export async function startServing(program: string, args: string[], options: SpawnOptions = {}) {
  // A group of its own lets `close` reach a server that npm started.
  const detached = process.platform !== 'win32';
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
