// Prints the path of the command that the tests share. In a process of its own, the build cannot disturb the test runner.
import { cachedCommand } from './build/cached.js';

console.log(await cachedCommand());
