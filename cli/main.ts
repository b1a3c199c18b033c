#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import open from 'open';
import manifest from '../package.json' with { type: 'json' };
import { openNamed } from './gather.js';
import { parseOptions, usage, UsageError } from './options.js';
import { serve } from './server.js';

async function main(args: string[]): Promise<void> {
  const options = parseOptions(args);
  if (options.help) return console.log(usage);
  if (options.version) return console.log(manifest.version);

  const gather = await openNamed(options.files, options.path);
  const viewer = fileURLToPath(new URL('../viewer/', import.meta.url));
  const url = await serve(viewer, gather, { up: options.up, osg: options.osg }, options.port);
  console.log(`The viewer is at ${url}\nPress Ctrl+C to stop it.`);
  if (options.open) await openBrowser(url);
}

async function openBrowser(url: string): Promise<void> {
  const apologize = () => console.error('plumbcam: no browser could be started. Open the address above in one.');
  const opener = await open(url).catch(apologize);
  opener?.on('error', apologize).on('exit', (status) => status && apologize());
}

// Ending by `exit` lets its listeners remove the converted files.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit());

main(process.argv.slice(2)).catch((error: Error) => {
  console.error(`plumbcam: ${error.message}`);
  if (error instanceof UsageError) console.error('Run plumbcam --help for the options.');
  process.exitCode = error instanceof UsageError ? 2 : 1;
});
