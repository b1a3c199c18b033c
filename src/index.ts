export type { Mat4, Quat, Vec3 } from './model/types.js';
export type { EngineObject, Mat4Like, PoseLike, QuatLike, Vec3Like } from './model/arguments.js';
export type { Followed } from './manipulators/following/Targets.js';
export { flatFrame, upAt } from './math/coordinateFrame.js';
export type { CoordinateFrame } from './model/types.js';
export { ellipsoidFrame, fromGeodetic, toGeodetic, wgs84, type Ellipsoid, type Geodetic } from './math/ellipsoid.js';
export { project, rayThrough, type Ray } from './math/lens.js';
export type { Lens } from './model/types.js';
export { matrixOf, viewMatrixOf } from './math/matrix.js';
export { centerOf, clonePose, copyPose, dolly, lookAt, revolve, translate, turn } from './math/pose.js';
export type { Pose } from './model/types.js';
export { forwardOf, rightOf, upOf } from './math/rotation.js';
export { fixVerticalAxis } from './math/verticalLock.js';

export type { FusionDistanceMode, Length, Manipulator, ManipulatorHost } from './view/Manipulator.js';
export type { HomePosition } from './view/home.js';
export type { AutomaticHome } from './view/options.js';
export type { CameraState, Port } from './model/camera.js';
export type { Cause } from './rig/Rig.js';
export type { World } from './scene/World.js';
export { follow } from './controls/follow.js';
export { shake, type ShakeOptions } from './controls/shake.js';
export type { FollowOptions } from './manipulators/following/Follower.js';
export { linkViews } from './controls/linkViews.js';
export type {
  AxisInput,
  CancelInput,
  CarryInput,
  CommandInput,
  DepthInput,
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
} from './model/events.js';
export type { CameraPort, Clipping } from './view/View.js';
export type { ClipRange } from './model/camera.js';
export { cast, pick, type Prober } from './scene/rays.js';
export type { Bound, Hit, Observer, SceneChange, SceneData, SceneNode, SurfaceVisitor } from './model/scene.js';
export { sweep } from './scene/sweep.js';
export type { ViewSignals } from './rig/Signals.js';
export { glide } from './rig/glide.js';
export type { Transition } from './model/transition.js';
export { CameraManipulator, View, type Constraint, type Effect, type ViewOptions } from './view/View.js';

export { orbitActions, type ActionContext, type OrbitAction } from './view/actions.js';
export type { Binding, Modifiers, Trigger } from './model/bindings.js';
export type { Motion, MotionState, MotionTarget, Viewport } from './input/motion.js';
export { smoothMotion, type SmoothMotionOptions } from './input/smoothMotion.js';
export { StandardManipulator } from './view/StandardManipulator.js';
export type { Adopt, PoseSource, Settle, StandardDefaults, StandardOptions } from './view/options.js';
export type { Action, Anchor, Gesture, Step } from './model/step.js';

export {
  AnimationPathManipulator,
  type AnimationPathAction,
  type AnimationPathOptions,
  type CameraPath,
  type LoopMode,
} from './paths/AnimationPathManipulator.js';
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
export { withEllipsoid } from './manipulators/globe/withEllipsoid.js';
export { GlobeManipulator, type GlobeOptions, type Place } from './manipulators/GlobeManipulator.js';
export {
  KeySwitchManipulator,
  type KeySwitchMember,
  type KeySwitchOptions,
} from './manipulators/KeySwitchManipulator.js';
export { MultiTouchTrackballManipulator } from './manipulators/MultiTouchTrackballManipulator.js';
export { NodeTrackerManipulator, type NodeTrackerOptions } from './manipulators/NodeTrackerManipulator.js';
export type { TrackerMode } from './manipulators/following/Targets.js';
export { OrbitManipulator, type OrbitOptions } from './manipulators/OrbitManipulator.js';
export {
  SphericalManipulator,
  type SphericalMode,
  type SphericalOptions,
} from './manipulators/SphericalManipulator.js';
export { TerrainManipulator, type TerrainOptions } from './manipulators/TerrainManipulator.js';
export { TrackballManipulator } from './manipulators/TrackballManipulator.js';
export { UFOManipulator, type UFOAction, type UFOOptions } from './manipulators/UFOManipulator.js';
export type { WalkBody } from './manipulators/walk/body.js';
export type { Pathfinder } from './manipulators/walk/Errand.js';
export { WalkManipulator, type WalkAction, type WalkOptions } from './manipulators/WalkManipulator.js';

export { AnimationPath, type PathKey } from './paths/AnimationPath.js';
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
} from './controls/bindingPresets.js';
export { clipToScene, ownPlanes } from './framing/clipToScene.js';
export { collision, type CollisionOptions } from './constraints/collision.js';
export { autoRotate, panBy, turnBy, zoomBy, type AutoRotateOptions } from './controls/commands.js';
export { describeControls, type ControlHelp, type ControlKind } from './controls/describeControls.js';
export { axisView, fit, type FitOptions, type FitTarget, type Side } from './framing/fit.js';
export { limits, type Limits } from './constraints/limits.js';
export { readPath } from './paths/readPath.js';
export { readRecording, type RecordedStep, type Recording } from './recording/recording.js';
export { recordPath, type PathRecorder } from './paths/recordPath.js';
export { recordInput, replay, type InputRecorder, type ReplayResult } from './recording/replay.js';
export { encodeView, parseView, restoreView, saveView, type SavedView } from './framing/savedView.js';
export { tour, type Tour, type TourOptions } from './paths/tour.js';
export type { Box, Sphere, Volume, VolumeLike } from './scene/volume.js';
export { writePath } from './paths/writePath.js';
export { draggedRectangle, zoomToRectangle, type Rectangle } from './controls/zoomToRectangle.js';
