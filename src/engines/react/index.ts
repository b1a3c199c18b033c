export { ViewControls, type ViewControlsProps } from './ViewControls.js';
