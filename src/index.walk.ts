export type { WalkBody } from './manipulators/walk/ground.js';
export { WalkManipulator, type WalkAction, type WalkOptions } from './manipulators/WalkManipulator.js';
