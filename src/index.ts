export type { Mat4, Quat, Vec3 } from './math/algebra.js';
export { flatFrame, upAt, type CoordinateFrame } from './math/coordinateFrame.js';
export { ellipsoidFrame, wgs84, type Ellipsoid } from './math/ellipsoid.js';
export { project, rayThrough, type Lens, type Ray } from './math/lens.js';
export { matrixOf, viewMatrixOf } from './math/matrix.js';
export { centerOf, clonePose, copyPose, dolly, lookAt, revolve, translate, turn, type Pose } from './math/pose.js';
export { forwardOf, rightOf, upOf } from './math/rotation.js';
export { fixVerticalAxis } from './math/verticalLock.js';

export {
  CameraManipulator,
  type AutomaticHome,
  type FusionDistanceMode,
  type HomePosition,
  type Length,
} from './core/CameraManipulator.js';
export type {
  AxisInput,
  CancelInput,
  CommandInput,
  Device,
  KeyInput,
  ModifierState,
  PinchInput,
  PointerInput,
  PreferenceInput,
  ResizeInput,
  ViewEvent,
  ViewEventMap,
  WheelInput,
} from './core/events.js';
export { cast, pick, type Bound, type Hit, type Prober, type SceneData, type SceneNode } from './core/scene.js';
export { glide, type Transition } from './core/transition.js';
export type { CameraPort, Clipping, ClipRange } from './core/Optics.js';
export type { ViewSignals } from './core/Signals.js';
export { View, type Constraint, type ViewOptions } from './core/View.js';

export { orbitActions, type OrbitAction } from './gestures/actions.js';
export type { Binding, Modifiers, Trigger } from './gestures/bindings.js';
export type { Motion, MotionState, MotionTarget } from './gestures/motion.js';
export { smoothMotion, type SmoothMotionOptions } from './gestures/smoothMotion.js';
export {
  StandardManipulator,
  type Adopt,
  type PoseSource,
  type Settle,
  type StandardDefaults,
  type StandardOptions,
} from './gestures/StandardManipulator.js';
export type { Action, Gesture, Grab, Step } from './gestures/step.js';

export {
  AnimationPathManipulator,
  type AnimationPathAction,
  type AnimationPathOptions,
  type CameraPath,
  type LoopMode,
} from './manipulators/AnimationPathManipulator.js';
export {
  CameraViewSwitchManipulator,
  type CameraViewSwitchAction,
  type CameraViewSwitchOptions,
} from './manipulators/CameraViewSwitchManipulator.js';
export { DriveManipulator, type DriveAction, type DriveOptions } from './manipulators/DriveManipulator.js';
export type { EyeAction } from './manipulators/eyeActions.js';
export {
  FirstPersonManipulator,
  type FirstPersonAction,
  type FirstPersonOptions,
} from './manipulators/FirstPersonManipulator.js';
export { FlightManipulator, type FlightAction, type FlightOptions } from './manipulators/FlightManipulator.js';
export {
  KeySwitchManipulator,
  type KeySwitchMember,
  type KeySwitchOptions,
} from './manipulators/KeySwitchManipulator.js';
export {
  NodeTrackerManipulator,
  type NodeTrackerOptions,
  type TrackerMode,
} from './manipulators/NodeTrackerManipulator.js';
export {
  SphericalManipulator,
  type SphericalMode,
  type SphericalOptions,
} from './manipulators/SphericalManipulator.js';
export { TerrainManipulator, type TerrainOptions } from './manipulators/TerrainManipulator.js';
export { UFOManipulator, type UFOAction, type UFOOptions } from './manipulators/UFOManipulator.js';
export { MultiTouchTrackballManipulator } from './manipulators/MultiTouchTrackballManipulator.js';
export { OrbitManipulator, type OrbitOptions } from './manipulators/OrbitManipulator.js';
export { TrackballManipulator } from './manipulators/TrackballManipulator.js';

export * from './index.globe.js';
export * from './index.input.js';
export * from './index.navigation.js';
export * from './index.paths.js';
export * from './index.walk.js';
