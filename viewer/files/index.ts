export { acceptedExtensions } from './formats.js';
export type { Launch, ModelFile, UpAxis } from './launch.js';
export { loadModel, type LoadOptions, type Model } from './load-model.js';
export { filesFromDrop, filesFromPicker, readLaunch } from './sources.js';
