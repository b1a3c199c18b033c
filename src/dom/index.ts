export { attachInput, type InputOptions } from './attachInput.js';
export type { InputTarget } from './host.js';
