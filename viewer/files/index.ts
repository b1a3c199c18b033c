export { acceptedExtensions, isPathFile } from './formats.js';
export type { Launch, ModelFile, UpAxis } from './launch.js';
export { loadModel, type LoadOptions, type Model } from './load-model.js';
export { loadPath } from './load-path.js';
export { Problem, serverGone } from './problem.js';
export { filesFromDrop, filesFromPicker, readLaunch } from './sources.js';
