export type { OrbitControlsOptions } from './ControlsView.js';
export { MapControls } from './MapControls.js';
export { OrbitControls } from './OrbitControls.js';
export type { OrbitControlsEventMap, OrbitSettings } from './OrbitSettings.js';
