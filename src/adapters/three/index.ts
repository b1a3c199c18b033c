export { createView, type ThreeView, type ThreeViewOptions } from './createView.js';
export { nodeOf } from './nodeOf.js';
export { sceneDataOf } from './sceneDataOf.js';
