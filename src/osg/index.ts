export { centerOnWheel } from './centerOnWheel.js';
export { fixVerticalAxisVectors, rotateYawPitch } from './formulas.js';
export { osgMotion, type OsgMotionOptions } from './motion.js';
export {
  osgMultiTouchTrackball,
  osgNodeTracker,
  osgOrbit,
  osgSpherical,
  osgTerrain,
  osgTrackball,
  zoomOn,
} from './orbits.js';
export { osgHome } from './home.js';
export { osgAnimationPath, osgCameraViewSwitch, osgKeySwitch } from './players.js';
export { osgDrive, osgFirstPerson, osgFlight, osgUFO } from './vehicles.js';
export { osgGroup } from './group.js';
