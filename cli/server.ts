import { once } from 'node:events';
import { createReadStream, readdirSync, realpathSync, statSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { extensionOf } from '../viewer/files/formats.js';
import type { Launch, ModelFile } from '../viewer/files/launch.js';
import type { Gathered } from './gather.js';
import { usualPort } from './options.js';
import type { LocalFile } from './references.js';

const plainText = 'text/plain; charset=utf-8';
const anyBytes = 'application/octet-stream';

const viewerTypes: Partial<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.wasm': 'application/wasm',
  '.md': plainText,
};

const everyResponse = {
  // No directive names another origin. The KTX2 transcoder makes its bindings with `new Function`.
  'Content-Security-Policy':
    "default-src 'self' blob: data:; script-src 'self' 'unsafe-eval'; worker-src 'self' blob:; " +
    "style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
};

interface Route {
  location: string;
  type: string;
}

/**
 * Serves the built viewer and the files that `gather` gives on loopback, and returns the address. Every URL is a key
 * of a table that is made here, so that no part of a request ever becomes a path on disk.
 */
export async function serve(
  viewerFolder: string,
  gather: () => Promise<Gathered>,
  settings: Omit<Launch, keyof Gathered>,
  port?: number,
): Promise<string> {
  const routes = new Map(viewerRoutes(realpathSync(viewerFolder), '/'));
  const urls = new Map<string, string>();
  const offer = ({ location, ...file }: LocalFile): ModelFile => {
    if (!urls.has(location)) urls.set(location, `files/${urls.size}`);
    const content = urls.get(location)!;
    // A model's files are never given a type that a browser would run.
    routes.set(`/${content}`, { location, type: anyBytes });
    return { ...file, content, size: statSync(location, { throwIfNoEntry: false })?.size ?? 0 };
  };
  const launch = async (): Promise<Launch> => {
    const { files, paths, viewpoints } = await gather();
    return { ...settings, files: files.map(offer), paths: paths.map(offer), viewpoints: viewpoints.map(offer) };
  };

  const server = createServer((request, response) => {
    respond(request, response, routes, launch).catch(() => {
      if (response.headersSent) response.destroy();
      else send(response, 404, 'The file can no longer be read.');
    });
  });
  await listen(server, port);
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

function viewerRoutes(folder: string, prefix: string): [string, Route][] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry): [string, Route][] => {
    const location = join(folder, entry.name);
    if (entry.isDirectory()) return viewerRoutes(location, `${prefix}${entry.name}/`);
    return [[prefix + entry.name, { location, type: viewerTypes[extensionOf(entry.name)] ?? anyBytes }]];
  });
}

async function respond(
  request: IncomingMessage,
  response: ServerResponse,
  routes: Map<string, Route>,
  launch: () => Promise<Launch>,
): Promise<void> {
  // A site whose name has been pointed at this machine still sends that name. Any port will do, as tunnels change it.
  if (!/^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i.test(request.headers.host ?? '')) {
    return send(response, 403, 'The viewer answers only to 127.0.0.1 and localhost.');
  }
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    return send(response.setHeader('Allow', 'GET, HEAD'), 405, 'The viewer only gives files.');
  }
  const [path] = request.url!.split('?');
  if (path === '/launch.json') return send(response, 200, JSON.stringify(await launch()), 'application/json');

  const route = routes.get(path === '/' ? '/index.html' : path!);
  // The file, or a folder above it, may have been swapped for a link since the start.
  if (!route || realpathSync(route.location) !== route.location) return send(response, 404, 'There is no such file.');
  const content = createReadStream(route.location);
  await once(content, 'ready');
  response.writeHead(200, { ...everyResponse, 'Content-Type': route.type });
  await pipeline(content, response);
}

function send(response: ServerResponse, status: number, body: string, type = plainText): void {
  response.writeHead(status, { ...everyResponse, 'Content-Type': type }).end(body);
}

async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? usualPort, '127.0.0.1'), 'listening');
  } catch (cause) {
    if (port === undefined) return listen(server, 0);
    const { code, message } = cause as NodeJS.ErrnoException;
    const reason = code === 'EADDRINUSE' ? 'it is in use' : message;
    throw new Error(`cannot listen on port ${port}: ${reason}. With --port 0 any free one is taken.`, { cause });
  }
}
