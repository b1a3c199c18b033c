export { clipToScene } from './features/clipToScene.js';
export { autoRotate, panBy, turnBy, zoomBy, type AutoRotateOptions } from './features/commands.js';
export { axisView, fit, type FitOptions, type FitTarget, type Side } from './features/fit.js';
export { limits, type Limits } from './features/limits.js';
export { encodeView, parseView, restoreView, saveView, type SavedView } from './features/savedView.js';
export type { Box, Sphere, Volume } from './features/volume.js';
