export { acceptedExtensions, isPathFile, isViewpointFile } from './formats.js';
export type { Launch, ModelFile, UpAxis } from './launch.js';
export { loadModel, nameOfModels, type LoadOptions, type Model } from './load-model.js';
export { loadPath, loadViewpoint } from './load-camera.js';
export { Problem, serverGone } from './problem.js';
export { filesFromDrop, filesFromPicker, readLaunch } from './sources.js';
