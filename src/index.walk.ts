export { collision, type CollisionOptions } from './features/collision.js';
export type { WalkBody } from './manipulators/walk/ground.js';
export { WalkManipulator, type WalkAction, type WalkOptions } from './manipulators/WalkManipulator.js';
