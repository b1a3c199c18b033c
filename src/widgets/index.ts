export { rubberBand } from './rubberBand.js';
export { touchStick } from './touchStick.js';
export { viewCube, type ViewCubeLabels, type ViewCubeOptions } from './viewCube.js';
