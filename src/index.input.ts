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
export { describeControls, type ControlHelp, type ControlKind } from './features/describeControls.js';
export { readRecording, type RecordedStep, type Recording } from './features/recording.js';
export { recordInput, replay, type ReplayResult } from './features/replay.js';
