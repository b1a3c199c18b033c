export type { Mat4, Quat, Vec3 } from './math/algebra.js';
export { flatFrame, upAt, type CoordinateFrame } from './math/coordinateFrame.js';
export { ellipsoidFrame, fromGeodetic, toGeodetic, wgs84, type Ellipsoid, type Geodetic } from './math/ellipsoid.js';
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
export type { CameraPort, Clipping, ClipRange } from './core/Optics.js';
export { cast, pick, type Bound, type Hit, type Prober, type SceneData, type SceneNode } from './core/scene.js';
export type { ViewSignals } from './core/Signals.js';
export { glide, type Transition } from './core/transition.js';
export { View, type Constraint, type ViewOptions } from './core/View.js';

export { orbitActions, type OrbitAction } from './gestures/actions.js';
export type { Binding, Modifiers, Trigger } from './gestures/bindings.js';
export type { Motion } from './gestures/motion.js';
export { smoothMotion, type SmoothMotionOptions } from './gestures/smoothMotion.js';
export {
  StandardManipulator,
  type Adopt,
  type PoseSource,
  type Settle,
  type StandardDefaults,
  type StandardOptions,
} from './gestures/StandardManipulator.js';
export type { Action, Step } from './gestures/step.js';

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
export type { GlobeAction } from './manipulators/globe/actions.js';
export { withEllipsoid } from './manipulators/globe/ground.js';
export { GlobeManipulator, type GlobeOptions, type Place } from './manipulators/GlobeManipulator.js';
export {
  KeySwitchManipulator,
  type KeySwitchMember,
  type KeySwitchOptions,
} from './manipulators/KeySwitchManipulator.js';
export { MultiTouchTrackballManipulator } from './manipulators/MultiTouchTrackballManipulator.js';
export {
  NodeTrackerManipulator,
  type NodeTrackerOptions,
  type TrackerMode,
} from './manipulators/NodeTrackerManipulator.js';
export { OrbitManipulator, type OrbitOptions } from './manipulators/OrbitManipulator.js';
export {
  SphericalManipulator,
  type SphericalMode,
  type SphericalOptions,
} from './manipulators/SphericalManipulator.js';
export { TerrainManipulator, type TerrainOptions } from './manipulators/TerrainManipulator.js';
export { TrackballManipulator } from './manipulators/TrackballManipulator.js';
export { UFOManipulator, type UFOAction, type UFOOptions } from './manipulators/UFOManipulator.js';
export type { WalkBody } from './manipulators/walk/ground.js';
export { WalkManipulator, type WalkAction, type WalkOptions } from './manipulators/WalkManipulator.js';

export { AnimationPath, type PathKey } from './features/AnimationPath.js';
export {
  blenderBindings,
  fusionBindings,
  mapBindings,
  mayaBindings,
  onshapeBindings,
  revitBindings,
  solidWorksBindings,
  threeBindings,
  unityBindings,
} from './features/bindingPresets.js';
export { clipToScene } from './features/clipToScene.js';
export { collision, type CollisionOptions } from './features/collision.js';
export { autoRotate, panBy, turnBy, zoomBy, type AutoRotateOptions } from './features/commands.js';
export { describeControls, type ControlHelp, type ControlKind } from './features/describeControls.js';
export { axisView, fit, type FitOptions, type FitTarget, type Side } from './features/fit.js';
export { limits, type Limits } from './features/limits.js';
export { readPath } from './features/readPath.js';
export { readRecording, type RecordedStep, type Recording } from './features/recording.js';
export { recordPath, type PathRecorder } from './features/recordPath.js';
export { recordInput, replay, type InputRecorder, type ReplayResult } from './features/replay.js';
export { encodeView, parseView, restoreView, saveView, type SavedView } from './features/savedView.js';
export { tour, type TourOptions } from './features/tour.js';
export type { Box, Sphere, Volume } from './features/volume.js';
export { writePath } from './features/writePath.js';
