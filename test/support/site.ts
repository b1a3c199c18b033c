import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { afterAll, beforeAll } from 'vitest';
import { alias } from '../../scripts/entries.js';
import { type BrowserOptions, type PageOptions, useBrowser } from './browser.js';

/** Builds every HTML page under `root` against the library's source, and serves them on loopback. */
export async function serveSite(root: string) {
  const outDir = mkdtempSync(join(tmpdir(), 'plumbcam-site-'));
  const input = readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.html'))
    .map((file) => join(root, file));
  const config = { configFile: false, root, logLevel: 'error', resolve: { alias } } as const;
  await build({
    ...config,
    worker: { format: 'es' },
    build: { outDir, emptyOutDir: true, minify: false, reportCompressedSize: false, rolldownOptions: { input } },
  });
  const server = await preview({ ...config, build: { outDir }, preview: { host: '127.0.0.1', port: 0 } });
  return {
    url: server.resolvedUrls!.local[0],
    async close() {
      await server.close();
      rmSync(outDir, { recursive: true });
    },
  };
}

/** Shares one build of a site, and a browser, among a file's tests. Gives the function that opens a path of the site. */
export function useSite(root: string, options?: BrowserOptions) {
  const openPage = useBrowser(options);
  let site: Awaited<ReturnType<typeof serveSite>>;
  beforeAll(async () => {
    site = await serveSite(root);
  });
  afterAll(() => site?.close());
  return (path = '', options?: PageOptions) => openPage(site.url + path, options);
}
