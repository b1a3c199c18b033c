import {
  type Binding,
  blenderBindings,
  fusionBindings,
  mapBindings,
  mayaBindings,
  onshapeBindings,
  type OrbitAction,
  revitBindings,
  solidWorksBindings,
  threeBindings,
  unityBindings,
} from 'plumbcam';
import type { UpAxis } from './files/index.js';
import type { KindName } from './kinds.js';

/** The set-up that the user has chosen. With the pose it makes the URL, and the code that can be copied. */
export interface Settings {
  manipulator: KindName;
  up: UpAxis;
  orthographic: boolean;
  /** The vertical lock, or null to leave it as the manipulator has it. */
  locked: boolean | null;
  /** A key of `inputPresets`. */
  input: string;
  turnAboutPointer: boolean;
  stayAbove: boolean;
  collide: boolean;
  autoRotate: boolean;
  stereo: boolean;
  /** Walk's, in the model's units. */
  eyeHeight: number;
  /** Which of the model's cameras CameraViewSwitch looks through. */
  camera: number;
  /** Which of the moving objects NodeTracker follows. */
  mover: number;
}

/** How the viewer starts, before the command and the scene have their say. */
export const defaultSettings: Readonly<Settings> = {
  manipulator: 'Orbit',
  up: 'z',
  orthographic: false,
  locked: null,
  input: 'plumbcam',
  turnAboutPointer: false,
  stayAbove: false,
  collide: false,
  autoRotate: false,
  stereo: false,
  eyeHeight: 1.7,
  camera: 0,
  mover: 0,
};

/** Each preset's key is the first word of its name in the library. `osg` changes every manipulator, not just bindings. */
export const inputPresets: Readonly<Record<string, { label: string; bindings?: readonly Binding<OrbitAction>[] }>> = {
  plumbcam: { label: 'plumbcam' },
  osg: { label: 'OpenSceneGraph' },
  three: { label: 'three.js', bindings: threeBindings },
  blender: { label: 'Blender', bindings: blenderBindings },
  maya: { label: 'Maya', bindings: mayaBindings },
  unity: { label: 'Unity', bindings: unityBindings },
  solidWorks: { label: 'SolidWorks', bindings: solidWorksBindings },
  fusion: { label: 'Fusion', bindings: fusionBindings },
  onshape: { label: 'Onshape', bindings: onshapeBindings },
  revit: { label: 'Revit', bindings: revitBindings },
  map: { label: 'Maps', bindings: mapBindings },
};
