export { fromGeodetic, toGeodetic, type Geodetic } from './math/ellipsoid.js';
export type { GlobeAction } from './manipulators/globe/actions.js';
export { withEllipsoid } from './manipulators/globe/ground.js';
export { GlobeManipulator, type GlobeOptions, type Place } from './manipulators/GlobeManipulator.js';
