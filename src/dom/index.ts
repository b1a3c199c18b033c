export { attachGamepad, type GamepadOptions } from './attachGamepad.js';
export { attachInput } from './attachInput.js';
export { attachSpaceMouse, spaceMouseFilters, type SpaceMouseDevice } from './attachSpaceMouse.js';
export type { InputOptions, InputTarget } from './host.js';
export { lockPointer } from './lockPointer.js';
export { shareKeys } from './shareKeys.js';
export { remoteView, serveView, type Channel } from './worker.js';
