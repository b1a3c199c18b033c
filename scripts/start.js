// `npm start`: installs and builds what is missing or stale, then becomes the command.
import { pathToFileURL } from 'node:url';
import { cachedCommand } from './build/cached.js';
import { installDependencies } from './project.js';

installDependencies();
const command = await cachedCommand();
// npm runs scripts in the checkout, but file names mean what they did where they were typed.
process.chdir(process.env.INIT_CWD ?? '.');
await import(pathToFileURL(command).href);
