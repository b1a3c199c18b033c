export { attachGamepad, type GamepadOptions } from './attachGamepad.js';
export { attachInput, type InputOptions } from './attachInput.js';
export type { InputTarget } from './host.js';
export { lockPointer } from './lockPointer.js';
export { remoteView, serveView, type Channel } from './worker.js';
