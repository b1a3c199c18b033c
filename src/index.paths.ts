export { AnimationPath, type PathKey } from './features/AnimationPath.js';
export { readPath } from './features/readPath.js';
export { recordPath, type PathRecorder } from './features/recordPath.js';
export { tour, type TourOptions } from './features/tour.js';
export { writePath } from './features/writePath.js';
