import type { UpAxis } from './files/index.js';
import type { KindName } from './kinds.js';

/** A section plane, as three.js has it: the unit normal, which points at what is kept, and then the constant. */
export type Cut = readonly [x: number, y: number, z: number, constant: number];

/** Each takes a uniform in every shader. */
export const mostCuts = 32;

/** All that the user can change, but for the scene and the view. */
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
  /** Whether steps in depth are outlined. */
  edges: boolean;
  section: readonly Cut[];
  /** Walk's, in the model's units. */
  eyeHeight: number;
  /** Which of the model's cameras CameraViewSwitch looks through. */
  camera: number;
  /** Which of the moving objects NodeTracker follows. */
  mover: number;
  /** Which of KeySwitch's manipulators has the camera. */
  member: number;
  /** Which of the scene's animations is shown, the seconds for which it has run, and whether it runs on. */
  clip: number;
  clipTime: number;
  animating: boolean;
  /** The seconds from the start of AnimationPath's path, the seconds that it plays in one, and whether it is paused. */
  pathTime: number;
  pathSpeed: number;
  pathPaused: boolean;
}

/** Everything that decides the picture. The address, a reload and "Copy as code" all come from it. */
export interface State extends Settings {
  /** The name of a built-in scene, or of the files. */
  scene: string;
  /** What AnimationPath plays: `tour`, `command` for the path that the command was given, or the key of a stored one. */
  path: string;
  /** As `encodeView` writes it. */
  view: string;
}

/** How the viewer starts, before the scene, the command and the address have their say. */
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
  edges: false,
  section: [],
  eyeHeight: 1.7,
  camera: 0,
  mover: 0,
  member: 0,
  clip: 0,
  clipTime: 0,
  animating: false,
  pathTime: 0,
  pathSpeed: 1,
  pathPaused: false,
};

/** The settings that go with the user from one scene to the next. */
export function preferencesOf(settings: Settings): Partial<Settings> {
  const { orthographic, input, turnAboutPointer, stayAbove, collide, autoRotate, stereo } = settings;
  return { orthographic, input, turnAboutPointer, stayAbove, collide, autoRotate, stereo };
}
