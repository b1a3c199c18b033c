import { parseArgs } from 'node:util';
import { osgExtensions, usualUp } from '../viewer/files/formats.js';
import type { UpAxis } from '../viewer/files/launch.js';

/** Tried first when no port is asked for, so that a saved address works again. */
export const usualPort = 7586;

/** The text of `--help`. */
export const usage: string = `Usage: plumbcam [OPTION...] [--] [FILE...]

Shows 3D files together in the browser, or a built-in scene if none is named.
A .path file among them is played, and a .bcfv viewpoint is taken.

Formats: ${Object.keys(usualUp).join(' ')}
With OpenSceneGraph's osgconv installed: ${osgExtensions.join(' ')}

Options:
  --up y|z          the up axis (default: guessed from the format)
  --osg             move the camera as OpenSceneGraph does
  -p, --path FILE   play a camera path in OpenSceneGraph's .path format
  --port N          listen on this port; 0 means any (default: ${usualPort} if it is free)
  --no-open         print the address without opening a browser
  -h, --help        print this help
  -v, --version     print the version
  --                treat the rest as files, even if they begin with a dash`;

/** The command line, checked. */
export interface Options {
  files: string[];
  up?: UpAxis;
  osg: boolean;
  path?: string;
  port?: number;
  open: boolean;
  help: boolean;
  version: boolean;
}

/** A mistake in the command line itself. */
export class UsageError extends Error {}

/** Reads the arguments. Throws a `UsageError` that names the one at fault. */
export function parseOptions(args: string[]): Options {
  const flag = { type: 'boolean', default: false } as const;
  try {
    const { values, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: {
        up: { type: 'string' },
        osg: flag,
        path: { type: 'string', short: 'p' },
        port: { type: 'string' },
        'no-open': flag,
        help: { ...flag, short: 'h' },
        version: { ...flag, short: 'v' },
      },
    });
    const { osg, path, port, help, version } = values;
    const up = values.up?.toLowerCase();
    if (up !== undefined && up !== 'y' && up !== 'z') throw new Error(`--up takes y or z, not "${values.up}".`);
    if (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= 65535)) {
      throw new Error(`--port takes a number from 0 to 65535, not "${port}".`);
    }
    const open = !values['no-open'];
    return { files: positionals, up, osg, path, port: port ? Number(port) : undefined, open, help, version };
  } catch (cause) {
    throw new UsageError((cause as Error).message, { cause });
  }
}
